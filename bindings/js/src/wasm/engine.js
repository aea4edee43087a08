import { ForetickError } from "../error.js";
import api from "../generated/api.js";
import { Call } from "./call.js";
import { Callbacks } from "./callbacks.js";
import { Heap } from "./heap.js";

/** @import { ErrorCode } from "../error.js" */
/** @import { World } from "../world.js" */

/**
 * What a module needs of the classes that wrap it.
 *
 * @typedef {object} Host
 * @property {(pointer: number) => World} world Takes over a handle.
 * @property {(behavior: Function, context: number) => void} behave Gives a behaviour its turn.
 * @property {(name: string) => Uint8Array | undefined} [image] A file that a scene names.
 */

const statuses = /** @type {{ values: string[] }} */ (api.layouts.status).values;
const shortBuffer = statuses.indexOf("short_buffer");

/** One instance of a .wasm file, with its own memory. */
export class Engine extends Heap {
  callbacks = new Callbacks();

  /** Reading the clock makes garbage, so it stands still until something needs it. */
  isTimed = false;

  /** @type {Call[]} One for each depth. */
  #calls = [];
  #depth = 0;

  /** @type {unknown} What a callback last threw, during the call that is under way. */
  #thrown;

  /**
   * @param {WebAssembly.Module} module
   * @param {Host} host
   * @param {number} maxBytes
   */
  static async instantiate(module, host, maxBytes) {
    /** @type {Engine} */
    let engine; // eslint-disable-line prefer-const
    const imports = {
      foretick: {
        now: () => (engine?.isTimed ? performance.now() : 0),
        behave: /** @type {(callback: number, context: number) => number} */ (
          (callback, context) => engine.#behave(callback, context >>> 0)
        ),
        stop: /** @param {number} callback */ (callback) => engine.#askToStop(callback),
        image: /** @type {(name: number, size: number) => number} */ (
          (name, size) => engine.#lendImage(name, size)
        ),
      },
      env: { emscripten_notify_memory_growth: () => engine?.renewViews() },
      wasi_snapshot_preview1: noSystem(module),
    };
    const { exports } = await WebAssembly.instantiate(module, imports);
    engine = new Engine(exports, host, maxBytes);
    return engine;
  }

  /**
   * @param {Record<string, any>} exports
   * @param {Host} host
   * @param {number} maxBytes
   */
  constructor(exports, host, maxBytes) {
    super(exports);
    this.host = host;
    /** For a timeline or a rollout, whose native defaults could take all of this memory. */
    this.defaultBudget = Math.floor(maxBytes / 4);
    exports._initialize();
    exports.ft_js_limit_memory(maxBytes);
    this.renewViews();
  }

  /**
   * Calls a function of the C API with its inputs, and returns its outputs. See `Parameter`.
   * @param {string} name
   * @param {unknown} [a]
   * @param {unknown} [b]
   * @param {unknown} [c]
   * @param {unknown} [d]
   * @param {unknown} [e]
   * @returns {any}
   */
  call(name, a, b, c, d, e) {
    const parameters = api.functions[name];
    const call = (this.#calls[this.#depth++] ??= new Call(this));
    const mark = this.mark();
    try {
      call.prepare(parameters, a, b, c, d, e);
      let status;
      while ((status = call.make(this.exports[name])) === shortBuffer) {
        call.enlargeBuffer();
      }
      if (status !== 0) {
        throw this.#lastError(status);
      }
      return call.collect(parameters);
    } finally {
      call.forget();
      this.release(mark);
      if (--this.#depth === 0) {
        this.#thrown = undefined;
      }
    }
  }

  /**
   * @param {(() => boolean) | undefined} stop
   * @returns {number} What the module knows it by.
   */
  stopCheck(stop) {
    if (!stop) {
      return 0;
    }
    this.isTimed = true; // It is asked once a millisecond.
    return this.callbacks.numberOf(stop);
  }

  /** Those that the call which is under way has met, and their handles. */
  get bitmaps() {
    return (this.#calls[this.#depth - 1].bitmaps ??= new Map());
  }

  /** @param {number | { engine: Engine, pointer: number }} handle */
  pointerOf(handle) {
    if (typeof handle === "number") {
      return handle;
    }
    if (handle?.engine !== this) {
      throw new ForetickError("bad_handle", "", "is not an object that this init() has made");
    }
    return handle.pointer;
  }

  /** @param {number} status */
  #lastError(status) {
    const field = this.text(this.exports.ft_error_field());
    const reason = this.text(this.exports.ft_error_message()).slice(field ? field.length + 2 : 0);
    const error = new ForetickError(/** @type {ErrorCode} */ (statuses[status]), field, reason);
    if (this.#thrown !== undefined) {
      error.cause = this.#thrown;
    }
    return error;
  }

  // Nothing may be thrown through the module, which would skip the engine's own clean-up.

  /**
   * @param {number} callback
   * @param {number} context
   */
  #behave(callback, context) {
    try {
      this.host.behave(this.callbacks.get(callback), context);
      return 0;
    } catch (error) {
      this.#thrown = error;
      return this.#fail(error);
    }
  }

  /** @param {unknown} error */
  #fail(error) {
    if (error instanceof ForetickError && error.code === "out_of_memory") {
      return statuses.indexOf(error.code);
    }
    try {
      const message = error instanceof Error ? error.message : "threw what is no Error";
      return this.exports.ft_fail(this.borrowText(message.replaceAll("\0", "")));
    } catch {
      return statuses.indexOf("out_of_memory");
    }
  }

  /** @param {number} callback */
  #askToStop(callback) {
    try {
      return Boolean(this.callbacks.get(callback)());
    } catch (error) {
      this.#thrown = error;
      return true;
    }
  }

  /**
   * @param {number} name
   * @param {number} size Where to put that of the image.
   * @returns {number} Its address, or 0.
   */
  #lendImage(name, size) {
    const bytes = this.host.image?.(this.text(name));
    this.setWord(size, bytes?.length ?? 0);
    try {
      return bytes ? this.borrowBytes(bytes) : 0;
    } catch {
      return 0; // With a size, this says that there is no memory for it.
    }
  }
}

/**
 * The C library names a few system calls, for printing and the like. Each fails.
 * @param {WebAssembly.Module} module
 */
function noSystem(module) {
  const notImplemented = 52;
  const names = WebAssembly.Module.imports(module).map(({ name }) => name);
  return Object.fromEntries(names.map((name) => [name, () => notImplemented]));
}
