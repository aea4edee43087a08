// Everything that a key or a button does.

import { dialog, element, input, setRows } from "./dom.js";

/** @import { Viewer } from "../model/viewer.js" */

/**
 * @typedef {object} Command
 * @property {string[]} keys Values of `KeyboardEvent.key`, with letters in lower case.
 * @property {string[]} [buttons] For each key, the id of a button that does the same.
 * @property {string} help
 * @property {(viewer: Viewer, key: number, shift: boolean) => unknown} run
 */

const zoomStep = 1.4;
const panPixels = 60;
const overlays = /** @type {const} */ (["paths", "grid", "contacts"]);

/** @type {Record<string, string>} */
const keyNames = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/**
 * @param {Viewer} viewer
 * @param {number} key Left, right, up or down.
 * @param {boolean} fine
 */
function steer({ shot, camera }, key, fine) {
  const [x, y] = [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ][key];
  if (shot) {
    const speed = y < 0 && shot.speed === 0 ? panPixels / camera.scale : shot.speed;
    shot.set(
      speed * (fine ? 1.005 : 1.05) ** -y,
      shot.degrees + x * camera.ySign * (fine ? 0.05 : 1),
    );
  } else {
    camera.pan({ x: -x * panPixels, y: -y * panPixels });
  }
}

/** @type {Command[]} */
const commands = [
  { keys: [" "], buttons: ["play"], help: "Play or pause", run: (viewer) => viewer.playOrPause() },
  { keys: ["."], buttons: ["step"], help: "Step one tick", run: (viewer) => viewer.step() },
  {
    keys: ["[", "]"],
    help: "Scrub back or ahead",
    run: (viewer, key) => (viewer.offset += key ? 1 : -1),
  },
  {
    keys: ["0"],
    buttons: ["now"],
    help: "Back to the present",
    run: (viewer) => (viewer.offset = 0),
  },
  {
    keys: ["n", "p"],
    help: "Select the next or previous entity",
    run: (viewer, key) => viewer.selectNext(key ? -1 : 1),
  },
  {
    keys: ["/"],
    help: "Find an entity",
    run: () => {
      input("find-text").focus();
      input("find-text").select();
    },
  },
  { keys: ["a"], help: "Try a velocity on the selection", run: (viewer) => viewer.aim() },
  {
    keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
    help: "Aim, finely with Shift; or pan",
    run: steer,
  },
  {
    keys: ["Enter"],
    buttons: ["submit"],
    help: "Submit; with Shift, play too",
    run: (viewer, _, shift) => viewer.submit(shift),
  },
  {
    keys: ["Escape"],
    buttons: ["cancel"],
    help: "Cancel, or select nothing",
    run: (viewer) => (viewer.shot ? (viewer.shot = null) : viewer.select(0)),
  },
  {
    keys: ["-", "+"],
    buttons: ["zoom-out", "zoom-in"],
    help: "Zoom",
    run: (viewer, key) => viewer.camera.zoom(key ? zoomStep : 1 / zoomStep),
  },
  { keys: ["f"], buttons: ["fit"], help: "Fit", run: (viewer) => viewer.fit() },
  {
    keys: ["t", "g", "c"],
    buttons: [...overlays],
    help: "Show paths, the grid or contacts",
    run: ({ shows }, key) => (shows[overlays[key]] = !shows[overlays[key]]),
  },
  { keys: ["?"], buttons: ["show-help"], help: "This list", run: () => dialog("help").showModal() },
];

const gestures = [
  { term: "Click", value: "Select" },
  { term: "Drag from an entity", value: "Try a velocity, finely with Shift" },
  { term: "Drag elsewhere, or right-drag", value: "Pan" },
  { term: "Wheel", value: "Zoom" },
];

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
    target.matches("input[type=search], select") ||
    (target.matches("input[type=range]") && key.startsWith("Arrow")) ||
    (target.matches("button, summary") && (key === " " || key === "Enter"))
  );
}

/** @param {Viewer} viewer */
function bindKeys(viewer) {
  document.addEventListener("keydown", (event) => {
    // AltGr, which some layouts need for brackets, may come as Control and Alt together.
    const modified = event.metaKey || event.ctrlKey !== event.altKey;
    const letter = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const key = letter === "=" ? "+" : letter;
    const command = commands.find(({ keys }) => keys.includes(key));
    if (command && !modified && !belongsToControl(event) && viewer.session.status) {
      event.preventDefault();
      viewer.perform(() => command.run(viewer, command.keys.indexOf(key), event.shiftKey));
    }
  });
}

/** A clicked button would keep Space and Enter for itself. One that is reached by Tab still does. */
function keepFocusOffClickedButtons() {
  document.querySelectorAll("button:not(dialog *), summary").forEach((button) => {
    button.addEventListener("pointerup", () => element("canvas").focus({ preventScroll: true }));
  });
}

/** @param {Viewer} viewer */
export function bindCommands(viewer) {
  bindKeys(viewer);
  keepFocusOffClickedButtons();

  const buttons = commands.flatMap(({ buttons: ids = [], run }) =>
    ids.map((id, key) => {
      element(id).addEventListener("click", () => viewer.perform(() => run(viewer, key, false)));
      return element(id);
    }),
  );
  element("submit-and-play").addEventListener("click", () =>
    viewer.perform(() => viewer.submit(true)),
  );
  element("close-help").addEventListener("click", () => dialog("help").close());

  const keyRows = commands.map(({ keys, help }) => ({
    term: keys
      .map((key) => keyNames[key] ?? key.replace(/^[a-z]$/, (l) => l.toUpperCase()))
      .join(" "),
    value: help,
  }));
  setRows("keys", [...gestures, ...keyRows]);

  viewer.renderers.push(() => {
    buttons.forEach((button) => button.toggleAttribute("disabled", !viewer.session.status));
    overlays.forEach((name) => (element(name).ariaPressed = String(viewer.shows[name])));
  });
}
