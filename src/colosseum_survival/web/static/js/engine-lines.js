// The engine's best lines, each a row of moves to click.

import { html, makeButton } from "./dom.js";

/** @import {Line} from "./types.js" */

const SHOWN_MOVES = 8;

/** While the pointer or the keyboard is on the list, no move changes its place. Ranks and scores still follow. */
export class EngineLines {
  /** @type {Line[]} */
  #latest = [];
  /** @type {Line[]} */
  #listed = [];
  #isPointedAt = false;

  /**
   * @param {HTMLElement} list
   * @param {(moves: string[]) => void} play
   */
  constructor(list, play) {
    this.list = list;
    this.play = play;
    for (const type of ["pointerenter", "pointerleave"]) {
      list.addEventListener(type, () => {
        this.#isPointedAt = type === "pointerenter";
        this.show(this.#latest);
      });
    }
    list.addEventListener("focusout", () => setTimeout(() => this.show(this.#latest)));
  }

  /** @param {Line[]} lines  None, when the position has changed. */
  show(lines) {
    this.#latest = lines;
    const isInUse = this.#isPointedAt || this.list.querySelector(":focus-visible");
    if (lines !== this.#listed && !(isInUse && lines.length && this.#listed.length)) {
      this.#listed = lines;
      this.list.replaceChildren(...lines.map((line) => this.#row(line)));
    }
    for (const [index, { moves }] of this.#listed.entries()) {
      const rank = lines.findIndex((line) => line.moves[0] === moves[0]);
      const [label, score] = this.list.children[index].children;
      label.textContent = rank < 0 ? "–" : `${rank + 1}`;
      label.classList.toggle("first", rank === 0);
      score.textContent = rank < 0 ? "Worse" : scoreText(lines[rank]);
    }
  }

  /** @param {Line} line */
  #row({ moves }) {
    const buttons = moves.slice(0, SHOWN_MOVES).map((move, index) => {
      return makeButton({ tabindex: index ? -1 : 0 }, () => this.play(moves.slice(0, index + 1)), move);
    });
    return html("li", {}, html("span", { class: "rank" }), html("b"), html("span", { class: "line" }, ...buttons));
  }
}

/** @param {Line} line */
export function scoreText({ proven, lead }) {
  if (proven) return proven === "tie" ? "Tie" : `${proven.toUpperCase()} wins`;
  const leader = lead > 0 ? "A" : "B";
  if (Math.abs(lead) >= 900) return `${leader} ≫`;
  return Math.abs(lead) < 0.05 ? "Even" : `${leader} +${Math.abs(lead).toFixed(1)}`;
}
