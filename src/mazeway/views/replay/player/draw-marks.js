// What is written in a cell: the mark of its state, or a number, and the cost of entering it.

import { inkOn } from "player/colors.js";
import { isReached, LOOKS } from "player/playhead.js";
import { costsOf } from "player/search.js";
import { circle, cross, fill, line, polygon, setFont, stroke } from "player/shapes.js";
import { short } from "player/words.js";

/** The smallest cells, in CSS pixels, with room for a mark, and for a cost in the corner. */
const MARKED = 10;
const PRICED = 22;

/** So that no state depends on colour alone. Each draws on a cell `size` wide. */
export const MARKS = {
  scanned: (context, ink, x, y, size) =>
    stroke(context, ink, size * 0.05, (path) => line(path, x - size * 0.12, y, x + size * 0.12, y)),
  frontier: (context, ink, x, y, size) =>
    stroke(context, ink, size * 0.08, (path) => circle(path, x, y, size * 0.2)),
  visited: (context, ink, x, y, size) => {
    // A tiny dot looks the same square, and thousands of squares draw far faster.
    context.fillStyle = ink;
    if (size < 20) context.fillRect(Math.round(x) - 1, Math.round(y) - 1, 2, 2);
    else fill(context, ink, (path) => circle(path, x, y, size * 0.09));
  },
  goal_side: (context, ink, x, y, size) =>
    fill(context, ink, (path) => polygon(path, x, y, size * 0.17, 4)),
  abandoned: (context, ink, x, y, size) =>
    stroke(context, ink, size * 0.06, (path) => cross(path, x, y, size * 0.13)),
};

export const MARK_OPACITY = 0.5;

/** Marks and arrows, which the route covers. `pixels` are the colours of the cells in sight. */
export function drawMarks(context, frame, pixels) {
  const { view, search, playhead, labels } = frame;
  if (view.apparent < MARKED) return;
  context.globalAlpha = MARK_OPACITY;
  let next = 0;
  view.eachCell((cell, x, y) => {
    const ink = inkOn(pixels[next++]);
    const look = playhead.looks[cell];
    if (!look || view.maze.walls[cell] || labelOf(frame, cell)) return;
    const parent = isReached(look) ? search.recording.parent(playhead.records[cell]) : -1;
    if (labels === "parents" && parent >= 0) {
      drawArrow(context, ink, x, y, view.centreOf(parent), view.scale);
    }
    if (labels !== "parents" || parent < 0 || LOOKS[look] === "frontier") {
      MARKS[LOOKS[look]](context, ink, x, y, view.scale);
    }
  });
  context.globalAlpha = 1;
}

function drawArrow(context, ink, x, y, [toX, toY], size) {
  const turn = Math.atan2(toY - y, toX - x);
  const [right, down] = [Math.cos(turn) * size, Math.sin(turn) * size];
  stroke(context, ink, size * 0.05, (path) => line(path, x, y, x + right * 0.4, y + down * 0.4));
  fill(context, ink, (path) =>
    polygon(path, x + right * 0.46, y + down * 0.46, size * 0.14, 3, turn),
  );
}

/** The number to write in a cell, if one is wanted and is legible. */
function labelOf({ view, search, playhead, labels }, cell) {
  let text = "";
  if (labels === "numbers" && playhead.numbers[cell]) text = String(playhead.numbers[cell]);
  if (labels === "costs" && isReached(playhead.looks[cell])) {
    text = short(search.recording.cost(playhead.records[cell]));
  }
  return text && view.apparent * textShare(text) >= 7 ? text : "";
}

const textShare = (text) => Math.min(0.42, 1.3 / text.length);

/** Numbers, which go over the route. */
export function drawLabels(context, frame, pixels) {
  const { view, palette, labels } = frame;
  const { maze, scale } = view;
  const costs = costsOf(frame.search);
  if (view.apparent < MARKED) return;
  if (labels === "numbers" || labels === "costs") {
    const onPath = new Set(frame.path);
    let next = 0;
    view.eachCell((cell, x, y) => {
      const ground = pixels[next++];
      const text = labelOf(frame, cell);
      if (!text || maze.walls[cell]) return;
      if (onPath.has(cell))
        fill(context, palette.path, (path) =>
          circle(path, x, y, scale * Math.min(0.44, 0.23 + 0.07 * text.length)),
        );
      setFont(context, scale * textShare(text));
      context.fillStyle = onPath.has(cell) ? palette.floor : inkOn(ground);
      context.fillText(text, x, y + scale * 0.03);
    });
  } else if (costs && view.apparent >= PRICED) {
    setFont(context, view.length(0.24, 9));
    context.fillStyle = palette.ink;
    view.eachCell((cell, x, y) => {
      if (maze.walls[cell] || costs[cell] === 1) return;
      context.fillText(
        short(costs[cell]),
        x - (view.hex ? 0 : scale * 0.25),
        y - scale * 0.28,
        scale * 0.48,
      );
    });
  }
}

/** Row and column numbers, so that a cell named in a sentence can be found. */
export function drawRulers(context, { view, palette }) {
  if (!view.hasRulers) return;
  const { origin, rows, cols, scale, pitch, firstY, ratio } = view;
  setFont(context, Math.min(scale * 0.55, 12 * ratio), 400);
  context.fillStyle = palette.muted;
  for (let row = rows[0]; row < rows[1]; row++) {
    context.fillText(row, origin[0] - 11 * ratio, firstY + row * pitch);
  }
  for (let col = cols[0]; col < cols[1]; col++) {
    context.fillText(col, origin[0] + (col + 0.5) * scale, origin[1] - 9 * ratio);
  }
}
