// Everything that a key or a button does.

import { playOrPause, restart, step, submit } from "../model/controls.js";
import { add, scaled } from "../model/geometry.js";
import { dialog, element, input, setRows } from "./dom.js";

/** @import { Viewer } from "../model/viewer.js" */

/**
 * @typedef {object} Command
 * @property {string[]} keys Values of `KeyboardEvent.key`, with letters in lower case.
 * @property {string[]} [buttons] For each key, the id of a button that does the same.
 * @property {string} help
 * @property {boolean} [offline] It works without the world.
 * @property {(viewer: Viewer, key: number, shift: boolean) => unknown} run
 */

const zoomStep = 1.4;
const panPixels = 60;
const tools = /** @type {const} */ (["aim", "move"]);
const overlays = /** @type {const} */ (["paths", "grid", "contacts"]);

/** @type {Record<string, string>} */
const keyNames = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/**
 * @param {Viewer} viewer
 * @param {number} key Left, right, up or down.
 * @param {boolean} fine
 */
function steer(viewer, key, fine) {
  const { shot, camera } = viewer;
  const [x, y] = [
    [-1, 0],
    [1, 0],
    [0, -1],
    [0, 1],
  ][key];
  if (shot?.aimed) {
    const speed = y < 0 && shot.speed === 0 ? panPixels / camera.scale : shot.speed;
    shot.steer(
      speed * (fine ? 1.005 : 1.05) ** -y,
      shot.degrees + x * camera.ySign * (fine ? 0.05 : 1),
    );
  } else if (shot?.place) {
    const pixel = add(camera.toScreen(shot.place), scaled({ x, y }, fine ? 0.5 : 5));
    shot.place = camera.toWorld(pixel);
  } else {
    viewer.pan({ x: -x * panPixels, y: -y * panPixels });
  }
}

/** @type {Command[]} */
const commands = [
  { keys: [" "], buttons: ["play"], help: "Play or pause", run: playOrPause },
  { keys: ["."], buttons: ["step"], help: "Step one tick", run: step },
  { keys: ["r"], buttons: ["restart"], help: "Restart the scene", run: restart },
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
  {
    keys: ["l"],
    buttons: ["follow"],
    help: "Follow the selection",
    run: (viewer) => (viewer.following = !viewer.following && viewer.selected !== 0),
  },
  {
    keys: ["v", "m"],
    buttons: [...tools],
    help: "Make a drag try a velocity, or move",
    run: (viewer, key) => (viewer.tool = tools[key]),
  },
  { keys: ["a"], help: "Try a velocity on the selection", run: (viewer) => viewer.aim() },
  {
    keys: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
    help: "Adjust a what-if, finely with Shift; or pan",
    run: steer,
  },
  {
    keys: ["Enter"],
    help: "Submit; with Shift, play too",
    run: (viewer, _, shift) => submit(viewer, shift),
  },
  {
    keys: ["Escape"],
    buttons: ["cancel"],
    help: "Cancel, or select nothing",
    offline: true,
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
  {
    keys: ["?"],
    buttons: ["show-help"],
    help: "This list",
    offline: true,
    run: () => dialog("help").showModal(),
  },
];

const gestures = [
  { term: "Click or tap", value: "Select" },
  { term: "Drag from an entity", value: "Aim or move it, finely with Shift" },
  { term: "Drag elsewhere, or right-drag", value: "Pan" },
  { term: "Wheel or pinch", value: "Zoom" },
];

/** @type {(viewer: Viewer, command: Command) => boolean} */
const isAvailable = ({ session }, { offline = false }) => offline || session.live;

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
function bindKeys(viewer) {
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

/**
 * A clicked button would keep Space and Enter for itself, and a slider the arrows. One that is
 * reached by Tab still does.
 */
function keepFocusOffClickedControls() {
  for (const control of document.querySelectorAll("button:not(dialog *), summary, [type=range]")) {
    control.addEventListener("pointerup", () => element("canvas").focus({ preventScroll: true }));
  }
}

/** @param {Viewer} viewer */
function renderControls(viewer) {
  const { session, shows, tool, following } = viewer;
  for (const command of commands) {
    const isOff = !isAvailable(viewer, command);
    command.buttons?.forEach((id) => element(id).toggleAttribute("disabled", isOff));
  }
  for (const id of ["find-text", "scrubber", "ahead"]) {
    element(id).toggleAttribute("disabled", !session.live);
  }
  element("restart").hidden = !session.info?.canRestart;

  const pressed = { aim: tool === "aim", move: tool === "move", follow: following };
  overlays.forEach((name) => (element(name).ariaPressed = String(shows[name])));
  Object.entries(pressed).forEach(([id, is]) => (element(id).ariaPressed = String(is)));
}

/** @param {Viewer} viewer */
export function bindCommands(viewer) {
  bindKeys(viewer);
  keepFocusOffClickedControls();

  /** @type {(id: string, action: () => unknown) => void} */
  const onClick = (id, action) =>
    element(id).addEventListener("click", () => viewer.perform(action));
  for (const { buttons = [], run } of commands) {
    buttons.forEach((id, key) => onClick(id, () => run(viewer, key, false)));
  }
  onClick("submit", () => submit(viewer, false));
  onClick("submit-and-play", () => submit(viewer, true));

  const keyRows = commands.map(({ keys, help }) => ({
    term: keys
      .map((key) => keyNames[key] ?? key.replace(/^[a-z]$/, (l) => l.toUpperCase()))
      .join(" "),
    value: help,
  }));
  setRows("keys", [...gestures, ...keyRows]);

  viewer.renderers.push(() => renderControls(viewer));
}
