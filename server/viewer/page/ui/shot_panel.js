import { obstacleTo } from "../model/controls.js";
import { breaksIn, hitsIn, lossesIn, partnerIn, predictionOf } from "../model/future.js";
import { element, input, setRows, setText } from "./dom.js";
import { formatCount, formatOffset, formatVec } from "./format.js";

/** @import { Viewer } from "../model/viewer.js" */
/** @import { Row } from "./dom.js" */

const mostNames = 5;

/** @type {(names: string[]) => string} */
const listed = (names) =>
  names.slice(0, mostNames).join(", ") + (names.length > mostNames ? "…" : "") || "none";

/** @type {(viewer: Viewer) => Row[]} */
function shotRows({ shot, shotTick, presentTick, tickMs }) {
  const offset = formatOffset((shotTick - presentTick) * tickMs);
  const when = `tick ${shotTick}, ${offset}${shotTick < presentTick ? ", a rollback" : ""}`;
  return [
    { term: "Acts at", value: shotTick === presentTick ? "the present" : when },
    ...(shot?.place ? [{ term: "Moves to", value: formatVec(shot.place) }] : []),
  ];
}

/** @type {(viewer: Viewer) => Row[]} */
function outcomeRows(viewer) {
  const { outcome, walled } = viewer;
  if (!outcome) {
    return [];
  }

  const { id, changed, startMs, followsAll } = outcome;
  const [hit] = hitsIn(outcome, walled, id);
  const lost = lossesIn(outcome).map((loss) => viewer.nameOf(loss.a));
  const broken = breaksIn(outcome).map(({ joint }) => viewer.nameOfJoint(joint));
  const end = predictionOf(outcome, id)?.state;
  const caveat = followsAll ? "" : ", of those with paths";
  return [
    {
      term: "First hit",
      value: hit
        ? `${viewer.nameOf(partnerIn(hit, id))}, ${formatOffset(hit.timeMs - startMs)}`
        : "none",
    },
    { term: "Others affected", value: formatCount(changed.size - Number(changed.has(id))) },
    { term: "Destroyed", value: listed(lost) + caveat },
    ...(viewer.jointCatalog.hasBreakable
      ? [{ term: "Breaks", value: listed(broken) + caveat }]
      : []),
    { term: "Ends at", value: end ? formatVec(end.position) : "—" },
  ];
}

/** @param {Viewer} viewer */
function renderVerdict(viewer) {
  const { shot, session } = viewer;
  const obstacle = obstacleTo(viewer);
  setText(element("obstacle"), obstacle);
  setRows("outcome", [...shotRows(viewer), ...(obstacle ? [] : outcomeRows(viewer))]);

  setText(element("submit"), shot?.sending ? "Sending…" : "Submit");
  for (const id of ["submit", "submit-and-play"]) {
    element(id).toggleAttribute("disabled", Boolean(obstacle || shot?.sending || !session.live));
  }
}

/**
 * The shot that is being tried, and what it leads to.
 * @param {Viewer} viewer
 */
export function bindShotPanel(viewer) {
  const [speed, direction] = [input("shot-speed"), input("shot-direction")];
  for (const field of [speed, direction]) {
    field.addEventListener("input", () => {
      viewer.perform(() => viewer.shot?.enter(speed.valueAsNumber, direction.valueAsNumber));
    });
  }

  /** @type {(field: HTMLInputElement, value: number) => void} */
  const show = (field, value) => {
    if (field.valueAsNumber !== value) {
      field.valueAsNumber = value;
    }
  };

  viewer.renderers.push(() => {
    const { shot } = viewer;
    if (!shot && element("shot").contains(document.activeElement)) {
      element("canvas").focus();
    }
    if (shot && element("shot").hidden) {
      element("panels").scrollTop = 0;
    }
    element("shot").hidden = !shot;
    element("shot-velocity").hidden = !shot?.aimed;
    renderVerdict(viewer);
    if (shot && !shot.mistake) {
      show(speed, shot.speed);
      show(direction, shot.degrees);
    }
  });
}
