// Replay: recorded games, with their faults and the engine's review.

import { Runner, UserError } from "./api.js";
import { Board } from "./board.js";
import { badge, button, element, html, input, makeButton, seat, select } from "./dom.js";
import { counted, Game, PLAYERS } from "./game.js";
import { Graph } from "./graph.js";
import { MoveList } from "./move-list.js";
import { Notice } from "./notice.js";
import { ending, faultText, loserOf, title } from "./record-text.js";
import { open } from "./route.js";
import { recall, recallFile, remember, rememberFile } from "./storage.js";

/** @import {GameRecord, Mistake} from "./types.js" */
/** @import {Task} from "./api.js" */

/**
 * Where the user is in a file, which is what a reload returns to.
 * @typedef {object} Place
 * @property {string | null} key  The file's, in the browser's storage.
 * @property {string} name
 * @property {string} loser  Only this agent's losses are listed. Empty for all games.
 * @property {number} index  Among all the file's games.
 * @property {number} ply
 */

const MAX_MEGABYTES = 20; // the server's limit, which would break off the upload with no message

export class Replay {
  #notice = new Notice(element("replay-notice"));
  #loading = new Runner(this.#notice, () => this.#draw());
  #reviewing = new Runner(this.#notice, () => this.#drawReview());
  #board = new Board(element("replay-board"));
  #list = new MoveList(element("replay-moves"), (ply) => this.#goTo(ply));
  #graph = new Graph(element("replay-graph"), (ply) => this.#goTo(ply));
  #choice = select("replay-game");
  #filter = select("replay-filter");
  /** @type {GameRecord[]} */
  #records = [];
  /** @type {Place} */
  #place = { key: null, name: "", loser: "", index: 0, ply: 0 };
  /** @type {Game | null} Null if the chosen game could not be loaded: the last one must not pass for it. */
  #game = null;
  /** @type {{prospects: (number | null)[], mistakes?: Mistake[]}} The mistakes come last. */
  #review = { prospects: [] };

  constructor() {
    const picker = input("replay-file");
    const openHere = (/** @type {string} */ name) => open(name, { position: this.#frame?.position ?? "" });
    const actions = {
      open: () => picker.click(),
      another: () => picker.click(),
      sample: () => this.#loading.run(async (task) => this.#read(task, await task.file("sample.jsonl"))),
      play: () => openHere("play"),
      analyse: () => openHere("analyse"),
    };
    for (const [name, action] of Object.entries(actions)) button(`replay-${name}`).addEventListener("click", action);
    picker.addEventListener("change", () => {
      this.open(picker.files?.[0]);
      picker.value = ""; // so that the same file, since grown, can be chosen again
    });
    const showChosen = () => this.#loading.run((task) => this.#show(task, Number(this.#choice.value)));
    this.#choice.addEventListener("change", showChosen);
    this.#filter.addEventListener("change", () => {
      this.#place.loser = this.#filter.value;
      this.#listGames();
      if (this.#choice.value !== String(this.#place.index)) showChosen();
      else this.#goTo(this.#place.ply);
    });
  }

  get #frame() {
    return this.#game?.frames[this.#place.ply];
  }

  /** @param {File | undefined} file */
  open(file) {
    if (file) this.#loading.run((task) => this.#read(task, file));
  }

