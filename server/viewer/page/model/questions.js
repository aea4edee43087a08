// The calls behind what the page shows beside the present.

import { Frame } from "../service/frame.js";
import { readEvent, readFuture, readList, readNumber, readWorld } from "../service/messages.js";
import { joined, predictionOf } from "./future.js";
import { areaOf, cornersOf, placed } from "./geometry.js";
import { figureOf } from "./joint_figure.js";

/** @import { Future } from "../service/messages.js" */
/** @import { Session } from "../service/session.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { JointCatalog } from "./joint_catalog.js" */

/** More paths than this would be slow to fetch, and hard to tell apart. */
export const mostPaths = 64;
const mostEntitiesToMeasure = 2000;

/**
 * A what-if with no commands is a prediction that allows for entities which come and go.
 * @param {Session} session
 * @param {object} request
 */
async function predict(session, request) {
  const reply = await session.call("WhatIf", { plans: [{}], omitChanged: true, ...request });
  return { ...readFuture(reply.branches[0]), tick: readNumber(reply.tick) };
}

/**
 * Entities' paths from `fromMs`, which is the present or before it, and their states at `toMs`.
 * @param {Session} session
 * @param {{ids: number[], fromMs: number, toMs: number, events?: true, joints?: true}} question
 * @returns {Promise<Future>}
 */
export async function trace(session, { fromMs, toMs, ...request }) {
  const [past, future] = await Promise.all([
    fromMs < 0 ? predict(session, { ...request, path: true, ms: fromMs }) : null,
    predict(session, { ...request, path: true, ms: toMs }),
  ]);
  return past ? joined(past, future, future.tick * (session.info?.tickMs ?? 0)) : future;
}

/**
 * One entity's state and joints at `atMs`, and all that it does from `fromMs` to `toMs`.
 * @param {Session} session
 * @param {{id: number, atMs: number, fromMs: number, toMs: number}} question
 */
export async function followEntity(session, { id, atMs, fromMs, toMs }) {
  const [then, future] = await Promise.all([
    predict(session, { ids: [id], ms: atMs, joints: true }),
    trace(session, { ids: [id], fromMs, toMs, events: true, joints: true }),
  ]);
  return { id, state: predictionOf(then, id)?.state ?? null, joints: then.joints, future };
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
