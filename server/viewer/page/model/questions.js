// The calls behind what the page shows beside the present.

import { ServiceError } from "../service/client.js";
import { Frame } from "../service/frame.js";
import { readEvent, readFuture, readList, readNumber, readWorld } from "../service/messages.js";
import { areaOf, cornersOf, placed } from "./geometry.js";
import { figureOf } from "./joint_figure.js";

/** @import { Future } from "../service/messages.js" */
/** @import { Session } from "../service/session.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { JointCatalog } from "./joint_catalog.js" */
/** @import { Shot } from "./shot.js" */

/** @typedef {Future & {id: number, changed: number[]}} Outcome */

/** More paths than this would be slow to fetch, and hard to tell apart. */
export const mostPaths = 64;
const mostEntitiesToMeasure = 2000;

const inFull = { path: true, events: true, joints: true };

/**
 * Predict, with nothing in its answer if an entity does not exist.
 * @param {Session} session
 * @param {object} request
 */
export async function predict(session, request) {
  try {
    return readFuture(await session.call("Predict", request));
  } catch (error) {
    if (ServiceError.from(error).code === "not_found") {
      return readFuture({});
    }
    throw error;
  }
}

/**
 * One entity's state and joints at `atMs`, and its future up to `aheadMs`.
 * @param {Session} session
 * @param {{id: number, atMs: number, aheadMs: number}} question
 */
export async function followEntity(session, { id, atMs, aheadMs }) {
  const [then, future] = await Promise.all([
    predict(session, { ids: [id], ms: atMs, joints: true }),
    predict(session, { ids: [id], ms: aheadMs, ...inFull }),
  ]);
  return { id, aheadMs, state: then.entities[0]?.state ?? null, joints: then.joints, future };
}

/**
 * A shot may change thousands of entities. The first call finds which, and a second follows a few.
 * @param {Session} session
 * @param {{command: Shot["command"], ms: number}} question
 * @param {Frame} frame Only its entities are followed.
 * @returns {Promise<Outcome>}
 */
export async function tryShot(session, { command, ms }, frame) {
  const { id } = command.setVelocity;
  /** @type {(ids: number[]) => Promise<any>} */
  const branchFor = async (ids) => {
    const request = { plans: [{ commands: [command] }], ms, ids, ...inFull };
    return (await session.call("WhatIf", request)).branches[0];
  };

  const first = await branchFor([id]);
  const changed = readList(first.changed, readNumber);
  const met = readFuture(first).events.flatMap((event) => [event.a, event.b]);
  const others = [...new Set([...met, ...changed])].filter(
    (other) => other !== id && frame.find(other),
  );
  const branch = others.length > 0 ? await branchFor([id, ...others.slice(0, mostPaths)]) : first;
  return { ...readFuture(branch), id, changed };
}

/**
 * Every break of the world's window, past and predicted.
 * @param {Session} session
 */
export async function listBreaks(session) {
  const { events } = await session.call("GetEvents", { types: ["EVENT_TYPE_BREAK"] });
  return readList(events, readEvent);
}

/**
 * The points that joints reach to, which may be far from any entity.
 * @param {Session} session
 * @param {JointCatalog} catalog
 * @param {Frame} frame
 */
async function jointPoints(session, catalog, { joints }) {
  const ids = catalog.meet(joints);
  if (ids.length > 0) {
    await catalog.load(session, { ids, ms: 0 });
  }
  return joints.flatMap((joint) => {
    const look = catalog.lookOf(joint);
    return look ? figureOf(joint, look, () => undefined).points : [];
  });
}

/**
 * The area that shows a whole world: its bounds, or else its entities' shapes and joints or, if
 * they are many, their positions.
 * @param {Session} session
 * @param {Catalog} catalog
 * @param {JointCatalog} jointCatalog
 */
export async function measureWorld(session, catalog, jointCatalog) {
  const { bounds, extent, entityCount } = readWorld(await session.call("GetWorld"));
  if (bounds || entityCount > mostEntitiesToMeasure) {
    return bounds ?? extent ?? areaOf([]);
  }

  const frame = new Frame(await session.call("Predict", { packed: true, joints: true }));
  const ids = catalog.sort(frame).unknown;
  if (ids.length > 0) {
    await catalog.load(session, { ids, ms: 0 });
  }
  const corners = catalog
    .sort(frame)
    .groups.flatMap(({ look, rows }) =>
      rows.flatMap((row) =>
        cornersOf(look.outline.box).map((corner) => placed(frame.body(row), corner)),
      ),
    );
  return areaOf([...corners, ...(await jointPoints(session, jointCatalog, frame))]);
}
