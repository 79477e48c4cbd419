// The puzzles that have been found in the user's own games.

import { readRecords } from "./record-picker.js";
import { savedGames } from "./saved-games.js";
import { allTabs } from "./storage.js";

/** @import {Puzzle} from "./types.js" */
/** @import {Task} from "./api.js" */
/** @typedef {{start: string, moves: string[], name: string, key?: string}} Source  A game to look through. */

const KEY = "own-puzzles";
const MOST_GAMES = 100;

export class OwnPuzzles {
  /** @type {{puzzles: Puzzle[], searched: string[]}} Also held here, for a browser that stores nothing. */
  #found = allTabs.get(KEY) ?? { puzzles: [], searched: [] };
  /** How far a search has come, in words. */
  progress = "";

  /** Easiest first. */
  get puzzles() {
    return this.#found.puzzles;
  }

  /** @returns {Source[]}  Play's games, but for those that have been looked through as they stand. */
  newInPlay() {
    return savedGames("play")
      .map(({ start, moves, id, title }) => ({ start, moves, name: `${title}`, key: `${id} ${moves.length}` }))
      .filter(({ key }) => !this.#found.searched.includes(key));
  }

  /**
   * @param {Task} task
   * @param {File} file
   * @returns {Promise<Source[]>}  Its latest games.
   */
  async inFile(task, file) {
    const { games } = await readRecords(task, file);
    const sources = games.map(({ start, moves }, index) => ({ start, moves, name: `${file.name}, game ${index + 1}` }));
    return sources.slice(-MOST_GAMES);
  }

  /**
   * @param {Task} task
   * @param {Source[]} sources
   * @param {() => void} onProgress
   */
  async search(task, sources, onProgress) {
    for (const [index, { start, moves, name, key }] of sources.entries()) {
      this.progress = `Looking through game ${index + 1} of ${sources.length}…`;
      onProgress();
      /** @type {{puzzles: Puzzle[]}} */
      const { puzzles } = await task.ask("puzzles/find", { start, moves });
      this.#found = allTabs.get(KEY) ?? this.#found; // another tab may have added some
      const known = new Set(this.puzzles.map((puzzle) => puzzle.position));
      const fresh = puzzles.filter(({ position }) => !known.has(position)).map((each) => ({ ...each, source: name }));
      this.#keep([...this.puzzles, ...fresh].sort(byDifficulty), [...this.#found.searched, ...(key ? [key] : [])]);
    }
  }

  forget() {
    this.#keep([], []);
  }

  /**
   * @param {Puzzle[]} puzzles
   * @param {string[]} searched
   */
  #keep(puzzles, searched) {
    this.#found = { puzzles, searched };
    allTabs.set(KEY, this.#found);
  }
}

/** @type {(one: Puzzle, another: Puzzle) => number} */
const byDifficulty = ({ difficulty: one }, { difficulty: another }) => one[0] - another[0] || one[1] - another[1];
