// A game's moves in two columns, A's and B's, with buttons to step through them.

import { html, makeButton, update } from "./dom.js";
import { reveal } from "./scrolling.js";
import { Stepper } from "./stepper.js";

/** @import {Game} from "./game.js" */
/** @typedef {{text: string, kind: string, title: string}} Tag */

const READING_MS = 3000;

export class MoveList {
  #list = html("div", { class: "moves scrolls", role: "group", "aria-label": "Moves" });
  #shown = { start: "", count: 0, ply: -1 };
  #heldUntil = 0;

  /**
   * @param {HTMLElement} host
   * @param {(ply: number) => void} go
   * @param {HTMLElement} buttons  Where they go, if not under the list.
   */
  constructor(host, go, buttons = html("div", { class: "stepper" })) {
    this.go = go;
    this.stepper = new Stepper(buttons, go);
    host.append(this.#list, ...(buttons.isConnected ? [] : [buttons]));
    for (const type of ["pointermove", "pointerdown", "touchmove", "wheel"]) {
      const hold = () => {
        this.#heldUntil = performance.now() + READING_MS;
      };
      this.#list.addEventListener(type, hold, { passive: true });
    }
  }

  /**
   * @param {Game} game
   * @param {number} ply  How many moves have been played on the board that is shown.
   * @param {(index: number) => Tag[]} tagsOf
   * @param {number} played  How many moves came before these.
   */
  show(game, ply, tagsOf = () => [], played = 0) {
    const [list, before] = [this.#list, this.#shown];
    const items = game.moves.flatMap((move, index) => {
      const tags = tagsOf(index).map(({ text, kind, title }) => html("span", { class: `tag ${kind}`, title }, text));
      const attributes = {
        class: game.frames[index].turn,
        "aria-current": index + 1 === ply,
        tabindex: index + 1 === Math.max(ply, 1) ? 0 : -1,
      };
      return makeButton(
        attributes,
        () => this.go(index + 1),
        html("small", {}, `${played + index + 1}`),
        move,
        ...tags,
      );
    });
    update(list, ...items);
    this.stepper.show(ply, game.moves.length);
    this.#shown = { start: game.start, count: game.moves.length, ply };
    if (game.start === before.start && ply === before.ply) return;
    // A new move takes neither the focus nor the list from someone who is reading it.
    const hasGrown = game.start === before.start && game.moves.length > before.count;
    if (hasGrown && performance.now() < this.#heldUntil) return;
    const current = /** @type {HTMLElement | undefined} */ (list.children[Math.max(0, ply - 1)]);
    reveal(list, list.children[ply]); // the move about to be played, which Replay may be speaking of
    reveal(list, current);
    if (!hasGrown && list.contains(document.activeElement)) current?.focus({ preventScroll: true });
  }
}
