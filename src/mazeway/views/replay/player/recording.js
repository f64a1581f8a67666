// The events of one search, as columns, and how they refer to each other.

import { unpack } from "player/packing.js";
import * as step from "player/steps.js";

const reaches = (code) => code === step.DISCOVER || code === step.IMPROVE || code === step.SCAN;

export class Recording {
  /** Only for the events that reach out from a cell: see `reaches`. */
  #parents;
  #trail;

  /** `frontier` is "queue", "stack", "calls" or "heap". */
  constructor(length, frontier, unit = 1) {
    this.length = length;
    this.frontier = frontier;
    this.unit = unit;
    this.steps = new Int8Array(length);
    this.layers = new Int8Array(length);
    this.cells = new Int32Array(length);
    this.#parents = new Int32Array(length);
    /** Whole numbers of `unit`. */
    this.costs = new Float64Array(length);
    this.priorities = new Float64Array(length);
    /** For an event that puts an entry on the frontier: the event that takes it off. */
    this.leaves = new Int32Array(length);
    /** The visit that an event came from, or -1. Following these leads back to the start. */
    this.origins = new Int32Array(length);
    this.finds = [];
    this.rounds = [];
    this.visits = 0;
  }

  /** Reads what recording.py wrote. */
  static async read(events, frontier, cellCount) {
    const arrays = await unpack(events);
    const recording = new Recording(arrays.steps.length, frontier, events.unit);
    recording.steps = arrays.steps;
    recording.layers = arrays.layers;
    recording.visits = arrays.visits.length;
    recording.#readCells(arrays);
    if (frontier === "calls") {
      recording.#linkCalls(arrays);
    } else {
      recording.#linkEntries(cellCount);
      recording.#readPrices(arrays);
    }
    return recording;
  }

  /** The cell that an event's cell was reached or looked at from, or -1. */
  parent(event) {
    if (reaches(this.steps[event])) return this.#parents[event];
    return this.origins[event] < 0 ? -1 : this.cells[this.origins[event]];
  }

  cost(event) {
    return this.costs[event] * this.unit;
  }

  priority(event) {
    return this.priorities[event] * this.unit;
  }

  /** The cells from the start to a visit. The next call overwrites them. */
  trail(visit) {
    const trail = (this.#trail ??= new Int32Array(this.visits));
    let first = trail.length;
    for (let event = visit; event >= 0; event = this.origins[event])
      trail[--first] = this.cells[event];
    return trail.subarray(first);
  }

  #readCells({ visits, cells: others, parents }) {
    const { steps, cells } = this;
    let visited = 0;
    for (let i = 0, visit = 0, other = 0, reach = 0; i < steps.length; i++) {
      const code = steps[i];
      if (code === step.VISIT) cells[i] = visited += visits[visit++];
      else cells[i] = visited + others[other++];
      if (reaches(code)) this.#parents[i] = visited + parents[reach++];
      if (code === step.FOUND) this.finds.push(i);
      if (code === step.DEEPEN) this.rounds.push(i);
    }
  }

  #readPrices({ costs: costChanges, estimates: estimateChanges }) {
    const { steps, costs, priorities, leaves, length } = this;
    let [cost, estimate] = [0, 0];
    for (let i = 0, next = 0; i < length; i++) {
      if (steps[i] === step.VISIT) {
        cost = costs[i];
        estimate = priorities[i] - cost;
      } else if (!step.IS_SKIP[steps[i]] && steps[i] !== step.SCAN) {
        costs[i] = cost + costChanges[next];
        priorities[i] = costs[i] + estimate + estimateChanges[next++];
        if (leaves[i] && leaves[i] < length) {
          costs[leaves[i]] = costs[i];
          priorities[leaves[i]] = priorities[i];
        }
      }
    }
  }

  /** A call costs its depth. */
  #linkCalls({ costs: costChanges }) {
    const { steps, costs, leaves, origins, length } = this;
    const oneStep = Math.round(1 / this.unit);
    let [top, depth] = [-1, 0];
    for (let i = 0, next = 0; i < length; i++) {
      if (steps[i] === step.DEEPEN) top = -1;
      origins[i] = top;
      if (steps[i] === step.VISIT) {
        costs[i] = depth = top < 0 ? 0 : costs[top] + oneStep;
        leaves[i] = length;
        top = i;
      } else if (!step.IS_SKIP[steps[i]]) {
        costs[i] = depth + costChanges[next++];
      }
      if (steps[i] === step.BACKTRACK) {
        leaves[top] = i;
        top = origins[top];
      }
    }
  }

  /** A stack gives up its top; a queue or a heap holds one entry for each cell and layer. */
  #linkEntries(cellCount) {
    const { steps, cells, layers, leaves, origins, length } = this;
    const stack = this.frontier === "stack" ? [] : null;
    const entries = [];
    const visitOf = new Int32Array(cellCount);
    let current = -1;
    for (let i = 0; i < length; i++) {
      const code = steps[i];
      origins[i] = code === step.START ? -1 : current;
      const joins = code === step.DISCOVER || code === step.START || code === step.IMPROVE;
      const takes = code === step.VISIT || code === step.STALE || code === step.IMPROVE;
      if (!joins && !takes) continue;
      const byCell = (entries[layers[i]] ??= new Int32Array(cellCount));
      if (takes) {
        const entry = stack ? stack.pop() : byCell[cells[i]];
        leaves[entry] = i;
        if (code === step.VISIT) {
          origins[i] = origins[entry];
          current = visitOf[cells[i]] = i;
        }
      }
      if (joins) {
        if (code !== step.START) origins[i] = visitOf[this.#parents[i]];
        leaves[i] = length;
        if (stack) stack.push(i);
        else byCell[cells[i]] = i;
      }
    }
  }
}
