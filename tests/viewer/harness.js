import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { Server } from "./server.js";
import { launchBrowser, Tab } from "./tab.js";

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

/** Starts servers and opens tabs for one test, and closes them after it. */
class Stage {
  servers = [];
  tabs = [];

  constructor(browser) {
    this.browser = browser;
  }

  async serve(options) {
    this.servers.push(await Server.serve(options));
    return this.servers.at(-1);
  }

  async open(url) {
    this.tabs.push(await Tab.open(this.browser, url));
    return this.tabs.at(-1);
  }

  async example(name) {
    const server = await Server.view(name);
    this.servers.push(server);
    const tab = await this.open(server.url);
    await tab.settle();
    return { server, tab };
  }

  async scene(scene, view) {
    const server = await this.serve();
    await server.call("CreateWorld", { scene });
    const tab = await this.open(`${server.url}?world=${server.world}&view=${view ?? ""}`);
    await tab.settle();
    return { server, tab };
  }

  async close() {
    await Promise.all(this.tabs.map((tab) => tab.page.close()));
    await Promise.all(this.servers.map((server) => server.stop()));
  }
}

/** Runs each function as a test that is named for it, with a stage of its own. */
export function viewerSuite(title, tests) {
  describe(title, () => {
    let browser;
    before(async () => (browser = await launchBrowser()));
    after(() => browser?.close());

    for (const [name, run] of Object.entries(tests)) {
      it(name, async () => {
        const stage = new Stage(browser);
        try {
          await run(stage);
        } finally {
          await stage.close();
          assert.deepEqual(
            stage.tabs.flatMap((tab) => tab.faults),
            [],
          );
        }
      });
    }
  });
}
