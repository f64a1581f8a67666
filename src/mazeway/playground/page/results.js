// Keeps the player showing the searches of the maze as it is now.

import { askAbout, oneAtATime } from "page/server.js";
import { byId } from "player/dom.js";
import { readMaze } from "player/maze.js";
import { bareSearch, readSearch } from "player/search.js";

const sameShape = (a, b) => a.rows === b.rows && a.cols === b.cols;

/** Returns a function to call after any change. */
export function followEdits(player, history, race) {
  /** Counts the changes, so that an answer can tell whether it is the latest. */
  let version = 0;

  const search = oneAtATime(async () => {
    const [asked, { maze }, { wishes }] = [version, history, race];
    const searches = await run(maze, wishes);
    if (!sameShape(maze, history.maze) || wishes.length !== race.wishes.length) return;
    player.show(searches);
    player.showMaze(history.maze);
    if (asked !== version) return;
    byId("lanes").ariaBusy = false;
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
      player.show(race.wishes.map(({ algorithm }) => bareSearch({ algorithm }, maze)));
    }
    search();
  };
}

async function run(maze, wishes) {
  try {
    const answer = await askAbout(maze, "search", { searches: wishes });
    const inflated = answer.inflated && (await readMaze(answer.inflated));
    return await Promise.all(
      answer.searches.map((search) => readSearch({ ...search, inflated }, maze)),
    );
  } catch (error) {
    return wishes.map(({ algorithm }) => bareSearch({ algorithm, error: error.message }, maze));
  }
}
