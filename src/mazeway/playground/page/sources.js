// Where mazes come from: files, pasted text, generators and examples.

import { setValues, showField, valuesOf } from "page/forms.js";
import { notify, reporting } from "page/notice.js";
import { movementInWords, withMovementOf } from "page/rules.js";
import { ask } from "page/server.js";
import { readMaze } from "player/description.js";
import { byId, isTyping } from "player/dom.js";
import { settings } from "player/settings.js";

/** Reads the maze that `opened` in mazes.py wrote. */
export const receive = async ({ npz, about }) => ({ ...(await readMaze(npz)), ...about });

/** `work` is the `Work` that new mazes go into. */
export function listenToSources(work) {
  listenToFiles(work);
  listenToGenerator(work);
}

/** A file or an example has movement of its own. If that is a change, say so and offer the old. */
async function openAnswer(work, answer, offers = []) {
  const { history } = work;
  const [before, maze] = [history.maze, await receive(answer)];
  const [was, is] = [before, maze].map(movementInWords);
  work.open(maze, answer.searches);
  const notes = [...answer.notes, ...(is === was ? [] : [`it has ${is}`])];
  const restore = () => history.push(withMovementOf(before, history.maze));
  if (is !== was && withMovementOf(before, maze))
    offers = [...offers, { label: "Use the last maze’s movement", action: restore }];
  notify(notes.join("; "), { offers, holds: () => history.maze === maze });
}

function listenToGenerator(work) {
  const form = byId("generator");
  const tidy = () => {
    const { value } = form.elements.algorithm;
    showField(form, "density", value === "obstacles");
    showField(form, "loops", value !== "obstacles" && value !== "empty");
    showField(form, "thin", value !== "obstacles" && value !== "empty");
    showField(form, "seed", value !== "empty");
  };
  tidy();
  form.oninput = tidy;
  form.onsubmit = reporting(async () => {
    const plain = await receive(await ask("generate", valuesOf(form)));
    const [was, is] = [work.history.maze, plain].map(movementInWords);
    const moving = withMovementOf(work.history.maze, plain);
    work.open(moving ?? plain);
    if (is !== was) notify(moving ? `Kept ${was}` : `This maze cannot have ${was}: it has ${is}`);
  });
  for (const button of form.querySelectorAll("[data-example]")) {
    button.onclick = reporting(async () => {
      byId("new-dialog").close();
      await openAnswer(work, await ask("example", { name: button.dataset.example }));
    });
  }
}

function listenToFiles(work) {
  const legend = byId("reading");
  const reread = { label: "Read it another way", action: () => byId("reading-dialog").showModal() };
  let file = null;

  /** A file that can be read in several ways comes back with the settings for each. */
  const offersFor = ({ offers = [] }) => [
    ...offers.map(({ label, values }) => ({ label, action: () => readAs(values) })),
    reread,
  ];

  const read = reporting(async () => {
    const { maxBytes } = settings.opening;
    if (file.size >= maxBytes)
      throw new Error(`the playground opens files of under ${maxBytes >> 20} MB`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const answer = await ask("open", { name: file.name, ...valuesOf(legend) }, [bytes]);
    const notes = [`Opened ${file.name}`, ...answer.notes];
    await openAnswer(work, { ...answer, notes }, [reread]);
  }, offersFor);

  function readAs(values) {
    setValues(legend, { ...valuesOf(legend), ...values });
    read();
  }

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
