import { Context } from "./context.js";
import { ForetickError, unexpected, within } from "./error.js";
import { Files, needed } from "./files.js";
import { Client } from "./online/client.js";
import { Bookmark } from "./view.js";
import { Engine } from "./wasm/engine.js";
import { World } from "./world.js";

/**
 * @import { Content } from "./files.js"
 * @import { Bitmap, MaskInit, OptionsInit, Polygon, SettingsInit, SnapshotInit, Vec2, Vec2Init }
 *   from "./generated/types.js"
 * @import { ClientOptions } from "./online/client.js"
 */

/** @typedef {string | URL | Uint8Array | ArrayBuffer | WebAssembly.Module} WasmSource */

/**
 * @typedef {object} InitOptions
 * @property {WasmSource} [wasm] The engine. Give it for one with a game's rules compiled in.
 * @property {WasmSource | false} [files] The module for scenes, snapshot files and `connect`. False
 *   leaves it out.
 * @property {number} [maxMemory] The most bytes that each may grow to. Default and most: 2 GiB.
 */

/** @typedef {OptionsInit & { images?: Record<string, Uint8Array | ArrayBuffer> }} SceneOptions */

/**
 * How this platform finds and reads a file.
 * @typedef {{ resolve(path: string): URL, read(url: URL): Promise<Uint8Array> }} Platform
 */

const mostMemory = 2 ** 31;

/** @type {(location: string | URL, platform: Platform) => URL} */
const urlOf = (location, platform) =>
  location instanceof URL ? location : platform.resolve(location);

/** @type {(source: WasmSource, platform: Platform) => Promise<WebAssembly.Module>} */
async function compile(source, platform) {
  if (source instanceof WebAssembly.Module) {
    return source;
  }
  if (typeof source !== "string" && !(source instanceof URL)) {
    return WebAssembly.compile(/** @type {BufferSource} */ (source));
  }

  const url = urlOf(source, platform);
  const bytes = /** @type {BufferSource} */ (await platform.read(url));
  return WebAssembly.compile(bytes).catch((/** @type {Error} */ error) => {
    const reason = `is no module that can run here (${error.message})`;
    throw new ForetickError("damaged_data", url.href, reason);
  });
}

/** One engine, with its own memory. */
export class Foretick {
  #engine;
  #files;
  #platform;

  /**
   * @internal
   * @param {Platform} platform
   * @param {InitOptions} options
   */
  static async start(platform, { wasm, files, maxMemory = mostMemory }) {
    if (!(maxMemory > 0 && maxMemory <= mostMemory)) {
      throw within("maxMemory", unexpected(`a number of bytes up to ${mostMemory}`, maxMemory));
    }
    // Bundlers look for this very form.
    wasm ??= new URL("../foretick.wasm", import.meta.url);
    files ??= new URL("../foretick-files.wasm", import.meta.url);
    const [engineModule, filesModule] = await Promise.all([
      compile(wasm, platform),
      files === false ? undefined : compile(files, platform),
    ]);

    /** @type {Engine} */
    const engine = await Engine.instantiate(
      engineModule,
      {
        world: (pointer) => new World(engine, pointer),
        behave: (behavior, context) => Context.takeTurn(engine, behavior, context),
      },
      maxMemory,
    );
    const reader = filesModule && (await Files.instantiate(filesModule, maxMemory));
    return new Foretick(engine, reader, platform);
  }

  /**
   * @internal
   * @param {Engine} engine
   * @param {Files | undefined} files
   * @param {Platform} platform
   */
  constructor(engine, files, platform) {
    this.#engine = engine;
    this.#files = files;
    this.#platform = platform;

    /** The release, such as "0.2.0". */
    this.version = engine.text(engine.exports.ft_version());
    /** @type {number} Builds that share it agree bit for bit. */
    this.simulationRevision = engine.exports.ft_simulation_revision();

    const rules = engine.call("ft_js_compiled_rules");
    /** @type {{ name: string, version: string, behaviors: string[] } | undefined} Compiled in. */
    this.rules = rules.name === undefined ? undefined : rules;
  }

