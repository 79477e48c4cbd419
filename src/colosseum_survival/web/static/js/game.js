// A game as the server described it: its moves, and a frame before and after each.

/** @import {Frame, Player} from "./types.js" */
/** @import {Task} from "./api.js" */

/** @type {(player: Player) => Player} */
export const other = (player) => (player === "a" ? "b" : "a");

/** @type {Player[]} */
export const PLAYERS = ["a", "b"];

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export class Game {
  /**
   * @param {Frame[]} frames  One more than the moves.
   * @param {string[]} moves
   */
  constructor(frames, moves = []) {
    this.frames = frames;
    this.moves = moves;
  }

  /**
   * @param {Task} task
   * @param {string} start
   * @param {string[]} moves
   */
  static async load(task, start, moves = []) {
    const answer = await task.ask("game", { start, moves });
    return new Game(answer.frames, answer.moves); // in the one spelling that the page reads
  }

  /**
   * @param {Task} task
   * @param {number} size
   */
  static async random(task, size) {
    return new Game([await task.ask("start", { size })]);
  }

  get start() {
    return this.frames[0].position;
  }

  get end() {
    return this.frames[this.moves.length];
  }

  /**
   * @param {string} position
   * @returns {number}  How many moves lead to it, or -1.
   */
  plyOf(position) {
    return this.frames.findIndex((frame) => frame.position === position);
  }

  /** @param {number} ply */
  upTo(ply) {
    return new Game(this.frames.slice(0, ply + 1), this.moves.slice(0, ply));
  }

  /**
   * @param {Task} task
   * @param {string[]} moves
   */
  async after(task, moves) {
    const rest = await Game.load(task, this.end.position, moves);
    return new Game([...this.frames, ...rest.frames.slice(1)], [...this.moves, ...rest.moves]);
  }

  /**
   * The move that led to a frame.
   * @param {number} ply
   */
  lastMove(ply) {
    if (ply === 0) return null;
    const { turn, pawns } = this.frames[ply - 1];
    return { move: this.moves[ply - 1], from: pawns[turn], player: turn };
  }
}

/**
 * Why a finished position is one, and how it is counted.
 * @param {Frame} frame
 */
export function zonesText({ size, territory: { a, b } }) {
  const rest = a.length + b.length < size * size ? " The rest count for nobody." : "";
  return `No path joins the pawns. A's zone has ${counted(a.length, "cell")}, and B's has ${b.length}.${rest}`;
}

/**
 * The result in words, such as "A wins, 20 to 16".
 * @param {NonNullable<Frame["outcome"]>} outcome
 * @param {(winner: Player) => string} wins
 */
export function resultText({ winner, cells }, wins = (player) => `${player.toUpperCase()} wins`) {
  return winner ? `${wins(winner)}, ${Math.max(...cells)} to ${Math.min(...cells)}` : `A tie, ${cells[0]} each`;
}
