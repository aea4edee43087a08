// The same colours, given out in the same way, as in draw/palette.cpp.
const swatches = new Map([
  ["default", "#74d0f1"],
  ["orange", "#ffa94d"],
  ["green", "#69db7c"],
  ["pink", "#f783ac"],
  ["violet", "#b197fc"],
  ["yellow", "#ffe066"],
  ["teal", "#38d9b9"],
  ["red", "#ff6b6b"],
  ["blue", "#5c9dff"],
  ["lime", "#c0eb75"],
]);
const colours = [...swatches.values()];

export const ink = {
  backdrop: "#0d1117",
  floor: "#151c28",
  bounds: "#46536b",
  scenery: "#93a4bf",
  label: "#aab6cc",
  forecast: "#ffffff",
  shot: "#ffd43b",
  hit: "#fff3bf",
  loss: "#ff6b6b",
  joint: "#e3c19b",
  contact: "#ff5fd2",
};

/** @type {(level: number) => string} */
export const levelColour = (level) => colours[(2 + level) % colours.length];

/** Gives each layer a colour of its own while any is free. */
export class Palette {
  /** @type {Map<string, string>} */
  #given = new Map();

  /**
   * A layer that is named for a colour gets that one.
   * @param {string} layer
   */
  colourOf(layer) {
    const colour =
      this.#given.get(layer) ??
      swatches.get(layer) ??
      colours.slice(1).find((free) => ![...this.#given.values()].includes(free)) ??
      colours[this.#given.size % colours.length];
    this.#given.set(layer, colour);
    return colour;
  }
}
