import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNear, disc, inRepository, init, stepped } from "./installed.js";

const foretick = await init();
const pool = await foretick.loadScene(inRepository("examples/pool.json"));
const nudge = (tick, x) => ({
  tick,
  source: 1,
  sequence: tick,
  action: { setVelocity: { id: 1, velocity: [x, 1] } },
});

function plainly(commands, ticks) {
  const world = pool.copy();
  world.schedule(commands);
  return stepped(world, ticks);
}

test("a late command gives what it would have on time", () => {
  const timeline = pool.timeline({ past: { ticks: 30 }, future: { ms: 500 } });
  for (let tick = 0; tick < 40; tick++) {
    timeline.advance();
  }
  assert.deepEqual([timeline.firstTick, timeline.tick, timeline.lastTick], [10, 40, 70]);

  assert(timeline.submit([nudge(20, -2)]).entities.includes(1));
  assert.equal(timeline.hash, plainly([nudge(20, -2)], 40).hash);
  assert.equal(timeline.hashAt({ ticks: -15 }), plainly([nudge(20, -2)], 25).hash);
  assert.deepEqual(timeline.world({ ms: 1000 }).states(), plainly([nudge(20, -2)], 100).states());
  assert.deepEqual(timeline.commands(20, 21)[0].action.setVelocity.velocity, { x: -2, y: 1 });
  assert.throws(() => timeline.submit([nudge(9, 0)]), { code: "too_late" });
});

test("its events are those of plain steps, and become final", () => {
  const [timeline, world] = [pool.timeline({ past: { ticks: 5 } }), pool.copy()];
  const keys = (events) => events.map(({ key }) => key);
  const history = [];
  for (let tick = 0; tick < 60; tick++) {
    timeline.advance();
    history.push(keys(stepped(world, 1).stepEvents()));
    assert.deepEqual(keys(timeline.stepEvents()), history[tick]);
    assert.deepEqual(keys(timeline.finalEvents()), history[tick - 5] ?? []);
  }
  assert(history.flat().length > 10);
});

test("a what-if changes nothing until it is adopted", () => {
  const timeline = pool.timeline();
  const branch = timeline.whatIf({ commands: [nudge(5, 3)] });
  assert(branch.changes().entities.includes(1));
  assert.equal(branch.hashAt({ ticks: 50 }), plainly([nudge(5, 3)], 50).hash);
  assert.equal(timeline.hashAt({ ticks: 50 }), plainly([], 50).hash);

  timeline.adopt(branch);
  assert.equal(timeline.copy().hashAt({ ticks: 50 }), plainly([nudge(5, 3)], 50).hash);
});

test("a timeline says why its future is short", () => {
  const world = foretick.createWorld({}, { limits: { maxEntities: 1 } });
  world.spawn(disc(0, 0));
  assert.equal(world.timeline().failure(), undefined);
  world.schedule([{ tick: 10, action: { spawn: { entity: disc(5, 0) } } }]);
  assert.deepEqual(
    [world.timeline().lastTick, world.timeline().failure().code],
    [10, "limit_exceeded"],
  );
});

test("rollouts are plain runs of their plans", () => {
  const plans = [-2, 0, 2].map((x) => ({ commands: [nudge(3, x)] }));
  const outcomes = pool.rollOut(plans, {
    horizon: { ticks: 40 },
    ids: [1, 999],
    hash: true,
    world: true,
  });
  outcomes.forEach(({ hash, states, world, endedBy }, index) => {
    const plain = plainly(plans[index].commands, 40);
    assert.deepEqual([hash, world.hash, endedBy], [plain.hash, plain.hash, "horizon"]);
    assert.deepEqual(states, [plain.state(1), undefined]);
  });
  assert.equal(new Set(outcomes.map(({ hash }) => hash)).size, 3);
});

test("a rollout ends at an event", () => {
  const world = foretick.createWorld();
  world.spawn(disc(0, 0, { velocity: [2, 0] }));
  world.spawn(disc(4.01, 0));
  const until = { events: [{ type: "begin", entity: 1 }] };
  const [outcome] = world.rollOut([{}], { horizon: { ms: 5000 }, until });
  assert.equal(outcome.endedBy, "event");
  assertNear(outcome.timeMs, 1505, 1000 / 60);
});
