// Where each field lies in WebAssembly's memory, and what each parameter is for.

/** @import { CFunction, Header, Member, Struct } from "./header.js" */
/** @import { Api, Layout, Parameter } from "../src/wasm/description.js" */

/** By size in bytes, which is also the alignment. Pointers and enums have 4. */
const scalarTypes = {
  1: ["bool", "byte"],
  2: ["uint16_t"],
  4: ["int32_t", "uint32_t", "size_t", "tag"],
  8: ["double", "id", "int64_t", "uint64_t"],
};
const scalarSizes = new Map(
  Object.entries(scalarTypes).flatMap(([size, types]) => types.map((type) => [type, Number(size)])),
);

/** With one thread, the caller may as well score the outcomes itself. */
const leftOut = ["options.threads", "rollout.score", "rollout.take", "outcome.score"];

/** @param {string} name */
export const camelCase = (name) => name.replace(/_(.)/g, (_, letter) => letter.toUpperCase());

/** @type {(struct: Struct, member: Member) => boolean} */
export const isField = (struct, { name, type }) =>
  type !== "tag" && !leftOut.includes(`${struct.name}.${name}`);

/** @param {Struct} struct */
export function formOf({ members }) {
  const names = members.map(({ name }) => name).join();
  return names === "value,has" ? "optional" : names === "items,count" ? "list" : "struct";
}

/** @type {(member: Member) => string} A hash is text, as the program prints it. */
export const typeOf = ({ name, type }) =>
  name === "hash" ? type.replace("uint64_t", "hash") : type;

/** @type {(size: number, alignment: number) => number} */
const roundUp = (size, alignment) => Math.ceil(size / alignment) * alignment;

/**
 * As C does it: each member at the next multiple of its alignment.
 * @param {string} type
 * @param {Header} header
 * @returns {{ size: number, alignment: number, offsets: number[] }}
 */
function measure(type, header) {
  const isWord = /^\*|_function$/.test(type) || header.enums.some(({ name }) => name === type);
  const scalarSize = isWord ? 4 : scalarSizes.get(type);
  if (scalarSize) {
    return { size: scalarSize, alignment: scalarSize, offsets: [] };
  }

  const struct = header.structs.find(({ name }) => name === type);
  if (!struct) {
    throw new Error(`the C API has a field of type ${type}, whose size is not known here`);
  }
  const parts = struct.members.map((member) => measure(member.type, header));
  const alignment = Math.max(...parts.map((part) => part.alignment));
  const offsets = [];
  let end = 0;
  for (const part of parts) {
    offsets.push(roundUp(end, part.alignment));
    end = roundUp(end, part.alignment) + part.size;
  }
  return { size: roundUp(end, alignment), alignment, offsets };
}

/** @type {(name: string, header: Header) => number} */
const tagOf = (name, header) => header.kinds[name] * 0x10000 + measure(name, header).size;

/** @type {(struct: Struct, header: Header) => Layout} */
function layoutOf(struct, header) {
  const { size, offsets } = measure(struct.name, header);
  const [first] = struct.members;
  const form = formOf(struct);
  if (form === "optional") {
    return { form, size, of: first.type, flagOffset: offsets[1] };
  }
  if (form === "list") {
    return { form, size, of: first.type.slice(1) };
  }

  const fields = struct.members.flatMap((member, index) =>
    isField(struct, member)
      ? [{ name: camelCase(member.name), type: typeOf(member), offset: offsets[index] }]
      : [],
  );
  const tag = first.type === "tag" ? tagOf(struct.name, header) : 0;
  return { form, size, tag, fields };
}

/** @type {(parameter: Member, next: Member | undefined, header: Header) => Parameter["role"]} */
function roleOf({ type, isConst }, next, header) {
  if (type === "*buffer") {
    return "buffer";
  }
  if (header.handles.includes(type.slice(1))) {
    return "handle";
  }
  if (type.startsWith("**")) {
    return isConst ? "answer" : "newHandle";
  }
  if (isConst && next?.type === "size_t" && ["count", "size"].includes(next.name)) {
    return "array";
  }
  return type.startsWith("*") && !isConst && type !== "*void" ? "result" : "value";
}

/** @type {(declaration: CFunction, header: Header) => Parameter[]} */
function parametersOf({ parameters }, header) {
  const all = parameters.map((parameter, index) => ({
    name: camelCase(parameter.name),
    type: typeOf(parameter),
    role: roleOf(parameter, parameters[index + 1], header),
  }));
  return all.filter((_, index) => all[index - 1]?.role !== "array"); // An array has its count.
}

/** @type {(header: Header) => Api} */
export function describe(header) {
  /** @type {Api} */
  const api = { tags: {}, layouts: {}, functions: {} };
  for (const name of Object.keys(header.kinds)) {
    api.tags[name] = tagOf(name, header);
  }
  for (const struct of header.structs) {
    api.layouts[struct.name] = layoutOf(struct, header);
  }
  for (const { name, values } of header.enums) {
    api.layouts[name] = { form: "enum", values };
  }
  for (const { name, values } of header.variants) {
    const keyed = values.map((value) => [camelCase(value), value]);
    api.layouts[name] = { form: "variant", of: Object.fromEntries(keyed) };
  }
  for (const declaration of header.functions.filter(({ result }) => result === "status")) {
    api.functions[declaration.name] = parametersOf(declaration, header);
  }
  return api;
}
