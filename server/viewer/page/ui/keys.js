// Runs commands from the keyboard.

import { commands, isAvailable } from "./commands.js";

/** @import { Viewer } from "../model/viewer.js" */

/**
 * Whether the focused control has its own use for a key.
 * @param {KeyboardEvent} event
 */
function belongsToControl({ target, key }) {
  if (!(target instanceof Element) || target.closest("dialog[open]")) {
    return true;
  }
  if (target.matches("input[type=number]")) {
    return key !== "Enter" && key !== "Escape";
  }
  return (
    target.matches("input[type=search]") ||
    (target.matches("input[type=range]") && key.startsWith("Arrow")) ||
    (target.matches("button, summary") && (key === " " || key === "Enter"))
  );
}

/** @param {Viewer} viewer */
export function bindKeys(viewer) {
  document.addEventListener("keydown", (event) => {
    // AltGr, which some layouts need for brackets, may come as Control and Alt together.
    const modified = event.metaKey || event.ctrlKey !== event.altKey;
    const letter = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const key = letter === "=" ? "+" : letter;
    const command = commands.find(({ keys }) => keys.includes(key));
    if (command && !modified && !belongsToControl(event) && isAvailable(viewer, command)) {
      event.preventDefault();
      viewer.perform(() => command.run(viewer, command.keys.indexOf(key), event.shiftKey));
    }
  });
}
