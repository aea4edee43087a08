import { ServiceError } from "../service/client.js";
import { Frame } from "../service/frame.js";
import { Session } from "../service/session.js";
import { Answers } from "./answers.js";
import { Camera } from "./camera.js";
import { Catalog } from "./catalog.js";
import { Clock } from "./clock.js";
import { joined, predictionOf } from "./future.js";
import { length } from "./geometry.js";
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

const usualAheadMs = 2000;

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

  /** @type {number | null} */
  #aheadMs = null;
  #frameRequested = false;
  #fitting = false;
  #lastStatus = { tick: 0, running: false };

  /**
   * @param {Client} client
   * @param {string} world
   */
  constructor(client, world) {
    this.session = new Session(client, world, () => this.#takeNews());
    this.clock = new Clock(this.session);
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

  /** How far paths reach after the present, or after a shot that is still to come. */
  get aheadMs() {
    return this.#aheadMs ?? Math.min(this.session.info?.futureMs ?? 0, usualAheadMs);
  }

  set aheadMs(ms) {
    this.#aheadMs = ms;
  }

  /** Where paths begin and end, from the present. They take in the shot and the time shown. */
  get span() {
    const { offsetMs, tickMs, firstTick, presentTick } = this.clock;
    const shotMs = (Math.max(this.shotTick, firstTick) - presentTick) * tickMs;
    const reachMs = Math.max(this.aheadMs, this.shot ? tickMs : 0);
    return {
      fromMs: Math.min(0, offsetMs, shotMs),
      toMs: Math.max(offsetMs, Math.max(0, shotMs) + reachMs),
    };
  }

  /** When the shot acts, or the present if there is none. */
  get shotTick() {
    return this.shot?.tick ?? this.clock.presentTick;
  }

  /** Whether what is shown is the world as the shot would leave it. */
  get playsShot() {
    return (
      this.shot !== null && this.clock.shownTick > this.shotTick && !this.answers.outcome.error
    );
  }

  /** Where the entity is as the shot acts, whatever time is shown. */
  get shotOrigin() {
    const { shot, outcome } = this;
    if (!shot || shot.place) {
      return shot?.place;
    }
    const shown =
      this.clock.shownTick === this.shotTick ? this.entity(shot.id)?.position : undefined;
    // A running world's outcome is a little old, as is a paused one's frame just after a scrub.
    return this.clock.running ? (shown ?? outcome?.origin) : (outcome?.origin ?? shown);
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

  /** What the selection does: as the world has it up to a shot's tick, and then as the shot does. */
  get forecast() {
    const { outcome } = this;
    const real = this.selection?.future;
    return real && outcome ? joined(real, outcome, outcome.startMs) : (outcome ?? real);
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

  /**
   * An entity's look now or, if it is gone or out of view, as it was last loaded.
   * @param {number} id
   */
  lookOf(id) {
    return this.entity(id)?.look ?? this.catalog.lastLookOf(id);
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
    if (!this.shot || this.shot.sending || this.shotTick !== this.clock.shownTick) {
      this.shot = new Shot(
        this.selected,
        this.clock.offset === 0 ? undefined : this.clock.shownTick,
      );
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
    const [before, now] = [this.#lastStatus, status ?? this.#lastStatus];
    // While the world runs, a shot keeps its distance from the present, as the scrubber does.
    if (this.shot?.tick !== undefined && (now.running || before.running)) {
      this.shot.tick += now.tick - before.tick;
    }
    this.#lastStatus = now;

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
    const body = shot?.place && this.clock.shownTick === this.shotTick && frame.find(shot.id);
    this.frame = body && shot.place ? frame.withMoved(body, shot.place) : frame;

    const followed = this.following ? this.entity(this.selected)?.position : undefined;
    if (followed && (followed.x !== camera.centre.x || followed.y !== camera.centre.y)) {
      camera.centre = followed;
      this.changed(); // The view may have left the region that is fetched.
    }
  }
}
