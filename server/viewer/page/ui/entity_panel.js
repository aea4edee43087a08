import { eventsFrom, hitsIn, lossesIn, partnerIn, predictionOf } from "../model/future.js";
import { nameOf } from "../model/names.js";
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

/**
 * What is still to come at the time that is shown, counted from then.
 * @type {(viewer: Viewer) => Row[]}
 */
function forecastRows(viewer) {
  const { selected: id, walled, forecast } = viewer;
  const { shownMs, offsetMs } = viewer.clock;
  const prediction = predictionOf(forecast, id);
  if (!forecast || !prediction) {
    return [];
  }

  const future = { ...forecast, events: eventsFrom(forecast, shownMs) };
  const hits = hitsIn(future, walled, id);
  const rows = hits.slice(0, mostHits).map((hit) => ({
    term: formatOffset(hit.timeMs - shownMs),
    value: `hits ${nameOf(viewer, partnerIn(hit, id))}`,
  }));
  if (hits.length > mostHits) {
    rows.push({ term: "Later", value: `${hits.length - mostHits} more` });
  }

  const loss = lossesIn(future).find((event) => event.a === id);
  if (prediction.state) {
    const value = `is at ${formatVec(prediction.state.position)}`;
    rows.push({ term: formatOffset(viewer.span.toMs - offsetMs), value });
  } else if (loss) {
    rows.push({ term: formatOffset(loss.timeMs - shownMs), value: "is destroyed" });
  }
  return rows;
}

/**
 * The selected entity's state and forecast.
 * @param {Viewer} viewer
 */
export function bindEntityPanel(viewer) {
  const ahead = input("ahead");
  ahead.addEventListener("input", () =>
    viewer.perform(() => (viewer.aheadMs = ahead.valueAsNumber)),
  );

  viewer.renderers.push(() => {
    const { selected, aheadMs } = viewer;
    element("entity-hint").hidden = selected !== 0;
    element("entity-head").hidden = selected === 0;
    setText(element("entity-name"), selected ? nameOf(viewer, selected) : "");
    setRows("entity", stateRows(viewer));
    setRows("forecast", forecastRows(viewer));
    ahead.valueAsNumber = aheadMs;
    setText(element("ahead-text"), `${Math.round(aheadMs)} ms`);
  });
}
