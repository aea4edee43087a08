import { levelColour } from "../model/palette.js";
import { element, setRows } from "./dom.js";
import { formatCount } from "./format.js";

/** @import { Viewer } from "../model/viewer.js" */
/** @import { Inspection } from "../service/messages.js" */
/** @import { Row } from "./dom.js" */

/** @type {(inspection: Inspection, showsGrid: boolean) => Row[]} */
function countRows(inspection, showsGrid) {
  return [
    { term: "Awake", value: formatCount(inspection.awake) },
    { term: "Candidates", value: formatCount(inspection.candidates) },
    { term: "Exact tests", value: formatCount(inspection.exactTests) },
    { term: "Contacts", value: formatCount(inspection.contactCount) },
    { term: "Islands", value: formatCount(inspection.islands) },
    ...(inspection.joints > 0 ? [{ term: "Joints", value: formatCount(inspection.joints) }] : []),
    ...inspection.levels.map(({ cellSize, entities }, level) => ({
      term: `In cells up to ${Number(cellSize.toPrecision(3))}`,
      value: formatCount(entities),
      swatch: showsGrid ? levelColour(level) : "",
    })),
    ...(inspection.partial ? [{ term: "Overlays", value: "partial: zoom in for all" }] : []),
  ];
}

/** @type {(inspection: Inspection) => Row[]} */
function stageRows({ stages }) {
  const total = stages.reduce((sum, { ms }) => sum + ms, 0);
  /** @type {(ms: number) => string} */
  const format = (ms) => (total < 1 ? `${(1000 * ms).toFixed(1)} µs` : `${ms.toFixed(2)} ms`);
  return [
    { term: "Whole step", value: format(total) },
    ...stages.map(({ name, ms }) => ({
      term: name,
      value: format(ms),
      share: ms / total || 0,
    })),
  ];
}

/**
 * What the step at the shown time costs.
 * @param {Viewer} viewer
 */
export function bindEnginePanel(viewer) {
  const panel = /** @type {HTMLDetailsElement} */ (element("engine"));
  panel.addEventListener("toggle", () => viewer.perform(() => (viewer.shows.engine = panel.open)));

  viewer.renderers.push(() => {
    const inspection = viewer.answers.inspection.answer;
    setRows("counts", inspection ? countRows(inspection, viewer.shows.grid) : []);
    element("grid-hint").hidden = !viewer.shows.grid;
    setRows("stages", inspection ? stageRows(inspection) : []);
    element("engine-hint").hidden = !viewer.playsShot;
  });
}
