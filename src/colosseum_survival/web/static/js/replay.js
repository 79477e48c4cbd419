// Replay: recorded games, with their faults and the engine's review.

import { Runner, UserError } from "./api.js";
import { Board } from "./board.js";
import { badge, button, element, html, input, makeButton, select } from "./dom.js";
import { cellsText, Game, resultText } from "./game.js";
import { Graph } from "./graph.js";
import { MoveList } from "./move-list.js";
import { open } from "./route.js";

/** @import {GameRecord, Mistake, Player} from "./types.js" */
/** @import {Task} from "./api.js" */

const MAX_MEGABYTES = 20; // the server's limit, which would break off the upload with no message

export class Replay {
  #runner = new Runner(element("replay-notice"));
  #board = new Board(element("replay-board"));
  #list = new MoveList(element("replay-moves"), (ply) => this.#goTo(ply));
  #graph = new Graph(element("replay-graph"), (ply) => this.#goTo(ply));
  #choice = select("replay-game");
  /** @type {File | null} */
  #kept = null;
  /** @type {GameRecord[]} */
  #records = [];
  /** @type {GameRecord} */
  #record = /** @type {any} */ (null);
  #game = new Game([]);
  #ply = 0;
  /** @type {(number | null)[]} */
  #prospects = [];
  /** @type {Mistake[] | null} Null until the review is done. */
  #mistakes = null;

