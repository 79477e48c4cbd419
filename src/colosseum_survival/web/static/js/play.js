// Play: a person against an agent or another person, or two agents to watch.

import { Runner, UserError } from "./api.js";
import { Board } from "./board.js";
import { badge, button, download, element, form, html, input, onSubmit, radios, select } from "./dom.js";
import { cellsText, Game, other, resultText } from "./game.js";
import { MoveList } from "./move-list.js";
import { open, showAddress } from "./route.js";
import { recall, remember } from "./storage.js";

/** @import {Player} from "./types.js" */
/** @import {Task} from "./api.js" */

const HUMAN = "human";
const REPLY_PAUSE_MS = 350; // an instant reply is easy to miss
const WATCH_PAUSE_MS = 600;

export class Play {
  #runner = new Runner(element("play-notice"));
  #board = new Board(element("play-board"));
  #list = new MoveList(element("play-moves"), (ply) => this.#goTo(ply));
  #setup = form("play-setup");
  /** @type {Map<string, string>} */
  #names = new Map();
  /** @type {Record<Player, string>} */
  #players = { a: HUMAN, b: HUMAN };
  #game = new Game([]);
  #ply = 0;
  #isPaused = false;
  /** @type {{move: string | null} | null} */
  #hint = null;

  /** @param {(record: string) => void} review  Opens a game's record in Replay. */
  constructor(review) {
    const actions = {
      undo: () => this.#undo(),
      hint: () => this.#askForHint(),
      pause: () => this.#togglePause(),
      rematch: () => this.#begin((task) => Game.load(task, this.#game.start), this.#swapped()),
      analyse: () => open("analyse", { position: this.#game.frames[this.#ply].position }),
      review: () => this.#withRecord(review),
      save: () => this.#withRecord((record) => download("game.jsonl", "application/jsonl", record)),
    };
    for (const [name, action] of Object.entries(actions)) button(`play-${name}`).addEventListener("click", action);
    input("play-territory").addEventListener("change", () => this.#draw());
    onSubmit(this.#setup, () => {
      this.#newGame();
      scrollTo({ top: 0, behavior: "smooth" }); // on a phone, the board is out of sight
    });
    this.#setup.addEventListener("change", (event) => this.#changeSetup(event.target === select("play-size")));
  }

  /** @param {URLSearchParams} query */
  enter(query) {
    const position = query.get("position");
    showAddress("play"); // from here on, a reload must keep the game and not start it again
    const onProblem = () => (position ? this.enter(new URLSearchParams()) : this.#pause());
    this.#runner.run(async (task) => {
      if (!this.#names.size) await this.#restore(task);
      this.#showSetup();
      if (position) await this.#takeOver(task, position);
      await this.#resume(task, this.#game);
    }, onProblem);
  }

  leave() {
    this.#runner.cancel();
  }

  /** @param {string} key */
  press(key) {
    if (this.#board.press(key) || this.#list.stepper.press(key)) return true;
    const name = { u: "undo", h: "hint" }[key];
    if (name) button(`play-${name}`).click();
    return !!name;
  }

  /**
   * Take up the stored game, or start one if none can be read.
   * @param {Task} task
   */
  async #restore(task) {
    /** @type {{agents: Record<string, string>, usual: string}} */
    const { agents, usual } = await task.ask("agents", {});
    const stored = recall("play");
    const isSound = [stored?.players?.a, stored?.players?.b].every((agent) => agent === HUMAN || agent in agents);
    const resumed = isSound && (await Game.load(task, stored.start, stored.moves).catch(ignoreProblem));
    this.#game = resumed || (await randomStart(task));
    this.#players = resumed ? stored.players : { a: HUMAN, b: usual };
    this.#names = new Map(Object.entries(agents));
    const options = () => Object.entries(agents).map(([agent, name]) => new Option(name, agent, agent === usual));
    select("play-first").append(...options());
    select("play-opponent").append(...options(), new Option("Another person", HUMAN));
    select("play-first").value = select("play-opponent").value = usual;
  }

  /**
   * The person takes the side to move.
   * @param {Task} task
   * @param {string} position
   */
  async #takeOver(task, position) {
    this.#game = await Game.load(task, position);
    radios(this.#setup, "side").value = this.#game.end.turn;
    this.#players = this.#chosenPlayers();
    this.#isPaused = false;
    this.#showSetup();
  }

  /** Make the form say what is being played. */
  #showSetup() {
    const { a, b } = this.#players;
    const side = a === HUMAN ? "a" : b === HUMAN ? "b" : "watch";
    radios(this.#setup, "side").value = side;
    select("play-size").value = String(this.#game.end.size);
    select("play-opponent").value = side === "b" ? a : b;
    if (side === "watch") select("play-first").value = a;
    this.#setup.dataset.side = side;
  }

  #chosenPlayers() {
    const [side, opponent] = [radios(this.#setup, "side").value, select("play-opponent").value];
    if (side === "watch") return { a: select("play-first").value, b: opponent };
    return side === "a" ? { a: HUMAN, b: opponent } : { a: opponent, b: HUMAN };
  }

  /**
   * A change takes effect at once, unless that would throw away a game that a person has begun.
   * @param {boolean} isNewSize
   */
  #changeSetup(isNewSize) {
    this.#setup.dataset.side = radios(this.#setup, "side").value;
    if (this.#lastHumanPly() >= 0 || this.#isWatched()) return;
    if (isNewSize) this.#newGame();
    else this.#begin((task) => Game.load(task, this.#game.start), this.#chosenPlayers());
  }

  #newGame() {
    this.#begin(randomStart, this.#chosenPlayers());
  }

  #swapped() {
    return { a: this.#players.b, b: this.#players.a };
  }

  /**
   * @param {(task: Task) => Promise<Game>} load
   * @param {Record<Player, string>} players
   */
  #begin(load, players) {
    this.#run(async (task) => {
      this.#game = await load(task);
      this.#players = players;
      this.#showSetup();
      await this.#resume(task, this.#game);
    });
  }

