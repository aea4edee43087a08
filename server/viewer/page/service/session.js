import { ServiceError } from "./client.js";
import { Frame } from "./frame.js";
import { readStatus, readWorld } from "./messages.js";
import { sleep } from "./sleep.js";

/** @import { Client } from "./client.js" */
/** @import { Status, WorldInfo } from "./messages.js" */

const firstRetryMs = 250;
const longestRetryMs = 2000;

/** Follows one world's present, and connects again whenever that fails. */
export class Session {
  /** @type {WorldInfo | null} */
  info = null;
  /** @type {Status | null} */
  status = null;
  /** @type {ServiceError | null} */
  problem = null;

  #client;
  #changed;
  #connections = 0;
  #infoIsStale = true;
  #running = new AbortController();
  /** @type {object | null} */
  #watch = null;
  #update = {};
  /** @type {Frame | null} */
  #frame = null;

  /**
   * @param {Client} client
   * @param {string} world
   * @param {() => void} changed
   */
  constructor(client, world, changed) {
    this.#client = client;
    this.world = world;
    this.#changed = changed;
    this.#restart();
  }

  /** Unpacked only when asked for, since a slow page skips updates. */
  get frame() {
    return (this.#frame ??= new Frame(this.#update));
  }

  /** Whether what is known of the world is its present. */
  get live() {
    return this.status !== null && this.problem === null;
  }

  /** Changes whenever an earlier answer about the world may be out of date. */
  get version() {
    return `${this.#connections} ${this.status?.tick} ${this.status?.commandBatches}`;
  }

  /**
   * @param {string} method
   * @param {object} [request]
   */
  call(method, request = {}) {
    return this.#client.callForAll(method, { world: this.world, ...request });
  }

  /**
   * @param {string} method
   * @param {object} request
   */
  callForFirstPage(method, request) {
    return this.#client.call(method, { world: this.world, ...request });
  }

  /**
   * Makes a call that puts another world in this one's place, without taking that for a loss.
   * @param {string} method
   */
  async replaceWorld(method) {
    this.#running.abort();
    try {
      await this.call(method);
    } finally {
      this.#infoIsStale = true;
      this.#restart();
    }
  }

  /** @param {object} options Fields of a WatchRequest. */
  watch(options) {
    const request = { world: this.world, packed: true, joints: true, omitEvents: true, ...options };
    if (JSON.stringify(request) !== JSON.stringify(this.#watch)) {
      this.#watch = request;
      this.#restart();
    }
  }

  /** Until the next `watch`. */
  stopWatching() {
    this.#watch = null;
    this.#restart();
  }

  /**
   * For a failure that another call met: a paused world's stream is silent, so it may not notice.
   * @param {ServiceError} problem
   */
  reconnect(problem) {
    if (!this.problem) {
      this.problem = problem;
      this.#changed();
      this.#restart(firstRetryMs);
    }
  }

  async #restart(waitMs = 0) {
    this.#running.abort();
    this.#running = new AbortController();
    const { signal } = this.#running;

    for (;;) {
      try {
        // Even with no wait it yields, so that a restart which another follows sends nothing.
        await (waitMs > 0 ? sleep(waitMs) : null);
        signal.throwIfAborted();
        return await this.#follow(signal);
      } catch (error) {
        if (signal.aborted) {
          return;
        }
        waitMs = this.problem ? Math.min(2 * waitMs + firstRetryMs, longestRetryMs) : firstRetryMs;
        this.problem = ServiceError.from(error);
        this.#changed();
      }
    }
  }

  /** @param {AbortSignal} signal */
  async #follow(signal) {
    if (this.#infoIsStale || this.problem) {
      this.info = readWorld(await this.call("GetWorld"));
      signal.throwIfAborted();
      this.#infoIsStale = false;
      this.#connections++;
    }
    if (!this.#watch) {
      this.problem = null;
      this.#changed();
      return;
    }

    for await (const update of this.#client.stream("Watch", this.#watch, signal)) {
      signal.throwIfAborted();
      this.status = readStatus(update);
      this.#update = update;
      this.#frame = null;
      this.problem = null;
      this.#changed();
    }
  }
}
