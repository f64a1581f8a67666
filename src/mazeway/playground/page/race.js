// The list of searches to run, each with the options that its algorithm takes.

import { showField, valuesOf } from "page/forms.js";
import { byId, fromTemplate } from "player/dom.js";
import { hasSides } from "player/maze.js";
import { settings } from "player/settings.js";

const { algorithms, maxSearches } = settings.opening;
const ADDED_IN_TURN = ["bfs", "dfs", "astar", "greedy"];

export class Race {
  #lettered = true;

  /** `onChange` gets the index of the search that was added or changed. */
  constructor(onChange) {
    this.onChange = onChange;
    byId("add-search").onclick = () => {
      const racing = this.wishes.map(({ algorithm }) => algorithm);
      this.#add(ADDED_IN_TURN.find((algorithm) => !racing.includes(algorithm)));
      onChange(racing.length);
    };
    this.#add(ADDED_IN_TURN[0]);
  }

  get cards() {
    return [...byId("searches").children];
  }

  /** Each search, as keywords for the server. */
  get wishes() {
    return this.cards.map(valuesOf);
  }

  /** Letters can order only the moves of a square grid. */
  suit(maze) {
    this.#lettered = hasSides(maze);
    this.#tidy();
  }

  /** Only the search in focus shows its options. */
  unfold(index) {
    this.cards.forEach((card, other) => card.classList.toggle("unfolded", other === index));
  }

  #add(algorithm) {
    const card = fromTemplate("search");
    card.querySelector("[name=algorithm]").value = algorithm;
    card.oninput = () => {
      this.#tidy();
      this.onChange(this.cards.indexOf(card));
    };
    card.querySelector(".remove").onclick = () => {
      card.remove();
      this.#tidy();
      this.onChange(0);
    };
    byId("searches").append(card);
    this.#tidy();
  }

  #tidy() {
    for (const card of this.cards) {
      const taken = algorithms[card.querySelector("[name=algorithm]").value];
      for (const { name } of card.querySelectorAll(".options [name]")) {
        showField(card, name, taken.includes(name) && (name !== "order" || this.#lettered));
      }
    }
    byId("add-search").hidden = this.cards.length === maxSearches;
  }
}
