import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNear, disc, init, stepped } from "./installed.js";

const foretick = await init();

function worldWith(behavior, fields) {
  const world = foretick.createWorld({}, { behaviors: { own: behavior } });
  world.spawn(disc(0, 0, { behaviors: [{ custom: { name: "own" } }], ...fields }));
  return world;
}

test("a built-in behaviour steers", () => {
  const world = foretick.createWorld();
  const prey = world.spawn(disc(0, 100));
  const hunter = world.spawn(
    disc(0, 0, { behaviors: [{ seek: { target: { id: prey }, speed: 6 } }] }),
  );
  assertNear(world.state(hunter, { ms: 1000 }).position.y, 6);
});

test("a function reads inputs, keeps numbers, and is predicted and rolled back", () => {
  const world = worldWith((self) => {
    self.memory[0] = (self.memory[0] ?? 0) + self.input("throttle") * self.dt;
    self.apply({ setVelocity: { velocity: [self.input("throttle"), 0] } });
  });
  const timeline = world.timeline({ past: { ms: 1000 } });
  for (let tick = 0; tick < 60; tick++) {
    timeline.advance();
  }
  timeline.submit([{ tick: 30, action: { setInput: { id: 1, values: { throttle: 4 } } } }]);

  assertNear(timeline.state(1).position.x, 2);
  assertNear(timeline.entity(1).behaviors[0].custom.state[0], 2);
  assertNear(timeline.predict(1, { ms: 1000 }).state.position.x, 6);
});

test("a function looks around, sends, spawns, reports and sleeps", () => {
  const world = worldWith(
    (self) => {
      const seen = self.castRay({ from: self.state().position, to: [10, 0] });
      self.send(seen.id, { type: "destroy" });
      self.report(5, seen.distance);
      self.spawn(disc(0, 7, { name: `child of ${self.entity().name}` }));
      self.sleep();
    },
    { name: "eye" },
  );
  const victim = world.spawn(disc(4, 0));

  const { code, value } = stepped(world, 1)
    .stepEvents()
    .find(({ type }) => type === "custom");
  assert.deepEqual([code, value], [5, 3.5]);
  assert.deepEqual(
    [stepped(world, 5).contains(victim), world.named("child of eye").length],
    [false, 1],
  );
});

test("a function is told its hits", () => {
  const world = worldWith(
    (self) => self.hits().forEach(({ other, otherLayer }) => self.report(other, otherLayer.length)),
    { velocity: [6, 0] },
  );
  world.spawn(disc(2, 0, { layer: "walls", motion: "static" }));
  const reports = world.events({ ms: 0 }, { ms: 500 }).filter(({ type }) => type === "custom");
  assert.deepEqual(
    reports.map(({ code, value }) => [code, value]),
    [[2, 5]],
  );
});

test("what a function throws fails the step, which changes nothing", () => {
  const thrown = new RangeError("out of fuel");
  const world = worldWith(
    (self) => {
      if (self.tick === 3) {
        throw thrown;
      }
    },
    { velocity: [1, 0] },
  );
  const before = stepped(world, 3).snapshot();
  assert.throws(() => world.step(), {
    name: "ForetickError",
    message: /out of fuel/,
    cause: thrown,
  });
  assert.deepEqual(world.snapshot(), before);
});

test("a function cannot change its world, or use its context later", () => {
  const world = worldWith(() => world.destroy(1));
  assert.throws(() => world.step(), /cannot be used by a behaviour/);

  let kept;
  worldWith((self) => (kept = self)).step();
  assert.throws(() => kept.random(), { code: "bad_handle" });
});

test("a function cannot wait", () => {
  assert.throws(() => worldWith(async () => {}).step(), /async/);
});

test("a scene may name a function, and no other", () => {
  const scene =
    '{"entities": [{"shape": {"circle": {"radius": 1}}, "behaviors": [{"custom": {"name": "go"}}]}]}';
  const go = (self) => self.apply({ setVelocity: { velocity: [3, 0] } });
  assertNear(
    foretick.parseScene(scene, { behaviors: { go } }).state(1, { ms: 1000 }).position.x,
    3,
  );
  assert.throws(() => foretick.parseScene(scene), /entities\[0\].*"go"/);
});
