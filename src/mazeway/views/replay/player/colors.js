// The colour of each cell, as a pixel of an ImageData.

import { MARKS } from "player/playhead.js";
import { costsOf } from "player/search.js";
import { settings } from "player/settings.js";

/** A cell's ground is a shade of cost from 0 to DEAREST, or one of the two after it. */
const DEAREST = 13;
const MARGIN = 14;
const WALL = 15;
const HEATS = 256;

const channels = (color) => [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
const mix = (from, to, share) => from.map((value, i) => value + (to[i] - value) * share);
const pixel = ([red, green, blue]) => (255 << 24) | (blue << 16) | (green << 8) | red;
const channelsOfPixel = (value) => [value & 255, (value >> 8) & 255, (value >> 16) & 255];

export const cssColor = (value) => `rgb(${channelsOfPixel(value)})`;

const HEAT = Uint32Array.from({ length: HEATS }, (_, index) => {
  const stops = settings.heat.map(channels);
  const place = (index / HEATS) * (stops.length - 1);
  return pixel(mix(stops[Math.floor(place)], stops[Math.floor(place) + 1], place % 1));
});

/** Keeps the last answer of a function, for as long as its arguments are the same objects. */
function remember(compute) {
  let last = [];
  let answer;
  return (...given) => {
    if (given.some((value, i) => value !== last[i])) answer = compute(...given);
    last = given;
    return answer;
  };
}

/** Indexed by mark * 16 + ground. Dear ground shows through whatever the search lays on it. */
function colorTable(palette) {
  const [costly, wall, floor] = [palette.costly, palette.wall, palette.floor].map(channels);
  return Uint32Array.from({ length: MARKS.length * 16 }, (_, index) => {
    const [mark, ground] = [index >> 4, index & 15];
    if (ground === WALL) return pixel(wall);
    if (ground === MARGIN) return pixel(mix(floor, wall, 0.4));
    return pixel(
      mix(channels(palette[MARKS[mark]]), costly, (ground / DEAREST) * (mark ? 0.55 : 1)),
    );
  });
}

function groundsOf(walls, costs, blocked) {
  const grounds = new Uint8Array(walls.length);
  let [low, high] = [Infinity, 0];
  for (let cell = 0; costs && cell < walls.length; cell++) {
    if (walls[cell] || blocked?.[cell]) continue;
    low = Math.min(low, costs[cell]);
    high = Math.max(high, costs[cell]);
  }
  for (let cell = 0; cell < walls.length; cell++) {
    if (walls[cell]) grounds[cell] = WALL;
    else if (blocked?.[cell]) grounds[cell] = MARGIN;
    else if (high > low) grounds[cell] = Math.ceil(((costs[cell] - low) / (high - low)) * DEAREST);
  }
  return grounds;
}

export class Colors {
  #table = remember(colorTable);
  #grounds = remember(groundsOf);

  /** Writes the colours of the cells in sight into `pixels`, row by row. */
  fill(pixels, { view, search, playhead, palette, heat, path }) {
    const { maze, rows, cols } = view;
    const { marks, numbers } = playhead;
    const table = this.#table(palette);
    const grounds = this.#grounds(maze.walls, costsOf(search), search.terrain?.walls);
    const warmth = (HEATS - 1) / Math.max(1, playhead.finalVisited);
    let next = 0;
    for (let row = rows[0]; row < rows[1]; row++) {
      const end = row * maze.cols + cols[1];
      for (let cell = row * maze.cols + cols[0]; cell < end; cell++) {
        pixels[next++] =
          heat && numbers[cell] && grounds[cell] !== WALL
            ? HEAT[Math.min(HEATS - 1, (numbers[cell] * warmth) | 0)]
            : table[(marks[cell] << 4) | grounds[cell]];
      }
    }
    if (isStippled(view, path)) stipple(pixels, view, path, pixel(channels(palette.path)));
  }
}

/** A long path over tiny cells is too slow to stroke at every frame, so it colours its cells. */
export const isStippled = (view, path) => path.length > 4000 && view.apparent < 4;

function stipple(pixels, { maze, rows, cols, apparent }, path, color) {
  const [width, height] = [cols[1] - cols[0], rows[1] - rows[0]];
  const dot = Math.max(1, Math.floor(2 / apparent)); // in cells, so as to be seen
  for (let i = 0; i < path.length; i++) {
    const mapRow = (path[i] / maze.cols) | 0;
    const [top, left] = [mapRow - rows[0], path[i] - mapRow * maze.cols - cols[0]];
    if (top < 0 || left < 0) continue;
    for (let row = top; row < Math.min(top + dot, height); row++) {
      for (let col = left; col < Math.min(left + dot, width); col++)
        pixels[row * width + col] = color;
    }
  }
}

/** Black or white, whichever reads better on a pixel. */
export function inkOn(value) {
  const [red, green, blue] = channelsOfPixel(value);
  const { light, dark } = settings.palettes;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 135 ? light.ink : dark.ink;
}
