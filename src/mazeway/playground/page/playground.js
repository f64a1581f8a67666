// Starts the playground: joins the editor's parts to each other and to the player.

import { listenToDownloads } from "page/downloads.js";
import { cleared } from "page/edits.js";
import { History } from "page/history.js";
import { reviewNotice } from "page/notice.js";
import { Race } from "page/race.js";
import { followEdits } from "page/results.js";
import { listenToRules, showRules } from "page/rules.js";
import { listenToSources, receive } from "page/sources.js";
import { Tools } from "page/tools.js";
import { nameOf, Work } from "page/work.js";
import { byId, isTyping, setText } from "player/dom.js";
import { Player } from "player/player.js";
import { settings } from "player/settings.js";

const history = new History(await receive(settings.opening), mazeChanged);
export const player = new Player();
const race = new Race(raceChanged);
player.editor = new Tools(history, () => race.wishes.some(({ nearest }) => nearest));
export const work = new Work(history, race, player);
const refresh = followEdits(player, history, race);

player.onFocus = (lane) => race.unfold(player.lanes.indexOf(lane));
listenToRules(history);
listenToSources(work);
listenToDownloads(history, race, player);
await work.begin();

function mazeChanged() {
  const { maze } = history;
  showRules(maze);
  race.suit(maze);
  player.editor.suit(maze);
  byId("undo").disabled = !history.canUndo;
  byId("redo").disabled = !history.canRedo;
  setText(byId("name"), nameOf(maze));
  workChanged();
}

function raceChanged(index) {
  workChanged();
  player.focus(player.lanes[index]);
}

function workChanged() {
  reviewNotice();
  refresh();
  work.keep();
}

// Settings change by many controls, but always in one of these events. So does a stroke end.
for (const type of ["click", "change", "keyup", "lostpointercapture"]) {
  addEventListener(type, () => work.keep());
}
byId("tools").addEventListener("input", reviewNotice);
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
