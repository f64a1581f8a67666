// The form for the rules of movement. They belong to the maze, so undo covers them.

import { withoutIdleLayers } from "page/edits.js";
import { setValue, showField, valueOf } from "page/forms.js";
import { accepts, notify } from "page/notice.js";
import { byId, setText } from "player/dom.js";
import { hasDiagonals, hasSides } from "player/maze.js";

const form = byId("rules");
const AGENT = ["radius", "soft_cost"];

export function listenToRules(history) {
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => {
    const { maze } = history;
    const { name } = target;
    if (!accepts(target)) return;
    const value = valueOf(target);
    if (AGENT.includes(name)) history.push({ ...maze, agent: { ...maze.agent, [name]: value } });
    else changeRules(history, { [name]: name === "moves" ? Number(value) || value : value });
  };
}

/** Change some rules, unless the maze cannot have them. */
export function changeRules(history, rules) {
  const changed = withRules(history.maze, rules);
  const refusal = refusalOf(history.maze, changed);
  if (!refusal) return history.push(changed);
  showRules(history.maze);
  notify(refusal, { isError: true });
}

/** A maze's own neighbour order is kept for as long as it still fits the moves. */
function withRules(maze, rules) {
  const changed = { ...maze, ...rules };
  changed.diagonal_cost ??= Math.SQRT2;
  changed.wrap ??= false;
  if (changed.moves === maze.moves) return changed;
  const fits = typeof maze.order === "string" && hasSides(changed);
  return withoutIdleLayers({ ...changed, order: fits ? maze.order : null });
}

function refusalOf(maze, { moves, wrap, exits, rows }) {
  if (Object.keys(maze.kept.arrays).length && (moves !== maze.moves || wrap !== maze.wrap))
    return "This maze has a rule for each of its moves, so “Moves” and “Wrap at the edges” cannot change";
  if (exits && !hasSides({ moves }))
    return "Thin walls need 4-way or 8-way moves. Erase them first";
  if (moves === "hex" && wrap && rows % 2)
    return "Hex moves wrap at the edges only with an even number of rows";
  return "";
}

/** The maze with the movement of another, or null if it cannot move so. */
export function withMovementOf({ moves, corners, diagonal_cost, wrap, agent }, maze) {
  const changed = withRules(maze, { moves, corners, diagonal_cost, wrap, agent });
  return refusalOf(maze, changed) ? null : changed;
}

const movesChoice = ({ moves }) => (Array.isArray(moves) ? "listed" : moves);
const optionText = (name, value) => form.querySelector(`[name=${name}] [value="${value}"]`).text;

/** How a maze moves, in a few words. */
export function movementInWords(maze) {
  const { corners, diagonal_cost: diagonal, wrap, agent } = maze;
  const words = [
    `${optionText("moves", movesChoice(maze))} moves`,
    hasDiagonals(maze) && corners !== "never" && `cut corners: ${optionText("corners", corners)}`,
    hasDiagonals(maze) && diagonal !== Math.SQRT2 && `diagonal cost ${diagonal}`,
    wrap && "wrap at the edges",
    agent.radius && `agent radius ${agent.radius}`,
    agent.soft_cost && `avoid walls ${agent.soft_cost}`,
  ];
  return words.filter(Boolean).join(", ");
}

export function showRules(maze) {
  const values = {
    moves: movesChoice(maze),
    corners: maze.corners,
    diagonal_cost: maze.diagonal_cost === Math.SQRT2 ? null : maze.diagonal_cost,
    wrap: maze.wrap,
    ...maze.agent,
  };
  for (const field of form.elements) setValue(field, values[field.name]);
  for (const name of ["corners", "diagonal_cost"]) showField(form, name, hasDiagonals(maze));
  const kept = maze.keptRules.join(", ");
  setText(byId("kept-rules"), kept && `From the file, and not editable here: ${kept}.`);
}
