// What outlives a reload. A browser may refuse to store anything, and the page works without it.

const PREFIX = "colosseum.1.";

class Store {
  /** @param {"localStorage" | "sessionStorage"} name  Even to look it up can throw. */
  constructor(name) {
    this.name = name;
  }

  /**
   * @param {string} key
   * @returns {any}  Null if nothing readable is stored.
   */
  get(key) {
    return this.#try((storage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null"));
  }

  /**
   * @param {string} key
   * @param {unknown} value  Null removes the key.
   * @returns {boolean}  False if storage is off, or full.
   */
  set(key, value) {
    return !!this.#try((storage) => {
      if (value === null) storage.removeItem(PREFIX + key);
      else storage.setItem(PREFIX + key, JSON.stringify(value));
      return true;
    });
  }

  /**
   * @param {string} start
   * @returns {any[]}  The values of the keys that start so.
   */
  all(start) {
    const keys = this.#try((storage) => Object.keys(storage).filter((key) => key.startsWith(PREFIX + start)));
    return (keys ?? []).map((key) => this.get(key.slice(PREFIX.length)));
  }

  /**
   * @template T
   * @param {(storage: Storage) => T} use
   */
  #try(use) {
    try {
      return use(window[this.name]);
    } catch {
      return null;
    }
  }
}

export const thisTab = new Store("sessionStorage");
export const allTabs = new Store("localStorage");

/**
 * What this tab last remembered, or in a new tab what any did. So no tab changes what another shows.
 * @param {string} key
 */
export const recall = (key) => thisTab.get(key) ?? allTabs.get(key);

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  thisTab.set(key, value);
  allTabs.set(key, value);
}

// Files are too large for those two, and go in the browser's cache. Each tab has its own, so a few are kept.
const FILES = `${PREFIX}files`;
const MOST_FILES = 5;

/**
 * @param {File} file
 * @returns {Promise<string | null>}  Its key, or null if it can't be kept.
 */
export async function rememberFile(file) {
  try {
    const [cache, key] = [await caches.open(FILES), `/files/${crypto.randomUUID()}`];
    await cache.put(key, new Response(file));
    for (const old of (await cache.keys()).slice(0, -MOST_FILES)) await cache.delete(old);
    return key;
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} name
 */
export async function recallFile(key, name) {
  const response = await caches.match(key, { cacheName: FILES }).catch(() => null);
  return response && new File([await response.blob()], name);
}
