import { ForetickError, unexpected, within } from "../error.js";
import { Clock } from "./clock.js";
import { Link } from "./link.js";
import { Replica } from "./replica.js";
import { commandMessage } from "./wire.js";

/**
 * @import { Files } from "../files.js"
 * @import { Foretick } from "../foretick.js"
 * @import { ActionInit, Command, LimitsInit } from "../generated/types.js"
 * @import { StateTable } from "../table.js"
 * @import { Outlook, Timeline } from "../timeline.js"
 * @import { ServerError } from "./connection.js"
 * @import { LinkOptions } from "./link.js"
 * @import { Update } from "./replica.js"
 */

/** @typedef {"joining" | "live" | "recovering" | "closed"} ClientStatus */

/**
 * @typedef {object} PlayOptions
 * @property {number} [source] That of the token's grant. A spectator needs none.
 * @property {number} [maxLeadMs] How far it may play ahead of the last update. Default: 500.
 * @property {LimitsInit} [limits]
 * @property {(update: Update) => void} [onUpdate]
 * @property {(status: ClientStatus, error?: Error) => void} [onStatus] With why it is not "live".
 * @property {(command: Command, error: ServerError) => void} [onRefused] Its effect is undone. The
 *   code is "out_of_range" if it came too late.
 */

/** @typedef {LinkOptions & PlayOptions} ClientOptions */

/** @typedef {{ command: Command, sentAtMs: number, isAnswered: boolean }} Press */

/**
 * A player's copy of a server's world. It shows the player's own commands at once, works in others'
 * as they come, and checks the hash of every tick.
 */
export class Client {
  /** @type {ClientStatus} */
  status = "joining";

  /** @type {Press[]} Its own commands that the server has not played yet. */
  #presses = [];
  /** @type {Press[]} Those that this connection has sent, and not had an answer to. */
  #unanswered = [];
  /** @type {Timeline | undefined} With those commands in it. */
  #predicted;
  #confirmedTick = 0;
  #isRunning = false;

  /** From the clock, so that a page which is loaded again uses none twice. */
  #sequence = 1000 * Date.now();

  #options;
  #replica;
  #clock;
  #link;
  #time = { ticks: 0 };

  /**
   * Rejects if the first try fails, since a wrong address would otherwise be tried for ever.
   * @internal
   * @type {(foretick: Foretick, files: Files, options: ClientOptions) => Promise<Client>}
   */
  static join(foretick, files, options) {
    if (!(options.WebSocket ?? globalThis.WebSocket)) {
      const reason = 'this runtime has none: pass that of the package "ws"';
      throw new ForetickError("invalid_argument", "WebSocket", reason);
    }
    for (const name of /** @type {const} */ (["url", "world"])) {
      if (!options[name]) {
        throw within(name, unexpected("a string", options[name]));
      }
    }

    return new Promise((resolve, reject) => {
      /** @type {Client} */
      const client = new Client(foretick, files, {
        ...options,
        onStatus(status, error) {
          (status === "live" ? resolve : reject)(/** @type {any} */ (error ?? client));
          options.onStatus?.(status, error);
        },
      });
    });
  }

