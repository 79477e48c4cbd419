// The controls that say which tree to search, and how. What they hold is a query, for the address and the server.

import { form, input, onSubmit, radios, select, textarea } from "./dom.js";

/** @import {Runner} from "./api.js" */
/** @typedef {Record<string, string>} Query */

const EXAMPLE = "[[[3, 5], [6, 9]], [[1, 2], [0, -1]], [[7, 4], [8, 2]]]";
const SOURCE_KEYS = ["tree", "branching", "game", "state", "depth", "width"];
/** @type {Record<string, string>} */
const STATES = { tictactoe: "xox...xo.", colosseum: "rddd/d.../xxrd/..r.:2,3:2,1:a" };

export class TreeForm {
  #kind = radios(form("learn-source"), "source");
  #options = form("learn-options");
  #root = radios(this.#options, "root");
  /** The last that the user chose. It holds for a new tree, unless that says who moves first. */
  #chosenRoot = "max";
  /** @type {Query} */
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
    textarea("learn-text").addEventListener("input", (event) => {
      if (event instanceof InputEvent && event.inputType === "insertFromPaste") this.#paste();
    });
    select("learn-game-name").addEventListener("change", () => {
      input("learn-state").value = STATES[select("learn-game-name").value];
    });
    input("learn-state").value = STATES.tictactoe;
    this.#options.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLInputElement && target.name === "root") this.#chosenRoot = target.value;
      this.#submit(this.#root.value);
    });
  }

  /**
   * Fill the controls from a query, and load it.
   * @param {Query} query
   */
  show(query) {
    select("learn-order").value = query.order === "best" || query.order === "worst" ? query.order : "";
    input("learn-strict").checked = query.strict === "1";
    input("learn-fail-hard").checked = query.fail_hard === "1";
    textarea("learn-text").value = query.tree ?? EXAMPLE;
    input("learn-branching").value = query.branching ?? "";
    this.#kind.value = query.game ? "game" : "paste";
    this.#showKind();
    if (!query.game) return this.#paste(query.root);
    select("learn-game-name").value = query.game;
    input("learn-state").value = query.state ?? STATES[query.game] ?? "";
    input("learn-plies").value = query.depth ?? "";
    input("learn-width").value = query.width ?? "";
    this.#openGame();
  }

  /** @param {string} root  The tree's own text, or a game, may have decided it. */
  showRoot(root) {
    this.#root.value = root;
  }

  /**
   * @param {Query} one
   * @param {Query} another
   */
  isSameTree(one, another) {
    return SOURCE_KEYS.every((key) => one[key] === another[key]);
  }

  #showKind() {
    for (const kind of ["paste", "generate", "game"]) form(`learn-${kind}`).hidden = kind !== this.#kind.value;
  }

  #paste(root = "") {
    this.#source = { tree: textarea("learn-text").value, branching: input("learn-branching").value };
    this.#submit(root);
  }

  /** @param {import("./api.js").Task} task */
  async #generate(task) {
    const asked = Object.fromEntries(new FormData(form("learn-generate")));
    const { tree } = await task.ask("generate", { ...asked, root: this.#chosenRoot });
    textarea("learn-text").value = tree;
    input("learn-branching").value = "";
    this.#paste();
  }

  #openGame() {
    const [game, state] = [select("learn-game-name").value, input("learn-state").value];
    this.#source = { game, state, depth: input("learn-plies").value, width: input("learn-width").value };
    this.#submit("");
  }

  /** @param {string} root  Empty for a new tree. */
  #submit(root) {
    const query = {
      ...this.#source,
      ...(root ? { root } : { usual_root: this.#chosenRoot }),
      order: select("learn-order").value,
      strict: input("learn-strict").checked ? "1" : "",
      fail_hard: input("learn-fail-hard").checked ? "1" : "",
    };
    this.#options.classList.toggle("of-a-game", "game" in query);
    this.load(Object.fromEntries(Object.entries(query).filter(([, value]) => value)));
  }
}
