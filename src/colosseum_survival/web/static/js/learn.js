// Learn: alpha-beta on a tree, a step at a time or worked out by the learner.

import { Runner } from "./api.js";
import { button, copyOnClick, download, element, form, html, input, onSubmit, radios } from "./dom.js";
import { NodePosition } from "./node-position.js";
import { stylesAfter } from "./node-styles.js";
import { Notice } from "./notice.js";
import { Practice } from "./practice.js";
import { address, showAddress } from "./route.js";
import { Stepper } from "./stepper.js";
import { recall, remember } from "./storage.js";
import { sourceOf, TreeForm } from "./tree-form.js";
import { readLink } from "./tree-link.js";
import { TreePicture } from "./tree-picture.js";

/** @import {Trace} from "./types.js" */
/** @import {Query} from "./tree-form.js" */
/** @typedef {{right: boolean, text: string, node: number | null, step: number}} Verdict */

const ZOOM = 1.3;

export class Learn {
  #notice = new Notice(element("learn-notice"));
  #loading = new Runner(this.#notice, () => this.#drawForm());
  /** Checks the marks, or makes the diagram. */
  #checking = new Runner(this.#notice);
  #picture = new TreePicture(element("learn-tree"));
  #position = new NodePosition(element("learn-position"), this.#notice);
  #stepper = new Stepper(element("learn-stepper"), (count) => this.#stepTo(count));
  #form = new TreeForm(this.#loading, (query) => this.#load(query));
  #mode = radios(form("learn-mode"), "mode");
  #slider = input("learn-slider");
  /** @type {Query} */
  #query = {};
  /** @type {Trace | null} */
  #trace = null;
  #count = 0;
  /** Whether the tree on its way has its place in the browser's history already. */
  #isFromAddress = false;
  /** @type {Practice | null} */
  #practice = null;
  /** @type {Verdict | null} */
  #verdict = null;

