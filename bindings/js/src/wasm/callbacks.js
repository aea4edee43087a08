/** The functions that a module may call, which it knows by number. It keeps each for good. */
export class Callbacks {
  /** @type {Function[]} */
  #functions = [];
  /** @type {Map<Function, number>} */
  #numbers = new Map();

  /**
   * From 1 up.
   * @param {Function} callback
   */
  numberOf(callback) {
    const number = this.#numbers.get(callback) ?? this.#functions.push(callback);
    this.#numbers.set(callback, number);
    return number;
  }

  /** @param {number} number */
  get(number) {
    return this.#functions[number - 1];
  }
}