  /**
   * Show the game, and let its agents move until a person has to.
   * @param {Task} task
   * @param {Game} game
   */
  async #resume(task, game) {
    this.#adopt(game, game.moves.length);
    while (!this.#game.end.outcome && this.#players[this.#game.end.turn] !== HUMAN && !this.#isPaused) {
      const { position, turn } = this.#game.end;
      const [{ move }] = await Promise.all([
        task.ask("move", { position, agent: this.#players[turn] }),
        task.pause(this.#isWatched() ? WATCH_PAUSE_MS : REPLY_PAUSE_MS),
      ]);
      const next = await this.#game.after(task, [move]);
      this.#adopt(next, this.#ply === this.#game.moves.length ? next.moves.length : this.#ply);
    }
  }

  /**
   * @param {Game} game
   * @param {number} ply
   */
  #adopt(game, ply) {
    this.#game = game;
    this.#hint = null;
    remember("play", { start: game.start, moves: game.moves, players: this.#players });
    this.#goTo(ply);
  }

  /** @param {string} move */
  #move(move) {
    const preview = this.#game.preview(move);
    this.#board.show(preview.end, {
      last: preview.lastMove(this.#ply + 1),
      territory: input("play-territory").checked,
    });
    this.#run(async (task) => this.#resume(task, await this.#game.after(task, [move])));
  }

  #lastHumanPly() {
    return this.#game.moves.findLastIndex((_, ply) => this.#players[this.#game.frames[ply].turn] === HUMAN);
  }

