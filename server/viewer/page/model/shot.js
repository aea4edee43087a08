import { length, rotated, scaled } from "./geometry.js";

/** @import { Vec } from "./geometry.js" */

/** The arrow ends where the entity would be after this many seconds of free flight. */
const arrowSeconds = 0.25;

let shotsMade = 0;

/** A velocity to try on an entity, a place to move it to, or both. What is shown is what is sent. */
export class Shot {
  serial = ++shotsMade;
  /** @type {Vec | null} */
  place = null;
  /** Whether it has a velocity. */
  aimed = false;
  speed = 0;
  /** From +x toward +y. */
  degrees = 0;
  /** What is wrong with the numbers that were last typed, which it has not taken. */
  mistake = "";
  /** While it is, it takes no change, since none could be sent. */
  sending = false;

  /**
   * @param {number} id
   * @param {number | undefined} tick When it acts. Undefined follows the present.
   */
  constructor(id, tick) {
    this.id = id;
    this.tick = tick;
  }

  /**
   * Takes numbers exactly, or not at all.
   * @param {number} speed
   * @param {number} degrees
   */
  enter(speed, degrees) {
    if (this.sending) {
      return;
    }
    if (!(speed >= 0)) {
      this.mistake = "Speed must be a number, 0 or more. To reverse, turn the direction by 180°.";
    } else if (!Number.isFinite(degrees)) {
      this.mistake = "Direction must be a number.";
    } else {
      Object.assign(this, { speed, degrees, aimed: true, mistake: "" });
    }
  }

  /**
   * Rounds what a gesture or a key gives to figures that can be read.
   * @param {number} speed
   * @param {number} degrees
   */
  steer(speed, degrees) {
    const turned = degrees - 360 * Math.round(degrees / 360);
    this.enter(Number(speed.toPrecision(4)), Number(turned.toFixed(2)));
  }

  /** @param {Vec} place */
  moveTo(place) {
    if (!this.sending) {
      this.place = place;
    }
  }

  get velocity() {
    return rotated({ x: this.speed, y: 0 }, (this.degrees * Math.PI) / 180);
  }

  /** @param {Vec} velocity */
  set velocity(velocity) {
    this.steer(length(velocity), (Math.atan2(velocity.y, velocity.x) * 180) / Math.PI);
  }

  get arrow() {
    return scaled(this.velocity, arrowSeconds);
  }

  /** @param {Vec} arrow */
  set arrow(arrow) {
    this.velocity = scaled(arrow, 1 / arrowSeconds);
  }

  /** @returns {object[]} */
  get commands() {
    const { id, tick, place, velocity } = this;
    return [
      ...(place ? [{ tick, setPosition: { id, position: place } }] : []),
      ...(this.aimed ? [{ tick, setVelocity: { id, velocity } }] : []),
    ];
  }
}
