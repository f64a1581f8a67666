// The form for the rules of movement. They belong to the maze, so undo covers them.

import { showField, valueOf } from "page/forms.js";
import { byId } from "player/dom.js";
import { hasDiagonals, hasSides } from "player/maze.js";

const form = byId("rules");

export function listenToRules(history) {
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => {
    if (target.name === "moves")
      history.push(withMoves(history.maze, Number(target.value) || target.value));
    else history.push({ ...history.maze, [target.name]: valueOf(target) });
  };
}

/** A maze's own neighbour order is kept for as long as it still fits the moves. */
export function withMoves(maze, moves) {
  const fits = typeof maze.order === "string" && hasSides({ moves });
  return { ...maze, moves, order: fits ? maze.order : null };
}

/** A new maze that moves as the one before did, if its thin walls allow. */
export function withRulesOf({ moves, corners, diagonal_cost, wrap }, maze) {
  if (maze.exits && !hasSides({ moves })) return maze;
  return { ...withMoves(maze, moves), corners, diagonal_cost, wrap };
}

export function showRules(maze) {
  const { moves, corners, diagonal_cost, wrap, radius, soft_cost } = form.elements;
  moves.value = Array.isArray(maze.moves) ? "listed" : maze.moves;
  corners.value = maze.corners;
  diagonal_cost.value = maze.diagonal_cost === Math.SQRT2 ? "" : (maze.diagonal_cost ?? "");
  wrap.checked = Boolean(maze.wrap);
  radius.value = maze.radius ?? "";
  soft_cost.value = maze.soft_cost ?? "";
  for (const name of ["corners", "diagonal_cost"]) showField(form, name, hasDiagonals(maze));
}
