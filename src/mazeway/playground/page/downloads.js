// Saves the maze or a replay, and exports text or a picture. The browser does the writing.

import { notify, reporting } from "page/notice.js";
import { askAbout } from "page/server.js";
import { byId, element, setText } from "player/dom.js";
import { fromBase64 } from "player/packing.js";

const AND = new Intl.ListFormat("en-GB");

export function listenToDownloads(history, race, player) {
  /** `job` is also the file's suffix. */
  const download = reporting(async (job, fields) => {
    const { maze } = history;
    const { file, note } = await askAbout(maze, job, { searches: race.wishes, ...fields });
    const href = URL.createObjectURL(new Blob([fromBase64(file)]));
    const name = `${maze.name.replace(/\.\w+$/, "") || "maze"}.${job}`;
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    if (note) notify(note);
  });

  byId("save-maze").onclick = () => download("npz");
  byId("save-replay").onclick = () => download("html", player.display);
  // An export may hold less than the drawing, so the dialog says what before anything is written.
  byId("export").onclick = reporting(async () => {
    const losses = await askAbout(history.maze, "losses");
    for (const [job, lost] of Object.entries(losses)) {
      const warning = `Leaves out: ${AND.format(lost)}.`;
      setText(byId(`${job}-loses`), lost.length ? warning : "Holds the whole maze.");
      byId(`export-${job}`).onclick = () => download(job);
    }
    byId("export-dialog").showModal();
  });
  addEventListener("keydown", (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
    event.preventDefault();
    if (event.target.matches("input")) event.target.blur(); // so that a typed number counts
    download("npz");
  });
}
