// Row and column numbers, so that a cell named in a sentence can be found, and names of levels.

import { RULER } from "player/camera.js";
import { areasOf } from "player/maze.js";
import { setFont } from "player/shapes.js";

/** In CSS pixels. */
const [FONT, DIGIT, LINE] = [12, 7.5, 15];

/** The numbers stay at the canvas's edges when a zoomed map runs past them. */
export function drawRulers(context, { view, palette }) {
  if (!view.hasRulers) return;
  const { maze, origin, size, scale, pitch, firstY, ratio } = view;
  const areas = areasOf(maze);
  const [rowsWide, colsWide] = [areas[0].rows, areas[0].cols].map(
    (count) => (String(count - 1).length * DIGIT + 2) * ratio,
  );
  const left = Math.max(origin[0], rowsWide + 3 * ratio);
  const top = Math.max(origin[1], (RULER - 2) * ratio);
  if (left > origin[0]) context.clearRect(0, 0, left, size[1]);
  if (top > origin[1]) context.clearRect(0, 0, size[0], top);

  setFont(context, FONT * ratio, 400);
  context.fillStyle = palette.muted;
  for (const area of areas.filter((area) => area.left === areas[0].left)) {
    for (const row of numbered(area.rows, pitch, LINE * ratio)) {
      const y = firstY + (area.top + row) * pitch;
      if (y > top && y < size[1]) context.fillText(row, left - rowsWide / 2 - 3 * ratio, y);
    }
  }
  for (const area of areas.filter((area) => area.top === areas[0].top)) {
    for (const col of numbered(area.cols, scale, colsWide * (area.cols > 100 ? 1.4 : 1))) {
      const x = origin[0] + (area.left + col + 0.5) * scale;
      if (x > left && x < size[0]) context.fillText(col, x, top - 9 * ratio);
    }
  }

  setFont(context, FONT * ratio);
  context.fillStyle = palette.ink;
  for (const { title, top, left, rows, cols } of maze.levels ?? []) {
    const [x, y] = view.pointAt([left + cols / 2, top + rows]);
    context.fillText(title, x, y + 9 * ratio, (cols + 0.5) * scale);
  }
}

/** Every number below `count`, or every 2nd, 5th, 10th and so on, so that each has `room`. */
function numbered(count, pitch, room) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(room / pitch)));
  const apart = [1, 2, 5, 10].map((times) => times * power).find((cells) => cells * pitch >= room);
  return Array.from({ length: Math.ceil(count / apart) }, (_, i) => i * apart);
}
