// Agents are discs while under way, and squares once they have arrived for good.

import { settings } from "player/settings.js";
import { circle, setFont, stroke } from "player/shapes.js";

const { colors, diameter } = settings.opening;
/** In CSS pixels: in cells this large, agents show their numbers. */
const NUMBERED = 28;

export const radiusIn = (view) => view.length(diameter / 2, 2);

const square = (path, x, y, radius) => path.rect(x - radius, y - radius, 2 * radius, 2 * radius);

/** Each colour and shape is drawn once, and then copied: far quicker than a thousand outlines. */
function sprite(color, outline, radius) {
  const side = 2 * Math.ceil(radius) + 2;
  const canvas = new OffscreenCanvas(side, side);
  const context = canvas.getContext("2d");
  context.fillStyle = color;
  outline(context, side / 2, side / 2, radius);
  context.fill();
  return canvas.transferToImageBitmap();
}

let sprites = { radius: null };

export function drawAgents(context, { view, plan, time }) {
  const radius = radiusIn(view);
  if (sprites.radius !== radius) {
    const [underWay, arrived] = [circle, square].map((outline) =>
      colors.map((color) => sprite(color, outline, radius)),
    );
    sprites = { radius, underWay, arrived };
  }
  setFont(context, radius * Math.min(1.1, 2.6 / String(plan.count - 1).length));
  context.fillStyle = "#fff";
  for (let agent = 0; agent < plan.count; agent++) {
    const [x, y, size] = plan.spotOf(agent, time, view);
    if (x < -radius || y < -radius || x > view.size[0] + radius || y > view.size[1] + radius)
      continue;
    const image = sprites[plan.arrivals[agent] <= time ? "arrived" : "underWay"][plan.hues[agent]];
    const side = image.width * size;
    context.drawImage(image, x - side / 2, y - side / 2, side, side);
    if (view.apparent >= NUMBERED && size === 1) context.fillText(agent, x, y);
  }
}

export function drawGoal(context, { view, plan }, agent, color = colors[plan.hues[agent]]) {
  stroke(context, color, view.length(0.06, 1), (path) =>
    square(path, ...view.centreOf(plan.goalOf(agent)), view.length(0.42, 3)),
  );
}

/** One agent's whole path and its goal, with a ring round the agent. */
export function drawFollowed(context, frame, agent) {
  const { view, plan, time, palette } = frame;
  stroke(context, palette.ink, view.length(0.07, 1.5), (path) => {
    for (let step = 0; step <= plan.arrivals[agent]; step++) {
      const cell = plan.cellOf(agent, step);
      const isJoined = step && !plan.isJump(plan.cellOf(agent, step - 1), cell);
      path[isJoined ? "lineTo" : "moveTo"](...view.centreOf(cell));
    }
    const [x, y] = plan.spotOf(agent, time, view);
    circle(path, x, y, radiusIn(view) + 3 * view.ratio);
  });
  drawGoal(context, frame, agent, palette.ink);
}
