// The player's keyboard shortcuts.

import { isTyping } from "player/dom.js";

export function listenToKeys(player) {
  const { transport } = player;
  const step = (direction) => (event) =>
    event.shiftKey
      ? transport.stepToVisit(direction, player.focused.search.recording)
      : transport.step(direction);
  const faster = () => transport.setSpeed(transport.speed * 2);
  const actions = {
    " ": () => transport.toggle(),
    ArrowRight: step(1),
    ArrowLeft: step(-1),
    ".": step(1),
    ",": step(-1),
    Home: () => transport.seek(0),
    End: () => transport.seek(transport.length),
    "+": faster,
    "=": faster,
    "-": () => transport.setSpeed(transport.speed / 2),
    "]": () => player.zoom(1.5),
    "[": () => player.zoom(1 / 1.5),
    0: () => player.zoom(0),
  };

  // These keys work even after a click on a control, but belong to a control that Tab moved to.
  let tabbing = false;
  addEventListener("pointerdown", () => (tabbing = false), true);
  // Nor should the arrows go on changing a menu that was chosen from with the mouse.
  addEventListener("change", ({ target }) => !tabbing && target.matches("select") && target.blur());

  addEventListener("keydown", (event) => {
    tabbing ||= event.key === "Tab";
    const controls = event.key === " " ? "button, summary, [type=checkbox]" : "#speed";
    const isTaken = event.defaultPrevented || (tabbing && event.target.matches(controls));
    if (isTaken || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    if (event.key === " " && !tabbing) event.target.blur();
    actions[event.key](event);
  });
}
