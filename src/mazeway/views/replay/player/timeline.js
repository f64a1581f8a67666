// The one clock of a race, and its controls: play, step, scrub and speed.

import { byId, element, setText } from "player/dom.js";
import { VISIT } from "player/steps.js";
import { count } from "player/words.js";

/** Left alone, the speed makes a search last about this many seconds. */
const SECONDS = 20;
const SLOWEST_DEFAULT = 3;
/** Listing all paths can go on and on, so only this much of it is fitted into that time. */
const ENDLESS_EVENTS = 2000;

export class Timeline {
  /** How many events have happened. It has a fraction while playing. */
  #time = 0;
  #lastTick = null;
  #speedChosen = false;
  #recordings = [];
  length = 0;
  playing = false;
  /** In events a second. */
  speed = 1;

  constructor(onChange) {
    this.onChange = onChange;
    byId("play").onclick = () => this.toggle();
    byId("first").onclick = () => this.seek(0);
    byId("back").onclick = () => this.step(-1);
    byId("forward").onclick = () => this.step(1);
    byId("last").onclick = () => this.seek(this.length);
    byId("scrubber").oninput = ({ target }) => this.seek(target.valueAsNumber);
    byId("speed").oninput = ({ target }) => this.setSpeed(10 ** target.valueAsNumber);
  }

  get position() {
    return Math.floor(this.#time);
  }

  /** Start at the end of these recordings. */
  load(recordings, isEndless) {
    this.#recordings = recordings;
    this.length = Math.max(...recordings.map(({ length }) => length));
    const watched = isEndless ? Math.min(this.length, ENDLESS_EVENTS) : this.length;
    if (!this.#speedChosen) this.speed = Math.max(SLOWEST_DEFAULT, watched / SECONDS);
    byId("scrubber").max = this.length;
    const finishes = recordings.map(({ length }, index) => {
      const flag = element("span", {}, index + 1);
      flag.style.left = `${(100 * length) / this.length}%`;
      flag.hidden = !length || recordings.length === 1;
      return flag;
    });
    byId("finishes").replaceChildren(...finishes);
    this.seek(this.length);
  }

  seek(position) {
    this.#time = Math.max(0, Math.min(position, this.length));
    this.playing = false;
    this.onChange();
  }

  step(events) {
    this.seek(this.position + events);
  }

  /** Go to the next or the previous visit of one recording. */
  stepToVisit(direction, { steps }) {
    const latest = this.position - 1;
    if (direction > 0) this.seek(steps.indexOf(VISIT, latest + 1) + 1 || this.length);
    else this.seek(latest < 1 ? 0 : steps.lastIndexOf(VISIT, latest - 1) + 1);
  }

  toggle() {
    this.playing = !this.playing;
    if (this.playing && this.position === this.length) this.#time = 0;
    this.#lastTick = null;
    this.onChange();
  }

  setSpeed(speed) {
    const { min, max } = byId("speed");
    this.speed = Math.max(10 ** min, Math.min(speed, 10 ** max));
    this.#speedChosen = true;
    this.onChange();
  }

  setVisitsPerSecond(visits) {
    const sum = (key) => this.#recordings.reduce((total, recording) => total + recording[key], 0);
    this.setSpeed((visits * sum("length")) / Math.max(1, sum("visits")));
  }

  /** Move the clock on to the time of an animation frame. */
  tick(now) {
    if (!this.playing) return;
    // A tab gets no frames while it is hidden, and should not leap ahead when it comes back.
    const seconds = Math.min(0.25, (now - (this.#lastTick ?? now)) / 1000);
    this.#lastTick = now;
    this.#time = Math.min(this.#time + seconds * this.speed, this.length);
    this.playing = this.#time < this.length;
  }

  draw() {
    byId("play").ariaLabel = this.playing ? "Pause" : "Play";
    byId("scrubber").value = this.position;
    byId("speed").value = Math.log10(this.speed);
    setText(byId("position"), `Step ${count(this.position)} of ${count(this.length)}`);
    setText(byId("rate"), `${count(Number(this.speed.toPrecision(2)))}/s`);
  }
}
