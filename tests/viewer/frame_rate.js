// A benchmark, not a test: how many times a second the page draws a running world.
//
//   node tests/viewer/frame_rate.js

import { launchBrowser } from "../browser/launch.js";
import { Server } from "./server.js";
import { Tab } from "./tab.js";

const seconds = 5;

/** Runs in the page. */
async function countFrames(duration) {
  const clock = document.getElementById("tick");
  const ticks = new Set();
  const gaps = [];
  const start = await new Promise(requestAnimationFrame);
  for (let last = start; last < start + 1000 * duration;) {
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    ticks.add(clock.textContent);
    last = now;
  }
  gaps.sort((a, b) => a - b);
  return {
    "frames/s": Math.round(gaps.length / duration),
    "ticks shown/s": Math.round(ticks.size / duration),
    "95th percentile, ms": Math.round(gaps[Math.floor(0.95 * gaps.length)]),
  };
}

async function measure(browser, example) {
  const server = await Server.view(example);
  try {
    await server.call("Step", { ticks: 300 });
    const tab = await Tab.create(browser);
    await tab.open(server.url);
    await tab.settle();
    await server.call("Run");
    const rates = await tab.page.evaluate(countFrames, seconds);
    await tab.page.close();
    return { entities: (await server.call("GetWorld")).entityCount, ...rates };
  } finally {
    await server.stop();
  }
}

const browser = await launchBrowser();
console.table({
  red_blue: await measure(browser, "red_blue"),
  shooter: await measure(browser, "shooter"),
});
await browser.close();
