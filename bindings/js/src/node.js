// The entry for Node.js, whose `fetch` reads no files. It has the types of index.js.

import { readFile } from "node:fs/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

import { ForetickError } from "./error.js";
import { fetchBytes } from "./fetch.js";
import { Foretick } from "./foretick.js";

export * from "./exports.js";

/** @param {URL} url */
const readBytes = (url) =>
  readFile(url).catch((/** @type {NodeJS.ErrnoException} */ error) => {
    const code = error.code === "ENOENT" ? "not_found" : "io_failure";
    throw new ForetickError(code, fileURLToPath(url), `cannot be read: ${error.message}`);
  });

/** @type {import("./foretick.js").Platform} */
const node = {
  resolve: (path) => (/^(https?|file):/.test(path) ? new URL(path) : pathToFileURL(path)),
  read: (url) => (url.protocol === "file:" ? readBytes(url) : fetchBytes(url)),
};

/** @param {import("./foretick.js").InitOptions} [options] */
export const init = (options = {}) => Foretick.start(node, options);