  constructor() {
    const [picker, view] = [input("replay-file"), element("replay")];
    const actions = {
      open: () => picker.click(),
      another: () => picker.click(),
      sample: () => this.#runner.run(async (task) => this.#read(task, await task.file("sample.jsonl"))),
      play: () => open("play", { position: this.#game.frames[this.#ply].position }),
      analyse: () => open("analyse", { position: this.#game.frames[this.#ply].position }),
    };
    for (const [name, action] of Object.entries(actions)) button(`replay-${name}`).addEventListener("click", action);
    picker.addEventListener("change", () => {
      this.#openFile(picker.files?.[0]);
      picker.value = ""; // so that the same file, since grown, can be chosen again
    });
    view.addEventListener("dragover", (event) => event.preventDefault());
    view.addEventListener("drop", (event) => {
      event.preventDefault();
      this.#openFile(event.dataTransfer?.files[0]);
    });
    this.#choice.addEventListener("change", () => this.#runner.run((task) => this.#showChosen(task)));
  }

  /** @param {string} record  A game to show when this view is next entered. */
  keep(record) {
    this.#kept = new File([record], "Your game");
  }

  enter() {
    if (this.#kept) this.#openFile(this.#kept);
    else if (element("replay").classList.contains("loaded") && !this.#mistakes)
      this.#runner.run((task) => this.#review(task));
    this.#kept = null;
  }

  leave() {
    this.#runner.cancel();
  }

  /** @param {string} key */
  press(key) {
    return this.#list.stepper.press(key);
  }

  /** @param {File | undefined} file */
  #openFile(file) {
    if (file) this.#runner.run((task) => this.#read(task, file));
  }

  /**
   * @param {Task} task
   * @param {File} file
   */
  async #read(task, file) {
    if (file.size > MAX_MEGABYTES * 1e6) {
      throw new UserError(
        `This file is larger than ${MAX_MEGABYTES} MB. Each line is a game, so copy some to another file.`,
      );
    }
    const { games, torn_line } = await task.ask(`records?${new URLSearchParams({ name: file.name })}`, file);
    if (torn_line) this.#runner.notice.textContent = `Line ${torn_line} is not a whole record, and is left out.`;
    this.#records = games;
    const count = this.#records.length;
    element("replay-name").textContent = count > 1 ? `${file.name}, ${count.toLocaleString("en")} games` : file.name;
    const options = document.createDocumentFragment();
    for (const [index, record] of this.#records.entries()) options.append(new Option(`${index + 1}. ${title(record)}`));
    this.#choice.replaceChildren(options);
    this.#choice.hidden = count === 1;
    element("replay").classList.add("opened");
    await this.#showChosen(task);
  }

  /** @param {Task} task */
  async #showChosen(task) {
    const record = this.#records[this.#choice.selectedIndex];
    this.#game = await Game.load(task, record.start, record.moves).catch((error) => {
      if (!task.signal.aborted) element("replay").classList.remove("loaded"); // the last game must not pass for this one
      throw error;
    });
    this.#record = record;
    this.#prospects = this.#game.frames.map(() => null);
    this.#mistakes = null;
    element("replay").classList.add("loaded");
    element("replay-mistakes").replaceChildren(html("li", { class: "effort busy" }, "Reviewing…"));
    this.#goTo(0);
    await this.#review(task);
  }

  /** @param {Task} task */
  async #review(task) {
    await task.ask("review", { start: this.#game.start, moves: this.#game.moves }, ({ prospects, mistakes }) => {
      this.#prospects = prospects;
      this.#mistakes = mistakes ?? null;
      this.#drawGraph();
    });
    const rows = (this.#mistakes ?? []).map((mistake) => this.#mistakeRow(mistake));
    element("replay-mistakes").replaceChildren(...rows);
    if (!rows.length)
      element("replay-mistakes").append(html("li", { class: "muted" }, "No move cost its player much."));
    this.#goTo(this.#ply);
  }

  /** @param {Mistake} mistake */
  #mistakeRow({ ply, better, cost, is_losing }) {
    const words = html(
      "span",
      {},
      html("code", {}, this.#game.moves[ply]),
      html("small", {}, " better: "),
      html("code", {}, better),
    );
    const tags = is_losing ? [html("i", { title: "After this move the game was provably lost" }, "lost")] : [];
    const price = html("b", { title: "Expected points lost" }, `−${Math.round(100 * cost)}%`);
    const parts = [html("small", {}, `${ply + 1}`), badge(this.#game.frames[ply].turn), words, ...tags, price];
    return html(
      "li",
      {},
      makeButton({}, () => this.#goTo(ply), ...parts),
    );
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.#ply = ply;
    const [game, mistake] = [this.#game, this.#mistakeAt(ply)];
    const advice = mistake && [
      { move: mistake.better, label: "!" },
      { move: game.moves[ply], label: "?", kind: "bad" },
    ];
    this.#board.show(game.frames[ply], { last: game.lastMove(ply), advice });
    this.#list.show(game, ply, (index) => [
      ...(this.#mistakeAt(index) ? [{ text: "?", kind: "mistake", title: "One of the worst moves" }] : []),
      ...this.#faultsAt(index).map(({ kind, detail }) => ({ text: kind, kind: "fault", title: detail })),
    ]);
    this.#drawGraph();
    element("replay-seats").replaceChildren(this.#seat("a"), this.#seat("b"));
    element("replay-status").textContent = this.#status();
    button("replay-play").disabled = !!game.frames[ply].outcome;
  }

  #drawGraph() {
    this.#graph.show(this.#prospects, this.#ply, this.#mistakes?.map((mistake) => mistake.ply) ?? []);
  }

  /** @param {number} ply */
  #mistakeAt(ply) {
    return this.#mistakes?.find((mistake) => mistake.ply === ply);
  }

  /** @param {number} ply */
  #faultsAt(ply) {
    return this.#record.faults.filter((fault) => fault.ply === ply);
  }

  /** @param {Player} player */
  #seat(player) {
    const { winner, cells, [player]: name } = this.#record;
    const result = [winner === player && "won", cells && cellsText(cells[player === "a" ? 0 : 1])].filter(Boolean);
    const parts = [badge(player), html("span", { title: name }, name), html("small", {}, result.join(", "))];
    return html("div", { class: `seat ${player}`, "data-active": winner === player }, ...parts);
  }

  #status() {
    const [ply, { moves }] = [this.#ply, this.#game];
    const faults = this.#faultsAt(ply - 1).map(({ player, kind, detail }) => {
      const cause = detail.trim().split("\n").at(-1); // a traceback ends with its error
      return `${player.toUpperCase()}'s fault: ${kind}${cause && ` (${cause})`}. A random walk stood in.`;
    });
    const next = ply === moves.length ? `${result(this.#record)}.` : this.#mistakeAt(ply)?.note;
    const plain = ply ? `After move ${ply} of ${moves.length}.` : "The start. Step with the buttons or the arrow keys.";
    return [...faults, next].join(" ").trim() || plain;
  }
}

/** @param {GameRecord} record */
function result({ winner, cells, faults }) {
  if (cells) return resultText({ winner, cells });
  if (!winner) return "A tie";
  const cause = faults.length ? ` (${faults.at(-1)?.kind})` : "";
  return `${winner.toUpperCase()} wins by forfeit${cause}`;
}

/** @param {GameRecord} record */
function title(record) {
  const size = record.start.split("/").length;
  const count = record.faults.length;
  const faults = count ? `, ${count} fault${count > 1 ? "s" : ""}` : "";
  return `${size}×${size}, ${result(record)}${faults}: ${record.a} v ${record.b}`;
}
