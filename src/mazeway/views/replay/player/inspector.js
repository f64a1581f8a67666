// The side panel, for the lane in focus: pseudocode, counters and the paths found.

import { byId, element, setText } from "player/dom.js";
import { FOUND } from "player/steps.js";
import { capital, count, plural, short, stepName, total } from "player/words.js";

const PATHS_SHOWN = 6;

export class Inspector {
  #script = null;
  #paths = {};

  constructor(seek) {
    this.seek = seek;
  }

  draw({ search, playhead }) {
    this.#drawCode(search, playhead);
    drawCounters(search, playhead);
    byId("paths").hidden = search.algorithm !== "all-paths" || !search.route;
    if (!byId("paths").hidden) this.#drawPaths(search, playhead);
  }

  #drawCode(search, playhead) {
    const { script } = search;
    if (!script) return;
    if (script !== this.#script) {
      this.#script = script;
      setText(byId("code-title"), script.title);
      byId("code").replaceChildren(...script.lines.map(([text]) => element("li", {}, text)));
    }
    const name = stepName(search, playhead.event);
    script.lines.forEach(([, steps], index) => {
      byId("code").children[index].ariaCurrent = steps.split(" ").includes(name) ? "step" : null;
    });
  }

  #drawPaths(search, playhead) {
    const { recording } = search;
    const all = total(search);
    setText(
      byId("total"),
      all ? `Exactly ${all} in all.` : (search.totalNote ?? "There may be more."),
    );
    // The list keeps still while the same path is the latest, so that it can be clicked.
    const { finds } = playhead;
    if (this.#paths.recording !== recording || this.#paths.finds !== finds) {
      this.#paths = { recording, finds };
      const first = Math.max(0, finds - PATHS_SHOWN);
      const buttons = recording.finds.slice(first, finds).map((event, index) => {
        const steps = plural(recording.trail(recording.origins[event]).length - 1, "step");
        const onclick = () => this.seek(event + 1);
        return element(
          "button",
          { onclick },
          `Path ${count(first + index + 1)}`,
          element("small", {}, steps),
        );
      });
      byId("found").replaceChildren(...buttons);
    }
    byId("none-found").hidden = !search.truncated || recording.finds.length > 0;
    const next = recording.finds[finds % recording.finds.length];
    byId("next-path").disabled = next === undefined;
    byId("next-path").onclick = () => this.seek(next + 1);
  }
}

function drawCounters({ recording }, playhead) {
  const current = recording.steps[playhead.event] === FOUND ? playhead.event : playhead.current;
  const counters = {
    visited: count(playhead.visited),
    skipped: count(playhead.skipped),
    [recording.frontier === "heap" ? "cost here" : "depth here"]:
      current < 0 ? "–" : short(recording.cost(current)),
    [recording.frontier === "calls" ? "most calls" : "most waiting"]: count(playhead.mostWaiting),
  };
  Object.entries(counters).forEach(([name, value], index) => {
    const [term, detail] = byId("counters").children[index].children;
    setText(term, capital(name));
    setText(detail, value);
  });
}
