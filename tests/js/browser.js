import { after, before } from "node:test";

import { launchBrowser, patienceMs } from "../browser/launch.js";

/** Starts a browser for the enclosing suite, and gives a function that opens a window in it. */
export function useBrowser(name) {
  let browser;
  before(async () => (browser = await launchBrowser(name)));
  after(() => browser?.close());

  return async (url) => {
    const page = await (await browser.createBrowserContext()).newPage();
    page.setDefaultTimeout(patienceMs);
    await page.setViewport({ width: 400, height: 400 }); // Drawing is done in software.
    page.errors = [];
    page.on("pageerror", (error) => page.errors.push(error));
    await page.goto(url);
    return page;
  };
}
