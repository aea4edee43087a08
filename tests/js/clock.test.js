// The online client's clock, on made-up time. At 100 ticks a second, a tick is 10 ms.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { assertNear, inPackage } from "./installed.js";

const { Clock } = await import(pathToFileURL(inPackage("src/online/clock.js")));

/** A round trip of 75 ms and the margin of 25 make a lead of 10 ticks. */
function clockAt(tick, nowMs) {
  const clock = new Clock(500);
  clock.noteRoundTrip(75);
  clock.noteUpdate(tick, 100, nowMs);
  return clock;
}

test("it starts a round trip ahead, however old the page and the world are", () => {
  for (const pageMs of [0, 100, 900, 1000, 60_000]) {
    for (const tick of [0, 5, 100, 1e6]) {
      assertNear(clockAt(tick, pageMs).read(pageMs), tick + 10);
    }
  }
});

test("it is there again after a pause in which nothing read it", () => {
  const clock = clockAt(100, 1000);
  clock.read(1000);
  clock.noteUpdate(105, 100, 9000);
  assertNear(clock.read(9000), 115);
});

test("it runs at most a tenth slower or faster, and jumps only from far behind", () => {
  for (const [heard, expected] of [
    [90, 119],
    [120, 121],
    [200, 210],
  ]) {
    const clock = clockAt(100, 1000);
    clock.read(1000);
    clock.noteUpdate(heard, 100, 1100);
    assertNear(clock.read(1100), expected);
  }
});

test("it does not go back for a server that has fallen behind", () => {
  const clock = clockAt(100, 1000);
  assertNear(clock.read(1200), 130);
  clock.noteUpdate(101, 100, 2000);
  assertNear(clock.read(2000), 130);
});

test("it stops at its longest lead, and at the tick of a paused world", () => {
  const clock = clockAt(100, 1000);
  assert.equal(clock.read(5000), 150);
  clock.noteUpdate(120, 0, 5000);
  assert.equal(clock.read(5010), 120);
});
