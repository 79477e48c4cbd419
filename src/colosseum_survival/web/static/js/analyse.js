// Analyse: the engine's view of any position, as it deepens.

import { NoAnswer, Runner, UserError } from "./api.js";
import { Board } from "./board.js";
import { button, copyOnClick, element, form, input, onSubmit, textarea } from "./dom.js";
import { Editor } from "./editor.js";
import { EngineLines, scoreText } from "./engine-lines.js";
import { counted, Game, resultText } from "./game.js";
import { MoveList } from "./move-list.js";
import { Notice } from "./notice.js";
import { linkIn, open, showAddress } from "./route.js";
import { SavedGames } from "./saved-games.js";
import { recall, remember, thisTab } from "./storage.js";
import { TextField } from "./text-field.js";

/** @import {Analysis} from "./types.js" */
/** @import {Task} from "./api.js" */
/** @import {Entry} from "./saved-games.js" */

const FIRST_SIZE = 8;
const COUNT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export class Analyse {
  #notice = new Notice(element("analyse-notice"));
  #loading = new Runner(this.#notice, () => this.#draw());
  #searching = new Runner(this.#notice, () => this.#drawAnalysis());
  #board = new Board(element("analyse-board"));
  #list = new MoveList(element("analyse-moves"), (ply) => this.#step(ply));
  #lines = new EngineLines(element("analyse-lines"), (moves) => this.#play(moves));
  #editor = new Editor(this.#board, (path, body) => this.#edit(path, body));
  #text = new TextField(textarea("analyse-position"), () => this.#paste());
  #saved = new SavedGames(element("analyse-saved"), "line", (entry) => {
    this.#loading.run(async (task) => this.#update(await Game.load(task, entry.start, entry.moves), entry));
  });
  #game = new Game([]);
  #ply = 0;
  #isEditing = thisTab.get("editing") === true;
  /** @type {Analysis | null} */
  #analysis = null;

  constructor() {
    const actions = {
      edit: () => this.#setEditing(true),
      done: () => this.#setEditing(false),
      play: () => open("play", { position: this.#frame.position }),
      tree: () => open("learn", { game: "colosseum", state: this.#frame.position }),
    };
    for (const [name, action] of Object.entries(actions)) button(`analyse-${name}`).addEventListener("click", action);
    copyOnClick(button("analyse-copy"), () => this.#frame.position);
    copyOnClick(button("analyse-link"), () => location.href);
    input("analyse-engine").addEventListener("change", () => this.#goTo(this.#ply));
    input("analyse-territory").addEventListener("change", () => this.#draw());
    onSubmit(form("analyse-paste"), () => this.#paste());
    textarea("analyse-position").addEventListener("keydown", (event) => {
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
    const asked = query.get("position");
    this.#loading.run(async (task) => {
      const position = asked ?? this.#frame?.position ?? recall("analyse");
      if (!this.#frame) await this.#restore(task);
      const ply = position ? this.#game.frames.findIndex((frame) => frame.position === position) : this.#ply;
      if (ply >= 0) return this.#goTo(ply);
      try {
        const game = await Game.load(task, position);
        this.#isEditing = false;
        this.#update(game, null);
      } catch (error) {
        if (task.signal.aborted) return;
        this.#goTo(this.#ply);
        this.#text.show(this.#frame.position);
        this.#text.value = position; // to be put right, like any bad position
        throw error;
      }
    });
  }

  leave() {
    this.#searching.cancel();
  }

  /** @param {string} key */
  press(key) {
    return this.#board.press(key) || (!this.#isEditing && this.#list.stepper.press(key));
  }

  /**
   * Take up the saved line. With none that the server takes, a random start stands in.
   * @param {Task} task
   */
  async #restore(task) {
    const saved = this.#saved.current;
    try {
      if (saved) this.#game = await Game.load(task, saved.start, saved.moves);
    } catch (error) {
      if (error instanceof NoAnswer || !(error instanceof UserError)) throw error;
      this.#saved.select(null);
    }
    if (!this.#frame) this.#game = await Game.random(task, FIRST_SIZE);
  }

  #paste() {
    const link = linkIn(this.#text.value);
    if (link && !link.position) {
      this.#text.value = this.#frame.position;
      return open(link.view, link.query);
    }
    this.#loading.run(async (task) => {
      const game = await Game.load(task, link?.position ?? this.#text.value);
      this.#text.value = game.start;
      if (game.start !== this.#frame.position) this.#update(game, null, true);
    });
  }

  /** @param {boolean} isEditing */
  #setEditing(isEditing) {
    this.#isEditing = isEditing;
    if (isEditing && !this.#game.moves.length) this.#saved.select(null); // a position set up before is kept
    this.#step(this.#ply);
    button(isEditing ? "analyse-done" : "analyse-edit").focus();
  }

  /**
   * Edits change one entry of the saved lines, and a random start begins another.
   * @param {string} path
   * @param {object} body
   */
  #edit(path, body) {
    const isEdit = path === "compose";
    const entry = isEdit && !this.#game.moves.length ? this.#saved.current : null;
    this.#loading.run(async (task) => this.#update(new Game([await task.ask(path, body)]), entry, isEdit));
  }

  /** @param {string[]} moves  If they part from the line, that stays among the saved ones. */
  #play(moves) {
    const [game, ply] = [this.#game, this.#ply];
    if (moves.every((move, index) => move === game.moves[ply + index])) return this.#step(ply + moves.length);
    const preview = game.upTo(ply).preview(moves[0]);
    this.#board.show(preview.end, { last: preview.lastMove(ply + 1), territory: input("analyse-territory").checked });
    const entry = game.moves.slice(ply).every((move, index) => move === moves[index]) ? this.#saved.current : null;
    this.#loading.run(async (task) => this.#update(await game.upTo(ply).after(task, moves), entry));
  }

  /**
   * Show and save a line.
   * @param {Game} game
   * @param {Entry | null} entry  Where it is saved. With none, the line before it stays in the list.
   * @param {boolean} isByHand  Whether its start was typed or edited, and so is worth keeping even with no moves.
   */
  #update(game, entry, isByHand = !!entry?.title && !game.moves.length) {
    const { start, moves, end } = game;
    const what = moves.length ? `${counted(moves.length, "move")}, ending ${moves.at(-1)}` : "a position of your own";
    this.#game = game;
    this.#isEditing &&= !moves.length;
    this.#saved.select(entry);
    this.#saved.save({ start, moves }, moves.length || isByHand ? `${end.size}×${end.size}, ${what}` : null);
    this.#goTo(moves.length);
  }

  /** @param {number} ply */
  #step(ply) {
    this.#loading.cancel();
    this.#goTo(ply);
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.#ply = ply;
    this.#analysis = null;
    const { position, outcome } = this.#frame;
    showAddress("analyse", { position });
    remember("analyse", position);
    thisTab.set("editing", this.#isEditing);
    this.#searching.cancel();
    if (input("analyse-engine").checked && !this.#isEditing && !outcome && !element("analyse").hidden) {
      this.#searching.run(async (task) => {
        await task.ask("analyse", { position }, (analysis) => {
          this.#analysis = analysis;
          this.#drawAnalysis();
        });
      });
    }
    this.#draw();
  }

  #draw() {
    const frame = this.#frame;
    element("analyse").classList.toggle("loaded", !!frame);
    if (!frame || this.#loading.isBusy) return; // a move or an edit stays as it was made, until it is answered
    element("analyse").classList.toggle("editing", this.#isEditing);
    element("analyse-cells").textContent = `A ${frame.territory.a.length}, B ${frame.territory.b.length}`;
    this.#text.show(frame.position);
    this.#list.show(this.#game, this.#ply);
    const marks = { last: this.#game.lastMove(this.#ply), territory: input("analyse-territory").checked };
    if (this.#isEditing) this.#editor.show(frame);
    else this.#board.show(frame, marks, { onMove: (move) => this.#play([move]) });
    this.#drawAnalysis();
  }

  #drawAnalysis() {
    const [{ outcome, turn }, lines] = [this.#frame, this.#analysis?.lines ?? []];
    this.#lines.show(lines);
    if (this.#loading.isBusy) return;
    const unsearched = outcome ? resultText(outcome) : `${turn.toUpperCase()} to move`;
    element("analyse-score").textContent = lines.length ? scoreText(lines[0]) : unsearched;
    element("analyse-effort").textContent = this.#effort();
    element("analyse-effort").classList.toggle("busy", this.#searching.isBusy);
    this.#board.advise(lines.map((line, rank) => ({ move: line.moves[0], label: `${rank + 1}` })));
    if (outcome) showGauge({ a: 1, b: 0, tie: 0.5 }[outcome.winner ?? "tie"]);
    else if (lines.length || !this.#searching.isBusy) showGauge(lines[0]?.prospects ?? 0.5);
  }

  #effort() {
    if (this.#frame.outcome) return "The game is over";
    if (!input("analyse-engine").checked) return "The engine is off";
    if (!this.#analysis) return this.#searching.isBusy ? "Searching…" : "The search stopped";
    const { depth, nodes, seconds } = this.#analysis;
    const speed = seconds > 0.05 ? ` · ${COUNT.format(nodes / seconds)}/s` : "";
    return `Depth ${depth} · ${COUNT.format(nodes)} nodes${speed}`;
  }
}

/** @param {number} prospects  A's. */
function showGauge(prospects) {
  const gauge = element("analyse-gauge");
  gauge.style.setProperty("--share", String(prospects));
  gauge.title = `A can expect ${Math.round(100 * prospects)}% of the point`;
  gauge.setAttribute("aria-label", gauge.title);
}
