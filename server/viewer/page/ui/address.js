// The page's address names the world, and the view: ?world=NAME&view=X,Y,PIXELS_TO_A_UNIT

/** @import { Viewer } from "../model/viewer.js" */

const settleMs = 300;

export const worldInAddress = () => new URLSearchParams(location.search).get("world");

/** @type {(world: string) => string} */
export const addressOf = (world) => `?${new URLSearchParams({ world })}`;

/**
 * Starts from the address's view, if it has one, and keeps it up to date.
 * @param {Viewer} viewer
 */
export function bindAddress({ camera, session, renderers }) {
  const given = new URLSearchParams(location.search).get("view") ?? "";
  const [x, y, scale] = given.split(",").map(Number);
  if (Number.isFinite(x + y + scale) && scale > 0) {
    camera.place({ x, y }, scale);
  }

  let written = "";
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  renderers.push(() => {
    const view = [camera.centre.x, camera.centre.y, camera.scale]
      .map((value) => Number(value.toPrecision(10)))
      .join();
    if (camera.scale > 0 && view !== written) {
      written = view;
      clearTimeout(timer);
      const address = `${addressOf(session.world)}&view=${view}`;
      timer = setTimeout(() => history.replaceState(null, "", address), settleMs);
    }
  });
}
