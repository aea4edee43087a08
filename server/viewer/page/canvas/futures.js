// Paths, ghosts and hits: the forecast in white, and a what-if in yellow.

import {
  breaksIn,
  eventsFrom,
  hitsIn,
  lossesIn,
  pathFrom,
  poseAt,
  predictionOf,
} from "../model/future.js";
import { add, distance, imagesOf } from "../model/geometry.js";
import { ink } from "../model/palette.js";
import { drawGhostJoints } from "./joints.js";
import { cross, ghostStyle, styles } from "./styles.js";

/** @import { Viewer } from "../model/viewer.js" */
/** @import { Future, Prediction } from "../service/messages.js" */
/** @import { Pen, Style } from "./pen.js" */

const mostHitGhosts = 4;
const mostMarks = 16;
const mostBreaks = 200;
const mostHighlights = 2000;

/**
 * An answer about a running world is a little old, so the part that has passed is left out.
 * @type {(viewer: Viewer) => number}
 */
const pathStartMs = ({ clock, span }) => clock.presentMs + span.fromMs;

/**
 * @param {Pen} pen
 * @param {Viewer} viewer
 * @param {Prediction} prediction
 * @param {number} startMs
 * @param {Style} style Of its path.
 */
function drawPathAndGhost(pen, viewer, prediction, startMs, style) {
  pen.path(pathFrom(prediction, startMs), style);
  const { state } = prediction;
  const look = state && viewer.catalog.lookOf(state);
  if (look) {
    pen.shape(look.outline, state, ghostStyle(style));
  }
}

/**
 * Marks the first hits, and outlines the entity as it makes the very first.
 * @param {Pen} pen
 * @param {Viewer} viewer
 * @param {Future} future
 * @param {number} id
 * @param {string} colour
 */
function drawHits(pen, viewer, future, id, colour) {
  const outline = viewer.lookOf(id)?.outline;
  const path = predictionOf(future, id)?.path ?? [];
  hitsIn(future, viewer.walled, id)
    .slice(0, mostMarks)
    .forEach((hit, index) => {
      const pose = index < mostHitGhosts && poseAt(path, hit.timeMs);
      if (outline && pose) {
        pen.shape(outline, pose, { colour, line: hit.type === "edge" ? 0.35 : 0.85, width: 1 });
      }
      pen.disc(hit.point, 3, styles.hit);
    });
  const losses = lossesIn(future);
  for (const loss of losses.filter(({ a }) => a === id || losses.length <= mostMarks)) {
    pen.glyph(loss.point, cross, styles.loss);
  }
}

/**
 * @param {Pen} pen
 * @param {Viewer} viewer
 * @param {number} id
 * @param {Style} style
 */
function drawRim(pen, viewer, id, style) {
  const entity = viewer.entity(id);
  if (!entity) {
    return;
  }
  const { outline } = entity.look;
  for (const position of imagesOf(entity.position, outline.reach, viewer.torus)) {
    const reach = outline.reach * viewer.camera.scale;
    if (reach < (outline.isDisc ? 4 : 12)) {
      pen.disc(position, reach + 4, { ...style, fill: 0, width: 1.5 });
    } else {
      pen.shape(outline, { position, angle: entity.angle }, style);
    }
  }
}

/** @type {(pen: Pen, viewer: Viewer) => void} */
export function drawAllPaths(pen, viewer) {
  const startMs = pathStartMs(viewer);
  for (const prediction of viewer.answers.paths.answer?.entities ?? []) {
    const { id } = prediction;
    const colour = viewer.entity(id)?.look.colour;
    if (colour && id !== viewer.selected && !viewer.outcome?.changed.has(id)) {
      pen.path(pathFrom(prediction, startMs), {
        colour,
        width: 1,
        line: viewer.selected ? 0.22 : 0.45,
      });
    }
  }
}

/** @type {(pen: Pen, viewer: Viewer) => void} */
export function drawForecast(pen, viewer) {
  const { selection, shot } = viewer;
  const colour = ink.forecast;
  const prediction = selection && predictionOf(selection.future, selection.id);
  if (prediction && viewer.entity(selection.id)?.look.motion !== "static") {
    const style = shot ? styles.replaced : styles.forecast;
    drawPathAndGhost(pen, viewer, prediction, pathStartMs(viewer), style);
    drawGhostJoints(pen, viewer, selection.future, { colour, line: shot ? 0.25 : 0.5 });
  }
  if (selection && !shot) {
    const { future, id } = selection;
    drawHits(
      pen,
      viewer,
      { ...future, events: eventsFrom(future, viewer.clock.shownMs) },
      id,
      colour,
    );
  }
}

/** @type {(pen: Pen, viewer: Viewer) => void} */
export function drawOutcome(pen, viewer) {
  const { outcome } = viewer;
  if (!outcome) {
    return;
  }
  const colour = ink.shot;
  for (const prediction of outcome.entities) {
    const isShot = prediction.id === outcome.id;
    if (isShot || viewer.entity(prediction.id)?.look.motion !== "static") {
      const style = isShot ? styles.shotPath : styles.affectedPath;
      drawPathAndGhost(pen, viewer, prediction, outcome.startMs, style);
    }
  }
  drawGhostJoints(pen, viewer, outcome, { colour, line: 0.8 });
  const inView = [...outcome.changed].filter((id) => id !== outcome.id && viewer.frame.find(id));
  for (const id of inView.slice(0, mostHighlights)) {
    drawRim(pen, viewer, id, styles.affected);
  }
  drawHits(pen, viewer, outcome, outcome.id, colour);
}

/**
 * Those that are still to come after the time that is shown. A what-if's take their place.
 * @type {(pen: Pen, viewer: Viewer) => void}
 */
export function drawBreaks(pen, { outcome, breaks, clock, span }) {
  const events = outcome ? breaksIn(outcome) : breaks;
  const coming = eventsFrom({ events }, clock.shownMs).filter(
    ({ timeMs }) => timeMs <= clock.presentMs + span.toMs,
  );
  for (const { point } of coming.slice(0, mostBreaks)) {
    pen.glyph(point, cross, styles.loss);
  }
}

/** @type {(pen: Pen, viewer: Viewer) => void} */
export function drawSelection(pen, viewer) {
  drawRim(pen, viewer, viewer.hovered, { colour: ink.forecast, line: 0.6, width: 2 });
  drawRim(pen, viewer, viewer.selected, { colour: ink.forecast, fill: 0.25, width: 2.5 });

  const { shot, shotOrigin: from, camera } = viewer;
  if (shot?.aimed && from) {
    const tip = add(from, shot.arrow);
    pen.disc(tip, 14, styles.handle);
    if (distance(from, tip) * camera.scale > 1) {
      pen.arrow(from, tip, styles.arrow);
    }
  }
}
