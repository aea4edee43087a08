import { breaksIn, hitsIn, lossesIn, partnerIn } from "../model/future.js";
import { element, input, setRows } from "./dom.js";
import { formatCount, formatOffset, formatVec } from "./format.js";

/** @import { Viewer } from "../model/viewer.js" */
/** @import { Row } from "./dom.js" */

const mostNames = 5;

/** @type {(names: string[]) => string} */
const listed = (names) =>
  names.slice(0, mostNames).join(", ") + (names.length > mostNames ? "…" : "") || "none";

/** @type {(viewer: Viewer) => Row[]} */
function outcomeRows(viewer) {
  const { shot, outcome, nowMs, walled } = viewer;
  if (!shot || !outcome) {
    return [];
  }

  const { id, changed } = outcome;
  const [hit] = hitsIn(outcome, walled, id);
  const lost = lossesIn(outcome).map((loss) => viewer.nameOf(loss.a));
  const broken = breaksIn(outcome).map(({ joint }) => viewer.nameOfJoint(joint));
  const others = changed.filter((other) => other !== id).length;
  const end = outcome.entities.find((entity) => entity.id === id)?.state;
  return [
    { term: "Acts at", value: shot.tick === undefined ? "the present" : `tick ${shot.tick}` },
    {
      term: "First hit",
      value: hit
        ? `${viewer.nameOf(partnerIn(hit, id))}, ${formatOffset(hit.timeMs - nowMs)}`
        : "none",
    },
    { term: "Others affected", value: formatCount(others) },
    { term: "Destroyed", value: listed(lost) },
    ...(viewer.jointCatalog.hasBreakable ? [{ term: "Breaks", value: listed(broken) }] : []),
    { term: "Ends at", value: end ? formatVec(end.position) : "—" },
  ];
}

/**
 * The velocity that is being tried, and what it leads to.
 * @param {Viewer} viewer
 */
export function bindShotPanel(viewer) {
  const [speed, direction] = [input("shot-speed"), input("shot-direction")];
  for (const field of [speed, direction]) {
    field.addEventListener("input", () => {
      if (Number.isFinite(speed.valueAsNumber + direction.valueAsNumber)) {
        viewer.perform(() => viewer.shot?.set(speed.valueAsNumber, direction.valueAsNumber));
      }
    });
    field.addEventListener("blur", () => viewer.changed());
  }

  /** @type {(field: HTMLInputElement, value: number) => void} */
  const show = (field, value) => {
    if (field !== document.activeElement) {
      field.valueAsNumber = value;
    }
  };

  viewer.renderers.push(() => {
    const { shot } = viewer;
    if (!shot && element("shot").contains(document.activeElement)) {
      element("canvas").focus();
    }
    element("shot").hidden = !shot;
    setRows("outcome", outcomeRows(viewer));
    if (shot) {
      show(speed, shot.speed);
      show(direction, shot.degrees);
    }
  });
}
