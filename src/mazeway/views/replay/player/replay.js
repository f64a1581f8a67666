// Starts the one-file replay.

import { readMaze } from "player/description.js";
import { Player } from "player/player.js";
import { readTerrain, readSearch } from "player/search.js";
import { settings } from "player/settings.js";

const { opening } = settings;
const stored = document.querySelectorAll("script[type='application/x-mazeway-grid']");

/** A maze is drawn from the grid that the page stores, unless it brings a flat one of its own. */
const mazes = await Promise.all(
  opening.mazes.map(async ({ npz, ...maze }, index) => ({
    ...(await readMaze(npz ?? stored[index].textContent)),
    ...maze,
  })),
);
const terrain = await readTerrain(opening.terrain);
const searches = await Promise.all(
  opening.searches.map(({ maze, ends, ...search }) =>
    readSearch(search, { ...mazes[maze], ...ends }, terrain),
  ),
);

export const player = new Player();

document.body.dataset.shows = opening.shows;
player.display = opening.display;
player.show(searches);
