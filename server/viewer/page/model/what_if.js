// The calls that show what a shot would do.

import { Frame } from "../service/frame.js";
import { readFuture, readList, readNumber } from "../service/messages.js";
import { eventsFrom, poseAt, predictionOf } from "./future.js";
import { mostPaths } from "./questions.js";

/** @import { Session } from "../service/session.js" */

/** @typedef {Awaited<ReturnType<typeof tryShot>>} Outcome */

/**
 * What follows from a shot, from its own tick up to `ms` after the present. It may change thousands
 * of entities: the first call finds which, and a second follows a few.
 * @param {Session} session
 * @param {{serial: number, id: number, tick?: number, commands: object[], ms: number}} question
 * @param {Frame} frame Its entities are the first to be followed.
 */
export async function tryShot(session, { serial, id, tick, commands, ms }, frame) {
  /** @type {(ids: number[]) => Promise<any>} */
  const follow = (ids) => {
    const request = { plans: [{ commands }], ms, ids, path: true, events: true, joints: true };
    return session.call("WhatIf", request);
  };

  const first = await follow([id]);
  const changed = new Set(readList(first.branches[0].changed, readNumber));
  const met = readFuture(first.branches[0]).events.flatMap((event) => [event.a, event.b]);
  const others = [
    ...new Set([...met, ...[...changed].filter((other) => frame.find(other)), ...changed]),
  ].filter((other) => other !== id && other !== 0);
  const reply = others.length > 0 ? await follow([id, ...others.slice(0, mostPaths)]) : first;

  const future = readFuture(reply.branches[0]);
  const tickMs = session.info?.tickMs ?? 0;
  const presentTick = readNumber(reply.tick);
  const startTick = tick ?? presentTick;
  const startMs = startTick * tickMs;
  const path = predictionOf(future, id)?.path ?? [];
  return {
    ...future,
    events: eventsFrom(future, startMs),
    serial,
    id,
    changed,
    startTick,
    startMs,
    endMs: presentTick * tickMs + ms,
    origin: poseAt(path, startMs)?.position,
    followsAll: others.length <= mostPaths,
  };
}

/**
 * A region at one time and, given commands, as those would leave it.
 * @param {Session} session
 * @param {{region?: object, ms: number, commands?: object[]}} question
 */
export async function frameAt(session, { region, ms, commands }) {
  const plain = await session.call("Predict", { region, ms, packed: true, joints: true });
  if (!commands) {
    return { frame: new Frame(plain), changes: null };
  }

  // Without ids, a what-if tells of just the entities that it changes.
  const request = { plans: [{ commands }], tick: plain.tick ?? 0, ms, joints: true };
  const changes = readFuture((await session.call("WhatIf", request)).branches[0]);
  return { frame: new Frame(plain).with(changes), changes };
}
