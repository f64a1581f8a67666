// The map and the agents, each on a canvas of its own, so that a frame redraws only the agents.

import { drawAgents, drawFollowed, drawGoal, radiusIn } from "crowd/draw-agents.js";
import { Camera, View } from "player/camera.js";
import { byId } from "player/dom.js";
import { Ground } from "player/draw-ground.js";
import { drawPortals } from "player/draw-routes.js";
import { drawRulers } from "player/draw-rulers.js";
import { Playhead } from "player/playhead.js";
import { bareSearch } from "player/search.js";
import { settings } from "player/settings.js";
import { blankContext } from "player/shapes.js";

export class Stage {
  #ground = new Ground();
  #mapShows = "";
  canvas = byId("agents");
  camera = new Camera();

  constructor(plan) {
    this.plan = plan;
    this.search = bareSearch({}, plan.maze);
    this.playhead = new Playhead(this.search);
  }

  view() {
    return new View(this.plan.maze, this.camera, this.canvas);
  }

  draw(time, palette, followed) {
    const { canvas, plan } = this;
    const context = blankContext(canvas);
    const frame = { view: this.view(), plan, time, palette };
    this.#drawMap(frame);
    if (followed !== null) drawFollowed(context, frame, followed);
    drawAgents(context, frame);
  }

  #drawMap(frame) {
    const { view, palette } = frame;
    const shows = [view.size, view.origin, view.scale, palette.floor].join();
    if (shows === this.#mapShows) return;
    this.#mapShows = shows;
    const canvas = byId("ground");
    [canvas.width, canvas.height] = view.size;
    const context = canvas.getContext("2d");
    const { search, playhead } = this;
    this.#ground.draw(context, { view, palette, search, playhead, path: [] });
    drawPortals(context, frame);
    for (let agent = 0; settings.opening.showsGoals && agent < this.plan.count; agent++)
      drawGoal(context, frame, agent);
    drawRulers(context, frame);
  }

  /** The agent nearest to a point of the canvas, if one is near enough; else null. */
  agentAt(point, time) {
    const view = this.view();
    let [nearest, least] = [null, radiusIn(view) + 6 * view.ratio];
    for (let agent = 0; agent < this.plan.count; agent++) {
      const [x, y] = this.plan.spotOf(agent, time, view);
      const apart = Math.hypot(x - point[0], y - point[1]);
      if (apart < least) [nearest, least] = [agent, apart];
    }
    return nearest;
  }
}
