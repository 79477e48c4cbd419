// Requests to the server. Each answer is JSON Lines, so a search can report as it goes.

const PAGE = crypto.randomUUID();
const NO_ANSWER = "The server does not answer. Is colosseum serve still running?";

/** A message for the user, fit to show as it is. */
export class UserError extends Error {}

/**
 * @param {string} path
 * @param {object | Blob} body
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<any>}
 */
async function* answers(path, body, signal) {
  const isFile = body instanceof Blob;
  const response = await fetch(`/api/${path}`, {
    method: "POST",
    headers: { "Content-Type": isFile ? "application/octet-stream" : "application/json", "X-Page": PAGE },
    body: isFile ? body : JSON.stringify(body),
    signal,
  });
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
    return last;
  }

  /** @param {string} name  One of the page's own files. */
  async file(name) {
    const response = await fetch(name, { signal: this.signal }).catch(() => Promise.reject(new UserError(NO_ANSWER)));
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
    } catch {
      throw new UserError(NO_ANSWER);
    }
  }
}

/** Runs one task at a time: a new one cancels the stale one, whose answers are never seen. */
export class Runner {
  #controller = new AbortController();

  /** @param {HTMLElement} notice  Where a problem is explained. */
  constructor(notice) {
    this.notice = notice;
  }

  /**
   * @param {(task: Task) => Promise<void>} work
   * @param {() => void} [onProblem]
   */
  async run(work, onProblem) {
    this.cancel();
    this.notice.textContent = "";
    const { signal } = this.#controller;
    try {
      await work(new Task(signal));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof UserError)) throw error;
      onProblem?.();
      this.notice.textContent = error.message.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
    }
  }

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }
}
