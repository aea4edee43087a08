import { ServiceError } from "../service/client.js";
import { sleep } from "../service/sleep.js";
import { rotated, subtract } from "./geometry.js";

/** @import { Body } from "../service/messages.js" */
/** @import { Session } from "../service/session.js" */
/** @import { Vec } from "./geometry.js" */

const spring = { hertz: 4, dampingRatio: 0.9 };
/** Only the spring limits the force, and that goes with the body's mass in any units. */
const maxForce = 1e30;
const beatMs = 30;
const leaseMs = 10_000;

/** Far from the sources and the joint ids that people give. */
const source = 2 ** 32 - 1;
const firstJointId = 2 ** 51;

/**
 * Drags a body of a running world by a spring. The joint's removal is filed with it, and put off
 * for as long as the pull lasts, so a page that closes or loses its server leaves nothing behind.
 */
export class Pull {
  held = true;

  #session;
  #body;
  #joint = firstJointId + crypto.getRandomValues(new Uint32Array(1))[0];
  #revision = 0;

  /**
   * @param {Session} session
   * @param {Body} body
   * @param {Vec} point Where it is taken hold of.
   */
  constructor(session, body, point) {
    this.#session = session;
    this.#body = body;
    this.target = point;
  }

  /** Ends once it is no longer `held`. */
  async run() {
    const { id, position, angle } = this.#body;
    const anchorB = rotated(subtract(this.target, position), -angle);
    const drive = { target: this.target, spring, maxForce };
    await this.#send({ addJoint: { id: this.#joint, name: "pointer", b: id, anchorB, drive } });

    try {
      await this.#hold();
      await this.#session.call("Submit", { commands: [this.#removal(undefined)] });
    } catch (error) {
      // It is too late to revise a removal that has long since acted, and there is no need.
      if (ServiceError.from(error).code !== "out_of_range") {
        throw error;
      }
    }
  }

  async #hold() {
    let sent = null;
    let renewAt = 0;
    while (this.held) {
      if (this.target !== sent || performance.now() > renewAt) {
        sent = this.target;
        renewAt = performance.now() + leaseMs / 4;
        await this.#send({ setJoint: { id: this.#joint, drive: { target: sent } } });
      }
      await sleep(beatMs);
    }
  }

  /** @param {object} command */
  #send(command) {
    const { status, info } = this.#session;
    const end = (status?.tick ?? 0) + Math.ceil(leaseMs / (info?.tickMs ?? 1));
    return this.#session.call("Submit", { commands: [command, this.#removal(end)] });
  }

  /** @param {number | undefined} tick */
  #removal(tick) {
    const id = this.#joint;
    return { tick, source, sequence: id, revision: this.#revision++, removeJoint: { id } };
  }
}
