// Keeps the player showing the searches of the maze as it is now.

import { changeRules } from "page/rules.js";
import { askAbout, oneAtATime } from "page/server.js";
import { byId } from "player/dom.js";
import { bareSearch, readTerrain, readSearch } from "player/search.js";
import { settings } from "player/settings.js";
import { capital } from "player/words.js";

const sameShape = (a, b) => a.rows === b.rows && a.cols === b.cols;

/** Returns a function to call after any change. */
export function followEdits(player, history, race) {
  /** Counts the changes, so that an answer can tell whether it is the latest. */
  let version = 0;

  /** The server may name a change of settings that gets past a refusal, or past "No route". */
  function withRemedy({ remedy, ...search }, index) {
    const action = () =>
      remedy.rules ? changeRules(history, remedy.rules) : race.change(index, remedy.wish);
    return { ...search, offer: remedy && { label: remedy.label, action } };
  }

  const search = oneAtATime(async () => {
    const [asked, { maze }, { wishes }] = [version, history, race];
    const searches = await run(maze, wishes);
    if (!sameShape(maze, history.maze) || wishes.length !== race.wishes.length) return;
    player.show(searches.map(withRemedy));
    player.showMaze(history.maze);
    if (asked !== version) return;
    byId("lanes").ariaBusy = false;
    player.announceResults();
    count();
  });

  // The total can take seconds, so it comes after the backtracking, and only if that was cut short.
  const count = oneAtATime(async () => {
    const wanting = player.lanes
      .map((lane) => lane.search)
      .filter((search) => search.truncated && !search.total && !search.totalNote);
    if (!wanting.length) return;
    for (const search of wanting) search.totalNote = "Counting…";
    player.redraw();
    const total = await askAbout(wanting[0].maze, "count").catch((error) => ({
      totalNote: error.message,
    }));
    for (const search of wanting) Object.assign(search, total);
    player.redraw();
  });

  return () => {
    const { maze } = history;
    version++;
    byId("lanes").ariaBusy = true;
    const shown = player.focused?.search.maze;
    if (shown && sameShape(shown, maze) && player.lanes.length === race.wishes.length) {
      player.holdDrawing();
      player.showMaze(maze);
    } else {
      if (shown && !sameShape(shown, maze)) player.camera.fit();
      player.show(race.wishes.map((wish) => unanswered(wish, maze, { pending: true })));
    }
    search();
  };
}

const unanswered = ({ algorithm }, maze, state) =>
  bareSearch({ title: settings.opening.algorithms[algorithm].title, ...state }, maze);

async function run(maze, wishes) {
  try {
    const answer = await askAbout(maze, "search", { searches: wishes });
    const terrain = await readTerrain(answer.terrain);
    return await Promise.all(answer.searches.map((search) => readSearch(search, maze, terrain)));
  } catch (error) {
    return wishes.map((wish) => unanswered(wish, maze, { error: capital(error.message) }));
  }
}
