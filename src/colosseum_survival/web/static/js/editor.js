// Sets up a position by hand, on Analyse's board.

import { button, element, form, onClicks, radios, select } from "./dom.js";
import { other, resultText, zonesText } from "./game.js";
import { wallOf } from "./geometry.js";
import { thisTab } from "./storage.js";

/** @import {Frame, Player} from "./types.js" */
/** @import {Board} from "./board.js" */
/** @typedef {Pick<Frame, "size" | "walls" | "pawns" | "turn">} Setup */

const MOST_UNDOS = 300;

export class Editor {
  #form = form("editor");
  /** @type {Frame} */
  #frame = /** @type {any} */ (null);
  /** @type {{position: string, earlier: Setup[]}} What Undo leads back through, from that position. */
  #edits = thisTab.get("edits") ?? { position: "", earlier: [] };

  /**
   * @param {Board} board
   * @param {(path: string, body: object, isFresh: boolean) => void} request  Asks for the changed position, and calls
   *   `show` with it. A fresh one does away with the last, which is to stay among the saved lines.
   */
  constructor(board, request) {
    this.board = board;
    this.request = request;
    onClicks("editor", {
      undo: () => this.undo(),
      clear: () => this.#frame.walls.length && this.#change({ walls: [] }, true),
      random: () => this.#randomise(),
    });
    this.#form.addEventListener("change", ({ target }) => {
      const turn = /** @type {Player} */ (radios(this.#form, "turn").value);
      if (target === select("editor-size")) this.#randomise();
      else if (turn === this.#frame.turn) this.show(this.#frame);
      else this.#change({ turn });
    });
  }

  /** @param {Frame} frame  Edits that led to another position can't be undone from this one. */
  begin(frame) {
    if (frame.position !== this.#edits.position) this.#edits.earlier = [];
  }

  undo() {
    const setup = this.#edits.earlier.pop();
    if (setup) this.#compose(setup, false);
  }

  /** @param {Frame} frame */
  show(frame) {
    this.#frame = frame;
    this.#edits.position = frame.position;
    thisTab.set("edits", this.#edits);
    button("editor-undo").setAttribute("aria-disabled", String(!this.#edits.earlier.length));
    button("editor-clear").setAttribute("aria-disabled", String(!frame.walls.length));
    element("editor-end").textContent = frame.outcome ? `${zonesText(frame)} ${resultText(frame.outcome)}.` : "";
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

  #randomise() {
    this.#keepForUndo();
    this.request("start", { size: Number(select("editor-size").value) }, true);
  }

  /** @param {Partial<Setup>} changes */
  #change(changes, isFresh = false) {
    this.#keepForUndo();
    this.#compose({ ...this.#frame, ...changes }, isFresh);
  }

  #keepForUndo() {
    const { size, walls, pawns, turn } = this.#frame;
    this.#edits.earlier = [...this.#edits.earlier, { size, walls, pawns, turn }].slice(-MOST_UNDOS);
  }

  /**
   * @param {Setup} setup
   * @param {boolean} isFresh
   */
  #compose({ size, walls, pawns, turn }, isFresh) {
    this.show({ ...this.#frame, size, walls, pawns, turn, outcome: null });
    this.request("compose", { size, walls, ...pawns, turn }, isFresh);
  }
}
