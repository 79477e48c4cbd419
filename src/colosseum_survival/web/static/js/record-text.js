// What a record says of its game, in words, and where its moves say otherwise.

import { counted, other, resultText } from "./game.js";

/** @import {Frame, GameRecord} from "./types.js" */

/** @type {Record<string, string>} */
const FAULTS = {
  illegal: "played an illegal move",
  crash: "crashed",
  late: "answered too late",
  hang: "never answered",
  memory: "used too much memory",
  load: "could not be loaded",
};

/** @param {GameRecord["faults"][number]} fault */
export function faultText({ player, kind, detail }) {
  const cause = detail.trim().split("\n").at(-1); // a traceback ends with its error
  return `${player.toUpperCase()} ${FAULTS[kind] ?? `had a fault, ${kind}`}${cause && ` (${cause})`}`;
}

/**
 * The fault that ended a game. It stands one past the last move.
 * @param {GameRecord} record
 */
const lastFault = ({ faults, moves }) => faults.findLast((fault) => fault.ply >= moves.length);

/** @param {GameRecord} record */
function claim(record) {
  const { winner, cells } = record;
  if (cells) return resultText({ winner, cells });
  return winner ? `${winner.toUpperCase()} wins${lastFault(record) ? " by forfeit" : ""}` : "A tie";
}

/** @param {GameRecord} record */
export function title(record) {
  const size = record.start.split("/").length;
  const faults = record.faults.length ? `, ${counted(record.faults.length, "fault")}` : "";
  return `${size}×${size}, ${claim(record)}${faults}: ${record.a} v ${record.b}`;
}

/** @param {GameRecord} record */
export const loserOf = (record) => record.winner && record[other(record.winner)];

/**
 * How the game ended, and whether the record contradicts itself.
 * @param {GameRecord} record
 * @param {Frame["outcome"]} outcome  Of its moves.
 * @returns {{text: string, isContradicted?: boolean}}
 */
export function ending(record, outcome) {
  const [{ winner, cells }, fault] = [record, lastFault(record)];
  const said = `${winner ? `${winner.toUpperCase()} won` : "it was a tie"}${cells ? ` (A ${cells[0]}, B ${cells[1]})` : ""}`;
  /** @param {string} truth */
  const contradiction = (truth) => ({ text: `The record says that ${said}, but ${truth}.`, isContradicted: true });
  if (outcome) {
    if (outcome.winner === winner && (!cells || `${cells}` === `${outcome.cells}`))
      return { text: `${resultText(outcome)}.` };
    return contradiction(`its moves end otherwise. ${resultText(outcome)}`);
  }
  if (cells || !winner) return contradiction("its moves do not finish the game");
  if (fault?.player === winner) return contradiction(faultText(fault));
  const reason = fault ? `at move ${record.moves.length + 1}, ${faultText(fault)}` : "the record gives no reason";
  return { text: `${winner.toUpperCase()} wins by forfeit: ${reason}.` };
}
