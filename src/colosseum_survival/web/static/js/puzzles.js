// Puzzles: a proven win to find, and to play out against the engine's defence.

import { Runner } from "./api.js";
import { Board } from "./board.js";
import { speak } from "./coach.js";
import { element } from "./dom.js";
import { Explanation } from "./explanation.js";
import { counted, Game, other, resultText } from "./game.js";
import { cellOf } from "./geometry.js";
import { MoveList } from "./move-list.js";
import { Notice } from "./notice.js";
import { PuzzleShelf } from "./puzzle-shelf.js";
import { open, showAddress } from "./route.js";
import { scrollToTop } from "./scrolling.js";
import { recall, remember } from "./storage.js";

/** @import {Puzzle, Verdict, Why} from "./types.js" */
/** @import {Task} from "./api.js" */
/** @import {Speech} from "./coach.js" */

const REPLY_PAUSE_MS = 450;

export class Puzzles {
  #notice = new Notice(element("puzzles-notice"));
  #loading = new Runner(this.#notice, () => this.#draw());
  #board = new Board(element("puzzles-board"));
  #list = new MoveList(element("puzzles-moves"), (ply) => this.#step(ply));
  #explanation = new Explanation(this.#notice, () => this.#draw());
  #shelf = new PuzzleShelf(this.#notice, (puzzle) => this.#open(puzzle));
  /** @type {Puzzle | undefined} */
  #puzzle;
  /** The moves that kept the win, and the replies to them. */
  #game = new Game([]);
  #ply = 0;
  /** @type {Why | null} The refutation or the solution whose line is open. */
  #why = null;
  /** @type {string | undefined} The cell of a winning move. */
  #hint;
  #hasSeenSolution = false;

