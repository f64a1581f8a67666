// One queue, stack or heap of a lane, as a row of its entries. The next to leave is first.

import { byId, element, fromTemplate, setText } from "player/dom.js";
import { capital, count, short, stateName } from "player/words.js";

const MOST_IN_THE_ROW = 40;
const MOST_IN_THE_DIALOG = 2000;
/** In em, as lane.css has them: an entry's padding, border and gap; the space before a priority. */
const [FRAME, SPACE] = [1.4, 0.35];

const ruler = new OffscreenCanvas(1, 1).getContext("2d");

export class FrontierRow {
  node = fromTemplate("frontier");
  #width = 0;
  #font = {};
  #shows = [];

  /** `side` says which of a search's frontiers this is. */
  constructor(side, player) {
    this.side = side;
    [this.name, this.hint, this.list] = this.node.querySelectorAll("b, small, ol");
    this.list.onpointerover = ({ target }) => player.highlight(target.closest("li")?.cell ?? null);
    this.list.onpointerleave = () => player.highlight(null);
    new ResizeObserver(() => {
      const { fontSize, fontFamily } = getComputedStyle(this.list);
      this.#font = { em: parseFloat(fontSize), bold: `700 ${fontSize} ${fontFamily}` };
      this.#width = this.list.clientWidth;
      player.redraw();
    }).observe(this.list);
  }

  draw(search, playhead) {
    // The row keeps still while nothing changes, so that its button can be pressed.
    const shows = [search.recording, playhead.position, this.#width];
    if (shows.every((value, i) => value === this.#shows[i])) return;
    this.#shows = shows;
    const [name, first] = search.script.frontiers[this.side];
    const size = playhead.waitingOn(this.side);
    setText(this.name, `${capital(name)} (${count(size)})`);
    setText(this.hint, first ? `${first} first` : "order unknown");
    this.list.classList.toggle("ordered", Boolean(first));

    const items = (most) =>
      search.recording
        .waiting(playhead.position, this.side, most)
        .map((event) => entryOf(search, playhead, event, first));
    const front = items(Math.min(size, MOST_IN_THE_ROW));
    if (this.#fitting(front, this.#width).length === size) {
      this.list.replaceChildren(...front.map(itemOf));
      return;
    }
    // A queue grows at the back, so that end stays in sight too.
    const room = this.#width - this.#widthOf({ name: `+${count(size)}` });
    const last = first === "front" ? items(-Math.min(size, MOST_IN_THE_ROW >> 2)) : [];
    const back = this.#fitting(last.reverse(), room / 3).reverse();
    const backWidth = back.reduce((sum, entry) => sum + this.#widthOf(entry), 0);
    const shown = this.#fitting(front, room - backWidth);
    const more = element(
      "button",
      { title: "Show every entry", onclick: () => this.#showAll(items(MOST_IN_THE_DIALOG), size) },
      `+${count(size - shown.length - back.length)}`,
    );
    this.list.replaceChildren(
      ...shown.map(itemOf),
      element("li", { className: "more" }, more),
      ...back.map(itemOf),
    );
  }

  #fitting(entries, room) {
    const overflows = entries.findIndex((entry) => (room -= this.#widthOf(entry)) < 0);
    return overflows < 0 ? entries : entries.slice(0, overflows);
  }

  #widthOf({ name, priority = "" }) {
    if (ruler.font !== this.#font.bold) ruler.font = this.#font.bold;
    const text = (name + priority).replace(/\d/g, "0"); // The page's digits are equally wide.
    return ruler.measureText(text).width + this.#font.em * (FRAME + (priority ? SPACE : 0));
  }

  #showAll(entries, size) {
    const cut = entries.length < size ? `, the first ${count(entries.length)}` : "";
    setText(byId("whole-name"), `${this.name.textContent}, ${this.hint.textContent}${cut}`);
    byId("whole-entries").className = this.list.className;
    byId("whole-entries").replaceChildren(...entries.map(itemOf));
    byId("whole-frontier").showModal();
  }
}

const entryOf = (search, playhead, event, first) => ({
  cell: search.recording.cells[event],
  name: stateName(search, event),
  priority: first === "lowest" ? short(search.recording.priority(event)) : "",
  isNew: event === playhead.event,
});

function itemOf({ cell, name, priority, isNew }) {
  const item = element("li", { cell, className: isNew ? "new" : "" }, name);
  if (priority) item.append(element("small", {}, priority));
  return item;
}
