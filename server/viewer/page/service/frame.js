import { readBytes, readList } from "./messages.js";

/** @import { Body, JointState } from "./messages.js" */

const stride = 8;
const jointStride = 11;

/** @param {Uint8Array[]} pieces */
function joined(pieces) {
  const bytes = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let filled = 0;
  for (const piece of pieces) {
    bytes.set(piece, filled);
    filled += piece.length;
  }
  return bytes;
}

/** @typedef {{rows?: string}[]} Packs */

/** @param {Packs | undefined} packs */
function readRows(packs) {
  const pieces = readList(packs, (piece) => readBytes(piece.rows ?? ""));
  const bytes = pieces.length === 1 ? pieces[0] : joined(pieces);
  return new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);
}

/** @type {(packs: Packs | undefined) => JointState[]} */
function readJoints(packs) {
  const rows = readRows(packs);
  return Array.from({ length: rows.length / jointStride }, (_, row) => {
    const [id, profile, a, b, ax, ay, bx, by, force, torque] = rows.subarray(row * jointStride);
    return {
      id,
      profile,
      a,
      b,
      anchorA: { x: ax, y: ay },
      anchorB: { x: bx, y: by },
      force,
      torque,
    };
  });
}

/** A region's entities and their joints at one tick, in id order, as the service packs them. */
export class Frame {
  #rows;

  /** @param {{packed?: Packs, packedJoints?: Packs}} reply */
  constructor(reply) {
    this.#rows = readRows(reply.packed);
    this.joints = readJoints(reply.packedJoints);
    this.count = this.#rows.length / stride;
  }

  /** @param {number} row */
  id(row) {
    return this.#rows[row * stride];
  }

  /** @param {number} row */
  profile(row) {
    return this.#rows[row * stride + 1];
  }

  /** @param {number} row */
  position(row) {
    return { x: this.#rows[row * stride + 2], y: this.#rows[row * stride + 3] };
  }

  /**
   * @param {number} row
   * @returns {Body}
   */
  body(row) {
    return {
      id: this.id(row),
      profile: this.profile(row),
      position: this.position(row),
      velocity: { x: this.#rows[row * stride + 4], y: this.#rows[row * stride + 5] },
      angle: this.#rows[row * stride + 6],
    };
  }

  /**
   * The first row whose id is at least `id`, or `count`.
   * @param {number} id
   */
  rowFrom(id) {
    let [low, high] = [0, this.count];
    while (low < high) {
      const middle = (low + high) >>> 1;
      [low, high] = this.id(middle) < id ? [middle + 1, high] : [low, middle];
    }
    return low;
  }

  /** @param {number} id */
  find(id) {
    const row = this.rowFrom(id);
    return this.id(row) === id ? this.body(row) : null;
  }
}
