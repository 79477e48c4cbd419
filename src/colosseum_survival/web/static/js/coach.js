// The card that speaks of the position on the board, and offers what to do next.

import { badge, html, makeButton, update } from "./dom.js";

/** @import {Marks} from "./board-picture.js" */

/**
 * @typedef {object} Speech
 * @property {string} title
 * @property {"good" | "bad"} [tone]
 * @property {import("./types.js").Player} [player]  Whose badge stands before the title.
 * @property {string} [text]
 * @property {string} [aside]  Said in smaller type.
 * @property {string} [traceback]
 * @property {Marks} [marks]  They get a key.
 * @property {Record<string, (() => void) | false | undefined>} [actions]  By label. The first is stressed.
 * @property {boolean} [isCalm]  No action is stressed, since the next thing to do is on the board.
 */

/**
 * @param {HTMLElement} card
 * @param {Speech} speech
 */
export function speak(card, { title, tone, player, text, aside, traceback, marks = {}, actions = {}, isCalm }) {
  const offered = Object.entries(actions).flatMap(([label, action]) => (action ? [{ label, action }] : []));
  const buttons = offered.map(({ label, action }, index) =>
    makeButton({ class: !index && !isCalm && "primary" }, action, label),
  );
  const words = [
    html("h3", { class: tone }, ...(player ? [badge(player)] : []), title),
    html("p", {}, text ?? ""),
    html("small", {}, aside ?? ""),
  ];
  const isOpen = !!card.querySelector("details[open]");
  update(
    card,
    html("div", { class: "words", role: "status" }, ...words),
    html("p", { class: "legend" }, ...legendOf(marks)),
    html("div", { class: "row fill" }, ...buttons),
    ...(traceback
      ? [html("details", { open: isOpen }, html("summary", {}, "Traceback"), html("pre", {}, traceback))]
      : []),
  );
}

/** @param {Marks} marks */
function legendOf({ advice = [], gap }) {
  const hasMistake = advice.some(({ kind }) => kind === "bad");
  const names = { good: hasMistake ? "better" : "best", bad: "played", threat: "threat" };
  const keys = advice.map(({ move, label, kind = "good" }) => key(kind, label, names[kind], html("code", {}, move)));
  return gap ? [...keys, key("gap", "", "gap")] : keys;
}

/**
 * @param {string} kind
 * @param {string} sign
 * @param {(Node | string)[]} words
 */
const key = (kind, sign, ...words) => html("span", { class: kind }, html("i", { "aria-hidden": true }, sign), ...words);