  constructor() {
    const actions = {
      "zoom-in": () => this.#picture.zoom(ZOOM),
      "zoom-out": () => this.#picture.zoom(1 / ZOOM),
      fit: () => this.#picture.zoom(null),
      save: () => this.#save(),
      "next-cut": () => this.#stepTo(this.#nextCut()),
      "show-me": () => this.#showMe(),
      clear: () => this.#practice?.clear(),
      restore: () => this.#practice?.restore(),
    };
    for (const [name, action] of Object.entries(actions)) button(`learn-${name}`).addEventListener("click", action);
    this.#slider.addEventListener("input", () => this.#stepTo(this.#slider.valueAsNumber));
    form("learn-mode").addEventListener("change", () => this.#setMode(this.#mode.value));
    copyOnClick(button("learn-link"), () => new URL(address("learn", this.#link()), location.href).href);
    onSubmit(form("practice"), () => this.#check());
  }

  /** @param {URLSearchParams} query */
  enter(query) {
    const isShown = !query.size || `${query}` === `${new URLSearchParams(this.#link())}`;
    if (this.#trace && isShown) return this.#showAddress();
    const { query: asked, complaint } = readLink(query.size ? query : Object.entries(recall("learn") ?? {}));
    this.#mode.value = asked.mode === "practice" ? "practice" : "steps";
    this.#isFromAddress = true;
    this.#form.open(asked);
    if (complaint) this.#notice.show(this, complaint);
    this.#draw();
  }

  leave() {}

  /** @param {string} key */
  press(key) {
    return !this.#isPractising() && this.#stepper.press(key);
  }

  #isPractising() {
    return this.#mode.value === "practice";
  }

  /** @param {Query} query */
  #load(query) {
    const isFromAddress = this.#isFromAddress;
    this.#isFromAddress = false;
    this.#notice.clear(this);
    this.#loading.run(async (task) => {
      /** @type {Trace} */
      const trace = await task.ask("trace", query);
      const isSameTree = nameOf(query) === nameOf(this.#query);
      // Who switches an option at the end of a trace wants to compare the ends.
      this.#count = isSameTree && this.#count === this.#trace?.steps.length ? trace.steps.length : 0;
      const { usual_root: _, ...settled } = query;
      this.#query = { ...settled, root: trace.root };
      this.#trace = trace;
      this.#practice = null;
      this.#picture.draw(trace);
      this.#slider.max = String(trace.steps.length);
      element("learn-code").replaceChildren(...trace.pseudocode.map((line) => html("li", {}, line)));
      this.#showAddress(!isSameTree && !isFromAddress); // Back returns to the tree before
      this.#judge(null);
      this.#picture.follow(0);
      if (!isSameTree) element("learn").scrollTo(0, 0); // on a phone, the tree is out of sight
    });
  }

  #drawForm() {
    if (this.#trace && !this.#loading.isBusy) this.#form.describe(this.#query, this.#trace);
  }

  /** @returns {Query} */
  #link() {
    return this.#isPractising() ? { ...this.#query, mode: "practice" } : this.#query;
  }

  #showAddress(isNew = false) {
    if (!this.#trace) return;
    remember("learn", this.#link());
    showAddress("learn", this.#link(), isNew);
  }

  /** @param {string} mode */
  #setMode(mode) {
    this.#mode.value = mode;
    this.#showAddress();
    this.#draw();
  }

  /** @param {number} count */
  #stepTo(count) {
    this.#count = count;
    this.#picture.follow(this.#trace?.steps[count - 1]?.node ?? 0); // before any change, which would force a layout
    this.#draw();
  }

  /** The count of steps at which the next cut is made, or 0 if there is none. */
  #nextCut() {
    return 1 + (this.#trace?.steps.findIndex((step, index) => index >= this.#count && step.kind === "cut") ?? -1);
  }

  #draw() {
    element("learn").classList.toggle("practising", this.#isPractising());
    this.#picture.keepLarge(this.#isPractising());
    if (!this.#trace) return;
    if (this.#isPractising()) this.#drawPractice(this.#trace);
    else this.#drawStep(this.#trace);
    const lit = this.#isPractising() ? undefined : this.#trace.steps[this.#count - 1]?.line;
    for (const [index, line] of [...element("learn-code").children].entries()) {
      line.setAttribute("aria-current", index === lit ? "step" : "false");
    }
  }

  /** @param {Trace} trace */
  #drawStep(trace) {
    const [count, total] = [this.#count, trace.steps.length];
    this.#picture.paint(stylesAfter(trace, count));
    this.#position.show(this.#query.game, trace, trace.steps[count - 1]?.node ?? 0);
    this.#stepper.show(count, total);
    this.#slider.value = String(count);
    button("learn-next-cut").disabled = !this.#nextCut();
    element("learn-count").textContent = `${count} / ${total}`;
    element("learn-sentence").textContent = sentence(trace, count);
  }

  /** @param {Trace} trace */
  #drawPractice(trace) {
    const verdict = this.#verdict;
    this.#practice ??= new Practice(this.#picture, trace.nodes, nameOf(this.#query), () => this.#judge(null));
    element("practice-task").textContent = `${trace.read} ${instructions(this.#query)}`;
    button("learn-restore").hidden = !this.#practice.canRestore();
    this.#practice.paint(verdict?.node ?? null);
    const heading = verdict ? [html("b", {}, verdict.right ? "✓ Right. " : "✗ Not yet. "), verdict.text] : [];
    element("practice-verdict").replaceChildren(...heading);
    element("practice-verdict").dataset.right = String(verdict?.right);
    button("learn-show-me").hidden = !verdict || verdict.right;
  }

  #check() {
    const marks = this.#practice?.marks();
    if (marks)
      this.#checking.run(async (task) => this.#judge(await task.ask("practice", { ...this.#query, ...marks })));
  }

  /** @param {Verdict | null} verdict */
  #judge(verdict) {
    if (!verdict) this.#checking.cancel();
    this.#verdict = verdict;
    this.#draw();
    if (typeof verdict?.node === "number") this.#picture.follow(verdict.node);
  }

  #showMe() {
    this.#setMode("steps");
    this.#stepTo((this.#verdict?.step ?? 0) + 1);
  }

  #save() {
    const steps = this.#isPractising() ? 0 : this.#count;
    const { order, strict, fail_hard } = this.#query;
    const stage = steps === 0 ? "bare" : steps === this.#trace?.steps.length ? "solved" : `step-${steps}`;
    const variant = [order && `${order}-first`, steps && strict && "strict", steps && fail_hard && "fail-hard"];
    const name = ["alpha-beta", stage, ...variant].filter(Boolean).join("-");
    this.#checking.run(async (task) => {
      download(`${name}.svg`, "image/svg+xml", (await task.ask("diagram", { ...this.#query, steps })).svg);
    });
  }
}

/** @param {Query} query */
const nameOf = (query) => JSON.stringify(sourceOf(query));

/**
 * What the learner is to do. The options are part of it, and may be out of sight.
 * @param {Query} query
 */
function instructions({ strict, fail_hard }) {
  const value = fail_hard ? "what it returns, kept within its α and β (fail-hard)" : "the value that it returns";
  const cut = `cut each branch that alpha-beta never follows${strict ? ", cutting only when α > β" : ""}`;
  return `Search from left to right. Write in each node ${value}, and ${cut}.`;
}

/**
 * @param {Trace} trace
 * @param {number} count
 */
function sentence({ nodes, steps, pruned, read }, count) {
  const leaves = nodes.filter((node) => node.value !== null).length;
  const ofLeaves = `${leaves.toLocaleString("en")} ${leaves === 1 ? "leaf" : "leaves"}`;
  if (count === 0) return `${read} Step through it with the buttons or the arrow keys.`;
  const tally = ` Alpha-beta read ${(leaves - pruned).toLocaleString("en")} of ${ofLeaves}.`;
  return steps[count - 1].text + (count === steps.length ? tally : "");
}
