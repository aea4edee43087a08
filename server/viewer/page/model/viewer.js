import { ServiceError } from "../service/client.js";
import { Frame } from "../service/frame.js";
import { Session } from "../service/session.js";
import { Answers } from "./answers.js";
import { Camera } from "./camera.js";
import { Catalog } from "./catalog.js";
import { predictionOf } from "./future.js";
import { clamp, length } from "./geometry.js";
import { JointCatalog } from "./joint_catalog.js";
import { measureWorld } from "./questions.js";
import { Shot } from "./shot.js";

/** @import { Client } from "../service/client.js" */
/** @import { Body } from "../service/messages.js" */
/** @import { Look } from "./catalog.js" */
/** @import { Vec } from "./geometry.js" */

/** @typedef {Body & {look: Look}} Entity */

/**
 * A notice stays until the next key or click. One that is "brief" also fades from sight, and a
 * "failure" goes with the connection that it came on.
 * @typedef {"plain" | "brief" | "failure"} NoticeKind
 */

const firstDerivedId = 2 ** 52;
const usualAheadMs = 2000;

/**
 * The ids that the engine derives are sixteen arbitrary digits.
 * @type {(id: number) => string}
 */
const idText = (id) => (id < firstDerivedId ? `#${id}` : `…${String(id).slice(-4)}`);

/** What the page is set to show. */
export class Viewer {
  camera = new Camera();
  catalog = new Catalog();
  jointCatalog = new JointCatalog();
  shows = { paths: true, grid: false, contacts: false, engine: true };
  /** Ids, or 0. */
  selected = 0;
  hovered = 0;
  /** Whether the view keeps the selection at its centre. */
  following = false;
  /** @type {"aim" | "move"} What a drag from an entity does. */
  tool = "aim";
  /** @type {Shot | null} */
  shot = null;
  /** The entities in view, at the time that is shown, with the shot if it has acted by then. */
  frame = new Frame({});
  notice = { text: "", kind: /** @type {NoticeKind} */ ("plain") };
  /** @type {(() => void)[]} Called on the frame after any change. */
  renderers = [];

  #offset = 0;
  /** @type {number | null} */
  #aheadMs = null;
  #frameRequested = false;
  #fitting = false;
  #lastClock = { tick: 0, running: false };

