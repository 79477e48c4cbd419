// Replay's file of records, and the choice of a game in it.

import { UserError } from "./api.js";
import { element, select } from "./dom.js";
import { counted } from "./game.js";
import { loserOf, title } from "./record-text.js";
import { recall, recallFile, remember, rememberFile } from "./storage.js";

/** @import {GameRecord} from "./types.js" */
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

/**
 * @param {Task} task
 * @param {File} file
 * @returns {Promise<{games: GameRecord[], torn_line: number | null}>}
 */
export function readRecords(task, file) {
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new UserError(
      `This file is larger than ${MAX_MEGABYTES} MB. Each line is a game, so copy some to another file.`,
    );
  }
  return task.ask(`records?${new URLSearchParams({ name: file.name })}`, file);
}

export class RecordPicker {
  #choice = select("replay-game");
  #filter = select("replay-filter");
  /** @type {GameRecord[]} */
  #records = [];
  /** @type {Place} */
  #place = { key: null, name: "", loser: "", index: 0, ply: 0 };

  /** @param {() => void} onPick  Hears that the user has picked another game. */
  constructor(onPick) {
    const pick = () => {
      const index = Number(this.#choice.value);
      if (index === this.#place.index) return remember("replay", this.#place);
      this.#place.index = index;
      this.ply = 0;
      onPick();
    };
    this.#choice.addEventListener("change", pick);
    this.#filter.addEventListener("change", () => {
      this.#place.loser = this.#filter.value;
      this.#listGames();
      pick();
    });
  }

  /** @returns {GameRecord | undefined} */
  get record() {
    return this.#records[this.#place.index];
  }

  get ply() {
    return this.#place.ply;
  }

  set ply(ply) {
    this.#place.ply = ply;
    remember("replay", this.#place);
  }

  /**
   * Open the file that was open before, if any was.
   * @param {Task} task
   */
  async restore(task) {
    /** @type {Place | null} */
    const place = recall("replay");
    if (!place) return null;
    const file = place.key && (await recallFile(place.key, place.name));
    if (!file) throw new UserError(`The browser has not kept ${place.name}. Open it again.`);
    return this.open(task, file, place);
  }

  /**
   * @param {Task} task
   * @param {File} file
   * @param {Place} [place]
   * @returns {Promise<string | null>}  A warning about the file.
   */
  async open(task, file, place) {
    const { games, torn_line } = await readRecords(task, file);
    place ??= { key: await rememberFile(file), name: file.name, loser: "", index: 0, ply: 0 };
    task.signal.throwIfAborted();
    this.#records = games;
    this.#place = place;
    remember("replay", place);
    element("replay-name").textContent = place.name;
    this.#listLosers();
    this.#listGames();
    return torn_line ? `Line ${torn_line} is not a whole record, and is left out.` : null;
  }

  #listLosers() {
    const losses = Map.groupBy(this.#records.filter(loserOf), (record) => loserOf(record) || "");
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
}
