// The codes of the steps that a search takes. events.py says what each means.

import { settings } from "player/settings.js";

const code = (name) => settings.steps.indexOf(name);

export const START = code("start");
export const DISCOVER = code("discover");
export const VISIT = code("visit");
export const IMPROVE = code("improve");
export const SCAN = code("scan");
export const BACKTRACK = code("backtrack");
export const FOUND = code("found");
export const DEEPEN = code("deepen");
export const STALE = code("skip-stale");

/** By code: 1 for a skip, whatever its reason. */
export const IS_SKIP = Uint8Array.from(settings.steps, (name) => name.startsWith("skip"));
