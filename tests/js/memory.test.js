import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";

import { disc, inPackage, init, stepped } from "./installed.js";
import { pile } from "./pile.js";

const mebibyte = 2 ** 20;

test("the engine stays under 1 MB", () => {
  assert(statSync(inPackage("foretick.wasm")).size < 1_000_000);
});

/** Takes all the memory that is left, in worlds of a few kilobytes each. */
function exhaust(foretick) {
  const ballast = [];
  const repeat = (allocate) =>
    assert.throws(
      () => {
        for (let count = 0; ; count++) {
          allocate(count);
        }
      },
      { code: "out_of_memory" },
    );

  repeat(() => ballast.push(foretick.createWorld()));
  repeat((count) => ballast[count % ballast.length].spawn(disc(0, 0))); // It needs smaller blocks.
  return ballast;
}

const late = { tick: 0, action: { blast: { center: [10, 1], radius: 9, impulse: 5 } } };
const changes = {
  spawn: (world) =>
    world.spawn(disc(5, 50, { name: "a name that is too long to be kept in place" })),
  addJoint: (world) => world.addJoint({ a: 3, b: 9, kind: { revolute: {} } }),
  schedule: (world) => world.schedule([{ ...late, tick: 7 }]),
  step: (world) => world.step(),
  predict: (world) => world.predictAll({ ticks: 3, path: true }),
  submit: (timeline) => timeline.submit([late]),
  advance: (timeline) => timeline.advance(),
};

for (const [name, change] of Object.entries(changes)) {
  test(`${name} without memory is an error that changes nothing`, async () => {
    const make = (foretick) => {
      const world = pile(foretick, 100);
      const isTimeline = name === "submit" || name === "advance";
      return isTimeline ? world.timeline({ future: { ticks: 3 } }) : stepped(world, 2);
    };
    const spared = make(await init({ files: false }));
    change(spared);

    // Each failure frees a little more, so the change fails at ever later allocations. Had one of
    // them changed anything, the end would differ.
    const foretick = await init({ files: false, maxMemory: 8 * mebibyte });
    const starved = make(foretick);
    const ballast = exhaust(foretick);
    let failures = 0;
    for (let isDone = false; !isDone; ballast.pop().free()) {
      try {
        change(starved);
        isDone = true;
      } catch (error) {
        assert.equal(error.code, "out_of_memory", error.stack);
        failures++;
      }
    }
    ballast.forEach((world) => world.free());

    assert(failures > 0);
    assert(foretick.memoryBytes <= 8 * mebibyte);
    assert.deepEqual(starved.snapshot({ ticks: 10 }), spared.snapshot({ ticks: 10 }));
  });
}

test("a scene that does not fit is refused, and the next is read", async () => {
  const foretick = await init({ maxMemory: 8 * mebibyte });
  const scene = (length) =>
    JSON.stringify({ entities: Array.from({ length }, (_, x) => disc(x, 0)) });
  assert.throws(() => foretick.parseScene(scene(30_000)), { code: "out_of_memory" });
  assert.equal(foretick.parseScene(scene(100)).entityCount(), 100);
});

test("calls leave nothing behind, and lost worlds are collected", async () => {
  const foretick = await init({ maxMemory: 8 * mebibyte });
  const bitmap = { width: 64, height: 64, pixels: new Uint8Array(4096).fill(1) };
  for (let round = 0; round < 30; round++) {
    for (let call = 0; call < 50; call++) {
      const world = foretick.createWorld();
      world.spawn({ shape: { mask: { bitmap } }, motion: "static" });
      assert.throws(() => world.spawn({ name: "x".repeat(10_000), unknown: 1 }));
      foretick.parseScene(foretick.encodeSnapshot(world.snapshot()));
    }
    globalThis.gc();
    await setImmediate(); // Finalizers run between two of these, which a timer may not wait for.
  }
});
