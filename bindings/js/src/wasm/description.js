// The form in which generated/api.js describes the C API.

/**
 * A type is named without `ft_` and `const`, and has a `*` in front for each level of pointer.
 *
 * @typedef {{ name: string, type: string, offset: number }} Field
 * @typedef {{ form: "struct", size: number, tag: number, fields: Field[] }} StructLayout
 *
 * @typedef {StructLayout
 *   | { form: "optional", size: number, of: string, flagOffset: number }
 *   | { form: "list", size: number, of: string }
 *   | { form: "enum", values: string[] }
 *   | { form: "variant", of: Record<string, string> }} Layout
 */

/**
 * The caller gives a `value`, a `handle`, an `array` or a `buffer`. The function fills in a
 * `result`, and allocates an `answer` or a `newHandle`.
 *
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string} type
 * @property {"value" | "handle" | "array" | "buffer" | "result" | "answer" | "newHandle"} role
 */

/**
 * @typedef {object} Api
 * @property {Record<string, number>} tags Also of the items of buffers that are not tagged structs.
 * @property {Record<string, Layout>} layouts
 * @property {Record<string, Parameter[]>} functions
 */

export {};
