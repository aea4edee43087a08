import { breaksIn, hitsIn, lossesIn, partnerIn, predictionOf } from "../model/future.js";
import { nameOf, nameOfJoint } from "../model/names.js";
import { obstacleTo, submit } from "../model/submission.js";
import { element, input, setRows, setText } from "./dom.js";
import { formatCount, formatOffset, formatVec } from "./format.js";

/** @import { Viewer } from "../model/viewer.js" */
/** @import { Row } from "./dom.js" */

const mostNames = 5;

/** By id, whether each also plays. */
const submitButtons = { submit: false, "submit-and-play": true };

/** @type {(names: string[]) => string} */
const listed = (names) =>
  names.slice(0, mostNames).join(", ") + (names.length > mostNames ? "…" : "") || "none";

/** @type {(viewer: Viewer) => Row[]} */
function shotRows({ shot, shotTick, clock: { presentTick, tickMs } }) {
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

  const { id, changed, startMs, endMs, followsAll } = outcome;
  const [hit] = hitsIn(outcome, walled, id);
  const lost = lossesIn(outcome).map((loss) => nameOf(viewer, loss.a));
  const broken = breaksIn(outcome).map(({ joint }) => nameOfJoint(viewer, joint));
  const end = predictionOf(outcome, id)?.state;
  const caveat = followsAll ? "" : ", of those with paths";
  return [
    {
      term: "First hit",
      value: hit
        ? `${nameOf(viewer, partnerIn(hit, id))}, ${formatOffset(hit.timeMs - startMs)}`
        : "none",
    },
    { term: "Destroyed", value: listed(lost) + caveat },
    ...(viewer.jointCatalog.hasBreakable
      ? [{ term: "Breaks", value: listed(broken) + caveat }]
      : []),
    { term: "Others affected", value: formatCount(changed.size - Number(changed.has(id))) },
    { term: "Looks ahead", value: `${Math.round(endMs - startMs)} ms from then` },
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
  for (const id of Object.keys(submitButtons)) {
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

  for (const [id, thenPlay] of Object.entries(submitButtons)) {
    element(id).addEventListener("click", () => viewer.perform(() => submit(viewer, thenPlay)));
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
    speed.readOnly = direction.readOnly = Boolean(shot?.sending);
    renderVerdict(viewer);
    if (shot && !shot.mistake) {
      show(speed, shot.speed);
      show(direction, shot.degrees);
    }
  });
}
