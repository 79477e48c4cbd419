// Replay: recorded games, with their faults and the engine's review.

import { Runner } from "./api.js";
import { Board } from "./board.js";
import { speak } from "./coach.js";
import { button, element, input, onClicks, seat, update } from "./dom.js";
import { Explanation, marksOf } from "./explanation.js";
import { Game, PLAYERS, zonesText } from "./game.js";
import { Graph } from "./graph.js";
import { MistakeList } from "./mistake-list.js";
import { MoveList } from "./move-list.js";
import { Notice } from "./notice.js";
import { RecordPicker } from "./record-picker.js";
import { ending, faultText } from "./record-text.js";
import { Retry } from "./retry.js";
import { open } from "./route.js";
import { scrollToTop } from "./scrolling.js";

/** @import {GameRecord, Mistake, Review} from "./types.js" */
/** @import {Task} from "./api.js" */

/** @type {Review} */
const NO_REVIEW = { prospects: [], mistakes: [], summary: [], is_complete: false };

export class Replay {
  #notice = new Notice(element("replay-notice"));
  #loading = new Runner(this.#notice, () => this.#draw());
  #reviewing = new Runner(this.#notice, () => this.#draw());
  #picker = new RecordPicker(() => this.#loading.run((task) => this.#show(task)));
  #board = new Board(element("replay-board"));
  #list = new MoveList(element("replay-moves"), (ply) => this.#step(ply), element("replay-stepper"));
  #graph = new Graph(element("replay-graph"), (ply) => this.#goTo(ply));
  #mistakes = new MistakeList(element("replay-mistakes"), {
    see: (ply) => this.#goTo(ply, true),
    retry: (mistake) => this.#startRetry(mistake),
    restart: () => this.#startReview(),
  });
  #explanation = new Explanation(this.#notice, () => this.#draw());
  /** @type {Retry | null} */
  #retry = null;
  /** @type {Game | null} Null if the chosen game could not be loaded: the last one must not pass for it. */
  #game = null;
  /** @type {string | null} Why the game stops short of its record's last move. */
  #problem = null;
  #review = NO_REVIEW;

  constructor() {
    const picker = input("replay-file");
    const openHere = (/** @type {string} */ view) => open(view, { position: this.#board.frame.position });
    onClicks("replay", {
      open: () => picker.click(),
      another: () => picker.click(),
      sample: () => this.#read(async (task) => this.#picker.open(task, await task.file("sample.jsonl"))),
      play: () => openHere("play"),
      analyse: () => openHere("analyse"),
    });
    picker.addEventListener("change", () => {
      if (picker.files?.length) this.open(picker.files[0]);
      picker.value = ""; // so that the same file, since grown, can be chosen again
    });
  }

  get #ply() {
    return Math.min(this.#picker.ply, this.#game?.moves.length ?? 0);
  }

  /** @param {File} file */
  open(file) {
    this.#read((task) => this.#picker.open(task, file));
  }

  enter() {
    if (this.#picker.record || this.#loading.isBusy) this.#startReview();
    else this.#read((task) => this.#picker.restore(task));
  }

  leave() {
    this.#reviewing.cancel();
  }

  /** @param {string} key */
  press(key) {
    if (!this.#game) return false;
    if (this.#retry && this.#board.press(key)) return true;
    if (key === "Escape") this.#goTo(this.#ply);
    return this.#list.stepper.press(key);
  }

  /** @param {(task: Task) => Promise<string | null>} openFile  Gives a warning, or null. */
  #read(openFile) {
    this.#loading.run(async (task) => {
      const warning = await openFile(task);
      if (warning) this.#notice.show(this.#loading, warning);
      await this.#show(task);
    });
  }

  /** @param {Task} task */
  async #show(task) {
    if (!this.#picker.record) return;
    const { start, moves } = this.#picker.record;
    this.#reviewing.cancel();
    this.#leaveLines();
    this.#game = null;
    const answer = await task.ask("replay", { start, moves });
    this.#game = new Game(answer.frames, answer.moves);
    this.#problem = answer.problem;
    this.#review = NO_REVIEW;
    scrollToTop("replay");
    this.#startReview();
  }

  #startReview() {
    if (!this.#game || this.#review.is_complete || element("replay").hidden) return;
    const { start, moves } = this.#game;
    const walks = this.#picker.record?.faults.map((fault) => fault.ply);
    this.#reviewing.run(async (task) => {
      await task.ask("review", { start, moves, walks }, (review) => {
        this.#review = review;
        if (!this.#mistakeAt(this.#ply)) this.#explanation.close(); // a proof may have moved it to an earlier ply
        this.#draw();
      });
    });
  }

  /** @param {Mistake} mistake */
  #startRetry(mistake) {
    if (!this.#game) return;
    this.#goTo(mistake.ply, true);
    this.#retry = new Retry(mistake, this.#game.frames[mistake.ply], this.#notice, () => this.#draw());
    this.#draw();
  }

  /** @param {number} ply  Of the line that is open, or else of the game. */
  #step(ply) {
    const explanation = this.#retry?.explanation ?? this.#explanation;
    if (explanation.isOpen) explanation.goTo(ply);
    else this.#goTo(ply);
  }

  /** @param {number} ply */
  #goTo(ply, isToBeRead = false) {
    this.#leaveLines();
    this.#picker.ply = ply;
    this.#draw();
    if (isToBeRead) scrollToTop("replay");
  }

  #leaveLines() {
    this.#explanation.close();
    this.#retry?.end();
    this.#retry = null;
  }

  #draw() {
    if (this.#loading.isBusy) return;
    const [game, record, ply] = [this.#game, this.#picker.record, this.#ply];
    element("replay").classList.toggle("opened", !!record);
    element("replay").classList.toggle("loaded", !!game);
    if (!game || !record) return;
    const mistake = this.#mistakeAt(ply);
    if (this.#retry || !this.#explanation.isOpen) this.#drawGame(game, record);
    if (this.#retry) {
      const next = this.#mistakeAfter(ply);
      const exits = {
        answer: () => this.#goTo(ply),
        next: next && (() => this.#startRetry(next)),
        leave: () => this.#goTo(ply + 1),
      };
      this.#retry.show(this.#board, this.#list, element("replay-coach"), exits);
    } else if (mistake) this.#explain(game, record, mistake);
    else this.#narrate(game, record);
    const { prospects, mistakes } = this.#review;
    this.#drawResult(game, record);
    this.#mistakes.show(this.#review, this.#reviewing.isBusy, ply);
    this.#graph.show(
      game.frames.map((_, at) => prospects[at] ?? null),
      ply,
      mistakes.map((each) => each.ply),
    );
    button("replay-play").disabled = !!this.#board.frame.outcome;
  }

  /**
   * @param {Game} game
   * @param {GameRecord} record
   */
  #drawGame(game, record) {
    const [ply, mistake] = [this.#ply, this.#mistakeAt(this.#ply)];
    const [frame, last] = [game.frames[ply], game.lastMove(ply)];
    if (!this.#retry) this.#board.show(frame, { last, ...(mistake && marksOf(mistake.why, frame)) });
    if (this.#retry?.explanation.isOpen) return;
    this.#list.show(game, ply, (at) => [
      ...(this.#mistakeAt(at) ? [{ text: "?", kind: "mistake", title: "A mistake" }] : []),
      ...faultsAt(record, at).map(({ kind, detail }) => ({ text: kind, kind: "fault", title: detail })),
    ]);
  }

  /**
   * @param {Game} game
   * @param {GameRecord} record
   */
  #drawResult(game, record) {
    const { text, winner, isWrong } = ending(record, game.end.outcome, this.#problem);
    update(element("replay-seats"), ...PLAYERS.map((side) => seat(side, record[side], "", side === winner)));
    update(element("replay-result"), text);
    element("replay-result").classList.toggle("contradicted", isWrong);
  }

  /**
   * @param {Game} game
   * @param {GameRecord} record
   * @param {Mistake} mistake
   */
  #explain(game, record, mistake) {
    const [{ ply, player, move, why, note }, explanation] = [mistake, this.#explanation];
    const [frame, [fault]] = [game.frames[ply], faultsAt(record, ply)];
    const title = `${ply + 1}. ${fault ? "A random walk" : player.toUpperCase()} played ${move}`;
    const retry = () => this.#startRetry(mistake);
    explanation.show(this.#board, this.#list, ply);
    const rest = explanation.isOpen
      ? { ...explanation.footnotes, actions: { "Back to the game": () => this.#goTo(ply), Retry: retry } }
      : {
          aside: fault ? `${faultText(fault)}. ${note}` : note,
          traceback: tracebackOf(fault),
          marks: marksOf(why, frame),
          actions: { "Show the line": () => explanation.open(frame, why), Retry: retry, Next: this.#seeNext() },
        };
    speak(element("replay-coach"), { title, tone: "bad", text: why.text, ...rest });
  }

  /**
   * @param {Game} game
   * @param {GameRecord} record
   */
  #narrate(game, record) {
    const [ply, count, { summary, mistakes }] = [this.#ply, game.moves.length, this.#review];
    const [replaced] = faultsAt(record, ply - 1);
    const fault = (ply === count && faultsAt(record, ply)[0]) || replaced;
    const news = [
      replaced && `${faultText(replaced)}. A random walk stood in.`,
      fault && fault !== replaced && `${faultText(fault)}.`,
      game.frames[ply].outcome && zonesText(game.frames[ply]),
    ];
    const seeKey = mistakes.length > 0 && (() => this.#goTo(mistakes[0].ply));
    speak(element("replay-coach"), {
      title: ply ? `After move ${ply} of ${count}` : "The start",
      text: news.filter(Boolean).join(" ") || summary.join(" ") || "Step with the buttons or the arrow keys.",
      traceback: tracebackOf(fault),
      actions: ply && ply < count ? { "Next mistake": this.#seeNext() } : { "See why": seeKey },
    });
  }

  #seeNext() {
    const next = this.#mistakeAfter(this.#ply);
    return next && (() => this.#goTo(next.ply));
  }

  /** @param {number} ply */
  #mistakeAt(ply) {
    return this.#review.mistakes.find((mistake) => mistake.ply === ply);
  }

  /**
   * The next in the order of play. After the last comes the first.
   * @param {number} ply
   */
  #mistakeAfter(ply) {
    const others = this.#review.mistakes.filter((each) => each.ply !== ply).sort((one, two) => one.ply - two.ply);
    return others.find((each) => each.ply > ply) ?? others.at(0);
  }
}

/**
 * @param {GameRecord} record
 * @param {number} ply
 */
const faultsAt = (record, ply) => record.faults.filter((fault) => fault.ply === ply);

/** @param {GameRecord["faults"][number] | undefined} fault */
const tracebackOf = (fault) => (fault?.detail.trim().includes("\n") ? fault.detail : undefined);
