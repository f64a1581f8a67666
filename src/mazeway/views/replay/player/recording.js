// The events of one search, as columns, and how they refer to each other.

import { unpack } from "player/packing.js";
import * as step from "player/steps.js";

export class Recording {
  /** `frontier` is "queue", "stack", "calls" or "heap". */
  constructor(length, frontier, unit = 1) {
    this.length = length;
    this.frontier = frontier;
    this.unit = unit;
    this.steps = new Int8Array(length);
    this.layers = new Int8Array(length);
    this.cells = new Int32Array(length);
    this.parents = new Int32Array(length);
    this.costs = new Int32Array(length);
    this.priorities = new Int32Array(length);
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
    recording.visits = arrays.cellVisits.length;
    recording.#readCells(arrays);
    recording.#readPrices(recording.costs, arrays.costVisits, arrays.costOthers);
    recording.#readPrices(recording.priorities, arrays.priorityVisits, arrays.priorityOthers);
    if (frontier === "calls") recording.#linkCalls();
    else recording.#linkEntries(cellCount);
    return recording;
  }

  cost(event) {
    return this.costs[event] * this.unit;
  }

  priority(event) {
    return this.priorities[event] * this.unit;
  }

  /** The cells from a visit back to the start. */
  trail(visit) {
    const cells = [];
    for (let event = visit; event >= 0; event = this.origins[event]) cells.push(this.cells[event]);
    return cells;
  }

  #readCells({ cellVisits, cellOthers, parentVisits, parentOthers }) {
    const { steps, cells, parents } = this;
    let visited = 0;
    for (let i = 0, visit = 0, other = 0; i < steps.length; i++) {
      if (steps[i] === step.VISIT) {
        cells[i] = visited += cellVisits[visit];
        parents[i] = cells[i] + parentVisits[visit++];
      } else {
        cells[i] = visited + cellOthers[other];
        parents[i] = cells[i] + parentOthers[other++];
        if (steps[i] === step.FOUND) this.finds.push(i);
        if (steps[i] === step.DEEPEN) this.rounds.push(i);
      }
    }
  }

  #readPrices(column, visits, others) {
    const { steps } = this;
    let atVisit = 0;
    for (let i = 0, visit = 0, other = 0; i < steps.length; i++) {
      if (steps[i] === step.VISIT) column[i] = atVisit += visits[visit++];
      else if (!step.IS_SKIP[steps[i]] && steps[i] !== step.SCAN)
        column[i] = atVisit + others[other++];
    }
  }

  #linkCalls() {
    const { steps, leaves, origins, length } = this;
    let top = -1;
    for (let i = 0; i < length; i++) {
      if (steps[i] === step.DEEPEN) top = -1;
      origins[i] = top;
      if (steps[i] === step.VISIT) {
        leaves[i] = length;
        top = i;
      } else if (steps[i] === step.BACKTRACK) {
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
          current = i;
        }
      }
      if (joins) {
        leaves[i] = length;
        if (stack) stack.push(i);
        else byCell[cells[i]] = i;
      }
    }
  }
}
