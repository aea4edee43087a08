// Bulk reads: a typed array for each field, used again for every read.

import { unexpected } from "./error.js";
import { layoutOf } from "./wasm/codec.js";
import { readInt64 } from "./wasm/scalars.js";

/** @import { Field } from "./wasm/description.js" */

/** @typedef {Float64Array | Uint32Array | Uint8Array | BigUint64Array} Column */

/**
 * Fills a column from rows of `stride` bytes. Each type has a loop of its own, so that the compiler
 * keeps every number unboxed.
 * @typedef {(column: any, view: DataView, at: number, stride: number, count: number) => void} Copy
 */

/** @type {Copy} */
function copyDoubles(column, view, at, stride, count) {
  for (let row = 0; row < count; row++, at += stride) {
    column[row] = view.getFloat64(at, true);
  }
}

/** @type {Copy} */
function copyVectors(column, view, at, stride, count) {
  for (let row = 0; row < count; row++, at += stride) {
    column[2 * row] = view.getFloat64(at, true);
    column[2 * row + 1] = view.getFloat64(at + 8, true);
  }
}

/** @type {Copy} */
function copyIntegers(column, view, at, stride, count) {
  for (let row = 0; row < count; row++, at += stride) {
    column[row] = readInt64(view, at);
  }
}

/** @type {Copy} Through a view of its halves, since each bigint would be garbage. */
function copyWide(halves, view, at, stride, count) {
  for (let row = 0; row < count; row++, at += stride) {
    halves[2 * row] = view.getUint32(at, true);
    halves[2 * row + 1] = view.getUint32(at + 4, true);
  }
}

/** @type {(mask: number) => Copy} For flags, enums and small numbers. */
const copyBits = (mask) => (column, view, at, stride, count) => {
  for (let row = 0; row < count; row++, at += stride) {
    column[row] = (mask === 0xff ? view.getUint8(at) : view.getInt32(at, true)) & mask;
  }
};

/**
 * @param {Field} field
 * @param {number} rows
 * @returns {{ column: Column, copy: Copy }}
 */
function columnFor({ name, type }, rows) {
  if (name.startsWith("userData")) {
    return { column: new BigUint64Array(rows), copy: copyWide };
  }
  switch (type) {
    case "double":
      return { column: new Float64Array(rows), copy: copyDoubles };
    case "vec2":
      return { column: new Float64Array(2 * rows), copy: copyVectors };
    case "id":
    case "int64_t":
    case "uint64_t":
      return { column: new Float64Array(rows), copy: copyIntegers };
    case "uint32_t":
      return { column: new Uint32Array(rows), copy: copyBits(-1) };
    case "uint16_t":
      return { column: new Uint32Array(rows), copy: copyBits(0xffff) };
    default:
      return { column: new Uint8Array(rows), copy: copyBits(0xff) };
  }
}

/**
 * The first `count` rows hold the last read. A vector's column has x and y in turn. The arrays are
 * replaced by longer ones when a read outgrows them, so take them from the table after each read.
 */
export class Table {
  count = 0;
  capacity = 0;

  /** @type {{ target: Column, offset: number, copy: Copy }[]} */
  #copies = [];

  /**
   * @internal
   * @param {string} type The struct of the C API that each row is.
   */
  constructor(type) {
    /** @internal */
    this.rowType = type;
    this.#allocate(64);
  }

  /**
   * @internal
   * @param {DataView} view
   * @param {number} first
   * @param {number} count
   */
  fill(view, first, count) {
    if (count > this.capacity) {
      this.#allocate(Math.ceil(1.25 * count));
    }
    const { size } = layoutOf(this.rowType);
    for (let index = 0; index < this.#copies.length; index++) {
      const { target, offset, copy } = this.#copies[index];
      copy(target, view, first + offset, size, count);
    }
    this.count = count;
    return this;
  }

  /** @param {number} rows */
  #allocate(rows) {
    this.#copies = layoutOf(this.rowType).fields.map((field) => {
      const { column, copy } = columnFor(field, rows);
      Object.assign(this, { [field.name]: column });
      const target = column instanceof BigUint64Array ? new Uint32Array(column.buffer) : column;
      return { target, offset: field.offset, copy };
    });
    this.capacity = rows;
  }
}

/**
 * The column for each field of `Row`. A flag is 0 or 1, and an enum is its word's place in its list.
 * @template Row
 * @typedef {Table & { [Name in keyof Row]-?:
 *   Name extends `userData${string}` ? BigUint64Array
 *   : Name extends "code" | "question" | `part${string}` ? Uint32Array
 *   : NonNullable<Row[Name]> extends boolean | string ? Uint8Array
 *   : Float64Array }} TableOf
 */

/** @typedef {TableOf<import("./generated/types.js").State>} StateTable */
/** @typedef {TableOf<import("./generated/types.js").JointState>} JointTable */
/** @typedef {TableOf<import("./generated/types.js").Event>} EventTable */
/** @typedef {TableOf<import("./generated/types.js").QueryHit>} HitTable */

export const stateTable = () => /** @type {StateTable} */ (new Table("state"));
export const jointTable = () => /** @type {JointTable} */ (new Table("joint_state"));
export const eventTable = () => /** @type {EventTable} */ (new Table("event"));
export const hitTable = () => /** @type {HitTable} */ (new Table("query_hit"));

/**
 * @internal
 * @param {Table} table
 * @param {string} type
 */
export function tableOf(table, type) {
  if (!(table instanceof Table) || table.rowType !== type) {
    throw unexpected(`a table of ${type.replace("_", " ")}s`, table);
  }
  return table;
}
