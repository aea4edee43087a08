import { readNumber, readVec } from "../service/messages.js";

/** @import { JointState } from "../service/messages.js" */
/** @import { Session } from "../service/session.js" */

/** @typedef {ReturnType<typeof readLook>} JointLook What the joints of one profile share. */

const kinds = ["revolute", "prismatic", "wheel", "distance", "weld", "drive", "pulley", "gear"];
const mostIdsInRequest = 2000;
const mostUnusedLooks = 1024;

/** @param {any} joint Of GetJoints. */
function readLook(joint) {
  const kind = kinds.find((key) => key in joint) ?? "joint";
  const { limits, motor, spring, overA, overB } = joint[kind] ?? {};
  return {
    name: String(joint.name ?? ""),
    kind,
    isRope: kind === "distance" && Boolean(limits && !motor && !spring),
    hasSpring: Boolean(spring),
    over: overA ? [readVec(overA), readVec(overB)] : [],
    breakForce: Number(joint.breakForce ?? Infinity),
    breakTorque: Number(joint.breakTorque ?? Infinity),
  };
}

/** Fetches each profile of joint once. */
export class JointCatalog {
  /** Whether any joint so far can break. */
  hasBreakable = false;

  /** @type {Map<number, JointLook>} */
  #byProfile = new Map();
  /** @type {Map<number, JointLook>} Stands in while a changed joint loads, or once it is gone. */
  #byId = new Map();

  /** @param {{id: number, profile: number}} joint */
  lookOf({ id, profile }) {
    return this.#byProfile.get(profile) ?? this.lastLookOf(id);
  }

  /** @param {number} id */
  lastLookOf(id) {
    return this.#byId.get(id);
  }

  /**
   * Notes the joints that are shown, and gives an id for each profile still to load.
   * @param {JointState[]} joints
   */
  meet(joints) {
    /** @type {Map<number, number>} */
    const unknown = new Map();
    for (const { id, profile } of joints) {
      const look = this.#byProfile.get(profile);
      if (look) {
        this.#byId.set(id, look);
      } else if (unknown.size < mostIdsInRequest) {
        unknown.set(profile, id);
      }
    }
    this.#forgetAllBut(joints);
    return [...unknown.values()];
  }

  /**
   * @param {Session} session
   * @param {{ids: number[], ms: number}} request
   */
  async load(session, request) {
    const { joints = [] } = await session.call("GetJoints", request);
    for (const { joint, state } of joints) {
      const look = readLook(joint);
      this.#byProfile.set(readNumber(state.profile), look);
      this.#byId.set(readNumber(joint.id), look);
      this.hasBreakable ||= Math.min(look.breakForce, look.breakTorque) < Infinity;
    }
  }

  /** @param {JointState[]} joints */
  #forgetAllBut(joints) {
    if (Math.max(this.#byProfile.size, this.#byId.size) > 2 * joints.length + mostUnusedLooks) {
      const [ids, profiles] = [new Set(), new Set()];
      for (const { id, profile } of joints) {
        ids.add(id);
        profiles.add(profile);
      }
      this.#byProfile = new Map([...this.#byProfile].filter(([profile]) => profiles.has(profile)));
      this.#byId = new Map([...this.#byId].filter(([id]) => ids.has(id)));
    }
  }
}
