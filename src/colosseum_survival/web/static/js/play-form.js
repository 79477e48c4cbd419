// Play's form. It holds nothing of its own: it is drawn from the game on the board, and a change is handed to Play.

import { form, onSubmit, radios, select } from "./dom.js";

/** @typedef {Record<import("./types.js").Player, string>} Players  Each is an agent, or `HUMAN`. */

export const HUMAN = "human";

/** @param {Players} players */
export const isWatched = ({ a, b }) => a !== HUMAN && b !== HUMAN;

export class PlayForm {
  #form = form("play-setup");
  #side = radios(this.#form, "side");
  #size = select("play-size");
  #first = select("play-first");
  #opponent = select("play-opponent");
  #person = new Option("Another person", HUMAN);
  /** What was last drawn. To draw it again would disturb a menu that is open. */
  #shown = "";

  /**
   * @param {(size: number) => void} newGame
   * @param {(players: Players) => void} changePlayers
   */
  constructor(newGame, changePlayers) {
    onSubmit(this.#form, () => newGame(this.size));
    this.#form.addEventListener("change", ({ target }) => {
      this.#shown = "";
      if (target === this.#size) newGame(this.size);
      else changePlayers(this.playersFor(this.#side.value));
    });
  }

  get size() {
    return Number(this.#size.value);
  }

  /**
   * @param {Record<string, string>} names  By agent.
   * @param {string} usual
   */
  offer(names, usual) {
    const options = () => Object.entries(names).map(([agent, name]) => new Option(name, agent, false, agent === usual));
    this.#shown = "";
    this.#first.replaceChildren(...options());
    this.#opponent.replaceChildren(...options(), this.#person);
  }

  /**
   * @param {Players} players
   * @param {number} size
   */
  show({ a, b }, size) {
    if (this.#shown === `${a} ${b} ${size}`) return;
    this.#shown = `${a} ${b} ${size}`;
    const side = a === HUMAN ? "a" : b === HUMAN ? "b" : "watch";
    this.#form.dataset.side = this.#side.value = side;
    this.#size.value = String(size);
    this.#opponent.value = side === "b" ? a : b;
    if (side === "watch") this.#first.value = a;
    this.#person.disabled = side === "watch";
    /** @type {HTMLInputElement} */ (this.#side[1]).disabled = a === b && a === HUMAN; // two people play both sides
  }

  /**
   * @param {string} side  The person's, or "watch".
   * @returns {Players}
   */
  playersFor(side) {
    const [first, opponent] = [this.#first.value, this.#opponent.value];
    if (side === "watch") return { a: first, b: opponent === HUMAN ? first : opponent };
    return side === "a" ? { a: HUMAN, b: opponent } : { a: opponent, b: HUMAN };
  }
}
