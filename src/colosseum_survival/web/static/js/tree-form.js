// The controls that say which tree to search, and how. What they hold is a query, for the address and the server.

import { form, input, onSubmit, radios, select, textarea } from "./dom.js";
import { linkIn, open } from "./route.js";
import { TextField } from "./text-field.js";

/** @import {Runner, Task} from "./api.js" */
/** @typedef {Record<string, string>} Query */

const EXAMPLE = "[[[3, 5], [6, 9]], [[1, 2], [0, -1]], [[7, 4], [8, 2]]]";
/** @type {Record<string, string>} */
const STATES = { tictactoe: "xox...xo.", colosseum: "rddd/d.../xxrd/..r.:2,3:2,1:a" };

/** @param {Record<string, string | undefined>} query */
const withoutBlanks = (query) =>
  /** @type {Query} */ (Object.fromEntries(Object.entries(query).filter(([, value]) => value)));

/**
 * The part of a query that says which tree it is, whatever the options.
 * @param {Query} query
 */
export function sourceOf({ tree, branching, game, state, depth, width }) {
  return withoutBlanks(game ? { game, state, depth, width } : { tree, branching });
}

export class TreeForm {
  #kind = radios(form("learn-source"), "source");
  #options = form("learn-options");
  #root = radios(this.#options, "root");
  #text = new TextField(textarea("learn-text"), () => this.#paste());
  #state = new TextField(input("learn-state"), () => this.#openGame());
  #branching = input("learn-branching");
  /** The last that the user chose since an address was opened. It holds unless a new tree says otherwise. */
  #chosenRoot = "max";
  /** @type {Query} The tree that the options apply to: the one shown, or one that is on its way. */
  #source = {};

  /**
   * @param {Runner} runner
   * @param {(query: Query) => void} load
   */
  constructor(runner, load) {
    this.load = load;
    form("learn-source").addEventListener("change", () => this.#showKind());
    onSubmit(form("learn-paste"), () => this.#paste());
    onSubmit(form("learn-generate"), () => runner.run((task) => this.#generate(task)));
    onSubmit(form("learn-game"), () => this.#openGame());
    // The last tree's Branching goes when its text does.
    textarea("learn-text").addEventListener("beforeinput", () => {
      const { selectionStart, selectionEnd, value } = textarea("learn-text");
      const isReplaced = selectionEnd - selectionStart === value.length;
      const isLeftOver = value === this.#source.tree && this.#branching.value === this.#source.branching;
      if (isReplaced && isLeftOver) this.#branching.value = "";
    });
    select("learn-game-name").addEventListener("change", () => {
      this.#showGame({ game: select("learn-game-name").value });
    });
    this.#state.value = STATES.tictactoe;
    this.#options.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "root") this.#chosenRoot = target.value;
      this.#submit({ root: this.#root.value });
    });
  }

  /**
   * Fill the controls from an address, and load what they then say.
   * @param {Query} query
   */
  open(query) {
    this.#showOptions(query);
    this.#chosenRoot = "max"; // an address's root belongs to its own tree
    this.#kind.value = query.game ? "game" : "paste";
    this.#showKind();
    this.#source = sourceOf({ tree: EXAMPLE, state: STATES[query.game], ...query });
    this.#text.value = this.#source.tree ?? EXAMPLE;
    this.#branching.value = this.#source.branching ?? "";
    if (query.game) this.#showGame(query);
    this.#submit({ root: query.root });
  }

  /**
   * Make the options describe the tree that is shown, whatever was asked for since.
   * @param {Query} query
   * @param {import("./types.js").Trace} trace
   */
  describe(query, trace) {
    this.#source = sourceOf(query);
    this.#showOptions(query);
    this.#root.value = trace.root; // the tree's own text, or a game, may have decided it
    this.#options.classList.toggle("of-a-game", !!query.game);
    if (query.tree) this.#text.show(query.tree);
    if (trace.steps.some((step) => step.kind === "cut")) input("learn-uncuttable").checked = false;
  }

  /** @param {Query} query */
  #showOptions({ order, strict, fail_hard }) {
    select("learn-order").value = order === "best" || order === "worst" ? order : "";
    input("learn-strict").checked = strict === "1";
    input("learn-fail-hard").checked = fail_hard === "1";
  }

  /** @param {Query} query */
  #showGame({ game, state = STATES[game] ?? "", depth = "", width = "" }) {
    select("learn-game-name").value = game;
    this.#state.value = state;
    input("learn-plies").value = depth;
    input("learn-width").value = width;
  }

  #showKind() {
    for (const kind of ["paste", "generate", "game"]) form(`learn-${kind}`).hidden = kind !== this.#kind.value;
  }

  /**
   * @param {TextField} field
   * @returns {boolean}  Whether the field held one of our addresses.
   */
  #followLink(field) {
    const link = linkIn(field.value);
    if (!link) return false;
    field.value = field === this.#text ? (this.#source.tree ?? EXAMPLE) : STATES[select("learn-game-name").value];
    open("learn", link.view === "learn" ? link.query : { game: "colosseum", state: link.position ?? "" });
    return true;
  }

  #paste() {
    if (this.#followLink(this.#text)) return;
    this.#source = { tree: this.#text.value, branching: this.#branching.value };
    this.#submit({ usual_root: this.#chosenRoot });
  }

  /** @param {Task} task */
  async #generate(task) {
    const asked = Object.fromEntries(new FormData(form("learn-generate")));
    const root = this.#source.game ? this.#chosenRoot : this.#root.value;
    const { tree } = await task.ask("generate", { ...asked, root });
    if (asked.uncuttable) select("learn-order").value = ""; // in another order, it could be cut
    this.#branching.value = "";
    this.#source = { tree };
    this.#submit({ root });
  }

  #openGame() {
    if (this.#followLink(this.#state)) return;
    const [game, state] = [select("learn-game-name").value, this.#state.value];
    this.#source = { game, state, depth: input("learn-plies").value, width: input("learn-width").value };
    this.#submit({});
  }

  /** @param {{root?: string, usual_root?: string}} root */
  #submit(root) {
    const [strict, fail_hard] = ["learn-strict", "learn-fail-hard"].map((id) => (input(id).checked ? "1" : ""));
    this.load(withoutBlanks({ ...this.#source, ...root, order: select("learn-order").value, strict, fail_hard }));
  }
}
