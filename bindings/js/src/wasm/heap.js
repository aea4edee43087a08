import { ForetickError, refusal } from "../error.js";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** A module's memory, and the blocks of it that calls borrow for their arguments. */
export class Heap {
  /** @type {number[]} Only the first `#borrowedCount` count, so that it never shrinks. */
  #borrowed = [];
  #borrowedCount = 0;

  /** @param {Record<string, any>} exports */
  constructor(exports) {
    this.exports = exports;
    this.view = new DataView(exports.memory.buffer);
    this.bytes = new Uint8Array(exports.memory.buffer);
  }

  /** Growing the memory empties the old views, so none may be held across an allocation. */
  renewViews() {
    this.view = new DataView(this.exports.memory.buffer);
    this.bytes = new Uint8Array(this.exports.memory.buffer);
  }

  /** What to pass to `release`. Calls nest, as when a behaviour asks a question. */
  mark() {
    return this.#borrowedCount;
  }

  /** @param {number} mark */
  release(mark) {
    while (this.#borrowedCount > mark) {
      const address = this.#borrowed[--this.#borrowedCount];
      if (address < 0) {
        this.exports.ft_free(-address);
      } else {
        this.exports.free(address);
      }
    }
  }

  /**
   * Zeroed memory, which lasts until the call that is under way ends.
   * @param {number} size
   * @returns {number}
   */
  borrow(size) {
    const address = size < 2 ** 31 ? this.exports.calloc(1, size) : 0;
    if (address === 0) {
      throw new ForetickError("out_of_memory", "", "out of memory");
    }
    this.#borrowed[this.#borrowedCount++] = address;
    return address;
  }

  /** @param {number} pointer A handle or an answer, to be freed when that call ends. */
  freeLater(pointer) {
    this.#borrowed[this.#borrowedCount++] = -pointer;
    return pointer;
  }

  /** @param {number} at */
  word(at) {
    return this.view.getUint32(at, true);
  }

  /**
   * @param {number} at
   * @param {number} value
   */
  setWord(at, value) {
    this.view.setUint32(at, value, true);
  }

  /** @param {Uint8Array} bytes They get a zero after them. */
  borrowBytes(bytes) {
    const address = this.borrow(bytes.length + 1);
    this.bytes.set(bytes, address);
    return address;
  }

  /** @param {string} text */
  borrowText(text) {
    if (text.includes("\0")) {
      throw refusal("must not hold the character U+0000");
    }
    return this.borrowBytes(encoder.encode(text));
  }

  /** @param {number} address */
  text(address) {
    return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }
}
