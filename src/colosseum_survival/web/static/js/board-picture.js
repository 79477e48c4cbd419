// Draws a frame. It takes no input: that is board.js.

import { svg } from "./dom.js";
import { PLAYERS } from "./game.js";
import { CELL, cellOf, centre, edgePath, hatchPath, SIDES, sideOf, squaresPath, wallOf } from "./geometry.js";

/** @import {Frame, Player} from "./types.js" */

/**
 * @typedef {object} Marks
 * @property {{move: string, from: string, player: Player} | null} [last]  The move that led here.
 * @property {boolean} [territory]  A finished game shows its zones in any case.
 * @property {Advice[]} [advice]  The best first.
 * @property {string} [cell]  A cell to draw the eye to.
 * @property {string | null} [gap]  An open edge to draw the eye to, as a move that would close it.
 */

/**
 * @typedef {object} Advice
 * @property {string} move
 * @property {string} label
 * @property {"good" | "bad" | "threat"} [kind]
 * @property {string} [from]  Where its arrow starts, if not at the pawn that is to move.
 */

export class BoardPicture {
  #size = 0;
  #ground = svg("g");
  #shading = svg("g");
  #walls = svg("g");
  #advice = svg("g");
  #pawns = { a: pawn("a"), b: pawn("b") };
  /** For what takes input. It lies over all the rest. */
  overlay = svg("g");
  root = svg("svg", { class: "board" }, this.#ground, this.#shading, this.#walls);

  constructor() {
    this.root.append(this.#pawns.a, this.#pawns.b, this.#advice, this.overlay);
  }

  /**
   * @param {Frame} frame
   * @param {Marks} marks
   */
  draw(frame, { last, territory, advice = [], cell, gap }) {
    if (frame.size !== this.#size) this.#drawGround(frame.size);
    this.root.dataset.position = frame.position;
    this.root.dataset.turn = frame.turn;
    this.#shading.replaceChildren(
      ...(territory || frame.outcome ? zones(frame) : []),
      ...(last && !frame.outcome ? trail(last) : []),
      ...(cell ? [svg("path", { class: "lit-cell", d: squaresPath([cell]) })] : []),
      ...(gap ? [svg("path", { class: "gap", "data-gap": gap, d: edgePath(gap, 12) })] : []),
    );
    this.#walls.replaceChildren(
      svg("rect", { class: "walls", width: frame.size * CELL, height: frame.size * CELL, rx: 3 }),
      svg("path", { class: "walls", d: frame.walls.map((wall) => edgePath(wall)).join("") }),
    );
    if (last) this.#walls.append(svg("path", { class: `new-wall ${last.player}`, d: edgePath(last.move, 3) }));
    for (const player of PLAYERS) {
      const { x, y } = centre(frame.pawns[player]);
      this.#pawns[player].style.transform = `translate(${x}px, ${y}px)`;
      this.#pawns[player].classList.toggle("to-move", !frame.outcome && frame.turn === player);
    }
    this.advise(frame, advice);
  }

  /**
   * @param {Frame} frame
   * @param {NonNullable<Marks["advice"]>} advice
   */
  advise(frame, advice) {
    const [arrows, walls] = [svg("g"), svg("g")];
    for (const [rank, { move, label, kind = "good", from = frame.pawns[frame.turn] }] of advice.entries()) {
      // Two moves may build one wall, and both labels must be seen.
      const sharers = advice.filter((each) => wallOf(each.move) === wallOf(move));
      const shift = 34 * (sharers.indexOf(advice[rank]) - (sharers.length - 1) / 2);
      const tone = { class: `advice ${kind}`, "data-rank": rank };
      arrows.prepend(svg("g", tone, arrow(from, move)));
      walls.prepend(svg("g", { ...tone, "data-advice": move }, ...labelledWall(move, label, shift)));
    }
    this.#advice.replaceChildren(arrows, walls);
  }

  /** @param {number} size */
  #drawGround(size) {
    this.#size = size;
    const span = size * CELL;
    const type = 5 + 2.2 * size; // coordinates keep about one size on the screen
    const [margin, padding] = [type * 2.1, type * 0.6];
    const numbers = [...Array(size).keys()];
    const chequer = numbers.flatMap((row) => numbers.filter((col) => (row + col) % 2).map((col) => `${row},${col}`));
    const labels = numbers.flatMap((number) => [
      svg("text", { x: (number + 0.5) * CELL, y: -margin / 2 - 2 }, `${number}`),
      svg("text", { x: -margin / 2 - 2, y: (number + 0.5) * CELL }, `${number}`),
    ]);
    this.root.setAttribute("viewBox", `${-margin} ${-margin} ${span + margin + padding} ${span + margin + padding}`);
    this.#ground.replaceChildren(
      svg("rect", { class: "floor", width: span, height: span }),
      svg("path", { class: "chequer", d: squaresPath(chequer) }),
      svg("g", { class: "coordinates", "font-size": type, "aria-hidden": true }, ...labels),
    );
  }
}

/**
 * A is round and B is square, so that colour is never needed to tell them apart.
 * @param {Player} player
 */
export function pawn(player) {
  /** @type {(radius: number, name: string) => SVGElement} */
  const shape = (radius, name) => {
    const rx = player === "a" ? radius : radius * 0.36;
    return svg("rect", { class: name, x: -radius, y: -radius, width: 2 * radius, height: 2 * radius, rx });
  };
  const radius = player === "a" ? 31 : 29;
  const letter = svg("text", {}, player.toUpperCase());
  return svg("g", { class: `pawn ${player}` }, shape(radius + 7, "ring"), shape(radius, "body"), letter);
}

/**
 * A's cells are tinted, and B's are hatched as well.
 * @param {Frame} frame
 */
function zones({ territory }) {
  const tints = PLAYERS.map((player) => svg("path", { class: `zone ${player}`, d: squaresPath(territory[player]) }));
  return [...tints, svg("path", { class: "hatch", d: hatchPath(territory.b) })];
}

/** @param {NonNullable<Marks["last"]>} last */
function trail({ move, from, player }) {
  const { x, y } = centre(from);
  return [
    svg("path", { class: "last-cell", d: squaresPath([cellOf(move)]) }),
    svg("circle", { class: `origin ${player}`, cx: x, cy: y, r: 22 }),
  ];
}

/**
 * An arrow to the move's cell, unless the pawn stays.
 * @param {string} from
 * @param {string} move
 */
function arrow(from, move) {
  const [start, end] = [centre(from), centre(move)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const d = length ? `M40 -5H${length - 30}v-12L${length} 0L${length - 30} 17v-12H40z` : "";
  return svg("path", { class: "shaft", d, transform: `translate(${start.x} ${start.y}) rotate(${degrees})` });
}

/**
 * @param {string} move
 * @param {string} label
 * @param {number} shift  Of the label, along the wall.
 */
function labelledWall(move, label, shift) {
  const { rows, cols } = SIDES[sideOf(move)];
  const x = centre(move).x + (cols ? (cols * CELL) / 2 : shift);
  const y = centre(move).y + (rows ? (rows * CELL) / 2 : shift);
  const wall = svg("path", { class: "wall", d: edgePath(move, 9) });
  return [wall, svg("circle", { cx: x, cy: y, r: 16 }), svg("text", { x, y }, label)];
}
