// Reads the service's replies. Protobuf's JSON leaves out zeros, and quotes 64-bit integers.

/** @import { Area, Vec } from "../model/geometry.js" */

/** @typedef {{position: Vec, angle: number}} Pose */
/** @typedef {Pose & {id: number, profile: number, velocity: Vec}} Body */
/** @typedef {Body & {spin: number, asleep: boolean, grounded?: boolean}} State */
/** @typedef {Pose & {timeMs: number, jump: boolean}} PathPoint */
/** @typedef {{id: number, state: State | null, path: PathPoint[]}} Prediction */
/** @typedef {ReturnType<typeof readJoint>} JointState */
/** @typedef {ReturnType<typeof readEvent>} WorldEvent */
/** @typedef {{entities: Prediction[], joints: JointState[], events: WorldEvent[]}} Future */
/** @typedef {ReturnType<typeof readWorld>} WorldInfo */
/** @typedef {ReturnType<typeof readStatus>} Status */
/** @typedef {ReturnType<typeof readInspection>} Inspection */

/** @type {(value: any) => number} */
export const readNumber = (value) => Number(value ?? 0);

/** @type {(value: any) => Vec} */
export const readVec = (value) => ({ x: readNumber(value?.x), y: readNumber(value?.y) });

/** @type {(value: any) => Area} */
const readArea = (value) => ({ min: readVec(value.min), max: readVec(value.max) });

/** @type {(value: any) => Pose} */
export const readPose = (value) => ({
  position: readVec(value.position),
  angle: readNumber(value.angle),
});

/**
 * "EDGE_WRAP" becomes "wrap".
 * @type {(value: string | undefined, fallback: string) => string}
 */
export const readEnum = (value, fallback) => value?.split("_").at(-1)?.toLowerCase() ?? fallback;

/**
 * @template T
 * @param {any[] | undefined} items
 * @param {(item: any) => T} read
 */
export function readList(items, read) {
  return (items ?? []).map((item) => read(item));
}

/**
 * @param {string} base64
 * @returns {Uint8Array<ArrayBuffer>}
 */
export function readBytes(base64) {
  // Several times as fast, in the browsers that have it.
  if ("fromBase64" in Uint8Array && Uint8Array.fromBase64 instanceof Function) {
    return Uint8Array.fromBase64(base64);
  }
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return bytes;
}

/** @param {any} reply Of GetWorld. */
export function readWorld({ settings = {}, window = {}, ...reply }) {
  const { bounds } = settings;
  return {
    canRestart: Boolean(reply.canRestart),
    tickMs: 1000 / (settings.tickRate ?? 60),
    gravity: readVec(settings.gravity),
    bounds: bounds ? { ...readArea(bounds), edge: readEnum(bounds.edge, "bounce") } : null,
    pastMs: Number(window.pastMs ?? 250),
    futureMs: Number(window.futureMs ?? 1000),
    entityCount: readNumber(reply.entityCount),
    extent: reply.extent ? readArea(reply.extent) : null,
  };
}

/** @param {any} update Of Watch. */
export function readStatus(update) {
  return {
    tick: readNumber(update.tick),
    firstTick: readNumber(update.firstTick),
    lastTick: readNumber(update.lastTick),
    commandBatches: readNumber(update.commandBatches),
    running: Boolean(update.running),
    failure: String(update.failure ?? ""),
  };
}

/** @type {(entity: any) => State} */
const readState = (entity) => ({
  ...readPose(entity),
  id: readNumber(entity.id),
  profile: readNumber(entity.profile),
  velocity: readVec(entity.velocity),
  spin: readNumber(entity.angularVelocity),
  asleep: Boolean(entity.asleep),
  grounded: entity.grounded,
});

/** @param {any} joint */
const readJoint = (joint) => ({
  id: readNumber(joint.id),
  profile: readNumber(joint.profile),
  a: readNumber(joint.a),
  b: readNumber(joint.b),
  anchorA: readVec(joint.anchorA),
  anchorB: readVec(joint.anchorB),
  force: readNumber(joint.force),
  torque: readNumber(joint.torque),
});

/** @param {any} event */
export const readEvent = (event) => ({
  type: readEnum(event.type, ""),
  cause: readEnum(event.cause, ""),
  tick: readNumber(event.tick),
  a: readNumber(event.a),
  b: readNumber(event.b),
  joint: readNumber(event.joint),
  timeMs: readNumber(event.timeMs),
  point: readVec(event.point),
  sensed: Boolean(event.sensed),
});

/**
 * Joints that are gone by then are left out.
 * @param {any} reply Of Predict, or a branch of WhatIf's.
 * @returns {Future}
 */
export function readFuture(reply) {
  return {
    entities: readList(reply.entities, (entity) => ({
      id: readNumber(entity.id),
      state: entity.alive ? readState(entity) : null,
      path: readList(entity.path, (point) => ({
        ...readPose(point),
        timeMs: readNumber(point.timeMs),
        jump: Boolean(point.jump),
      })),
    })),
    joints: readList(reply.joints, (joint) => (joint.alive ? [readJoint(joint)] : [])).flat(),
    events: readList(reply.events, readEvent),
  };
}

const stages = ["commands", "grid", "pairs", "narrowphase", "solver", "impacts", "commit"];

/** @param {any} reply The first page of Inspect's. */
export function readInspection({ stats = {}, ...reply }) {
  return {
    awake: readNumber(stats.awake),
    candidates: readNumber(stats.candidates),
    exactTests: readNumber(stats.exactTests),
    contactCount: readNumber(stats.contacts),
    islands: readNumber(stats.islands),
    joints: readNumber(stats.joints),
    stages: stages.map((name) => ({ name, ms: readNumber(stats.ms?.[name]) })),
    levels: readList(stats.levels, (level) => ({
      cellSize: readNumber(level.cellSize),
      entities: readNumber(level.entities),
    })),
    cells: readList(reply.cells, (cell) => ({ ...readArea(cell), level: readNumber(cell.level) })),
    contacts: readList(reply.contacts, (contact) => ({
      point: readVec(contact.point),
      normal: readVec(contact.normal),
    })),
    partial: Boolean(reply.nextPageToken),
  };
}
