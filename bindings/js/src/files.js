// Scenes, snapshot files and images. A module of their own reads and writes them, so that a game
// which needs none does not download it. Worlds pass between the two as snapshots.

import { ForetickError, unexpected } from "./error.js";
import { Handle } from "./handle.js";
import { Engine } from "./wasm/engine.js";
import { bytesOf } from "./wasm/own_forms.js";

/** @import { Bitmap, Command, LimitsInit, Snapshot, SnapshotInit } from "./generated/types.js" */

/** @typedef {string | Uint8Array | ArrayBuffer} Content */

/** @type {() => never} */
const neverRun = () => {
  throw new Error("the module for files runs no world");
};

/** @param {Content} content */
function encoded(content) {
  if (content?.constructor === Object) {
    throw unexpected("a file's text or bytes, such as JSON.stringify gives", content);
  }
  return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

export class Files {
  /** @type {string | undefined} The image that the last scene named, but was not given. */
  missingImage;

  /** @type {Map<string, Uint8Array>} */
  #images = new Map();
  /** @type {Engine} */
  #engine = /** @type {any} */ (undefined);

  /**
   * @param {WebAssembly.Module} module
   * @param {number} maxBytes
   */
  static async instantiate(module, maxBytes) {
    const files = new Files();
    const image = /** @param {string} name */ (name) => files.#image(name);
    const host = { world: neverRun, behave: neverRun, image };
    files.#engine = await Engine.instantiate(module, host, maxBytes);
    return files;
  }

  /**
   * @param {Content} content A scene file's, or a snapshot file's.
   * @param {object} reading
   * @param {string[]} reading.behaviors The custom ones that it may name.
   * @param {LimitsInit} [reading.limits]
   * @param {Record<string, Uint8Array | ArrayBuffer>} [reading.images]
   * @returns {{ snapshot: Snapshot, kinds: Handle }}
   */
  read(content, { behaviors, limits, images = {} }) {
    this.missingImage = undefined;
    this.#images = new Map(Object.entries(images).map(([name, file]) => [name, bytesOf(file)]));
    try {
      const bytes = encoded(content);
      const [snapshot, kinds] = this.#engine.call("ft_js_read_scene", bytes, behaviors, limits);
      return { snapshot, kinds: new Handle(this.#engine, kinds) };
    } finally {
      this.#images.clear();
    }
  }

  /** @type {(snapshot: SnapshotInit) => Uint8Array} */
  encodeSnapshot(snapshot) {
    return this.#engine.call("ft_js_encode_snapshot", snapshot).content;
  }

  /** @type {(plan: string) => Command[]} From `{"commands": [...]}`, as the server writes it. */
  readCommands(plan) {
    return this.#engine.call("ft_js_read_plan", encoded(plan)).commands;
  }

  /** @type {(content: Uint8Array | ArrayBuffer) => Bitmap} */
  decodePng(content) {
    return this.#engine.call("ft_js_decode_png", content).bitmap;
  }

  /** @param {string} name */
  #image(name) {
    const image = this.#images.get(name);
    this.missingImage = image ? undefined : name;
    return image;
  }
}

/** @param {Files | undefined} files */
export function needed(files) {
  if (!files) {
    const reason = "this needs the module for files, which init({ files: false }) has left out";
    throw new ForetickError("not_found", "", reason);
  }
  return files;
}
