// All that the package exports, but for `init`, which differs by platform.

import api from "./generated/api.js";

export * from "./generated/types.js";
export { ForetickError } from "./error.js";
export { ServerError } from "./online/connection.js";
export { eventTable, hitTable, jointTable, stateTable } from "./table.js";

/** @param {string} name */
const wordsOf = (name) => Object.freeze([.../** @type {any} */ (api.layouts[name]).values]);

/** @type {readonly import("./generated/types.js").EventType[]} For a table's column `type`. */
export const eventTypes = wordsOf("event_type");
/** @type {readonly import("./generated/types.js").Cause[]} For its column `cause`. */
export const causes = wordsOf("cause");

/** @typedef {import("./context.js").Context} Context */
/** @typedef {import("./error.js").ErrorCode} ErrorCode */
/** @typedef {import("./foretick.js").Foretick} Foretick */
/** @typedef {import("./foretick.js").InitOptions} InitOptions */
/** @typedef {import("./foretick.js").SceneOptions} SceneOptions */
/** @typedef {import("./online/client.js").Client} Client */
/** @typedef {import("./online/client.js").ClientOptions} ClientOptions */
/** @typedef {import("./space.js").Space} Space */
/** @typedef {import("./table.js").EventTable} EventTable */
/** @typedef {import("./table.js").HitTable} HitTable */
/** @typedef {import("./table.js").JointTable} JointTable */
/** @typedef {import("./table.js").StateTable} StateTable */
/** @typedef {import("./timeline.js").Branch} Branch */
/** @typedef {import("./timeline.js").Timeline} Timeline */
/** @typedef {import("./view.js").Bookmark} Bookmark */
/** @typedef {import("./view.js").View} View */
/** @typedef {import("./world.js").World} World */
