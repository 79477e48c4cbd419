// The rules in one place, over whichever view is open. Their words are in index.html.

import { Runner } from "./api.js";
import { Board } from "./board.js";
import { button, element, html } from "./dom.js";
import { Game } from "./game.js";
import { Notice } from "./notice.js";

/** @import {Task} from "./api.js" */

const EXAMPLE = { start: "..r../...../...../..r../..r..:3,0:4,4:a", moves: ["2,2,r", "2,4,d", "1,2,r"] };

export class Rules {
  #dialog = /** @type {HTMLDialogElement} */ (element("rules"));
  #loading = new Runner(new Notice(element("rules-notice")));

  constructor() {
    button("rules-open").addEventListener("click", () => {
      this.#dialog.showModal();
      if (!this.#dialog.querySelector(".board")) this.#loading.run((task) => this.#illustrate(task));
    });
    this.#dialog.addEventListener("click", ({ target }) => target === this.#dialog && this.#dialog.close()); // beside it
  }

  get isOpen() {
    return this.#dialog.open;
  }

  /** @param {Task} task */
  async #illustrate(task) {
    const game = await Game.load(task, EXAMPLE.start, EXAMPLE.moves);
    const [walk, build, end] = [...this.#dialog.querySelectorAll("li")].map((rule) => {
      return new Board(rule.insertBefore(html("div", { inert: true }), rule.firstChild));
    });
    walk.show(game.frames[0], {}, { onMove: () => {}, countsSteps: true });
    build.show(game.frames[1], { last: game.lastMove(1) });
    end.show(game.end, { last: game.lastMove(game.moves.length) });
  }
}
