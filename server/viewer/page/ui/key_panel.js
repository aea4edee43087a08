// The key to the marks, drawn with the picture's own pen and colours.

import { coilBetween } from "../canvas/joints.js";
import { Pen } from "../canvas/pen.js";
import { cross, entityStyle, ghostStyle, styles } from "../canvas/styles.js";
import { Camera } from "../model/camera.js";
import { areaAround } from "../model/geometry.js";
import { ink, Palette } from "../model/palette.js";
import { element } from "./dom.js";

/** @import { Style } from "../canvas/pen.js" */

/** @typedef {(pen: Pen) => void} Stroke */

const size = { width: 44, height: 20 };
const body = { colour: new Palette().colourOf("default"), motion: "dynamic" };
const sensor = { ...body, sensor: true };
const scenery = { colour: ink.scenery, motion: "static" };

/** @param {number} x */
const at = (x) => ({ x, y: 0 });

/** @type {(x: number, radius: number, style: Style) => Stroke} */
const disc = (x, radius, style) => (pen) => pen.disc(at(x), radius, style);

/** @type {(end: number, style: Style) => Stroke} */
const line = (end, style) => (pen) => pen.glyph(at(0), [[at(-18), at(end)]], style);

/** @type {(half: number, style: Style) => Stroke} */
const square = (half, style) => (pen) =>
  pen.rectangle(areaAround(at(0), { x: half, y: half }), style);

/** @type {(style: Style) => Stroke[]} */
const pathAndGhost = (style) => [line(12, style), disc(12, 7, ghostStyle(style))];

/** @type {[string, ...Stroke[]][]} */
const marks = [
  ["Can move. Each layer has a colour", disc(0, 7, entityStyle(body, false))],
  ["Static", square(7, entityStyle(scenery, false))],
  [
    "Sensor, small or large",
    disc(-13, 5, entityStyle(sensor, false)),
    disc(8, 8, entityStyle(sensor, true)),
  ],
  ["Predicted path", line(18, { colour: body.colour, line: 0.45, width: 1 })],
  ["The selection's, and where it ends", ...pathAndGhost(styles.forecast)],
  ["Hit", disc(0, 3, styles.hit)],
  ["Destroyed, or broken", (pen) => pen.glyph(at(0), cross, styles.loss)],
  [
    "Velocity to try. Drag its ring",
    (pen) => pen.arrow(at(-18), at(11), styles.arrow),
    disc(11, 9, styles.handle),
  ],
  ["Path with the what-if", ...pathAndGhost(styles.shotPath)],
  ["Path without it", line(18, styles.replaced)],
  ["Affected by it", disc(0, 7, entityStyle(body, false)), disc(0, 7, styles.affected)],
  ["Hinge, axle or pulley wheel", disc(0, 3.5, { colour: ink.joint })],
  ["Weld or slider", square(3, { colour: ink.joint })],
  ["Rod", line(18, { colour: ink.joint, width: 2 })],
  ["Rope or gear", line(18, { colour: ink.joint, width: 2, dashed: true })],
  [
    "Spring",
    (pen) => pen.glyph(at(0), [coilBetween(at(-18), at(18))], { colour: ink.joint, width: 2 }),
  ],
  ["Bounds that bounce", line(18, styles.walls)],
  ["Bounds that wrap or destroy", line(18, styles.openBounds)],
  ["Contact point", disc(0, 2.5, { colour: ink.contact, fill: 1, line: 0 })],
];

export function fillKeyPanel() {
  const camera = Object.assign(new Camera(), size, { scale: 1 });
  for (const [meaning, ...strokes] of marks) {
    const sample = document.createElement("canvas");
    const pen = new Pen(sample, camera);
    pen.clear(ink.floor);
    strokes.forEach((stroke) => stroke(pen));

    const row = document.createElement("li");
    row.append(sample, meaning);
    element("key-marks").append(row);
  }
}
