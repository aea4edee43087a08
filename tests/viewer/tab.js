// The viewer in a browser, worked as a person would work it.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { patienceMs } from "../browser/launch.js";

const policyMark = "The security policy blocked";

export const desktop = { width: 1200, height: 800 };
export const phone = { width: 390, height: 780, hasTouch: true };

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

  static async create(browser) {
    const tab = new Tab();
    tab.page = await browser.newPage();
    tab.page.setDefaultTimeout(patienceMs);
    tab.page.on("pageerror", (error) => tab.faults.push(error.stack));
    tab.page.on("console", (message) => {
      if (message.text().includes(policyMark)) {
        tab.faults.push(message.text());
      }
    });
    await tab.page.evaluateOnNewDocument(reportViolations, policyMark);
    return tab;
  }

  async open(url, viewport = desktop) {
    if (viewport !== this.page.viewport()) {
      await this.page.setViewport(viewport);
    }
    await this.page.goto(url);
  }

  /** Waits until the page has drawn all that it asked for. */
  async settle() {
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await eventually(async () => assert.equal(await this.property("canvas", "ariaBusy"), "false"));
  }

  property(id, name) {
    return this.page.evaluate((of, key) => document.getElementById(of)[key], id, name);
  }

  text(id) {
    return this.property(id, "textContent");
  }

  count(selector) {
    return this.page.evaluate((all) => document.querySelectorAll(all).length, selector);
  }

  /** The middle of the control with this text, once it is in sight and enabled. */
  control(name) {
    return eventually(async () => {
      const middle = await this.page.evaluate(findControl, name);
      assert(middle, `there is no control "${name}" to use`);
      return middle;
    });
  }

  async use(name) {
    const { x, y } = await this.control(name);
    await this.page.mouse.click(x, y);
  }

  /** Each is a key, or modifiers and a key, as in "Shift+Enter". */
  async press(...chords) {
    const { keyboard } = this.page;
    for (const keys of chords.map((chord) => chord.split(/\+(?=.)/))) {
      for (const key of keys) {
        await keyboard.down(key);
      }
      for (const key of keys.reverse()) {
        await keyboard.up(key);
      }
    }
  }

  /** Types over what a field holds. */
  async fill(id, text) {
    await eventually(async () => assert(await this.page.evaluate(selectField, id)));
    await (text === "" ? this.press("Backspace") : this.page.keyboard.type(text));
  }

  slide(id, value) {
    return this.page.evaluate(setSlider, id, value);
  }

  /** Scrubs to so many ticks from the present, and waits for the picture of a paused world. */
  async scrub(ticks) {
    await this.slide("scrubber", ticks);
    await this.settle();
  }

  /** A description list's rows, as [term, value]. */
  rows(id) {
    return this.page.evaluate(
      (list) =>
        [...document.getElementById(list).children].map((row) =>
          [...row.children].map((cell) => cell.textContent),
        ),
      id,
    );
  }

  async fields(id) {
    return Object.fromEntries(await this.rows(id));
  }

  expectText(id, pattern) {
    return eventually(async () => assert.match(await this.text(id), pattern));
  }

  expectField(id, term, pattern) {
    return eventually(async () => assert.match((await this.fields(id))[term], pattern));
  }

  expectProperty(id, name, value) {
    return eventually(async () => assert.equal(await this.property(id, name), value));
  }

  expectFocusOn(id) {
    return eventually(async () => assert.equal(await this.count(`#${id}:focus`), 1));
  }

  async parameter(name) {
    return new URLSearchParams(await this.page.evaluate(() => location.search)).get(name);
  }

  /** The view that the page's address names. */
  view() {
    return eventually(async () => {
      const [x, y, scale] = (await this.parameter("view")).split(",").map(Number);
      assert(scale > 0);
      return { x, y, scale };
    });
  }

  boxOf(id) {
    return this.page.evaluate(
      (of) => document.getElementById(of).getBoundingClientRect().toJSON(),
      id,
    );
  }

  /** Where a point of the world is on the page, if y runs down. */
  async pixelOf({ x = 0, y = 0 }) {
    const view = await this.view();
    const box = await this.boxOf("canvas");
    return {
      x: box.x + box.width / 2 + (x - view.x) * view.scale,
      y: box.y + box.height / 2 + (y - view.y) * view.scale,
    };
  }

  async click(point) {
    const { x, y } = await this.pixelOf(point);
    await this.page.mouse.click(x, y);
  }

  /** Drags, and does not let go. */
  async hold(from, to) {
    const [start, end] = [await this.pixelOf(from), await this.pixelOf(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y, { steps: 2 });
  }

  async drag(from, to) {
    await this.hold(from, to);
    await this.page.mouse.up();
  }

  /** For each point of the world, the brightest [r, g, b] of the canvas within `reach` pixels. */
  async coloursAt(points, reach = 0) {
    const { x: originX, y: originY, scale } = await this.view();
    const offsets = points.map(({ x = 0, y = 0 }) => [
      (x - originX) * scale,
      (y - originY) * scale,
    ]);
    return this.page.evaluate(readPixels, { offsets, reach });
  }

  expectColour(point, isRight, reach = 0) {
    return eventually(async () => {
      const [colour] = await this.coloursAt([point], reach);
      assert(isRight(colour), `${colour} at ${JSON.stringify(point)} fails ${isRight.name}`);
    });
  }
}

// The rest run in the page.

function reportViolations(mark) {
  document.addEventListener("securitypolicyviolation", (event) =>
    console.error(`${mark} ${event.violatedDirective} ${event.blockedURI}`),
  );
}

function findControl(name) {
  const control = [...document.querySelectorAll("button:enabled, a, summary")].find(
    (each) => each.textContent.trim() === name && each.checkVisibility(),
  );
  control?.scrollIntoView({ block: "nearest" });
  const box = control?.getBoundingClientRect();
  return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

function selectField(id) {
  const field = document.getElementById(id);
  field.focus();
  field.select();
  return field === document.activeElement;
}

function setSlider(id, value) {
  const slider = document.getElementById(id);
  slider.value = value;
  slider.dispatchEvent(new Event("input"));
}

/** Offsets count from the canvas's centre. */
function readPixels({ offsets, reach }) {
  const canvas = document.getElementById("canvas");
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
