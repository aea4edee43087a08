/** @typedef {{ run: number, jump: number, duck: number, punch: number }} Pad */

const keys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space"];

/** @type {Set<string>} */
const held = new Set();

/** @param {string} key */
const level = (key) => (held.has(key) ? 1 : 0);

/** @returns {Pad} The inputs that rules.cpp reads. */
export const readPad = () => ({
  run: level("ArrowRight") - level("ArrowLeft"),
  jump: level("ArrowUp"),
  duck: level("ArrowDown"),
  punch: level("Space"),
});

/** @param {() => void} changed */
export function watchPad(changed) {
  /** @param {KeyboardEvent} event */
  function note(event) {
    if (!keys.includes(event.code)) {
      return;
    }
    event.preventDefault();
    if (!event.repeat) {
      held[event.type === "keydown" ? "add" : "delete"](event.code);
      changed();
    }
  }
  addEventListener("keydown", note);
  addEventListener("keyup", note);

  // A key that is let go in the other player's window is never reported here.
  addEventListener("blur", () => {
    held.clear();
    changed();
  });
}
