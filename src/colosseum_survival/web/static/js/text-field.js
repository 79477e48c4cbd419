// A field for a position or a tree. A paste replaces its text, and what is typed but not yet loaded is kept.

import { thisTab } from "./storage.js";

export class TextField {
  /** @type {string | null} The text of what is loaded. */
  #loaded = null;

  /**
   * @param {HTMLInputElement | HTMLTextAreaElement} field
   * @param {() => void} load
   */
  constructor(field, load) {
    this.field = field;
    // The browser does the pasting, so that it can be undone. Over a selection, it replaces only that.
    field.addEventListener("paste", () => field.selectionStart === field.selectionEnd && field.select());
    field.addEventListener("input", (event) => {
      thisTab.set(field.id, { loaded: this.#loaded, typed: field.value });
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") load();
    });
  }

  get value() {
    return this.field.value;
  }

  /** @param {string} text  Takes the place of whatever was typed. */
  set value(text) {
    this.field.value = text;
    if (this.#loaded !== null) thisTab.set(this.field.id, null); // until then, `show` may yet bring it back
  }

  /** @param {string} loaded  What was typed stays for as long as this is the same, even through a reload. */
  show(loaded) {
    if (loaded === this.#loaded) return;
    const draft = this.#loaded === null && thisTab.get(this.field.id);
    this.#loaded = loaded;
    if (draft?.loaded === loaded) this.field.value = draft.typed;
    else this.value = loaded;
  }
}
