/** @import { JointState } from "../service/messages.js" */
/** @import { Vec } from "./geometry.js" */
/** @import { JointLook } from "./joint_catalog.js" */

/**
 * A cord through `points`, and a mark at each of `marked`, as in draw/joint_figure.cpp.
 * @typedef {object} JointFigure
 * @property {Vec[]} points
 * @property {"solid" | "dashed" | "coiled"} cord
 * @property {Vec[]} marked
 * @property {"dot" | "ring" | "square"} mark
 */

/**
 * @param {JointState} joint
 * @param {JointLook} look
 * @param {(id: number) => Vec | undefined} originOf An entity's, if it is known.
 * @returns {JointFigure}
 */
export function figureOf({ a, b, anchorA, anchorB }, { kind, isRope, hasSpring, over }, originOf) {
  const points = [anchorA, anchorB];
  const marked = [anchorB];
  const cord = hasSpring ? "coiled" : "solid";
  switch (kind) {
    case "revolute":
      return { points, cord: "solid", marked, mark: "ring" };
    case "weld":
      return { points, cord: "solid", marked, mark: "square" };
    case "prismatic":
      return { points, cord, marked, mark: "square" };
    case "wheel":
      return { points, cord, marked, mark: "ring" };
    case "drive":
      return { points: hasSpring ? points : [], cord, marked, mark: "dot" };
    case "pulley":
      return { points: [anchorA, ...over, anchorB], cord: "dashed", marked: over, mark: "ring" };
    case "gear": {
      const origins = [a, b].flatMap((id) => originOf(id) ?? []);
      return { points: origins, cord: "dashed", marked: [], mark: "dot" };
    }
    default:
      return { points, cord: isRope ? "dashed" : cord, marked: points, mark: "dot" };
  }
}
