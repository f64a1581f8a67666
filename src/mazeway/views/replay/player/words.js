// Everything that the player says. The sentences for steps come with each search.

import { across, coordinatesOf, SIDES } from "player/maze.js";
import { costsOf, scoresOf } from "player/search.js";

const WHOLE = new Intl.NumberFormat("en");
const LONGEST_COUNT = 24;

export const count = (number) => WHOLE.format(number);

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const short = (number) =>
  String(Number(number < 1 ? number.toPrecision(2) : number.toFixed(2)));

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const cellName = (maze, cell) => `(${coordinatesOf(maze, cell)})`;

/** An event's cell, with the way that the agent faces there if turning has a cost. */
export function stateName({ maze, recording, headings }, event) {
  return cellName(maze, recording.cells[event]) + (headings[recording.layers?.[event]] ?? "");
}

/** The latest step, in one sentence. */
export function sentence(search, playhead) {
  const { maze, recording, ending } = search;
  const { event } = playhead;
  if (event < 0) return "Ready: press play, or take one step";
  const fields = {
    cell: () => stateName(search, event),
    parent: () => cellName(maze, recording.parents[event]),
    cost: () => short(recording.cost(event)),
    priority: () => short(recording.priority(event)),
    estimate: () => short(recording.estimate(event)),
  };
  const text = recording.step(event).sentence.replace(/{(\w+)}/g, (_, key) => fields[key]());
  return capital(text) + (playhead.finished && ending ? `. ${ending}` : "");
}

/** How the search stands, in a few words. A route has moves; steps are the search's events. */
export function outcome(search, playhead) {
  const { route, script, truncated } = search;
  if (!route) return search.pending ? "Searching…" : "";
  if (script.every_path) {
    const found = plural(playhead.finds, "path");
    if (!playhead.finished) return `${found} so far`;
    if (!truncated || search.total === "0") return `${found} in all`;
    const known = search.total?.length <= LONGEST_COUNT;
    return known ? `${count(playhead.finds)} of ${total(search)} paths` : `${found} so far`;
  }
  if (!playhead.finished) return plural(playhead.visits, "visit");
  if (route.moves === null) return "No route";
  const cost = route.cost === route.moves ? "" : `, cost ${short(route.cost)}`;
  return `${route.found ? "" : "Nearest: "}${plural(route.moves, "move")}${cost}`;
}

/** The exact number of paths, where it is known. It comes as text, since it can be vast. */
export function total({ truncated, recording, total: text }) {
  if (!truncated) return count(recording.finds.length);
  return text;
}

/** What is known of a cell, as a heading and lines. */
export function cellFacts(search, playhead, cell) {
  const { maze } = search;
  const roles = [cell === maze.start && "start", maze.goals.includes(cell) && "goal"];
  const name = [cellName(maze, cell), ...roles].filter(Boolean).join(" ");
  if (maze.walls[cell]) return [name, "wall"];
  if (search.terrain?.walls[cell]) return [name, search.terrain.blockedAs];
  const facts = [name, ...searchFacts(search, playhead, cell)];
  if (costsOf(search)) facts.push(`costs ${short(costsOf(search)[cell])} to enter`);
  for (const { from, to, cost } of maze.portals) {
    if (from === cell) facts.push(`portal to ${cellName(maze, to)}, cost ${short(cost)}`);
  }
  return facts;
}

/** For those who cannot see the lines round a cell. */
export function thinWallFacts(maze, cell) {
  const isShut = (side) => !(maze.exits[cell] & side.bit) && across(maze, cell, side) !== null;
  return maze.exits ? SIDES.filter(isShut).map(({ name }) => `thin wall ${name}`) : [];
}

function searchFacts(search, playhead, cell) {
  if (!playhead.isReached(cell)) return playhead.marks[cell] ? ["scanned"] : [];
  const { maze, recording, script } = search;
  const [event, number] = [playhead.records[cell], playhead.numbers[cell]];
  const facts = [number ? `visit number ${count(number)}` : "on the frontier"];
  if (script.estimate) {
    const { g, h, f } = scoresOf(search, event);
    facts.push(`cost g = ${short(g)}`, `estimate h = ${short(h)}`, `priority f = ${short(f)}`);
  } else if (script.measure) {
    facts.push(`${script.measure} ${short(recording.cost(event))}`);
  }
  const parent = recording.parents[event];
  return script.measure && parent >= 0 ? [...facts, `parent ${cellName(maze, parent)}`] : facts;
}
