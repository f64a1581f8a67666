// The row of tools, and the stroke that a press on the map begins with the chosen one.

import { beginDrag, endpointUnder } from "page/drags.js";
import { byId, isTyping, setText } from "player/dom.js";
import { hasSides } from "player/maze.js";

const buttons = [...document.querySelectorAll("[data-tool]")];

export class Tools {
  chosen = "wall";

  /** `goalMayBeWall()` says whether a goal can be dropped on a wall. */
  constructor(history, goalMayBeWall) {
    this.history = history;
    this.goalMayBeWall = goalMayBeWall;
    for (const button of buttons) button.onclick = () => this.choose(button.dataset.tool);
    addEventListener("keydown", (event) => {
      if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      buttons.find((button) => button.getAttribute("aria-keyshortcuts") === event.key)?.click();
    });
    this.choose(this.chosen);
  }

  choose(tool) {
    this.chosen = tool;
    for (const button of buttons) {
      button.ariaPressed = button.dataset.tool === tool;
      if (button.dataset.tool === tool) setText(byId("tool-hint"), button.title);
    }
    for (const field of document.querySelectorAll("[data-tools]")) {
      field.hidden = !field.dataset.tools.split(" ").includes(tool);
    }
  }

  /** Thin walls lie between square cells. */
  suit(maze) {
    const square = hasSides(maze);
    document.querySelector("[data-tool=thin]").disabled = !square;
    if (!square && this.chosen === "thin") this.choose("wall");
  }

  /** Whether the tool works on the sides of cells, and not on cells. */
  get drawsOnSides() {
    return this.chosen === "thin";
  }

  pointer(view, point) {
    const grabs = this.chosen === "pan" || endpointUnder(view, point, this.chosen) !== null;
    return grabs ? "grab" : "crosshair";
  }

  /** A stroke, as `player/gestures.js` asks for; null if the tool does nothing here. */
  press(view, point) {
    const { history } = this;
    const drag = beginDrag(this.chosen, history.maze, view, point, this.goalMayBeWall());
    if (!drag) return null;
    let [last, latest, changed] = [view.spotAt(point), history.maze, false];
    const move = (view, point) => {
      if (history.maze !== latest) return; // An undo or a setting came between.
      const passed = cellsBetween(view, view.pointAt(last), point);
      last = view.spotAt(point);
      if (passed.length) latest = drag(latest, passed, last);
      if (latest === history.maze) return;
      if (changed) history.amend(latest);
      else history.push(latest);
      changed = true;
    };
    // An endpoint can be grabbed a little way off, and should not jump until it is dragged.
    const isGrab = this.chosen !== "goal" && endpointUnder(view, point, this.chosen) !== null;
    if (!isGrab) move(view, point);
    return { move, cancel: () => changed && history.maze === latest && history.discard() };
  }
}

/** The cells on a straight line, so that a quick stroke leaves no gaps. */
function cellsBetween(view, from, to) {
  const samples = Math.ceil((2 * Math.hypot(to[0] - from[0], to[1] - from[1])) / view.scale) || 1;
  const cells = Array.from({ length: samples }, (_, i) =>
    view.cellUnder(from.map((start, axis) => start + ((to[axis] - start) * (i + 1)) / samples)),
  );
  return [...new Set(cells)].filter((cell) => cell !== null);
}
