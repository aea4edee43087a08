import { predictionOf } from "../model/future.js";
import {
  add,
  areaOf,
  centreOf,
  imagesOf,
  length,
  scaled,
  sizeOf,
  subtract,
} from "../model/geometry.js";
import { figureOf } from "../model/joint_figure.js";
import { ink } from "../model/palette.js";

/** @import { Area, Vec } from "../model/geometry.js" */
/** @import { JointFigure } from "../model/joint_figure.js" */
/** @import { Viewer } from "../model/viewer.js" */
/** @import { Future, JointState } from "../service/messages.js" */
/** @import { Pen, Style } from "./pen.js" */

/** With more joints than this, marks would bury the entities, so every one is a faint dot. */
const crowd = 500;

const coilCorners = 12;
const coilReachPixels = 4;

/**
 * A zigzag, which narrows as its ends come together.
 * @type {(from: Vec, to: Vec) => Vec[]}
 */
export function coilBetween(from, to) {
  const along = subtract(to, from);
  const across = scaled(
    { x: -along.y, y: along.x },
    Math.min(coilReachPixels / length(along), 0.2),
  );
  const corners = Array.from({ length: coilCorners }, (_, corner) =>
    add(add(from, scaled(along, (corner + 0.5) / coilCorners)), scaled(across, (-1) ** corner)),
  );
  return [from, ...corners, to];
}

/** @type {(path: Path2D, pixel: Vec, mark: JointFigure["mark"]) => void} */
function addMark(path, { x, y }, mark) {
  if (mark === "square") {
    path.rect(x - 3, y - 3, 6, 6);
    return;
  }
  const radius = mark === "ring" ? 3.5 : 1.5;
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}

/**
 * How far to shift a figure: not at all and, on a torus, over each seam that it reaches across.
 * @type {(figure: JointFigure, torus: Area | null) => Vec[]}
 */
function shiftsOf({ points, marked }, torus) {
  if (!torus) {
    return [{ x: 0, y: 0 }];
  }
  const area = areaOf([...points, ...marked]);
  const centre = centreOf(area);
  return imagesOf(centre, length(sizeOf(area)) / 2, torus).map((image) => subtract(image, centre));
}

/** Gathers figures into one path for each way of painting, which is quick for thousands. */
class JointPaths {
  solid = new Path2D();
  dashed = new Path2D();
  dots = new Path2D();
  hollow = new Path2D();

  /**
   * @param {JointFigure} figure
   * @param {(point: Vec) => Vec} toPixel
   */
  add({ points, cord, marked, mark }, toPixel) {
    const pixels = points.map(toPixel);
    const line = cord === "coiled" ? coilBetween(pixels[0], pixels[1]) : pixels;
    const path = cord === "dashed" ? this.dashed : this.solid;
    line.forEach(({ x, y }, index) => path[index ? "lineTo" : "moveTo"](x, y));
    for (const point of marked) {
      addMark(mark === "dot" ? this.dots : this.hollow, toPixel(point), mark);
    }
  }

  /**
   * @param {Pen} pen
   * @param {Style} style
   */
  paint(pen, { colour, line = 1 }) {
    pen.paint(this.solid, { colour, line, width: 2 });
    pen.paint(this.dashed, { colour, line, width: 2, dashed: true });
    pen.paint(this.dots, { colour, line, fill: line });
    pen.paint(this.hollow, { colour: ink.floor, fill: line, line: 0 });
    pen.paint(this.hollow, { colour, line });
  }
}

/**
 * @param {Pen} pen
 * @param {Viewer} viewer
 * @param {JointState[]} joints
 * @param {Style} style
 * @param {(id: number) => Vec | undefined} originOf
 */
function drawFigures(pen, { jointCatalog, camera, torus }, joints, style, originOf) {
  const isCrowd = joints.length > crowd;
  const paths = new JointPaths();
  for (const joint of joints) {
    const look = jointCatalog.lookOf(joint);
    if (look) {
      const figure = figureOf(joint, look, originOf);
      figure.mark = isCrowd ? "dot" : figure.mark;
      for (const shift of shiftsOf(figure, torus)) {
        paths.add(figure, (point) => camera.toScreen(add(point, shift)));
      }
    }
  }
  paths.paint(pen, isCrowd ? { ...style, line: 0.5 } : style);
}

/**
 * Those of the time that is shown, with the selected entity's in white.
 * @type {(pen: Pen, viewer: Viewer) => void}
 */
export function drawJoints(pen, viewer) {
  const { frame, selected } = viewer;
  /** @type {(id: number) => Vec | undefined} */
  const originOf = (id) => frame.find(id)?.position;
  const held = frame.joints.filter(({ a, b }) => selected && (a === selected || b === selected));
  drawFigures(pen, viewer, frame.joints, { colour: ink.joint }, originOf);
  drawFigures(pen, viewer, held, { colour: ink.forecast }, originOf);
}

/**
 * The joints that last to the end of a future, where they are then.
 * @type {(pen: Pen, viewer: Viewer, future: Future, style: Style) => void}
 */
export function drawGhostJoints(pen, viewer, future, style) {
  /** @type {(id: number) => Vec | undefined} */
  const originOf = (id) => predictionOf(future, id)?.state?.position;
  drawFigures(pen, viewer, future.joints, style, originOf);
}
