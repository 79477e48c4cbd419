// The two sets of puzzles, with how far the user has come in each.

import { Runner } from "./api.js";
import { button, element, form, html, input, makeButton, onClicks, radios, update } from "./dom.js";
import { counted } from "./game.js";
import { OwnPuzzles } from "./own-puzzles.js";
import { reveal } from "./scrolling.js";
import { allTabs } from "./storage.js";

/** @import {Puzzle} from "./types.js" */
/** @import {Task} from "./api.js" */
/** @import {Source} from "./own-puzzles.js" */
/** @typedef {"solved" | "tried"} Result */

const RESULTS = "puzzle-results";

export class PuzzleShelf {
  #set = radios(form("puzzles-set"), "set");
  /** @type {Puzzle[]} */
  #shipped = [];
  #own = new OwnPuzzles();
  /** @type {Record<string, Result>} By position. */
  #results = allTabs.get(RESULTS) ?? {};
  /** @type {Puzzle | undefined} */
  #current;
  #searching;
  /** What the last search came to, in words. */
  #outcome = "";

  /**
   * @param {import("./notice.js").Notice} notice
   * @param {(puzzle: Puzzle) => void} open
   */
  constructor(notice, open) {
    const picker = input("puzzles-file");
    this.open = open;
    this.#searching = new Runner(notice, () => this.#draw());
    form("puzzles-set").addEventListener("change", () => {
      this.#draw();
      this.#openIfElsewhere();
      this.lookThroughPlay();
    });
    picker.addEventListener("change", () => {
      const [file] = picker.files ?? [];
      if (file) this.#search((task) => this.#own.inFile(task, file));
      picker.value = "";
    });
    onClicks("puzzles", { open: () => picker.click(), stop: () => this.stop(), forget: () => this.#forget() });
  }

  /** Those of the set that is chosen. */
  get #puzzles() {
    return this.#set.value === "own" ? this.#own.puzzles : this.#shipped;
  }

  /** @param {Task} task */
  async load(task) {
    if (!this.#shipped.length) this.#shipped = (await task.ask("puzzles/shipped", {})).puzzles;
  }

  /** @param {string | undefined} position */
  find(position) {
    return [...this.#puzzles, ...this.#shipped, ...this.#own.puzzles].find((each) => each.position === position);
  }

  /** The next that is not solved, or simply the next once all are. After the last comes the first. */
  next() {
    const puzzles = this.#puzzles.length ? this.#puzzles : this.#shipped;
    const after = 1 + puzzles.findIndex(({ position }) => position === this.#current?.position);
    const ahead = [...puzzles.slice(after), ...puzzles.slice(0, after)];
    return ahead.find(({ position }) => this.#results[position] !== "solved") ?? ahead[0];
  }

  /** @param {Puzzle} puzzle  The one on the board. */
  show(puzzle) {
    this.#current = puzzle;
    this.#set.value = puzzle.source ? "own" : "shipped";
    this.#draw();
    reveal(element("puzzles-list"), element("puzzles-list").querySelector("[aria-current]"));
  }

  /** @param {Puzzle} puzzle */
  nameOf({ position, source }) {
    const number = 1 + (source ? this.#own.puzzles : this.#shipped).findIndex((each) => each.position === position);
    return source ? `From ${source}` : `Puzzle ${number} of ${this.#shipped.length}`;
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Result} result  One that has been solved stays so.
   */
  record({ position }, result) {
    this.#results = { ...this.#results, ...allTabs.get(RESULTS) };
    if (this.#results[position] !== "solved") this.#results[position] = result;
    allTabs.set(RESULTS, this.#results);
    this.#draw();
  }

  lookThroughPlay() {
    if (this.#set.value === "own" && !this.#searching.isBusy) this.#search(async () => this.#own.newInPlay());
  }

  stop() {
    this.#searching.cancel();
    this.#draw();
  }

  /** @param {(task: Task) => Promise<Source[]>} sources */
  #search(sources) {
    this.#searching.run(async (task) => {
      const [games, before] = [await sources(task), this.#own.puzzles.length];
      await this.#own.search(task, games, () => this.#draw());
      const found = counted(this.#own.puzzles.length - before, "new puzzle");
      this.#outcome = games.length ? `Found ${found} in ${counted(games.length, "game")}.` : "";
      this.#openIfElsewhere();
    });
  }

  #openIfElsewhere() {
    const isHere = !!this.#current?.source === (this.#set.value === "own");
    if (this.#puzzles.length && !isHere) this.open(this.next());
  }

  #forget() {
    if (!confirm("Remove the puzzles that were found in your games? The games stay.")) return;
    this.#searching.cancel();
    this.#own.forget();
    this.#outcome = "";
    this.open(this.next());
  }

  #draw() {
    const [puzzles, isSearching] = [this.#puzzles, this.#searching.isBusy];
    const solved = puzzles.filter(({ position }) => this.#results[position] === "solved").length;
    const groups = Map.groupBy(puzzles.entries(), ([, puzzle]) => puzzle.length);
    const rows = [...groups].flatMap(([length, group]) => [
      html("h2", {}, `Win in ${counted(length, "move")}`),
      html("div", {}, ...group.map(([index, puzzle]) => this.#tile(puzzle, index + 1))),
    ]);
    update(element("puzzles-list"), ...rows);
    update(element("puzzles-count"), puzzles.length ? `${solved} of ${puzzles.length} solved` : "");
    const none = puzzles.length ? "" : "There are none yet. Finish a game in Play, or open a file of records.";
    update(element("puzzles-search"), isSearching ? this.#own.progress : `${this.#outcome} ${none}`.trim());
    element("puzzles-own").hidden = this.#set.value !== "own";
    button("puzzles-stop").hidden = !isSearching;
    button("puzzles-forget").hidden = isSearching || !puzzles.length;
  }

  /**
   * @param {Puzzle} puzzle
   * @param {number} number
   */
  #tile(puzzle, number) {
    const result = this.#results[puzzle.position];
    const attributes = {
      class: result,
      "aria-label": `Puzzle ${number}${result ? `, ${result}` : ""}`,
      "aria-current": puzzle.position === this.#current?.position,
    };
    return makeButton(attributes, () => this.open(puzzle), result === "solved" ? "✓" : `${number}`);
  }
}