  /**
   * @param {Client} client
   * @param {string} world
   */
  constructor(client, world) {
    this.session = new Session(client, world, () => this.#takeNews());
    this.answers = new Answers(this, {
      changed: () => this.changed(),
      failed: (error) => error.isOutage && this.session.reconnect(error),
    });
  }

  /** Call after any change. It fetches and draws what is needed, once a frame at most. */
  changed() {
    if (!this.#frameRequested) {
      this.#frameRequested = true;
      requestAnimationFrame(() => {
        this.#frameRequested = false;
        this.#refresh();
        this.renderers.forEach((render) => render());
      });
    }
  }

  /** Ticks from the present to the time that is shown. */
  get offset() {
    const { tick = 0, firstTick = 0, lastTick = 0 } = this.session.status ?? {};
    return clamp(this.#offset, firstTick - tick, lastTick - tick);
  }

  set offset(ticks) {
    this.#offset = ticks;
    this.#offset = this.offset;
  }

  get tickMs() {
    return this.session.info?.tickMs ?? 0;
  }

  get offsetMs() {
    return this.offset * this.tickMs;
  }

  get presentTick() {
    return this.session.status?.tick ?? 0;
  }

  get shownTick() {
    return this.presentTick + this.offset;
  }

  /** Since tick 0. */
  get shownMs() {
    return this.shownTick * this.tickMs;
  }

  /** The present, since tick 0. */
  get nowMs() {
    return this.presentTick * this.tickMs;
  }

  /** How far paths reach after the present, or after a shot that is still to come. */
  get aheadMs() {
    return this.#aheadMs ?? Math.min(this.session.info?.futureMs ?? 0, usualAheadMs);
  }

  set aheadMs(ms) {
    this.#aheadMs = ms;
  }

  /** Where paths begin and end, from the present. They take in the shot and the time shown. */
  get span() {
    const { offsetMs, aheadMs, tickMs } = this;
    const keptTick = Math.max(this.shotTick, this.session.status?.firstTick ?? 0);
    const shotMs = (keptTick - this.presentTick) * tickMs;
    const reachMs = this.shot ? Math.max(aheadMs, tickMs) : aheadMs;
    return {
      fromMs: Math.min(0, offsetMs, shotMs),
      toMs: Math.max(offsetMs, Math.max(0, shotMs) + reachMs),
    };
  }

  /** When the shot acts, or the present if there is none. */
  get shotTick() {
    return this.shot?.tick ?? this.presentTick;
  }

  /** Whether what is shown is the world as the shot would leave it. */
  get playsShot() {
    return this.shot !== null && this.shownTick > this.shotTick && !this.answers.outcome.error;
  }

  /** Where the entity is as the shot acts, whatever time is shown. */
  get shotOrigin() {
    const { shot, outcome } = this;
    if (!shot || shot.place) {
      return shot?.place;
    }
    const shown = this.shownTick === this.shotTick ? this.entity(shot.id)?.position : undefined;
    // A running world's outcome is a little old, as is a paused one's frame just after a scrub.
    return this.session.status?.running ? (shown ?? outcome?.origin) : (outcome?.origin ?? shown);
  }

  get torus() {
    const bounds = this.session.info?.bounds;
    return bounds?.edge === "wrap" ? bounds : null;
  }

  get walled() {
    return this.session.info?.bounds?.edge === "bounce";
  }

  /** Its state and joints are those of the frame, and its future is the one without the shot. */
  get selection() {
    const { answer } = this.answers.selection;
    if (answer?.id !== this.selected) {
      return null;
    }
    const changes = this.answers.scrubbed.answer?.changes;
    const changed = predictionOf(changes, answer.id);
    if (!changes || !changed) {
      return answer;
    }
    const joints = changes.joints.filter(({ a, b }) => a === answer.id || b === answer.id);
    return { ...answer, state: changed.state, joints };
  }

  get outcome() {
    const { answer } = this.answers.outcome;
    return answer?.serial === this.shot?.serial ? answer : null;
  }

  /** Those of the world's window, in time order. */
  get breaks() {
    return this.answers.breaks.answer ?? [];
  }

  /**
   * An entity at the time that is shown, if it is in view or selected.
   * @param {number} id
   * @returns {Entity | null}
   */
  entity(id) {
    const body = this.frame.find(id) ?? (id === this.selected ? this.selection?.state : null);
    const look = body && this.catalog.lookOf(body);
    return look ? { ...body, look } : null;
  }

  /** @param {number} id 0 for the bounds. */
  nameOf(id) {
    if (id === 0) {
      return "the bounds";
    }
    const look = this.entity(id)?.look ?? this.catalog.lookOf({ id, profile: NaN });
    if (look?.name) {
      return look.name;
    }
    return id < firstDerivedId ? idText(id) : `${look?.layer ?? "entity"} ${idText(id)}`;
  }

  /** @param {number} id */
  nameOfJoint(id) {
    return this.jointCatalog.lookOf({ id, profile: NaN })?.name || `joint ${idText(id)}`;
  }

  /** @param {number} id */
  select(id) {
    this.selected = id;
    this.following &&= id !== 0;
    this.shot = this.shot?.id === id ? this.shot : null;
  }

  /** @param {1 | -1} direction Through the entities in view, in id order. */
  selectNext(direction) {
    const { frame } = this;
    if (frame.count > 0) {
      const row =
        direction > 0 ? frame.rowFrom(this.selected + 1) : frame.rowFrom(this.selected) - 1;
      this.select(frame.id((row + frame.count) % frame.count));
    }
  }

  /** The selection's shot at the time that is shown. It takes the place of one at another time. */
  beginShot() {
    if (!this.shot || this.shot.sending || this.shotTick !== this.shownTick) {
      this.shot = new Shot(this.selected, this.offset === 0 ? undefined : this.shownTick);
    }
    return this.shot;
  }

  /** Gives the selection's shot a velocity: the entity's own, if it has one. */
  aim() {
    const entity = this.entity(this.selected);
    if (!entity || entity.look.motion === "static") {
      this.tell("Select an entity that can move first.");
      return;
    }
    const shot = this.beginShot();
    shot.velocity = entity.velocity;
    if (length(entity.velocity) === 0) {
      shot.arrow = { x: 100 / this.camera.scale, y: 0 };
    }
  }

  /** @param {Vec} pixels How far the picture moves. */
  pan(pixels) {
    this.following = false;
    this.camera.pan(pixels);
  }

  async fit() {
    this.following = false;
    this.camera.fit(await measureWorld(this.session, this.catalog, this.jointCatalog));
  }

  /**
   * @param {string} text
   * @param {NoticeKind} [kind]
   */
  tell(text, kind = "plain") {
    this.notice = { text, kind };
    this.changed();
  }

  /**
   * Runs what the user asked for, and shows its result or its failure.
   * @param {() => unknown} action
   */
  async perform(action) {
    try {
      this.changed();
      await action();
      this.changed();
    } catch (thrown) {
      const error = ServiceError.from(thrown);
      if (error.code === "lost") {
        this.session.reconnect(error);
      } else {
        this.tell(error.message, "failure");
      }
    }
  }

  #takeNews() {
    const { status, problem } = this.session;
    const clock = status ?? this.#lastClock;
    // While the world runs, a shot keeps its distance from the present, as the scrubber does.
    if (this.shot?.tick !== undefined && (clock.running || this.#lastClock.running)) {
      this.shot.tick += clock.tick - this.#lastClock.tick;
    }
    this.#lastClock = clock;

    if (problem?.code === "not_found") {
      this.shot = null;
    }
    if (problem && this.notice.kind === "failure") {
      this.tell("");
    }
    this.changed();
  }

  #refresh() {
    const { info, problem } = this.session;
    if (!info) {
      return;
    }
    this.camera.ySign = info.gravity.y < 0 ? -1 : 1;
    if (this.camera.scale > 0) {
      this.answers.refreshFrame();
      this.#takeFrame();
      this.answers.refreshDetails();
    } else if (!this.#fitting && !problem) {
      this.#fitting = true;
      this.fit()
        .catch((error) => this.session.reconnect(ServiceError.from(error)))
        .finally(() => this.perform(() => (this.#fitting = false)));
    }
  }

  #takeFrame() {
    const { shot, camera } = this;
    const frame = this.answers.scrubbed.answer?.frame ?? this.session.frame;
    const body = shot?.place && this.shownTick === this.shotTick && frame.find(shot.id);
    this.frame = body && shot.place ? frame.withMoved(body, shot.place) : frame;

    const followed = this.following ? this.entity(this.selected)?.position : undefined;
    if (followed && (followed.x !== camera.centre.x || followed.y !== camera.centre.y)) {
      camera.centre = followed;
      this.changed(); // The view may have left the region that is fetched.
    }
  }
}
