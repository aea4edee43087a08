import { Connection, ServerError } from "./connection.js";

/** @import { Listener } from "./connection.js" */

const firstRetryMs = 100;
const longestRetryMs = 5000;

/** So many times as long may it take to connect and to get a snapshot, which may be large. */
const openingPatience = 10;

/** What trying again may mend. A restarted server may take a while to load its worlds. */
const passing = ["unavailable", "deadline_exceeded", "resource_exhausted", "aborted", "conflict"];

/**
 * @typedef {object} LinkOptions
 * @property {string | URL} url The server's HTTP address, such as "https://game.example:8080".
 * @property {string} world
 * @property {string | (() => string | Promise<string>)} [token] A function is asked for each new
 *   connection, so it can renew one that has expired.
 * @property {typeof WebSocket} [WebSocket] For Node.js before 22, which has none.
 * @property {number} [timeoutMs] A connection that is silent for so long, when it should not be,
 *   counts as lost. A new one gets ten times as long. Default: 3,000.
 */

/**
 * @typedef {Omit<Listener, "ended"> & {
 *   cursor: () => string,
 *   expectsNews: () => boolean,
 *   lost: (error: Error, isFinal: boolean) => void,
 * }} LinkListener
 */

/** Keeps a connection up: it notices when one is lost, and makes the next. */
export class Link {
  /** @type {Connection | undefined} */
  #connection;
  #isOpen = false;
  #isClosed = false;
  #retryMs = firstRetryMs;
  /** @type {ReturnType<typeof setTimeout> | undefined} For the next try, or for a silence. */
  #timer;
  #options;
  #listener;
  #url;

  /**
   * @param {LinkOptions} options
   * @param {LinkListener} listener
   */
  constructor(options, listener) {
    this.#options = options;
    this.#listener = listener;
    this.#url = new URL(options.url, globalThis.location?.href);
    this.#url.protocol = this.#url.protocol.replace("http", "ws");
    this.#url.pathname = this.#url.pathname.replace(/(\/socket|\/)?$/, "/socket");
    this.#connect();
  }

  get isOpen() {
    return this.#isOpen;
  }

  /** @param {object} command It must be open. */
  submit(command) {
    this.#connection?.submit(command);
    this.#timer ??= this.#watch();
  }

  /** Says that the connection is of use, so that the next loss is tried again at once. */
  noteProgress() {
    this.#retryMs = firstRetryMs;
  }

  /** @param {Error} error Gives up this connection. */
  fail(error) {
    this.#connection?.fail(error);
  }

  close() {
    this.#isClosed = true;
    this.#isOpen = false;
    clearTimeout(this.#timer);
    this.#connection?.close();
  }

  async #connect() {
    const { token: given, world, WebSocket: Socket = globalThis.WebSocket } = this.#options;
    let token;
    try {
      token = await (typeof given === "function" ? given() : given);
    } catch (error) {
      this.#end(new ServerError({ code: "unavailable", message: `no token: ${error}` }));
      return;
    }
    if (this.#isClosed) {
      return;
    }

    const listener = this.#listener;
    const address = { Socket, url: this.#url, token, world, cursor: listener.cursor() };
    try {
      this.#connection = new Connection(address, {
        opened: (roundTripMs) => {
          this.#isOpen = true;
          listener.opened(roundTripMs);
        },
        update: (message) => this.#hear(() => listener.update(message)),
        answered: (refusal) => this.#hear(() => listener.answered(refusal)),
        ended: (error) => this.#end(error),
      });
      this.#timer = this.#watch();
    } catch (error) {
      this.#end(/** @type {Error} */ (error));
    }
  }

  /** @param {() => void} tell */
  #hear(tell) {
    clearTimeout(this.#timer);
    this.#timer = this.#watch();
    tell();
  }

  /**
   * A cable that is pulled closes no socket. It waits in two halves, so that what came while this
   * thread was busy is read before the second ends.
   * @returns {ReturnType<typeof setTimeout>}
   */
  #watch(isSecondHalf = false) {
    const timeoutMs = (this.#options.timeoutMs ?? 3000) * (this.#isOpen ? 1 : openingPatience);
    return setTimeout(() => {
      const isAwaited = !this.#isOpen || this.#listener.expectsNews();
      this.#timer = isAwaited && !isSecondHalf ? this.#watch(true) : undefined;
      if (isAwaited && isSecondHalf) {
        const message = `the server has said nothing for ${timeoutMs} ms`;
        this.fail(new ServerError({ code: "deadline_exceeded", message }));
      }
    }, timeoutMs / 2);
  }

  /** @param {Error & { code?: string }} error */
  #end(error) {
    if (this.#isClosed) {
      return;
    }
    const isRenewable =
      error.code === "unauthenticated" && typeof this.#options.token === "function";
    const isFinal = !isRenewable && !passing.includes(error.code ?? "");
    this.#isOpen = false;
    this.#connection = undefined;
    clearTimeout(this.#timer);
    if (!isFinal) {
      // At random, so that the players of a restarted server do not all come at once.
      this.#timer = setTimeout(() => this.#connect(), this.#retryMs * (0.5 + Math.random()));
      this.#retryMs = Math.min(2 * this.#retryMs, longestRetryMs);
    }
    this.#listener.lost(error, isFinal);
  }
}
