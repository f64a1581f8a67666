// One search on the stage: its heading, its map, the step in words, and its frontier.

import { View } from "player/camera.js";
import { listenToCursor } from "player/cursor.js";
import { fromTemplate, setText } from "player/dom.js";
import { Ground } from "player/draw-ground.js";
import { drawLabels, drawMarks } from "player/draw-marks.js";
import {
  drawEndpoints,
  drawFrame,
  drawLevelChanges,
  drawPath,
  drawPortals,
  drawStep,
  drawStops,
} from "player/draw-routes.js";
import { drawRulers } from "player/draw-rulers.js";
import { FrontierRow } from "player/frontier.js";
import { listenToPointers } from "player/gestures.js";
import { cellAt, placeOf } from "player/maze.js";
import { Playhead } from "player/playhead.js";
import { settings } from "player/settings.js";
import { blankContext } from "player/shapes.js";
import { outcome, sentence } from "player/words.js";

export class Lane {
  #ground = new Ground();
  #rows = [];

  constructor(player) {
    this.player = player;
    this.node = fromTemplate("lane");
    this.canvas = this.part("map canvas");
    listenToPointers(this, player);
    listenToCursor(this, player);
    this.node.addEventListener("pointerdown", () => player.focus(this));
    this.part("title").addEventListener("click", () => player.focus(this));
    new ResizeObserver(() => player.draw()).observe(this.part("map"));
  }

  part(name) {
    return this.node.querySelector(`.${name}`);
  }

  /** A search's `offer` is a button by its last sentence: a `label`, and an `action` to run. */
  show(search) {
    this.search = search;
    this.playhead = new Playhead(search);
    setText(this.part("title"), search.title?.replace(/ search\b/, "") ?? "Map");
    setText(
      this.part("details"),
      [...search.details, search.variant, search.smoothed].filter(Boolean).join(", "),
    );
    setText(this.part("offer"), search.offer?.label ?? "");
    this.part("offer").onclick = search.offer?.action;
    this.node.classList.toggle("failed", Boolean(search.error));
    const { frontiers } = search.script;
    while (this.#rows.length < frontiers.length) {
      this.#rows.push(new FrontierRow(this.#rows.length, this.player));
      this.part("frontiers").append(this.#rows.at(-1).node);
    }
    this.#rows.forEach((row, side) => (row.node.hidden = side >= frontiers.length));
  }

  view() {
    return new View(this.search.maze, this.player.camera, this.canvas);
  }

  drawMap(display) {
    const { canvas, search, playhead } = this;
    const context = blankContext(canvas);
    const view = this.view();
    const frame = { view, search, playhead, ...display, ...this.#path() };
    const pixels = this.#ground.draw(context, frame);
    drawMarks(context, frame, pixels);
    drawPortals(context, frame);
    drawPath(context, frame);
    drawLabels(context, frame, pixels);
    drawStops(context, frame);
    drawEndpoints(context, frame);
    drawLevelChanges(context, frame);
    drawStep(context, frame);
    if (display.highlighted !== null) {
      drawFrame(context, view, display.highlighted, display.palette.start, view.length(0.07, 2));
    }
    if (display.cursor !== null) {
      drawFrame(context, view, display.cursor, "#fff", view.length(0.11, 4));
      drawFrame(context, view, display.cursor, display.palette.start, view.length(0.08, 3));
    }
    drawRulers(context, frame);
  }

  /** The route at the end; before that, the way to the cell being expanded. */
  #path() {
    const { search, playhead } = this;
    if (playhead.finished && !search.truncated)
      return { path: search.route?.path ?? [], arrived: true };
    const { script, recording } = search;
    const trail = script.trail ? recording.trail(playhead.current) : [];
    return {
      path: script.trail === "jumps" ? withBends(search.maze, [...trail]) : trail,
      arrived: recording.step(playhead.event)?.kind === settings.kinds.FOUND,
    };
  }

  drawWords() {
    const { search, playhead } = this;
    const said = search.recording.length ? sentence(search, playhead) : "";
    // A screen reader says each step taken by hand, but not each that plays by.
    const isHeard = this === this.player.focused && !this.player.transport.playing;
    this.part("sentence").ariaLive = isHeard ? "polite" : "off";
    setText(this.part("sentence"), search.error ?? said);
    setText(this.part("outcome"), outcome(search, playhead));
    this.part("outcome").classList.toggle(
      "reached",
      playhead.finished && Boolean(search.route?.found),
    );
    this.part("offer").hidden = !search.offer || !playhead.finished;
    search.script.frontiers.forEach((_, side) => this.#rows[side].draw(search, playhead));
  }
}

/** A jump goes diagonally as far as it can, and then straight. */
function withBends(maze, jumpPoints) {
  return jumpPoints.flatMap((cell, i) => {
    const [from, to] = [placeOf(maze, cell), placeOf(maze, jumpPoints[i + 1] ?? cell)];
    const gaps = to.map((end, axis) => end - from[axis]);
    const diagonal = Math.min(...gaps.map(Math.abs));
    const bend = from.map((start, axis) => start + Math.sign(gaps[axis]) * diagonal);
    return [cell, cellAt(maze, bend)];
  });
}
