// Starts the one-file replay.

import { byId } from "player/dom.js";
import { readMaze } from "player/maze.js";
import { Player } from "player/player.js";
import { readSearch } from "player/search.js";
import { settings } from "player/settings.js";

const { opening } = settings;
const mazes = await Promise.all(opening.mazes.map(readMaze));
const searches = await Promise.all(
  opening.searches.map((search) => readSearch(search, mazes[search.maze])),
);

export const player = new Player();

const [{ algorithm }] = searches;
document.body.dataset.shows = algorithm === "route" ? "route" : algorithm ? "search" : "map";
byId("labels").value = opening.labels;
byId("heat").checked = opening.heat;
player.show(searches);
if (opening.speed) player.timeline.setVisitsPerSecond(opening.speed);
