// The list of keys and gestures.

import { commands } from "./commands.js";
import { setRows } from "./dom.js";

/** @type {Record<string, string>} */
const keyNames = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

const gestures = [
  { term: "Click or tap", value: "Select" },
  { term: "Drag from an entity", value: "Aim or move it, finely with Shift" },
  { term: "Drag elsewhere, or right-drag", value: "Pan" },
  { term: "Wheel or pinch", value: "Zoom" },
];

/** @type {(key: string) => string} */
const nameOfKey = (key) => keyNames[key] ?? (key.length === 1 ? key.toUpperCase() : key);

export function fillHelp() {
  const keyRows = commands.map(({ keys, help }) => ({
    term: keys.map(nameOfKey).join(" "),
    value: help,
  }));
  setRows("keys", [...gestures, ...keyRows]);
}
