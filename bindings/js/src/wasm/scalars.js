// Numbers, flags and text, between JavaScript and memory.

import { unexpected } from "../error.js";

/** @import { Codec } from "./codec.js" */

const wordRange = 2 ** 32;

/**
 * @param {unknown} value
 * @param {number} least
 * @param {number} most
 */
function checkedWhole(value, least, most) {
  if (typeof value !== "number" || !Number.isInteger(value) || value < least || value > most) {
    throw unexpected(`a whole number from ${least} to ${most}`, value);
  }
  return value;
}

/** @param {unknown} value */
function checkedNumber(value) {
  if (typeof value !== "number") {
    throw unexpected("a number", value);
  }
  return value;
}

/**
 * Exact up to 2^53, and makes no bigint.
 * @param {DataView} view
 * @param {number} at
 */
export const readInt64 = (view, at) =>
  view.getInt32(at + 4, true) * wordRange + view.getUint32(at, true);

/** @type {(least: number) => Codec} */
const int64From = (least) => ({
  size: 8,
  read: ({ view }, at) => readInt64(view, at),
  write({ view }, at, value) {
    const whole = checkedWhole(value, least, 2 ** 53);
    view.setUint32(at, whole >>> 0, true);
    view.setInt32(at + 4, Math.floor(whole / wordRange), true);
  },
});

const id = int64From(0);

/** @type {Codec} */
const uint64 = {
  size: 8,
  read({ view }, at) {
    if (view.getUint32(at + 4, true) < 2 ** 21) {
      return readInt64(view, at);
    }
    const wide = view.getBigUint64(at, true);
    return wide === 2n ** 53n ? Number(wide) : wide;
  },
  write(engine, at, value) {
    if (typeof value !== "bigint") {
      id.write(engine, at, value);
    } else if (BigInt.asUintN(64, value) === value) {
      engine.view.setBigUint64(at, value, true);
    } else {
      throw unexpected("a whole number below 2^64", value);
    }
  },
};

/** @type {Codec} */
const uint32 = {
  size: 4,
  read: (engine, at) => engine.word(at),
  write: (engine, at, value) => engine.setWord(at, checkedWhole(value, 0, wordRange - 1)),
};

/** @type {Record<string, Codec>} */
export const scalars = {
  id,
  int64_t: int64From(-(2 ** 53)),
  uint64_t: uint64,
  uint32_t: uint32,
  size_t: uint32,
  int32_t: {
    size: 4,
    read: ({ view }, at) => view.getInt32(at, true),
    write: ({ view }, at, value) =>
      view.setInt32(at, checkedWhole(value, -(2 ** 31), 2 ** 31 - 1), true),
  },
  uint16_t: {
    size: 2,
    read: ({ view }, at) => view.getUint16(at, true),
    write: ({ view }, at, value) => view.setUint16(at, checkedWhole(value, 0, 0xffff), true),
  },
  double: {
    size: 8,
    read: ({ view }, at) => view.getFloat64(at, true),
    write: ({ view }, at, value) => view.setFloat64(at, checkedNumber(value), true),
  },
  bool: {
    size: 1,
    read: ({ bytes }, at) => bytes[at] !== 0,
    write({ bytes }, at, value) {
      if (typeof value !== "boolean") {
        throw unexpected("true or false", value);
      }
      bytes[at] = Number(value);
    },
  },
  hash: {
    size: 8,
    read: ({ view }, at) => view.getBigUint64(at, true).toString(16).padStart(16, "0"),
    write: (engine, at, value) => uint64.write(engine, at, BigInt(`0x${value}`)),
  },
  "*double": uint32, // The address of a behaviour's numbers.
  "*char": {
    size: 4,
    read: (engine, at) => (engine.word(at) === 0 ? undefined : engine.text(engine.word(at))),
    write(engine, at, value) {
      if (typeof value !== "string") {
        throw unexpected("a string", value);
      }
      engine.setWord(at, engine.borrowText(value));
    },
  },
};
