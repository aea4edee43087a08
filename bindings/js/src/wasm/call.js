// One call of a function of the C API, by the signature that was generated from its header.

import { unexpected, within } from "../error.js";
import api from "../generated/api.js";
import { codecOf, layoutOf, readArray, writeArray } from "./codec.js";
import { bytesOf } from "./own_forms.js";

/** @import { Table } from "../table.js" */
/** @import { Parameter } from "./description.js" */
/** @import { Engine } from "./engine.js" */

/** The fields of `ft_buffer`. */
const buffer = { size: 16, tag: 0, items: 4, capacity: 8, count: 12 };
const firstCapacity = 64;

/** @type {Record<string, number>} The numbers in each item, for arrays that may be given flat. */
const flatWidths = { "*vec2": 2, "*ray": 4 };

/** @param {Parameter} parameter */
const isGiven = ({ role }) => role !== "result" && role !== "answer" && role !== "newHandle";

/** @type {Map<string, string>} */
const pointees = new Map();

/** @param {string} type Kept, since even a slice of a string is garbage. */
function pointee(type) {
  return pointees.get(type) ?? /** @type {string} */ (pointees.set(type, type.slice(1)).get(type));
}

/** It is used again for every call at one depth, so that a call itself makes no garbage. */
export class Call {
  /** @type {Map<import("../generated/types.js").Bitmap, number> | undefined} */
  bitmaps;

  /** @type {any[]} As the caller gave them. */
  #given = Array(8).fill(undefined);
  /** @type {any[]} As the function takes them. */
  #words = Array(8).fill(0);
  #wordCount = 0;
  /** @type {number[]} For each parameter, the address of what the function fills in. */
  #outputs = Array(8).fill(0);
  #arrayLength = 0;
  #buffer = 0;

  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  /**
   * @param {Parameter[]} parameters
   * @param {unknown} a
   * @param {unknown} b
   * @param {unknown} c
   * @param {unknown} d
   * @param {unknown} e
   */
  prepare(parameters, a, b, c, d, e) {
    const given = this.#given;
    given[0] = a;
    given[1] = b;
    given[2] = c;
    given[3] = d;
    given[4] = e;
    this.#wordCount = 0;

    for (let index = 0, next = 0; index < parameters.length; index++) {
      const parameter = parameters[index];
      try {
        const word = this.#wordFor(parameter, isGiven(parameter) ? given[next++] : undefined);
        this.#words[this.#wordCount++] = word;
        this.#outputs[index] = typeof word === "number" ? word : 0;
      } catch (error) {
        throw within(parameter.name, error);
      }
      if (parameter.role === "array") {
        this.#words[this.#wordCount++] = this.#arrayLength;
      }
    }
  }

  /**
   * @param {(...words: any[]) => number} exported It ignores the words that it does not take.
   * @returns {number} Its status.
   */
  make(exported) {
    const words = this.#words;
    return exported(words[0], words[1], words[2], words[3], words[4], words[5], words[6]);
  }

  /** After FT_SHORT_BUFFER. */
  enlargeBuffer() {
    this.#reserve(this.engine.word(this.#buffer + buffer.count));
  }

  /**
   * What the function gave: nothing, one value, or a list of several.
   * @param {Parameter[]} parameters
   */
  collect(parameters) {
    let first;
    let all;
    for (let index = 0, next = 0, count = 0; index < parameters.length; index++) {
      const parameter = parameters[index];
      const given = isGiven(parameter) ? this.#given[next++] : undefined;
      if (!isGiven(parameter) || parameter.role === "buffer") {
        const output = this.#read(parameter, this.#outputs[index], given);
        if (count++ === 0) {
          first = output;
        } else {
          (all ??= [first]).push(output);
        }
      }
    }
    return all ?? first;
  }

  /** Lets go of the caller's values. */
  forget() {
    this.#given.fill(undefined);
    this.bitmaps = undefined;
  }

