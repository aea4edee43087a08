import { distance, imagesOf, rotated, scaled, subtract } from "../model/geometry.js";

/** @import { Vec } from "../model/geometry.js" */
/** @import { Outline } from "../model/outline.js" */
/** @import { Viewer } from "../model/viewer.js" */

/** An entity that reaches fewer pixels than this is too small to be hit. */
const speckPixels = 3;

const probe = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/**
 * 0 if a point is inside an outline, 1 if it is within `slack` of it, and otherwise Infinity.
 * @param {Outline} outline
 * @param {Vec} local
 * @param {number} slack
 */
function missOf({ pieces, unit }, local, slack) {
  const { x, y } = scaled(local, 1 / unit);
  if (pieces.some(({ path, open }) => !open && probe.isPointInPath(path, x, y))) {
    return 0;
  }
  probe.lineWidth = (2 * slack) / unit;
  probe.lineJoin = probe.lineCap = "round";
  return pieces.some(({ path }) => probe.isPointInStroke(path, x, y)) ? 1 : Infinity;
}

/**
 * The id of the entity at a pixel, or 0. What moves wins over what is static, then a hit over a
 * near miss, and then the nearer origin.
 * @param {Viewer} viewer
 * @param {Vec} pixel
 * @param {number} slackPixels How far beside an entity the pixel may be.
 */
export function pick({ camera, catalog, frame, torus }, pixel, slackPixels) {
  const point = camera.toWorld(pixel);
  const slack = slackPixels / camera.scale;
  let best = { id: 0, rank: Infinity, away: 0 };

  for (const { look, rows } of catalog.sort(frame).groups) {
    const { outline, motion } = look;
    for (const row of rows) {
      for (const position of imagesOf(frame.position(row), outline.reach, torus)) {
        const away = distance(point, position);
        if (away > outline.reach + slack) {
          continue;
        }
        const local = rotated(subtract(point, position), -frame.body(row).angle);
        const isSpeck = outline.reach * camera.scale < speckPixels;
        const rank = (isSpeck ? 1 : missOf(outline, local, slack)) + (motion === "static" ? 2 : 0);
        if (rank < best.rank || (rank === best.rank && away < best.away)) {
          best = { id: frame.id(row), rank, away };
        }
      }
    }
  }
  return best.id;
}
