// A board that takes moves, by pointer or by keyboard: first a cell, then one of its sides.

import { BoardPicture, pawn } from "./board-picture.js";
import { html, icon, makeButton, svg } from "./dom.js";
import { other } from "./game.js";
import { CELL, cellOf, centre, edgePath, neighbour, rowAndCol, SIDES, wallOf } from "./geometry.js";

/** @import {Frame} from "./types.js" */
/** @import {Marks} from "./board-picture.js" */

/**
 * What a click does. With none of these, the board only shows.
 * @typedef {object} Input
 * @property {(move: string) => void} [onMove]  Takes a legal move.
 * @property {(move: string) => void} [onEdge]  Takes any inner edge, as a move that names it.
 * @property {(cell: string) => void} [onCell]  Takes any cell.
 * @property {() => void} [onPick]  Hears that a cell was picked for a move, or dropped.
 * @property {boolean} [countsSteps]  Whether each cell in reach shows the steps to it, in place of a dot.
 */

const HELP =
  "Board. Arrow keys move the cursor and Enter picks a cell. Then an arrow key picks a side, or Escape none.";

export class Board {
  #picture = new BoardPicture();
  #speech = html("p", { class: "unseen", "aria-live": "polite" });
  #pad = html("div", { class: "side-pad", role: "group", "aria-label": "Side for the wall" });
  /** @type {Frame} */
  #frame = /** @type {any} */ (null);
  /** @type {Input} */
  #input = {};
  /** @type {string | null} */
  #picked = null;
  #cursor = "0,0";
  /** What the targets were last drawn from. To draw them again would lose a click that has begun. */
  #drawn = "";

