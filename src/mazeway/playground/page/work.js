// The user's work: the maze, its searches and the settings. Every change is kept in a draft.

import { Drafts } from "page/drafts.js";
import { notify, reporting } from "page/notice.js";
import { byId, element, fromTemplate, setText } from "player/dom.js";
import { settings } from "player/settings.js";

const { fingerprint } = settings.opening;
const FIELDS = ["brush", "paint-cost", "portal-cost"];
const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

export const nameOf = ({ name, rows, cols }) =>
  [name, `${rows} × ${cols}`].filter(Boolean).join(", ");

export class Work {
  #drafts = new Drafts();
  /** Drafts are written, left and taken strictly in turn. */
  #queue = Promise.resolve();
  #writes = 0;
  /** What the draft holds or is about to, so that the same is not written twice. */
  #kept = null;
  /** The maze as it was opened. A draft that holds only this may be written over. */
  #untouched = null;
  #failed = false;
  /** The work as it is when the server has just opened it. */
  #fresh;

  constructor(history, race, player) {
    Object.assign(this, { history, race, player });
    const wishes = settings.opening.searches ?? [];
    this.#fresh = { ...this.#choices(), maze: history.maze, wishes, isUntouched: true };
    byId("new").onclick = async () => {
      await this.#listDrafts().catch(() => (byId("earlier").hidden = true));
      byId("new-dialog").showModal();
    };
    byId("afresh").onclick = () => this.#startAfresh();
    addEventListener("beforeunload", (event) => {
      if (this.#writes || this.#failed) event.preventDefault();
    });
  }

  /** Whether everything is in the draft. */
  get isKept() {
    return !this.#writes;
  }

  /** Begin with the draft that was left, or else with what the server opened. */
  async begin() {
    const draft = await this.#drafts.resume(fingerprint).catch(() => null);
    if (!draft) {
      this.#show(this.#fresh);
      const holds = () => this.history.maze === this.#fresh.maze;
      return notify(settings.opening.notes.join("; "), { holds });
    }
    this.#drafts.remember(fingerprint);
    this.#show(draft);
    const offers = [{ label: "Start afresh", action: () => this.#startAfresh() }];
    notify("Your drawing is back as you left it", { offers });
  }

  /** Go on to another maze. A drawing that was worked on stays behind, in its own draft. */
  open(maze, wishes) {
    if (this.history.maze !== this.#untouched) this.#inTurn(() => this.#drafts.leave());
    this.#untouched = maze;
    if (wishes) this.race.wishes = wishes;
    this.history.push(maze);
  }

  /** To be called after anything that may have changed the work. */
  keep() {
    if (!this.#kept || this.player.isDrawing) return;
    const { maze } = this.history;
    const choices = JSON.stringify(this.#choices());
    if (maze === this.#kept.maze && choices === this.#kept.choices) return;
    this.#kept = { maze, choices };
    const summary = { name: nameOf(maze), opening: fingerprint };
    const isUntouched = maze === this.#untouched;
    const contents = { maze, isUntouched, ...JSON.parse(choices) };
    this.#inTurn(() => this.#drafts.keep(summary, contents));
  }

  #choices() {
    const { display, editor } = this.player;
    const fields = Object.fromEntries(FIELDS.map((id) => [id, byId(id).value]));
    return { wishes: this.race.wishes, display, tool: editor.chosen, fields };
  }

  #show({ maze, wishes, isUntouched, display, tool, fields }) {
    const isFirst = !this.#kept;
    this.#kept = null;
    if (isUntouched) this.#untouched = maze;
    this.race.wishes = wishes;
    this.player.display = display;
    this.player.editor.choose(tool);
    for (const [id, value] of Object.entries(fields)) byId(id).value = value;
    if (isFirst) this.history.amend(maze);
    else this.history.push(maze);
    this.#kept = { maze, choices: JSON.stringify(this.#choices()) };
  }

  #startAfresh() {
    byId("new-dialog").close();
    this.#inTurn(() => {
      this.#drafts.leave();
      this.#drafts.remember(fingerprint);
    });
    this.#show(this.#fresh);
  }

  #inTurn(task) {
    this.#writes++;
    this.#queue = this.#queue.then(async () => {
      try {
        await task();
        this.#failed = false;
      } catch {
        const warning = "This browser will not keep the drawing. Use Save before you leave";
        if (!this.#failed) notify(warning, { isError: true, holds: () => this.#failed });
        this.#failed = true;
      }
      this.#writes--;
    });
  }

  async #listDrafts() {
    await this.#queue;
    const closed = await this.#drafts.closed();
    byId("earlier").hidden = !closed.length;
    byId("drafts").replaceChildren(...closed.map((summary) => this.#draftItem(summary)));
  }

  #draftItem({ id, name, time }) {
    const item = fromTemplate("draft");
    const [open, remove] = item.children;
    setText(open, name);
    open.append(element("small", {}, WHEN.format(time)));
    open.onclick = reporting(async () => {
      byId("new-dialog").close();
      await this.#queue;
      const draft = await this.#drafts.take(id);
      if (!draft) throw new Error("another tab has deleted that drawing");
      this.#drafts.remember(fingerprint);
      this.#show(draft);
    });
    remove.onclick = reporting(async () => {
      if (!confirm(`Delete the drawing “${name}” for good?`)) return;
      await this.#drafts.remove(id);
      await this.#listDrafts();
    });
    return item;
  }
}
