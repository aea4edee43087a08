// Making a shot real, and saying truly what became of it.

import { ServiceError } from "../service/client.js";
import { readEvent, readList, readNumber } from "../service/messages.js";
import { sleep } from "../service/sleep.js";
import { play } from "./controls.js";
import { skipIn } from "./future.js";
import { nameOf } from "./names.js";

/** @import { Shot } from "./shot.js" */
/** @import { Viewer } from "./viewer.js" */

/**
 * @typedef {object} Filing
 * @property {number} tick When the shot acts.
 * @property {number} presentTick The world's, as it answered.
 * @property {boolean} wasResent If so, it may have been filed well before that.
 */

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
 * @returns {Promise<Filing | null>} Null if the shot is given up before any answer comes.
 */
async function file(viewer, shot) {
  const requestId = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const request = { commands: shot.commands, requestId };
  for (let wasResent = false; viewer.shot === shot; wasResent = true) {
    try {
      const { receipts, tick } = await viewer.session.call("Submit", request);
      return { tick: readNumber(receipts[0].tick), presentTick: readNumber(tick), wasResent };
    } catch (thrown) {
      const error = ServiceError.from(thrown);
      if (error.code !== "lost") {
        throw error.code === "out_of_range" ? new ServiceError(error.code, tooLate) : error;
      }
      await sleep(resendMs);
    }
  }
  return null;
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
 * @param {Filing} filing
 * @param {{wasAhead: boolean, thenPlay: boolean}} intent
 */
function announce(viewer, { tick, presentTick, wasResent }, { wasAhead, thenPlay }) {
  const submitted = `Submitted for tick ${tick}.`;
  if (wasAhead && tick < presentTick) {
    const was = wasResent ? "may have been" : "was";
    viewer.tell(`${submitted} The world had reached ${presentTick}, so it ${was} a rollback.`);
  } else {
    const waits = !thenPlay && !viewer.clock.running && tick >= presentTick;
    viewer.tell(waits ? `${submitted} Play or step to see it act.` : submitted, "brief");
  }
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
  const wasAhead = shot.tick !== undefined && shot.tick >= viewer.clock.presentTick;

  shot.sending = true;
  const filing = await file(viewer, shot).finally(() => (shot.sending = false));
  if (!filing) {
    viewer.tell("No answer came to Submit, so the shot may have been filed.");
    return;
  }
  viewer.shot = viewer.shot === shot ? null : viewer.shot;
  viewer.changed();

  const skip = await skipOf(viewer, shot.id, filing.tick);
  if (skip) {
    viewer.tell(`That did nothing: ${skipText(viewer, shot.id, skip.tick, skip.cause)}.`);
    return;
  }
  announce(viewer, filing, { wasAhead, thenPlay });
  if (thenPlay) {
    await play(viewer);
  }
}
