// Mouse, pen and touch on one lane's map: hover, pan, pinch, wheel, and the editor's strokes.

const EMBEDDED = window !== window.top;

/**
 * `player.editor`, if there is one, may claim a press: its `press(view, point)` then returns
 * a stroke, with `move(view, point)` and `cancel()`. Any other drag pans.
 */
export function listen(lane, player) {
  const { canvas } = lane;
  const pointers = new Map();
  let stroke = null;

  function pointOf({ clientX, clientY }) {
    const box = canvas.getBoundingClientRect();
    return [(clientX - box.left) * devicePixelRatio, (clientY - box.top) * devicePixelRatio];
  }

  /** The middle of the fingers that are down, and how far apart they are. */
  function grip() {
    const [a, b = a] = pointers.values();
    const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    return { middle, spread: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
  }

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    stroke?.cancel(); // The first finger of a pinch was not meant to draw.
    const edits = pointers.size === 1 && event.button === 0 && !event.shiftKey;
    stroke = edits ? player.editor?.press(lane.view(), pointOf(event)) : null;
    player.hover(stroke ? null : lane, pointOf(event));
  });

  canvas.addEventListener("pointermove", (event) => {
    const point = pointOf(event);
    if (!pointers.has(event.pointerId)) {
      canvas.style.cursor = player.editor?.cursor(lane.view(), point) ?? "";
      player.hover(lane, point);
      return;
    }
    const before = grip();
    pointers.set(event.pointerId, point);
    if (stroke) {
      stroke.move(lane.view(), point);
      return;
    }
    const after = grip();
    const shift = after.middle.map((pixels, axis) => pixels - before.middle[axis]);
    player.moveCamera(lane.view(), after.spread / before.spread, before.middle, shift);
  });

  canvas.addEventListener("lostpointercapture", (event) => {
    pointers.delete(event.pointerId);
    stroke = null;
  });

  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType !== "touch") player.hover(null);
  });

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener(
    "wheel",
    (event) => {
      // In a notebook the bare wheel must still scroll the page.
      if (EMBEDDED && !event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      // A pinch on a trackpad comes as small turns of the wheel with Ctrl down.
      const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 4 : 1);
      const turn = Math.max(-120, Math.min(pixels, 120));
      player.moveCamera(lane.view(), Math.exp(-turn / 400), pointOf(event));
    },
    { passive: false },
  );
}
