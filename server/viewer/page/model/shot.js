import { length, rotated, scaled } from "./geometry.js";

/** @import { Vec } from "./geometry.js" */

/** The arrow ends where the entity would be after this many seconds of free flight. */
const arrowSeconds = 0.25;

/** A velocity to try on an entity. It is rounded as it is shown, so what is shown is what is sent. */
export class Shot {
  speed = 0;
  /** From +x toward +y. */
  degrees = 0;

  /**
   * @param {number} id
   * @param {number | undefined} tick When it acts. Undefined follows the present.
   */
  constructor(id, tick) {
    this.id = id;
    this.tick = tick;
  }

  /**
   * @param {number} speed
   * @param {number} degrees
   */
  set(speed, degrees) {
    this.speed = Number(Math.max(speed, 0).toPrecision(4));
    this.degrees = Number((degrees - 360 * Math.round(degrees / 360)).toFixed(2));
  }

  get velocity() {
    return rotated({ x: this.speed, y: 0 }, (this.degrees * Math.PI) / 180);
  }

  /** @param {Vec} velocity */
  set velocity(velocity) {
    this.set(length(velocity), (Math.atan2(velocity.y, velocity.x) * 180) / Math.PI);
  }

  get arrow() {
    return scaled(this.velocity, arrowSeconds);
  }

  /** @param {Vec} arrow */
  set arrow(arrow) {
    this.velocity = scaled(arrow, 1 / arrowSeconds);
  }

  get command() {
    return { tick: this.tick, setVelocity: { id: this.id, velocity: this.velocity } };
  }
}
