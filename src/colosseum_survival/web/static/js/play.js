// Play: a person against an agent or another person, or two agents to watch.

import { NoAnswer, Runner, UserError } from "./api.js";
import { Board } from "./board.js";
import { speak } from "./coach.js";
import { button, download, element, onClicks, seat, update } from "./dom.js";
import { Explanation, marksOf } from "./explanation.js";
import { counted, Game, other, PLAYERS, resultText } from "./game.js";
import { MoveList } from "./move-list.js";
import { Notice } from "./notice.js";
import { HUMAN, isWatched, PlayForm } from "./play-form.js";
import { open, showAddress } from "./route.js";
import { SavedGames } from "./saved-games.js";
import { scrollToTop } from "./scrolling.js";
import { recall, remember } from "./storage.js";
import { Switch } from "./switch.js";
import { Tutorial } from "./tutorial.js";

/** @import {Player, Why} from "./types.js" */
/** @import {Task} from "./api.js" */
/** @import {Players} from "./play-form.js" */
/** @import {Entry} from "./saved-games.js" */
/** @typedef {(side: Player, agent: string) => string} Namer */

const REPLY_PAUSE_MS = 350; // an instant reply is easy to miss
const WATCH_PAUSE_MS = 600;

export class Play {
  #notice = new Notice(element("play-notice"));
  /** Loads a game, or a person's move. */
  #loading = new Runner(this.#notice, () => this.#draw());
  /** Asks for the agents' moves, or a hint. */
  #searching = new Runner(this.#notice, () => this.#draw());
  #board = new Board(element("play-board"));
  #list = new MoveList(element("play-moves"), (ply) =>
    this.#explanation.isOpen ? this.#explanation.goTo(ply) : this.#goTo(ply),
  );
  #explanation = new Explanation(this.#notice, () => this.#draw());
  #territory = new Switch("play-territory", () => this.#draw());
  #tutorial = new Tutorial(() => this.#draw());
  #form = new PlayForm(
    (size) => this.#loading.run(async (task) => this.#startAfresh(await Game.random(task, size), this.#players)),
    (players) => this.#changePlayers(players),
  );
  #saved = new SavedGames(element("play-saved"), "play", (entry) => {
    scrollToTop("play");
    this.#loading.run((task) => this.#open(task, entry));
  });
  /** @type {{agents: Record<string, string>, usual: string}} */
  #offer = { agents: {}, usual: "" };
  #game = new Game([]);
  /** @type {Players} */
  #players = { a: HUMAN, b: HUMAN };
  /** @type {string[]} Who made each move, since the players can be changed during a game. */
  #movers = [];
  #ply = 0;
  #isPaused = false;
  /** @type {Why | null} */
  #hint = null;

  /** @param {(record: string) => void} review  Opens a game's record in Replay. */
  constructor(review) {
    onClicks("play", {
      undo: () => this.#undo(),
      hint: () => this.#askForHint(),
      pause: () => this.#resume(this.#searching.isBusy),
      present: () => this.#goTo(this.#game.moves.length),
      rematch: () => this.#startAfresh(this.#game.upTo(0), { a: this.#players.b, b: this.#players.a }),
      analyse: () => open("analyse", { position: this.#game.frames[this.#ply].position }),
      review: () => this.#withRecord((side, agent) => this.#name(side, agent), review),
      save: () =>
        this.#withRecord(
          (_, agent) => agent,
          (record) => download("game.jsonl", "application/jsonl", record),
        ),
    });
  }

  /** @param {URLSearchParams} query */
  enter(query) {
    const position = query.get("position");
    showAddress("play"); // from here on, a reload must keep the game and not start it again
    if (this.#game.end) this.#resume(this.#isPaused);
    if (this.#game.end && !position) return;
    this.#loading.run(async (task) => {
      if (!this.#game.end) await this.#restore(task);
      if (!position) return;
      const game = await Game.load(task, position);
      this.#startAfresh(game, this.#form.playersFor(game.end.turn));
    });
  }

  leave() {
    this.#searching.cancel();
  }

  /** @param {string} key */
  press(key) {
    if (!this.#game.end) return false;
    if (this.#board.press(key) || this.#list.stepper.press(key)) return true;
    if (key === "Escape") this.#goTo(this.#ply);
    const name = { u: "undo", h: "hint" }[key];
    if (name) button(`play-${name}`).click();
    return !!name;
  }

  /**
   * Take up the saved game, or start one. A saved game that the server refuses is left as it is.
   * @param {Task} task
   */
  async #restore(task) {
    this.#offer = await task.ask("agents", {});
    this.#form.offer(this.#offer.agents, this.#offer.usual);
    const saved = this.#saved.current;
    try {
      if (saved) return await this.#open(task, saved, recall("paused") === true);
    } catch (error) {
      if (error instanceof NoAnswer || !(error instanceof UserError)) throw error;
      this.#notice.show(this.#loading, `The saved game can't be opened, and stays in Past games: ${error.message}`);
    }
    this.#game = await Game.random(task, this.#form.size);
    this.#players = { a: HUMAN, b: this.#offer.usual };
    this.#saved.select(null);
    if (!saved) this.#update(this.#game);
    this.#form.show(this.#players, this.#game.end.size);
  }

  /**
   * @param {Task} task
   * @param {Entry} entry
   */
  async #open(task, entry, isPaused = false) {
    const game = await Game.load(task, entry.start, entry.moves);
    const { agents, usual } = this.#offer;
    const [a, b] = PLAYERS.map((side) => entry.players?.[side]).map((who) =>
      who === HUMAN || who in agents ? who : usual,
    );
    this.#movers = entry.movers ?? game.moves.map((_, ply) => ({ a, b })[game.frames[ply].turn]);
    this.#begin(game, { a, b }, entry, isPaused);
  }

  /**
   * @param {Game} game
   * @param {Players} players
   */
  #startAfresh(game, players) {
    this.#begin(game, players);
    scrollToTop("play");
  }

  /**
   * Put another game on the board. The one before it stays in the list.
   * @param {Game} game
   * @param {Players} players
   * @param {Entry | null} entry  Where the game is saved already.
   */
  #begin(game, players, entry = null, isPaused = false) {
    this.#saved.select(entry);
    this.#tutorial.nextGame();
    this.#players = players;
    this.#form.show(players, game.end.size);
    this.#update(game);
    this.#resume(isPaused);
  }

  /**
   * New players carry on from where the game stands. If it is over, or has not begun, they start it again.
   * @param {Players} players
   */
  #changePlayers(players) {
    const game = this.#game;
    if (game.end.outcome || !this.#hasBegun()) return this.#begin(game.upTo(0), players);
    // What a person played is kept as it stands, before an agent takes their side.
    const isHandedOver = PLAYERS.some((side) => this.#players[side] === HUMAN && players[side] !== HUMAN);
    this.#begin(game, players, isHandedOver ? null : this.#saved.current, this.#isPaused && isWatched(players));
  }

  /**
   * Show and save the game.
   * @param {Game} game
   * @param {number} ply
   */
  #update(game, ply = game.moves.length) {
    const { start, moves, end } = game;
    this.#game = game;
    this.#movers = moves.map((_, at) => this.#movers[at] ?? this.#players[game.frames[at].turn]);
    this.#hint = null;
    const [a, b] = PLAYERS.map((side) => this.#playedBy(side, (_, agent) => this.#name(side, agent)));
    const standing = end.outcome ? resultText(end.outcome) : counted(moves.length, "move");
    const title = `${end.size}×${end.size}, ${a} v ${b}: ${standing}`;
    this.#saved.save({ start, moves, players: this.#players, movers: this.#movers }, this.#hasBegun() ? title : null);
    if (end.outcome && this.#movers.includes(HUMAN)) this.#tutorial.finish();
    if (end.outcome && !isWatched(this.#players)) scrollToTop("play");
    this.#goTo(ply);
  }

  /** Let the agents move until a person has to, or stop them until Resume is pressed. */
  #resume(isPaused = false) {
    this.#isPaused = isPaused;
    remember("paused", isPaused);
    this.#searching.cancel();
    if (isPaused || element("play").hidden || !this.#isAgentsTurn()) return this.#draw();
    this.#searching.run(async (task) => {
      while (this.#isAgentsTurn()) {
        const { position, turn } = this.#game.end;
        const [{ move }] = await Promise.all([
          task.ask("move", { position, agent: this.#players[turn] }),
          task.pause(isWatched(this.#players) ? WATCH_PAUSE_MS : REPLY_PAUSE_MS),
        ]);
        const next = await this.#game.after(task, [move]);
        this.#update(next, this.#ply === this.#game.moves.length ? next.moves.length : this.#ply);
      }
    });
  }

  /** @param {string} move */
  #move(move) {
    const game = this.#game;
    this.#searching.cancel();
    if (this.#tutorial.isOn && !this.#movers.includes(HUMAN)) this.#territory.turnOn(); // the next rule's picture
    this.#board.preview(move, this.#territory.isOn);
    this.#loading.run(async (task) => {
      const next = await game.after(task, [move]);
      if (game === this.#game) this.#update(next); // and not one that has been begun since
      this.#resume();
    });
  }

  #undo() {
    this.#loading.cancel();
    if (this.#game.end.outcome) this.#saved.select(null); // a finished game stays in the list
    this.#update(this.#game.upTo(this.#lastHumanPly()));
    this.#resume();
  }

  #askForHint() {
    this.#searching.run(async (task) => {
      this.#hint = await task.ask("hint", { position: this.#game.end.position });
      scrollToTop("play");
    });
  }

  /**
   * @param {Namer} name
   * @param {(record: string) => void} use
   */
  #withRecord(name, use) {
    const { start, moves } = this.#game;
    const [a, b] = PLAYERS.map((side) => this.#playedBy(side, name));
    this.#loading.run(async (task) => use((await task.ask("record", { start, moves, a, b })).text));
  }

  /** @param {number} ply */
  #goTo(ply) {
    this.#explanation.close();
    this.#ply = ply;
    this.#draw();
  }

  #isAgentsTurn() {
    return !this.#game.end.outcome && this.#players[this.#game.end.turn] !== HUMAN;
  }

  /** An agent's opening move, which the person has not answered, does not count. */
  #hasBegun() {
    return this.#movers.includes(HUMAN) || this.#movers.length > (this.#game.end.outcome ? 0 : 1);
  }

  #lastHumanPly() {
    return this.#game.moves.findLastIndex((_, ply) => this.#players[this.#game.frames[ply].turn] === HUMAN);
  }

  /**
   * All who have moved for a side, in words.
   * @param {Player} side
   * @param {Namer} name
   */
  #playedBy(side, name) {
    const movers = new Set(this.#movers.filter((_, ply) => this.#game.frames[ply].turn === side));
    return (movers.size ? [...movers] : [this.#players[side]]).map((agent) => name(side, agent)).join(" then ");
  }

  /**
   * @param {Player} side
   * @param {string} agent
   */
  #name(side, agent = this.#players[side]) {
    if (agent !== HUMAN) return this.#offer.agents[agent] ?? agent;
    return this.#players[other(side)] === HUMAN ? `Player ${side.toUpperCase()}` : "You";
  }

  #draw() {
    const [game, ply, players] = [this.#game, this.#ply, this.#players];
    element("play").classList.toggle("loaded", !!game.end);
    if (!game.end || this.#loading.isBusy) return; // a move or a choice stays as it was made, until it is answered
    const [frame, isAgentsTurn] = [game.frames[ply], this.#isAgentsTurn()];
    const isMyTurn = frame === game.end && !frame.outcome && !isAgentsTurn;
    const hint = isMyTurn ? this.#hint : null;
    const teach = () => {
      const phase = !isMyTurn ? "wait" : this.#board.hasPickedCell ? "build" : "walk";
      this.#tutorial.show(frame, phase, this.#movers.includes(HUMAN));
    };
    const onMove = isMyTurn ? this.#move.bind(this) : undefined;
    const marks = { last: game.lastMove(ply), territory: this.#territory.isOn, ...(hint && marksOf(hint, frame)) };
    if (this.#explanation.isOpen) this.#explanation.show(this.#board, this.#list, ply);
    else {
      this.#board.show(frame, marks, { onMove, onPick: teach, countsSteps: this.#tutorial.isOn && !hint });
      this.#list.show(game, ply);
    }
    teach();
    this.#drawHint(hint);
    this.#form.show(players, frame.size);
    const seats = PLAYERS.map((side) => {
      const cells = frame.outcome || marks.territory ? counted(frame.territory[side].length, "cell") : "";
      return seat(side, this.#name(side), cells, side === (frame.outcome ? frame.outcome.winner : frame.turn));
    });
    update(element("play-seats"), ...seats);
    update(element("play-status"), this.#status());
    button("play-present").hidden = frame === game.end && !this.#explanation.isOpen;
    element("play").classList.toggle("over", !!game.end.outcome && game.moves.length > 0);
    button("play-rematch").disabled = !!game.frames[0].outcome;
    element("play").classList.toggle("watched", isWatched(players));
    button("play-undo").disabled = this.#lastHumanPly() < 0;
    button("play-hint").disabled = !isMyTurn || this.#explanation.isOpen;
    button("play-pause").hidden = !isAgentsTurn || (this.#searching.isBusy && !isWatched(players));
    update(button("play-pause"), this.#searching.isBusy ? "Pause" : "Resume");
  }

  /** @param {Why | null} hint */
  #drawHint(hint) {
    const [card, explanation, frame] = [element("play-coach"), this.#explanation, this.#game.end];
    card.hidden = !hint;
    if (!hint) return;
    const actions = { "Show the line": hint.line.length > 0 && (() => explanation.open(frame, hint)) };
    const rest = explanation.isOpen ? explanation.footnotes : { marks: marksOf(hint, frame), actions };
    speak(card, { title: `The engine would play ${hint.move}`, tone: "good", text: hint.text, ...rest });
  }

  #status() {
    const [{ outcome, turn }, isSearching] = [this.#game.end, this.#searching.isBusy];
    /** @param {Player} side */
    const who = (side) => this.#name(side) + (isWatched(this.#players) ? ` (${side.toUpperCase()})` : "");
    if (outcome && !this.#game.moves.length) return `This position is already finished. ${resultText(outcome)}.`;
    if (outcome) return resultText(outcome, (winner) => (who(winner) === "You" ? "You win" : `${who(winner)} wins`));
    if (this.#ply < this.#game.moves.length) return "This is an earlier position.";
    if (this.#isAgentsTurn()) return isSearching ? `${who(turn)} is thinking…` : "Paused";
    if (isSearching) return "Looking for a hint…";
    if (this.#explanation.isOpen) return "This is the hint's line.";
    return `${who(turn) === "You" ? "Your move" : `${who(turn)} to move`}: pick a cell, then a side for the wall.`;
  }
}
