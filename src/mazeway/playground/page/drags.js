// What a drag does with each tool.
// A drag is a function that returns a new maze. It gets the maze, the cells that the pointer has
// just passed, and the spot where it is now: [x, y] in cell widths from the map's top left corner.

import * as edit from "page/edits.js";
import { accepts } from "page/notice.js";
import { byId } from "player/dom.js";
import { endpointRadius } from "player/draw-routes.js";
import { cellAt, placeOf, SIDES } from "player/maze.js";

const [UP, DOWN, LEFT, RIGHT] = SIDES;
/** In cell widths: a shorter drag is a click with a shaky hand, and has no direction. */
const SHAKE = 0.3;

/** Each gets the maze, the cell and the spot of the press, and returns a drag. */
const TOOLS = {
  wall: (pressed, cell) => brush(pressed.walls[cell] ? edit.withoutWalls : edit.withWalls),
  erase: () => brush(edit.erased),
  cost: () =>
    withAmount("paint-cost", (cost) => brush((maze, cells) => edit.withCost(maze, cells, cost))),
  thin: (pressed, cell, from) => (_, __, to) => {
    const { cells, side } = sidesAlong(pressed, from, to) ?? nearestSide(pressed, cell, from);
    return edit.withThinWalls(pressed, cells, side, !edit.hasThinWall(pressed, cells[0], side));
  },
  portal: (pressed, cell) =>
    withAmount(
      "portal-cost",
      (cost) => (_, passed) => edit.withPortal(pressed, cell, passed.at(-1), cost),
    ),
};

/** The drag that a press at a point begins, or null. */
export function beginDrag(tool, pressed, view, point, goalMayBeWall) {
  const endpoint = endpointUnder(view, point, tool);
  const goal = pressed.goals.indexOf(endpoint);
  const dragGoal = (index) => (maze, passed) => {
    const cell = passed.findLast((cell) => !maze.walls[cell] || goalMayBeWall);
    return cell === undefined ? maze : edit.withGoal(maze, index, cell);
  };
  if (goal >= 0) return tool === "goal" ? () => edit.withoutGoal(pressed, goal) : dragGoal(goal);
  if (endpoint !== null) return (maze, passed) => passed.reduce(edit.withStart, maze);
  const cell = view.cellUnder(point);
  if (cell === null) return null;
  if (tool === "goal") return dragGoal(pressed.goals.length);
  return TOOLS[tool]?.(pressed, cell, view.spotAt(point)) ?? null;
}

/** The start or goal that a tool takes hold of at a point, or null. */
export function endpointUnder(view, point, tool) {
  if (tool === "erase") return null; // It must reach what lies under them.
  // On a large map their marks are wider than a cell. A thin wall runs right beside them.
  const cell = tool === "thin" ? null : view.cellUnder(point);
  const reach = tool === "thin" ? 0.3 * view.scale : endpointRadius(view);
  const isUnder = (endpoint) => {
    const [x, y] = view.centreOf(endpoint);
    return endpoint === cell || Math.hypot(x - point[0], y - point[1]) <= reach;
  };
  return [view.maze.start, ...view.maze.goals].find(isUnder) ?? null;
}

const withAmount = (id, makeDrag) => (accepts(byId(id)) ? makeDrag(byId(id).valueAsNumber) : null);

const brush = (paint) => (maze, passed) =>
  paint(maze, [...new Set(passed.flatMap((cell) => brushAt(maze, cell)))]);

function brushAt(maze, cell) {
  const reach = (Number(byId("brush").value) - 1) / 2;
  const [row, col] = placeOf(maze, cell);
  const cells = [];
  for (let r = Math.max(0, row - reach); r <= Math.min(maze.rows - 1, row + reach); r++) {
    for (let c = Math.max(0, col - reach); c <= Math.min(maze.cols - 1, col + reach); c++) {
      cells.push(cellAt(maze, [r, c]));
    }
  }
  return cells;
}

/** The sides of cells that a drag runs along, on the grid line nearest to where it began. */
function sidesAlong(maze, from, to) {
  const gaps = to.map((end, axis) => end - from[axis]);
  const along = Math.abs(gaps[0]) >= Math.abs(gaps[1]) ? 0 : 1;
  if (Math.abs(gaps[along]) < SHAKE) return null;
  const [length, breadth] = along ? [maze.rows, maze.cols] : [maze.cols, maze.rows];
  const line = Math.round(from[1 - along]);
  const [before, after] = along ? [LEFT, RIGHT] : [UP, DOWN];
  // A side counts once the drag covers a fair part of it, so a start near a corner adds no stub.
  const way = Math.sign(gaps[along]);
  const within = (place) => Math.max(0, Math.min(Math.floor(place), length - 1));
  const first = within(from[along] + way * SHAKE);
  const count = 1 + Math.max(0, way * (within(to[along] - way * SHAKE) - first));
  const cells = Array.from({ length: count }, (_, i) => {
    const place = [Math.min(line, breadth - 1), first + way * i];
    return cellAt(maze, along ? place.reverse() : place);
  });
  return { cells, side: line < breadth ? before : after };
}

function nearestSide(maze, cell, [x, y]) {
  const [row, col] = placeOf(maze, cell);
  const towards = (side) => side.rows * (y - row - 0.5) + side.cols * (x - col - 0.5);
  return { cells: [cell], side: SIDES.toSorted((a, b) => towards(b) - towards(a))[0] };
}
