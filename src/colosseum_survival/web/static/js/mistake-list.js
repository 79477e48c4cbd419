// The mistakes that a review has found, each with a way to see it and a way to try again.

import { badge, html, makeButton, update } from "./dom.js";

/** @import {Mistake} from "./types.js" */

export class MistakeList {
  /**
   * @param {HTMLElement} list
   * @param {{see: (ply: number) => void, retry: (mistake: Mistake) => void, restart: () => void}} actions
   */
  constructor(list, actions) {
    this.list = list;
    this.actions = actions;
  }

  /**
   * @param {import("./types.js").Review} review
   * @param {boolean} isRunning
   * @param {number} ply
   */
  show({ mistakes, is_complete }, isRunning, ply) {
    const rows = mistakes.map((mistake) => this.#row(mistake, ply));
    if (isRunning) rows.push(html("li", { class: "effort busy" }, "Reviewing…"));
    else if (!is_complete) {
      rows.push(html("li", {}, makeButton({}, this.actions.restart, "The review stopped. Start it again")));
    } else if (!rows.length) rows.push(html("li", { class: "muted" }, "No move cost its player much."));
    update(this.list, ...rows);
  }

  /**
   * @param {Mistake} mistake
   * @param {number} shown
   */
  #row(mistake, shown) {
    const { ply, player, move, cost, tag } = mistake;
    const parts = [
      html("small", {}, `${ply + 1}`),
      badge(player),
      html("code", {}, move),
      html("i", {}, tag),
      html("b", { title: "The share of the point that it gave up" }, `−${Math.round(100 * cost)}%`),
    ];
    return html(
      "li",
      { "aria-current": ply === shown },
      makeButton({}, () => this.actions.see(ply), ...parts),
      makeButton({ class: "retry", "aria-label": `Retry move ${ply + 1}` }, () => this.actions.retry(mistake), "Retry"),
    );
  }
}
