// Converts every type of the C API, by the layouts that were generated from its header.

import { refusal, unexpected, within } from "../error.js";
import api from "../generated/api.js";
import { ownForms } from "./own_forms.js";
import { scalars } from "./scalars.js";

/** @import { Layout, StructLayout } from "./description.js" */
/** @import { Engine } from "./engine.js" */

/**
 * `write` is given zeroed memory, which is every type's default. `read` gives undefined for what is
 * absent.
 *
 * @typedef {object} Codec
 * @property {number} size
 * @property {(engine: Engine, at: number) => any} read
 * @property {(engine: Engine, at: number, value: any) => void} write
 */

/** Far more than the engine takes. It stops at an entity that spawns itself. */
const maxNesting = 200;
let nesting = 0;

/** @type {Map<string, Codec>} */
const codecs = new Map();

/** @param {string} type */
export const layoutOf = (type) => /** @type {StructLayout} */ (api.layouts[type]);

/** @param {unknown} value */
const isAbsent = (value) => value === undefined || value === null;

/** @param {unknown} value */
export function checkObject(value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw unexpected("an object", value);
  }
}

/**
 * @param {string} key
 * @param {string[]} known
 */
export function unknownKey(key, known) {
  const lookalike = known.find(
    (name) => name.toLowerCase() === key.toLowerCase().replace(/_/g, ""),
  );
  const advice = lookalike
    ? `did you mean "${lookalike}"?`
    : `it takes ${known.join(", ") || "none"}`;
  return refusal(`unknown key ${JSON.stringify(key)}; ${advice}`);
}

/** @type {(layout: StructLayout) => Codec} */
function structCodec({ size, tag, fields: described }) {
  const fields = described.map((field) => ({ ...field, codec: codecOf(field.type) }));
  const byName = new Map(fields.map((field) => [field.name, field]));
  return {
    size,
    read(engine, at) {
      /** @type {Record<string, unknown>} */
      const struct = {};
      for (const { name, offset, codec } of fields) {
        const value = codec.read(engine, at + offset);
        if (value !== undefined) {
          struct[name] = value;
        }
      }
      return struct;
    },
    write(engine, at, struct) {
      checkObject(struct);
      engine.setWord(at, tag);
      for (const name in struct) {
        const field = byName.get(name);
        if (!field) {
          throw unknownKey(name, [...byName.keys()]);
        }
        if (!isAbsent(struct[name])) {
          writeWithin(name, field.codec, engine, at + field.offset, struct[name]);
        }
      }
    },
  };
}

/**
 * @param {string | number} place A field's name or an item's index, for an error.
 * @param {Codec} codec
 * @param {Engine} engine
 * @param {number} at
 * @param {unknown} value
 */
export function writeWithin(place, codec, engine, at, value) {
  try {
    codec.write(engine, at, value);
  } catch (error) {
    throw within(typeof place === "number" ? `[${place}]` : place, error);
  }
}

/**
 * @param {Engine} engine
 * @param {Codec} codec
 * @param {ArrayLike<unknown>} items
 * @returns {number} The address of the first.
 */
export function writeArray(engine, codec, items) {
  if (!Array.isArray(items) && !ArrayBuffer.isView(items)) {
    throw unexpected("a list", items);
  }
  const first = engine.borrow(items.length * codec.size);
  for (let index = 0; index < items.length; index++) {
    writeWithin(index, codec, engine, first + index * codec.size, items[index]);
  }
  return first;
}

/** @type {(engine: Engine, codec: Codec, first: number, count: number) => any[]} */
export const readArray = (engine, codec, first, length) =>
  Array.from({ length }, (_, index) => codec.read(engine, first + index * codec.size));

/** @type {(item: Codec) => Codec} */
const listCodec = (item) => ({
  size: 8,
  read: (engine, at) => readArray(engine, item, engine.word(at), engine.word(at + 4)),
  write(engine, at, items) {
    engine.setWord(at, writeArray(engine, item, items));
    engine.setWord(at + 4, items.length);
  },
});

/** @type {(size: number, flagOffset: number, inner: Codec) => Codec} */
const optionalCodec = (size, flagOffset, inner) => ({
  size,
  read: (engine, at) => (engine.bytes[at + flagOffset] ? inner.read(engine, at) : undefined),
  write(engine, at, value) {
    engine.bytes[at + flagOffset] = 1;
    inner.write(engine, at, value);
  },
});

/** @type {(words: string[]) => Codec} */
const enumCodec = (words) => ({
  size: 4,
  read: (engine, at) => words[engine.word(at)],
  write(engine, at, word) {
    if (!words.includes(word)) {
      throw unexpected(`one of ${words.map((each) => `"${each}"`).join(", ")}`, word);
    }
    engine.setWord(at, words.indexOf(word));
  },
});

/**
 * What it points to is looked up late, since an entity may hold another.
 * @type {(type: string) => Codec}
 */
const pointerCodec = (type) => ({
  size: 4,
  read: (engine, at) => (engine.word(at) ? codecOf(type).read(engine, engine.word(at)) : undefined),
  write(engine, at, value) {
    if (nesting >= maxNesting) {
      throw refusal("is nested too deeply, or holds itself");
    }
    const codec = codecOf(type);
    const address = engine.borrow(codec.size);
    engine.setWord(at, address);
    nesting++;
    try {
      codec.write(engine, address, value);
    } finally {
      nesting--;
    }
  },
});

/**
 * A pointer to any of several structs is an object with one key, as in a scene file.
 * @type {(types: Record<string, string>) => Codec}
 */
function variantCodec(types) {
  const keys = Object.keys(types);
  const keyOfKind = new Map(keys.map((key) => [layoutOf(types[key]).tag >>> 16, key]));
  return {
    size: 4,
    read(engine, at) {
      const key = engine.word(at) && keyOfKind.get(engine.word(engine.word(at)) >>> 16);
      return key ? { [key]: codecOf(types[key]).read(engine, engine.word(at)) } : undefined;
    },
    write(engine, at, variant) {
      checkObject(variant);
      const given = Object.keys(variant).filter((key) => !isAbsent(variant[key]));
      const stranger = given.find((key) => !keys.includes(key));
      if (stranger !== undefined) {
        throw unknownKey(stranger, keys);
      }
      if (given.length !== 1) {
        throw refusal(`needs exactly one of ${keys.join(", ")}`);
      }
      writeWithin(given[0], codecOf(`*${types[given[0]]}`), engine, at, variant[given[0]]);
    },
  };
}

/** @type {(type: string) => Codec} */
function makeCodec(type) {
  const name = type.replace("*", "");
  /** @type {Layout} */
  const layout = api.layouts[name];
  if (layout.form === "variant") {
    return variantCodec(layout.of);
  }
  if (name !== type) {
    return pointerCodec(name);
  }
  switch (layout.form) {
    case "struct":
      return structCodec(layout);
    case "optional":
      return optionalCodec(layout.size, layout.flagOffset, codecOf(layout.of));
    case "list":
      return listCodec(codecOf(layout.of));
    case "enum":
      return enumCodec(layout.values);
  }
}

/** @type {(type: string) => Codec} */
export function codecOf(type) {
  let codec = codecs.get(type);
  if (!codec) {
    codec = scalars[type] ?? ownForms[type] ?? makeCodec(type);
    codecs.set(type, codec);
  }
  return codec;
}
