// The viewer in a browser, worked as a person would work it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const patienceMs = 60_000;

export function launchBrowser() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((file) => existsSync(file));
  assert(executablePath, "Install chromium, or name a browser in the variable CHROMIUM.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Repeats a check until it passes, since the page catches up in its own time. */
export async function eventually(check) {
  const deadline = Date.now() + patienceMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) {
        throw error;
      }
      await sleep(40);
    }
  }
}

export class Tab {
  /** What the page threw, and what its security policy blocked. */
  faults = [];

  static async open(browser, url, options = {}) {
    const tab = new Tab();
    tab.page = await browser.newPage({ viewport: { width: 1200, height: 800 }, ...options });
    tab.page.setDefaultTimeout(patienceMs);
    tab.page.on("pageerror", (error) => tab.faults.push(error.stack));
    tab.page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) {
        tab.faults.push(message.text());
      }
    });
    await tab.page.goto(url);
    return tab;
  }

  /** Waits until the page has drawn all that it asked for. */
  async settle() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.waitForSelector("canvas[aria-busy=false]");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  /** A description list's rows, as [term, value]. */
  rows(id) {
    return this.page.$$eval(`#${id} > div`, (rows) =>
      rows.map((row) => [...row.children].map((cell) => cell.textContent)),
    );
  }

  async fields(id) {
    return Object.fromEntries(await this.rows(id));
  }

  expectText(id, pattern) {
    return eventually(async () => assert.match(await this.page.textContent(`#${id}`), pattern));
  }

  /** The view that the page's address names. */
  view() {
    return eventually(() => {
      const [x, y, scale] = new URL(this.page.url()).searchParams
        .get("view")
        .split(",")
        .map(Number);
      assert(scale > 0);
      return { x, y, scale };
    });
  }

  /** Where a point of the world is on the page, if y runs down. */
  async pixelOf({ x = 0, y = 0 }) {
    const view = await this.view();
    const box = await this.page.locator("canvas").boundingBox();
    return {
      x: box.x + box.width / 2 + (x - view.x) * view.scale,
      y: box.y + box.height / 2 + (y - view.y) * view.scale,
    };
  }

  async click(point) {
    const { x, y } = await this.pixelOf(point);
    await this.page.mouse.click(x, y);
  }

  async drag(from, to) {
    const [start, end] = [await this.pixelOf(from), await this.pixelOf(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 4 });
    await this.page.mouse.up();
  }

  /** For each point of the world, the brightest [r, g, b] of the canvas within `reach` pixels. */
  async coloursAt(points, reach = 0) {
    const { x: originX, y: originY, scale } = await this.view();
    const offsets = points.map(({ x = 0, y = 0 }) => [
      (x - originX) * scale,
      (y - originY) * scale,
    ]);
    return this.page.locator("canvas").evaluate(readPixels, { offsets, reach });
  }

  expectColour(point, isRight, reach = 0) {
    return eventually(async () => {
      const [colour] = await this.coloursAt([point], reach);
      assert(isRight(colour), `${colour} at ${JSON.stringify(point)} fails ${isRight.name}`);
    });
  }
}

/** Runs in the page. Offsets count from the canvas's centre. */
function readPixels(canvas, { offsets, reach }) {
  const { data, width, height } = canvas
    .getContext("2d")
    .getImageData(0, 0, canvas.width, canvas.height);
  const sum = ([r, g, b]) => r + g + b;
  return offsets.map(([x, y]) => {
    let brightest = [0, 0, 0];
    for (let down = -reach; down <= reach; down++) {
      for (let across = -reach; across <= reach; across++) {
        const at =
          4 * (Math.floor(height / 2 + y + down) * width + Math.floor(width / 2 + x + across));
        const colour = [...data.subarray(at, at + 3)];
        brightest = sum(colour) > sum(brightest) ? colour : brightest;
      }
    }
    return brightest;
  });
}
