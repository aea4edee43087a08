import { ink } from "../model/palette.js";
import { drawEntities } from "./entities.js";
import { drawAllPaths, drawBreaks, drawForecast, drawOutcome, drawSelection } from "./futures.js";
import { drawJoints } from "./joints.js";
import { drawLabels } from "./labels.js";
import { drawContacts, drawGrid } from "./overlays.js";
import { styles } from "./styles.js";

/** @import { Viewer } from "../model/viewer.js" */
/** @import { Pen } from "./pen.js" */

/** @type {(pen: Pen, viewer: Viewer) => void} */
function drawBounds(pen, { session, walled }) {
  const bounds = session.info?.bounds;
  if (bounds) {
    pen.rectangle(bounds, { colour: ink.floor, fill: 1, line: 0 });
    pen.rectangle(bounds, walled ? styles.walls : styles.openBounds);
  }
}

/**
 * Draws the whole canvas, from the back to the front.
 * @type {(pen: Pen, viewer: Viewer) => void}
 */
export function drawScene(pen, viewer) {
  const { session, camera, torus, answers } = viewer;
  pen.clear(session.info?.bounds ? ink.backdrop : ink.floor);
  if (camera.scale === 0) {
    return;
  }
  drawBounds(pen, viewer);

  pen.context.save();
  if (torus) {
    pen.clip(torus);
  }
  const inspection = answers.inspection.answer;
  if (inspection) {
    drawGrid(pen, inspection);
  }
  drawAllPaths(pen, viewer);
  drawEntities(pen, viewer);
  drawJoints(pen, viewer);
  drawForecast(pen, viewer);
  drawOutcome(pen, viewer);
  drawBreaks(pen, viewer);
  if (inspection) {
    drawContacts(pen, inspection);
  }
  pen.context.restore();

  drawSelection(pen, viewer);
  drawLabels(pen, viewer);
}
