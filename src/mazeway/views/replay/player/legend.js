// The key to the map, drawn with the map's own marks.

import { byId, element } from "player/dom.js";
import { MARK_OPACITY, SYMBOLS } from "player/draw-marks.js";
import { drawEndpoint, drawLevelChange } from "player/draw-routes.js";
import { costsOf } from "player/search.js";
import { settings } from "player/settings.js";
import { fill, line, stroke } from "player/shapes.js";
import { capital } from "player/words.js";

const SIZE = 60;

let shown = "";

/** Lists only what these searches can show. */
export function drawLegend(searches, { palette, heat }) {
  const any = (test) => searches.some(test);
  const marks = settings.marks
    .filter((_, mark) => mark && any((search) => search.marks?.includes(mark)))
    .filter(({ color }) => !heat || color === "frontier" || color === "scanned");
  const climbs = any(({ maze, route }) => maze.levels && route);
  const entries = Object.entries({
    start: "Start",
    goal: "Goal",
    wall: "Wall",
    margin: capital(searches.find(({ terrain }) => terrain)?.terrain.blockedAs ?? ""),
    path: any(({ route }) => route) && "Path",
    up: climbs && "To a higher level",
    down: climbs && "To a lower level",
    heat: heat && any(({ recording }) => recording.length) && "First to last",
    ...Object.fromEntries(marks.map(({ color, label }) => [color, capital(label)])),
    costly: any(costsOf) && "Costly",
    portal: any(({ maze }) => maze.portals.length) && "Portal",
  }).filter(([, label]) => label);
  if (shown === palette.floor + entries) return;
  shown = palette.floor + entries;
  const items = entries.map(([name, label]) => element("li", {}, swatch(name, palette), label));
  byId("legend").replaceChildren(...items);
}

function swatch(name, palette) {
  const canvas = element("canvas", { width: SIZE, height: SIZE });
  const context = canvas.getContext("2d");
  const middle = SIZE / 2;
  const square = (path) => path.roundRect(0, 0, SIZE, SIZE, 10);
  if (name === "start" || name === "goal") {
    drawEndpoint(context, palette, name, middle, middle, SIZE * 0.48);
  } else if (name === "path" || name === "portal") {
    if (name === "portal") context.setLineDash([14, 9]);
    stroke(context, palette[name], name === "path" ? 16 : 8, (path) =>
      line(path, 0, middle, SIZE, middle),
    );
  } else if (name === "up" || name === "down") {
    drawLevelChange(context, palette, middle, middle, SIZE * 0.45, name === "up" ? 1 : -1);
  } else if (name === "margin") {
    fill(context, palette.floor, square);
    context.globalAlpha = 0.4;
    fill(context, palette.wall, square);
  } else if (name === "heat") {
    const ramp = context.createLinearGradient(0, 0, SIZE, 0);
    settings.heat.forEach((color, i, stops) => ramp.addColorStop(i / (stops.length - 1), color));
    fill(context, ramp, square);
  } else {
    fill(context, palette[name], square);
    context.globalAlpha = MARK_OPACITY;
    SYMBOLS[name]?.(context, palette.ink, middle, middle, SIZE * 1.2);
  }
  return canvas;
}
