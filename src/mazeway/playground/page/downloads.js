// Saves the maze as text, or the searches as a replay. The browser does the writing.

import { notify, reporting } from "page/notice.js";
import { withMoves } from "page/rules.js";
import { askAbout } from "page/server.js";
import { byId, element } from "player/dom.js";

async function download(maze, job, suffix, fields) {
  const { text } = await askAbout(maze, job, fields);
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: (maze.name.replace(/\.\w+$/, "") || "maze") + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function listenToDownloads(history, race) {
  // Text holds walls and endpoints alone, and the server refuses to drop the rest unasked.
  const action = reporting(async () => {
    const plain = { ...withMoves(history.maze, 4), costs: undefined, portals: [], wrap: false };
    await download(plain, "text", ".txt");
    notify("");
  });
  byId("save-maze").onclick = reporting(() => download(history.maze, "text", ".txt"), {
    label: "Save the walls and endpoints",
    action,
  });
  byId("save-replay").onclick = reporting(() =>
    download(history.maze, "replay", ".html", {
      name: history.maze.name,
      searches: race.wishes,
      labels: byId("labels").value,
      heat: byId("heat").checked,
    }),
  );
}