  /** @param {URLSearchParams} query */
  enter(query) {
    const asked = query.get("position");
    this.#loading.run(async (task) => {
      await this.#shelf.load(task);
      const saved = recall("puzzle");
      const wanted = asked ? this.#shelf.find(asked) : undefined;
      const puzzle = wanted ?? this.#shelf.find(saved?.position) ?? this.#shelf.next();
      if (asked && !wanted) this.#notice.show(this.#loading, "That position is not among the puzzles here.");
      await this.#begin(task, puzzle, puzzle.position === saved?.position ? saved : {});
      this.#shelf.lookThroughPlay();
    });
  }

  leave() {
    this.#shelf.stop();
  }

  /** @param {string} key */
  press(key) {
    if (!this.#puzzle || this.#loading.isBusy) return false;
    if (this.#board.press(key) || this.#list.stepper.press(key)) return true;
    if (key === "u" || (key === "Escape" && this.#why)) this.#tryAgain();
    else if (key === "h" && !this.#why && !this.#game.end.outcome) this.#askForHint();
    else return false;
    return true;
  }

  /** @param {Puzzle} puzzle */
  #open(puzzle) {
    this.#loading.run((task) => this.#begin(task, puzzle, {}, true));
  }

  /**
   * @param {Task} task
   * @param {Puzzle} puzzle
   * @param {{moves?: string[], hasSeenSolution?: boolean}} saved
   */
  async #begin(task, puzzle, { moves = [], hasSeenSolution = false }, isNewAddress = false) {
    const game = await Game.load(task, puzzle.position, moves);
    this.#puzzle = puzzle;
    this.#hasSeenSolution = hasSeenSolution;
    this.#update(game);
    element("puzzles").classList.add("loaded"); // the shelf can scroll to the puzzle only once it is laid out
    this.#shelf.show(puzzle);
    showAddress("puzzles", { position: puzzle.position }, isNewAddress);
    scrollToTop("puzzles");
  }

  /** @param {Game} game */
  #update(game) {
    this.#explanation.close();
    this.#why = null;
    this.#hint = undefined;
    this.#game = game;
    this.#ply = game.moves.length;
    remember("puzzle", { position: game.start, moves: game.moves, hasSeenSolution: this.#hasSeenSolution });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string} move
   */
  #try(puzzle, move) {
    const game = this.#game;
    this.#board.preview(move);
    this.#loading.run(async (task) => {
      /** @type {[Verdict, void]} */
      const [{ accepted, why, reply }] = await Promise.all([
        task.ask("puzzles/attempt", { position: game.end.position, move }),
        task.pause(REPLY_PAUSE_MS),
      ]);
      if (accepted) this.#update(await game.after(task, reply ? [move, reply] : [move]));
      else await this.#explain(task, why);
      const { outcome } = this.#game.end;
      const isSolved = outcome?.winner === game.end.turn && !this.#hasSeenSolution;
      if (outcome || !accepted) this.#shelf.record(puzzle, isSolved ? "solved" : "tried");
      scrollToTop("puzzles");
    });
  }

  #askForHint() {
    this.#loading.run(async (task) => {
      this.#hint = cellOf((await task.ask("puzzles/solution", { position: this.#game.end.position })).move);
    });
  }

  /** @param {Puzzle} puzzle */
  #showSolution(puzzle) {
    this.#loading.run(async (task) => {
      const why = await task.ask("puzzles/solution", { position: this.#game.end.position });
      this.#hasSeenSolution = true;
      this.#update(this.#game);
      this.#shelf.record(puzzle, "tried");
      await this.#explain(task, why);
    });
  }

  /**
   * @param {Task} task
   * @param {Why} why
   */
  async #explain(task, why) {
    await this.#explanation.load(task, this.#game.end, why);
    this.#why = why;
  }

  /** From before a wrong move, or else from the start. */
  #tryAgain() {
    this.#loading.cancel();
    this.#update(this.#why ? this.#game : this.#game.upTo(0));
    this.#draw();
  }

  /** @param {number} ply */
  #step(ply) {
    if (this.#why) return this.#explanation.goTo(ply);
    this.#ply = ply;
    this.#draw();
  }

  #draw() {
    const [puzzle, game, ply] = [this.#puzzle, this.#game, this.#ply];
    element("puzzles").classList.toggle("waiting", this.#loading.isBusy);
    if (!puzzle || this.#loading.isBusy) return; // a move stays as it was made, until it is answered
    if (this.#why) this.#explanation.show(this.#board, this.#list, game.moves.length);
    else {
      const frame = game.frames[ply];
      const onMove = frame === game.end && !frame.outcome ? this.#try.bind(this, puzzle) : undefined;
      this.#board.show(frame, { last: game.lastMove(ply), cell: onMove && this.#hint }, { onMove });
      this.#list.show(game, ply);
    }
    speak(element("puzzles-coach"), this.#speech(puzzle));
  }

  /**
   * @param {Puzzle} puzzle
   * @returns {Speech}
   */
  #speech(puzzle) {
    const [{ moves, end, frames }, why] = [this.#game, this.#why];
    const [player, name] = [frames[0].turn, this.#shelf.nameOf(puzzle)];
    const next = () => this.#open(this.#shelf.next());
    const [again, solve] = [() => this.#tryAgain(), () => this.#showSolution(puzzle)];
    if (why) {
      const said = { text: why.text, ...this.#explanation.footnotes };
      if (!why.is_mistake)
        return { title: `${why.move} wins`, ...said, actions: { "Next puzzle": next, "Try again": again } };
      const actions = { "Try again": again, "Show the solution": solve };
      return { title: `✗ ${why.move} does not win`, tone: "bad", ...said, actions };
    }
    if (end.outcome) {
      const actions = { "Next puzzle": next, Analyse: () => open("analyse", { position: puzzle.position }) };
      const said = { text: `${resultText(end.outcome)}. ${solutionsText(puzzle)}`, aside: name, actions };
      const isWon = end.outcome.winner === player;
      return isWon ? { title: "✓ Solved", tone: "good", ...said } : { title: "The win slipped away", ...said };
    }
    const rest = {
      aside: name,
      actions: { Hint: () => this.#askForHint(), Solution: solve, Skip: next },
      isCalm: true,
    };
    const advice = this.#hint ? `A winning move goes to ${this.#hint}.` : "";
    if (this.#ply < moves.length) {
      return {
        title: "This is an earlier position",
        actions: { "Back to the puzzle": () => this.#step(moves.length) },
      };
    }
    if (moves.length) {
      const text = `${other(player).toUpperCase()} answers ${moves.at(-1)}. ${advice || "Keep going."}`;
      return { title: `✓ ${moves.at(-2)} keeps the win`, tone: "good", text, ...rest };
    }
    const text = `There is a forced win in ${counted(puzzle.length, "move")}. ${advice || "Pick a cell, then a side for the wall."}`;
    return { title: `${player.toUpperCase()} to move and win`, player, text, ...rest };
  }
}

/** @param {Puzzle} puzzle */
function solutionsText({ solutions, played }) {
  const all =
    solutions.length > 1 ? `The winning first moves are ${solutions.join("; ")}.` : `Only ${solutions[0]} wins.`;
  return played ? `${all} In the game, ${played} was played.` : all;
}
