import { clamp } from "./geometry.js";

/** @import { Session } from "../service/session.js" */

/** The world's present, and the time that is shown, which keeps its distance from the present. */
export class Clock {
  #session;
  #offset = 0;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** Ticks from the present to the time that is shown. */
  get offset() {
    const { tick = 0, firstTick = 0, lastTick = 0 } = this.#session.status ?? {};
    return clamp(this.#offset, firstTick - tick, lastTick - tick);
  }

  set offset(ticks) {
    this.#offset = ticks;
    this.#offset = this.offset;
  }

  get tickMs() {
    return this.#session.info?.tickMs ?? 0;
  }

  get offsetMs() {
    return this.offset * this.tickMs;
  }

  get presentTick() {
    return this.#session.status?.tick ?? 0;
  }

  get shownTick() {
    return this.presentTick + this.offset;
  }

  /** Since tick 0. */
  get shownMs() {
    return this.shownTick * this.tickMs;
  }

  /** The present, since tick 0. */
  get presentMs() {
    return this.presentTick * this.tickMs;
  }

  /** The earliest that the world still keeps. */
  get firstTick() {
    return this.#session.status?.firstTick ?? 0;
  }

  get running() {
    return this.#session.status?.running ?? false;
  }
}
