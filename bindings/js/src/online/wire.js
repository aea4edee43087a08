// Commands and snapshots in the JSON of the server's schema.

/** @import { CommandInit } from "../generated/types.js" */

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/** @param {Uint8Array} bytes */
const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** @type {(fields: any) => object} The schema has a joint's kind among its other fields. */
const withKindInline = ({ kind, ...fields }) => ({ ...fields, ...kind });

/** @type {(fields: any) => object} There, one that is to be assigned is left out. */
const withoutZeroId = (fields) => ({ ...fields, id: fields.id || undefined });

/** @type {Record<string, (value: any) => unknown>} Where the schema differs from the C API. */
const reshaped = {
  spawn: (spawn) => withoutZeroId(spawn.entity ?? spawn),
  shot: withoutZeroId,
  addJoint: ({ joint }) => withKindInline(withoutZeroId(joint)),
  setJoint: withKindInline,
  mask: ({ bitmap: { width, height, packed }, ...fields }) => ({
    ...fields,
    packed: { width, height, rows: toBase64(packed) },
  }),
};

/** @type {(key: string, value: unknown) => unknown} */
function replace(key, value) {
  if (typeof value === "bigint") {
    return String(value);
  }
  // An input may have any name, but is a number.
  return typeof value === "object" && Object.hasOwn(reshaped, key) ? reshaped[key](value) : value;
}

/**
 * @param {CommandInit} command As the engine gives it back, with every field in its usual form.
 * @returns {object} A `foretick.v1.Command`.
 */
export function commandMessage({ action, ...name }) {
  return JSON.parse(JSON.stringify({ ...name, ...action }, replace));
}

/**
 * The text of a `foretick.v1.Plan`. JSON.stringify alone drops the sign of -0, which a hash covers.
 * @param {object[]} commands As the server has told them.
 */
export const planText = (commands) =>
  JSON.stringify({ commands }, (_, value) => (Object.is(value, -0) ? "-0.0" : value));
