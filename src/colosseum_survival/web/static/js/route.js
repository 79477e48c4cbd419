// The address says which view is open, and with what: `#analyse?position=...`.

/** @typedef {{enter(query: URLSearchParams): void, leave(): void, press(key: string): boolean}} View */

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
 * Keep the address up to date, without adding to the browser's history.
 * @param {string} view
 * @param {Record<string, string>} query
 */
export function showAddress(view, query = {}) {
  const hash = address(view, query);
  if (current().view === view && hash !== location.hash) history.replaceState(null, "", hash);
}

export function current() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view: view || "play", query: new URLSearchParams(query.join("?")) };
}
