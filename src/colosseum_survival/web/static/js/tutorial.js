// The rules, told beside the board as they come up. They are on until a first game has been finished.

import { element, html, input, update } from "./dom.js";
import { counted, zonesText } from "./game.js";
import { recall, remember } from "./storage.js";

/** @import {Frame} from "./types.js" */
/** @typedef {"walk" | "build" | "wait"} Phase */

export class Tutorial {
  #switch = input("play-rules");
  #caption = element("play-tutorial");

  /** @param {() => void} draw */
  constructor(draw) {
    this.#switch.checked = recall("tutorial") ?? true;
    this.#switch.addEventListener("change", () => {
      remember("tutorial", this.isOn);
      draw();
    });
  }

  get isOn() {
    return this.#switch.checked;
  }

  /** A person has played a game to its end. The last rule stays in sight until the next game. */
  finish() {
    if (recall("tutorial") === null) remember("tutorial", false);
  }

  nextGame() {
    this.#switch.checked = recall("tutorial") ?? this.isOn;
  }

  /**
   * @param {Frame} frame
   * @param {Phase} phase
   * @param {boolean} hasMoved  Whether the person has made a move yet.
   */
  show(frame, phase, hasMoved) {
    const [heading, text] = rule(frame, phase, hasMoved);
    this.#caption.hidden = !this.isOn && !frame.outcome; // an end is always explained
    update(this.#caption, html("span", {}, html("b", {}, `${heading} `), text));
  }
}

/**
 * @param {Frame} frame
 * @param {Phase} phase
 * @param {boolean} hasMoved
 */
function rule(frame, phase, hasMoved) {
  const { outcome, size, turn, territory } = frame;
  if (outcome) return ["The end.", zonesText(frame)];
  if (phase === "build") return ["Build.", "Pick a side of that cell for your wall. It stays, and blocks both pawns."];
  if (phase === "walk" && !hasMoved) {
    const steps = `up to ${Math.ceil(size / 2)} steps, never through a wall or the other pawn`;
    return ["Walk.", `Move ${turn.toUpperCase()} ${steps}. Pick a numbered cell, or your pawn to stay.`];
  }
  const nearer = hasMoved
    ? ` Now A is nearer to ${counted(territory.a.length, "cell")}, and B to ${territory.b.length}.`
    : "";
  return ["The goal.", `Once walls part the pawns, the one in the larger zone wins.${nearer}`];
}
