// Another try at a move that the review found wanting.

import { Runner } from "./api.js";
import { speak } from "./coach.js";
import { Explanation } from "./explanation.js";

/** @import {Frame, Mistake, Verdict} from "./types.js" */

export class Retry {
  /** @type {Verdict | null} */
  #verdict = null;
  /** The move that awaits its verdict. */
  #tried = "";
  #judging;

  /**
   * @param {Mistake} mistake
   * @param {Frame} frame  Before the mistake.
   * @param {import("./notice.js").Notice} notice
   * @param {() => void} draw
   */
  constructor(mistake, frame, notice, draw) {
    this.mistake = mistake;
    this.frame = frame;
    this.draw = draw;
    this.explanation = new Explanation(notice, draw);
    this.#judging = new Runner(notice, draw);
  }

  end() {
    this.#judging.cancel();
    this.explanation.close();
    this.#verdict = null;
  }

  /**
   * @param {import("./board.js").Board} board
   * @param {import("./move-list.js").MoveList} list
   * @param {HTMLElement} card
   * @param {{answer: () => void, next?: () => void, leave: () => void}} exits
   */
  show(board, list, card, { answer, next, leave }) {
    const [{ frame, mistake, explanation }, verdict] = [this, this.#verdict];
    if (verdict) {
      explanation.show(board, list, mistake.ply);
      const again = () => {
        this.end();
        this.draw();
      };
      const actions = verdict.accepted
        ? { "Next mistake": next, "Back to the game": leave }
        : { "Try again": again, "Show the answer": answer };
      const { move } = verdict.why;
      const refusal = move === mistake.move ? "is what was played" : "is not good enough";
      const title = verdict.accepted ? `✓ ${move} is a good move` : `✗ ${move} ${refusal}`;
      const tone = verdict.accepted ? "good" : "bad";
      return speak(card, { title, tone, text: verdict.why.text, ...explanation.footnotes, actions });
    }
    const actions = { "Show the answer": answer, "Back to the game": leave };
    if (this.#judging.isBusy) return speak(card, { title: `Looking at ${this.#tried}…`, actions, isCalm: true });
    /** @type {import("./board-picture.js").Marks} */
    const marks = { advice: [{ move: mistake.move, label: "?", kind: "bad" }] };
    board.show(frame, marks, { onMove: (move) => this.#try(board, move) });
    const title = `Find a better move for ${mistake.player.toUpperCase()}`;
    speak(card, {
      title,
      player: mistake.player,
      text: "Pick a cell, then a side for the wall.",
      marks,
      actions,
      isCalm: true,
    });
  }

  /**
   * @param {import("./board.js").Board} board
   * @param {string} move
   */
  #try(board, move) {
    const { frame, mistake } = this;
    this.#tried = move;
    board.preview(move);
    this.#judging.run(async (task) => {
      const { why } = mistake;
      /** @type {Verdict} */
      const verdict =
        move === why.move
          ? { accepted: false, why: { ...why, better: null, text: "" } } // its sentence may name the answer
          : await task.ask("retry", { position: frame.position, move, better: why.better });
      await this.explanation.load(task, frame, verdict.why);
      this.#verdict = verdict;
    });
  }
}
