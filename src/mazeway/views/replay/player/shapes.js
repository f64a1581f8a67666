// Drawing on a canvas. An outline is added to a path, and takes a centre and a radius.

import { HEX_RADIUS } from "player/camera.js";

export function circle(path, x, y, radius) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}

export function polygon(path, x, y, radius, corners, turn = Math.PI / 2) {
  for (let corner = 0; corner <= corners; corner++) {
    const angle = turn + (2 * Math.PI * corner) / corners;
    path[corner ? "lineTo" : "moveTo"](x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  }
}

export function line(path, fromX, fromY, toX, toY) {
  path.moveTo(fromX, fromY);
  path.lineTo(toX, toY);
}

export function cross(path, x, y, radius) {
  line(path, x - radius, y - radius, x + radius, y + radius);
  line(path, x - radius, y + radius, x + radius, y - radius);
}

/** The border of a cell `width` pixels wide. */
export function cellBorder(path, view, x, y, width = view.scale) {
  if (view.hex) polygon(path, x, y, width * HEX_RADIUS, 6);
  else path.rect(x - width / 2, y - width / 2, width, width);
}

/** Gives a canvas one pixel for each of the screen's, wipes it, and returns its context. */
export function blankContext(canvas) {
  const size = [canvas.clientWidth, canvas.clientHeight].map((css) =>
    Math.max(1, Math.round(css * devicePixelRatio)),
  );
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const context = canvas.getContext("2d");
  context.clearRect(0, 0, ...size);
  context.lineCap = context.lineJoin = "round";
  return context;
}

/** Begins a path, lets `outline` add to it, and strokes it. */
export function stroke(context, color, width, outline) {
  context.beginPath();
  outline(context);
  context.strokeStyle = color;
  context.lineWidth = width;
  context.stroke();
}

export function fill(context, color, outline) {
  context.beginPath();
  outline(context);
  context.fillStyle = color;
  context.fill();
}

export function setFont(context, pixels, weight = 600) {
  context.font = `${weight} ${Math.round(pixels)}px system-ui, sans-serif`;
  context.textAlign = "center";
  context.textBaseline = "middle";
}
