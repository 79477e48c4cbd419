import { Analyse } from "./analyse.js";
import { button, element } from "./dom.js";
import { guardAgainstDoubleTaps } from "./double-tap.js";
import { Learn } from "./learn.js";
import { Notice } from "./notice.js";
import { Play } from "./play.js";
import { Puzzles } from "./puzzles.js";
import { Replay } from "./replay.js";
import { followAddress, open } from "./route.js";
import { Rules } from "./rules.js";
import { markScrollingEdges } from "./scrolling.js";
import { recall, remember } from "./storage.js";

/** @import {View} from "./route.js" */

const replay = new Replay();
const play = new Play((record) => openInReplay(new File([record], "Your game")));
const rules = new Rules();
/** @type {Map<string, View>} */
const views = new Map(
  Object.entries({ play, analyse: new Analyse(), replay, puzzles: new Puzzles(), learn: new Learn() }),
);
/** @type {View | undefined} */
let shown;
/** @type {Notice | undefined} Where the last address was found fault with. */
let complaint;

/**
 * @param {string} view
 * @param {URLSearchParams} query
 */
function route(view, query) {
  if (!views.has(view)) {
    history.replaceState(null, "", "#play");
    dispatchEvent(new HashChangeEvent("hashchange"));
    return complain("play", `The page has no view "${view}". It has ${[...views.keys()].join(", ")}.`);
  }
  complaint?.clear(views);
  shown?.leave();
  for (const name of views.keys()) {
    element(name).hidden = name !== view;
    element(`${name}-tab`).setAttribute("aria-current", name === view ? "page" : "false");
  }
  document.title = `${element(`${view}-tab`).textContent} · Colosseum Survival`;
  shown = views.get(view);
  shown?.enter(query);
  const unknown = [...query.keys()].find((name) => name !== "position" || view === "replay");
  if (unknown && view !== "learn") complain(view, `The link's "${unknown}" is not understood.`); // Learn reads its own
}

/**
 * @param {string} view
 * @param {string} message
 */
function complain(view, message) {
  complaint = new Notice(element(`${view}-notice`));
  complaint.show(views, message);
}

/** @param {File} file */
function openInReplay(file) {
  open("replay");
  replay.open(file);
}

/**
 * A file that is dropped on any view is taken for records. The browser would leave the page to show it.
 * @param {DragEvent} event
 */
function drop(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const [file] = event.dataTransfer.files;
  if (event.type === "drop" && file) openInReplay(file);
}

/** @param {KeyboardEvent} event */
function press(event) {
  // A list has the up and down keys, so left and right can go on stepping after a choice in it.
  const fields = `input:not([type=checkbox]), textarea${/Left|Right/.test(event.key) ? "" : ", select"}`;
  const isTyping = event.target instanceof Element && event.target.matches(fields);
  if (isTyping || rules.isOpen || event.defaultPrevented || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const hasControl = event.ctrlKey || event.metaKey;
  if (hasControl && (key !== "z" || event.shiftKey)) return;
  if (shown?.press(hasControl ? "u" : key)) event.preventDefault();
}

/**
 * A radio button that kept the focus after a click would take the arrow keys.
 * @param {MouseEvent} event
 */
function releaseRadio({ target, detail }) {
  if (detail && target instanceof HTMLInputElement && target.type === "radio") target.blur();
}

function switchTheme() {
  const { style } = document.documentElement;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  remember("theme", style.colorScheme);
}

document.documentElement.style.colorScheme = recall("theme") ?? "";
button("theme").addEventListener("click", switchTheme);
document.addEventListener("keydown", press);
document.addEventListener("click", releaseRadio);
document.addEventListener("dragover", drop);
document.addEventListener("drop", drop);
guardAgainstDoubleTaps();
markScrollingEdges();
followAddress(route);
