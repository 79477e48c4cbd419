// One node of a tree's picture, with the branch that leads to it.

import { svg } from "./dom.js";

/** @import {TreeNode} from "./types.js" */
/** @typedef {{classes: string[], label?: string, alpha?: string, beta?: string}} NodeStyle */

export const LEVEL = 122;
export const TOP = 36;
export const MARGIN = 12;
const STEM = 45; // from a node's centre, past its alpha and beta, to where its branches part

/** @param {TreeNode} node */
export const centreOf = ({ x, depth }) => ({ x: MARGIN + x, y: TOP + depth * LEVEL });

/**
 * @param {TreeNode[]} nodes
 * @param {number} index
 */
export function branchTo(nodes, index) {
  const node = nodes[index];
  const [from, to] = [centreOf(nodes[node.parent ?? 0]), centreOf(node)];
  return { x1: from.x, y1: from.y + STEM, x2: to.x, y2: to.y - (node.value === null ? 22 : 16) };
}

/**
 * Where a branch is cut: near its node, where it has room.
 * @param {ReturnType<typeof branchTo>} branch
 */
export function cutPoint({ x1, y1, x2, y2 }) {
  const back = Math.min(0.4, 44 / Math.hypot(x2 - x1, y2 - y1));
  return { x: x2 + (x1 - x2) * back, y: y2 + (y1 - y2) * back };
}

export class DrawnNode {
  branch = svg("g");
  #shown = "";

  /**
   * @param {TreeNode[]} nodes
   * @param {number} index
   */
  constructor(nodes, index) {
    const node = nodes[index];
    if (node.parent !== null) {
      const line = branchTo(nodes, index);
      const cut = cutPoint(line);
      const cross = svg("path", { class: "cross", d: `M${cut.x - 6} ${cut.y - 6}l12 12m0 -12l-12 12` });
      this.branch.append(svg("line", line), cross);
    }
    const { x, y } = centreOf(node);
    const { shapes, texts } = node.value === null ? inner(node) : leaf(node);
    this.role = node.role;
    this.texts = texts;
    this.group = svg("g", { transform: `translate(${x} ${y})`, "data-node": index }, ...shapes, ...texts);
  }

  /** @param {NodeStyle} style */
  show({ classes, label = "", alpha, beta }) {
    const shown = `${classes}|${label}|${alpha}|${beta}`;
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.group.setAttribute("class", ["node", this.role, ...classes].join(" "));
    this.branch.setAttribute("class", ["branch", ...classes].join(" "));
    const words = [label, alpha ? `α ${alpha}` : "", beta ? `β ${beta}` : ""];
    for (const [which, text] of this.texts.entries()) text.textContent = words[which];
  }
}

/** @param {TreeNode} node */
function leaf({ width, value, caption, move }) {
  const shapes = [
    svg("rect", { class: "shape leaf", x: -width / 2, y: -16, width, height: 32, rx: 6 }),
    svg("text", { class: "value" }, value ?? ""),
    svg("text", { class: "caption", y: move ? 45 : 29 }, caption),
    ...(move ? [svg("text", { class: "caption move", y: 29 }, move)] : []),
  ];
  return { shapes, texts: [] };
}

/**
 * MAX points up and MIN points down, as in the textbooks.
 * @param {TreeNode} node
 */
function inner({ width, room, role, caption, move }) {
  const up = role === "max" ? 1 : -1;
  const plate = Math.min(room - 6, 1.6 * width - 29);
  const shapes = [
    svg("line", { y1: 22, y2: STEM }),
    svg("rect", { class: "plate", x: -plate / 2, y: 26, width: plate, height: STEM - 26, rx: 5 }),
    svg("path", { class: "shape", d: `M0 ${-24 * up}L${width / 2} ${22 * up}H${-width / 2}z` }),
    svg("text", { class: "caption name", x: -14, y: -16 * up }, caption),
    ...(move ? [svg("text", { class: "caption move beside", x: 14, y: -16 * up }, move)] : []),
  ];
  const texts = [
    svg("text", { class: "value", y: up > 0 ? 9 : -10 }),
    svg("text", { class: "window alpha", x: 1 - plate / 4, y: 36 }),
    svg("text", { class: "window beta", x: plate / 4 - 2, y: 36 }),
  ];
  return { shapes, texts };
}
