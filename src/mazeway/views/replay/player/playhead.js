// The state of a search after some of its events: each event does what its step says. To go back
// it replays from the start, or from a bookmark, so nothing has to know how to undo itself.

import { settings } from "player/settings.js";

const { VISIT, SCAN } = settings.kinds;
/** The marks that a cell can have, by the name of their colour. */
export const MARKS = settings.marks.map(({ color }) => color);
const [SCANNED, BACKTRACKED] = [MARKS.indexOf("scanned"), MARKS.indexOf("backtracked")];

const EVENTS_A_BOOKMARK = 200_000;
const BOOKMARKED_CELLS = 4_000_000; // In all the bookmarks together, at 9 bytes each.

export class Playhead {
  #bookmarks = [];
  position = 0;
  /** How many different cells have been visited in this round. */
  visited = 0;
  waiting = 0;
  mostWaiting = 0;

  constructor({ recording, maze }) {
    this.recording = recording;
    this.cols = maze.cols;
    this.marks = new Uint8Array(maze.rows * maze.cols);
    /** For each cell: 1 for the first visited, and so on; 0 if it has not been. */
    this.numbers = new Int32Array(this.marks.length);
    /** For each cell that `isReached`: the event with its cost and parent. */
    this.records = new Int32Array(this.marks.length);
    /** How often each step has been taken. */
    this.tallies = new Int32Array(recording.steps.length);
    const room = Math.floor(BOOKMARKED_CELLS / this.marks.length);
    const apart = Math.max(EVENTS_A_BOOKMARK, Math.ceil(recording.length / (room + 1)));
    for (let position = apart; position < recording.length; position += apart) {
      this.seek(position);
      this.#bookmarks.push(this.#bookmark());
    }
    this.seek(recording.length);
    this.finalVisited = this.visited;
  }

  get finished() {
    return this.position === this.recording.length;
  }

  /** The latest event, or -1. */
  get event() {
    return this.position - 1;
  }

  /** The visit that the search is working from, or -1. */
  get current() {
    return this.recording.currents[this.event] ?? -1;
  }

  /** How many times the goal has been reached. */
  get finds() {
    return this.recording.finds.findLastIndex((event) => event < this.position) + 1;
  }

  get visits() {
    return this.tally(({ kind }) => kind === VISIT);
  }

  /** The sum of `weigh(step)` over the events so far. */
  tally(weigh) {
    return this.recording.steps.reduce((sum, step, i) => sum + weigh(step) * this.tallies[i], 0);
  }

  /** How many entries one row of the frontier has. */
  waitingOn(row) {
    return this.tally(({ joins, takes, side }) => (side === row ? joins - takes : 0));
  }

  /** Whether a cell has a cost and a parent. */
  isReached(cell) {
    return this.marks[cell] > SCANNED;
  }

  /** Go to the state after the first `position` events. */
  seek(position) {
    position = Math.min(position, this.recording.length);
    const bookmark = this.#bookmarks.findLast(({ counts }) => counts.position <= position);
    if (position < this.position || bookmark?.counts.position > this.position) {
      if (bookmark) this.#returnTo(bookmark);
      else this.#restart();
    }
    // A new round wipes the map, so only the latest need be drawn.
    const round = this.recording.rounds.findLast((event) => event < position);
    if (round >= this.position) {
      this.#advance(round);
      this.#wipe();
    }
    this.#advance(position);
  }

  get #arrays() {
    return [this.marks, this.numbers, this.records, this.tallies];
  }

  #bookmark() {
    const { position, visited, waiting, mostWaiting } = this;
    return {
      counts: { position, visited, waiting, mostWaiting },
      arrays: this.#arrays.map((array) => array.slice()),
    };
  }

  #returnTo({ counts, arrays }) {
    Object.assign(this, counts);
    this.#arrays.forEach((array, i) => array.set(arrays[i]));
  }

  #restart() {
    this.#wipe();
    this.tallies.fill(0);
    this.position = this.waiting = this.mostWaiting = 0;
  }

  #wipe() {
    this.marks.fill(0);
    this.numbers.fill(0);
    this.visited = 0;
  }

  #advance(until) {
    const { steps, codes, cells, parents } = this.recording;
    const { marks, numbers, records, tallies } = this;
    for (let i = this.position; i < until; i++) {
      const step = steps[codes[i]];
      const cell = cells[i];
      tallies[codes[i]]++;
      if (step.turns_back) this.#turnBack(i);
      if (step.kind === VISIT) numbers[cell] ||= ++this.visited;
      if (step.kind === SCAN) {
        this.#scan(parents[i], cell);
      } else if (step.mark >= 0) {
        marks[cell] = step.mark;
        records[cell] = i;
      }
      if (step.takes) this.waiting--;
      if (step.joins && ++this.waiting > this.mostWaiting) this.mostWaiting = this.waiting;
    }
    this.position = until;
  }

  /** Marks the cells that the search leaves behind to go on from this event's origin. */
  #turnBack(event) {
    const { cells, origins, currents } = this.recording;
    for (let visit = currents[event - 1]; visit > origins[event]; visit = origins[visit]) {
      this.marks[cells[visit]] = BACKTRACKED;
    }
  }

  #scan(from, to) {
    const { cols, marks } = this;
    const down = Math.sign(Math.floor(to / cols) - Math.floor(from / cols));
    const stride = down * cols + Math.sign((to % cols) - (from % cols));
    for (let cell = to; cell !== from; cell -= stride) marks[cell] ||= SCANNED;
  }
}
