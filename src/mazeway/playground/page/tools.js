// What a press and a drag on the map do, with each tool.

import * as edit from "page/edits.js";
import { byId, setText } from "player/dom.js";
import { endpointRadius } from "player/draw-routes.js";
import { cellAt, hasSides, placeOf, SIDES } from "player/maze.js";

/**
 * Each tool takes the maze, the cell and the cell's nearest side at a press, and returns a drag:
 * a function of the maze and the cells that the pointer has just passed, which gives a new maze.
 */
const TOOLS = {
  wall: (pressed, cell) => brush(pressed.walls[cell] ? edit.withoutWalls : edit.withWalls),
  erase: () => brush(edit.erased),
  cost: () => brush((maze, cells) => edit.withCost(maze, cells, amount("paint-cost"))),
  thin: (pressed, cell, side) => {
    const closed = !edit.hasThinWall(pressed, cell, side);
    const [row, col] = placeOf(pressed, cell);
    // The drag keeps to the line that it began on, however the hand wavers.
    const onLine = ([r, c]) => cellAt(pressed, side.rows ? [row, c] : [r, col]);
    return (maze, passed) => {
      const cells = passed.map((cell) => onLine(placeOf(maze, cell)));
      return edit.withThinWalls(maze, cells, side, closed);
    };
  },
  portal: (pressed, cell) => (_, passed) =>
    edit.withPortal(pressed, cell, passed.at(-1), amount("portal-cost")),
};

const brush = (paint) => (maze, passed) =>
  paint(maze, [...new Set(passed.flatMap((cell) => brushAt(maze, cell)))]);

const amount = (id) => Math.max(0, byId(id).valueAsNumber || 0);

export class Tools {
  #chosen = "wall";

  /** `goalMayBeWall()` says whether a goal can be dropped on a wall. */
  constructor(history, goalMayBeWall) {
    this.history = history;
    this.goalMayBeWall = goalMayBeWall;
    for (const button of document.querySelectorAll("[data-tool]")) {
      button.onclick = () => this.choose(button.dataset.tool);
    }
    this.choose(this.#chosen);
  }

  choose(tool) {
    this.#chosen = tool;
    for (const button of document.querySelectorAll("[data-tool]")) {
      button.ariaPressed = button.dataset.tool === tool;
      if (button.dataset.tool === tool) setText(byId("tool-hint"), button.title);
    }
    for (const field of document.querySelectorAll("[data-tools]")) {
      field.hidden = !field.dataset.tools.split(" ").includes(tool);
    }
  }

  /** Thin walls lie between square cells. */
  suit(maze) {
    const square = hasSides(maze);
    document.querySelector("[data-tool=thin]").disabled = !square;
    if (!square && this.#chosen === "thin") this.choose("wall");
  }

  cursor(view, point) {
    return this.#chosen === "pan" || endpointUnder(view, point) !== null ? "grab" : "crosshair";
  }

  press(view, point) {
    const { history } = this;
    const drag = this.#dragFrom(view, point);
    if (!drag) return null;
    let last = point;
    let changed = false;
    const move = (view, point) => {
      const passed = cellsBetween(view, last, point);
      const maze = passed.length ? drag(history.maze, passed) : history.maze;
      last = point;
      if (maze === history.maze) return;
      if (changed) history.amend(maze);
      else history.push(maze);
      changed = true;
    };
    // An endpoint can be grabbed a little way off, and should not jump until it is dragged.
    if (this.#chosen === "goal" || endpointUnder(view, point) === null) move(view, point);
    return { move, cancel: () => changed && history.discard() };
  }

  #dragFrom(view, point) {
    const { maze } = this.history;
    const endpoint = endpointUnder(view, point);
    const goal = maze.goals.indexOf(endpoint);
    const dragGoal = (index) => (maze, passed) => {
      const cell = passed.findLast((cell) => !maze.walls[cell] || this.goalMayBeWall());
      return cell === undefined ? maze : edit.withGoal(maze, index, cell);
    };
    if (goal >= 0)
      return this.#chosen === "goal" ? () => edit.withoutGoal(maze, goal) : dragGoal(goal);
    if (endpoint !== null) return (maze, passed) => passed.reduce(edit.withStart, maze);
    const cell = view.cellUnder(point);
    if (cell === null) return null;
    if (this.#chosen === "goal") return dragGoal(maze.goals.length);
    return TOOLS[this.#chosen]?.(maze, cell, nearestSide(view.centreOf(cell), point));
  }
}

/** The start or goal at a point, or null. On a large map their marks are wider than a cell. */
function endpointUnder(view, point) {
  const cell = view.cellUnder(point);
  const isUnder = (endpoint) => {
    const [x, y] = view.centreOf(endpoint);
    return endpoint === cell || Math.hypot(x - point[0], y - point[1]) <= endpointRadius(view);
  };
  return [view.maze.start, ...view.maze.goals].find(isUnder) ?? null;
}

/** The cells on a straight line, so that a quick stroke leaves no gaps. */
function cellsBetween(view, from, to) {
  const samples = Math.ceil((2 * Math.hypot(to[0] - from[0], to[1] - from[1])) / view.scale) || 1;
  const cells = Array.from({ length: samples }, (_, i) =>
    view.cellUnder(from.map((start, axis) => start + ((to[axis] - start) * (i + 1)) / samples)),
  );
  return [...new Set(cells)].filter((cell) => cell !== null);
}

function nearestSide(centre, point) {
  const towards = ({ rows, cols }) => rows * (point[1] - centre[1]) + cols * (point[0] - centre[0]);
  return SIDES.reduce((best, side) => (towards(side) > towards(best) ? side : best));
}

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
