import { areaAround, areaOf, centreOf, cornersOf, overlaps, placed } from "../model/geometry.js";
import { nameOf } from "../model/names.js";
import { ink } from "../model/palette.js";

/** @import { Area } from "../model/geometry.js" */
/** @import { Viewer } from "../model/viewer.js" */
/** @import { Pen } from "./pen.js" */

/** With more entities in view, or a shot, only the selected and the pointed at are named. */
const mostLabelled = 60;
const longestLabel = 32;
const halfHeight = 8;

/**
 * @param {Viewer} viewer
 * @param {NonNullable<ReturnType<Viewer["entity"]>>} entity
 */
function screenBox({ camera }, entity) {
  const { box, isDisc } = entity.look.outline;
  const pose = isDisc ? { position: entity.position, angle: 0 } : entity;
  return areaOf(cornersOf(box).map((corner) => camera.toScreen(placed(pose, corner))));
}

/**
 * Names each entity that has a name of its own, where that hides nothing that moves.
 * @param {Pen} pen
 * @param {Viewer} viewer
 */
export function drawLabels(pen, viewer) {
  const { frame, catalog, selected, hovered } = viewer;
  const groups = frame.count <= mostLabelled && !viewer.shot ? catalog.sort(frame).groups : [];
  const moving = groups.filter(({ look }) => look.motion !== "static");
  const named = moving.filter(({ look, rows }) => look.name && rows.length === 1);

  /** @type {Area[]} */
  const taken = moving
    .flatMap(({ rows }) => rows.flatMap((row) => viewer.entity(frame.id(row)) ?? []))
    .map((entity) => screenBox(viewer, entity));

  for (const id of new Set([selected, hovered, ...named.map(({ rows }) => frame.id(rows[0]))])) {
    const entity = viewer.entity(id);
    if (!entity) {
      continue;
    }
    const name = nameOf(viewer, id);
    const text = name.length > longestLabel ? `${name.slice(0, longestLabel - 1)}…` : name;
    const box = screenBox(viewer, entity);
    const centre = { x: centreOf(box).x, y: box.min.y - halfHeight - 3 };
    const half = { x: pen.context.measureText(text).width / 2 + 2, y: halfHeight };
    const place = areaAround(centre, half);

    const picked = id === selected || id === hovered;
    if (picked || !taken.some((area) => overlaps(area, place))) {
      taken.push(place);
      pen.text(centre, text, picked ? ink.forecast : ink.label);
    }
  }
}
