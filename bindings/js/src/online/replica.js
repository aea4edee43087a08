import { ForetickError } from "../error.js";
import { fromBase64, planText } from "./wire.js";

/**
 * @import { Files } from "../files.js"
 * @import { Foretick } from "../foretick.js"
 * @import { Changes, Command, Event, LimitsInit } from "../generated/types.js"
 * @import { Timeline } from "../timeline.js"
 */

/**
 * What one update did to the copy of the server's world.
 *
 * @typedef {object} Update
 * @property {boolean} fromSnapshot The timeline is a new one.
 * @property {boolean} running The server's clock is.
 * @property {number} hashesChecked
 * @property {Command[]} commands Those that have acted. After a late one, some come again.
 * @property {Changes} changes What they changed.
 * @property {Event[]} events Of the ticks that it moved on by.
 */

/** @typedef {Record<string, any>} Message A `FollowResponse` as JSON, without its defaults. */

/** @type {(pieces: Message[], list: string) => any[]} */
const joined = (pieces, list) => pieces.flatMap((piece) => piece[list] ?? []);

/** @param {string[]} pieces */
function fileOf(pieces) {
  const parts = pieces.map(fromBase64);
  const file = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let filled = 0;
  for (const part of parts) {
    file.set(part, filled);
    filled += part.length;
  }
  return file;
}

/** @type {(timeline: Timeline, hashes: string[], lastTick: number) => void} */
function compareHashes(timeline, hashes, lastTick) {
  const present = timeline.tick;
  hashes.forEach((hash, index) => {
    const tick = lastTick - hashes.length + 1 + index;
    if (timeline.hashAt({ ticks: tick - present }) !== hash) {
      throw new ForetickError("conflict", "hashes", `the server has another at tick ${tick}`);
    }
  });
}

/** The server's world, with only the commands that have acted, as the `Follow` call tells it. */
export class Replica {
  /** @type {Timeline | undefined} */
  timeline;

  #cursor = "";
  /** @type {Message[]} Of an update that has not come whole. */
  #pieces = [];
  #foretick;
  #files;
  #options;

  /**
   * @param {Foretick} foretick
   * @param {Files} files
   * @param {{ futureMs: number, limits?: LimitsInit }} options
   */
  constructor(foretick, files, options) {
    this.#foretick = foretick;
    this.#files = files;
    this.#options = options;
  }

  /** What a new stream goes on from. */
  resume() {
    this.#pieces = [];
    return this.#cursor;
  }

  /**
   * Throws "not_found" if the server runs other rules, and "conflict" if a hash differs. The
   * timeline is then as it was, and the next stream starts with a snapshot.
   * @param {Message} message
   * @returns {Update | undefined} Nothing if the update goes on in another message.
   */
  take(message) {
    this.#pieces.push(message);
    if (message.more) {
      return undefined;
    }
    const pieces = this.#pieces.splice(0);
    const whole = Object.assign({}, ...pieces);
    for (const list of ["snapshot", "commands", "hashes"]) {
      whole[list] = joined(pieces, list);
    }

    this.#cursor = "";
    const next = whole.snapshot.length > 0 ? this.#startFrom(whole) : this.#copy();
    try {
      const update = this.#catchUp(next, whole);
      this.timeline?.free();
      this.timeline = next;
      this.#cursor = whole.cursor;
      return update;
    } catch (error) {
      next.free();
      throw error;
    }
  }

  #copy() {
    if (!this.timeline) {
      throw new ForetickError("damaged_data", "snapshot", "is missing from the first update");
    }
    return this.timeline.copy();
  }

  /** @param {Message} update */
  #startFrom({ rules, snapshot, pastTicks = 0 }) {
    this.#checkRules(rules);
    const { futureMs, limits } = this.#options;
    const world = this.#foretick.parseScene(fileOf(snapshot), { limits });
    try {
      return world.timeline({ past: { ticks: Number(pastTicks) }, future: { ms: futureMs } });
    } finally {
      world.free();
    }
  }

  /** @param {{ simulationRevision: number, plugins?: { name: string, version: string }[] }} rules */
  #checkRules({ simulationRevision, plugins = [] }) {
    const { rules: own, simulationRevision: ownRevision } = this.#foretick;
    if (simulationRevision !== ownRevision) {
      const reason = `the server has simulation revision ${simulationRevision}, not ${ownRevision}`;
      throw new ForetickError("not_found", "rules", reason);
    }
    for (const { name, version } of plugins) {
      if (name !== own?.name || version !== own.version) {
        const reason = `the world runs under version "${version}" of "${name}", which is not compiled in`;
        throw new ForetickError("not_found", "rules", reason);
      }
    }
  }

  /**
   * @param {Timeline} timeline
   * @param {Message} update
   * @returns {Update}
   */
  #catchUp(timeline, { tick = 0, snapshot, commands: told, hashes, running = false }) {
    const commands = told.length ? this.#files.readCommands(planText(told)) : [];
    const changes = timeline.submit(commands);
    const events = [];
    while (timeline.tick < Number(tick)) {
      timeline.advance();
      events.push(timeline.stepEvents());
    }
    compareHashes(timeline, hashes, Number(tick));

    const fromSnapshot = snapshot.length > 0;
    const hashesChecked = hashes.length;
    return { fromSnapshot, running, hashesChecked, commands, changes, events: events.flat() };
  }
}