  /** @param {HTMLElement} host */
  constructor(host) {
    const { root } = this.#picture;
    root.setAttribute("tabindex", "0");
    root.setAttribute("role", "application");
    root.setAttribute("aria-label", HELP);
    // A click leaves the focus off the board, so that the arrow keys go on stepping through the game.
    root.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    });
    root.addEventListener("click", (event) => this.#click(event));
    host.append(root, this.#pad, this.#speech);
  }

  /**
   * @param {Frame} frame
   * @param {Marks} marks
   * @param {Input} input
   */
  show(frame, marks, input = {}) {
    if (frame !== this.#frame || !input.onMove) this.#picked = null;
    if (frame.size !== this.#frame?.size || (input.onMove && frame !== this.#frame)) {
      this.#cursor = frame.pawns[frame.turn];
    }
    this.#frame = frame;
    this.#input = input;
    this.#picture.draw(frame, marks);
    this.#drawInput();
  }

  /**
   * Merely draw a move in, at once, while the server works out what follows from it.
   * @param {string} move
   */
  preview(move, territory = false) {
    const { pawns, walls, turn } = this.#frame;
    const changes = { pawns: { ...pawns, [turn]: cellOf(move) }, walls: [...walls, wallOf(move)], turn: other(turn) };
    this.show({ ...this.#frame, ...changes }, { last: { move, from: pawns[turn], player: turn }, territory });
  }

  get frame() {
    return this.#frame;
  }

  get hasPickedCell() {
    return !!this.#picked;
  }

  /** @param {NonNullable<Marks["advice"]>} advice */
  advise(advice) {
    this.#picture.advise(this.#frame, advice);
  }

  /**
   * @param {string} key
   * @returns {boolean}  Whether the key meant something here.
   */
  press(key) {
    const side = Object.keys(SIDES).find((name) => SIDES[name].key === key);
    if (this.#picked && side) this.#pickSide(`${this.#picked},${side}`);
    else if (this.#picked && key === "Escape") this.#pick(null);
    else if (document.activeElement !== this.#picture.root) return false;
    else if (side) this.#moveCursor(side);
    else if (key === "Enter" || key === " ") this.#pickCell(this.#cursor);
    else return false;
    return true;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const target = /** @type {Element} */ (event.target).closest("[data-move], [data-cell]");
    const { move, cell } = target instanceof SVGElement ? target.dataset : { move: undefined, cell: undefined };
    if (move) this.#pickSide(move);
    else if (cell) this.#pickCell(cell);
    else this.#pick(null);
  }

  /** @param {string} cell */
  #pickCell(cell) {
    this.#cursor = cell;
    if (this.#input.onCell) this.#input.onCell(cell);
    else this.#pick(cell !== this.#picked && this.#movesAt(cell).length ? cell : null);
  }

  /** @param {string} move */
  #pickSide(move) {
    if (!this.#movesAt(cellOf(move)).includes(move)) return;
    this.#pick(null);
    (this.#input.onMove ?? this.#input.onEdge)?.(move);
  }

  /** @param {string | null} cell */
  #pick(cell) {
    this.#picked = cell;
    this.#speech.textContent = cell ? `Picked ${cell}. Now pick a side.` : "";
    this.#drawInput();
    this.#input.onPick?.();
  }

  /** @param {string} side */
  #moveCursor(side) {
    const { pawns, size, moves } = this.#frame;
    const cell = neighbour(this.#cursor, side, size) ?? this.#cursor;
    const open = moves.filter((move) => cellOf(move) === cell).map((move) => SIDES[move.slice(-1)].name);
    const standing = { [pawns.a]: ", pawn A", [pawns.b]: ", pawn B" }[cell] ?? "";
    this.#speech.textContent = `${cell}${standing}, ${open.length ? `open ${open.join(", ")}` : "out of reach"}`;
    this.#cursor = cell;
    this.#drawInput();
  }

  /** @param {string} cell */
  #movesAt(cell) {
    if (this.#input.onMove) return this.#frame.moves.filter((move) => cellOf(move) === cell);
    const inner = Object.keys(SIDES).filter((side) => neighbour(cell, side, this.#frame.size));
    return this.#input.onEdge ? inner.map((side) => `${cell},${side}`) : [];
  }

  #drawInput() {
    const { onMove, onEdge, onCell, countsSteps } = this.#input;
    const { size, moves, steps, turn } = this.#frame;
    const state = [
      this.#frame.position,
      size,
      this.#picked,
      this.#cursor,
      !onMove,
      !onEdge,
      !onCell,
      countsSteps,
    ].join();
    if (state === this.#drawn) return;
    this.#drawn = state;
    const everyCell = Array.from({ length: size * size }, (_, index) => `${Math.floor(index / size)},${index % size}`);
    const cells = onMove ? [...new Set(moves.map(cellOf))] : onCell ? everyCell : [];
    const edges = onEdge ? everyCell.flatMap((cell) => this.#movesAt(cell)) : [];
    const sides = this.#picked ? this.#movesAt(this.#picked) : [];
    this.#picture.overlay.replaceChildren(
      ...cells.map((cell) => target(cell, onMove && cell !== this.#picked ? steps[cell] : 0, countsSteps)),
      ...edges.map((move) => handle(move, "edge")),
      ...(this.#picked && onMove ? [ghost(this.#picked, turn)] : []),
      ...sides.map((move) => handle(move, "side")),
      square(this.#cursor, "cursor"),
    );
    this.#drawPad(sides);
  }

  /**
   * Large buttons for the sides, since a cell on a phone can be narrower than a finger.
   * @param {string[]} moves
   */
  #drawPad(moves) {
    const buttons = ["l", "u", "d", "r"].map((side) => {
      const move = `${this.#picked},${side}`;
      const attributes = { disabled: !moves.includes(move), "aria-label": `Wall ${SIDES[side].name}`, class: side };
      return makeButton(attributes, () => this.#pickSide(move), icon("wall"));
    });
    this.#pad.replaceChildren(...(moves.length ? buttons : []));
  }
}

/**
 * @param {string} cell
 * @param {string} name
 */
function square(cell, name) {
  const { row, col } = rowAndCol(cell);
  return svg("rect", { class: name, x: col * CELL, y: row * CELL, width: CELL, height: CELL, rx: 10 });
}

/**
 * @param {string} cell
 * @param {number} steps  A cell of none gets no mark.
 * @param {boolean} [isCounted]
 */
function target(cell, steps, isCounted) {
  const { x, y } = centre(cell);
  const mark = isCounted ? svg("text", { x, y }, `${steps}`) : svg("circle", { cx: x, cy: y, r: 9 });
  return svg("g", { class: "target", "data-cell": cell }, square(cell, ""), ...(steps ? [mark] : []));
}

/**
 * @param {string} cell
 * @param {import("./types.js").Player} player
 */
function ghost(cell, player) {
  const { x, y } = centre(cell);
  return svg("g", { class: "ghost", transform: `translate(${x} ${y})` }, pawn(player));
}

/**
 * A wall to be, inside a larger area that takes the click. An edge's area is its quarter of the cell.
 * @param {string} move
 * @param {"side" | "edge"} kind
 */
function handle(move, kind) {
  const { x, y } = centre(move);
  const degrees = 90 * "urdl".indexOf(move.slice(-1));
  const d = kind === "side" ? "M-20 -20L-50 -50L-26 -78H26L50 -50L20 -20z" : "M0 0L-50 -50H50z";
  const area = svg("path", { class: "area", d, transform: `translate(${x} ${y}) rotate(${degrees})` });
  return svg("g", { class: kind, "data-move": move }, svg("path", { class: "bar", d: edgePath(move, 18) }), area);
}
