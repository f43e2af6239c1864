// What the browser remembers. Storage may be blocked or full, so nothing here throws.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {Area} area @param {string} key */
export function read(area, key) {
  try {
    return window[area].getItem(`cardwidgets:${key}`);
  } catch {
    return null;
  }
}

/** Store text, or remove it with null. @param {Area} area @param {string} key @param {string | null} text */
export function write(area, key, text) {
  try {
    if (text === null) window[area].removeItem(`cardwidgets:${key}`);
    else window[area].setItem(`cardwidgets:${key}`, text);
    return true;
  } catch {
    return false;
  }
}

/** The keys of the widgets now on the page. @type {Set<string>} */
const taken = new Set();

/**
 * One widget's saved state. The tab's own copy comes first, so that two tabs keep two games; the browser's
 * copy is the one last played, and outlives the tab.
 */
export class Store {
  #key;
  #readOnly = false;

  /**
   * @param {unknown[]} identity
   * @param {number} place Tells alike widgets apart. If another on the page has it, the next is used.
   * @param {AbortSignal} closed
   */
  constructor(identity, place, closed) {
    while (taken.has(JSON.stringify([...identity, place]))) place++;
    this.#key = JSON.stringify([...identity, place]);
    taken.add(this.#key);
    closed.addEventListener("abort", () => taken.delete(this.#key));
  }

  load() {
    return read("sessionStorage", this.#key) ?? read("localStorage", this.#key);
  }

  /** Keep a state that has only been looked at, without displacing another tab's. @param {string} text */
  hold(text) {
    if (!this.#readOnly) write("sessionStorage", this.#key, text);
  }

  /** @param {string} text @returns {boolean} Whether it will outlive the tab. */
  save(text) {
    if (this.#readOnly) return false;
    // An older copy in the tab must not hide a newer one in the browser.
    if (!write("sessionStorage", this.#key, text)) write("sessionStorage", this.#key, null);
    return write("localStorage", this.#key, text);
  }

  /** Keep a state that could not be read; with no room for a copy, stop saving over it. */
  setAside(/** @type {string} */ text) {
    this.#readOnly = !write("localStorage", `${this.#key}:unread`, text);
  }

  forget() {
    write("sessionStorage", this.#key, null);
    write("localStorage", this.#key, null);
    write("localStorage", `${this.#key}:unread`, null);
    this.#readOnly = false;
  }
}
