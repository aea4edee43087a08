import { ForetickError } from "./error.js";
import { Handle } from "./handle.js";
import { Space } from "./space.js";
import { tableOf } from "./table.js";

/**
 * @import { Aim, Approach, Area, Collision, Entity, Event, Forecast, IdPair, IncludeInit, Joint,
 *   JointState, MassData, Outcome, PlanInit, Prediction, RolloutInit, Settings, Snapshot, State,
 *   Time, Vec2Init } from "./generated/types.js"
 * @import { JointTable, StateTable } from "./table.js"
 * @import { World } from "./world.js"
 */

/**
 * Parts a time from the options beside it. What is no object is passed on whole, to be refused.
 * @param {Time & IncludeInit} ahead
 * @returns {[unknown, IncludeInit]}
 */
function splitTime(ahead) {
  if (typeof ahead !== "object" || ahead === null) {
    return [ahead, {}];
  }
  const { ms, ticks, ...include } = ahead;
  return [{ ms, ticks }, include];
}

/** What one reader has seen of a world, for `readMoved`. */
export class Bookmark extends Handle {
  /**
   * The entities that the last read found to be gone.
   * @returns {number[]}
   */
  gone() {
    return this.engine.call("ft_read_gone", this, "id");
  }
}

/** @type {<T>(answer: [T, boolean]) => T | undefined} */
const ifFound = ([value, found]) => (found ? value : undefined);

/**
 * The questions that a world, a timeline and a branch all answer. A time that is left out is the
 * present. A later one is looked up or simulated, and equals what then happens bit for bit. A call
 * that takes an id throws "not_found" if there is no such entity or joint then. Lists are in id order.
 */
export class View extends Space {
  /** @type {number} The present. */
  get tick() {
    return this.engine.call("ft_get_clock", this).tick;
  }

  /** Of the present, as the program prints it. */
  get hash() {
    return this.hashAt();
  }

  /** @type {Settings} */
  get settings() {
    return this.engine.call("ft_get_settings", this);
  }

  /**
   * That of the last whole tick at or before that time.
   * @param {Time} [at]
   * @returns {string}
   */
  hashAt(at) {
    return this.engine.call("ft_get_hash", this, at);
  }

  /**
   * A world of its own, at that tick.
   * @param {Time} [at]
   * @returns {World}
   */
  world(at) {
    return this.engine.host.world(this.engine.call("ft_get_world", this, at));
  }

  /**
   * All that a world needs to continue, as plain data.
   * @param {Time} [at]
   * @returns {Snapshot}
   */
  snapshot(at) {
    return this.engine.call("ft_get_snapshot", this, at);
  }

  /**
   * For spatial questions about another time than the present.
   * @param {Time} [at]
   * @returns {Space}
   */
  space(at) {
    return new Space(this.engine, this.engine.call("ft_get_space", this, at));
  }

  /**
   * @param {Time} [at]
   * @returns {number}
   */
  entityCount(at) {
    return this.engine.call("ft_count_entities", this, at);
  }

  /**
   * @param {number} id
   * @param {Time} [at]
   * @returns {boolean}
   */
  contains(id, at) {
    try {
      return Boolean(this.state(id, at));
    } catch (error) {
      if (error instanceof ForetickError && error.code === "not_found") {
        return false;
      }
      throw error;
    }
  }

  /**
   * @param {number} id
   * @param {Time} [at]
   * @returns {State}
   */
  state(id, at) {
    return this.engine.call("ft_get_state", this, at, id);
  }

  /**
   * @param {Time} [at]
   * @returns {State[]}
   */
  states(at) {
    return this.engine.call("ft_read_states", this, at, "state");
  }

  /**
   * The same, without garbage.
   * @param {StateTable} table
   * @param {Time} [at]
   * @returns {StateTable}
   */
  readStates(table, at) {
    return this.engine.call("ft_read_states", this, at, tableOf(table, "state"));
  }

  /**
   * Only those that are new, or have moved or changed, since the bookmark's last read.
   * @param {StateTable} table
   * @param {Bookmark} since
   * @param {Time} [at]
   * @returns {StateTable}
   */
  readMoved(table, since, at) {
    return this.engine.call("ft_read_moved", this, at, since, tableOf(table, "state"));
  }

  /**
   * In full.
   * @param {number} id
   * @param {Time} [at]
   * @returns {Entity}
   */
  entity(id, at) {
    return this.engine.call("ft_get_entity", this, at, id);
  }

  /**
   * @param {string} name
   * @param {Time} [at]
   * @returns {number[]}
   */
  named(name, at) {
    return this.engine.call("ft_read_named", this, at, name, "id");
  }

