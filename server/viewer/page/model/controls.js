// Running the world itself, for all its clients.

/** @import { Viewer } from "./viewer.js" */

/** @param {Viewer} viewer */
export async function play(viewer) {
  viewer.clock.offset = 0;
  await viewer.session.call("Run");
}

/** @param {Viewer} viewer */
export async function playOrPause(viewer) {
  await (viewer.clock.running ? viewer.session.call("Pause") : play(viewer));
}

/** @param {Viewer} viewer */
export async function step({ session, clock }) {
  if (clock.running) {
    await session.call("Pause");
  }
  await session.call("Step");
}

/** @param {Viewer} viewer */
export async function restart(viewer) {
  if (viewer.session.info?.canRestart) {
    await viewer.session.replaceWorld("RestartWorld");
    viewer.shot = null;
    viewer.clock.offset = 0;
  }
}
