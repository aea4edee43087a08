import { readEnum, readNumber } from "../service/messages.js";
import { Outline } from "./outline.js";
import { ink, Palette } from "./palette.js";

/** @import { Frame } from "../service/frame.js" */
/** @import { Session } from "../service/session.js" */

/**
 * What the entities of one profile share.
 * @typedef {object} Look
 * @property {string} name
 * @property {string} layer
 * @property {string} motion
 * @property {boolean} sensor
 * @property {string} colour
 * @property {Outline} outline
 */

/** @typedef {{look: Look, rows: number[]}} Group */

const mostIdsInRequest = 2000;
const mostUnusedLooks = 256;

/** Fetches each profile's shape once. */
export class Catalog {
  #palette = new Palette();
  /** @type {Map<number, Look>} */
  #byProfile = new Map();
  /** @type {Map<number, Look>} Stands in while a changed shape, such as carved ground, loads. */
  #byId = new Map();
  /** @type {{frame: Frame, groups: Group[], unknown: number[]} | null} */
  #sorted = null;

  /** @param {{id: number, profile: number}} entity */
  lookOf({ id, profile }) {
    return this.#byProfile.get(profile) ?? this.lastLookOf(id);
  }

  /** @param {number} id */
  lastLookOf(id) {
    return this.#byId.get(id);
  }

  /**
   * A frame's rows by look, and an id for each profile still to load.
   * @param {Frame} frame
   */
  sort(frame) {
    if (this.#sorted?.frame === frame) {
      return this.#sorted;
    }

    const rowsByProfile = frame.rowsByProfile();
    /** @type {[Group[], number[]]} */
    const [groups, unknown] = [[], []];
    for (const [profile, rows] of rowsByProfile) {
      const id = frame.id(rows[rows.length - 1]); // The newest is the least likely to be gone.
      if (!this.#byProfile.has(profile) && unknown.length < mostIdsInRequest) {
        unknown.push(id);
      }
      const look = this.lookOf({ id, profile });
      if (look) {
        groups.push({ look, rows });
      }
    }

    this.#forgetAllBut(rowsByProfile);
    return (this.#sorted = { frame, groups, unknown });
  }

  /**
   * @param {Session} session
   * @param {{ids: number[], ms: number}} request
   */
  async load(session, request) {
    const { entities = [] } = await session.call("GetEntities", request);
    for (const { entity, profile } of entities) {
      const layer = entity.layer ?? "default";
      const motion = readEnum(entity.motion, "dynamic");
      const isScenery = motion === "static" && !entity.sensor && layer === "default";
      const look = {
        name: entity.name ?? "",
        layer,
        motion,
        sensor: Boolean(entity.sensor),
        colour: isScenery ? ink.scenery : this.#palette.colourOf(layer),
        outline: new Outline(entity.shape, (own) => this.#palette.colourOf(own)),
      };
      this.#byProfile.set(readNumber(profile), look);
      this.#byId.set(readNumber(entity.id), look);
    }
    this.#sorted = null;
  }

  /** @param {Map<number, unknown>} profiles */
  #forgetAllBut(profiles) {
    if (this.#byProfile.size > 2 * profiles.size + mostUnusedLooks) {
      this.#byProfile = new Map([...this.#byProfile].filter(([profile]) => profiles.has(profile)));
      const kept = new Set(this.#byProfile.values());
      this.#byId = new Map([...this.#byId].filter(([, look]) => kept.has(look)));
    }
  }
}
