// The one line above the map that carries notes and errors.

import { problemOf } from "page/forms.js";
import { byId, element } from "player/dom.js";
import { capital } from "player/words.js";

const untilTheNextChange = () => false;
let isStillTrue = untilTheNextChange;

byId("dismiss").onclick = () => notify("");

/**
 * `offers` are buttons beside the text, each a `label` and an `action` to run.
 * The notice goes at the first change after which `holds()` is false.
 */
export function notify(text, { offers = [], isError = false, holds = untilTheNextChange } = {}) {
  isStillTrue = holds;
  byId("notice").hidden = !text;
  byId("notice").classList.toggle("error", isError);
  // A message that opens with a file's name keeps its case.
  byId("notice-text").textContent = /^[a-z]+ /.test(text) ? capital(text) : text;
  byId("offers").replaceChildren(
    ...offers.map(({ label, action }) => element("button", { onclick: action }, label)),
  );
}

/** To be called after every change. */
export function reviewNotice() {
  if (!byId("notice").hidden && !isStillTrue()) notify("");
}

/** Whether a field's value can be used. If not, a notice says why until it is put right. */
export function accepts(field) {
  const problem = problemOf(field);
  if (problem) notify(problem, { isError: true, holds: () => !field.validity.valid });
  return !problem;
}

/** Wraps an action so that its failure is shown, and not lost in the console. */
export function reporting(action, offersFor = () => []) {
  return async (...given) => {
    try {
      await action(...given);
    } catch (error) {
      notify(error.message, { offers: offersFor(error), isError: true });
    }
  };
}
