// How each mark is painted, both in the picture and in the key to it.

import { ink } from "../model/palette.js";

/** @import { Style } from "./pen.js" */

/** @satisfies {Record<string, Style>} */
export const styles = {
  forecast: { colour: ink.forecast, line: 0.9, width: 1.75 },
  /** The forecast that a shot would replace. */
  replaced: { colour: ink.forecast, line: 0.45, dashed: true },
  shotPath: { colour: ink.shot, width: 2 },
  affectedPath: { colour: ink.shot, line: 0.6, width: 1.5 },
  affected: { colour: ink.shot, width: 2.5 },
  arrow: { colour: ink.shot, width: 3.5 },
  handle: { colour: ink.shot, line: 0.8, dashed: true },
  hit: { colour: ink.hit, fill: 1, line: 0 },
  loss: { colour: ink.loss, width: 2.5 },
  walls: { colour: ink.bounds, width: 2 },
  openBounds: { colour: ink.bounds, width: 1, dashed: true },
};

export const cross = [-1, 1].map((slope) => [
  { x: -5, y: -5 * slope },
  { x: 5, y: 5 * slope },
]);

/**
 * @param {{colour: string, motion: string, sensor?: boolean}} look
 * @param {boolean} isLarge Dashes would not show on a small sensor.
 * @returns {Style}
 */
export function entityStyle({ colour, sensor, motion }, isLarge) {
  if (sensor) {
    return { colour, fill: 0.12, line: 0.9, dashed: isLarge };
  }
  return motion === "static" ? { colour, fill: 0.22, line: 0.7 } : { colour, fill: 0.7 };
}

/**
 * For an entity where its path ends.
 * @type {(path: Style) => Style}
 */
export const ghostStyle = ({ colour, line }) => ({ colour, fill: 0.14, line });
