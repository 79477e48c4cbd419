// What a record says of its game, in words.

import { counted, other, resultText } from "./game.js";

/** @import {Frame, GameRecord} from "./types.js" */

const LONGEST_ERROR = 240;
/** @type {Record<string, string>} */
const FAULTS = {
  illegal: "played an illegal move",
  crash: "crashed",
  late: "answered too late",
  hang: "never answered",
  memory: "used too much memory",
  load: "could not be loaded",
};

/**
 * What follows the last frame of a traceback. An exception may have several lines.
 * @param {string} detail
 */
function errorIn(detail) {
  const lines = detail.trim().split(/\r?\n/);
  const lastFrame = lines.findLastIndex((line) => /^(Traceback\b|\s+File ")/.test(line));
  const first = lines.findIndex((line, at) => at > lastFrame && /^\S/.test(line));
  const error = lines.slice(first).join(" ").replace(/\s+/g, " ");
  return error.length > LONGEST_ERROR ? `${error.slice(0, LONGEST_ERROR)}…` : error;
}

/** @param {GameRecord["faults"][number]} fault */
export function faultText({ player, kind, detail }) {
  const cause = errorIn(detail);
  return `${player.toUpperCase()} ${FAULTS[kind] ?? `had a fault, ${kind}`}${cause && ` (${cause})`}`;
}

/**
 * The fault that ended a game. It stands one past the last move.
 * @param {GameRecord} record
 */
const lastFault = ({ faults, moves }) => faults.findLast((fault) => fault.ply >= moves.length);

/** @param {GameRecord} record */
function claim(record) {
  const { winner, cells, ending, contradiction } = record;
  if (contradiction) return "a faulty record";
  if (cells) return resultText({ winner, cells });
  if (!winner) return ending ? "unfinished" : "A tie";
  if (ending) return `${other(winner).toUpperCase()} resigned`;
  return `${winner.toUpperCase()} wins${lastFault(record) ? " by forfeit" : ""}`;
}

/** @param {GameRecord} record */
export function title(record) {
  const size = record.start.split("/").length;
  const faults = record.faults.length ? `, ${counted(record.faults.length, "fault")}` : "";
  return `${size}×${size}, ${claim(record)}${faults}: ${record.a} v ${record.b}`;
}

/** @param {GameRecord} record */
export const loserOf = (record) => !record.contradiction && record.winner && record[other(record.winner)];

/**
 * How the game ended. Where the record is wrong, only its moves can name a winner.
 * @param {GameRecord} record
 * @param {Frame["outcome"]} outcome  Of its moves.
 * @param {string | null} problem  Why its moves can't all be played.
 */
export function ending(record, outcome, problem) {
  const isWrong = !!(problem ?? record.contradiction);
  const winner = isWrong || outcome ? outcome?.winner : record.winner;
  if (problem) return { text: `The record is shown only as far as it is legal: ${problem}.`, winner, isWrong };
  if (isWrong) return { text: `The record contradicts itself: ${record.contradiction}.`, winner, isWrong };
  return { text: `${outcome ? resultText(outcome) : earlyEnd(record)}.`, winner, isWrong };
}

/** @param {GameRecord} record */
function earlyEnd(record) {
  const [{ winner, ending, moves }, fault] = [record, lastFault(record)];
  if (!winner && ending) return "The game was left unfinished";
  if (!winner || record.cells) return `${claim(record)}, by the record, which has no moves`;
  if (ending) return `${winner.toUpperCase()} wins: ${claim(record)}`;
  const reason = fault ? `at move ${moves.length + 1}, ${faultText(fault)}` : "the record gives no reason";
  return `${winner.toUpperCase()} wins by forfeit: ${reason}`;
}