  /**
   * @param {Parameter} parameter
   * @param {any} value
   */
  #wordFor({ role, type }, value) {
    switch (role) {
      case "handle":
        return this.engine.pointerOf(value);
      case "value":
        return this.#valueWord(type, value);
      case "array":
        return this.#arrayWord(type, value);
      case "buffer":
        return this.#bufferWord(value);
      case "result":
        return this.#borrowTagged(pointee(type));
      default:
        return this.engine.borrow(4);
    }
  }

  /**
   * A struct goes by its address, and a number by itself.
   * @param {string} type
   * @param {unknown} value
   */
  #valueWord(type, value) {
    const { engine } = this;
    const codec = codecOf(type);
    const at = engine.borrow(codec.size);
    const mayBeLeftOut = type === "time" || type[0] === "*";
    if (value !== undefined || !mayBeLeftOut) {
      codec.write(engine, at, value);
    }

    if (type === "double") {
      return engine.view.getFloat64(at, true);
    }
    if (codec.size === 8) {
      return engine.view.getBigInt64(at, true);
    }
    return codec.size === 4 ? engine.word(at) : at;
  }

  /**
   * @param {string} type
   * @param {any} items
   */
  #arrayWord(type, items) {
    if (type === "*byte") {
      const bytes = bytesOf(items);
      this.#arrayLength = bytes.length;
      return this.engine.borrowBytes(bytes);
    }
    if (items instanceof Float64Array && type in flatWidths) {
      return this.#flatArrayWord(pointee(type), flatWidths[type], items);
    }
    const first = writeArray(this.engine, codecOf(pointee(type)), items);
    this.#arrayLength = items.length;
    return first;
  }

  /**
   * @param {string} type A struct that ends in `width` doubles, and has no other field.
   * @param {number} width
   * @param {Float64Array} numbers
   */
  #flatArrayWord(type, width, numbers) {
    if (numbers.length % width !== 0) {
      throw unexpected(`a length that is a multiple of ${width}`, numbers.length);
    }
    const { size, tag } = layoutOf(type);
    const count = numbers.length / width;
    const first = this.engine.borrow(count * size);
    const { view } = this.engine;
    for (let item = 0; item < count; item++) {
      view.setUint32(first + item * size, tag, true);
      const start = first + (item + 1) * size - width * 8;
      for (let part = 0; part < width; part++) {
        view.setFloat64(start + part * 8, numbers[item * width + part], true);
      }
    }
    this.#arrayLength = count;
    return first;
  }

  /** @param {string | Table} target A table to fill, or the type of the items to return. */
  #bufferWord(target) {
    const type = typeof target === "string" ? target : target.rowType;
    this.#buffer = this.engine.borrow(buffer.size);
    this.engine.setWord(this.#buffer + buffer.tag, api.tags[type]);
    this.#reserve(typeof target === "string" ? firstCapacity : target.capacity);
    return this.#buffer;
  }

  /** @param {number} capacity */
  #reserve(capacity) {
    const { engine } = this;
    const itemSize = engine.word(this.#buffer + buffer.tag) & 0xffff;
    engine.setWord(this.#buffer + buffer.items, engine.borrow(capacity * itemSize));
    engine.setWord(this.#buffer + buffer.capacity, capacity);
  }

  /** @param {string} type */
  #borrowTagged(type) {
    const at = this.engine.borrow(codecOf(type).size);
    const tag = layoutOf(type)?.tag;
    if (tag) {
      this.engine.setWord(at, tag);
    }
    return at;
  }

  /**
   * @param {Parameter} parameter
   * @param {number} at
   * @param {any} given
   */
  #read({ role, type }, at, given) {
    const { engine } = this;
    switch (role) {
      case "newHandle":
        return engine.word(at);
      case "answer":
        engine.freeLater(engine.word(at));
        return codecOf(pointee(type)).read(engine, at);
      case "result":
        return codecOf(pointee(type)).read(engine, at);
      default:
        return this.#readBuffer(given);
    }
  }

  /** @param {string | Table} target */
  #readBuffer(target) {
    const { engine } = this;
    const first = engine.word(this.#buffer + buffer.items);
    const count = engine.word(this.#buffer + buffer.count);
    if (typeof target !== "string") {
      return target.fill(engine.view, first, count);
    }
    return target === "byte"
      ? engine.bytes.slice(first, first + count)
      : readArray(engine, codecOf(target), first, count);
  }
}
