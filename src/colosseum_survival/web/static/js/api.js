// Requests to the server. Each answer is JSON Lines, so a search can report as it goes.

const PAGE = crypto.randomUUID();
/** The server gives a page one search at a time. These count apart, since the user goes on working meanwhile. */
const IN_BACKGROUND = ["review", "puzzles/find"];
const KNOCK_MS = 3000;

/** A message for the user, fit to show as it is. */
export class UserError extends Error {}

/** Says nothing against what was asked, which may work the next time. */
export class NoAnswer extends UserError {
  message = "The server does not answer. Is colosseum serve still running?";
}

class ServerFailure extends NoAnswer {
  message = "The server failed. Its terminal says why.";
}

/**
 * @param {string} path
 * @param {object | Blob} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
async function* answers(path, body, signal) {
  const isFile = body instanceof Blob;
  const page = IN_BACKGROUND.includes(path) ? `${PAGE} background` : PAGE;
  const response = await fetch(`/api/${path}`, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json", "X-Page": page },
    body: isFile ? body : JSON.stringify(body),
    signal,
  });
  if (response.status >= 500) throw new ServerFailure();
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
  if (rest) yield JSON.parse(rest);
}

/** One piece of work, with the requests that it makes. */
export class Task {
  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
  }

  /**
   * The server's last word. `onEach` hears every one as it arrives.
   * @param {string} path
   * @param {object | Blob} body
   * @param {(answer: any) => void} [onEach]
   */
  async ask(path, body, onEach) {
    let last;
    for await (const answer of this.#read(path, body)) {
      this.signal.throwIfAborted();
      if (answer.error) throw new UserError(answer.error);
      document.body.classList.toggle("compiling", answer.compiling === true);
      if (answer.compiling !== undefined) continue;
      onEach?.(answer);
      last = answer;
    }
    this.signal.throwIfAborted();
    if (!last) throw new NoAnswer();
    return last;
  }

  /** @param {string} name  One of the page's own files. */
  async file(name) {
    const response = await fetch(name, { signal: this.signal }).catch(() => Promise.reject(new NoAnswer()));
    return new File([await response.blob()], name);
  }

  /** @param {number} milliseconds */
  async pause(milliseconds) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    this.signal.throwIfAborted();
  }

  /**
   * @param {string} path
   * @param {object | Blob} body
   */
  async *#read(path, body) {
    try {
      yield* answers(path, body, this.signal);
    } catch (error) {
      throw error instanceof NoAnswer ? error : new NoAnswer();
    } finally {
      document.body.classList.remove("compiling");
    }
  }
}

/** Runs one task at a time: a new one cancels the stale one, whose answers are never seen. */
export class Runner {
  /** @type {AbortController | null} */
  #running = null;
  #knocking = 0;

  /**
   * @param {import("./notice.js").Notice} notice  Where a failure is explained.
   * @param {() => void} draw  Called when a task has started and when it has ended, however that was.
   */
  constructor(notice, draw = () => {}) {
    this.notice = notice;
    this.draw = draw;
  }

  get isBusy() {
    return !!this.#running;
  }

  /** @param {(task: Task) => Promise<void>} work */
  async run(work) {
    this.cancel();
    this.#running = new AbortController();
    const { signal } = this.#running;
    try {
      const done = work(new Task(signal));
      this.draw();
      await done;
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof UserError)) throw error;
      this.notice.show(this, error.message, error instanceof NoAnswer ? () => this.run(work) : undefined);
      if (error.constructor === NoAnswer) this.#runWhenAnswered(work);
    } finally {
      if (!signal.aborted) {
        this.#running = null;
        this.draw();
      }
    }
  }

  cancel() {
    this.#running?.abort();
    this.#running = null;
    clearInterval(this.#knocking);
    this.#knocking = 0;
    this.notice.clear(this);
  }

  /**
   * Work that found no server is taken up once there is one, unless its message has been dismissed.
   * @param {(task: Task) => Promise<void>} work
   */
  #runWhenAnswered(work) {
    const knocking = setInterval(async () => {
      if (!this.notice.isFrom(this)) return clearInterval(knocking);
      const response = await fetch("/", { method: "HEAD" }).catch(() => null);
      if (response?.ok && knocking === this.#knocking) this.run(work);
    }, KNOCK_MS);
    this.#knocking = knocking;
  }
}
