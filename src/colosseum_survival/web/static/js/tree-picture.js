// A tree in a frame that scrolls and zooms. A step changes only a few nodes, and only those in sight are drawn.

import { html, svg } from "./dom.js";
import { branchTo, centreOf, cutPoint, DrawnNode, LEVEL, MARGIN, TOP } from "./tree-node.js";

/** @import {Trace, TreeNode} from "./types.js" */
/** @import {NodeStyle} from "./tree-node.js" */

const SMALLEST_FIT = 0.5; // a tree that needs less than this scrolls instead
const SCROLLED = 0.7; // at this scale
const TOUCHED = 1.07; // makes the overlay's controls large enough for a finger
const SPARE = 750; // how much is drawn beyond each side of the frame

export class TreePicture {
  /** @type {TreeNode[]} */
  #nodes = [];
  /** @type {NodeStyle[]} */
  #styles = [];
  /** @type {DrawnNode[]} Each is made when it first comes into sight. */
  #drawn = [];
  /** @type {{from: number, to: number, nodes: number[]} | null} */
  #window = null;
  #size = { width: 0, height: 0 };
  /** @type {number | null} Null to fit the frame. */
  #zoom = null;
  #scale = 1;
  #isTouched = false;
  #root = svg("svg", { class: "tree", role: "img" });
  #levels = html("div", { class: "levels", "aria-hidden": true });
  /** For controls that lie over the tree. See `place`. */
  overlay = html("div", { class: "overlay" });
  #sheet = html("div", { class: "sheet" }, this.#root, this.overlay);

  /** @param {HTMLElement} frame  It scrolls. */
  constructor(frame) {
    this.frame = frame;
    frame.append(this.#levels, this.#sheet);
    frame.addEventListener("scroll", () => this.#drawWindow());
    new ResizeObserver(() => requestAnimationFrame(() => this.#resize())).observe(frame);
  }

  /** @param {Trace} trace */
  draw({ nodes, steps }) {
    if (nodes.length !== this.#nodes.length) this.#zoom = null;
    this.#nodes = nodes;
    this.#styles = [];
    this.#drawn = [];
    const span = Math.max(...nodes.map((node) => node.x + node.room / 2));
    const depth = Math.max(...nodes.map((node) => node.depth));
    this.#size = { width: span + 2 * MARGIN, height: TOP + depth * LEVEL + (nodes[1]?.move ? 56 : 42) };
    this.#root.setAttribute("viewBox", `0 0 ${this.#size.width} ${this.#size.height}`);
    this.#root.setAttribute("aria-label", `A tree of ${nodes.length} nodes, searched in ${steps.length} steps`);
    const roles = Array.from({ length: depth }, (_, level) => nodes.find((node) => node.depth === level)?.role ?? "");
    this.#levels.replaceChildren(...roles.map((role, level) => this.#level(role, level)));
    this.#window = null;
    this.#resize();
  }

  /** @param {NodeStyle[]} styles  One a node. */
  paint(styles) {
    this.#styles = styles;
    for (const index of this.#window?.nodes ?? []) this.#drawn[index].show(styles[index] ?? { classes: [] });
  }

  /**
   * Scroll to a node, if it is out of sight or nearly.
   * @param {number} index
   */
  follow(index) {
    const { x, y } = centreOf(this.#nodes[index]);
    const { frame } = this;
    const left = this.#sheet.offsetLeft + x * this.#scale - frame.scrollLeft;
    const top = this.#sheet.offsetTop + y * this.#scale - frame.scrollTop;
    if (left < 90 || left > frame.clientWidth - 60) frame.scrollLeft += left - frame.clientWidth / 2;
    if (top < 40 || top > frame.clientHeight - 40) frame.scrollTop += top - frame.clientHeight / 2;
  }

  /** @param {number | null} factor  Null shows the whole tree, however small that makes it. */
  zoom(factor) {
    const { frame } = this;
    const middle = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    const least = Math.min(this.#fit(), SMALLEST_FIT);
    this.#zoom = factor ? Math.min(2.5, Math.max(least, this.#scale * factor)) : this.#fit();
    this.#resize();
    frame.scrollLeft = middle * frame.scrollWidth - frame.clientWidth / 2;
  }

  /**
   * Put a control of the overlay on a node, or on the branch that leads to it.
   * @param {HTMLElement} control
   * @param {number} index
   * @param {"node" | "branch"} where
   */
  place(control, index, where) {
    const { x, y } = where === "node" ? centreOf(this.#nodes[index]) : cutPoint(branchTo(this.#nodes, index));
    Object.assign(control.style, {
      left: `${(100 * x) / this.#size.width}%`,
      top: `${(100 * y) / this.#size.height}%`,
    });
    return control;
  }

  /** @param {boolean} hasControls  Whether the overlay is in use. */
  keepLarge(hasControls) {
    const isTouched = hasControls && matchMedia("(pointer: coarse)").matches;
    if (isTouched === this.#isTouched) return;
    this.#isTouched = isTouched;
    this.#resize();
  }

  #fit() {
    const across = (this.frame.clientWidth - this.#levels.offsetWidth - 2) / this.#size.width;
    const room = Number.parseFloat(getComputedStyle(this.frame).maxHeight) || this.frame.clientHeight;
    return Math.min(1.3, across, (room - 2) / this.#size.height);
  }

  #resize() {
    if (!this.#nodes.length || !this.frame.clientWidth) return;
    const fit = this.#fit();
    this.#scale = this.#zoom ?? (this.#isTouched ? Math.max(TOUCHED, fit) : fit < SMALLEST_FIT ? SCROLLED : fit);
    const { width, height } = this.#size;
    Object.assign(this.#sheet.style, { width: `${width * this.#scale}px`, height: `${height * this.#scale}px` });
    this.#levels.style.height = this.#sheet.style.height;
    this.overlay.style.fontSize = `${15 * this.#scale}px`;
    this.#root.classList.toggle("tiny", this.#scale < 0.25);
    this.#drawWindow();
  }

  /**
   * @param {string} role
   * @param {number} level
   */
  #level(role, level) {
    const label = html("span", { class: role }, role.toUpperCase());
    label.style.top = `${(100 * (TOP + level * LEVEL)) / this.#size.height}%`;
    return label;
  }

  /** Make sure that what is in the frame is drawn. Only that stretch of the tree, and some more, is in the page. */
  #drawWindow() {
    const { scrollLeft, clientWidth } = this.frame;
    const [left, width] = [scrollLeft / this.#scale, clientWidth / this.#scale];
    const drawnPart = this.#window;
    if (drawnPart && drawnPart.from <= left - SPARE / 3 && left + width + SPARE / 3 <= drawnPart.to) return;
    const [from, to] = [left - SPARE, left + width + SPARE];
    const nodes = [...this.#nodes.keys()].filter((index) => {
      const { x1, x2 } = branchTo(this.#nodes, index);
      return Math.max(x1, x2) >= from && Math.min(x1, x2) <= to;
    });
    for (const index of nodes) this.#drawn[index] ??= new DrawnNode(this.#nodes, index);
    this.#window = { from, to, nodes };
    this.paint(this.#styles);
    const drawn = nodes.map((index) => this.#drawn[index]);
    this.#root.replaceChildren(...drawn.map(({ branch }) => branch), ...drawn.map(({ group }) => group));
  }
}
