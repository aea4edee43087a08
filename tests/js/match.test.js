// Two windows play the platformer against `foretick serve`, 100 ms away in each direction.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout } from "node:timers/promises";

import { browserNames } from "../browser/launch.js";
import { useBrowser } from "./browser.js";
import { eventually, hostMatch } from "./match.js";

const shown = (page, id) => page.$eval(`#${id}`, (element) => element.textContent);

async function tap(page, key, ms) {
  await page.keyboard.down(key);
  await setTimeout(ms);
  await page.keyboard.up(key);
}

/** How many of the canvas's pixels have that colour. */
const pixelsOf = (page, colour) =>
  page.$eval(
    "canvas",
    (canvas, [red, green, blue]) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter(
        (value, at) =>
          at % 4 === 0 && value === red && data[at + 1] === green && data[at + 2] === blue,
      ).length;
    },
    colour,
  );

async function playMatch(context, open) {
  const match = await hostMatch(context, 100);
  const xOf = async (id) =>
    (await match.call("Predict", { ids: [id] })).entities[0].position.x ?? 0;
  await match.call("Pause");
  const pages = [await open(await match.linkFor(1)), await open(await match.linkFor(2))];
  const [blue, pink] = pages;
  const onBoth = async (holds) => (await Promise.all(pages.map(holds))).every(Boolean);
  await eventually(() => onBoth(async (page) => /^(You|Cannot)/.test(await shown(page, "status"))));
  assert.deepEqual(await Promise.all(pages.map((page) => shown(page, "status"))), [
    "You are blue.",
    "You are pink.",
  ]);

  await match.call("Run");

  // They run for the coin between them, and each window sees the score.
  await blue.keyboard.down("ArrowRight");
  await eventually(() => onBoth(async (page) => /Blue [1-9]/.test(await shown(page, "score"))));
  await blue.keyboard.up("ArrowRight");
  for (const key of ["ArrowUp", " ", "ArrowLeft", " ", "ArrowUp"]) {
    await Promise.all(pages.map((page) => tap(page, key, 120)));
  }

  // Both come back from a lost connection, and play on.
  match.network.cut();
  await pink.keyboard.down("ArrowLeft");
  await eventually(async () => (await xOf(2)) < 0 || tap(pink, "ArrowUp", 200));
  await pink.keyboard.up("ArrowLeft");

  await match.call("Pause");
  await eventually(async () => {
    const { tick, hash } = await match.call("GetWorld");
    return onBoth(
      async (page) => (await shown(page, "tick")) === tick && (await shown(page, "hash")) === hash,
    );
  });
  for (const page of pages) {
    assert.deepEqual([await shown(page, "differences"), page.errors], ["0", []]);
    assert(Number(await shown(page, "checked")) > 100);
    assert(Number(await shown(page, "trip")) >= 190);
    assert((await pixelsOf(page, [0x56, 0x65, 0x7a])) > 10_000); // The ground is 18 by 0.4 m.
  }
}

for (const name of browserNames) {
  describe(name, () => {
    const open = useBrowser(name);
    test("two windows play a match, and have the server's hashes", (context) =>
      playMatch(context, open));
  });
}
