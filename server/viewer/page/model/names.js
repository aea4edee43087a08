// What the page calls entities and joints.

/** @import { Viewer } from "./viewer.js" */

const firstDerivedId = 2 ** 52;

/**
 * The ids that the engine derives are sixteen arbitrary digits.
 * @type {(id: number) => string}
 */
const idText = (id) => (id < firstDerivedId ? `#${id}` : `…${String(id).slice(-4)}`);

/**
 * @param {Viewer} viewer
 * @param {number} id 0 for the bounds.
 */
export function nameOf(viewer, id) {
  if (id === 0) {
    return "the bounds";
  }
  const look = viewer.lookOf(id);
  if (look?.name) {
    return look.name;
  }
  return id < firstDerivedId ? idText(id) : `${look?.layer ?? "entity"} ${idText(id)}`;
}

/** @type {(viewer: Viewer, id: number) => string} */
export const nameOfJoint = ({ jointCatalog }, id) =>
  jointCatalog.lastLookOf(id)?.name || `joint ${idText(id)}`;
