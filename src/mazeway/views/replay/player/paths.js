// The list of the paths that a search for all paths finds. Choosing one goes to its step.

import { byId, element, setText } from "player/dom.js";
import { count, plural, total } from "player/words.js";

const PATHS_A_PAGE = 100;

export class PathList {
  #recording = null;
  #first = null;
  #chosen = null;

  constructor(seek) {
    this.seek = seek;
  }

  draw(search, playhead) {
    const { recording } = search;
    const { finds } = recording;
    const all = total(search);
    setText(
      byId("total"),
      all ? `Exactly ${all} in all.` : (search.totalNote ?? "There may be more."),
    );
    byId("none-found").hidden = !search.truncated || finds.length > 0 || all === "0";

    const latest = playhead.finds - 1;
    const first = Math.max(0, latest - (latest % PATHS_A_PAGE));
    const goTo = (id, index) => {
      byId(id).disabled = finds[index] === undefined;
      byId(id).onclick = () => this.seek(finds[index] + 1);
    };
    goTo("next-path", playhead.finds % finds.length);
    goTo("earlier-paths", first - 1);
    goTo("later-paths", first + PATHS_A_PAGE);
    byId("path-pages").hidden = finds.length <= PATHS_A_PAGE;
    if (recording !== this.#recording || first !== this.#first) this.#list(recording, first);
    this.#choose(byId("found").children[latest - first]);
  }

  #list(recording, first) {
    [this.#recording, this.#first] = [recording, first];
    const buttons = recording.finds.slice(first, first + PATHS_A_PAGE).map((event, index) => {
      const moves = plural(recording.trail(recording.origins[event]).length - 1, "move");
      const onclick = () => this.seek(event + 1);
      const name = `Path ${count(first + index + 1)}`;
      return element("button", { onclick }, name, element("small", {}, moves));
    });
    byId("found").replaceChildren(...buttons);
  }

  #choose(button) {
    if (button === this.#chosen) return;
    if (this.#chosen) this.#chosen.ariaCurrent = null;
    this.#chosen = button;
    if (!button) return;
    button.ariaCurrent = "true";
    // Only the list scrolls: scrollIntoView would drag a phone's whole page along.
    const list = byId("found");
    const lowest = button.offsetTop + button.offsetHeight - list.clientHeight;
    list.scrollTop = Math.max(lowest, Math.min(list.scrollTop, button.offsetTop));
  }
}
