// Starts the playground: joins the editor's parts to each other and to the player.

import { listenToDownloads } from "page/downloads.js";
import { cleared } from "page/edits.js";
import { History } from "page/history.js";
import { notify } from "page/notice.js";
import { Race } from "page/race.js";
import { followEdits } from "page/results.js";
import { listenToRules, showRules, withMoves } from "page/rules.js";
import { listenToSources, receive } from "page/sources.js";
import { Tools } from "page/tools.js";
import { byId, isTyping, setText } from "player/dom.js";
import { Player } from "player/player.js";
import { settings } from "player/settings.js";

export const history = new History(await receive(settings.opening), mazeChanged);
export const player = new Player();
const race = new Race(raceChanged);
const refresh = followEdits(player, history, race);

player.editor = new Tools(history, () => race.wishes.some(({ nearest }) => nearest));
player.onFocus = (lane) => race.unfold(player.lanes.indexOf(lane));
listenToRules(history);
listenToSources(history);
listenToDownloads(history, race);
mazeChanged();

function mazeChanged() {
  const { maze } = history;
  showRules(maze);
  race.suit(maze);
  player.editor.suit(maze);
  byId("undo").disabled = !history.canUndo;
  byId("redo").disabled = !history.canRedo;
  setText(byId("name"), [maze.name, `${maze.rows} × ${maze.cols}`].filter(Boolean).join(", "));
  refresh();
}

function raceChanged(index) {
  if (race.wishes[index].algorithm === "jps" && history.maze.moves === 4) {
    notify("Jump point search needs diagonals, so moves are now 8-way");
    history.push(withMoves(history.maze, 8));
  } else {
    refresh();
  }
  player.focus(player.lanes[index]);
}

byId("searches").addEventListener("focusin", ({ target }) => {
  if (target.name) player.focus(player.lanes[race.cards.indexOf(target.closest("li"))]);
});
byId("undo").onclick = () => history.undo();
byId("redo").onclick = () => history.redo();
byId("clear").onclick = () => history.push(cleared(history.maze));
byId("fold").onclick = () => (byId("setup").hidden = !byId("setup").hidden);
for (const button of document.querySelectorAll("dialog .cancel")) {
  button.onclick = () => button.closest("dialog").close();
}

addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && !isTyping(event) && event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  if (key === "z" && !event.shiftKey) history.undo();
  else history.redo();
});
