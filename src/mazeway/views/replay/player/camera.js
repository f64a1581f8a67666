// Zoom and pan, shared by every lane, and where cells fall on a canvas.
// The world is measured in cell widths, from the map's top left corner.

import { cellAt, levelOf } from "player/maze.js";

const HEX_PITCH = Math.sqrt(3) / 2;
export const HEX_RADIUS = 1 / Math.sqrt(3);
/** CSS pixels round the map; more where its cells are large enough to be numbered. */
const MARGIN = 8;
export const RULER = 20;
const NUMBERED = 17;
const LARGEST_CELL = 120;

const clamp = (value, low, high) => Math.max(low, Math.min(value, high));

/** The map's width and height in the world. */
export function extent({ rows, cols, moves }) {
  return moves === "hex" ? [cols + 0.5, (rows - 1) * HEX_PITCH + 2 * HEX_RADIUS] : [cols, rows];
}

export class Camera {
  constructor() {
    this.fit();
  }

  fit() {
    this.zoom = 1;
    /** The middle of the picture, as shares of the map's width and height. */
    this.centre = [0.5, 0.5];
  }

  /** Zoom by `factor` about a point of the view, then move the map by `shift` pixels. */
  move(view, factor, point, shift = [0, 0]) {
    const most = Math.max(1, (this.zoom * LARGEST_CELL * view.ratio) / view.scale);
    const zoom = clamp(this.zoom * factor, 1, most);
    const scale = (view.scale * zoom) / this.zoom;
    this.zoom = zoom;
    this.centre = extent(view.maze).map((span, axis) => {
      const held = (point[axis] - view.origin[axis]) / view.scale;
      const middle = held + (view.size[axis] / 2 - point[axis] - shift[axis]) / scale;
      // A map that overflows the view cannot leave it bare, and one that fits cannot leave it.
      const half = (view.size[axis] / 2 - 2 * RULER * view.ratio) / scale / span;
      const slack = zoom > 1 ? Math.abs(0.5 - half) : 0;
      return clamp(middle / span, 0.5 - slack, 0.5 + slack);
    });
  }

  /** Pan as little as brings a cell into sight. */
  reveal(view, cell) {
    const point = view.centreOf(cell);
    const margin = 2 * RULER * view.ratio + view.scale / 2;
    const shift = point.map((at, axis) => clamp(at, margin, view.size[axis] - margin) - at);
    this.move(view, 1, point, shift);
  }
}

/** A maze as a camera sees it on a canvas. Lengths are in the canvas's own pixels. */
export class View {
  constructor(maze, camera, canvas) {
    this.maze = maze;
    this.hex = maze.moves === "hex";
    this.ratio = devicePixelRatio;
    this.size = [canvas.width, canvas.height];
    const world = extent(maze);
    const fitWithin = (margin) => {
      const room = this.size.map((pixels) => Math.max(1, pixels - 2 * margin * this.ratio));
      return Math.min(room[0] / world[0], room[1] / world[1], LARGEST_CELL * this.ratio);
    };
    const isNumbered = Boolean(maze.levels) || fitWithin(RULER) >= NUMBERED * this.ratio;
    this.hasRulers = isNumbered || camera.zoom > 1;
    let fit = fitWithin(isNumbered ? RULER : MARGIN);
    if (fit > 8) fit = Math.floor(fit); // Whole pixels keep the cells even.
    /** Pixels from one column to the next, and from one row to the next. */
    this.scale = fit * camera.zoom;
    this.pitch = this.scale * (this.hex ? HEX_PITCH : 1);
    /** How large a cell looks, in CSS pixels. */
    this.apparent = this.scale / this.ratio;
    this.span = world.map((cells) => cells * this.scale);
    this.origin = this.span.map((pixels, axis) =>
      Math.round(this.size[axis] / 2 - camera.centre[axis] * pixels),
    );
    this.firstY = this.origin[1] + this.scale * (this.hex ? HEX_RADIUS : 0.5);
    /** The rows and columns in sight, each as [first, one past the last]. */
    this.rows = this.#inSight(1, this.pitch, maze.rows);
    this.cols = this.#inSight(0, this.scale, maze.cols);
  }

  #inSight(axis, pitch, count) {
    const first = Math.floor(-this.origin[axis] / pitch) - 1;
    const last = Math.ceil((this.size[axis] - this.origin[axis]) / pitch);
    return [clamp(first, 0, count), clamp(last, 0, count)];
  }

  #x(row, col) {
    return this.origin[0] + (col + (this.hex && row & 1 ? 1 : 0.5)) * this.scale;
  }

  centreOf(cell) {
    const row = Math.floor(cell / this.maze.cols);
    return [this.#x(row, cell - row * this.maze.cols), this.firstY + row * this.pitch];
  }

  /** Calls `visit(cell, x, y)` for each cell in sight. */
  eachCell(visit) {
    for (let row = this.rows[0]; row < this.rows[1]; row++) {
      for (let col = this.cols[0]; col < this.cols[1]; col++) {
        visit(row * this.maze.cols + col, this.#x(row, col), this.firstY + row * this.pitch);
      }
    }
  }

  /** The cell under a point, or null. */
  cellUnder([x, y]) {
    const above = Math.floor((y - this.firstY) / this.pitch);
    const [[row, col]] = [above, above + 1]
      .map((row) => {
        const col = Math.round((x - this.#x(row, 0)) / this.scale);
        return [row, col, Math.hypot(x - this.#x(row, col), y - this.firstY - row * this.pitch)];
      })
      .sort((a, b) => a[2] - b[2]);
    const inside = row >= 0 && row < this.maze.rows && col >= 0 && col < this.maze.cols;
    const cell = cellAt(this.maze, [row, col]);
    return inside && (!this.maze.levels || levelOf(this.maze, cell)) ? cell : null;
  }

  /** A point of the canvas as a spot in the world, which stays the same when the camera moves. */
  spotAt(point) {
    return point.map((pixels, axis) => (pixels - this.origin[axis]) / this.scale);
  }

  pointAt(spot) {
    return spot.map((cells, axis) => this.origin[axis] + cells * this.scale);
  }

  /** A share of a cell's width, but never less than `least` CSS pixels. */
  length(share, least) {
    return Math.max(share * this.scale, least * this.ratio);
  }
}
