import { imagesOf, rotated, sizeOf } from "../model/geometry.js";
import { ink } from "../model/palette.js";
import { entityStyle } from "./styles.js";
import { Swarm } from "./swarm.js";

/** @import { Group } from "../model/catalog.js" */
/** @import { Viewer } from "../model/viewer.js" */
/** @import { Pose } from "../service/messages.js" */
/** @import { Pen } from "./pen.js" */

/** With more entities than this, small ones are drawn as dots, or without their rims. */
const crowd = 1000;

/** Reaches, in pixels, below which any shape looks like a dot, and an entity is small. */
const speckReach = 2.5;
const smallReach = 12;
const leastDotRadius = 0.9;

const swarm = new Swarm();

/** @type {(viewer: Viewer, group: Group) => void} */
function addDots({ frame, camera, torus }, { look, rows }) {
  const size = sizeOf(look.outline.box);
  const radius = Math.max((Math.sqrt(size.x * size.y) / 2) * camera.scale, leastDotRadius);
  swarm.setFill(look.colour, look.motion === "static" || look.sensor ? 0.45 : 0.9);
  for (const row of rows) {
    for (const position of imagesOf(frame.position(row), look.outline.reach, torus)) {
      swarm.dot(camera.toScreen(position), radius);
    }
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

/** @type {(pen: Pen, viewer: Viewer, group: Group) => void} */
function drawShapes(pen, { frame, camera, torus }, { look, rows }) {
  const { outline, motion } = look;
  const reach = outline.reach * camera.scale;
  const style = entityStyle(look, reach > smallReach);
  const partStyles = outline.pieces.map(({ colour = look.colour, sensor }) =>
    entityStyle({ ...look, colour, sensor: sensor || look.sensor }, reach > smallReach),
  );
  const rimless =
    frame.count > crowd &&
    reach < smallReach &&
    !outline.pieces.some((piece) => piece.open || piece.sensor || piece.colour);

  pen.setFill(style.colour, (style.fill ?? 0) + 0.2);
  for (const row of rows) {
    const body = frame.body(row);
    for (const position of imagesOf(body.position, outline.reach, torus)) {
      const { x, y } = camera.toScreen(position);
      if (x < -reach || y < -reach || x > camera.width + reach || y > camera.height + reach) {
        continue;
      }

      const pose = { position, angle: body.angle };
      if (rimless) {
        pen.enter(outline, pose);
        outline.pieces.forEach(({ path }) => pen.context.fill(path));
      } else if (reach < leastDotRadius) {
        pen.disc(position, leastDotRadius, style);
      } else {
        pen.shape(outline, pose, style, partStyles);
        if (outline.isDisc && motion === "dynamic" && reach > 8 && body.angle !== 0) {
          drawSpoke(pen, pose, reach);
        }
      }
    }
  }
  pen.usePixels();
}

/**
 * Draws what is static, then the dots, and then the rest, which no swarm must bury.
 * @type {(pen: Pen, viewer: Viewer) => void}
 */
export function drawEntities(pen, viewer) {
  const { frame, catalog, camera } = viewer;
  const { groups } = catalog.sort(frame);

  /** @type {(group: Group) => boolean} */
  const isDots = ({ look: { outline } }) =>
    frame.count > crowd &&
    outline.reach * camera.scale < (outline.isDisc ? smallReach : speckReach);
  const dots = groups.filter(isDots);
  const shapes = groups.filter((group) => !isDots(group));

  /** @type {(fixed: boolean) => void} */
  const drawShapesThatAre = (fixed) =>
    shapes
      .filter(({ look }) => (look.motion === "static") === fixed)
      .forEach((group) => drawShapes(pen, viewer, group));

  drawShapesThatAre(true);
  if (dots.length > 0) {
    swarm.begin(pen);
    dots.forEach((group) => addDots(viewer, group));
    swarm.draw(pen);
  }
  drawShapesThatAre(false);
}
