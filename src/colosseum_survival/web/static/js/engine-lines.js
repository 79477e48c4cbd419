// The engine's best lines, each a row of moves to click.

import { html, makeButton, update } from "./dom.js";

/** @import {Line} from "./types.js" */

const SHOWN_MOVES = 8;
const AIMING_MS = 1000;

/** The row that the user is aiming at keeps its moves. The others follow the search, so the best is always listed. */
export class EngineLines {
  /** @type {Line[]} */
  #latest = [];
  /** @type {Line[]} */
  #listed = [];
  /** @type {Element | null} The row on which the pointer has just moved. */
  #aimedAt = null;
  #timer = 0;

  /**
   * @param {HTMLElement} list
   * @param {(moves: string[]) => void} play
   */
  constructor(list, play) {
    this.list = list;
    this.play = play;
    for (const type of ["pointermove", "pointerdown"]) {
      list.addEventListener(type, ({ target }) => this.#aim(/** @type {Element} */ (target).closest("li")));
    }
    list.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.#aim(null));
    list.addEventListener("focusout", () => setTimeout(() => this.show(this.#latest)));
  }

  /** @param {Line[]} lines  None, when the position has changed. */
  show(lines) {
    const inUse = (/** @type {Element} */ row) => row === this.#aimedAt || row.querySelector(":focus-visible");
    const place = lines.length ? [...this.list.children].findIndex(inUse) : -1;
    const held = this.#listed[place];
    const others = lines.filter((line) => line.moves[0] !== held?.moves[0]);
    this.#latest = lines;
    this.#listed = held ? others.toSpliced(place, 0, held).slice(0, lines.length) : lines;
    update(this.list, ...this.#listed.map((line) => this.#row(line)));
  }

  /** @param {Element | null} row */
  #aim(row) {
    clearTimeout(this.#timer);
    this.#aimedAt = row;
    if (row) this.#timer = setTimeout(() => this.#aim(null), AIMING_MS);
    else this.show(this.#latest);
  }

  /** @param {Line} line */
  #row({ moves }) {
    const rank = this.#latest.findIndex((line) => line.moves[0] === moves[0]);
    const buttons = moves.slice(0, SHOWN_MOVES).map((move, index) => {
      return makeButton({ tabindex: index ? -1 : 0 }, () => this.play(moves.slice(0, index + 1)), move);
    });
    return html(
      "li",
      {},
      html("span", { class: rank ? "rank" : "rank first" }, rank < 0 ? "–" : `${rank + 1}`),
      html("b", {}, rank < 0 ? "Worse" : scoreText(this.#latest[rank])),
      html("span", { class: "line" }, ...buttons),
    );
  }
}

/**
 * The expected points of the side that is ahead. Only a proof is certain.
 * @param {Line} line
 */
export function scoreText({ proven, prospects }) {
  if (proven) return proven === "tie" ? "Tie" : `${proven.toUpperCase()} wins`;
  const percent = Math.min(99, Math.round(100 * Math.max(prospects, 1 - prospects)));
  return percent === 50 ? "Even" : `${prospects > 0.5 ? "A" : "B"} ${percent}%`;
}
