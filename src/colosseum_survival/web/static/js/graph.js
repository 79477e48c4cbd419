// Each side's prospects through a game. A's share is below the line, and B's is above it.

import { html, svg } from "./dom.js";

export class Graph {
  #plies = 1;

  /**
   * @param {HTMLElement} host
   * @param {(ply: number) => void} go
   */
  constructor(host, go) {
    this.host = host;
    /** @param {PointerEvent} event */
    const seek = (event) => {
      if (!event.buttons) return;
      const { left, width } = host.getBoundingClientRect();
      go(Math.round(this.#plies * Math.min(1, Math.max(0, (event.clientX - left) / width))));
    };
    host.addEventListener("pointerdown", seek);
    host.addEventListener("pointermove", seek);
  }

  /**
   * @param {(number | null)[]} prospects  A's, in each position. Null where the review has yet to come.
   * @param {number} ply
   * @param {number[]} marked  Plies that get a dot.
   */
  show(prospects, ply, marked) {
    this.#plies = Math.max(1, prospects.length - 1);
    const known = prospects.flatMap((share, at) => (share === null ? [] : [this.#point(at, share)]));
    const line = known.map(({ x, y }) => `${x} ${y}`).join("L");
    /** @type {(name: string, edge: number) => SVGElement} */
    const area = (name, edge) => svg("path", { class: name, d: `M${known[0].x} ${edge}L${line}V${edge}z` });
    const shapes = known.length ? [area("a", 100), area("b", 0), svg("path", { class: "curve", d: `M${line}` })] : [];
    const guides = [
      svg("path", { class: "even", d: "M0 50H100" }),
      svg("path", { class: "now", d: `M${this.#point(ply, 0).x} 0V100` }),
    ];
    this.host.replaceChildren(
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...shapes, ...guides),
      html("b", { class: "b" }, "B"),
      html("b", { class: "a" }, "A"),
      ...marked.map((at) => dot(this.#point(at, prospects[at] ?? 0.5))),
    );
  }

  /**
   * @param {number} ply
   * @param {number} share
   */
  #point(ply, share) {
    return { x: (100 * ply) / this.#plies, y: 96 - 92 * share };
  }
}

/** @param {{x: number, y: number}} point */
function dot({ x, y }) {
  const made = html("i");
  Object.assign(made.style, { left: `${x}%`, top: `${y}%` });
  return made;
}
