import { hitsIn } from "../model/future.js";
import { element, input, setText, withChildren } from "./dom.js";
import { formatOffset } from "./format.js";

/** @import { Viewer } from "../model/viewer.js" */

const mostMarks = 100;

/** @param {Viewer} viewer */
function renderScrubber(viewer) {
  const { info, status } = viewer.session;
  if (!info || !status) {
    return;
  }

  // The range is the whole window, so the present stays put while the past fills.
  const min = -Math.ceil(info.pastMs / info.tickMs - 1e-6);
  const max = Math.ceil(info.futureMs / info.tickMs - 1e-6);
  Object.assign(input("scrubber"), { min, max, value: viewer.clock.offset });

  /** @type {(ticks: number) => string} */
  const share = (ticks) => `${(100 * (ticks - min)) / Math.max(max - min, 1)}%`;
  const { style } = element("track");
  style.setProperty("--first", share(status.firstTick - status.tick));
  style.setProperty("--present", share(0));
  style.setProperty("--last", share(status.lastTick - status.tick));

  style.setProperty("--shot-at", share(viewer.shotTick - status.tick));
  element("track").classList.toggle("has-shot", viewer.shot !== null);

  const { forecast } = viewer;
  const marks = (forecast ? hitsIn(forecast, viewer.walled, viewer.selected) : [])
    .map((hit) => hit.timeMs / info.tickMs - status.tick)
    .filter((ticks) => ticks >= min && ticks <= max)
    .slice(0, mostMarks);
  withChildren(element("marks"), marks.length, () => document.createElement("i")).forEach(
    (mark, index) => (mark.style.left = share(marks[index])),
  );
}

/**
 * The scrubber and the clock.
 * @param {Viewer} viewer
 */
export function bindTimeBar(viewer) {
  const scrubber = input("scrubber");
  scrubber.addEventListener("input", () => {
    viewer.perform(() => (viewer.clock.offset = scrubber.valueAsNumber));
  });

  viewer.renderers.push(() => {
    const { offset, offsetMs, shownTick, shownMs, running } = viewer.clock;
    const tense = offset < 0 ? "past" : "predicted";
    const real = offset === 0 ? "present" : `${formatOffset(offsetMs)}, ${tense}`;
    const when = viewer.playsShot ? `${formatOffset(offsetMs)}, what if` : real;

    renderScrubber(viewer);
    scrubber.ariaValueText = when;
    setText(element("offset"), when);
    element("offset").classList.toggle("what-if", viewer.playsShot);
    setText(element("tick"), `tick ${shownTick} · ${(shownMs / 1000).toFixed(2)} s`);
    setText(element("play"), running ? "Pause" : "Play");
  });
}
