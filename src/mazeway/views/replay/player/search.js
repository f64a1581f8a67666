// One search, ready to show.

import { unpack } from "player/packing.js";
import { Recording } from "player/recording.js";

const NO_SCRIPT = { lines: [], frontiers: [] };

/** A search with no events: a bare map, a refusal, or one whose answer is on its way. */
export function bareSearch(search, maze) {
  return {
    script: NO_SCRIPT,
    details: [],
    counters: [],
    ...search,
    maze,
    recording: new Recording(),
  };
}

/** Reads what `describe_trace` wrote. `terrain` is what the search met, if not the plain maze. */
export async function readSearch({ events, route, ...search }, maze, terrain) {
  terrain ??= await readTerrain(search.terrain);
  const bare = bareSearch({ ...search, terrain }, maze);
  if (!events) return bare;
  const [recording, { moves }] = await Promise.all([
    Recording.read(events, maze),
    unpack(route.path),
  ]);
  let cell = 0;
  return { ...bare, recording, route: { ...route, path: Array.from(moves, (by) => (cell += by)) } };
}

/** More blocked cells, what they are `blockedAs`, and perhaps other costs. */
export const readTerrain = async (packed) =>
  packed && { ...(await unpack(packed)), blockedAs: packed.blockedAs };

/** The costs that the search met, which keeping clear of walls may have raised. */
export const costsOf = (search) => search.terrain?.costs ?? search.maze.costs;

/** The cost so far, the estimate of the rest, and the priority at an event of a guided search. */
export const scoresOf = ({ recording }, event) => ({
  g: recording.cost(event),
  h: recording.estimate(event),
  f: recording.priority(event),
});
