/** @import { Engine } from "./wasm/engine.js" */

/** @type {FinalizationRegistry<{ engine: Engine, pointer: number }>} */
const unreachable = new FinalizationRegistry(({ engine, pointer }) =>
  engine.exports.ft_free(pointer),
);

/** Something that lives in the module's memory. */
export class Handle {
  /**
   * @internal
   * @param {Engine} engine
   * @param {number} pointer
   * @param {boolean} [isOwned]
   */
  constructor(engine, pointer, isOwned = true) {
    /** @internal */
    this.engine = engine;
    /** @internal */
    this.pointer = pointer;
    if (isOwned) {
      unreachable.register(this, { engine, pointer }, this);
    }
  }

  /**
   * Gives its memory back now. Otherwise the garbage collector does, which cannot see how much that
   * is and may come late. Any later use is an error.
   */
  free() {
    if (unreachable.unregister(this)) {
      this.engine.exports.ft_free(this.pointer);
    }
  }
}
