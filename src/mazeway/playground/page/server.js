// Requests to the local server, in the form that message.py reads.

import { hasDiagonals, placeOf } from "player/maze.js";

/** Send `fields` and the bytes of some typed arrays. A refusal is thrown, with its reason. */
export async function ask(job, fields, arrays = []) {
  const parts = [new TextEncoder().encode(`${JSON.stringify(fields)}\n`), ...arrays];
  const body = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0));
  let next = 0;
  for (const part of parts) {
    body.set(new Uint8Array(part.buffer), next);
    next += part.byteLength;
  }
  const response = await fetch(job, { method: "POST", body }).catch(() => {
    throw new Error("the server does not answer; start it again with `mazeway play`");
  });
  const answer = await response
    .json()
    .catch(() => ({ error: "the server failed; its terminal says why" }));
  if (answer.error) throw new Error(answer.error);
  return answer;
}

export function askAbout(maze, job, fields = {}) {
  const { rows, cols, walls, exits, costs, moves, corners, diagonal_cost, wrap, order } = maze;
  const place = (cell) => placeOf(maze, cell);
  const described = {
    ...{ rows, cols, moves, wrap, order },
    ...(hasDiagonals(maze) && { corners, diagonal_cost }),
    ...{ walls: true, exits: Boolean(exits), costs: Boolean(costs) },
    start: place(maze.start),
    goal: maze.goals.map(place),
    portals: maze.portals.map(({ from, to, cost }) => [place(from), place(to), cost]),
  };
  const agent = { radius: maze.radius, soft_cost: maze.soft_cost };
  return ask(job, { maze: described, ...agent, ...fields }, [walls, exits, costs].filter(Boolean));
}

/** Wraps slow work so that calls made while it runs become one more run, after it. */
export function oneAtATime(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
