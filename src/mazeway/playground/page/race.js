// The list of searches to run, each with the options that its algorithm takes.

import { firstProblem, setValues, showField, valuesOf } from "page/forms.js";
import { byId, fromTemplate } from "player/dom.js";
import { hasSides } from "player/maze.js";
import { settings } from "player/settings.js";

const { algorithms, maxSearches, usualSearches } = settings.opening;
const ADDED_IN_TURN = ["bfs", "dfs", "astar", "greedy"];

export class Race {
  #lettered = true;

  /** `onChange` gets the index of the search that was added or changed. */
  constructor(onChange) {
    this.onChange = onChange;
    byId("add-search").onclick = () => {
      const racing = this.wishes.map(({ algorithm }) => algorithm);
      this.#add({ algorithm: ADDED_IN_TURN.find((algorithm) => !racing.includes(algorithm)) });
      onChange(racing.length);
    };
  }

  get cards() {
    return [...byId("searches").children];
  }

  /** Each search, as keywords for the server. `problem` tells of a field that cannot be used. */
  get wishes() {
    return this.cards.map((card) => ({ ...valuesOf(card), problem: firstProblem(card) }));
  }

  /** Put saved searches in the list. One may name a function that this server was not given. */
  set wishes(saved) {
    const known = saved.filter((wish) => Object.hasOwn(algorithms, wish?.algorithm));
    byId("searches").replaceChildren();
    for (const wish of (known.length ? known : usualSearches).slice(0, maxSearches))
      this.#add(wish);
  }

  change(index, changes) {
    setValues(this.cards[index], { ...this.wishes[index], ...changes });
    this.#tidy();
    this.onChange(index);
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

  #add(wish) {
    const card = fromTemplate("search");
    setValues(card, wish);
    card.oninput = () => {
      this.#tidy();
      this.onChange(this.cards.indexOf(card));
    };
    card.querySelector(".remove").onclick = () => {
      card.remove();
      this.#tidy();
      byId("add-search").focus();
      this.onChange(0);
    };
    byId("searches").append(card);
    this.#tidy();
  }

  #tidy() {
    for (const card of this.cards) {
      const { options } = algorithms[card.querySelector("[name=algorithm]").value];
      for (const { name } of card.querySelectorAll(".options [name]")) {
        showField(card, name, options.includes(name) && (name !== "order" || this.#lettered));
      }
    }
    byId("add-search").hidden = this.cards.length === maxSearches;
  }
}
