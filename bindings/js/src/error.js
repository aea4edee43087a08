/** @import { Status } from "./generated/types.js" */

/** @typedef {Exclude<Status, "ok" | "short_buffer">} ErrorCode */

/** Why a call failed. It has then changed nothing. */
export class ForetickError extends Error {
  name = "ForetickError";

  /**
   * @param {ErrorCode} code
   * @param {string} field The path to the value at fault, or "".
   * @param {string} reason
   */
  constructor(code, field, reason) {
    super(field ? `${field}: ${reason}` : reason);
    this.code = code;
    this.field = field;
    this.reason = reason;
  }
}

/**
 * The same error, for a value that lies at `place`.
 * @param {string} place A field's name, or an index in brackets.
 * @param {unknown} error
 */
export function within(place, error) {
  if (!(error instanceof ForetickError)) {
    return error;
  }
  const joint = error.field === "" || error.field.startsWith("[") ? "" : ".";
  return new ForetickError(error.code, place + joint + error.field, error.reason);
}

/** @param {unknown} value */
function describe(value) {
  if (typeof value === "object" && value !== null) {
    return Array.isArray(value) ? `a list of ${value.length}` : "an object";
  }
  return typeof value === "string" ? JSON.stringify(value.slice(0, 40)) : String(value);
}

/** @param {string} reason */
export const refusal = (reason) => new ForetickError("invalid_argument", "", reason);

/**
 * @param {string} wanted
 * @param {unknown} value
 */
export const unexpected = (wanted, value) => refusal(`expected ${wanted}, not ${describe(value)}`);
