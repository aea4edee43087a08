// What a drag on the canvas does, by where it begins.

import { add, scaled, subtract } from "../model/geometry.js";
import { Pull } from "../model/pull.js";

/** @import { Vec } from "../model/geometry.js" */
/** @import { Entity, Viewer } from "../model/viewer.js" */

/**
 * @typedef {object} Gesture
 * @property {string} cursor
 * @property {(pixels: Vec, fine: boolean) => void} move Told how far the pointer has just gone.
 * @property {() => void} [end]
 */

const fineShare = 0.1;

/**
 * Carries a point along with the pointer or, for fine work, a share of the way.
 * @param {Viewer} viewer
 * @param {Vec} pixel Where the point starts.
 * @param {(point: Vec) => void} moved
 * @returns {Gesture["move"]}
 */
function carrying({ camera }, pixel, moved) {
  return (pixels, fine) => {
    pixel = add(pixel, scaled(pixels, fine ? fineShare : 1));
    moved(camera.toWorld(pixel));
  };
}

/** @type {(viewer: Viewer) => Gesture} */
export const panning = (viewer) => ({ cursor: "grabbing", move: (pixels) => viewer.pan(pixels) });

/**
 * @param {Viewer} viewer
 * @param {Vec} tip The pixel that the arrow's tip starts at.
 * @returns {Gesture}
 */
export function aiming(viewer, tip) {
  const move = carrying(viewer, tip, (point) => {
    const { shot, shotOrigin } = viewer;
    if (shot && shotOrigin) {
      shot.arrow = subtract(point, shotOrigin);
    }
  });
  return { cursor: "crosshair", move };
}

/** @type {(viewer: Viewer, entity: Entity) => Gesture} */
function placing(viewer, entity) {
  const shot = viewer.beginShot();
  const start = viewer.camera.toScreen(entity.position);
  return { cursor: "move", move: carrying(viewer, start, (point) => shot.moveTo(point)) };
}

/** @type {(viewer: Viewer, entity: Entity, pixel: Vec) => Gesture} */
function pulling(viewer, entity, pixel) {
  const pull = new Pull(viewer.session, entity, viewer.camera.toWorld(pixel));
  viewer.shot = null;
  viewer.perform(() => pull.run());
  return {
    cursor: "grabbing",
    move: carrying(viewer, pixel, (point) => (pull.target = point)),
    end: () => (pull.held = false),
  };
}

/**
 * @param {Viewer} viewer
 * @param {Entity} entity As it was when the pointer came down on it.
 * @param {Vec} pixel
 * @returns {Gesture}
 */
export function dragging(viewer, entity, pixel) {
  if (entity.look.motion === "static") {
    return panning(viewer);
  }
  viewer.select(entity.id);
  if (viewer.tool === "aim") {
    viewer.aim();
    return aiming(viewer, pixel);
  }

  viewer.following = false; // Or the view would chase the pointer for ever.
  const isLive = viewer.clock.running && viewer.clock.offset === 0;
  return isLive && entity.look.motion === "dynamic"
    ? pulling(viewer, entity, pixel)
    : placing(viewer, entity);
}
