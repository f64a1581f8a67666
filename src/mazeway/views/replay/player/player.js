// The player: lanes that share one clock, one camera and one side panel.

import { Camera, extent } from "player/camera.js";
import { byId, element, setText } from "player/dom.js";
import { Inspector } from "player/inspector.js";
import { listenToKeys } from "player/keys.js";
import { Lane } from "player/lane.js";
import { drawLegend } from "player/legend.js";
import { followTheme } from "player/theme.js";
import { Transport } from "player/transport.js";
import { cellFacts, outcome, thinWallFacts } from "player/words.js";

export class Player {
  lanes = [];
  focused = null;
  /** The playground puts its tools here; gestures.js says what they must do. */
  editor = null;
  onFocus = null;
  /** Whether a pointer is in the middle of a stroke. */
  isDrawing = false;
  /** The cell of the keyboard's cursor. It shows while a map has the focus. */
  cursor = null;
  camera = new Camera();
  transport = new Transport(() => this.redraw());
  #inspector = new Inspector((position) => this.transport.seek(position));
  #palette = null;
  #highlighted = null;
  #hovered = null;
  #drawIsDue = false;
  #hold = null;

  constructor() {
    followTheme((palette) => {
      this.#palette = palette;
      this.redraw();
    });
    listenToKeys(this);
    byId("labels").onchange = byId("heat").onchange = () => this.redraw();
    byId("zoom-in").onclick = () => this.zoom(1.5);
    byId("zoom-out").onclick = () => this.zoom(1 / 1.5);
    byId("zoom-fit").onclick = () => this.zoom(0);
    byId("help").onclick = () => byId("keys").showModal();
    new ResizeObserver(() => this.#arrange()).observe(byId("lanes"));
    for (const type of ["pointerdown", "scroll"])
      addEventListener(type, () => this.hover(null), true);
  }

  /** The choices of how to show a search. */
  get display() {
    const { chosenSpeed: speed } = this.transport;
    return { labels: byId("labels").value, heat: byId("heat").checked, speed };
  }

  set display({ labels, heat = false, speed = null }) {
    byId("labels").value = labels;
    byId("heat").checked = heat;
    this.transport.setSpeed(speed);
  }

  /** Show these searches, finished. Lanes are kept, so that a drag on one carries on. */
  show(searches) {
    this.#release();
    for (const lane of this.lanes.splice(searches.length)) lane.node.remove();
    while (this.lanes.length < searches.length) {
      this.lanes.push(new Lane(this));
      byId("lanes").append(this.lanes.at(-1).node);
    }
    searches.forEach((search, index) => this.lanes[index].show(search));
    this.focus(this.lanes.includes(this.focused) ? this.focused : this.lanes[0]);
    const { rows, cols, start } = searches[0].maze;
    if (this.cursor === null || this.cursor >= rows * cols) this.cursor = start ?? 0;
    this.hover(null);
    this.#arrange();
    this.transport.load(
      searches.map(({ recording }) => recording),
      searches.some(({ script }) => script.every_path),
    );
  }

  /** Put an edited maze under the searches, until the ones that ran on it arrive. */
  showMaze(maze) {
    for (const { search } of this.lanes) search.maze = maze;
    this.redraw();
  }

  focus(lane) {
    this.focused = lane;
    for (const other of this.lanes) other.node.classList.toggle("focused", other === lane);
    this.onFocus?.(lane);
    this.redraw();
  }

  /** A press selects a racer that is not in focus, and must not end a search that is playing. */
  mayEdit(lane) {
    return Boolean(this.editor) && lane === this.focused && !this.transport.playing;
  }

  /** The stroke that a press at a point of a lane's map begins, or null. */
  press(lane, point) {
    return this.mayEdit(lane) ? this.editor.press(lane.view(), point) : null;
  }

  moveCursor(cell = this.cursor) {
    this.cursor = cell;
    this.camera.reveal(this.focused.view(), cell);
    this.hover(null);
    setText(byId("announcer"), this.#cursorFacts());
  }

  /** Tell a screen reader how the searches ended, and what now lies under the cursor. */
  announceResults() {
    const results = this.lanes.map(
      ({ search, playhead }) => `${search.title}: ${search.error ?? outcome(search, playhead)}`,
    );
    setText(byId("announcer"), [this.#cursorFacts(), ...results].filter(Boolean).join(". "));
  }

  get #hasCursor() {
    return document.activeElement === this.focused.canvas;
  }

  #cursorFacts() {
    const { search, playhead } = this.focused;
    if (!this.#hasCursor) return "";
    const facts = cellFacts(search, playhead, this.cursor);
    return [...facts, ...thinWallFacts(search.maze, this.cursor)].join(", ");
  }

  highlight(cell) {
    if (cell === this.#highlighted) return;
    this.#highlighted = cell;
    this.redraw();
  }

  /** Describe the cell under a point of a lane's map, or nothing if `lane` is null. */
  hover(lane, point) {
    const cell = lane && lane.view().cellUnder(point);
    this.#hovered = cell === null ? null : { lane, point, cell };
    this.#highlighted = cell;
    this.redraw();
  }

  moveCamera(...movement) {
    this.camera.move(...movement);
    this.hover(null);
  }

  /** Zoom about the middle. A factor of 0 shows the whole map. */
  zoom(factor) {
    const view = this.focused.view();
    this.moveCamera(view, factor, [view.size[0] / 2, view.size[1] / 2]);
  }

  /** Draw nothing until `show`, or for a moment: a frame now would only delay a quick answer. */
  holdDrawing() {
    this.#hold ??= setTimeout(() => this.#release(), 40);
  }

  #release() {
    clearTimeout(this.#hold);
    this.#hold = null;
    this.redraw();
  }

  /** Draw at the next animation frame, and keep on while playing. */
  redraw() {
    if (this.#drawIsDue || this.#hold) return;
    this.#drawIsDue = true;
    requestAnimationFrame((now) => {
      this.#drawIsDue = false;
      this.transport.tick(now);
      this.draw();
      if (this.transport.playing) this.redraw();
    });
  }

  draw() {
    if (!this.focused) return;
    const display = {
      palette: this.#palette,
      ...this.display,
      highlighted: this.#highlighted,
      cursor: this.#hasCursor ? this.cursor : null,
    };
    // Maps come first: they measure the page, which is slow once words have changed it.
    for (const lane of this.lanes) {
      lane.playhead.seek(this.transport.position);
      lane.drawMap(display);
    }
    this.#drawTip();
    for (const lane of this.lanes) lane.drawWords();
    this.#inspector.draw(this.focused);
    drawLegend(
      this.lanes.map(({ search }) => search),
      display,
    );
    this.transport.draw();
    byId("scores").disabled = !this.lanes.some(({ search }) => search.script.estimate);
    byId("lanes").classList.toggle("zoomed", this.camera.zoom > 1);
  }

  #drawTip() {
    const tip = byId("tip");
    const { lane, point, cell } = this.#hovered ?? this.#atCursor() ?? {};
    tip.hidden = !lane;
    if (tip.hidden) return;
    const facts = cellFacts(lane.search, lane.playhead, cell);
    tip.replaceChildren(...facts.map((fact) => element("div", {}, fact)));
    const box = lane.canvas.getBoundingClientRect();
    const [x, y] = [box.left + point[0] / devicePixelRatio, box.top + point[1] / devicePixelRatio];
    tip.style.left = `${Math.max(0, Math.min(x + 18, innerWidth - tip.offsetWidth - 4))}px`;
    tip.style.top = `${Math.min(y + 18, innerHeight - tip.offsetHeight - 4)}px`;
  }

  #atCursor() {
    if (!this.#hasCursor) return null;
    const view = this.focused.view();
    const corner = view.centreOf(this.cursor).map((pixels) => pixels + view.scale / 2);
    return { lane: this.focused, point: corner, cell: this.cursor };
  }

  /** Choose the number of columns that makes the maps largest. */
  #arrange() {
    if (!this.focused) return;
    const stage = byId("lanes");
    const lanes = this.lanes.length;
    stage.dataset.lanes = lanes;
    const [wide, high] = extent(this.focused.search.maze);
    const [wordsHigh, narrowest] = [130, 250];
    const scale = (columns) => {
      const width = stage.clientWidth / columns;
      const height = stage.clientHeight / Math.ceil(lanes / columns) - wordsHigh;
      return width < narrowest ? 0 : Math.min(width / wide, height / high);
    };
    const columns = [1, 2, 3, 4].filter((columns) => columns <= lanes);
    stage.style.setProperty("--columns", columns.sort((a, b) => scale(b) - scale(a))[0]);
    stage.style.setProperty("--aspect", wide / high);
  }
}
