// The games of Play, or the lines of Analyse: the one on the board, and a list of those before it.

import { html, icon, makeButton, update } from "./dom.js";
import { allTabs, recall, remember } from "./storage.js";

/** @typedef {{start: string, moves: string[], [more: string]: any}} SavedGame */
/** @typedef {SavedGame & {id: string, time: number, title: string | null}} Entry */

const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "numeric" });

/** Each entry has a key of its own in the browser's storage, so that two tabs never write over each other's. */
export class SavedGames {
  #summary = html("summary");
  #list = html("ul");
  /** @type {Entry | null} */
  #current = null;
  /** The time of the last entry that this page wrote. */
  #written = 0;
  #isRefused = false;

  /**
   * @param {HTMLElement} host  A `details` element, whose `data-label` heads the list.
   * @param {string} kind  The key of the current game, and the start of the entries' keys.
   * @param {(entry: Entry) => void} open  Shows an entry, and then calls `select` with it.
   */
  constructor(host, kind, open) {
    this.host = host;
    this.kind = kind;
    this.open = open;
    host.append(this.#summary, this.#list);
    host.addEventListener("toggle", () => this.#draw());
    addEventListener("storage", () => this.#draw());
    const stored = recall(kind);
    if (isGame(stored) && stored.id) this.select(stored);
    else if (isGame(stored))
      this.save(stored, stored.moves.length ? "A saved game" : null); // the first format had no list
    else this.#draw();
  }

  /** The game that was on the board when this tab was last used. */
  get current() {
    return this.#current;
  }

  /** @param {Entry | null} entry  What `save` writes to from now on. Null starts a new one, and keeps the last. */
  select(entry) {
    this.#current = entry;
    if (entry) remember(this.kind, entry);
    this.#draw();
  }

  /**
   * @param {SavedGame} game
   * @param {string | null} title  Null if nothing has been done in the game that is worth a place in the list.
   */
  save(game, title) {
    const last = this.#current;
    if (last && JSON.stringify({ ...last, ...game, title }) === JSON.stringify(last)) return;
    const stored = last && allTabs.get(`${this.kind}.${last.id}`);
    // Moves that another tab may have written are only ever added to. A game that parts from them is a new entry.
    const isOurs = !isGame(stored) || stored.time === this.#written || continues(game, stored);
    this.#written = Date.now();
    const entry = { ...game, id: last && isOurs ? last.id : crypto.randomUUID(), time: this.#written, title };
    this.#isRefused = !allTabs.set(`${this.kind}.${entry.id}`, title ? entry : null);
    this.select(entry);
  }

  #draw() {
    const { id, time } = this.#current ?? {};
    const others = savedGames(this.kind).filter((each) => each.id !== id || each.time !== time);
    const warning = this.#isRefused ? ": the browser refuses to keep this one" : "";
    this.host.hidden = !others.length && !warning;
    update(this.#summary, `${this.host.dataset.label} (${others.length})${warning}`);
    const shown = this.host.hasAttribute("open") ? others : [];
    update(this.#list, ...shown.map((entry) => this.#row(entry)));
  }

  /** @param {Entry} entry */
  #row(entry) {
    const remove = () => {
      if (confirm(`Delete "${entry.title}" for good?`)) allTabs.set(`${this.kind}.${entry.id}`, null);
      this.#draw();
    };
    const words = [html("span", {}, entry.title ?? ""), html("small", {}, WHEN.format(entry.time))];
    const open = makeButton({}, () => this.open(entry), ...words);
    return html("li", {}, open, makeButton({ "aria-label": "Delete", title: "Delete" }, remove, icon("close")));
  }
}

/**
 * @param {string} kind
 * @returns {Entry[]}  The latest first.
 */
export function savedGames(kind) {
  return allTabs
    .all(`${kind}.`)
    .filter(isGame)
    .sort((one, another) => another.time - one.time);
}

/** @param {any} stored */
const isGame = (stored) => typeof stored?.start === "string" && Array.isArray(stored.moves);

/**
 * @param {SavedGame} game
 * @param {SavedGame} earlier
 */
const continues = (game, earlier) =>
  game.start === earlier.start && earlier.moves.every((move, ply) => move === game.moves[ply]);
