// The options in the address of a tree, as people type them: in any letter case, and in their usual spellings.

/** @import {Query} from "./tree-form.js" */

const SWITCH = { 1: /^(1|true|yes|on|)$/, "": /^(0|false|no|off)$/ };
/** @type {Record<string, Record<string, RegExp> | null>} What each value may be called. Null takes any text. */
const OPTIONS = {
  tree: null,
  branching: null,
  state: null,
  depth: null,
  width: null,
  game: { tictactoe: /^tictactoe$/, colosseum: /^colosseum(survival)?$/ },
  root: { max: /^max(imi[sz](er|ing))?$/, min: /^min(imi[sz](er|ing))?$/ },
  order: { best: /^best(first)?$/, worst: /^worst(first)?$/, "": /^(given|)$/ },
  mode: { practice: /^practi[cs]e$/, "": /^(steps?|)$/ },
  strict: SWITCH,
  fail_hard: SWITCH,
};

/** @param {string} text */
const plain = (text) => text.toLowerCase().replace(/[\s_-]/g, "");

/**
 * @param {Iterable<[string, string]>} fields
 * @returns {{query: Query, complaint: string}}  The complaint names the fields that were not understood, if any.
 */
export function readLink(fields) {
  /** @type {Query} */
  const query = {};
  const unknown = [];
  for (const [written, text] of fields) {
    const key = Object.keys(OPTIONS).find((name) => plain(name) === plain(written));
    const values = key && OPTIONS[key];
    const value = values ? Object.keys(values).find((name) => values[name].test(plain(text))) : text;
    if (key && value !== undefined) query[key] = value;
    else unknown.push(`“${`${written}=${text}`.slice(0, 40)}”`);
  }
  const known = "root=min, order=best or worst, strict=1, fail_hard=1 and mode=practice";
  return {
    query,
    complaint: unknown.length ? `The link's ${unknown.join(", ")} was not used. It may have ${known}.` : "",
  };
}
