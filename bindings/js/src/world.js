import { ForetickError } from "./error.js";
import { tableOf } from "./table.js";
import { Timeline } from "./timeline.js";
import { View } from "./view.js";

/**
 * @import { ActionInit, CommandInit, Entity, EntityInit, Event, JointInit, OptionsInit, Receipt,
 *   StepStats, WindowInit } from "./generated/types.js"
 * @import { Handle } from "./handle.js"
 * @import { EventTable } from "./table.js"
 */

/** A simulation at one tick. A call that throws leaves it as it was. */
export class World extends View {
  /**
   * @internal
   * @type {Handle | undefined} Those of the scene that it came from, in the module that read it.
   */
  kinds;

  /**
   * It is cheap, and independent from then on.
   * @returns {World}
   */
  copy() {
    const copy = new World(this.engine, this.engine.call("ft_world_copy", this));
    copy.kinds = this.kinds;
    return copy;
  }

  /**
   * Adds an entity now, and gives its id.
   * @param {EntityInit} entity
   * @returns {number}
   */
  spawn(entity) {
    return this.engine.call("ft_world_spawn", this, entity);
  }

  /** @param {number} id */
  destroy(id) {
    this.apply({ destroy: { id } });
  }

  /**
   * Adds a joint now, and gives its id.
   * @param {JointInit} joint
   * @returns {number}
   */
  addJoint(joint) {
    return this.engine.call("ft_world_add_joint", this, joint);
  }

  /** @param {number} id */
  removeJoint(id) {
    this.apply({ removeJoint: { id } });
  }

  /**
   * Carries out an action now.
   * @param {ActionInit} action
   */
  apply(action) {
    this.engine.call("ft_world_apply", this, action);
  }

  /**
   * Files commands for the present or later: all of them, or none.
   * @param {readonly CommandInit[]} commands
   * @returns {Receipt[]}
   */
  schedule(commands) {
    return this.engine.call("ft_world_schedule", this, commands, "receipt");
  }

  /** Moves on by one tick. `stepEvents` then says what happened. */
  step() {
    if (arguments.length > 0) {
      throw new ForetickError("invalid_argument", "", "step takes no argument: it is one tick");
    }
    this.engine.call("ft_world_step", this);
  }

  /**
   * Those of the last step.
   * @returns {Event[]}
   */
  stepEvents() {
    return this.engine.call("ft_world_step_events", this, "event");
  }

  /**
   * The same, without garbage.
   * @param {EventTable} table
   * @returns {EventTable}
   */
  readStepEvents(table) {
    return this.engine.call("ft_world_step_events", this, tableOf(table, "event"));
  }

  /**
   * The last step's work. Steps are timed from the first call of this.
   * @returns {StepStats}
   */
  stepStats() {
    this.engine.isTimed = true;
    return this.engine.call("ft_world_step_stats", this);
  }

  /**
   * It starts at the present, and is independent of this world.
   * @param {WindowInit} [window]
   * @returns {Timeline}
   */
  timeline(window) {
    const budgeted = { memoryBudget: this.engine.defaultBudget, ...window };
    return new Timeline(this.engine, this.engine.call("ft_timeline_create", this, budgeted));
  }

  /**
   * One of its scene's `kinds`, to spawn entities from.
   * @param {string} name
   * @returns {Entity}
   */
  kind(name) {
    if (!this.kinds) {
      throw new ForetickError("not_found", "name", "this world was not read from a scene");
    }
    return this.kinds.engine.call("ft_js_kind", this.kinds, name);
  }

  /**
   * What `options` leaves out goes back to its default, but behaviours stay registered.
   * @param {OptionsInit} options
   */
  setOptions(options) {
    this.engine.call("ft_world_set_options", this, options);
  }

  /**
   * Asked before each tick and about once a millisecond, here and in copies. True ends the call
   * with "cancelled". The engine keeps the function for good, so use one again rather than make
   * many.
   * @param {() => boolean} [stop]
   */
  setStopCheck(stop) {
    this.engine.call("ft_js_stop_world", this, this.engine.stopCheck(stop));
  }
}
