// Everything that a key or a button does.

import { playOrPause, restart, step } from "../model/controls.js";
import { add, scaled } from "../model/geometry.js";
import { submit } from "../model/submission.js";
import { dialog, input } from "./dom.js";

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

/** What an arrow key does to a shot's speed, direction or place. */
const coarseNudge = { factor: 1.05, degrees: 1, pixels: 5 };
const fineNudge = { factor: 1.005, degrees: 0.05, pixels: 0.5 };

const arrowDirections = [
  { x: -1, y: 0 },
  { x: 1, y: 0 },
  { x: 0, y: -1 },
  { x: 0, y: 1 },
];

const tools = /** @type {const} */ (["aim", "move"]);
export const overlays = /** @type {const} */ (["paths", "grid", "contacts"]);

/**
 * @param {Viewer} viewer
 * @param {number} key Left, right, up or down.
 * @param {boolean} fine
 */
function steer(viewer, key, fine) {
  const { shot, camera } = viewer;
  const { x, y } = arrowDirections[key];
  const nudge = fine ? fineNudge : coarseNudge;
  if (shot?.aimed) {
    // No factor would move a speed of 0.
    const speed = y < 0 && shot.speed === 0 ? panPixels / camera.scale : shot.speed;
    shot.steer(speed * nudge.factor ** -y, shot.degrees + x * camera.ySign * nudge.degrees);
  } else if (shot?.place) {
    const pixel = add(camera.toScreen(shot.place), scaled({ x, y }, nudge.pixels));
    shot.moveTo(camera.toWorld(pixel));
  } else {
    viewer.pan({ x: -x * panPixels, y: -y * panPixels });
  }
}

/** @type {Command[]} */
export const commands = [
  { keys: [" "], buttons: ["play"], help: "Play or pause", run: playOrPause },
  { keys: ["."], buttons: ["step"], help: "Step one tick", run: step },
  { keys: ["r"], buttons: ["restart"], help: "Restart the scene", run: restart },
  {
    keys: ["[", "]"],
    help: "Scrub back or ahead",
    run: (viewer, key) => (viewer.clock.offset += key ? 1 : -1),
  },
  {
    keys: ["0"],
    buttons: ["now"],
    help: "Back to the present",
    run: (viewer) => (viewer.clock.offset = 0),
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

/** @type {(viewer: Viewer, command: Command) => boolean} */
export const isAvailable = ({ session }, { offline = false }) => offline || session.live;
