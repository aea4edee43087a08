import { ServiceError } from "../service/client.js";
import { readPose } from "../service/messages.js";
import { Session } from "../service/session.js";
import { Answers } from "./answers.js";
import { Camera } from "./camera.js";
import { Catalog } from "./catalog.js";
import { clamp, contains, length } from "./geometry.js";
import { JointCatalog } from "./joint_catalog.js";
import { measureWorld } from "./questions.js";
import { Shot } from "./shot.js";

/** @import { Client } from "../service/client.js" */
/** @import { Vec } from "./geometry.js" */

const firstDerivedId = 2 ** 52;
const usualAheadMs = 2000;

/**
 * The ids that the engine derives are sixteen arbitrary digits.
 * @type {(id: number) => string}
 */
const idText = (id) => (id < firstDerivedId ? `#${id}` : `…${String(id).slice(-4)}`);

/** What the page is set to show, and all that can be done to it. */
export class Viewer {
  camera = new Camera();
  catalog = new Catalog();
  jointCatalog = new JointCatalog();
  shows = { paths: true, grid: false, contacts: false, engine: true };
  /** Ids, or 0. */
  selected = 0;
  hovered = 0;
  /** @type {Shot | null} */
  shot = null;
  /** Stays until the next key or click. One that is `brief` also fades from sight. */
  notice = { text: "", brief: false };
  /** @type {(() => void)[]} Called on the frame after any change. */
  renderers = [];

  #offset = 0;
  /** @type {number | null} */
  #aheadMs = null;
  #frameRequested = false;
  #fitting = false;

  /**
   * @param {Client} client
   * @param {string} world
   */
  constructor(client, world) {
    const changed = () => this.changed();
    this.session = new Session(client, world, changed);
    this.answers = new Answers(this, { changed, failed: (error) => this.#report(error) });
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

  /** The present, since tick 0. */
  get nowMs() {
    return (this.session.status?.tick ?? 0) * this.tickMs;
  }

  /** How far after the present paths end and ghosts stand. */
  get aheadMs() {
    return this.#aheadMs ?? Math.min(this.session.info?.futureMs ?? 0, usualAheadMs);
  }

  set aheadMs(ms) {
    this.#aheadMs = ms;
  }

  get torus() {
    const bounds = this.session.info?.bounds;
    return bounds?.edge === "wrap" ? bounds : null;
  }

  get walled() {
    return this.session.info?.bounds?.edge === "bounce";
  }

  /** The entities in view, at the time that is shown. */
  get frame() {
    return this.answers.scrubbed.answer ?? this.session.frame;
  }

  get selection() {
    const { answer } = this.answers.selection;
    return answer?.id === this.selected ? answer : null;
  }

  get outcome() {
    const { answer } = this.answers.outcome;
    return answer?.id === this.shot?.id ? answer : null;
  }

  /** Those of the world's window, in time order. */
  get breaks() {
    return this.answers.breaks.answer ?? [];
  }

  /**
   * An entity at the time that is shown, if it is in view or selected.
   * @param {number} id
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

  /**
   * Selects the entity with this id or, each time, the next with this name.
   * @param {string} text
   */
  async find(text) {
    const ids = /^[1-9]\d{0,15}$/.test(text) ? [text] : [];
    const reply = await this.session.call("GetEntities", { ids, names: [text], ms: this.offsetMs });
    /** @type {{entity: {id: string}}[]} */
    const found = reply.entities ?? [];
    const next = found.find(({ entity }) => Number(entity.id) > this.selected) ?? found[0];
    if (!next) {
      throw new ServiceError("not_found", `No entity has the name or id “${text}”.`);
    }
    this.select(Number(next.entity.id));
    this.#reveal(readPose(next.entity).position);
  }

  /** Starts a shot for the selected entity, at its own velocity if it has one. */
  aim() {
    const entity = this.entity(this.selected);
    if (!entity || entity.look.motion === "static") {
      this.tell("Select an entity that can move first.");
      return null;
    }
    const tick = this.offset === 0 ? undefined : (this.session.status?.tick ?? 0) + this.offset;
    if (this.offsetMs > this.aheadMs / 2) {
      this.aheadMs = 2 * this.offsetMs; // Or little of the shot would be seen.
    }
    this.shot = new Shot(entity.id, tick);
    this.shot.velocity = entity.velocity;
    if (length(entity.velocity) === 0) {
      this.shot.arrow = { x: 100 / this.camera.scale, y: 0 };
    }
    return this.shot;
  }

  /** @param {boolean} thenPlay */
  async submit(thenPlay) {
    const { shot } = this;
    if (!shot) {
      return;
    }
    this.shot = null; // So that a second press cannot send it again.
    const reply = await this.session.call("Submit", { commands: [shot.command] }).catch((error) => {
      this.shot ??= this.selected === shot.id ? shot : null;
      throw error;
    });
    this.tell(`Submitted for tick ${reply.receipts[0].tick ?? 0}.`, true);
    if (thenPlay) {
      await this.#play();
    }
  }

  async playOrPause() {
    await (this.session.status?.running ? this.session.call("Pause") : this.#play());
  }

  async step() {
    if (this.session.status?.running) {
      await this.session.call("Pause");
    }
    await this.session.call("Step");
  }

  async fit() {
    this.camera.fit(await measureWorld(this.session, this.catalog, this.jointCatalog));
  }

  /** @param {string} text */
  tell(text, brief = false) {
    this.notice = { text, brief };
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
    } catch (error) {
      this.tell(ServiceError.from(error).message);
    }
  }

  async #play() {
    this.offset = 0;
    await this.session.call("Run");
  }

  /** @param {Vec} point */
  #reveal(point) {
    if (!contains(this.camera.view(), { min: point, max: point })) {
      this.camera.centre = point;
    }
  }

  /** @param {ServiceError} error */
  #report(error) {
    if (error.code === "unavailable") {
      this.session.reconnect(error);
    } else if (!this.session.problem && (this.notice.brief || !this.notice.text)) {
      // It must not hide the refusal of what the user has just asked for.
      this.tell(error.message);
    }
  }

  #refresh() {
    const { info, problem } = this.session;
    if (!info) {
      return;
    }
    this.camera.ySign = info.gravity.y < 0 ? -1 : 1;
    if (this.camera.scale > 0) {
      this.answers.refresh();
    } else if (!this.#fitting && !problem) {
      this.#fitting = true;
      this.fit()
        .catch((error) => this.session.reconnect(ServiceError.from(error)))
        .finally(() => this.perform(() => (this.#fitting = false)));
    }
  }
}
