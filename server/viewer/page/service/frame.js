import { readBytes, readList } from "./messages.js";

/** @import { Body } from "./messages.js" */

const stride = 8;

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

/** The entities of a region at one tick, in id order, as the service packs them. */
export class Frame {
  #rows;

  /** @param {{packed?: {rows?: string}[]}} reply */
  constructor(reply) {
    const pieces = readList(reply.packed, (piece) => readBytes(piece.rows ?? ""));
    const bytes = pieces.length === 1 ? pieces[0] : joined(pieces);
    this.#rows = new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);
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
