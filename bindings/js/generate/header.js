// Reads the C API out of clang's syntax tree.

/**
 * A type is named without `ft_` and `const`, and has a `*` in front for each level of pointer.
 *
 * @typedef {{ name: string, type: string, isConst: boolean, comment: string }} Member
 * @typedef {{ name: string, comment: string, members: Member[] }} Struct
 * @typedef {{ name: string, comment: string, values: string[] }} Choice An enum or a variant.
 * @typedef {{ name: string, result: string, parameters: Member[] }} CFunction
 *
 * @typedef {object} Header
 * @property {Struct[]} structs
 * @property {Choice[]} enums
 * @property {Choice[]} variants
 * @property {string[]} handles
 * @property {Record<string, number>} kinds The upper half of each struct's tag.
 * @property {CFunction[]} functions
 *
 * @typedef {object} Node
 * @property {string} kind
 * @property {string} name
 * @property {string} [text]
 * @property {string} [value]
 * @property {{ qualType: string }} type
 * @property {Node[]} [inner]
 */

/** @param {string} name */
const withoutPrefix = (name) => name.replace(/^ft_/, "");

/** @type {(node: Node, kind: string) => Node[]} */
const childrenOf = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);

/** @type {(node: Node) => Node[]} */
const descendantsOf = (node) => [node, ...(node.inner ?? []).flatMap(descendantsOf)];

/** @param {Node} node */
function commentOf(node) {
  const parts = childrenOf(node, "FullComment").flatMap(descendantsOf);
  return parts.reduce((text, part) => text + (part.text ?? ""), "").trim();
}

/** @param {string} spelling As in "const ft_part *const *". */
function typeOf(spelling) {
  const pointers = spelling.replace(/[^*]/g, "");
  return pointers + withoutPrefix(spelling.replace(/\bconst\b|[* ]/g, ""));
}

/** @type {(node: Node) => Member} */
const memberOf = (node) => ({
  name: node.name,
  type: typeOf(node.type.qualType),
  isConst: node.type.qualType.startsWith("const "),
  comment: commentOf(node),
});

/** @type {(node: Node) => Struct} */
const structOf = (node) => ({
  name: withoutPrefix(node.name),
  comment: commentOf(node),
  members: childrenOf(node, "FieldDecl").map(memberOf),
});

/**
 * FT_EDGE_WRAP is "wrap", since all of that enum's values start alike.
 * @type {(node: Node) => Choice}
 */
function enumOf(node) {
  const names = childrenOf(node, "EnumConstantDecl").map(({ name }) => name);
  let prefix = names[0];
  while (!names.every((name) => name.startsWith(prefix))) {
    prefix = prefix.replace(/[^_]+_?$/, "");
  }
  const values = names.map((name) => name.slice(prefix.length).toLowerCase());
  return { name: withoutPrefix(node.name), comment: commentOf(node), values };
}

/**
 * A variant is a name for `void`, whose comment lists the structs that it may be.
 * @type {(node: Node) => Choice}
 */
const variantOf = (node) => ({
  name: withoutPrefix(node.name),
  comment: "",
  values: (commentOf(node).match(/\bft_\w+/g) ?? []).map(withoutPrefix),
});

/** @type {(node: Node) => [string, number]} */
const kindOf = (node) => [
  node.name.replace("ft_kind_", ""),
  Number(descendantsOf(node).find(({ value }) => value)?.value),
];

/** @type {(node: Node) => CFunction} */
const functionOf = (node) => ({
  name: node.name,
  result: typeOf(node.type.qualType.split("(")[0]),
  parameters: childrenOf(node, "ParmVarDecl").map(memberOf),
});

/** @type {(unit: Node) => Header} */
export function readHeader(unit) {
  /** @param {string} kind */
  const declared = (kind) => childrenOf(unit, kind).filter(({ name }) => name?.startsWith("ft_"));

  const records = declared("RecordDecl").map(structOf);
  const structs = records.filter(({ members }) => members.length > 0);
  const opaque = records.filter((record) => !structs.some(({ name }) => name === record.name));
  const voids = declared("TypedefDecl").filter(({ type }) => type.qualType === "void");
  const choices = voids.map(variantOf);
  const enums = declared("EnumDecl");
  const [kinds] = enums.filter(({ name }) => name === "ft_kind");

  return {
    structs,
    enums: enums.filter((node) => node !== kinds).map(enumOf),
    variants: choices.filter(({ values }) => values.length > 0),
    handles: [...opaque, ...choices.filter(({ values }) => !values.length)].map(({ name }) => name),
    kinds: Object.fromEntries(childrenOf(kinds, "EnumConstantDecl").map(kindOf)),
    functions: declared("FunctionDecl")
      .filter((node) => childrenOf(node, "VisibilityAttr").length > 0)
      .map(functionOf),
  };
}
