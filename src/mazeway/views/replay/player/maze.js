// A maze is plain data that is never changed: an edit makes a new one.
// A cell is the number row * cols + col.

import { unpack } from "player/packing.js";

/** The bits of `maze.exits`, with the move that each allows and the bit of the way back. */
export const SIDES = [
  { bit: 1, back: 2, rows: -1, cols: 0 },
  { bit: 2, back: 1, rows: 1, cols: 0 },
  { bit: 4, back: 8, rows: 0, cols: -1 },
  { bit: 8, back: 4, rows: 0, cols: 1 },
];

export const cellAt = (maze, [row, col]) => row * maze.cols + col;

export const placeOf = (maze, cell) => [Math.floor(cell / maze.cols), cell % maze.cols];

/** Whether the moves include up, down, left and right between squares. */
export const hasSides = ({ moves }) => moves === 4 || moves === 8;

export const hasDiagonals = ({ moves }) =>
  moves === 8 ||
  (Array.isArray(moves) && moves.some((move) => move.every((part) => Math.abs(part) === 1)));

/** The cell across one of SIDES, or null off the edge. */
export function across(maze, cell, side) {
  const [row, col] = placeOf(maze, cell);
  const [toRow, toCol] = [row + side.rows, col + side.cols];
  const wrapped = [(toRow + maze.rows) % maze.rows, (toCol + maze.cols) % maze.cols];
  const inside = wrapped[0] === toRow && wrapped[1] === toCol;
  return inside || maze.wrap ? cellAt(maze, wrapped) : null;
}

/** Reads what `describe_grid` wrote. */
export async function readMaze({ layers, start, goals, portals, ...maze }) {
  const { walls, exits, costs } = await unpack(layers);
  return {
    ...maze,
    walls,
    exits,
    costs,
    start: start && cellAt(maze, start),
    goals: goals.map((goal) => cellAt(maze, goal)),
    portals: portals.map(([from, to, cost]) => ({
      from: cellAt(maze, from),
      to: cellAt(maze, to),
      cost,
    })),
  };
}
