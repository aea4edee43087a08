import { ServiceError } from "./client.js";
import { sleep } from "./sleep.js";

/** @typedef {{changed: () => void, failed: (error: ServiceError) => void}} Listener */

/**
 * Keeps the answer to a question that keeps changing. One request is out at a time, and the next
 * is for whatever is wanted by then, so a slow server is never sent a backlog.
 * @template Question, Answer
 */
export class Query {
  /** @type {Answer | null} The latest, which may be to an earlier question. */
  answer = null;
  /** @type {ServiceError | null} Why there is none. */
  error = null;
  busy = false;

  #ask;
  #listener;
  #askedKey = "";
  #wanted = false;

  /**
   * @param {(question: Question) => Promise<Answer>} ask
   * @param {Listener} listener On `changed`, it must call `want` again.
   */
  constructor(ask, listener) {
    this.#ask = ask;
    this.#listener = listener;
  }

  /**
   * @param {Question | null} question Null drops the answer.
   * @param {string} version The same question is asked again when this changes.
   * @param {number} [restMs] If given, it rests between requests for at least this long, and for
   *   three times as long as the last one took.
   */
  want(question, version, restMs = 0) {
    this.#wanted = question !== null;
    if (question === null) {
      this.answer = this.error = null;
      this.#askedKey = "";
      return;
    }

    const key = version + JSON.stringify(question);
    if (!this.busy && key !== this.#askedKey) {
      this.#askedKey = key;
      this.#fetch(question, restMs);
    }
  }

  /**
   * @param {Question} question
   * @param {number} restMs
   */
  async #fetch(question, restMs) {
    this.busy = true;
    const start = performance.now();
    try {
      const answer = await this.#ask(question);
      this.answer = this.#wanted ? answer : null;
      this.error = null;
    } catch (error) {
      this.answer = null;
      this.error = ServiceError.from(error);
      this.#listener.failed(this.error);
    }

    if (restMs > 0) {
      this.#listener.changed();
      const waitMs = Math.max(restMs, 3 * (performance.now() - start));
      await sleep(waitMs);
    }
    this.busy = false;
    this.#listener.changed();
  }
}