  /** The bytes that the engine's memory has grown to. It never shrinks. */
  get memoryBytes() {
    return this.#engine.bytes.length;
  }

  /**
   * @param {SettingsInit} [settings]
   * @param {OptionsInit} [options]
   * @returns {World}
   */
  createWorld(settings, options) {
    return this.#makeWorld("ft_world_create", settings, options);
  }

  /**
   * Continues bit for bit.
   * @param {SnapshotInit} snapshot
   * @param {OptionsInit} [options]
   * @returns {World}
   */
  restore(snapshot, options) {
    return this.#makeWorld("ft_world_restore", snapshot, options);
  }

  /**
   * Reads the content of a scene file or a snapshot file. `images` has the PNG files that its masks
   * name, under those names.
   * @param {Content} content
   * @param {SceneOptions} [options]
   * @returns {World}
   */
  parseScene(content, { images, ...options } = {}) {
    const behaviors = [...(this.rules?.behaviors ?? []), ...Object.keys(options.behaviors ?? {})];
    const reading = { behaviors, images, limits: options.limits };
    const { snapshot, kinds } = needed(this.#files).read(content, reading);
    return Object.assign(this.restore(snapshot, options), { kinds });
  }

  /**
   * The same from a URL or, in Node.js, a path. It also loads the images, relative to the scene.
   * @param {string | URL} location
   * @param {SceneOptions} [options]
   * @returns {Promise<World>}
   */
  async loadScene(location, options = {}) {
    const files = needed(this.#files);
    const url = urlOf(location, this.#platform);
    const content = await this.#platform.read(url);
    const images = { ...options.images };
    for (;;) {
      try {
        return this.parseScene(content, { ...options, images });
      } catch (error) {
        const name = files.missingImage;
        if (name === undefined || Object.hasOwn(images, name)) {
          throw error;
        }
        const path = name.split("/").map(encodeURIComponent).join("/");
        const value = await this.#platform.read(new URL(path, url));
        Object.defineProperty(images, name, { value, enumerable: true });
      }
    }
  }

  /**
   * The content of a snapshot file.
   * @param {SnapshotInit} snapshot
   * @returns {Uint8Array}
   */
  encodeSnapshot(snapshot) {
    return needed(this.#files).encodeSnapshot(snapshot);
  }

  /**
   * The solid pixels, for a mask.
   * @param {Uint8Array | ArrayBuffer} content
   * @returns {Bitmap}
   */
  decodePng(content) {
    return needed(this.#files).decodePng(content);
  }

  /**
   * The outline of a mask's largest region, within `tolerance` pixels, for a dynamic sprite.
   * @param {MaskInit} mask
   * @param {number} [tolerance]
   * @returns {Polygon}
   */
  trace(mask, tolerance = 1) {
    return this.#engine.call("ft_mask_trace", mask, tolerance);
  }

  /** A new one has seen nothing. */
  createBookmark() {
    return new Bookmark(this.#engine, this.#engine.call("ft_bookmark_create"));
  }

  /**
   * What that command's spawn is given.
   * @param {number} source
   * @param {number} sequence
   * @returns {number}
   */
  spawnedId(source, sequence) {
    return this.#engine.call("ft_js_spawned_id", source, sequence);
  }

  /**
   * Unlike Math.cos and Math.sin, it is the same everywhere.
   * @param {number} angle
   * @returns {Vec2}
   */
  directionOf(angle) {
    return this.#engine.call("ft_direction_of", angle);
  }

  /**
   * Unlike Math.atan2, it is the same everywhere.
   * @param {Vec2Init} vector
   * @returns {number}
   */
  angleOf(vector) {
    return this.#engine.call("ft_angle_of", vector);
  }

  /**
   * Joins a world on a server.
   * @param {ClientOptions} options
   * @returns {Promise<Client>}
   */
  async connect(options) {
    return Client.join(this, needed(this.#files), options);
  }

  /**
   * @param {string} maker
   * @param {unknown} start
   * @param {OptionsInit} [options]
   */
  #makeWorld(maker, start, options) {
    const withRules = { ...options, behaviors: options?.behaviors ?? {} };
    return new World(this.#engine, this.#engine.call(maker, start, withRules));
  }
}
