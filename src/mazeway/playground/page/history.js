// The maze being edited, and its earlier and later versions.

const MOST_VERSIONS = 200;
/** At up to ten bytes a cell, this keeps the history of a large map within about 400 MB. */
const MOST_CELLS = 40_000_000;

export class History {
  #past = [];
  #future = [];

  constructor(maze, onChange) {
    this.maze = maze;
    this.onChange = onChange;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Make a change that can be undone. */
  push(maze) {
    const kept = Math.min(MOST_VERSIONS, Math.floor(MOST_CELLS / this.maze.walls.length));
    this.#past = [...this.#past, this.maze].slice(-kept);
    this.#future = [];
    this.amend(maze);
  }

  /** Add to the latest change, so that a whole stroke is undone at once. */
  amend(maze) {
    this.maze = maze;
    this.onChange();
  }

  /** Take the latest change back, with no way to redo it. */
  discard() {
    this.amend(this.#past.pop() ?? this.maze);
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  #travel(from, to) {
    if (!from.length) return;
    to.push(this.maze);
    this.amend(from.pop());
  }
}
