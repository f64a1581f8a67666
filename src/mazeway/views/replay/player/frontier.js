// The queue, stack or heap of one lane, as a row of its entries. The next to leave is first.

import { element, setText } from "player/dom.js";
import { capital, cellName, count, short } from "player/words.js";

const FIRST = { queue: "front", stack: "top", calls: "top", heap: "lowest" };
const MOST_SHOWN = 100;
/** Widths in em, enough for any font. */
const [DIGIT, PUNCTUATION] = [0.64, 2.3];

export class FrontierRow {
  #ems = 0;

  constructor(node, player) {
    [this.name, this.hint, this.list] = node.querySelectorAll("b, small, ol");
    this.list.onpointerover = ({ target }) => player.highlight(target.closest("li")?.cell ?? null);
    this.list.onpointerleave = () => player.highlight(null);
    new ResizeObserver(() => {
      this.#ems = this.list.clientWidth / parseFloat(getComputedStyle(this.list).fontSize);
      player.redraw();
    }).observe(this.list);
  }

  draw(search, playhead) {
    const { maze, recording, script } = search;
    const { frontier } = recording;
    setText(this.name, `${capital(script.frontier)} (${count(playhead.waiting)})`);
    setText(this.hint, `${FIRST[frontier]} first`);

    const digits = `${maze.rows - 1}${maze.cols - 1}`.length;
    const entries = playhead.frontier(frontier === "queue" ? Infinity : MOST_SHOWN);
    const priorities =
      frontier === "heap"
        ? entries.slice(0, 12).map((event) => short(recording.priority(event)).length)
        : [];
    const width = (digits + Math.max(0, ...priorities)) * DIGIT + PUNCTUATION;
    const room = Math.max(2, Math.floor(this.#ems / width));
    const item = (event) => entryItem(search, playhead, event);
    if (entries.length <= room) {
      this.list.replaceChildren(...entries.map(item));
      return;
    }
    // A queue grows at the back, so that end stays in sight too.
    const back = frontier === "queue" ? Math.floor(room / 3) : 0;
    const front = Math.max(1, Math.floor((this.#ems - 1.2) / width) - back);
    this.list.replaceChildren(
      ...entries.slice(0, front).map(item),
      element("li", { className: "more" }, "…"),
      ...entries.slice(entries.length - back).map(item),
    );
  }
}

function entryItem({ maze, recording }, playhead, event) {
  const cell = recording.cells[event];
  const item = element("li", { cell }, cellName(maze, cell));
  if (recording.frontier === "heap")
    item.append(element("small", {}, short(recording.priority(event))));
  item.classList.toggle("new", event === playhead.event);
  item.classList.toggle("goal-side", playhead.twoSided && recording.layers[event] === 1);
  return item;
}
