// The reason for a mistake or a hint: its marks on the board, and the line that bears it out.

import { Runner } from "./api.js";
import { Game, resultText } from "./game.js";
import { cellOf } from "./geometry.js";

/** @import {Marks} from "./board-picture.js" */
/** @import {Frame, Why} from "./types.js" */
/** @import {Task} from "./api.js" */

const REPLY_PAUSE_MS = 700;

/** While its line is open, a view gives it the board and the list of moves. */
export class Explanation {
  /** @type {{why: Why, game: Game, step: number} | null} */
  #line = null;
  #loading;
  #replying = 0;

  /**
   * @param {import("./notice.js").Notice} notice
   * @param {() => void} draw
   */
  constructor(notice, draw) {
    this.#loading = new Runner(notice);
    this.draw = draw;
  }

  get isOpen() {
    return !!this.#line;
  }

  /**
   * @param {Frame} frame  Before the move.
   * @param {Why} why
   */
  open(frame, why) {
    this.#loading.run((task) => this.load(task, frame, why).then(this.draw));
  }

  /**
   * Open the line after its first move, and a moment later play the reply. The user steps through the rest.
   * @param {Task} task
   * @param {Frame} frame
   * @param {Why} why
   */
  async load(task, frame, why) {
    this.#line = { why, game: await Game.load(task, frame.position, [why.move, ...why.line]), step: 1 };
    if (why.line.length) this.#replying = setTimeout(() => this.goTo(2), REPLY_PAUSE_MS);
  }

  close() {
    this.#loading.cancel();
    clearTimeout(this.#replying);
    this.#line = null;
  }

  /** @param {number} step */
  goTo(step) {
    clearTimeout(this.#replying);
    if (this.#line) this.#line.step = step;
    this.draw();
  }

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./move-list.js").MoveList} list
   * @param {number} played  How many moves of the game came before the line.
   */
  show(board, list, played) {
    if (!this.#line) return;
    const { why, game, step } = this.#line;
    board.show(game.frames[step], { last: game.lastMove(step), ...marksOf(why, game.frames[step], step) });
    const tag = { text: "◆", kind: "point", title: "The sentence speaks of the position after this move" };
    list.show(game, step, (at) => (at + 1 === why.step ? [tag] : []), played);
  }

  /** What to say under the sentence: where the line leads, and what is marked now. */
  get footnotes() {
    if (!this.#line) return {};
    const { why, game, step } = this.#line;
    const { outcome } = game.end;
    const place = `Move ${step} of ${game.moves.length} in the line`;
    const aside = outcome ? `${place}, which ends: ${resultText(outcome)}.` : `${place} that the engine expects.`;
    return { aside, marks: marksOf(why, game.frames[step], step) };
  }
}

/**
 * What to mark after so many moves of the line. What the move leads to at once is marked before it too.
 * @param {Why} why
 * @param {Frame} frame
 * @returns {Marks}
 */
export function marksOf({ kind, move, better, threat, threat_by, gap, step: spokenOf, is_mistake }, frame, step = 0) {
  /** @type {NonNullable<Marks["advice"]>} */
  const advice = [];
  const good = is_mistake ? better : move;
  if (step === 0 && good) advice.push({ move: good, label: "!" });
  if (step === 0 && is_mistake) advice.push({ move, label: "?", kind: "bad" });
  const isEarly = step === 0 && spokenOf === 1;
  if (step !== spokenOf && !isEarly) return { advice };
  if (threat && threat_by) {
    const from = isEarly && threat_by === frame.turn ? cellOf(move) : frame.pawns[threat_by];
    advice.push({ move: threat, label: "×", kind: "threat", from });
  }
  return { advice, gap, ...(kind === "room" && !isEarly && { territory: true }) };
}
