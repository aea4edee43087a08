// What is said over the picture: a problem for as long as it stands, and a notice.

import { worldInAddress } from "./address.js";
import { element, setText } from "./dom.js";

/** @import { Viewer } from "../model/viewer.js" */
/** @import { ServiceError } from "../service/client.js" */

/** @param {ServiceError} error */
export function describe(error) {
  if (error.code === "not_found") {
    return `The server has no world “${worldInAddress()}” now. Choose another from the menu, or wait for it here.`;
  }
  return error.isOutage ? "The connection is lost. Trying again…" : error.message;
}

/** @param {Viewer} viewer */
export function bindMessages(viewer) {
  for (const type of ["keydown", "pointerdown"]) {
    document.addEventListener(type, () => viewer.tell(""), { capture: true });
  }

  viewer.renderers.push(() => {
    const { status } = viewer.session;
    const problem = viewer.session.problem ?? viewer.answers.failure;
    const stopped = status?.failure ? `The world has stopped: ${status.failure}` : "";
    setText(element("problem"), problem ? describe(problem) : stopped);
    setText(element("notice"), viewer.notice.text);
    element("notice").classList.toggle("brief", viewer.notice.kind === "brief");
  });
}
