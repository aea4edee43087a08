// Making a shot real, and saying truly what became of it.

import { ServiceError } from "../service/client.js";
import { readEvent, readList, readNumber } from "../service/messages.js";
import { sleep } from "../service/sleep.js";
import { play } from "./controls.js";
import { skipIn } from "./future.js";
import { nameOf } from "./names.js";

/** @import { Shot } from "./shot.js" */
/** @import { Viewer } from "./viewer.js" */

const resendMs = 500;
const tooLate = "The world no longer keeps that tick. Scrub to a later one, and drag again.";

/** @type {(viewer: Viewer, id: number, tick: number, cause: string) => string} */
const skipText = (viewer, id, tick, cause) =>
  `${nameOf(viewer, id)} ${cause === "missing" ? "does not exist" : "cannot do that"} at tick ${tick}`;

/**
 * Why the shot cannot be submitted, or nothing.
 * @param {Viewer} viewer
 */
export function obstacleTo(viewer) {
  const { shot, outcome, answers, clock } = viewer;
  const refusal = answers.outcome.error;
  if (!shot || shot.mistake) {
    return shot?.mistake ?? "";
  }
  if (viewer.shotTick < clock.firstTick || refusal?.code === "out_of_range") {
    return tooLate;
  }
  if (refusal?.code === "invalid_argument") {
    return `The engine refuses this: ${refusal.message.replace(/^plans\S*: /, "")}.`;
  }
  const skip = outcome && skipIn(outcome.events, shot.id, outcome.startTick);
  return skip ? `This would do nothing: ${skipText(viewer, shot.id, skip.tick, skip.cause)}.` : "";
}

/**
 * A shot whose answer is lost may have been filed, so it is sent again under the same request id.
 * @param {Viewer} viewer
 * @param {Shot} shot
 * @returns {Promise<number>} The tick that it was filed for.
 */
async function file(viewer, shot) {
  const requestId = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const request = { commands: shot.commands, requestId };
  while (viewer.shot === shot) {
    try {
      return readNumber((await viewer.session.call("Submit", request)).receipts[0].tick);
    } catch (thrown) {
      const error = ServiceError.from(thrown);
      if (error.code !== "lost") {
        throw error.code === "out_of_range" ? new ServiceError(error.code, tooLate) : error;
      }
      await sleep(resendMs);
    }
  }
  throw new ServiceError("unknown", "No answer came to Submit, so the shot may have been filed.");
}

/**
 * A command is filed even if it cannot act, and a running world may have changed since the preview.
 * @param {Viewer} viewer
 * @param {number} id
 * @param {number} tick
 */
async function skipOf({ session, clock }, id, tick) {
  const request = { tick, fromMs: 0, toMs: clock.tickMs, types: ["EVENT_TYPE_SKIPPED"] };
  // The shot is filed, so a failure to look must not read as the shot's own.
  const { events } = await session.call("GetEvents", request).catch(() => ({}));
  return skipIn(readList(events, readEvent), id, tick);
}

/**
 * @param {Viewer} viewer
 * @param {boolean} thenPlay
 */
export async function submit(viewer, thenPlay) {
  const { shot } = viewer;
  if (!shot || shot.sending || obstacleTo(viewer)) {
    return;
  }
  shot.sending = true;
  const tick = await file(viewer, shot).finally(() => (shot.sending = false));
  viewer.shot = viewer.shot === shot ? null : viewer.shot;
  viewer.changed();

  const skip = await skipOf(viewer, shot.id, tick);
  if (skip) {
    viewer.tell(`That did nothing: ${skipText(viewer, shot.id, tick, skip.cause)}.`);
    return;
  }
  const { running, presentTick } = viewer.clock;
  const waits = !thenPlay && !running && tick >= presentTick;
  viewer.tell(`Submitted for tick ${tick}.${waits ? " Play or step to see it act." : ""}`, "brief");
  if (thenPlay) {
    await play(viewer);
  }
}
