// A checkbox that a reload leaves as it was.

import { input } from "./dom.js";
import { recall, remember } from "./storage.js";

export class Switch {
  /**
   * @param {string} id
   * @param {() => void} onChange
   */
  constructor(id, onChange) {
    this.box = input(id);
    this.box.checked = recall(id) ?? this.box.defaultChecked;
    this.box.addEventListener("change", () => {
      remember(id, this.isOn);
      onChange();
    });
  }

  get isOn() {
    return this.box.checked;
  }

  turnOn() {
    this.box.checked = true;
    remember(this.box.id, true);
  }
}
