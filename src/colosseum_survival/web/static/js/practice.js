// The learner's marks on a tree: a value for each node, and the branches to cut. The server judges them.

import { html, icon, makeButton } from "./dom.js";
import { stylesWithCuts } from "./node-styles.js";
import { recall, remember } from "./storage.js";

/** @import {TreeNode} from "./types.js" */
/** @import {TreePicture} from "./tree-picture.js" */
/** @typedef {{values: Record<number, string>, cuts: number[]}} Marks */

export class Practice {
  /** @type {Map<number, HTMLInputElement>} */
  #fields = new Map();
  /** @type {Map<number, HTMLButtonElement>} */
  #scissors = new Map();
  /** @type {Set<number>} */
  #cuts = new Set();
  /** @type {Marks | null} Those that were last cleared. */
  #cleared;

  /**
   * @param {TreePicture} picture
   * @param {TreeNode[]} nodes
   * @param {string} name  The tree's. Its marks are stored under it, by the nodes' ids, whatever the options.
   * @param {() => void} onChange
   */
  constructor(picture, nodes, name, onChange) {
    this.picture = picture;
    this.nodes = nodes;
    this.key = `marks.${name}`;
    this.#cleared = recall(`cleared.${this.key}`);
    this.onChange = onChange;
    picture.overlay.replaceChildren(...this.#controls(0));
    this.#show(recall(this.key));
  }

  /**
   * @param {(index: number) => number} numberOf  What to call a node.
   * @returns {Marks}
   */
  marks(numberOf = (index) => index) {
    const filled = [...this.#fields].filter(([, field]) => field.value);
    const values = Object.fromEntries(filled.map(([index, field]) => [numberOf(index), field.value]));
    return { values, cuts: [...this.#cuts].map(numberOf) };
  }

  /** The marks are kept, so that `restore` can bring them back, even after a reload. */
  clear() {
    this.#cleared = this.#stored() ?? this.#cleared;
    remember(`cleared.${this.key}`, this.#cleared);
    this.#show(null);
    this.#save();
  }

  canRestore() {
    return !!this.#cleared && !this.#stored();
  }

  restore() {
    this.#show(this.#cleared);
    this.#save();
  }

  /** @param {Marks | null} marks */
  #show(marks) {
    for (const [index, field] of this.#fields) field.value = marks?.values[this.nodes[index].id] ?? "";
    this.#cuts = new Set([...this.#scissors.keys()].filter((index) => marks?.cuts.includes(this.nodes[index].id)));
  }

  /** The marks as they are stored, or null if there are none. */
  #stored() {
    const marks = this.marks((index) => this.nodes[index].id);
    return marks.cuts.length || Object.keys(marks.values).length ? marks : null;
  }

  #save() {
    remember(this.key, this.#stored());
    this.onChange();
  }

  /** @param {number | null} wrong  The node at which the learner first went wrong. */
  paint(wrong) {
    const styles = stylesWithCuts(this.nodes, this.#cuts);
    for (const [node, field] of this.#fields) field.hidden = styles[node].classes.includes("pruned");
    for (const [node, button] of this.#scissors) {
      button.setAttribute("aria-pressed", String(this.#cuts.has(node)));
      button.hidden = styles[this.nodes[node].parent ?? 0].classes.includes("pruned");
    }
    if (wrong !== null) styles[wrong].classes.push("wrong");
    this.picture.paint(styles);
  }

  /**
   * A subtree's controls in the order of the search, so that the Tab key follows it too.
   * @param {number} index
   * @returns {HTMLElement[]}
   */
  #controls(index) {
    const { parent, last, value } = this.nodes[index];
    const controls = parent === null ? [] : [this.#cutButton(index)];
    for (let child = index + 1; child <= last; child = this.nodes[child].last + 1) {
      controls.push(...this.#controls(child));
    }
    return value === null ? [...controls, this.#field(index)] : controls;
  }

  /** @param {number} index */
  #cutButton(index) {
    const toggle = () => {
      if (!this.#cuts.delete(index)) this.#cuts.add(index);
      this.#save();
    };
    const button = makeButton({ "aria-label": `Cut the branch to ${this.nodes[index].title}` }, toggle, icon("cut"));
    this.#scissors.set(index, button);
    return this.picture.place(button, index, "branch");
  }

  /** @param {number} index */
  #field(index) {
    const { title, role } = this.nodes[index];
    const attributes = { "aria-label": `Value of ${title}`, placeholder: "?", maxlength: 30, autocomplete: "off" };
    const field = html("input", { ...attributes, class: role, form: "practice" });
    field.addEventListener("input", () => this.#save());
    this.#fields.set(index, field);
    return this.picture.place(field, index, "node");
  }
}
