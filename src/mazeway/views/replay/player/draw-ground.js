// The cells' colours, the lines between them, and thin walls.

import { Colors, cssColor } from "player/colors.js";
import { across, areasOf, SIDES } from "player/maze.js";
import { cellBorder, fill, polygon, stroke } from "player/shapes.js";

/** Cells smaller than this, in CSS pixels, have no lines between them; hexagons become bricks. */
const OUTLINED = { square: 9, hex: 16 };

const isOutlined = (view) => view.apparent >= OUTLINED[view.hex ? "hex" : "square"];

export class Ground {
  #colors = new Colors();
  #sheet = document.createElement("canvas");
  #image = new ImageData(1, 1);
  #borders = document.createElement("canvas");
  #bordersShow = [];

  /** Returns the colours of the cells in sight, row by row. */
  draw(context, frame) {
    const { view } = frame;
    const [width, height] = [view.cols, view.rows].map(([first, end]) => Math.max(1, end - first));
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#sheet, { width, height });
    }
    const pixels = new Uint32Array(this.#image.data.buffer);
    this.#colors.fill(pixels, frame);
    if (view.hex && isOutlined(view)) drawHexagons(context, view, pixels);
    else this.#stretch(context, view);
    if (isOutlined(view) || view.maze.exits) context.drawImage(this.#drawBorders(frame), 0, 0);
    if (!view.hex || !isOutlined(view)) {
      const color = view.maze.exits && !view.maze.wrap ? frame.palette.ink : frame.palette.muted;
      const width = view.maze.exits ? Math.max(1, wallThickness(view)) : view.ratio;
      if (view.maze.levels) keepOnly(context, (path) => outlineAreas(path, view));
      stroke(context, color, width, (path) => outlineAreas(path, view));
    }
    return pixels;
  }

  /** One pixel a cell, enlarged: the time hardly depends on how many cells there are. */
  #stretch(context, { origin, rows, cols, scale, pitch, firstY, hex }) {
    const { width, height } = this.#image;
    this.#sheet.getContext("2d").putImageData(this.#image, 0, 0);
    context.imageSmoothingEnabled = scale < 2;
    context.imageSmoothingQuality = scale < 0.6 ? "medium" : "low"; // Else corridors make moiré.
    const band = hex && scale >= 2 ? 1 : height;
    for (let row = 0; row < height; row += band) {
      const left = origin[0] + (cols[0] + (hex && (rows[0] + row) % 2 ? 0.5 : 0)) * scale;
      const top = firstY + (rows[0] + row - 0.5) * pitch;
      const [y, end] = [top, top + band * pitch].map(Math.round);
      context.drawImage(this.#sheet, 0, row, width, band, left, y, width * scale, end - y);
    }
  }

  /** Borders stay the same while a search plays, so they are kept on a canvas of their own. */
  #drawBorders({ view, palette }) {
    const { exits, wrap, rows, cols } = view.maze;
    const shows = [
      exits,
      wrap,
      rows,
      cols,
      palette,
      view.hex,
      view.scale,
      ...view.origin,
      ...view.size,
    ];
    if (shows.some((value, i) => value !== this.#bordersShow[i])) {
      this.#bordersShow = shows;
      [this.#borders.width, this.#borders.height] = view.size;
      const context = this.#borders.getContext("2d");
      if (isOutlined(view)) drawLines(context, view, palette);
      if (exits) drawThinWalls(context, view, palette);
    }
    return this.#borders;
  }
}

function outlineAreas(path, view) {
  if (view.hex) return path.rect(...view.origin, ...view.span);
  for (const { top, left, rows, cols } of areasOf(view.maze)) {
    path.rect(...view.pointAt([left, top]), cols * view.scale, rows * view.scale);
  }
}

/** Clears the canvas outside an outline. */
function keepOnly(context, outline) {
  context.globalCompositeOperation = "destination-in";
  fill(context, "#000", outline);
  context.globalCompositeOperation = "source-over";
}

/** Even where cells are tiny, a wall must leave room for the corridor. */
const wallThickness = ({ scale, ratio }) =>
  Math.max(Math.min(Math.round(scale * 0.12), 6 * ratio), Math.min(1, scale / 3));

function drawHexagons(context, view, pixels) {
  let next = 0;
  view.eachCell((_, x, y) => {
    fill(context, cssColor(pixels[next++]), (path) =>
      cellBorder(path, view, x, y, view.scale + 0.5),
    );
  });
}

function drawLines(context, view, palette) {
  const { origin, span, scale, rows, cols } = view;
  context.globalAlpha = 0.22;
  if (view.hex) {
    view.eachCell((_, x, y) =>
      stroke(context, palette.muted, 1, (path) => cellBorder(path, view, x, y)),
    );
    return;
  }
  context.fillStyle = palette.muted;
  for (let row = rows[0] + 1; row < rows[1]; row++) {
    context.fillRect(origin[0], Math.round(origin[1] + row * scale), span[0], 1);
  }
  for (let col = cols[0] + 1; col < cols[1]; col++) {
    context.fillRect(Math.round(origin[0] + col * scale), origin[1], 1, span[1]);
  }
}

/** A side that neither cell can cross is a wall; one that only this cell can is an arrowhead. */
function drawThinWalls(context, view, palette) {
  const { maze, scale } = view;
  const half = scale / 2;
  const thickness = wallThickness(view);
  context.globalAlpha = 1;
  context.fillStyle = palette.ink;
  view.eachCell((cell, x, y) => {
    for (const side of SIDES) {
      const beyond = across(maze, cell, side);
      if (beyond === null || maze.exits[beyond] & side.back) continue;
      const [atX, atY] = [x + side.cols * half, y + side.rows * half];
      if (maze.exits[cell] & side.bit) {
        const turn = Math.atan2(side.rows, side.cols);
        fill(context, palette.ink, (path) => polygon(path, atX, atY, scale * 0.17, 3, turn));
      } else {
        const [wide, high] = [side.rows, side.cols].map(
          (on) => (on ? Math.ceil(scale) : 0) + thickness,
        );
        context.fillRect(Math.round(atX - wide / 2), Math.round(atY - high / 2), wide, high);
      }
    }
  });
}
