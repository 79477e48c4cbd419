// A small picture of the game's position at the node that the search has reached.

import { Runner } from "./api.js";
import { BoardPicture } from "./board-picture.js";
import { html } from "./dom.js";
import { Game } from "./game.js";

/** @import {Trace} from "./types.js" */

export class NodePosition {
  #board = new BoardPicture();

  /**
   * @param {HTMLElement} host
   * @param {import("./notice.js").Notice} notice
   */
  constructor(host, notice) {
    this.host = host;
    this.runner = new Runner(notice);
  }

  /**
   * @param {string | undefined} game  None for a typed tree.
   * @param {Trace} trace
   * @param {number} index
   */
  show(game, { nodes, states }, index) {
    this.runner.cancel();
    this.host.hidden = !game;
    if (!game) return;
    const { parent, move, title } = nodes[index];
    this.host.setAttribute("aria-label", `The position at ${title}: ${states[index]}`);
    if (game === "tictactoe") return this.host.replaceChildren(noughtsAndCrosses(states[index], move));
    this.runner.run(async (task) => {
      const played = await Game.load(task, states[parent ?? 0], move ? [move] : []);
      this.#board.draw(played.end, { last: played.lastMove(played.moves.length), territory: true });
      this.host.replaceChildren(this.#board.root);
    });
  }
}

/**
 * An empty cell shows its number, which is the move to it.
 * @param {string} state
 * @param {string} lastMove
 */
function noughtsAndCrosses(state, lastMove) {
  const cells = [...state].map((mark, cell) => {
    const classes = `${mark === "x" ? "max" : "min"} ${`${cell}` === lastMove ? "new" : ""}`;
    return mark === "." ? html("small", {}, `${cell}`) : html("b", { class: classes }, mark.toUpperCase());
  });
  return html("div", { class: "noughts" }, ...cells);
}