  /**
   * @param {number} id
   * @param {Time} [at]
   * @returns {MassData}
   */
  massData(id, at) {
    return this.engine.call("ft_get_mass_data", this, at, id);
  }

  /**
   * The smallest upright box round it.
   * @param {number} id
   * @param {Time} [at]
   * @returns {Area}
   */
  bounds(id, at) {
    return this.engine.call("ft_get_bounds", this, at, id);
  }

  /**
   * Where it touches others.
   * @param {number} id
   * @param {Time} [at]
   * @returns {Collision[]}
   */
  contacts(id, at) {
    return this.engine.call("ft_read_contacts", this, at, id, "collision");
  }

  /**
   * The entities whose shapes overlap.
   * @param {Time} [at]
   * @returns {IdPair[]}
   */
  overlaps(at) {
    return this.engine.call("ft_read_overlaps", this, at, "id_pair");
  }

  /**
   * @param {Time} [at]
   * @returns {number}
   */
  jointCount(at) {
    return this.engine.call("ft_count_joints", this, at);
  }

  /**
   * In full, with its defaults filled in.
   * @param {number} id
   * @param {Time} [at]
   * @returns {Joint}
   */
  joint(id, at) {
    return this.engine.call("ft_get_joint", this, at, id);
  }

  /**
   * @param {number} id
   * @param {Time} [at]
   * @returns {JointState}
   */
  jointState(id, at) {
    return this.engine.call("ft_get_joint_state", this, at, id);
  }

  /**
   * @param {Time} [at]
   * @returns {JointState[]}
   */
  jointStates(at) {
    return this.engine.call("ft_read_joint_states", this, at, "joint_state");
  }

  /**
   * The same, without garbage.
   * @param {JointTable} table
   * @param {Time} [at]
   * @returns {JointTable}
   */
  readJointStates(table, at) {
    return this.engine.call("ft_read_joint_states", this, at, tableOf(table, "joint_state"));
  }

  /**
   * @param {string} name
   * @param {Time} [at]
   * @returns {number[]}
   */
  jointsNamed(name, at) {
    return this.engine.call("ft_read_joints_named", this, at, name, "id");
  }

  /**
   * @param {number} entity
   * @param {Time} [at]
   * @returns {number[]}
   */
  jointsOf(entity, at) {
    return this.engine.call("ft_read_joints_of", this, at, entity, "id");
  }

  /**
   * Those after `from`, up to `to`, in order of time.
   * @param {Time} from
   * @param {Time} to
   * @returns {Event[]}
   */
  events(from, to) {
    return this.engine.call("ft_read_events", this, from, to, "event");
  }

  /**
   * One entity's state at that time, with its events and path on the way.
   * @param {number} id
   * @param {Time & IncludeInit} ahead
   * @returns {Prediction}
   */
  predict(id, ahead) {
    return this.predictEach([id], ahead).entities[0];
  }

  /**
   * @param {readonly number[]} ids
   * @param {Time & IncludeInit} ahead
   * @returns {Forecast}
   */
  predictEach(ids, ahead) {
    const [time, include] = splitTime(ahead);
    return this.engine.call("ft_predict", this, time, ids, include);
  }

  /**
   * All that exist now or come on the way.
   * @param {Time & IncludeInit} ahead
   * @returns {Forecast}
   */
  predictAll(ahead) {
    const [time, include] = splitTime(ahead);
    return this.engine.call("ft_predict_all", this, time, include);
  }

  /**
   * Its next "begin".
   * @param {number} id
   * @param {Time} within
   * @returns {Event | undefined}
   */
  nextHit(id, within) {
    return ifFound(this.engine.call("ft_find_next_hit", this, within, id));
  }

  /**
   * @param {number} a
   * @param {number} b
   * @param {Time} within
   * @returns {Approach | undefined}
   */
  closestApproach(a, b, within) {
    return ifFound(this.engine.call("ft_find_closest_approach", this, within, a, b));
  }

  /**
   * How a straight shot, fired now at that speed, meets its target.
   * @param {Vec2Init} from
   * @param {number} speed
   * @param {number} target
   * @param {Time} within
   * @returns {Aim | undefined}
   */
  aim(from, speed, target, within) {
    return ifFound(this.engine.call("ft_find_aim", this, within, from, speed, target));
  }

  /**
   * Plays each plan, and changes nothing.
   * @param {readonly PlanInit[]} plans
   * @param {RolloutInit} rollout
   * @returns {Outcome[]}
   */
  rollOut(plans, rollout) {
    const budgeted = { memoryBudget: this.engine.defaultBudget, ...rollout };
    return this.engine.call("ft_roll_out", this, plans, budgeted).outcomes;
  }
}
