// Analyse: the engine's view of any position, as it deepens.

import { Runner } from "./api.js";
import { Board } from "./board.js";
import { button, element, form, html, input, makeButton, onSubmit, textarea } from "./dom.js";
import { Editor } from "./editor.js";
import { Game, resultText } from "./game.js";
import { MoveList } from "./move-list.js";
import { open, showAddress } from "./route.js";
import { recall, remember } from "./storage.js";

/** @import {Analysis, Line} from "./types.js" */
/** @import {Task} from "./api.js" */

const SHOWN_MOVES = 8;
const COUNT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export class Analyse {
  #runner = new Runner(element("analyse-notice"));
  #board = new Board(element("analyse-board"));
  #list = new MoveList(element("analyse-moves"), (ply) => this.#goTo(ply));
  #editor = new Editor(this.#board, (path, body) => this.#load(async (task) => new Game([await task.ask(path, body)])));
  #text = textarea("analyse-position");
  #game = new Game([]);
  #ply = 0;
  #isEditing = false;
  /** @type {Line[]} */
  #lines = [];

  constructor() {
    const actions = {
      edit: () => this.#setEditing(true),
      done: () => this.#setEditing(false),
      copy: () => this.#copy(),
      play: () => open("play", { position: this.#frame.position }),
      tree: () => open("learn", { game: "colosseum", state: this.#frame.position }),
    };
    for (const [name, action] of Object.entries(actions)) button(`analyse-${name}`).addEventListener("click", action);
    input("analyse-engine").addEventListener("change", () => this.#goTo(this.#ply));
    input("analyse-territory").addEventListener("change", () => this.#draw());
    onSubmit(form("analyse-paste"), () => this.#paste());
    this.#text.addEventListener("input", (event) => {
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") this.#paste();
    });
    this.#text.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey) return;
      event.preventDefault();
      this.#paste();
    });
  }

  get #frame() {
    return this.#game.frames[this.#ply];
  }

  /** @param {URLSearchParams} query */
  enter(query) {
    const position = query.get("position") ?? this.#frame?.position ?? recall("analyse");
    if (this.#frame && position === this.#frame.position) return this.#goTo(this.#ply);
    this.#runner.run(async (task) => {
      // With a board to fall back on, a bad address is explained like any bad position.
      if (!this.#frame) this.#game = new Game([await task.ask("start", { size: 8 })]);
      this.#text.value = typeof position === "string" ? position : this.#frame.position;
      this.#paste();
    });
  }

  leave() {
    this.#runner.cancel();
  }

  /** @param {string} key */
  press(key) {
    return this.#board.press(key) || this.#list.stepper.press(key);
  }

  #paste() {
    this.#load((task) => Game.load(task, this.#text.value));
  }

  async #copy() {
    this.#text.value = this.#frame.position;
    this.#text.select();
    await navigator.clipboard.writeText(this.#text.value).catch(() => {}); // if refused, it is selected at least
  }

  /** @param {boolean} isEditing */
  #setEditing(isEditing) {
    this.#isEditing = isEditing;
    element("analyse").classList.toggle("editing", isEditing);
    button(isEditing ? "analyse-done" : "analyse-edit").focus({ preventScroll: true });
    this.#goTo(this.#ply);
  }

  /** @param {string[]} moves */
  #play(moves) {
    const before = this.#game.upTo(this.#ply);
    if (moves.length === 1 && moves[0] === this.#game.moves[this.#ply]) return this.#goTo(this.#ply + 1);
    const preview = before.preview(moves[0]);
    this.#board.show(preview.end, {
      last: preview.lastMove(this.#ply + 1),
      territory: input("analyse-territory").checked,
    });
    this.#load((task) => before.after(task, moves));
  }

  /** @param {(task: Task) => Promise<Game>} load */
  #load(load) {
    this.#runner.run(
      async (task) => {
        this.#game = await load(task);
        this.#goTo(this.#game.moves.length);
      },
      () => this.#draw(),
    );
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.#ply = ply;
    const { position, outcome } = this.#frame;
    this.#text.value = position;
    showAddress("analyse", { position });
    remember("analyse", position);
    const isSearching = input("analyse-engine").checked && !this.#isEditing && !outcome;
    this.#lines = [];
    this.#draw();
    this.#showIdle(isSearching);
    this.#runner.run(async (task) => {
      if (!isSearching) return;
      await task.ask("analyse", { position }, (analysis) => this.#showAnalysis(analysis));
      element("analyse-effort").classList.remove("busy");
    });
  }

  #draw() {
    this.#list.show(this.#game, this.#ply);
    if (this.#isEditing) return this.#editor.show(this.#frame);
    const { territory } = this.#frame;
    element("analyse-cells").textContent = `A ${territory.a.length}, B ${territory.b.length}`;
    const marks = { last: this.#game.lastMove(this.#ply), territory: input("analyse-territory").checked };
    this.#board.show(this.#frame, { ...marks, advice: this.#advice() }, { onMove: (move) => this.#play([move]) });
  }

  #advice() {
    return this.#lines.map((line, rank) => ({ move: line.moves[0], label: `${rank + 1}` }));
  }

  /** @param {boolean} isSearching */
  #showIdle(isSearching) {
    const { outcome, turn } = this.#frame;
    element("analyse-score").textContent = outcome ? resultText(outcome) : `${turn.toUpperCase()} to move`;
    element("analyse-effort").textContent = outcome
      ? "The game is over"
      : isSearching
        ? "Searching…"
        : "The engine is off";
    element("analyse-effort").classList.toggle("busy", isSearching);
    element("analyse-lines").replaceChildren();
    if (outcome) showGauge({ a: 1, b: 0, tie: 0.5 }[outcome.winner ?? "tie"]);
    else if (!isSearching) showGauge(0.5);
  }

  /** @param {Analysis} analysis */
  #showAnalysis({ lines, depth, nodes, seconds }) {
    const [best] = lines;
    const speed = seconds > 0.05 ? ` · ${COUNT.format(nodes / seconds)}/s` : "";
    element("analyse-score").textContent = verdict(best);
    element("analyse-effort").textContent = `Depth ${depth} · ${COUNT.format(nodes)} nodes${speed}`;
    showGauge(best.prospects);
    const list = element("analyse-lines");
    const rows = lines.map((line, rank) => this.#row(line, rank));
    // A row that has not changed stays, so that it can be clicked while the search goes on.
    for (const [rank, row] of rows.entries()) {
      const old = list.children[rank];
      if (!old) list.append(row);
      else if (!old.isEqualNode(row)) old.replaceWith(row);
    }
    while (list.children.length > rows.length) list.lastElementChild?.remove();
    this.#lines = lines;
    this.#board.advise(this.#advice());
  }

  /**
   * @param {Line} line
   * @param {number} rank
   */
  #row(line, rank) {
    const moves = line.moves.slice(0, SHOWN_MOVES).map((move, index) => {
      return makeButton({ tabindex: index ? -1 : 0 }, () => this.#play(line.moves.slice(0, index + 1)), move);
    });
    const label = html("span", { class: "rank" }, `${rank + 1}`);
    return html("li", {}, label, html("b", {}, verdict(line)), html("span", { class: "line" }, ...moves));
  }
}

/** @param {Line} line */
function verdict({ proven, lead }) {
  if (proven) return proven === "tie" ? "Tie" : `${proven.toUpperCase()} wins`;
  const leader = lead > 0 ? "A" : "B";
  if (Math.abs(lead) >= 900) return `${leader} ≫`;
  return Math.abs(lead) < 0.05 ? "Even" : `${leader} +${Math.abs(lead).toFixed(1)}`;
}

/** @param {number} prospects  A's. */
function showGauge(prospects) {
  const gauge = element("analyse-gauge");
  gauge.style.setProperty("--share", String(prospects));
  gauge.title = `A can expect ${Math.round(100 * prospects)}% of the point`;
  gauge.setAttribute("aria-label", gauge.title);
}
