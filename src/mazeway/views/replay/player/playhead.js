// The state of a search after some of its events. To go back it replays from the start, or in a
// long search from a bookmark, so nothing has to know how to undo itself.

import * as step from "player/steps.js";

/** How a cell can look, by the name of its colour. A later look covers an earlier one. */
export const LOOKS = ["floor", "scanned", "frontier", "visited", "goal_side", "abandoned"];
const [FLOOR, SCANNED, FRONTIER, VISITED, GOAL_SIDE, ABANDONED] = LOOKS.keys();

const EVENTS_A_BOOKMARK = 200_000;
const BOOKMARKED_CELLS = 4_000_000; // In all the bookmarks together, at 9 bytes each.

export class Playhead {
  #bookmarks = [];
  /** The events that made the entries now on the frontier. */
  #entries = [];

  constructor({ recording, algorithm, maze }) {
    this.recording = recording;
    this.cols = maze.cols;
    this.unmarks = algorithm === "all-paths";
    this.twoSided = algorithm === "bidirectional";
    this.looks = new Uint8Array(maze.rows * maze.cols);
    /** For each cell: 1 for the first visited, and so on; 0 if it has not been. */
    this.numbers = new Int32Array(this.looks.length);
    /** For each cell that is on the frontier or visited: the event with its cost and parent. */
    this.records = new Int32Array(this.looks.length);
    this.#restart(0);
    const room = Math.floor(BOOKMARKED_CELLS / this.looks.length);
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
    const { steps, origins } = this.recording;
    if (this.event < 0) return -1;
    if (steps[this.event] === step.VISIT) return this.event;
    const origin = origins[this.event];
    return steps[this.event] === step.BACKTRACK ? origins[origin] : origin;
  }

  /** How many times the goal has been reached. */
  get finds() {
    return this.recording.finds.findLastIndex((event) => event < this.position) + 1;
  }

  /** Go to the state after the first `position` events. */
  seek(position) {
    position = Math.min(position, this.recording.length);
    const round = this.recording.rounds.findLast((event) => event < position) ?? 0;
    const bookmark = this.#bookmarks.findLast(({ counts }) => counts.position <= position);
    const marked = bookmark?.counts.position ?? 0;
    if (position < this.position || Math.max(round, marked - 1) >= this.position) {
      if (marked > round) this.#returnTo(bookmark);
      else this.#restart(round);
    }
    this.#dropEntriesGoneBy(position);
    this.#advance(position);
  }

  /** The events behind the entries of the frontier; the next to leave is first. */
  frontier(most = Infinity) {
    const { leaves, priorities, frontier } = this.recording;
    const entries = this.#entries;
    if (this.#isStack) return entries.slice(-most).reverse();
    // Of equal priorities, the recording tells which the search will take first.
    if (frontier === "heap")
      entries.sort((a, b) => priorities[a] - priorities[b] || leaves[a] - leaves[b]);
    return entries.slice(0, most);
  }

  get #isStack() {
    return this.recording.frontier === "stack" || this.recording.frontier === "calls";
  }

  #dropEntriesGoneBy(position) {
    const stays = (entry) => this.recording.leaves[entry] >= position;
    // A stack can be vast, but only ever loses its top.
    if (this.#isStack) this.#entries.length = this.#entries.findLastIndex(stays) + 1;
    else this.#entries = this.#entries.filter(stays);
  }

  #bookmark() {
    const { position, visited, skipped, waiting, mostWaiting } = this;
    return {
      counts: { position, visited, skipped, waiting, mostWaiting },
      arrays: [this.looks, this.numbers, this.records].map((array) => array.slice()),
      entries: this.#entries.slice(),
    };
  }

  #returnTo({ counts, arrays, entries }) {
    Object.assign(this, counts);
    [this.looks, this.numbers, this.records].forEach((array, i) => array.set(arrays[i]));
    this.#entries = entries.slice();
  }

  #restart(position) {
    this.position = position;
    this.looks.fill(FLOOR);
    this.numbers.fill(0);
    this.#entries = [];
    this.visited = this.skipped = this.waiting = this.mostWaiting = 0;
  }

  #advance(until) {
    const { steps, cells, layers, leaves, frontier } = this.recording;
    const { looks, numbers, records } = this;
    const recursive = frontier === "calls";
    for (let i = this.position; i < until; i++) {
      const code = steps[i];
      const cell = cells[i];
      if (step.IS_SKIP[code]) {
        this.skipped++;
        if (code === step.STALE) this.waiting--;
        continue;
      }
      if (leaves[i] >= until) this.#entries.push(i);
      if (code === step.VISIT) {
        // With turn costs a cell is visited once for each heading, the cheapest first.
        if (frontier !== "heap" || !numbers[cell]) records[cell] = i;
        numbers[cell] ||= ++this.visited;
        looks[cell] = this.twoSided && layers[i] ? GOAL_SIDE : VISITED;
        this.waiting += recursive ? 1 : -1;
      } else if (code === step.DISCOVER || code === step.START || code === step.IMPROVE) {
        if (looks[cell] <= FRONTIER) {
          looks[cell] = FRONTIER;
          records[cell] = i;
        }
        if (code !== step.IMPROVE) this.waiting++;
      } else if (code === step.BACKTRACK) {
        looks[cell] = this.unmarks ? FLOOR : ABANDONED;
        this.waiting--;
      } else if (code === step.SCAN) {
        this.#scan(this.recording.parent(i), cell);
      }
      if (this.waiting > this.mostWaiting) this.mostWaiting = this.waiting;
    }
    this.position = until;
  }

  #scan(from, to) {
    const { cols, looks } = this;
    const down = Math.sign(Math.floor(to / cols) - Math.floor(from / cols));
    const stride = down * cols + Math.sign((to % cols) - (from % cols));
    for (let cell = to; cell !== from; cell -= stride) looks[cell] ||= SCANNED;
  }
}

/** Whether a cell with this look has a cost and a parent. */
export const isReached = (look) => look >= FRONTIER;
