import { nameOf, nameOfJoint } from "../model/names.js";
import { element, setRows } from "./dom.js";
import { formatCount, formatNumber, formatOffset } from "./format.js";

/** @import { Viewer } from "../model/viewer.js" */
/** @import { JointState } from "../service/messages.js" */
/** @import { Row } from "./dom.js" */

const mostJoints = 8;
const mostPastBreaks = 4;
const mostComingBreaks = 6;

/** @type {(viewer: Viewer, id: number) => string} */
const nameOfEnd = (viewer, id) => (id === 0 ? "the world" : nameOf(viewer, id));

/** @type {(term: string, count: number) => Row[]} */
const restRow = (term, count) => (count > 0 ? [{ term, value: `${formatCount(count)} more` }] : []);

/**
 * What a joint carries and, if it can break, a bar for how near it is to that.
 * @type {(term: string, load: number, strength?: number) => Row}
 */
function loadRow(term, load, strength = Infinity) {
  const limit = strength < Infinity ? ` of ${formatNumber(strength)}` : "";
  return { term, value: formatNumber(load) + limit, share: Math.min(load / strength || 0, 1) };
}

/** @type {(viewer: Viewer, joint: JointState) => Row[]} */
function jointRows(viewer, joint) {
  const look = viewer.jointCatalog.lookOf(joint);
  const ends = [joint.a, joint.b].filter((id) => id !== viewer.selected);
  const others = ends.map((id) => nameOfEnd(viewer, id)).join(" and ");
  return [
    {
      term: nameOfJoint(viewer, joint.id),
      value: `${look?.kind ?? "joint"} to ${others}`,
      heads: true,
    },
    loadRow("Force", joint.force, look?.breakForce),
    loadRow("Torque", joint.torque, look?.breakTorque),
  ];
}

/** @type {(viewer: Viewer) => Row[]} */
function selectionRows(viewer) {
  const joints = viewer.selection?.joints ?? [];
  return [
    ...joints.slice(0, mostJoints).flatMap((joint) => jointRows(viewer, joint)),
    ...restRow("Others", joints.length - mostJoints),
  ];
}

/**
 * Those that are nearest to the time that is shown, on either side.
 * @type {(viewer: Viewer) => Row[]}
 */
function breakRows(viewer) {
  const { breaks } = viewer;
  const { shownMs } = viewer.clock;
  const pastCount = breaks.filter(({ timeMs }) => timeMs < shownMs).length;
  const first = Math.max(pastCount - mostPastBreaks, 0);
  const end = pastCount + mostComingBreaks;
  return [
    ...restRow("Earlier", first),
    ...breaks.slice(first, end).map(({ timeMs, joint, a, b }) => ({
      term: formatOffset(timeMs - shownMs),
      value: `${nameOfJoint(viewer, joint)}, from ${nameOfEnd(viewer, a)} to ${nameOf(viewer, b)}`,
    })),
    ...restRow("Later", breaks.length - end),
  ];
}

/**
 * The selected entity's joints, and what breaks within the world's window.
 * @param {Viewer} viewer
 */
export function bindJointPanel(viewer) {
  viewer.renderers.push(() => {
    const lists = { joints: selectionRows(viewer), breaks: breakRows(viewer) };
    for (const [id, rows] of Object.entries(lists)) {
      element(`${id}-section`).hidden = rows.length === 0;
      setRows(id, rows);
    }
  });
}