  #undo() {
    this.#run((task) => this.#resume(task, this.#game.upTo(this.#lastHumanPly())));
  }

  #askForHint() {
    /** @param {{move: string | null} | null} hint */
    const show = (hint) => {
      this.#hint = hint;
      this.#draw();
    };
    show({ move: null });
    this.#runner.run(
      async (task) => show(await task.ask("move", { position: this.#game.end.position, agent: "engine" })),
      () => show(null),
    );
  }

  #togglePause() {
    if (this.#isPaused) this.#run((task) => this.#resume(task, this.#game));
    else this.#pause();
  }

  /** @param {(task: Task) => Promise<void>} work */
  #run(work) {
    this.#isPaused = false;
    this.#runner.run(work, () => this.#pause());
  }

  /** Stop the agents, as asked or because the server failed them, until Resume is pressed. */
  #pause() {
    this.#runner.cancel();
    this.#isPaused = true;
    if (this.#game.end) this.#draw();
  }

  /** @param {(record: string) => void} use */
  #withRecord(use) {
    const { start, moves } = this.#game;
    this.#runner.run(async (task) => use((await task.ask("record", { start, moves, ...this.#players })).text));
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.#ply = ply;
    this.#draw();
  }

  #isWatched() {
    return this.#players.a !== HUMAN && this.#players.b !== HUMAN;
  }

  #draw() {
    const [game, ply] = [this.#game, this.#ply];
    const isOver = !!game.end.outcome;
    const isMyTurn = ply === game.moves.length && !isOver && this.#players[game.end.turn] === HUMAN;
    const isAgentsTurn = !isOver && this.#players[game.end.turn] !== HUMAN;
    const advice = isMyTurn && this.#hint?.move ? [{ move: this.#hint.move, label: "!" }] : [];
    const marks = { last: game.lastMove(ply), advice, territory: input("play-territory").checked };
    this.#board.show(game.frames[ply], marks, isMyTurn ? { onMove: (move) => this.#move(move) } : {});
    this.#list.show(game, ply);
    element("play-seats").replaceChildren(this.#seat("a"), this.#seat("b"));
    element("play-status").textContent = this.#status();
    element("play").classList.toggle("over", isOver);
    element("play").classList.toggle("watched", this.#isWatched());
    button("play-undo").disabled = this.#lastHumanPly() < 0;
    button("play-hint").disabled = !isMyTurn;
    button("play-pause").hidden = !isAgentsTurn || !(this.#isWatched() || this.#isPaused);
    button("play-pause").textContent = this.#isPaused ? "Resume" : "Pause";
  }

  /** @param {Player} player */
  #seat(player) {
    const { turn, outcome, territory } = this.#game.frames[this.#ply];
    const isActive = outcome ? outcome.winner === player : turn === player;
    const count = outcome || input("play-territory").checked ? cellsText(territory[player].length) : "";
    const name = html("span", {}, this.#name(player));
    return html(
      "div",
      { class: `seat ${player}`, "data-active": isActive },
      badge(player),
      name,
      html("small", {}, count),
    );
  }

  /** @param {Player} player */
  #name(player) {
    const isAlone = this.#players[other(player)] !== HUMAN;
    return this.#names.get(this.#players[player]) ?? (isAlone ? "You" : `Player ${player.toUpperCase()}`);
  }

  #status() {
    const { outcome, turn } = this.#game.end;
    /** @param {Player} player */
    const who = (player) => this.#name(player) + (this.#isWatched() ? ` (${player.toUpperCase()})` : "");
    if (outcome) return resultText(outcome, (winner) => (who(winner) === "You" ? "You win" : `${who(winner)} wins`));
    if (this.#ply < this.#game.moves.length) return "This is an earlier position. Step forward to play on.";
    if (this.#players[turn] !== HUMAN) return this.#isPaused ? "Paused" : `${who(turn)} is thinking…`;
    if (this.#hint) return this.#hint.move ? `The engine would play ${this.#hint.move}.` : "Looking for a hint…";
    return `${who(turn) === "You" ? "Your move" : `${who(turn)} to move`}: pick a cell, then a side for the wall.`;
  }
}

/** @param {Task} task */
async function randomStart(task) {
  return new Game([await task.ask("start", { size: Number(select("play-size").value) })]);
}

/** @param {unknown} error */
function ignoreProblem(error) {
  if (!(error instanceof UserError)) throw error;
}
