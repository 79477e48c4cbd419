// Analyse: the engine's view of any position, as it deepens.

import { NoAnswer, Runner, UserError } from "./api.js";
import { Board } from "./board.js";
import { button, copyOnClick, element, form, onClicks, onSubmit, textarea } from "./dom.js";
import { Editor } from "./editor.js";
import { EngineLines, scoreText } from "./engine-lines.js";
import { counted, Game, resultText, zonesText } from "./game.js";
import { MoveList } from "./move-list.js";
import { Notice } from "./notice.js";
import { linkIn, open, showAddress } from "./route.js";
import { SavedGames, savedGames } from "./saved-games.js";
import { scrollToTop } from "./scrolling.js";
import { recall, remember, thisTab } from "./storage.js";
import { Switch } from "./switch.js";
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
  #editor = new Editor(this.#board, (path, body, isFresh) => this.#edit(path, body, isFresh));
  #engine = new Switch("analyse-engine", () => this.#goTo(this.#ply));
  #territory = new Switch("analyse-territory", () => this.#draw());
  #text = new TextField(textarea("analyse-position"), () => this.#paste());
  #saved = new SavedGames(element("analyse-saved"), "line", (entry) => {
    scrollToTop("analyse");
    this.#loading.run(async (task) => {
      this.#isEditing = false;
      this.#update(await Game.load(task, entry.start, entry.moves), entry);
    });
  });
  #game = new Game([]);
  #ply = 0;
  #isEditing = thisTab.get("editing") === true;
  /** @type {Analysis | null} */
  #analysis = null;

  constructor() {
    onClicks("analyse", {
      edit: () => this.#setEditing(true),
      done: () => this.#setEditing(false),
      play: () => open("play", { position: this.#frame.position }),
      tree: () => open("learn", { game: "colosseum", state: this.#frame.position }),
    });
    copyOnClick(button("analyse-copy"), () => this.#frame.position);
    copyOnClick(button("analyse-link"), () => location.href);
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
      if (!position) return this.#goTo(this.#ply);
      if (this.#game.plyOf(position) < 0) await this.#returnToLine(task, position);
      if (this.#game.plyOf(position) >= 0) return this.#goTo(this.#game.plyOf(position));
      try {
        const game = await Game.load(task, position);
        this.#isEditing = false;
        this.#update(game, null, { isNewAddress: false });
        scrollToTop("analyse");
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
    if (!this.#frame) return false;
    if (this.#isEditing && key === "u") {
      this.#editor.undo();
      return true;
    }
    return this.#board.press(key) || (!this.#isEditing && this.#list.stepper.press(key));
  }

  /**
   * After the browser's Back or Forward, take up the saved line that the position was seen in.
   * @param {Task} task
   * @param {string} position
   */
  async #returnToLine(task, position) {
    const entry = savedGames("line").find(({ id }) => id === history.state?.line);
    const game = entry && (await Game.load(task, entry.start, entry.moves));
    if (!game || game.plyOf(position) < 0) return;
    this.#game = game;
    this.#isEditing = false;
    this.#saved.select(entry);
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
      if (game.start !== this.#frame.position) this.#update(game, null, { isByHand: true });
      scrollToTop("analyse");
    });
  }

  /** @param {boolean} isEditing */
  #setEditing(isEditing) {
    this.#isEditing = isEditing;
    if (isEditing && !this.#game.moves.length) this.#saved.select(null); // a position set up before is kept
    if (isEditing) this.#editor.begin(this.#frame);
    this.#step(this.#ply);
    button(isEditing ? "analyse-done" : "analyse-edit").focus({ preventScroll: true });
    scrollToTop("analyse");
  }

  /**
   * Edits change one entry of the saved lines, and a fresh position begins another.
   * @param {string} path
   * @param {object} body
   * @param {boolean} isFresh
   */
  #edit(path, body, isFresh) {
    const entry = isFresh || this.#game.moves.length ? null : this.#saved.current;
    this.#loading.run(async (task) => {
      this.#update(new Game([await task.ask(path, body)]), entry, { isByHand: !isFresh, isNewAddress: !entry });
    });
  }

  /** @param {string[]} moves  If they part from the line, that stays among the saved ones. */
  #play(moves) {
    const [game, ply] = [this.#game, this.#ply];
    if (moves.every((move, index) => move === game.moves[ply + index])) return this.#step(ply + moves.length, true);
    this.#board.preview(moves[0], this.#territory.isOn);
    const entry = game.moves.slice(ply).every((move, index) => move === moves[index]) ? this.#saved.current : null;
    this.#loading.run(async (task) => this.#update(await game.upTo(ply).after(task, moves), entry));
  }

  /**
   * Show and save a line.
   * @param {Game} game
   * @param {Entry | null} entry  Where it is saved. With none, the line before it stays in the list.
   * @param {object} options
   * @param {boolean} [options.isByHand]  Whether its start was typed or edited, and so is worth keeping with no moves.
   * @param {boolean} [options.isNewAddress]  Whether the browser's Back button returns to the position before.
   */
  #update(game, entry, { isByHand = !!entry?.title && !game.moves.length, isNewAddress = true } = {}) {
    const { start, moves, end } = game;
    const what = moves.length ? `${counted(moves.length, "move")}, ending ${moves.at(-1)}` : "a position of your own";
    this.#game = game;
    this.#isEditing &&= !moves.length;
    this.#saved.select(entry);
    this.#saved.save({ start, moves }, moves.length || isByHand ? `${end.size}×${end.size}, ${what}` : null);
    this.#goTo(moves.length, isNewAddress);
  }

  /** @param {number} ply */
  #step(ply, isNewAddress = false) {
    this.#loading.cancel();
    this.#goTo(ply, isNewAddress);
  }

  /** @param {number} ply */
  #goTo(ply, isNewAddress = false) {
    this.#ply = ply;
    this.#analysis = null;
    const { position, outcome } = this.#frame;
    showAddress("analyse", { position }, isNewAddress, { line: this.#saved.current?.id });
    remember("analyse", position);
    thisTab.set("editing", this.#isEditing);
    this.#searching.cancel();
    if (this.#engine.isOn && !this.#isEditing && !outcome && !element("analyse").hidden) {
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
    for (const name of ["play", "tree"]) button(`analyse-${name}`).disabled = !!frame.outcome;
    this.#text.show(frame.position);
    this.#list.show(this.#game, this.#ply);
    const marks = { last: this.#game.lastMove(this.#ply), territory: this.#territory.isOn };
    if (this.#isEditing) this.#editor.show(frame);
    else this.#board.show(frame, marks, { onMove: (move) => this.#play([move]) });
    this.#drawAnalysis();
  }

  #drawAnalysis() {
    const [{ outcome, turn }, lines] = [this.#frame, this.#analysis?.lines ?? []];
    this.#lines.show(lines);
    element("analyse").classList.toggle("over", !!outcome);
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
    if (this.#frame.outcome) return zonesText(this.#frame);
    if (!this.#engine.isOn) return "The engine is off";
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
