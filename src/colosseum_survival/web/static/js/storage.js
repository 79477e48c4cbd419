// What outlives a reload. A browser may refuse to store anything, and the page works without it.

const PREFIX = "colosseum.1.";

/**
 * @param {string} key
 * @returns {any}  Null if nothing readable is stored.
 */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Storage is off, or full.
  }
}
