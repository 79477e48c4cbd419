// The address says which view is open, and with what: `#analyse?position=...`.

/** @typedef {{enter(query: URLSearchParams): void, leave(): void, press(key: string): boolean}} View */

/** The address that the open view was entered with, or has shown since. */
let followed = "";

/**
 * @param {string} view
 * @param {Record<string, string>} query
 */
export function address(view, query = {}) {
  // Positions and trees stay readable: these characters need no escape after a `#`.
  const text = `${new URLSearchParams(query)}`.replace(/%(2F|3A|2C|5B|5D)/g, decodeURIComponent);
  return `#${view}${text ? "?" : ""}${text}`;
}

/**
 * @param {string} view
 * @param {Record<string, string>} query
 */
export function open(view, query = {}) {
  location.hash = address(view, query);
}

/**
 * Keep the address up to date.
 * @param {string} view
 * @param {Record<string, string>} query
 * @param {boolean} isNew  Whether the browser's Back button should return to the address before.
 * @param {unknown} state  What `history.state` is to be, on a return to this address.
 */
export function showAddress(view, query = {}, isNew = false, state = null) {
  const hash = address(view, query);
  // An address that has changed, and has yet to be followed, is the user's latest word.
  if (location.hash !== followed || parse(followed).view !== view) return;
  history[isNew && hash !== followed ? "pushState" : "replaceState"](state, "", hash);
  followed = location.hash;
}

/** @param {(view: string, query: URLSearchParams) => void} enter  Called now, and whenever the address is changed. */
export function followAddress(enter) {
  const follow = () => {
    followed = location.hash;
    const { view, query } = parse(followed);
    enter(view, query);
  };
  addEventListener("hashchange", follow);
  follow();
}

/** @param {string} hash */
function parse(hash) {
  const [view, ...query] = hash.slice(1).split("?");
  const fields = [...new URLSearchParams(query.join("?"))].map(([name, value]) => [name.toLowerCase(), value]);
  return { view: view.toLowerCase() || "play", query: new URLSearchParams(fields) };
}

/**
 * What a pasted text names, if it is one of our addresses: on any port, and in quotes or brackets or not.
 * @param {string} text
 */
export function linkIn(text) {
  const [, hash] = text.match(/^\s*\S*(#(?:play|analyse|puzzles|learn)\?.*?)[>"')]*\s*$/i) ?? [];
  if (!hash) return null;
  const { view, query: fields } = parse(hash);
  const query = Object.fromEntries(fields);
  return { view, query, position: query.game === "colosseum" ? query.state : query.position };
}
