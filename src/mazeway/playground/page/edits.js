// Changes to a maze. Each returns a new maze, or the same one if nothing changes.

import { across, SIDES } from "player/maze.js";

const ALL_SIDES = 15;
/** What a cell holds in a layer that the maze does not have. */
const PLAIN = { walls: 0, exits: ALL_SIDES, costs: 1 };
const TYPES = { walls: Int8Array, exits: Int8Array, costs: Float64Array };

const valueAt = (maze, layer, cell) => maze[layer]?.[cell] ?? PLAIN[layer];

/** A layer of exits or costs that says nothing is dropped: some algorithms refuse any. */
function withValues(maze, layer, cells, valueOf) {
  if (cells.every((cell) => valueOf(valueAt(maze, layer, cell)) === valueAt(maze, layer, cell)))
    return maze;
  const values = maze[layer]?.slice() ?? new TYPES[layer](maze.walls.length).fill(PLAIN[layer]);
  for (const cell of cells) values[cell] = valueOf(values[cell]);
  const isPlain = layer !== "walls" && values.every((value) => value === PLAIN[layer]);
  return { ...maze, [layer]: isPlain ? undefined : values };
}

function withoutPortals(maze, cells) {
  const portals = maze.portals.filter(
    ({ from, to }) => !cells.includes(from) && !cells.includes(to),
  );
  return portals.length === maze.portals.length ? maze : { ...maze, portals };
}

export function withWalls(maze, cells) {
  const free = cells.filter((cell) => cell !== maze.start && !maze.goals.includes(cell));
  return withoutPortals(
    withValues(maze, "walls", free, () => 1),
    free,
  );
}

export const withoutWalls = (maze, cells) => withValues(maze, "walls", cells, () => 0);

export function withCost(maze, cells, cost) {
  const open = cells.filter((cell) => !maze.walls[cell]);
  return withValues(maze, "costs", open, () => cost);
}

/** Plain floor: no wall, thin wall, cost or portal. */
export function erased(maze, cells) {
  let plain = withoutPortals(withCost(withoutWalls(maze, cells), cells, 1), cells);
  for (const side of SIDES) plain = withThinWalls(plain, cells, side, false);
  return plain;
}

export const hasThinWall = (maze, cell, side) => !(valueAt(maze, "exits", cell) & side.bit);

/** Close or open one side of these cells, in both directions. */
export function withThinWalls(maze, cells, side, closed) {
  const set = (bit) => (exits) => (closed ? exits & ~bit : exits | bit);
  const inner = cells.filter((cell) => across(maze, cell, side) !== null);
  const beyond = inner.map((cell) => across(maze, cell, side));
  return withValues(
    withValues(maze, "exits", inner, set(side.bit)),
    "exits",
    beyond,
    set(side.back),
  );
}

export const withStart = (maze, cell) =>
  cell === maze.start || maze.walls[cell] ? maze : { ...maze, start: cell };

export const withGoal = (maze, index, cell) =>
  maze.goals.includes(cell) ? maze : { ...maze, goals: maze.goals.toSpliced(index, 1, cell) };

/** The last goal stays. */
export const withoutGoal = (maze, index) =>
  maze.goals.length === 1 ? maze : { ...maze, goals: maze.goals.toSpliced(index, 1) };

export const withPortal = (maze, from, to, cost) =>
  from === to || maze.walls[from] || maze.walls[to]
    ? maze
    : { ...maze, portals: [...maze.portals, { from, to, cost }] };

export const cleared = (maze) => ({
  ...maze,
  walls: new Int8Array(maze.walls.length),
  exits: undefined,
  costs: undefined,
  portals: [],
});
