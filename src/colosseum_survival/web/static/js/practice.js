// The learner's marks on a tree: a value for each node, and the branches to cut. The server judges them.

import { html, icon, makeButton } from "./dom.js";
import { stylesWithCuts } from "./node-styles.js";

/** @import {TreeNode} from "./types.js" */
/** @import {TreePicture} from "./tree-picture.js" */

export class Practice {
  /** @type {Map<number, HTMLInputElement>} */
  #fields = new Map();
  /** @type {Map<number, HTMLButtonElement>} */
  #scissors = new Map();
  /** @type {Set<number>} */
  #cuts = new Set();

  /**
   * @param {TreePicture} picture
   * @param {TreeNode[]} nodes
   * @param {() => void} onChange
   */
  constructor(picture, nodes, onChange) {
    this.picture = picture;
    this.nodes = nodes;
    this.onChange = onChange;
    picture.overlay.replaceChildren(...this.#controls(0));
  }

  marks() {
    const values = [...this.#fields].map(([node, field]) => [node, field.value]);
    return { values: Object.fromEntries(values), cuts: [...this.#cuts] };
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
      this.onChange();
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
    field.addEventListener("input", this.onChange);
    this.#fields.set(index, field);
    return this.picture.place(field, index, "node");
  }
}
