// Where a view says what went wrong. It lies outside all that scrolls, so it is always in sight.

import { html, icon, makeButton } from "./dom.js";

export class Notice {
  /** @type {object | null} */
  #author = null;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.host = host;
  }

  /**
   * @param {object} author
   * @param {string} message
   * @param {() => void} [retry]
   */
  show(author, message, retry) {
    this.#author = author;
    const text = message.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
    this.host.replaceChildren(
      html("span", {}, text),
      ...(retry ? [makeButton({}, retry, "Try again")] : []),
      makeButton({ "aria-label": "Dismiss", title: "Dismiss" }, () => this.clear(author), icon("close")),
    );
  }

  /** @param {object} author */
  isFrom(author) {
    return author === this.#author && this.host.hasChildNodes();
  }

  /** @param {object} author  Another's message stays. */
  clear(author) {
    if (this.isFrom(author)) this.host.replaceChildren();
  }
}
