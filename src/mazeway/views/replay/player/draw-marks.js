// What is written in a cell: the mark of its state, or a number, and the cost of entering it.

import { inkOn } from "player/colors.js";
import { MARKS } from "player/playhead.js";
import { costsOf, scoresOf } from "player/search.js";
import { circle, cross, fill, line, polygon, setFont, stroke } from "player/shapes.js";
import { short } from "player/words.js";

/** The smallest cells, in CSS pixels, with room for a mark, a cost in the corner, and g, h and f. */
const MARKED = 10;
const PRICED = 22;
const SCORED = 30;

/** So that no state depends on colour alone. Each draws on a cell `size` wide. */
export const SYMBOLS = {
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
  backtracked: (context, ink, x, y, size) =>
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
    const mark = playhead.marks[cell];
    if (!mark || view.maze.walls[cell] || labelOf(frame, cell)) return;
    const hasParent = search.script.measure && playhead.isReached(cell);
    const parent = hasParent ? search.recording.parents[playhead.records[cell]] : -1;
    if (labels === "parents" && parent >= 0) {
      drawArrow(context, ink, x, y, view.centreOf(parent), view.scale);
    }
    if (labels !== "parents" || parent < 0 || MARKS[mark] === "frontier") {
      SYMBOLS[MARKS[mark]](context, ink, x, y, view.scale);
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
  if (
    (labels === "costs" || labels === "scores") &&
    search.script.measure &&
    playhead.isReached(cell)
  ) {
    const event = playhead.records[cell];
    text = short(
      showsScores(search, labels) ? search.recording.priority(event) : search.recording.cost(event),
    );
  }
  return text && view.apparent * textShare(text) >= 7 ? text : "";
}

const showsScores = ({ script }, labels) => labels === "scores" && script.estimate;

const textShare = (text) => Math.min(0.42, 1.3 / text.length);

/** Numbers, which go over the route. */
export function drawLabels(context, frame, pixels) {
  const { view, palette, labels } = frame;
  const { maze, scale } = view;
  const costs = costsOf(frame.search);
  if (view.apparent < MARKED) return;
  if (showsScores(frame.search, labels) && view.apparent >= SCORED) {
    drawScores(context, frame, pixels);
  } else if (["numbers", "costs", "scores"].includes(labels)) {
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

/** As textbooks write them: g and h in the top corners, and f below. */
function drawScores(context, { view, search, playhead, palette, path }, pixels) {
  const { scale } = view;
  const onPath = new Set(path);
  const ends = new Set([view.maze.start, ...view.maze.goals]);
  const text = (score) =>
    short(view.apparent < 2 * SCORED ? Number(score.toFixed(1)) || score : score);
  let next = 0;
  view.eachCell((cell, x, y) => {
    const ground = pixels[next++];
    if (!playhead.isReached(cell) || view.maze.walls[cell] || ends.has(cell)) return;
    const { g, h, f } = scoresOf(search, playhead.records[cell]);
    if (onPath.has(cell)) {
      const side = scale * 0.9;
      fill(context, palette.path, (box) =>
        box.roundRect(x - side / 2, y - side / 2, side, side, side / 6),
      );
    }
    context.fillStyle = onPath.has(cell) ? palette.floor : inkOn(ground);
    setFont(context, scale * 0.23, 400);
    context.fillText(text(g), x - scale * 0.23, y - scale * 0.24, scale * 0.4);
    context.fillText(text(h), x + scale * 0.23, y - scale * 0.24, scale * 0.4);
    setFont(context, scale * 0.32);
    context.fillText(text(f), x, y + scale * 0.18, scale * 0.84);
  });
}
