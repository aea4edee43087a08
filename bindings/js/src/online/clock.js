/** How much faster or slower than real time the clock may run, to come to where it should be. */
const slew = 0.1;

/** Further behind than this, it jumps. */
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
  #last = { tick: 0, atMs: 0 };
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
    const last = this.#last;
    const due = heard.tick + rate * (nowMs - heard.atMs + this.roundTripMs + marginMs);
    const passed = rate * (nowMs - last.atMs);
    const behind = due - (last.tick + passed);
    const gain = behind > rate * jumpMs ? behind : clamp(behind, -slew * passed, slew * passed);

    last.tick = clamp(last.tick + passed + gain, heard.tick, heard.tick + rate * this.#maxLeadMs);
    last.atMs = nowMs;
    return last.tick;
  }
}

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
