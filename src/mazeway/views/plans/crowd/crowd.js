// Starts the replay of a plan, and joins its controls to the stage.

import { Plan } from "crowd/plan.js";
import { Stage } from "crowd/stage.js";
import { readMaze } from "player/description.js";
import { byId, setText } from "player/dom.js";
import { listenToPointers } from "player/gestures.js";
import { coordinatesOf } from "player/maze.js";
import { settings } from "player/settings.js";
import { followTheme } from "player/theme.js";
import { Transport } from "player/transport.js";
import { count, plural } from "player/words.js";

const { opening } = settings;
const stored = document.querySelector("script[type='application/x-mazeway-grid']");
const { npz = stored.textContent, ...unfolded } = opening.maze;
const maze = { ...(await readMaze(npz)), ...unfolded };

export const plan = await Plan.read(opening, maze);
export const stage = new Stage(plan);
export const transport = new Transport(redraw);

let palette = null;
let followed = null;
let isFrameDue = false;

function redraw() {
  if (!isFrameDue) requestAnimationFrame(drawFrame);
  isFrameDue = true;
}

function drawFrame(now) {
  isFrameDue = false;
  transport.tick(now);
  transport.draw();
  stage.draw(transport.time, palette, followed);
  const arrived = plan.arrivedBy(transport.position);
  setText(byId("arrived"), `${count(arrived)} arrived`);
  byId("arrived").classList.toggle("reached", arrived === plan.count);
  document.body.classList.toggle("zoomed", stage.camera.zoom > 1);
  if (transport.playing) redraw();
}

const nameOf = (cell) => `(${coordinatesOf(maze, cell).join(", ")})`;

function follow(agent) {
  followed = agent;
  setText(
    byId("followed"),
    agent === null
      ? "A disc becomes a square when it has arrived. Click an agent to follow it."
      : `Agent ${agent} goes from ${nameOf(plan.cellOf(agent, 0))} to ` +
          `${nameOf(plan.goalOf(agent))}, and arrives at step ${count(plan.arrivals[agent])}.`,
  );
  redraw();
}

function moveCamera(...move) {
  stage.camera.move(...move);
  redraw();
}

function zoom(factor) {
  const view = stage.view();
  moveCamera(view, factor, [view.size[0] / 2, view.size[1] / 2]);
}

const KEYS = {
  " ": () => transport.toggle(),
  ArrowLeft: () => transport.step(-1),
  ArrowRight: () => transport.step(1),
  Home: () => transport.seek(0),
  End: () => transport.seek(plan.makespan),
  "-": () => transport.setSpeed(transport.speed / 2),
  "+": () => transport.setSpeed(transport.speed * 2),
  "[": (byId("zoom-out").onclick = () => zoom(1 / 1.5)),
  "]": (byId("zoom-in").onclick = () => zoom(1.5)),
  0: (byId("zoom-fit").onclick = () => zoom(0)),
  Escape: () => follow(null),
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isForControl = key === " " ? target.matches("button") : target.matches("#speed");
  if (!KEYS[key] || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  KEYS[key]();
});

listenToPointers(stage, {
  /** A press on no agent may begin a drag, so it lets go of the followed one only when unzoomed. */
  press(_, point) {
    const agent = stage.agentAt(point, transport.time);
    if (agent !== null || stage.camera.zoom === 1) follow(agent);
  },
  mayEdit: () => false,
  hover() {},
  moveCamera,
  redraw,
});
new ResizeObserver(redraw).observe(stage.canvas);
followTheme((chosen) => {
  palette = chosen;
  redraw();
});

const cost = plan.arrivals.reduce((sum, arrival) => sum + arrival, 0);
setText(byId("count"), plural(plan.count, "agent"));
setText(byId("cost"), `sum of costs ${count(cost)}, lower bound ${count(opening.lowerBound)}`);
follow(null);
byId("speed").max = 3;
transport.load([{ length: plan.makespan }]);
transport.setSpeed(opening.speed);
transport.seek(0);
if (!matchMedia("(prefers-reduced-motion: reduce)").matches) transport.toggle();
