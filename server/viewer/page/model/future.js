// Questions about a predicted future.

import { add, scaled, subtract } from "./geometry.js";

/** @import { Future, PathPoint, Pose, WorldEvent } from "../service/messages.js" */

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
  const index = path.findIndex((point) => point.timeMs >= timeMs - 1e-6);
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
