import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { launchBrowser } from "../browser/launch.js";
import { Relay } from "./relay.js";
import { Server } from "./server.js";
import { Tab } from "./tab.js";

export const isEmpty = ([r, g, b]) => r + g + b < 100;
export const isDrawn = ([r, g, b]) => r + g + b > 130;
export const isWhite = (colour) => Math.min(...colour) > 170;
export const isYellow = ([r, g, b]) => r > 200 && g > 170 && b < 120;

/** Checks shown text such as "is at 1.2346, 0" against a vector, to the figures that are shown. */
export function assertShows(text, { x = 0, y = 0 }) {
  const shown = text.match(/(-?[\d.]+), (-?[\d.]+)$/).slice(1);
  [x, y].forEach((value, axis) => {
    const tolerance = 1e-4 * Math.abs(value) + 1e-9;
    assert(Math.abs(shown[axis] - value) <= tolerance, `"${text}" is not ${x}, ${y}`);
  });
}

/** Starts servers for one test and shows them in a tab. */
class Stage {
  servers = [];

  constructor(tab) {
    this.tab = tab;
  }

  async serve(options) {
    this.servers.push(await Server.serve(options));
    return this.servers.at(-1);
  }

  async open(url, viewport) {
    await this.tab.open(url, viewport);
    return this.tab;
  }

  async example(name, viewport) {
    const server = await Server.view(name);
    this.servers.push(server);
    const tab = await this.open(server.url, viewport);
    await tab.settle();
    return { server, tab };
  }

  async scene(scene, view, { window, viewport } = {}) {
    const server = await this.serve();
    await server.call("CreateWorld", { scene, window });
    const tab = await this.open(`${server.url}?world=${server.world}&view=${view ?? ""}`, viewport);
    await tab.settle();
    return { server, tab };
  }

  async relayed(scene) {
    const server = await this.serve();
    await server.call("CreateWorld", { scene });
    const relay = await Relay.before(server);
    this.servers.push(relay);
    const tab = await this.open(`${relay.url}?world=${server.world}`);
    await tab.settle();
    return { server, relay, tab };
  }

  async close() {
    await this.tab.page.goto("about:blank");
    await Promise.all(this.servers.map((server) => server.stop()));
  }
}

// To start a browser or a tab takes longer than a test, so all the suites of a process share them.
let browser = null;
let sharedTab = null;
let suitesLeft = 0;

async function runOnStage(test) {
  // To report each of the page's requests to the driver would slow it.
  browser ??= await launchBrowser(undefined, { networkEnabled: false });
  const tab = sharedTab ?? (await Tab.create(browser));
  const stage = new Stage(tab);
  sharedTab = null; // A test that fails may leave a key or a finger down.
  try {
    await test(stage);
  } finally {
    await stage.close();
    assert.deepEqual(tab.faults, []);
  }
  sharedTab = tab;
}

async function endSuite() {
  if (--suitesLeft === 0) {
    await browser?.close();
    browser = sharedTab = null;
  }
}

/** Runs each function as a test that is named for it, with a stage of its own. */
export function viewerSuite(title, tests) {
  suitesLeft++;
  describe(title, () => {
    after(endSuite);

    for (const [name, test] of Object.entries(tests)) {
      it(name, () => runOnStage(test));
    }
  });
}
