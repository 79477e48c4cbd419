// First, back, forward and last, as buttons and as keys.

import { icon, makeButton } from "./dom.js";

export class Stepper {
  #at = 0;
  #last = 0;

  /**
   * @param {HTMLElement} host
   * @param {(index: number) => void} go
   */
  constructor(host, go) {
    this.go = go;
    const actions = [
      { name: "first", label: "First", key: "Home", target: () => 0 },
      { name: "back", label: "Back", key: "ArrowLeft", target: () => Math.max(0, this.#at - 1) },
      { name: "forward", label: "Forward", key: "ArrowRight", target: () => Math.min(this.#last, this.#at + 1) },
      { name: "last", label: "Last", key: "End", target: () => this.#last },
    ];
    this.actions = actions.map(({ name, label, key, target }) => {
      const attributes = { "aria-label": label, title: `${label} (${key.replace("Arrow", "")} key)` };
      return { key, target, button: makeButton(attributes, () => this.press(key), icon(name)) };
    });
    host.append(...this.actions.map((action) => action.button));
  }

  /**
   * @param {number} at
   * @param {number} last
   */
  show(at, last) {
    [this.#at, this.#last] = [at, last];
    // A button that was really disabled would drop the keyboard's focus.
    for (const { button, target } of this.actions) button.setAttribute("aria-disabled", String(target() === at));
  }

  /**
   * @param {string} key
   * @returns {boolean}  Whether the key meant something here.
   */
  press(key) {
    const target = this.actions.find((action) => action.key === key)?.target();
    if (target !== undefined && target !== this.#at) this.go(target);
    return target !== undefined;
  }
}