  /**
   * @internal
   * @param {Foretick} foretick
   * @param {Files} files
   * @param {ClientOptions} options
   */
  constructor(foretick, files, options) {
    const { maxLeadMs = 500, limits } = options;
    this.#options = options;
    this.#clock = new Clock(maxLeadMs);
    this.#replica = new Replica(foretick, files, { futureMs: maxLeadMs, limits });
    this.#link = new Link(options, {
      cursor: () => this.#replica.resume(),
      expectsNews: () => this.#isRunning || this.#unanswered.length > 0,
      opened: (roundTripMs) => this.#resend(roundTripMs),
      update: (message) => this.#take(message),
      answered: (refusal) => this.#settle(refusal),
      lost: (error, isFinal) => this.#lose(error, isFinal),
    });
  }

  /** The world as the server last told it. Only read it, and take it anew after each update. */
  get confirmed() {
    return /** @type {Outlook} */ (this.#timeline);
  }

  /** The same with the player's commands that are still on their way. Read it at `now()`. */
  get predicted() {
    return /** @type {Outlook} */ (this.#presses.length > 0 ? this.#prediction() : this.#timeline);
  }

  get roundTripMs() {
    return this.#clock.roundTripMs;
  }

  /** The player's present, as a time for `predicted`. It is one object, which each call updates. */
  now() {
    this.#time.ticks = this.#clock.read(performance.now()) - this.#confirmedTick;
    return this.#time;
  }

  /**
   * What to draw now.
   * @param {StateTable} table
   * @returns {StateTable}
   */
  readStates(table) {
    return this.predicted.readStates(table, this.now());
  }

  /**
   * Carries out an action in the player's next tick, here at once and on the server when it
   * arrives.
   * @param {ActionInit} action
   * @returns {Command}
   */
  submit(action) {
    if (this.status === "closed") {
      throw new ForetickError("cancelled", "", "the client is closed");
    }
    // A pause or a restart takes the clock back, but its commands must act in their order.
    const lastTick = this.#presses.at(-1)?.command.tick ?? 0;
    const tick = Math.max(lastTick, Math.ceil(this.#clock.read(performance.now())));
    const name = { source: this.#options.source ?? 0, sequence: this.#sequence++ };
    const predicted = this.#prediction();
    predicted.submit([{ tick, ...name, action }]);

    const command = predicted.command(name.source, name.sequence);
    const press = { command, sentAtMs: 0, isAnswered: false };
    this.#presses.push(press);
    if (this.#link.isOpen) {
      this.#send(press);
    }
    return command;
  }

  /** Leaves. The last state of the world can still be read. */
  close() {
    this.#link.close();
    this.#setStatus("closed");
  }

  get #timeline() {
    return /** @type {Timeline} */ (this.#replica.timeline);
  }

  /** @param {Press} press */
  #send(press) {
    press.sentAtMs = performance.now();
    press.isAnswered = false;
    this.#unanswered.push(press);
    this.#link.submit(commandMessage(press.command));
  }

  /**
   * A command has a tick and a name, so the server takes it once however often it comes.
   * @param {number} roundTripMs
   */
  #resend(roundTripMs) {
    this.#clock.noteRoundTrip(roundTripMs);
    this.#unanswered = [];
    this.#presses.forEach((press) => this.#send(press));
  }

  /** @param {ServerError | undefined} refusal */
  #settle(refusal) {
    const press = /** @type {Press} */ (this.#unanswered.shift());
    press.isAnswered = true;
    this.#clock.noteRoundTrip(performance.now() - press.sentAtMs);
    if (refusal && this.#presses.includes(press)) {
      this.#presses = this.#presses.filter((other) => other !== press);
      this.#dropPrediction();
      this.#options.onRefused?.(press.command, refusal);
    }
  }

  /** @param {Record<string, any>} message */
  #take(message) {
    let update;
    try {
      update = this.#replica.take(message);
    } catch (error) {
      this.#link.fail(/** @type {Error} */ (error));
    }
    if (!update) {
      return;
    }

    const { tick, firstTick, settings } = this.#timeline;
    this.#confirmedTick = tick;
    this.#isRunning = update.running;
    this.#clock.noteUpdate(tick, update.running ? Number(settings.tickRate) : 0, performance.now());
    if (!update.fromSnapshot) {
      this.#link.noteProgress();
    }

    const { commands } = update;
    this.#presses = this.#presses.filter(
      ({ command, isAnswered }) =>
        !commands.some((played) => hasName(played, command)) &&
        !(isAnswered && Number(command.tick) < firstTick),
    );
    this.#dropPrediction();
    this.#setStatus("live");
    this.#options.onUpdate?.(update);
  }

  /** It is made when it is asked for, since many updates may come within one frame. */
  #prediction() {
    if (!this.#predicted) {
      const { firstTick } = this.#timeline;
      const commands = this.#presses.map(({ command }) => command);
      const predicted = this.#timeline.copy();
      predicted.submit(commands.filter(({ tick }) => Number(tick) >= firstTick));
      this.#predicted = predicted;
    }
    return this.#predicted;
  }

  #dropPrediction() {
    this.#predicted?.free();
    this.#predicted = undefined;
  }

  /**
   * @param {Error} error
   * @param {boolean} isFinal
   */
  #lose(error, isFinal) {
    if (isFinal || this.status === "joining") {
      this.#link.close();
      this.#setStatus("closed", error);
    } else {
      this.#setStatus("recovering", error);
    }
  }

  /**
   * @param {ClientStatus} status
   * @param {Error} [error]
   */
  #setStatus(status, error) {
    if (status !== this.status || error) {
      this.status = status;
      this.#options.onStatus?.(status, error);
    }
  }
}

/** @typedef {{ source: number, sequence?: number }} Name */

/** @type {(command: Name, name: Name) => boolean} */
const hasName = (command, { source, sequence }) =>
  command.source === source && command.sequence === sequence;
