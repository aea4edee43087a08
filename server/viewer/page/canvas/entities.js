import { imagesOf, rotated, sizeOf } from "../model/geometry.js";
import { ink } from "../model/palette.js";

/** @import { Group, Look } from "../model/catalog.js" */
/** @import { Viewer } from "../model/viewer.js" */
/** @import { Pose } from "../service/messages.js" */
/** @import { Pen, Style } from "./pen.js" */

/** With more entities than this, small ones lose their rims, which cost the most to draw. */
const crowd = 1000;

/** Reaches, in pixels, below which an entity is a speck, and is small. */
const speckReach = 1.5;
const crowdedSpeckReach = 3;
const smallReach = 12;

/** @type {(look: Look) => Style} */
function styleOf({ colour, sensor, motion }) {
  if (sensor) {
    return { colour, fill: 0.1, line: 0.9, dashed: true };
  }
  return motion === "static" ? { colour, fill: 0.22, line: 0.7 } : { colour, fill: 0.7 };
}

/**
 * A square stands for each: at this size it looks the same, and is many times as quick.
 * @param {Pen} pen
 * @param {Viewer} viewer
 * @param {Group} group
 */
function drawSpecks(pen, { frame, camera }, { look, rows }) {
  const size = sizeOf(look.outline.box);
  const side = Math.max(0.9 * Math.sqrt(size.x * size.y) * camera.scale, 1.5);
  pen.setFill(look.colour, look.motion === "static" ? 0.5 : 0.9);
  for (const row of rows) {
    const { x, y } = camera.toScreen(frame.position(row));
    pen.context.fillRect(x - side / 2, y - side / 2, side, side);
  }
}

/**
 * Shows how far a disc has turned.
 * @param {Pen} pen
 * @param {Pose} pose
 * @param {number} radius Pixels.
 */
function drawSpoke(pen, { position, angle }, radius) {
  const ends = [0.55, 0.85].map((share) =>
    rotated({ x: share * radius, y: 0 }, angle * pen.camera.ySign),
  );
  pen.glyph(position, [ends], { colour: ink.floor, line: 0.45, width: 1.5 });
}

/**
 * @param {Pen} pen
 * @param {Viewer} viewer
 * @param {Group} group
 */
export function drawGroup(pen, viewer, group) {
  const { frame, camera, torus } = viewer;
  const { outline, motion } = group.look;
  const reach = outline.reach * camera.scale;
  const crowded = frame.count > crowd;
  if (reach < (crowded ? crowdedSpeckReach : speckReach)) {
    drawSpecks(pen, viewer, group);
    return;
  }

  const style = styleOf(group.look);
  const plain = crowded && reach < smallReach && !outline.pieces.some((piece) => piece.open);
  pen.setFill(style.colour, Math.max(style.fill ?? 0, 0.4));
  for (const row of group.rows) {
    const body = frame.body(row);
    for (const position of imagesOf(body.position, outline.reach, torus)) {
      const { x, y } = camera.toScreen(position);
      if (x < -reach || y < -reach || x > camera.width + reach || y > camera.height + reach) {
        continue;
      }

      const pose = { position, angle: body.angle };
      if (plain) {
        pen.enter(outline, pose);
        outline.pieces.forEach(({ path }) => pen.context.fill(path));
      } else {
        pen.shape(outline, pose, style);
        if (outline.isDisc && motion === "dynamic" && reach > 8 && body.angle !== 0) {
          drawSpoke(pen, pose, reach);
        }
      }
    }
  }
  pen.usePixels();
}
