// One search, ready to show.

import { cellAt } from "player/maze.js";
import { unpack } from "player/packing.js";
import { Recording } from "player/recording.js";
import { settings } from "player/settings.js";

/** A search with no events: a bare map, a refusal, or one whose answer is on its way. */
export function bareSearch(search, maze) {
  return {
    ...search,
    maze,
    recording: new Recording(0),
    script: settings.scripts[search.algorithm],
  };
}

/** Reads an entry of a scene's `searches`. */
export async function readSearch({ events, route, waypoints, ...search }, maze) {
  if (!events) return bareSearch(search, maze);
  // All paths, and the walk along a route, are recursions.
  const frontier = settings.frontiers[search.algorithm] ?? "calls";
  const [recording, { moves }] = await Promise.all([
    Recording.read(events, frontier, maze.rows * maze.cols),
    unpack(route.path),
  ]);
  let cell = 0;
  return {
    ...bareSearch(search, maze),
    recording,
    route: { ...route, path: Array.from(moves, (move) => (cell += move)) },
    waypoints: waypoints?.map((place) => cellAt(maze, place)),
  };
}

/** The costs that the search met, which inflating the walls may have raised. */
export const costsOf = (search) => search.inflated?.costs ?? search.maze.costs;
