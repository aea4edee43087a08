import { refusal } from "./error.js";
import { Surroundings } from "./space.js";
import { codecOf, writeWithin } from "./wasm/codec.js";

/**
 * @import { ActionInit, Area, Collision, Entity, EntityInit, Joint, JointInit, JointState, MassData,
 *   Message, MessageInit, State, Vec2 } from "./generated/types.js"
 * @import { Engine } from "./wasm/engine.js"
 */

/**
 * One turn of a custom behaviour, and valid only during it. It sees its own entity after this tick's
 * commands, and all others as they were before them.
 */
export class Context extends Surroundings {
  /**
   * @internal
   * @param {Engine} engine
   * @param {number} pointer
   */
  constructor(engine, pointer) {
    super(engine, pointer, false);
    const turn = engine.call("ft_context_turn", this);

    /** @type {number} Whose turn it is. */
    this.id = turn.id;
    /** @type {number} */
    this.tick = turn.tick;
    /** @type {number} Seconds in a tick. */
    this.dt = turn.dt;
    /** @type {Vec2} */
    this.gravity = turn.gravity;
    /** The behaviour's own numbers, which it keeps from turn to turn. They must stay finite. */
    this.memory = Array.from(new Float64Array(engine.bytes.buffer, turn.state, turn.stateCount));
  }

  /**
   * @internal
   * @param {Engine} engine
   * @param {Function} behavior
   * @param {number} pointer
   */
  static takeTurn(engine, behavior, pointer) {
    const context = new Context(engine, pointer);
    if (behavior(context) instanceof Promise) {
      throw refusal("a behaviour cannot be async: its turn is over when it returns");
    }

    engine.call("ft_context_resize_state", context, context.memory.length);
    const { state } = engine.call("ft_context_turn", context);
    for (const [index, number] of context.memory.entries()) {
      writeWithin("memory", codecOf("double"), engine, state + 8 * index, number);
    }
  }

  /**
   * What `setInput` last gave this name, or 0.
   * @param {string} name
   * @returns {number}
   */
  input(name) {
    return this.engine.call("ft_context_input", this, name);
  }

  /**
   * Uniform in [0, 1), and the same whenever this turn is taken again.
   * @returns {number}
   */
  random() {
    return this.engine.call("ft_context_random", this);
  }

  /**
   * Default: its own.
   * @param {number} [id]
   * @returns {State}
   */
  state(id = 0) {
    return this.engine.call("ft_context_get_state", this, id);
  }

  /**
   * Default: its own.
   * @param {number} [id]
   * @returns {Entity}
   */
  entity(id = 0) {
    return this.engine.call("ft_context_get_entity", this, id);
  }

  /** @returns {MassData} */
  massData() {
    return this.engine.call("ft_context_mass_data", this);
  }

  /** @returns {Area} */
  bounds() {
    return this.engine.call("ft_context_bounds", this);
  }

  /**
   * One of its own.
   * @param {number} id
   * @returns {Joint}
   */
  joint(id) {
    return this.engine.call("ft_context_joint", this, id);
  }

  /** @returns {JointState[]} */
  jointStates() {
    return this.engine.call("ft_context_joint_states", this, "joint_state");
  }

  /**
   * What it touches.
   * @returns {Collision[]}
   */
  contacts() {
    return this.engine.call("ft_context_contacts", this, "collision");
  }

  /**
   * The contacts that began in the last tick.
   * @returns {Collision[]}
   */
  hits() {
    return this.engine.call("ft_context_hits", this, "collision");
  }

  /**
   * Those that passed an `impactThreshold` in it.
   * @returns {Collision[]}
   */
  impacts() {
    return this.engine.call("ft_context_impacts", this, "collision");
  }

  /**
   * Those that ended in it.
   * @returns {Collision[]}
   */
  ends() {
    return this.engine.call("ft_context_ends", this, "collision");
  }

  /**
   * Those sent to it during the last tick.
   * @returns {Message[]}
   */
  messages() {
    return this.engine.call("ft_context_messages", this, "message");
  }

  /**
   * It arrives in the next tick.
   * @param {number} receiver
   * @param {MessageInit} message
   */
  send(receiver, message) {
    this.engine.call("ft_context_send", this, receiver, message);
  }

  /**
   * One for an entity is for its own, and needs no id.
   * @param {ActionInit} action
   */
  apply(action) {
    this.engine.call("ft_context_apply", this, action);
  }

  /**
   * @param {EntityInit} entity
   * @returns {number}
   */
  spawn(entity) {
    return this.engine.call("ft_context_spawn", this, entity);
  }

  /**
   * @param {JointInit} joint
   * @returns {number}
   */
  addJoint(joint) {
    return this.engine.call("ft_context_add_joint", this, joint);
  }

  /**
   * Adds a "custom" event.
   * @param {number} code
   * @param {number} [value]
   */
  report(code, value = 0) {
    this.engine.call("ft_context_report", this, code, value);
  }

  /**
   * It gets no more turns until a hit, a parting, a message, an input, a `wake` or that tick.
   * @param {number} [untilTick]
   */
  sleep(untilTick) {
    const name = untilTick === undefined ? "ft_context_sleep" : "ft_context_sleep_until";
    this.engine.call(name, this, untilTick);
  }
}
