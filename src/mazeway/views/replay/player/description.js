// Turns a grid's description into a maze, and back. What a maze cannot show, it keeps untouched.

import { cellAt, placeOf } from "player/maze.js";
import { readNpz } from "player/npz.js";
import { fromBase64 } from "player/packing.js";

export async function readMaze(base64) {
  const description = await readNpz(fromBase64(base64));
  const { start, goal = [], portals = [], ...keywords } = description.keywords;
  const { moves, corners, diagonal_cost, wrap, order, ...keptKeywords } = keywords;
  const { walls, exits, costs, ...keptArrays } = description.arrays;
  const [rows, cols] = walls.shape;
  const cell = (place) => cellAt({ cols }, place);
  const prices = costs && Float64Array.from(costs.values);
  const hasImpassable = prices?.includes(Infinity);
  return {
    ...{ rows, cols, moves, corners, diagonal_cost, wrap, order },
    walls: hasImpassable
      ? walls.values.map((wall, cell) => wall | (prices[cell] === Infinity))
      : walls.values,
    exits: exits?.values,
    costs: prices,
    start: start ? cell(start) : null,
    goals: goal.map(cell),
    portals: portals.map(([from, to, cost]) => ({ from: cell(from), to: cell(to), cost })),
    kept: { keywords: keptKeywords, arrays: keptArrays, walls: hasImpassable && walls.values },
  };
}

export function descriptionOf(maze) {
  const { rows, cols, exits, costs, moves, corners, diagonal_cost, wrap, order, kept } = maze;
  const place = (cell) => placeOf(maze, cell);
  const layer = (dtype, values) => ({ dtype, shape: [rows, cols], values });
  // A cell that is blocked only by its cost is shown as a wall, but is not one.
  const walls = kept.walls
    ? maze.walls.map((wall, cell) => (costs?.[cell] === Infinity ? kept.walls[cell] : wall))
    : maze.walls;
  return {
    keywords: {
      ...{ ...kept.keywords, moves, corners, diagonal_cost, wrap, order },
      start: place(maze.start),
      goal: maze.goals.map(place),
      portals: maze.portals.map(({ from, to, cost }) => [place(from), place(to), cost]),
    },
    arrays: {
      ...kept.arrays,
      walls: layer("|b1", walls),
      ...(exits && { exits: layer("|u1", exits) }),
      ...(costs && { costs: layer("<f8", costs) }),
    },
  };
}
