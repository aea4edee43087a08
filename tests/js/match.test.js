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

/** It presses again and again, since a page lets go of its keys when it loses the focus. */
async function holdUntil(page, key, condition) {
  await eventually(async () => {
    await page.keyboard.up(key);
    await page.keyboard.down(key);
    await setTimeout(200);
    return condition();
  });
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

/** Opens each player's window on a paused world, so that neither has a start on the other. */
async function seatPlayers(match, open) {
  await match.call("Pause");
  const pages = [];
  for (const [index, colour] of ["blue", "pink"].entries()) {
    const page = await open(await match.linkFor(index + 1));
    await eventually(async () => {
      const status = await shown(page, "status");
      assert.doesNotMatch(status, /^Cannot/);
      return status === `You are ${colour}.`;
    });
    pages.push(page);
  }
  return pages;
}

async function assertServersHash(match, page) {
  await eventually(async () => {
    const { tick, hash } = await match.call("GetWorld");
    return (await shown(page, "tick")) === tick && (await shown(page, "hash")) === hash;
  });
  assert.deepEqual([await shown(page, "differences"), page.errors], ["0", []]);
}

// Each step waits for what it causes, and none counts on where a player is after some time.
async function playMatch(context, open) {
  const match = await hostMatch(context, 100);
  const inputsOf = async (id) =>
    (await match.call("GetEntities", { ids: [id] })).entities[0].entity.inputs;
  const pages = await seatPlayers(match, open);
  const [blue] = pages;
  await match.call("Run");

  // Blue runs for the coin between them, and each window sees the score.
  for (const page of pages) {
    await holdUntil(blue, "ArrowRight", async () => /Blue [1-9]/.test(await shown(page, "score")));
  }
  for (const key of ["ArrowUp", " ", "ArrowLeft", " ", "ArrowUp"]) {
    await Promise.all(pages.map((page) => tap(page, key, 120)));
  }

  // Both come back from a lost connection, and play on.
  match.network.cut();
  for (const [index, page] of pages.entries()) {
    await holdUntil(page, "ArrowDown", async () => (await inputsOf(index + 1))?.duck === 1);
    await eventually(async () => Number(await shown(page, "checked")) > 100);
  }

  await match.call("Pause");
  for (const page of pages) {
    await assertServersHash(match, page);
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
