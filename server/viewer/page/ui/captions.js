import { mostPaths } from "../model/questions.js";
import { element, setRows, setText } from "./dom.js";
import { formatCount } from "./format.js";

/** @import { Viewer } from "../model/viewer.js" */
/** @import { Row } from "./dom.js" */

const mostLayers = 20;

/** @type {(viewer: Viewer) => Row[]} */
function layerRows({ catalog, frame }) {
  /** @type {Map<string, {count: number, swatch: string}>} */
  const layers = new Map();
  for (const { look, rows } of catalog.sort(frame).groups) {
    const { count = 0, swatch = look.colour } = layers.get(look.layer) ?? {};
    layers.set(look.layer, {
      count: count + rows.length,
      swatch: look.motion === "static" ? swatch : look.colour,
    });
  }
  return [...layers]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .slice(0, mostLayers)
    .map(([term, { count, swatch }]) => ({ term, value: formatCount(count), swatch }));
}

/** @type {(viewer: Viewer) => string} */
const pathsNote = ({ answers: { moverCount } }) =>
  moverCount > mostPaths
    ? `Paths: the ${mostPaths} nearest the centre, of ${formatCount(moverCount)}`
    : "";

/**
 * At the foot of the picture: the layers' colours and counts, and whether paths are left out.
 * @param {Viewer} viewer
 */
export function bindCaptions(viewer) {
  viewer.renderers.push(() => {
    setText(element("paths-note"), pathsNote(viewer));
    setRows("layers", layerRows(viewer));
  });
}
