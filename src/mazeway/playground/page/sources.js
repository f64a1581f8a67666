// Where mazes come from: files, pasted text, generators and examples.

import { showField, valuesOf } from "page/forms.js";
import { notify, reporting } from "page/notice.js";
import { withRulesOf } from "page/rules.js";
import { ask } from "page/server.js";
import { byId, isTyping } from "player/dom.js";
import { readMaze } from "player/maze.js";
import { settings } from "player/settings.js";

/** Reads what `opened` in mazes.py wrote, and shows its notes. */
export async function receive({ maze, name, notes }, offer) {
  notify(notes.join("; "), offer);
  return { ...(await readMaze(maze)), name };
}

export function listenToSources(history) {
  const use = async (answer, offer) => {
    const maze = await receive(answer, offer);
    history.push(withRulesOf(history.maze, maze));
  };
  listenToFiles(use);
  listenToGenerator(use);
}

function listenToGenerator(use) {
  const form = byId("generator");
  const load = reporting(async (job, fields) => use(await ask(job, fields)));
  const tidy = () => {
    const { value } = form.elements.algorithm;
    showField(form, "density", value === "obstacles");
    showField(form, "loops", value !== "obstacles" && value !== "empty");
    showField(form, "seed", value !== "empty");
  };
  tidy();
  form.oninput = tidy;
  form.onsubmit = () => load("generate", valuesOf(form));
  byId("new").onclick = () => byId("new-dialog").showModal();
  for (const button of form.querySelectorAll("[data-example]")) {
    button.onclick = () => {
      byId("new-dialog").close();
      load("example", { name: button.dataset.example });
    };
  }
}

function listenToFiles(use) {
  const legend = byId("reading");
  const reread = { label: "Read it another way", action: () => byId("reading-dialog").showModal() };
  let file = null;

  const read = reporting(async () => {
    const { maxBytes } = settings.opening;
    if (file.size >= maxBytes)
      throw new Error(`the playground opens files of under ${maxBytes >> 20} MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const answer = await ask("open", { name: file.name, ...valuesOf(legend) }, [bytes]);
    await use({ ...answer, notes: [`Opened ${file.name}`, ...answer.notes] }, reread);
  }, reread);

  function open(chosen) {
    if (!chosen) return;
    file = chosen;
    legend.reset();
    read();
  }

  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => {
    open(target.files[0]);
    target.value = ""; // so that the same file can be chosen again
  };
  legend.onsubmit = read;
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer.files[0]);
  });
  addEventListener("paste", (event) => {
    if (isTyping(event)) return;
    const text = event.clipboardData.getData("text/plain");
    open(event.clipboardData.files[0] ?? (text && new File([text], "pasted.txt")));
  });
}
