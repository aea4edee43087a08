// The entry for pages, workers and bundlers.

import { fetchBytes } from "./fetch.js";
import { Foretick } from "./foretick.js";

export * from "./exports.js";

/** @type {import("./foretick.js").Platform} */
const web = { resolve: (path) => new URL(path, globalThis.location?.href), read: fetchBytes };

/**
 * Loads the engine. Each call gives another, with a memory of its own.
 * @param {import("./foretick.js").InitOptions} [options]
 * @returns {Promise<Foretick>}
 */
export const init = (options = {}) => Foretick.start(web, options);
