// The events of one search, as columns. playback/timeline.py says what each column means.

import { unpack } from "player/packing.js";
import { settings } from "player/settings.js";

const { VISIT, BACKTRACK, FOUND, DEEPEN } = settings.kinds;

export class Recording {
  #trail;

  /** `steps` is the table of what an event can be, and `codes` has each event's place in it. */
  constructor(steps = [], codes = new Int8Array(), unit = 1) {
    const { length } = codes;
    Object.assign(this, { steps, codes, unit, length });
    this.cells = new Int32Array(length);
    this.parents = new Int32Array(length);
    /** The visit that an event came from, or -1. Following these leads back to the start. */
    this.origins = new Int32Array(length);
    /** The visit that the search works from after an event, or -1. */
    this.currents = new Int32Array(length);
    /** Whole numbers of `unit`. */
    this.costs = new Float64Array(length);
    this.priorities = new Float64Array(length);
    /** For each entry of the frontier, by rank: the events at which it joins and leaves. */
    this.joins = this.leaves = new Int32Array();
    this.finds = [];
    this.rounds = [];
    this.visits = 0;
  }

  /** Reads what recording.py wrote for a search of this maze. */
  static async read({ steps, unit, estimate, guessesCosts, ...packed }, maze) {
    const arrays = await unpack(packed);
    const recording = new Recording(steps, arrays.codes, unit);
    recording.layers = arrays.layers;
    recording.#restore(arrays, maze, guessesCosts && maze.costs);
    if (estimate) recording.#restoreEstimates(arrays.estimates, estimate);
    return recording;
  }

  step(event) {
    return this.steps[this.codes[event]];
  }

  cost(event) {
    return this.costs[event] * this.unit;
  }

  priority(event) {
    return this.priorities[event] * this.unit;
  }

  /** What the heuristic said of an event's cell, in a search that has one. */
  estimate(event) {
    return this.estimates[event] * this.unit;
  }

  /** The cells from the start to a visit. The next call overwrites them. */
  trail(visit) {
    const trail = (this.#trail ??= new Int32Array(this.visits));
    let first = trail.length;
    for (let event = visit; event >= 0; event = this.origins[event])
      trail[--first] = this.cells[event];
    return trail.subarray(first);
  }

  /** The next visit before or after an event, or -1. */
  visitBeside(event, direction) {
    for (let i = event + direction; i >= 0 && i < this.length; i += direction) {
      if (this.step(i).kind === VISIT) return i;
    }
    return -1;
  }

  /**
   * The entries on one row of the frontier after `position` events, the next to leave first:
   * at most `most` from the front, or from the back if that is negative.
   */
  waiting(position, side, most) {
    const { joins, leaves } = this;
    const [entries, way] = [[], Math.sign(most)];
    let rank = way > 0 ? 0 : joins.length - 1;
    for (; rank >= 0 && rank < joins.length && entries.length < most * way; rank += way) {
      if (joins[rank] >= position || leaves[rank] < position) continue;
      if (this.step(joins[rank]).side === side) entries.push(joins[rank]);
    }
    return way > 0 ? entries : entries.reverse();
  }

  /** The file holds only how each value differs from a guess. These are recording.py's guesses. */
  #restore(arrays, { rows, cols }, cellCosts) {
    const { steps, codes, cells, parents, origins, currents, costs, priorities, unit } = this;
    const { ranks, popped, replaced, cells: cellChanges, costs: costChanges } = arrays;
    const joins = (this.joins = new Int32Array(ranks.length));
    const leaves = (this.leaves = new Int32Array(ranks.length).fill(this.length));
    const priorityOf = runningSums(arrays.priorities);
    const [fixOrigin, fixCurrent, fixParent] = ["origins", "currents", "parents"].map(
      (name) => new Corrections(arrays[`${name}At`], arrays[name]),
    );
    const latestRank = new Int32Array(replaced.length && rows * cols);
    let [current, poppedRank] = [-1, 0];
    let [join, pop, replace, placed, priced] = [0, 0, 0, 0, 0];
    for (let i = 0; i < codes.length; i++) {
      const step = steps[codes[i]];
      const from = current < 0 ? 0 : cells[current];
      let source = current;
      if (step.pops) {
        poppedRank += popped[pop++];
        const entry = joins[poppedRank];
        leaves[poppedRank] = i;
        cells[i] = cells[entry];
        costs[i] = costs[entry];
        priorities[i] = priorities[entry];
        source = origins[entry];
      } else {
        cells[i] = from + cellChanges[placed++];
      }
      if (step.joins) {
        if (step.takes) leaves[latestRank[cells[i]] + replaced[replace++]] = i;
        const joinedRank = poppedRank + ranks[join++];
        joins[joinedRank] = i;
        priorities[i] = priorityOf[joinedRank];
        if (replaced.length) latestRank[cells[i]] = joinedRank;
      }
      if (step.priced) {
        const move = cellCosts ? cellCosts[cells[i]] * distance(from, cells[i], cols) : 0;
        const guess = (current < 0 ? 0 : costs[current]) + Math.floor(move / unit + 0.5);
        costs[i] = guess + costChanges[priced++];
      }
      origins[i] = fixOrigin.of(i, step.kind === BACKTRACK ? current : source);
      parents[i] = fixParent.of(i, source < 0 ? -1 : cells[source]);
      const guess = step.kind === VISIT ? i : step.kind === BACKTRACK ? source : current;
      currents[i] = current = fixCurrent.of(i, guess);
      if (step.kind === VISIT) this.visits++;
      else if (step.kind === FOUND) this.finds.push(i);
      else if (step.kind === DEEPEN) this.rounds.push(i);
    }
  }

  #restoreEstimates(changes, [ofPriority, ofCost]) {
    const { costs, priorities, joins, leaves } = this;
    const estimates = (this.estimates = new Float64Array(this.length));
    for (let i = 0, join = 0; i < this.length; i++) {
      if (!this.step(i).joins) continue;
      estimates[i] = Math.floor(ofPriority * priorities[i] + ofCost * costs[i]) + changes[join++];
    }
    leaves.forEach((event, rank) => {
      if (event < this.length && this.step(event).pops) estimates[event] = estimates[joins[rank]];
    });
  }
}

/** The true values at the few events where a guess is wrong. Ask for each event in turn. */
class Corrections {
  #next = 0;

  constructor(gaps, changes) {
    this.events = runningSums(gaps);
    this.changes = changes;
  }

  of(event, guess) {
    const isWrong = this.#next < this.events.length && this.events[this.#next] === event;
    return isWrong ? guess + this.changes[this.#next++] : guess;
  }
}

function runningSums(changes) {
  const sums = Float64Array.from(changes);
  for (let i = 1; i < sums.length; i++) sums[i] += sums[i - 1];
  return sums;
}

function distance(from, to, cols) {
  const [down, right] = [
    Math.floor(to / cols) - Math.floor(from / cols),
    (to % cols) - (from % cols),
  ];
  return Math.sqrt(down * down + right * right);
}
