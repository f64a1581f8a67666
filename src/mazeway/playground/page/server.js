// Requests to the local server, in the form that message.py reads.

import { descriptionOf } from "player/description.js";

/** Send `fields` and the bytes of some typed arrays. A refusal is thrown, with its reason. */
export async function ask(job, fields, arrays = []) {
  const parts = [new TextEncoder().encode(`${JSON.stringify(fields)}\n`), ...arrays];
  const body = new Uint8Array(parts.reduce((sum, part) => sum + part.byteLength, 0));
  let next = 0;
  for (const part of parts) {
    body.set(new Uint8Array(part.buffer, part.byteOffset, part.byteLength), next);
    next += part.byteLength;
  }
  const response = await fetch(job, { method: "POST", body }).catch(() => {
    throw new Error("the server does not answer; start it again with `mazeway play`");
  });
  const answer = await response
    .json()
    .catch(() => ({ error: "the server failed; its terminal says why" }));
  if (answer.error) throw Object.assign(new Error(answer.error), { offers: answer.offers });
  return answer;
}

/** As `ask`, with the maze as its grid's description, and the agent that moves in it. */
export function askAbout(maze, job, fields = {}) {
  const { keywords, arrays } = descriptionOf(maze);
  const layout = Object.entries(arrays).map(([name, { dtype, shape }]) => [name, dtype, shape]);
  const payload = Object.values(arrays).map(({ values }) => values);
  return ask(job, { keywords, arrays: layout, name: maze.name, ...maze.agent, ...fields }, payload);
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
