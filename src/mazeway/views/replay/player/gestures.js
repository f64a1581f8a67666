// Mouse, pen and touch on one lane's map: hover, pan, pinch, wheel, and the editor's strokes.

const EMBEDDED = window !== window.top;

/** A finger cannot hover, so what it touched is described for a moment after it lifts. */
const TOUCH_TIP_MS = 2000;

/**
 * `player.editor`, if there is one, may claim a press: its `press(view, point)` then returns
 * a stroke, with `move(view, point)` and `cancel()`. Any other drag pans.
 */
export function listenToPointers(lane, player) {
  const { canvas } = lane;
  const pointers = new Map();
  let stroke = null;
  let tipTimer = null;

  /** An edit can add words round the map. It must not move under the pointer meanwhile. */
  function pin() {
    const { top, left, width, height } = canvas.getBoundingClientRect();
    for (const [name, pixels] of Object.entries({ top, left, width, height }))
      canvas.style[name] = `${pixels}px`;
    canvas.classList.add("pinned");
    player.isDrawing = true;
  }

  function endStroke() {
    stroke = null;
    canvas.removeAttribute("style");
    canvas.classList.remove("pinned");
    player.isDrawing = false;
    player.redraw();
  }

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
    clearTimeout(tipTimer);
    stroke?.cancel(); // The first finger of a pinch was not meant to draw.
    pin();
    document.activeElement.blur(); // A number that was being typed counts before the edit.
    const edits = pointers.size === 1 && event.button === 0 && !event.shiftKey;
    stroke = edits ? player.press(lane, pointOf(event)) : null;
    if (!stroke) endStroke();
    player.hover(stroke ? null : lane, pointOf(event));
  });

  // Only Tab brings the cell cursor, so that the arrows still step after a click on the map.
  canvas.addEventListener("mousedown", (event) => {
    event.preventDefault();
    window.focus();
  });

  canvas.addEventListener("pointermove", (event) => {
    const point = pointOf(event);
    if (!pointers.has(event.pointerId)) {
      canvas.style.cursor = player.mayEdit(lane) ? player.editor.pointer(lane.view(), point) : "";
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
    endStroke();
    if (event.pointerType === "touch")
      tipTimer = setTimeout(() => player.hover(null), TOUCH_TIP_MS);
  });

  // The browser has taken the touch over, to scroll the page.
  canvas.addEventListener("pointercancel", () => player.hover(null));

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