  enter() {
    /** @type {Place | null} */
    const place = recall("replay");
    if (this.#records.length || this.#loading.isBusy) return this.#startReview();
    this.#loading.run(async (task) => {
      const file = place?.key && (await recallFile(place.key, place.name));
      if (file) await this.#read(task, file, place);
      else if (place) throw new UserError(`The browser has not kept ${place.name}. Open it again.`);
    });
  }

  leave() {
    this.#reviewing.cancel();
  }

  /** @param {string} key */
  press(key) {
    return !!this.#game && this.#list.stepper.press(key);
  }

  /**
   * @param {Task} task
   * @param {File} file
   * @param {Place} [place]  For a file that was open before.
   */
  async #read(task, file, place) {
    const { name, size } = file;
    if (size > MAX_MEGABYTES * 1e6) {
      throw new UserError(
        `This file is larger than ${MAX_MEGABYTES} MB. Each line is a game, so copy some to another file.`,
      );
    }
    const { games, torn_line } = await task.ask(`records?${new URLSearchParams({ name })}`, file);
    place ??= { key: await rememberFile(file), name, loser: "", index: 0, ply: 0 };
    task.signal.throwIfAborted();
    if (torn_line) this.#notice.show(this.#loading, `Line ${torn_line} is not a whole record, and is left out.`);
    this.#records = games;
    this.#place = place;
    this.#listLosers();
    this.#listGames();
    await this.#show(task, place.index, place.ply);
  }

  #listLosers() {
    const losses = Map.groupBy(this.#records.filter(loserOf), (record) => loserOf(record) ?? "");
    const options = [...losses].map(([name, lost]) => new Option(`Lost by ${name} (${lost.length})`, name));
    options.sort((one, another) => one.value.localeCompare(another.value));
    this.#filter.replaceChildren(new Option(`All ${counted(this.#records.length, "game")}`, ""), ...options);
    this.#filter.value = this.#place.loser;
    this.#filter.hidden = this.#choice.hidden = this.#records.length === 1;
  }

  /** Each keeps its number in the file. */
  #listGames() {
    const [{ loser, index: chosen }, options] = [this.#place, document.createDocumentFragment()];
    for (const [index, record] of this.#records.entries()) {
      if (loser && loserOf(record) !== loser) continue;
      options.append(new Option(`${index + 1}. ${title(record)}`, `${index}`, index === chosen, index === chosen));
    }
    this.#choice.replaceChildren(options);
  }

  /**
   * @param {Task} task
   * @param {number} index
   * @param {number} ply
   */
  async #show(task, index, ply = 0) {
    const { start, moves } = this.#records[index];
    this.#reviewing.cancel();
    this.#game = null;
    this.#place.index = index;
    this.#goTo(ply);
    this.#game = await Game.load(task, start, moves);
    this.#review = { prospects: this.#game.frames.map(() => null) };
    this.#startReview();
  }

  #startReview() {
    if (!this.#game || this.#review.mistakes || element("replay").hidden) return;
    const { start, moves } = this.#game;
    this.#reviewing.run(async (task) => {
      await task.ask("review", { start, moves }, (review) => {
        this.#review = review;
        this.#drawGraph();
      });
      this.#draw();
    });
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.#place.ply = ply;
    remember("replay", this.#place);
    this.#draw();
  }

  #draw() {
    if (this.#loading.isBusy) return;
    const [game, frame, { name, index, ply }] = [this.#game, this.#frame, this.#place];
    element("replay").classList.toggle("opened", this.#records.length > 0);
    element("replay").classList.toggle("loaded", !!game);
    element("replay-name").textContent = name;
    if (!game || !frame) return;
    const [record, mistake] = [this.#records[index], this.#mistakeAt(ply)];
    const faultsAt = (/** @type {number} */ at) => record.faults.filter((fault) => fault.ply === at);
    const advice = mistake && [
      { move: mistake.better, label: "!" },
      { move: game.moves[ply], label: "?", kind: "bad" },
    ];
    this.#board.show(frame, { last: game.lastMove(ply), advice });
    this.#list.show(game, ply, (at) => [
      ...(this.#mistakeAt(at) ? [{ text: "?", kind: "mistake", title: "One of the worst moves" }] : []),
      ...faultsAt(at).map(({ kind, detail }) => ({ text: kind, kind: "fault", title: detail })),
    ]);
    const { winner, cells } = game.end.outcome ?? { winner: record.winner, cells: null };
    const { text, isContradicted } = ending(record, game.end.outcome);
    const seats = PLAYERS.map((side, number) => {
      const hasWon = winner === side && !(isContradicted && !cells);
      const result = [hasWon && "won", cells && counted(cells[number], "cell")].filter(Boolean);
      return seat(side, record[side], result.join(", "), hasWon);
    });
    element("replay-seats").replaceChildren(...seats);
    element("replay-result").textContent = text;
    element("replay-result").classList.toggle("contradicted", !!isContradicted);
    const news = [...faultsAt(ply - 1).map((fault) => `${faultText(fault)}. A random walk stood in.`), mistake?.note];
    const plain = ply
      ? `After move ${ply} of ${game.moves.length}.`
      : "The start. Step with the buttons or the arrow keys.";
    element("replay-status").textContent = news.join(" ").trim() || plain;
    button("replay-play").disabled = !!frame.outcome;
    this.#drawReview();
  }

  #drawGraph() {
    const { prospects, mistakes = [] } = this.#review;
    this.#graph.show(
      prospects,
      this.#place.ply,
      mistakes.map((mistake) => mistake.ply),
    );
  }

  #drawReview() {
    const [{ mistakes }, list] = [this.#review, element("replay-mistakes")];
    let rows = mistakes?.map((mistake) => this.#mistakeButton(mistake)) ?? [];
    if (mistakes) rows = rows.length ? rows : [html("span", { class: "muted" }, "No move cost its player much.")];
    else if (this.#reviewing.isBusy) rows = [html("span", { class: "effort busy" }, "Reviewing…")];
    else rows = [makeButton({}, () => this.#startReview(), "The review stopped. Start it again")];
    const fresh = html("ol", {}, ...rows.map((row) => html("li", {}, row)));
    // A list that has not changed stays, with its focus and how far it is scrolled.
    if (fresh.innerHTML !== list.innerHTML) list.replaceChildren(...fresh.children);
    this.#drawGraph();
  }

  /**
   * @param {Mistake} mistake
   * @returns {HTMLElement}
   */
  #mistakeButton({ ply, player, move, better, cost, is_losing }) {
    const words = [html("code", {}, move), html("small", {}, " better: "), html("code", {}, better)];
    const tags = is_losing ? [html("i", { title: "After this move the game was provably lost" }, "lost")] : [];
    const price = html("b", { title: "Expected points lost" }, `−${Math.round(100 * cost)}%`);
    const parts = [html("small", {}, `${ply + 1}`), badge(player), html("span", {}, ...words), ...tags, price];
    return makeButton({}, () => this.#goTo(ply), ...parts);
  }

  /** @param {number} ply */
  #mistakeAt(ply) {
    return this.#review.mistakes?.find((mistake) => mistake.ply === ply);
  }
}
