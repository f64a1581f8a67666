// The side panel, for the lane in focus: pseudocode, counters and the paths found.

import { byId, element, setText } from "player/dom.js";
import { PathList } from "player/paths.js";
import { settings } from "player/settings.js";
import { capital, count, short } from "player/words.js";

export class Inspector {
  #script = null;
  #paths;

  constructor(seek) {
    this.#paths = new PathList(seek);
  }

  draw({ search, playhead }) {
    this.#drawCode(search, playhead);
    drawCounters(search, playhead);
    byId("paths").hidden = !search.script.every_path;
    if (search.script.every_path) this.#paths.draw(search, playhead);
  }

  #drawCode({ title, script, recording }, playhead) {
    setText(byId("code-title"), title ?? "");
    if (script !== this.#script) {
      this.#script = script;
      byId("code").replaceChildren(...script.lines.map((text) => element("li", {}, text)));
    }
    const lit = recording.step(playhead.event)?.line;
    [...byId("code").children].forEach((line, index) => {
      line.ariaCurrent = index === lit ? "step" : null;
    });
  }
}

function drawCounters({ recording, script, counters }, playhead) {
  const isFind = recording.step(playhead.event)?.kind === settings.kinds.FOUND;
  const here = isFind ? playhead.event : playhead.current;
  const values = counters.map((name) => [
    name,
    count(playhead.tally(({ counts }) => counts.includes(name))),
  ]);
  if (script.measure)
    values.push([`${script.measure} here`, here < 0 ? "–" : short(recording.cost(here))]);
  if (recording.length) values.push(["largest frontier", count(playhead.mostWaiting)]);

  const list = byId("counters");
  if (list.children.length !== values.length)
    list.replaceChildren(...values.map(() => element("div", {}, element("dt"), element("dd"))));
  values.forEach(([name, value], index) => {
    const [term, detail] = list.children[index].children;
    setText(term, capital(name));
    setText(detail, value);
  });
}
