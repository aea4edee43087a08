/** How much faster or slower than real time the clock may run, to come to where it should be. */
const slew = 0.1;

/** Further behind than this, or not read for so long, it jumps. */
const jumpMs = 250;

/** For the round trips that take longer than the last few. */
const marginMs = 25;

/**
 * The player's present, in ticks. It runs a round trip ahead of the last update, so that a command
 * for it reaches the server just in time. While the world runs, it never goes back.
 */
export class Clock {
  roundTripMs = 0;

  #ticksPerMs = 0;
  #heard = { tick: 0, atMs: 0 };
  #last = { tick: 0, atMs: -Infinity };
  #maxLeadMs;

  /** @param {number} maxLeadMs Where it stops when updates do. */
  constructor(maxLeadMs) {
    this.#maxLeadMs = maxLeadMs;
  }

  /** @param {number} ms It believes a longer one sooner, since a late input costs more. */
  noteRoundTrip(ms) {
    const weight = this.roundTripMs === 0 ? 1 : ms > this.roundTripMs ? 0.3 : 0.1;
    this.roundTripMs += weight * (Math.min(ms, this.#maxLeadMs) - this.roundTripMs);
  }

  /**
   * @param {number} tick The server's.
   * @param {number} tickRate 0 if it is paused.
   * @param {number} nowMs
   */
  noteUpdate(tick, tickRate, nowMs) {
    this.#ticksPerMs = tickRate / 1000;
    this.#heard = { tick, atMs: nowMs };
  }

  /** @param {number} nowMs */
  read(nowMs) {
    const rate = this.#ticksPerMs;
    const heard = this.#heard;
    const due = heard.tick + rate * (nowMs - heard.atMs + this.roundTripMs + marginMs);
    const latest = heard.tick + rate * this.#maxLeadMs;

    this.#last.tick = clamp(this.#toward(due, nowMs), heard.tick, latest);
    this.#last.atMs = nowMs;
    return this.#last.tick;
  }

  /**
   * @param {number} due The tick that it should be at.
   * @param {number} nowMs
   */
  #toward(due, nowMs) {
    const { tick, atMs } = this.#last;
    const passed = this.#ticksPerMs * (nowMs - atMs);
    if (nowMs - atMs > jumpMs || due - (tick + passed) > this.#ticksPerMs * jumpMs) {
      return Math.max(due, tick);
    }
    return clamp(due, tick + (1 - slew) * passed, tick + (1 + slew) * passed);
  }
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
