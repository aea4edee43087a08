// What the engine sees: its grid and its contacts.

import { ink, levelColour } from "../model/palette.js";

/** @import { Inspection } from "../service/messages.js" */
/** @import { Pen } from "./pen.js" */

const normalPixels = 12;

/** @type {(pen: Pen, inspection: Inspection) => void} */
export function drawGrid(pen, { levels, cells }) {
  levels.forEach(({ cellSize }, level) => {
    const colour = levelColour(level);
    const tiny = cellSize * pen.camera.scale < 6;
    const style = tiny
      ? { colour, fill: 0.45, line: 0 }
      : { colour, fill: 0.08, line: 0.6, width: 1 };
    for (const cell of cells) {
      if (cell.level === level) {
        pen.rectangle(cell, style);
      }
    }
  });
}

/** @type {(pen: Pen, inspection: Inspection) => void} */
export function drawContacts(pen, { contacts }) {
  const colour = ink.contact;
  const few = contacts.length < 1000;
  for (const { point, normal } of contacts) {
    if (few) {
      const tip = { x: normal.x * normalPixels, y: normal.y * normalPixels * pen.camera.ySign };
      pen.glyph(point, [[{ x: 0, y: 0 }, tip]], { colour });
    }
    pen.disc(point, few ? 3 : 1.5, { colour, fill: 1, line: 0 });
  }
}
