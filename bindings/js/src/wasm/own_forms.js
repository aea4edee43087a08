// The types that have a form of their own in JavaScript, and are not objects of C's fields.

import { refusal, unexpected } from "../error.js";
import { checkObject, codecOf, readArray, unknownKey, writeWithin } from "./codec.js";
import { scalars } from "./scalars.js";

/** @import { Bitmap, Time } from "../generated/types.js" */
/** @import { Codec } from "./codec.js" */

/** @type {Codec} */
const vec2 = {
  size: 16,
  read: ({ view }, at) => ({ x: view.getFloat64(at, true), y: view.getFloat64(at + 8, true) }),
  write({ view }, at, vector) {
    const isPair = vector?.length === 2;
    const x = isPair ? vector[0] : vector?.x;
    const y = isPair ? vector[1] : vector?.y;
    if (typeof x !== "number" || typeof y !== "number") {
      throw unexpected("two numbers, as { x, y } or [x, y]", vector);
    }
    view.setFloat64(at, x, true);
    view.setFloat64(at + 8, y, true);
  },
};

/** @param {any} value */
function soleKey(value) {
  let sole;
  for (const key in value) {
    if (sole !== undefined) {
      return undefined;
    }
    sole = key;
  }
  return sole;
}

/**
 * @param {any} value
 * @returns {Time} The same, with nothing but its one key.
 */
function plainTime(value) {
  const { ms, ticks, ...others } = Object(value);
  if (typeof (ms ?? ticks) !== "number" || (ms !== undefined && ticks !== undefined)) {
    throw unexpected("a time, as { ms } or { ticks }", value);
  }
  const [stranger] = Object.keys(others);
  if (stranger !== undefined) {
    throw unknownKey(stranger, ["ms", "ticks"]);
  }
  return typeof ms === "number" ? { ms } : { ticks };
}

/** @type {Codec} */
const time = {
  size: 16,
  read: (engine, at) => ({
    [engine.word(at + 8) ? "ticks" : "ms"]: scalars.double.read(engine, at),
  }),
  write(engine, at, value) {
    // V8 boxes a number, as garbage, if the line that reads it has ever found undefined or met many
    // shapes of object. So only objects with that one key come to each of these reads.
    const unit = soleKey(value);
    if (unit === "ticks" && typeof value.ticks === "number") {
      engine.view.setFloat64(at, value.ticks, true);
      engine.setWord(at + 8, 1);
    } else if (unit === "ms" && typeof value.ms === "number") {
      engine.view.setFloat64(at, value.ms, true);
    } else {
      time.write(engine, at, plainTime(value));
    }
  },
};

/** @param {unknown} content */
export function bytesOf(content) {
  if (ArrayBuffer.isView(content)) {
    return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  }
  if (content instanceof ArrayBuffer) {
    return new Uint8Array(content);
  }
  throw unexpected("a Uint8Array", content);
}

/** @type {Codec} */
const bytes = {
  size: 8,
  read: (engine, at) => engine.bytes.slice(engine.word(at), engine.word(at) + engine.word(at + 4)),
  write(engine, at, value) {
    const content = bytesOf(value);
    engine.setWord(at, engine.borrowBytes(content));
    engine.setWord(at + 4, content.length);
  },
};

/** @type {Codec} An object of numbers. */
const inputs = {
  size: 8,
  read(engine, at) {
    const all = readArray(engine, codecOf("input"), engine.word(at), engine.word(at + 4));
    return Object.fromEntries(all.map(({ name, value }) => [name, value]));
  },
  write(engine, at, values) {
    checkObject(values);
    const { size } = codecOf("input");
    const entries = Object.entries(values);
    const first = engine.borrow(entries.length * size);
    entries.forEach(([name, value], index) => {
      scalars["*char"].write(engine, first + index * size, name);
      writeWithin(name, scalars.double, engine, first + index * size + 8, value);
    });
    engine.setWord(at, first);
    engine.setWord(at + 4, entries.length);
  },
};

/** @type {(a: Bitmap, b: Bitmap) => boolean} */
const isSameBitmap = (a, b) =>
  a.width === b.width &&
  a.height === b.height &&
  a.packed.every((byte, index) => byte === b.packed[index]);

/** @type {Codec} Plain data. Within one call, masks that share their pixels go on sharing them. */
const bitmap = {
  size: 4,
  read(engine, at) {
    const pointer = engine.word(at);
    const [width, height] = engine.call("ft_bitmap_size", pointer);
    const read = { width, height, packed: engine.call("ft_bitmap_pack", pointer, "byte") };
    const earlier = [...engine.bitmaps.keys()].find((other) => isSameBitmap(read, other));
    if (!earlier) {
      engine.bitmaps.set(read, pointer);
    }
    return earlier ?? read;
  },
  write(engine, at, value) {
    checkObject(value);
    const { width, height, packed, pixels } = value;
    if (!packed === !pixels) {
      throw refusal('needs exactly one of "pixels" and "packed"');
    }
    const make = packed ? "ft_bitmap_unpack" : "ft_bitmap_create";
    const pointer =
      engine.bitmaps.get(value) ??
      engine.freeLater(engine.call(make, width, height, packed ?? pixels));
    engine.bitmaps.set(value, pointer);
    engine.setWord(at, pointer);
  },
};

/** @type {Codec} An object of functions, which join those that are compiled in. */
const rules = {
  size: 4,
  read: () => undefined,
  write(engine, at, behaviors) {
    checkObject(behaviors);
    const pointer = engine.freeLater(engine.call("ft_js_rules_create"));
    for (const [name, behavior] of Object.entries(behaviors)) {
      if (typeof behavior !== "function") {
        throw unexpected(`a function for "${name}"`, behavior);
      }
      engine.call("ft_js_rules_add", pointer, name, engine.callbacks.numberOf(behavior));
    }
    engine.setWord(at, pointer);
  },
};

/** @type {Codec} Only ever read, from an outcome. */
const world = {
  size: 4,
  read: (engine, at) =>
    engine.word(at) ? engine.host.world(engine.call("ft_world_copy", engine.word(at))) : undefined,
  write() {
    throw refusal("is only for reading");
  },
};

/** @type {Record<string, Codec>} */
export const ownForms = {
  vec2,
  time,
  bytes,
  inputs,
  "*bitmap": bitmap,
  "*rules": rules,
  "*world": world,
};
