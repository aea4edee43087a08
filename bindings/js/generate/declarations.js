// TypeScript's types for the C API's structs: `Entity` as it is read, `EntityInit` as it is given.

import { camelCase, formOf, isField, typeOf } from "./layouts.js";

/** @import { Choice, Header, Member, Struct } from "./header.js" */

const preamble = `// Generated from <foretick/foretick.h>.

import type { Context } from "../context.js";
import type { World } from "../world.js";

export interface Vec2 { x: number; y: number }
export type Vec2Init = Vec2 | readonly [number, number];

/** From the present, and negative in a timeline's past. It may fall between ticks. */
export type Time = { ms: number; ticks?: never } | { ticks: number; ms?: never };

/** A whole number below 2^64. One that is read is a bigint only if it is above 2^53. */
export type Wide = number | bigint;

/** Rows of (width + 7) / 8 bytes, in which column c is bit c % 8 of byte c / 8. */
export interface Bitmap { width: number; height: number; packed: Uint8Array }
/** \`pixels\` has a byte for each pixel, row after row. Any but 0 is solid. */
export type BitmapInit = Bitmap | { width: number; height: number; pixels: Uint8Array };

/** Custom behaviours by name. Each must take all that it knows from its context. */
export type Rules = Record<string, (self: Context) => void>;
`;

/** @type {Record<string, [read: string, given?: string]>} Those that are not as C has them. */
const ownTypes = {
  bool: ["boolean"],
  hash: ["string"],
  "*char": ["string"],
  bytes: ["Uint8Array"],
  inputs: ["Record<string, number>"],
  time: ["Time"],
  vec2: ["Vec2", "Vec2Init"],
  "*bitmap": ["Bitmap", "BitmapInit"],
  "*rules": ["Rules"],
  "*world": ["World"],
};

/** What no caller sees. */
const hidden = /^(buffer|clock|file|input|scorer|search|taker|time|turn|unit|vec2|js_.*)$/;

/** Pointers that are never null in what is read, as variants are. */
const alwaysRead = /^(settings|stats|ms|entity|joint|shot|bitmap)$/;

/** @param {string} name */
const pascalCase = (name) => camelCase(`_${name}`);

/** @param {string} comment */
const documentation = (comment) => (comment ? `/** ${comment} */\n` : "");

/** @type {(type: string, given: boolean, header: Header) => string} */
function spell(type, given, header) {
  if (type in ownTypes) {
    return ownTypes[type].at(given ? -1 : 0) ?? "";
  }
  const bare = type.replace("*", "");
  const struct = header.structs.find(({ name }) => name === bare);
  if (struct && formOf(struct) === "optional") {
    return spell(struct.members[0].type, given, header);
  }
  if (struct && formOf(struct) === "list") {
    const item = spell(struct.members[0].type.slice(1), given, header);
    const items = bare === "states" ? `(${item} | undefined)[]` : `${item}[]`;
    return given ? `readonly ${items}` : items;
  }
  if (struct || header.variants.some(({ name }) => name === bare)) {
    return pascalCase(bare) + (given ? "Init" : "");
  }
  return header.enums.some(({ name }) => name === type) ? pascalCase(type) : "number";
}

/** @type {(member: Member, header: Header) => boolean} */
function mayBeAbsent({ name, type }, header) {
  const isVariant = header.variants.some((variant) => `*${variant.name}` === type);
  const mayBeNull = type.startsWith("*") && !isVariant && !alwaysRead.test(name);
  return mayBeNull || type.startsWith("optional_");
}

/** @type {(struct: Struct, given: boolean, header: Header) => string} */
function declareStruct(struct, given, header) {
  const fields = struct.members.filter((member) => isField(struct, member));
  const lines = fields.map((member) => {
    const mark = given || mayBeAbsent(member, header) ? "?" : "";
    const isWide = /user_data|seed/.test(member.name) && member.type.includes("uint64");
    const type = isWide ? "Wide" : spell(typeOf(member), given, header);
    return `${documentation(member.comment)}${camelCase(member.name)}${mark}: ${type};\n`;
  });
  const name = spell(struct.name, given, header);
  return `${documentation(struct.comment)}export interface ${name} {\n${lines.join("")}}\n`;
}

/** @type {(variant: Choice, given: boolean, header: Header) => string} */
function declareVariant({ name, values }, given, header) {
  const keys = values.map((value) => `  ${camelCase(value)}?: ${spell(value, given, header)};\n`);
  const declared = `export interface ${spell(name, given, header)} {\n${keys.join("")}}\n`;
  return documentation("It has exactly one of these.") + declared;
}

/** @param {Choice} choice */
function declareEnum({ name, comment, values }) {
  const words = values.map((value) => `"${value}"`).join(" | ");
  return `${documentation(comment)}export type ${pascalCase(name)} = ${words};\n`;
}

/** @param {Header} header */
export function declare(header) {
  /** @param {{ name: string }} type */
  const isShown = ({ name }) => !hidden.test(name);
  const structs = header.structs.filter((struct) => isShown(struct) && formOf(struct) === "struct");

  return [
    preamble,
    ...header.enums.filter(isShown).map(declareEnum),
    ...[false, true].flatMap((given) => [
      ...structs.map((struct) => declareStruct(struct, given, header)),
      ...header.variants.map((variant) => declareVariant(variant, given, header)),
    ]),
  ].join("\n");
}
