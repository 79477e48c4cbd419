// Sets up a position by hand, on Analyse's board.

import { button, form, radios, select } from "./dom.js";
import { other } from "./game.js";
import { wallOf } from "./geometry.js";

/** @import {Frame, Player} from "./types.js" */
/** @import {Board} from "./board.js" */

export class Editor {
  #form = form("editor");
  /** @type {Frame} */
  #frame = /** @type {any} */ (null);

  /**
   * @param {Board} board
   * @param {(path: string, body: object) => void} request  Asks for the changed position, and calls `show` with it.
   */
  constructor(board, request) {
    this.board = board;
    this.request = request;
    const randomise = () => request("start", { size: Number(select("editor-size").value) });
    button("editor-clear").addEventListener("click", () => this.#change({ walls: [] }));
    button("editor-random").addEventListener("click", randomise);
    this.#form.addEventListener("change", ({ target }) => {
      const turn = /** @type {Player} */ (radios(this.#form, "turn").value);
      if (target === select("editor-size")) randomise();
      else if (turn === this.#frame.turn) this.show(this.#frame);
      else this.#change({ turn });
    });
  }

  /** @param {Frame} frame */
  show(frame) {
    this.#frame = frame;
    radios(this.#form, "turn").value = frame.turn;
    select("editor-size").value = String(frame.size);
    const tool = radios(this.#form, "tool").value;
    /** @type {import("./board.js").Input} */
    const input =
      tool === "a" || tool === "b"
        ? { onCell: (cell) => this.#place(tool, cell) }
        : { onEdge: (move) => this.#toggle(wallOf(move)) };
    this.board.show(frame, {}, input);
  }

  /** @param {string} wall */
  #toggle(wall) {
    const { walls } = this.#frame;
    this.#change({ walls: walls.includes(wall) ? walls.filter((each) => each !== wall) : [...walls, wall] });
  }

  /**
   * A pawn put on the other changes places with it.
   * @param {Player} player
   * @param {string} cell
   */
  #place(player, cell) {
    const pawns = { ...this.#frame.pawns };
    if (pawns[other(player)] === cell) pawns[other(player)] = pawns[player];
    this.#change({ pawns: { ...pawns, [player]: cell } });
  }

  /** @param {Partial<Frame>} changes */
  #change(changes) {
    this.show({ ...this.#frame, ...changes });
    const { size, walls, pawns, turn } = this.#frame;
    this.request("compose", { size, walls, ...pawns, turn });
  }
}
