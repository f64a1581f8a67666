// The one line above the map that carries notes and errors.

import { byId } from "player/dom.js";
import { capital } from "player/words.js";

byId("dismiss").onclick = () => notify("");

/** An `offer` is a button beside the text: a `label`, and an `action` to run. */
export function notify(text, offer, isError = false) {
  byId("notice").hidden = !text;
  byId("notice").classList.toggle("error", isError);
  // A message that opens with a file's name keeps its case.
  byId("notice-text").textContent = /^[a-z]+ /.test(text) ? capital(text) : text;
  Object.assign(byId("offer"), {
    hidden: !offer,
    textContent: offer?.label,
    onclick: offer?.action,
  });
}

/** Wraps an action so that its failure is shown, and not lost in the console. */
export function reporting(action, offer) {
  return async (...given) => {
    try {
      await action(...given);
    } catch (error) {
      notify(error.message, offer, true);
    }
  };
}
