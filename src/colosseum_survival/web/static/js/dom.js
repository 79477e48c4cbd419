// Text enters the page only as text nodes, so nothing that a user or a file says can become markup.

/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

const COPIED_MS = 1500;

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes  One that is false or undefined is left out.
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function makeButton(attributes, action, ...children) {
  const made = html("button", { type: "button", ...attributes }, ...children);
  made.onclick = action; // which `update` can hand on
  return made;
}

/**
 * Like `replaceChildren`, but an element that is there already is changed in place.
 * So it keeps the focus, how far it is scrolled, and a click that has begun on it.
 * @param {Element} parent
 * @param {(Node | string)[]} children
 */
export function update(parent, ...children) {
  for (const [index, child] of children.entries()) {
    const [old, fresh] = [parent.childNodes[index], typeof child === "string" ? new Text(child) : child];
    if (!old) parent.append(fresh);
    else if (old instanceof HTMLElement && fresh instanceof HTMLElement && old.tagName === fresh.tagName) {
      for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of fresh.attributes)
        if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      old.onclick = fresh.onclick;
      update(old, ...fresh.childNodes);
    } else if (!old.isEqualNode(fresh)) old.replaceWith(fresh);
  }
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {string} name  A symbol of index.html. */
export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `#i-${name}` }));

/** @param {import("./types.js").Player} player */
export const badge = (player) => html("span", { class: `badge ${player}` }, player.toUpperCase());

/**
 * A player's row beside the board.
 * @param {import("./types.js").Player} player
 * @param {string} name
 * @param {string} note
 * @param {boolean} isActive
 */
export function seat(player, name, note, isActive) {
  const parts = [badge(player), html("span", { title: name }, name), html("small", {}, note)];
  return html("div", { class: `seat ${player}`, "data-active": isActive }, ...parts);
}

/**
 * @template {Element} E
 * @param {new () => E} kind
 * @returns {(id: string) => E}
 */
const finder = (kind) => (id) => {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`index.html has no ${kind.name} called ${id}`);
  return found;
};

export const element = finder(HTMLElement);
export const button = finder(HTMLButtonElement);
export const form = finder(HTMLFormElement);
export const input = finder(HTMLInputElement);
export const select = finder(HTMLSelectElement);
export const textarea = finder(HTMLTextAreaElement);

/**
 * A group of radio buttons, whose `value` is that of the chosen one.
 * @param {HTMLFormElement} owner
 * @param {string} name
 */
export const radios = (owner, name) => /** @type {RadioNodeList} */ (owner.elements.namedItem(name));

/**
 * @param {HTMLFormElement} owner
 * @param {() => void} action
 */
export function onSubmit(owner, action) {
  owner.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/**
 * @param {string} prefix  Of the buttons' ids.
 * @param {Record<string, () => void>} actions  By the rest of each id.
 */
export function onClicks(prefix, actions) {
  for (const [name, action] of Object.entries(actions)) button(`${prefix}-${name}`).addEventListener("click", action);
}

/**
 * @param {string} name
 * @param {string} type
 * @param {string} text
 */
export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Make a button copy a text, and say that it did. If the browser refuses, the text is shown to be copied by hand.
 * @param {HTMLButtonElement} button
 * @param {() => string} text
 */
export function copyOnClick(button, text) {
  const label = /** @type {Node} */ (button.lastChild);
  const words = label.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
    } catch {
      return prompt("Copy this:", text());
    }
    label.textContent = "Copied";
    setTimeout(() => Object.assign(label, { textContent: words }), COPIED_MS);
  });
}
