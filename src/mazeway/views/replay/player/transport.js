// The one clock of a race, and its controls: play, step, scrub and speed.

import { byId, element, setText } from "player/dom.js";
import { count } from "player/words.js";

/** Left alone, the speed makes a search last about this many seconds. */
const SECONDS = 20;
const SLOWEST_DEFAULT = 3;
/** Listing all paths can go on and on, so only this much of it is fitted into that time. */
const ENDLESS_EVENTS = 2000;

export class Transport {
  /** How many events have happened. It has a fraction while playing. */
  #time = 0;
  #lastTick = null;
  #chosenSpeed = null;
  #naturalSpeed = 1;
  length = 0;
  playing = false;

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

  get time() {
    return this.#time;
  }

  get position() {
    return Math.floor(this.#time);
  }

  /** In events a second. */
  get speed() {
    return this.#chosenSpeed ?? this.#naturalSpeed;
  }

  /** The speed that was set, or null if it still follows the length of the search. */
  get chosenSpeed() {
    return this.#chosenSpeed;
  }

  /** Start at the end of these recordings. */
  load(recordings, isEndless) {
    this.length = Math.max(...recordings.map(({ length }) => length));
    const watched = isEndless ? Math.min(this.length, ENDLESS_EVENTS) : this.length;
    this.#naturalSpeed = Math.max(SLOWEST_DEFAULT, watched / SECONDS);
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
  stepToVisit(direction, recording) {
    const visit = recording.visitBeside(Math.min(this.position - 1, recording.length), direction);
    this.seek(visit < 0 && direction > 0 ? this.length : visit + 1);
  }

  toggle() {
    this.playing = !this.playing;
    if (this.playing && this.position === this.length) this.#time = 0;
    this.#lastTick = null;
    this.onChange();
  }

  setSpeed(speed) {
    const { min, max } = byId("speed");
    this.#chosenSpeed = speed && Math.max(10 ** min, Math.min(speed, 10 ** max));
    this.onChange();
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
    document.body.classList.toggle("playing", this.playing);
    byId("play").ariaLabel = this.playing ? "Pause" : "Play";
    byId("scrubber").value = this.position;
    byId("speed").value = Math.log10(this.speed);
    setText(byId("position"), `Step ${count(this.position)} of ${count(this.length)}`);
    setText(byId("rate"), `${count(Number(this.speed.toPrecision(2)))}/s`);
    byId("speed").ariaValueText = `${Number(this.speed.toPrecision(2))} steps a second`;
  }
}
