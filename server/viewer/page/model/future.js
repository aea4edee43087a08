// Questions about a predicted future.

import { add, scaled, subtract } from "./geometry.js";

/** @import { Future, PathPoint, Pose, Prediction, WorldEvent } from "../service/messages.js" */

/** Two reckonings of one tick's time may differ by rounding. */
const slackMs = 1e-6;

/** @type {(future: Future | null | undefined, id: number) => Prediction | undefined} */
export const predictionOf = (future, id) => future?.entities.find((entity) => entity.id === id);

/** @type {(future: {events: WorldEvent[]}, timeMs: number) => WorldEvent[]} */
export const eventsFrom = ({ events }, timeMs) =>
  events.filter((event) => event.timeMs > timeMs - slackMs);

/** @type {(prediction: Prediction, timeMs: number) => PathPoint[]} */
export const pathFrom = ({ path }, timeMs) =>
  path.filter((point) => point.timeMs > timeMs - slackMs);

/**
 * What one account tells up to a time, and then what another tells from it.
 * @param {Future} earlier
 * @param {Future} later It gives the entities, and how they end.
 * @param {number} seamMs
 * @returns {Future}
 */
export function joined(earlier, later, seamMs) {
  /** @type {(item: {timeMs: number}) => boolean} */
  const isEarlier = ({ timeMs }) => timeMs < seamMs - slackMs;
  return {
    entities: later.entities.map((entity) => ({
      ...entity,
      path: [
        ...(predictionOf(earlier, entity.id)?.path.filter(isEarlier) ?? []),
        ...pathFrom(entity, seamMs),
      ],
    })),
    joints: later.joints,
    events: [...earlier.events.filter(isEarlier), ...later.events],
  };
}

/**
 * The event which says that a command for an entity could not act at a tick.
 * @type {(events: WorldEvent[], id: number, tick: number) => WorldEvent | undefined}
 */
export const skipIn = (events, id, tick) =>
  events.find(
    (event) => event.type === "skipped" && event.a === id && !event.joint && event.tick === tick,
  );

/**
 * @param {Future} future
 * @param {boolean} walled Whether the bounds are walls, so that to meet them is a hit.
 * @param {number} [id] Only this entity's.
 */
export function hitsIn(future, walled, id) {
  return future.events.filter(
    (event) =>
      ((event.type === "begin" && !event.sensed) || (event.type === "edge" && walled)) &&
      (id === undefined || event.a === id || event.b === id),
  );
}

/** @type {(future: Future) => WorldEvent[]} */
export const lossesIn = (future) => future.events.filter((event) => event.type === "destroy");

/** @type {(future: Future) => WorldEvent[]} */
export const breaksIn = (future) => future.events.filter((event) => event.type === "break");

/**
 * 0 for the bounds.
 * @type {(hit: WorldEvent, id: number) => number}
 */
export const partnerIn = (hit, id) => (hit.a === id ? hit.b : hit.a);

/**
 * @param {PathPoint[]} path
 * @param {number} timeMs
 * @returns {Pose | undefined} Undefined after the path's end.
 */
export function poseAt(path, timeMs) {
  const index = path.findIndex((point) => point.timeMs >= timeMs - slackMs);
  if (index <= 0) {
    return path[index];
  }
  const [from, to] = [path[index - 1], path[index]];
  const share = (timeMs - from.timeMs) / (to.timeMs - from.timeMs);
  return {
    position: add(from.position, scaled(subtract(to.position, from.position), share)),
    angle: from.angle + (to.angle - from.angle) * share,
  };
}
