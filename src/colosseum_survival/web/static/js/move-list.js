// A game's moves in two columns, A's and B's, with buttons to step through them.

import { html, makeButton, reveal } from "./dom.js";
import { Stepper } from "./stepper.js";

/** @import {Game} from "./game.js" */
/** @typedef {{text: string, kind: string, title: string}} Tag */

export class MoveList {
  #list = html("div", { class: "moves", role: "group", "aria-label": "Moves" });

  /**
   * @param {HTMLElement} host
   * @param {(ply: number) => void} go
   */
  constructor(host, go) {
    const buttons = html("div", { class: "stepper" });
    this.go = go;
    this.stepper = new Stepper(buttons, go);
    host.append(this.#list, buttons);
  }

  /**
   * @param {Game} game
   * @param {number} ply  How many moves have been played on the board that is shown.
   * @param {(index: number) => Tag[]} tagsOf
   */
  show(game, ply, tagsOf = () => []) {
    const hadFocus = this.#list.contains(document.activeElement);
    const items = game.moves.flatMap((move, index) => {
      const tags = tagsOf(index).map(({ text, kind, title }) => html("span", { class: `tag ${kind}`, title }, text));
      const attributes = {
        class: game.frames[index].turn,
        "aria-current": index + 1 === ply,
        tabindex: index + 1 === Math.max(ply, 1) ? 0 : -1,
      };
      return makeButton(attributes, () => this.go(index + 1), html("small", {}, `${index + 1}`), move, ...tags);
    });
    this.#list.replaceChildren(...items);
    this.stepper.show(ply, game.moves.length);
    const current = items[Math.max(0, ply - 1)] ?? null;
    reveal(this.#list, items[ply] ?? null); // the move about to be played, which Replay may be speaking of
    reveal(this.#list, current);
    if (hadFocus) current?.focus({ preventScroll: true });
  }
}
