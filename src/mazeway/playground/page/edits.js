// Changes to a maze. Each returns a new maze, or the same one if nothing changes.

import { across, SIDES } from "player/maze.js";

const ALL_SIDES = 15;
/** What a cell holds in a layer that the maze does not have. */
const PLAIN = { walls: 0, exits: ALL_SIDES, costs: 1 };
const TYPES = { walls: Uint8Array, exits: Uint8Array, costs: Float64Array };

const valueAt = (maze, layer, cell) => maze[layer]?.[cell] ?? PLAIN[layer];

function withValues(maze, layer, cells, valueOf) {
  if (cells.every((cell) => valueOf(valueAt(maze, layer, cell)) === valueAt(maze, layer, cell)))
    return maze;
  const values = maze[layer]?.slice() ?? new TYPES[layer](maze.walls.length).fill(PLAIN[layer]);
  for (const cell of cells) values[cell] = valueOf(values[cell]);
  return withoutIdleLayers({ ...maze, [layer]: values });
}

/** Drops a layer of exits or costs that says nothing: some moves and searches refuse any. */
export function withoutIdleLayers(maze) {
  const { exits, costs } = maze;
  const closesAWay = (sides, cell) =>
    sides !== ALL_SIDES &&
    SIDES.some((side) => !(sides & side.bit) && across(maze, cell, side) !== null);
  return {
    ...maze,
    exits: exits?.some(closesAWay) ? exits : undefined,
    costs: costs?.some((cost) => cost !== PLAIN.costs) ? costs : undefined,
  };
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

/** A cell that a file blocked by an infinite cost looks like any wall, and opens like one. */
export function withoutWalls(maze, cells) {
  const affordable = withValues(maze, "costs", cells, (cost) => (cost < Infinity ? cost : 1));
  return withValues(affordable, "walls", cells, () => 0);
}

export function withCost(maze, cells, cost) {
  const open = cells.filter((cell) => !maze.walls[cell]);
  return withValues(maze, "costs", open, () => cost);
}

/** Plain floor: no wall, thin wall, cost or portal. */
export function erased(maze, cells) {
  const floor = withoutPortals(withCost(withoutWalls(maze, cells), cells, 1), cells);
  return SIDES.reduce((plain, side) => withThinWalls(plain, cells, side, false), floor);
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

/** A portal takes the place of one with the same ends. */
export function withPortal(maze, from, to, cost) {
  if (from === to || maze.walls[from] || maze.walls[to]) return maze;
  const others = maze.portals.filter((portal) => portal.from !== from || portal.to !== to);
  return { ...maze, portals: [...others, { from, to, cost }] };
}

export const cleared = (maze) => ({
  ...maze,
  walls: new Uint8Array(maze.walls.length),
  exits: undefined,
  costs: undefined,
  portals: [],
});
