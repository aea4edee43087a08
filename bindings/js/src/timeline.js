import { ForetickError } from "./error.js";
import { tableOf } from "./table.js";
import { View } from "./view.js";

/**
 * @import { Changes, Command, CommandInit, Event, PlanInit } from "./generated/types.js"
 * @import { EventTable } from "./table.js"
 */

/** A view with a window of ticks. Times are negative for its kept past. */
export class Outlook extends View {
  /** @type {number} The earliest that can be read or commanded. */
  get firstTick() {
    return this.engine.call("ft_get_clock", this).firstTick;
  }

  /** @type {number} The latest that is already computed. */
  get lastTick() {
    return this.engine.call("ft_get_clock", this).lastTick;
  }

  /** Why the step after `lastTick` fails, if that is why the future is short. */
  failure() {
    try {
      this.engine.call("ft_get_failure", this);
      return undefined;
    } catch (error) {
      if (error instanceof ForetickError && error.code !== "bad_handle") {
        return error;
      }
      throw error;
    }
  }
}

/** The past and future that a plan would give. It stays valid whatever its timeline does next. */
export class Branch extends Outlook {
  /**
   * How it differs from the timeline that it was made from.
   * @returns {Changes}
   */
  changes() {
    return this.engine.call("ft_branch_changes", this);
  }
}

/** A world whose past and future are kept right as commands come, early or late. */
export class Timeline extends Outlook {
  /**
   * It is cheap, and independent from then on.
   * @returns {Timeline}
   */
  copy() {
    return new Timeline(this.engine, this.engine.call("ft_timeline_copy", this));
  }

  /**
   * Files commands for the kept past, the present or the future: all of them, or none.
   * @param {readonly CommandInit[]} commands
   * @returns {Changes}
   */
  submit(commands) {
    return this.engine.call("ft_timeline_submit", this, commands);
  }

  /**
   * Those for the ticks from `from` to the one before `to`, in the order that they act.
   * @param {number} from
   * @param {number} to
   * @returns {Command[]}
   */
  commands(from, to) {
    return this.engine.call("ft_timeline_commands", this, from, to).commands;
  }

  /**
   * The winning revision of that name. Throws "not_found" once its tick has left the window.
   * @param {number} source
   * @param {number} sequence
   * @returns {Command}
   */
  command(source, sequence) {
    return this.engine.call("ft_timeline_command", this, source, sequence);
  }

  /** Moves the present on by one tick. */
  advance() {
    this.engine.call("ft_timeline_advance", this);
  }

  /**
   * Those of the last advance, as they stood then.
   * @returns {Event[]}
   */
  stepEvents() {
    return this.engine.call("ft_timeline_step_events", this, "event");
  }

  /**
   * The same, without garbage.
   * @param {EventTable} table
   * @returns {EventTable}
   */
  readStepEvents(table) {
    return this.engine.call("ft_timeline_step_events", this, tableOf(table, "event"));
  }

  /**
   * Those of the tick that the last advance put out of commands' reach.
   * @returns {Event[]}
   */
  finalEvents() {
    return this.engine.call("ft_timeline_final_events", this, "event");
  }

  /**
   * The same, without garbage.
   * @param {EventTable} table
   * @returns {EventTable}
   */
  readFinalEvents(table) {
    return this.engine.call("ft_timeline_final_events", this, tableOf(table, "event"));
  }

  /**
   * Tries a plan, and changes nothing.
   * @param {PlanInit} plan
   * @returns {Branch}
   */
  whatIf(plan) {
    return new Branch(this.engine, this.engine.call("ft_timeline_what_if", this, [plan]));
  }

  /**
   * Makes a branch's plan real.
   * @param {Branch} branch
   * @returns {Changes}
   */
  adopt(branch) {
    return this.engine.call("ft_timeline_adopt", this, branch);
  }

  /**
   * An estimate of what its frames and commands hold.
   * @returns {number}
   */
  memoryBytes() {
    return this.engine.call("ft_timeline_memory_bytes", this);
  }

  /**
   * As for a world.
   * @param {() => boolean} [stop]
   */
  setStopCheck(stop) {
    this.engine.call("ft_js_stop_timeline", this, this.engine.stopCheck(stop));
  }
}
