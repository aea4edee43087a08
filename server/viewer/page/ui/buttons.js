// Runs commands from buttons, and shows which controls can be used.

import { commands, isAvailable, overlays } from "./commands.js";
import { element } from "./dom.js";

/** @import { Viewer } from "../model/viewer.js" */

/**
 * A clicked button would keep Space and Enter for itself, and a slider the arrows. One that is
 * reached by Tab still does.
 */
function keepFocusOffClickedControls() {
  for (const control of document.querySelectorAll("button:not(dialog *), summary, [type=range]")) {
    control.addEventListener("pointerup", () => element("canvas").focus({ preventScroll: true }));
  }
}

/** @param {Viewer} viewer */
function renderControls(viewer) {
  const { session, shows, tool, following } = viewer;
  for (const command of commands) {
    const isOff = !isAvailable(viewer, command);
    command.buttons?.forEach((id) => element(id).toggleAttribute("disabled", isOff));
  }
  for (const id of ["find-text", "scrubber", "ahead"]) {
    element(id).toggleAttribute("disabled", !session.live);
  }
  element("restart").hidden = !session.info?.canRestart;

  const pressed = { aim: tool === "aim", move: tool === "move", follow: following };
  overlays.forEach((name) => (element(name).ariaPressed = String(shows[name])));
  Object.entries(pressed).forEach(([id, is]) => (element(id).ariaPressed = String(is)));
}

/** @param {Viewer} viewer */
export function bindButtons(viewer) {
  for (const { buttons = [], run } of commands) {
    buttons.forEach((id, key) => {
      element(id).addEventListener("click", () => viewer.perform(() => run(viewer, key, false)));
    });
  }
  keepFocusOffClickedControls();
  viewer.renderers.push(() => renderControls(viewer));
}
