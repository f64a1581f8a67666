// What is drawn over the cells: portals, the route, the latest step and the endpoints.

import { isStippled } from "player/colors.js";
import { levelOf, placeOf } from "player/maze.js";
import { settings } from "player/settings.js";
import { cellBorder, circle, cross, fill, line, polygon, setFont, stroke } from "player/shapes.js";

const { SKIP, SCAN, DEEPEN } = settings.kinds;

export function drawPortals(context, { view, palette }) {
  const width = view.length(0.07, 1.5);
  for (const portal of view.maze.portals) {
    const [from, to] = [view.centreOf(portal.from), view.centreOf(portal.to)];
    const turn = Math.atan2(to[1] - from[1], to[0] - from[0]);
    context.setLineDash([2 * width, 2.5 * width]);
    stroke(context, palette.portal, width, (path) => line(path, ...from, ...to));
    context.setLineDash([]);
    stroke(context, palette.portal, width * 1.4, (path) =>
      circle(path, ...from, view.length(0.34, 4)),
    );
    fill(context, palette.portal, (path) => polygon(path, ...to, view.length(0.36, 6), 3, turn));
  }
}

/** `frame.path` is thick once it reaches the goal, and thin while it is only the way so far. */
export function drawPath(context, { view, search, playhead, palette, path, arrived }) {
  const smoothed = playhead.finished && search.waypoints;
  const width = arrived && !smoothed ? view.length(0.26, 2.5) : view.length(0.11, 1.5);
  if (!isStippled(view, path))
    stroke(context, palette.path, width, (outline) => follow(outline, view, path));
  // A route's grid may have been updated since, with a wall on the path.
  for (const cell of isStippled(view, path) ? [] : path) {
    if (view.maze.walls[cell])
      fill(context, palette.wall, (outline) => cellBorder(outline, view, ...view.centreOf(cell)));
  }
  if (!smoothed) return;
  const points = search.waypoints.map((cell) => view.centreOf(cell));
  stroke(context, palette.path, view.length(0.24, 2.5), (outline) => {
    for (const point of points) outline.lineTo(...point);
  });
  for (const point of points) {
    fill(context, palette.path, (outline) => circle(outline, ...point, view.length(0.26, 4)));
    fill(context, palette.floor, (outline) => circle(outline, ...point, view.length(0.12, 2)));
  }
}

/** Adds the moves that are in sight. A portal has its own line, and a wrap leaves by the edge. */
function follow(outline, view, cells) {
  const { maze } = view;
  const portals = new Set(maze.portals.map(({ from, to }) => `${from} ${to}`));
  const beyond = ([x, y]) =>
    (x < 0) | ((x > view.size[0]) << 1) | ((y < 0) << 2) | ((y > view.size[1]) << 3);
  let joined = false;
  for (let i = 1; i < cells.length; i++) {
    const [from, to] = [view.centreOf(cells[i - 1]), view.centreOf(cells[i])];
    const wrap = maze.wrap && wrapOf(view, cells[i - 1], cells[i]);
    const changesLevel = maze.levels && levelOf(maze, cells[i - 1]) !== levelOf(maze, cells[i]);
    if (changesLevel || (portals.size && portals.has(`${cells[i - 1]} ${cells[i]}`))) {
      joined = false;
    } else if (wrap) {
      const [right, down] = wrap.map((shift, axis) => (to[axis] + shift - from[axis]) / 2);
      line(outline, ...from, from[0] + right, from[1] + down);
      line(outline, to[0] - right, to[1] - down, ...to);
      joined = true;
    } else if (beyond(from) & beyond(to)) {
      joined = false;
    } else {
      if (!joined) outline.moveTo(...from);
      outline.lineTo(...to);
      joined = true;
    }
  }
}

/** For a move that crosses an edge: how far to shift its end to see it as a short one. */
function wrapOf({ maze, scale, pitch }, from, to) {
  const { rows, cols } = levelOf(maze, from) ?? maze;
  const [[fromRow, fromCol], [toRow, toCol]] = [placeOf(maze, from), placeOf(maze, to)];
  const laps = (gap, size) => (Math.abs(gap) > size / 2 ? Math.sign(gap) * size : 0);
  const shift = [laps(fromCol - toCol, cols) * scale, laps(fromRow - toRow, rows) * pitch];
  return shift.some(Boolean) && shift;
}

