// The calls behind what the page shows beside the present.

import { ServiceError } from "../service/client.js";
import { Frame } from "../service/frame.js";
import { readFuture, readList, readNumber, readWorld } from "../service/messages.js";
import { areaOf, cornersOf, placed } from "./geometry.js";

/** @import { Future } from "../service/messages.js" */
/** @import { Session } from "../service/session.js" */
/** @import { Catalog } from "./catalog.js" */
/** @import { Shot } from "./shot.js" */

/** @typedef {Future & {id: number, changed: number[]}} Outcome */

/** More paths than this would be slow to fetch, and hard to tell apart. */
export const mostPaths = 64;
const mostEntitiesToMeasure = 2000;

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
 * One entity's state at `atMs`, and its future up to `aheadMs`.
 * @param {Session} session
 * @param {{id: number, atMs: number, aheadMs: number}} question
 */
export async function followEntity(session, { id, atMs, aheadMs }) {
  const [then, future] = await Promise.all([
    predict(session, { ids: [id], ms: atMs }),
    predict(session, { ids: [id], ms: aheadMs, path: true, events: true }),
  ]);
  return { id, aheadMs, state: then.entities[0]?.state ?? null, future };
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
    const request = { plans: [{ commands: [command] }], ms, ids, path: true, events: true };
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
 * The area that shows a whole world: its bounds, or else its entities' shapes or, if they are
 * many, their positions.
 * @param {Session} session
 * @param {Catalog} catalog
 */
export async function measureWorld(session, catalog) {
  const { bounds, extent, entityCount } = readWorld(await session.call("GetWorld"));
  if (bounds || entityCount > mostEntitiesToMeasure) {
    return bounds ?? extent ?? areaOf([]);
  }

  const frame = new Frame(await session.call("Predict", { packed: true }));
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
  return areaOf(corners);
}
