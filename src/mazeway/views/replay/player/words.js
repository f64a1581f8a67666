// Everything that the player says. The sentences for steps come from narration.py.

import { placeOf } from "player/maze.js";
import { isReached } from "player/playhead.js";
import { costsOf } from "player/search.js";
import { settings } from "player/settings.js";

const WHOLE = new Intl.NumberFormat("en");
const LONGEST_COUNT = 24;

export const count = (number) => WHOLE.format(number);

export const plural = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const short = (number) =>
  String(Number(number < 1 ? number.toPrecision(2) : number.toFixed(2)));

export const cellName = (maze, cell) => `(${placeOf(maze, cell)})`;

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

const measure = (search) => (search.recording.frontier === "heap" ? "cost" : "depth");

export const stepName = (search, event) => settings.steps[search.recording.steps[event]];

/** The latest step, in one sentence. */
export function sentence(search, playhead) {
  const { maze, recording, script } = search;
  const { event } = playhead;
  if (event < 0) return "Ready: press play, or take one step";
  const fields = {
    cell: cellName(maze, recording.cells[event]),
    parent: cellName(maze, recording.parent(event)),
    cost: short(recording.cost(event)),
    priority: short(recording.priority(event)),
  };
  const text = script.sentences[stepName(search, event)].replace(
    /{(\w+)}/g,
    (_, key) => fields[key],
  );
  return capital(text) + (playhead.finished ? ending(search, playhead) : "");
}

function ending({ truncated, algorithm }, playhead) {
  if (truncated) return ". The recording stops here";
  if (algorithm === "route" || algorithm === "all-paths") return "";
  return `. ${playhead.finds ? "" : "No route: "}${plural(playhead.visited, "cell")} visited`;
}

/** How the search stands, in a few words. */
export function outcome(search, playhead) {
  const { route, algorithm, truncated } = search;
  if (!route) return algorithm && !search.error ? "Searching…" : "";
  if (algorithm === "all-paths") {
    const found = plural(playhead.finds, "path");
    if (!playhead.finished) return `${found} so far`;
    if (!truncated) return `${found} in all`;
    const known = search.total?.length <= LONGEST_COUNT;
    return known ? `${count(playhead.finds)} of ${total(search)} paths` : `${found} so far`;
  }
  if (!playhead.finished) return `${count(playhead.visited)} visited`;
  if (route.steps === null) return "No route";
  const cost = route.cost === route.steps ? "" : `, cost ${short(route.cost)}`;
  return `${route.found ? "" : "Nearest: "}${plural(route.steps, "step")}${cost}`;
}

/** The exact number of paths, where it is known. It comes as text, since it can be vast. */
export function total({ truncated, recording, total: text }) {
  if (!truncated) return count(recording.finds.length);
  return text;
}

/** What is known of a cell, as a heading and lines. */
export function cellFacts(search, playhead, cell) {
  const { maze, recording } = search;
  const look = playhead.looks[cell];
  const facts = [cellName(maze, cell)];
  if (cell === maze.start) facts[0] += " start";
  if (maze.goals.includes(cell)) facts[0] += " goal";
  if (maze.walls[cell]) return [...facts, "wall"];
  if (search.inflated?.walls[cell]) return [...facts, "too near a wall"];
  if (isReached(look)) {
    const event = playhead.records[cell];
    const number = playhead.numbers[cell];
    facts.push(number ? `visit number ${count(number)}` : `in the ${search.script.frontier}`);
    facts.push(`${measure(search)} ${short(recording.cost(event))}`);
    if (recording.parent(event) >= 0)
      facts.push(`parent ${cellName(maze, recording.parent(event))}`);
  } else if (look) {
    facts.push("scanned");
  }
  if (costsOf(search)) facts.push(`costs ${short(costsOf(search)[cell])} to enter`);
  for (const { from, to, cost } of maze.portals) {
    if (from === cell) facts.push(`portal to ${cellName(maze, to)}, cost ${short(cost)}`);
  }
  return facts;
}
