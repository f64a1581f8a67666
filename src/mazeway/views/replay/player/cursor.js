// The keyboard on one lane's map: a cell cursor that reads cells out, and draws in the playground.

import { across, levelOf, SIDES } from "player/maze.js";

const [up, down, left, right] = SIDES;
const ARROWS = { ArrowUp: up, ArrowDown: down, ArrowLeft: left, ArrowRight: right };
const LEAP = 10;

export function listenToCursor(lane, player) {
  const { canvas } = lane;
  /** Shift with the arrows drags. The stroke goes on until another key is pressed. */
  let stroke = null;

  /** The point at the middle of the cursor's cell, or near one of its sides. */
  function point(side = { rows: 0, cols: 0 }) {
    const view = lane.view();
    const [x, y] = view.centreOf(player.cursor);
    return [x + side.cols * view.scale * 0.4, y + side.rows * view.scale * 0.4];
  }

  /** The cursor stops at the map's edge, and jumps the gaps between the levels of a 3D maze. */
  function step(side, cells) {
    const { maze } = lane.search;
    const bounded = { ...maze, wrap: false };
    let reached = player.cursor;
    let next = across(bounded, reached, side);
    for (; cells && next !== null; next = across(bounded, next, side)) {
      if (maze.levels && !levelOf(maze, next)) continue;
      reached = next;
      cells--;
    }
    player.moveCursor(reached);
  }

  function arrow(side, { shiftKey, ctrlKey, altKey }) {
    if (shiftKey && player.editor?.drawsOnSides) return player.press(lane, point(side));
    stroke = shiftKey ? (stroke ?? player.press(lane, point())) : null;
    step(side, ctrlKey || altKey ? LEAP : 1);
    stroke?.move(lane.view(), point());
  }

  canvas.addEventListener("focus", () => {
    player.focus(lane);
    player.moveCursor();
  });

  canvas.addEventListener("blur", () => {
    stroke = null;
    player.redraw();
  });

  canvas.addEventListener("keydown", (event) => {
    const { key } = event;
    if (["Shift", "Control", "Alt"].includes(key)) return;
    if (key in ARROWS) arrow(ARROWS[key], event);
    else if (key === "Enter") player.press(lane, point());
    else if (key === "Escape" && stroke) stroke.cancel();
    else if (key === "Escape") canvas.blur();
    if (!(key in ARROWS)) stroke = null;
    if (key in ARROWS || key === "Enter") event.preventDefault();
  });
}
