import { readList, readPose, readVec } from "../service/messages.js";
import { areaAround, areaOf, cornersOf, length, placed, scaled, subtract } from "./geometry.js";
import { traceMask } from "./mask.js";

/** @import { Area, Vec } from "./geometry.js" */

/**
 * A shape, or a part of a compound.
 * @typedef {object} Piece
 * @property {Path2D} path
 * @property {Vec[]} hull Points whose convex hull holds it.
 * @property {boolean} [open] It is a line, with no inside.
 * @property {boolean} [sensor] It is a sensor part.
 * @property {string} [layer] A part's own.
 */

/** @type {(path: Path2D, matrix: DOMMatrix) => Path2D} */
function transformed(path, matrix) {
  const result = new Path2D();
  result.addPath(path, matrix);
  return result;
}

/** @type {(x: number, y: number) => Piece} */
function ellipse(x, y) {
  const path = new Path2D();
  path.arc(0, 0, 1, 0, 2 * Math.PI);
  return {
    path: transformed(path, new DOMMatrix().scale(x, y)),
    hull: cornersOf(areaAround({ x: 0, y: 0 }, { x, y })),
  };
}

/** @type {(points: Vec[], open?: boolean) => Piece} */
function polyline(points, open = false) {
  const path = new Path2D();
  points.forEach(({ x, y }) => path.lineTo(x, y));
  if (!open) {
    path.closePath();
  }
  return { path, hull: points, open };
}

/** @type {(a: Vec, b: Vec, radius: number) => Piece} */
function capsule(a, b, radius) {
  const side = Math.atan2(b.y - a.y, b.x - a.x) + Math.PI / 2;
  const path = new Path2D();
  path.arc(a.x, a.y, radius, side, side + Math.PI);
  path.arc(b.x, b.y, radius, side + Math.PI, side + 2 * Math.PI);
  path.closePath();
  return {
    path,
    hull: [a, b].flatMap((end) => cornersOf(areaAround(end, { x: radius, y: radius }))),
  };
}

/** @type {(mask: any) => Piece} */
function mask({ packed, pixelSize = 1, origin }) {
  const pivot = origin ? readVec(origin) : { x: packed.width / 2, y: packed.height / 2 };
  const { path, bounds } = traceMask(packed);
  return {
    path: transformed(path, new DOMMatrix().scale(pixelSize).translate(-pivot.x, -pivot.y)),
    hull: cornersOf(bounds).map((corner) => scaled(subtract(corner, pivot), pixelSize)),
  };
}

/** @type {(part: any) => Piece[]} */
function compoundPart(part) {
  const pose = readPose(part);
  const matrix = new DOMMatrix()
    .translate(pose.position.x, pose.position.y)
    .rotate((pose.angle * 180) / Math.PI);
  return piecesOf(part.shape).map((piece) => ({
    ...piece,
    sensor: Boolean(part.sensor),
    layer: part.layer,
    path: transformed(piece.path, matrix),
    hull: piece.hull.map((point) => placed(pose, point)),
  }));
}

/** @type {Record<string, (shape: any) => Piece | Piece[]>} */
const outliners = {
  circle: ({ radius }) => ellipse(radius, radius),
  radial: ({ width = 0, height = 0 }) => ellipse((width + height) / 4, (width + height) / 4),
  ellipse: ({ width, height }) => ellipse(width / 2, height / 2),
  box: ({ width, height }) =>
    polyline(cornersOf(areaAround({ x: 0, y: 0 }, { x: width / 2, y: height / 2 }))),
  capsule: ({ a, b, radius }) => capsule(readVec(a), readVec(b), radius),
  polygon: ({ points }) => polyline(readList(points, readVec)),
  chain: ({ points }) => polyline(readList(points, readVec), true),
  compound: ({ parts }) => readList(parts, compoundPart).flat(),
  mask,
};

/** @type {(shape: object) => Piece[]} */
function piecesOf(shape) {
  return Object.entries(shape).flatMap(([kind, fields]) => outliners[kind](fields));
}

/** A shape, ready to draw. */
export class Outline {
  /**
   * @param {object} shape A Shape message.
   * @param {(layer: string) => string} colourOf For the parts that have layers of their own.
   */
  constructor(shape, colourOf) {
    const pieces = piecesOf(shape);
    this.kind = Object.keys(shape)[0];
    /** @type {Area} About its origin. */
    this.box = areaOf(pieces.flatMap((piece) => piece.hull));
    this.isDisc = this.kind === "circle" || this.kind === "radial";
    /** No part of it is further from its origin. */
    this.reach = this.isDisc ? this.box.max.x : Math.max(...cornersOf(this.box).map(length));

    /** The length of 1 in `pieces`. A canvas loses detail in paths that are tiny or vast. */
    this.unit = this.reach / 100;
    const normalise = new DOMMatrix().scale(1 / this.unit);
    this.pieces = pieces.map(({ path, open, sensor, layer }) => ({
      path: transformed(path, normalise),
      open,
      sensor,
      colour: layer === undefined ? undefined : colourOf(layer),
    }));
  }
}
