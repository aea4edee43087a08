import { hitsIn, lossesIn, partnerIn } from "../model/future.js";
import { element, input, setRows, setText } from "./dom.js";
import { formatNumber, formatOffset, formatVec } from "./format.js";

/** @import { Viewer } from "../model/viewer.js" */
/** @import { Row } from "./dom.js" */

const mostHits = 6;

/** @type {(viewer: Viewer) => Row[]} */
function stateRows({ selection, catalog }) {
  if (!selection) {
    return [];
  }
  const { id, state } = selection;
  const rows = [{ term: "Id", value: String(id) }];
  const look = state && catalog.lookOf(state);
  if (!look) {
    return state ? rows : [...rows, { term: "State", value: "does not exist at this time" }];
  }

  const traits = [look.motion, look.outline.kind, look.sensor && "sensor"];
  const footing = state.grounded ? "grounded" : "in the air";
  const awake = state.asleep ? "asleep" : "awake";
  return [
    ...rows,
    { term: "Kind", value: traits.filter(Boolean).join(" ") },
    { term: "Layer", value: look.layer },
    { term: "Position", value: formatVec(state.position) },
    { term: "Velocity", value: formatVec(state.velocity) },
    { term: "Angle, spin", value: `${formatNumber(state.angle)}, ${formatNumber(state.spin)}` },
    ...(look.motion === "static"
      ? []
      : [{ term: "State", value: state.grounded === undefined ? awake : footing }]),
  ];
}

/** @type {(viewer: Viewer) => Row[]} */
function forecastRows(viewer) {
  const { selection, nowMs, walled } = viewer;
  const prediction = selection?.future.entities[0];
  if (!prediction) {
    return [];
  }

  const { id, future } = selection;
  const hits = hitsIn(future, walled, id);
  const rows = hits.slice(0, mostHits).map((hit) => ({
    term: formatOffset(hit.timeMs - nowMs),
    value: `hits ${viewer.nameOf(partnerIn(hit, id))}`,
  }));
  if (hits.length > mostHits) {
    rows.push({ term: "Later", value: `${hits.length - mostHits} more` });
  }

  const loss = lossesIn(future).find((event) => event.a === id);
  if (prediction.state) {
    const value = `is at ${formatVec(prediction.state.position)}`;
    rows.push({ term: formatOffset(selection.aheadMs), value });
  } else if (loss) {
    rows.push({ term: formatOffset(loss.timeMs - nowMs), value: "is destroyed" });
  }
  return rows;
}

/**
 * The selected entity's state and forecast, and the search for one.
 * @param {Viewer} viewer
 */
export function bindEntityPanel(viewer) {
  const ahead = input("ahead");
  ahead.addEventListener("input", () =>
    viewer.perform(() => (viewer.aheadMs = ahead.valueAsNumber)),
  );

  element("find").addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input("find-text").value;
    if (text !== "") {
      viewer.perform(() => viewer.find(text).then(() => element("canvas").focus()));
    }
  });

  viewer.renderers.push(() => {
    const { selected, aheadMs } = viewer;
    element("entity-hint").hidden = selected !== 0;
    setText(element("entity-name"), selected ? viewer.nameOf(selected) : "");
    setRows("entity", stateRows(viewer));
    setRows("forecast", forecastRows(viewer));
    ahead.valueAsNumber = aheadMs;
    setText(element("ahead-text"), `${Math.round(aheadMs)} ms`);
  });
}
