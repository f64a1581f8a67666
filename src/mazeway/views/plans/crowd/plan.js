// Where each agent is at each moment.

import { placeOf } from "player/maze.js";
import { unpack } from "player/packing.js";

export class Plan {
  /** Reads what page.py wrote. */
  static async read(opening, maze) {
    return new Plan(await unpack(opening.agents), opening, maze);
  }

  constructor({ moves, arrivals, hues }, { makespan, reach }, maze) {
    Object.assign(this, { arrivals, hues, makespan, reach, maze });
    this.count = arrivals.length;
    this.cells = new Int32Array(moves.length);
    for (let i = 0, cell = 0; i < moves.length; i++) this.cells[i] = cell += moves[i];
  }

  cellOf(agent, step) {
    return this.cells[agent * (this.makespan + 1) + Math.min(step, this.makespan)];
  }

  goalOf(agent) {
    return this.cellOf(agent, this.makespan);
  }

  arrivedBy(step) {
    return this.arrivals.reduce((count, arrival) => count + (arrival <= step), 0);
  }

  /** Whether a move goes through a portal, round an edge or to another level. */
  isJump(from, to) {
    const [here, there] = [placeOf(this.maze, from), placeOf(this.maze, to)];
    return Math.abs(there[0] - here[0]) > this.reach || Math.abs(there[1] - here[1]) > this.reach;
  }

  /** The agent's [x, y, size] at a time between two steps. In a jump it shrinks and grows again. */
  spotOf(agent, time, view) {
    const [step, share] = [Math.floor(time), time % 1];
    const [from, to] = [this.cellOf(agent, step), this.cellOf(agent, step + 1)];
    if (this.isJump(from, to)) {
      return [...view.centreOf(share < 0.5 ? from : to), Math.abs(2 * share - 1)];
    }
    const [[x, y], [toX, toY]] = [view.centreOf(from), view.centreOf(to)];
    return [x + (toX - x) * share, y + (toY - y) * share, 1];
  }
}