/** A triangle where the path leaves a level, pointing up for a higher one; a ring where it lands. */
export function drawLevelChanges(context, { view, palette, path }) {
  const { maze } = view;
  if (!maze.levels) return;
  const levels = Array.from(path, (cell) => maze.levels.indexOf(levelOf(maze, cell)));
  const isEndpoint = (cell) => cell === maze.start || maze.goals.includes(cell);
  levels.forEach((level, i) => {
    const [climb, hasLanded] = [
      (levels[i + 1] ?? level) - level,
      (levels[i - 1] ?? level) !== level,
    ];
    // On S or E the mark moves to a corner, so that both can be seen.
    const aside = isEndpoint(path[i]) ? endpointRadius(view) * 0.8 : 0;
    const [x, y] = view.centreOf(path[i]).map((pixels) => pixels + aside);
    const radius = view.length(aside ? 0.24 : 0.4, 5);
    if (climb) drawLevelChange(context, palette, x, y, radius, climb);
    else if (hasLanded && !aside) {
      fill(context, palette.path, (outline) => circle(outline, x, y, radius * 0.7));
      fill(context, palette.floor, (outline) => circle(outline, x, y, radius * 0.35));
    }
  });
}

export function drawLevelChange(context, palette, x, y, radius, climb) {
  const triangle = (outline) =>
    polygon(outline, x, y, radius, 3, (-Math.sign(climb) * Math.PI) / 2);
  stroke(context, palette.floor, radius * 0.3, triangle);
  fill(context, palette.path, triangle);
}

/** A frame round the cell being expanded, and a dashed one round the cell being looked at. */
export function drawStep(context, { view, search, playhead, palette }) {
  if (playhead.finished || playhead.event < 0) return;
  const { cells, parents } = search.recording;
  const { event, current } = playhead;
  const { kind } = search.recording.step(event);
  const width = view.length(0.09, 2);
  const looked = view.centreOf(cells[event]);
  if (kind === SCAN) {
    const from = view.centreOf(parents[event]);
    stroke(context, palette.ink, width, (path) => line(path, ...from, ...looked));
  }
  if (current >= 0) drawFrame(context, view, cells[current], palette.ink, width);
  if (kind === DEEPEN || cells[event] === cells[current]) return;
  const ink = view.maze.walls[cells[event]] ? palette.frontier : palette.ink;
  context.setLineDash([width * 0.8, width * 1.6]);
  drawFrame(context, view, cells[event], ink, width * 0.7);
  context.setLineDash([]);
  if (kind === SKIP) {
    stroke(context, palette.goal, width, (path) => cross(path, ...looked, view.length(0.2, 3)));
  }
}

export function drawFrame(context, view, cell, color, width) {
  const size = view.length(1, 9) - width;
  stroke(context, color, width, (path) => cellBorder(path, view, ...view.centreOf(cell), size));
}

/** The stops of a tour, numbered in the order that it takes them. */
export function drawStops(context, { view, search, palette }) {
  const radius = view.length(0.38, 7);
  search.route?.stops.forEach((cell, index) => {
    const [x, y] = view.centreOf(cell);
    fill(context, palette.path, (outline) => circle(outline, x, y, radius));
    setFont(context, radius * 1.2);
    context.fillStyle = palette.floor;
    context.fillText(index + 1, x, y + radius * 0.08, radius * 1.7);
  });
}

export const endpointRadius = (view) => view.length(0.43, 7);

export function drawEndpoints(context, { view, palette }) {
  const { start, goals } = view.maze;
  const radius = endpointRadius(view);
  for (const goal of goals) drawEndpoint(context, palette, "goal", ...view.centreOf(goal), radius);
  if (start !== null) drawEndpoint(context, palette, "start", ...view.centreOf(start), radius);
}

export function drawEndpoint(context, palette, kind, x, y, radius) {
  const side = radius * 1.8;
  const outline = (path) =>
    kind === "start"
      ? circle(path, x, y, radius)
      : path.roundRect(x - side / 2, y - side / 2, side, side, radius * 0.25);
  stroke(context, "#fff", radius * 0.25, outline);
  fill(context, palette[kind], outline);
  setFont(context, radius * 1.3);
  context.fillStyle = "#fff";
  context.fillText(kind === "start" ? "S" : "E", x, y + radius * 0.08);
}
