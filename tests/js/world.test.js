import assert from "node:assert/strict";
import { test } from "node:test";

import { assertNear, disc, init, library, stepped } from "./installed.js";

const { ForetickError, eventTable, eventTypes, hitTable, jointTable, stateTable } = library;
const foretick = await init();

/** Two elastic discs, whose gap of 3 closes at 2 a second: they meet at 1.5 s. */
function headOn() {
  const world = foretick.createWorld();
  world.spawn(
    disc(0, 0, { name: "cue", velocity: [2, 0], restitution: 1, userData: 2n ** 64n - 1n }),
  );
  world.spawn(disc(4, 0, { restitution: 1, layer: "balls" }));
  return world;
}

test("a body falls on a parabola", () => {
  const world = foretick.createWorld({ gravity: { x: 0, y: -10 } });
  const ball = world.spawn(disc(0, 100, { velocity: [3, 0] }));
  const { state, path } = world.predict(ball, { ms: 2000, path: true });
  assertNear(state.position.x, 6);
  assertNear(state.position.y, 80);
  assert.equal(path.length, 121);
  assert.equal(world.tick, 0);
  assert.deepEqual(stepped(world, 120).state(ball), state);
});

test("equal discs swap velocities, and the hit is foreseen", () => {
  const world = headOn();
  assertNear(world.nextHit(1, { ms: 2000 }).timeMs, 1500, 1e-6);
  assert.equal(world.nextHit(1, { ms: 1000 }), undefined);
  assertNear(world.closestApproach(1, 2, { ms: 2000 }).distance, 1, 1e-6);
  assertNear(world.aim([4, -3], 3, 2, { ms: 1400 }).timeMs, 1000, 1e-6);
  assert.deepEqual(
    world.events({ ms: 0 }, { ms: 2000 }).map(({ type }) => type),
    ["begin", "end"],
  );

  const [cue, ball] = world.predictAll({ ticks: 120 }).entities;
  assertNear(cue.state.velocity.x, 0);
  assertNear(ball.state.velocity.x, 2);
});

test("an entity is read back as it was given", () => {
  const world = headOn();
  const cue = world.entity(world.named("cue")[0]);
  assert.deepEqual([cue.shape, cue.userData], [{ circle: { radius: 0.5 } }, 2n ** 64n - 1n]);
  assert.deepEqual(world.bounds(2), { min: { x: 3.5, y: -0.5 }, max: { x: 4.5, y: 0.5 } });
  assertNear(world.massData(1).mass, Math.PI / 4);

  const twin = world.spawn({ ...cue, id: 2 ** 40, name: "\ufeffzwölf 🎱" });
  assert.deepEqual([twin, world.entity(twin).name], [2 ** 40, "\ufeffzwölf 🎱"]);
  assert.deepEqual(world.overlaps(), [{ a: 1, b: twin }]);
  world.destroy(twin);
  assert.deepEqual(
    [world.contains(1), world.contains(twin), world.entityCount()],
    [true, false, 2],
  );
});

test("a command acts at its tick, and a copy is independent", () => {
  const world = headOn();
  const copy = world.copy();
  const command = { tick: 30, source: 7, sequence: 9, action: { spawn: { entity: disc(0, 9) } } };
  assert.deepEqual(world.schedule([command]), [{ source: 7, sequence: 9, tick: 30 }]);

  const [event] = stepped(world, 31).stepEvents();
  assert.deepEqual([event.type, event.a, event.tick], ["spawn", foretick.spawnedId(7, 9), 30]);
  assert.deepEqual([world.stepStats().awake > 0, stepped(copy, 31).entityCount()], [true, 2]);
});

test("a rod carries the weight of what hangs from it", () => {
  const world = foretick.createWorld({ gravity: [0, -10] });
  const bob = world.spawn(disc(0, -2, { mass: 3 }));
  const rod = world.addJoint({ name: "rod", b: bob, kind: { distance: {} } });
  assertNear(stepped(world, 20).jointState(rod).force, 30, 0.01);
  assert.equal(world.joint(rod).kind.distance.length, 2);
  assert.deepEqual([world.jointsOf(bob), world.jointsNamed("rod")], [[rod], [rod]]);
  assert.equal(world.readJointStates(jointTable()).force[0], world.jointStates()[0].force);

  world.removeJoint(rod);
  assert.equal(world.jointCount(), 0);
});

test("spatial questions are answered now and later", () => {
  const world = headOn();
  const ray = { from: [-5, 0], to: [15, 0] };
  assert.deepEqual(world.at([4.2, 0]), [2]);
  assert.deepEqual(
    world.overlapping({ shape: { box: { width: 4, height: 1 } }, position: [2, 0] }),
    [1, 2],
  );
  assertNear(world.nearest({ point: [4, 3] })[0].distance, 2.5);
  assertNear(world.castRay(ray).distance, 4.5);
  assertNear(world.castRay(ray, { layers: ["balls"] }).distance, 8.5);
  assert.deepEqual(
    world.castRayAll(ray).map(({ id }) => id),
    [1, 2],
  );
  assertNear(world.castShape({ shape: { circle: { radius: 1 } }, ...ray }).distance, 3.5, 1e-6);
  assertNear(world.columnAt([4, 0])[0].bottom, 0.5);
  assert.deepEqual(world.space({ ms: 1000 }).at([2, 0]), [1]);
});

test("a batch of questions fills a table", () => {
  const world = headOn();
  const hits = world.readRayHits(hitTable(), Float64Array.of(9, 9, 9, 10, 4, 3, 4, -3));
  assert.deepEqual([hits.count, hits.question[0], hits.id[0], hits.normal[1]], [1, 1, 2, 1]);
  world.readPointHits(hits, Float64Array.of(4, 0, 2, 0, 0, 0));
  assert.deepEqual([...hits.id.subarray(0, hits.count)], [2, 1]);
  assert.throws(() => world.readRayHits(hits, new Float64Array(3)), /multiple of 4/);
});

test("a table grows, and holds what the objects do", () => {
  const world = foretick.createWorld();
  for (let index = 0; index < 500; index++) {
    world.spawn(disc(2 * index, -index, { angle: index / 7, userData: 2n ** 60n + BigInt(index) }));
  }
  const table = world.readStates(stateTable());
  assert.equal(table.count, 500);
  world.states().forEach(({ id, position, angle, userData, profile }, row) => {
    const read = [
      table.id[row],
      table.position[2 * row + 1],
      table.angle[row],
      table.userData[row],
      table.profile[row],
    ];
    assert.deepEqual(read, [id, position.y, angle, userData, profile]);
  });
});

test("a table of events has their types", () => {
  const world = headOn();
  const table = eventTable();
  while (world.tick < 100 && world.readStepEvents(table).count === 0) {
    world.step();
  }
  assert.deepEqual([eventTypes[table.type[0]], table.a[0], table.b[0]], ["begin", 1, 2]);
});

test("a bookmark gives only what has moved or gone", () => {
  const [world, table, seen] = [headOn(), stateTable(), foretick.createBookmark()];
  assert.equal(world.readMoved(table, seen).count, 2);
  assert.equal(stepped(world, 1).readMoved(table, seen).count, 1);
  world.destroy(2);
  world.readMoved(table, seen);
  assert.deepEqual(seen.gone(), [2]);
});

test("a mask is made of pixels", () => {
  const bitmap = { width: 3, height: 2, pixels: Uint8Array.of(1, 0, 0, 1, 1, 1) };
  const world = foretick.createWorld();
  world.spawn({ shape: { mask: { bitmap, origin: [0, 0] } }, motion: "static" });
  assert.deepEqual([world.at([0.5, 0.5]), world.at([1.5, 0.5])], [[1], []]);
  assert.deepEqual(world.entity(1).shape.mask.bitmap.packed, Uint8Array.of(0b001, 0b111));
  assert.equal(foretick.trace({ bitmap }, 0.01).points.length, 6);
});

test("a stop check ends a call, which changes nothing", () => {
  const world = headOn();
  let asked = 0;
  world.setStopCheck(() => ++asked > 5);
  assert.throws(() => world.predict(1, { ms: 60_000 }), { code: "cancelled" });
  world.setStopCheck();
  assert.equal(stepped(world, 1).hash, stepped(headOn(), 1).hash);
});

test("bad input is refused with its place, and changes nothing", () => {
  const world = headOn();
  const endless = disc(0, 0, { onHit: {} });
  endless.onHit.spawn = endless;
  const refusals = [
    [
      () => world.spawn({ shape: { circle: { raduis: 1 } } }),
      /^entity.shape.circle: unknown key "raduis"; it takes radius$/,
    ],
    [() => world.spawn(disc(0, 0, { angular_velocity: 1 })), /did you mean "angularVelocity"/],
    [
      () => world.spawn({ shape: { circle: { radius: "1" } } }),
      /radius: expected a number, not "1"$/,
    ],
    [() => world.spawn({ shape: { circle: { radius: -1 } } }), /shape.circle.radius: /],
    [() => world.spawn({ shape: { circle: {}, box: {} } }), /exactly one of/],
    [() => world.spawn({}), /shape/],
    [() => world.spawn(), /entity/],
    [() => world.spawn(disc(NaN, 0)), /position/],
    [() => world.spawn(disc(0, 0, { velocity: [1] })), /velocity: expected two numbers/],
    [() => world.spawn(disc(0, 0, { motion: "fixed" })), /one of "dynamic", "kinematic", "static"/],
    [() => world.spawn(disc(0, 0, { collidesWith: "wall" })), /collidesWith: expected a list/],
    [() => world.spawn(disc(0, 0, { name: "a\0b" })), /name: .*U\+0000/],
    [() => world.spawn(disc(0, 0, { userData: 2n ** 64n })), /below 2\^64/],
    [() => world.spawn(endless), /holds itself/],
    [() => world.state(1.5), /^id: expected a whole number/],
    [() => world.state(1, 500), /^at: expected a time/],
    [() => world.predict(1, 500), /^ahead: expected a time.* not 500$/],
    [() => world.state(1, { ms: 1, ticks: 1 }), /^at: expected a time/],
    [() => world.state(1, { ms: "1" }), /^at: expected a time/],
    [() => world.state(1, { ms: 1, tick: 1 }), /^at: unknown key "tick"/],
    [
      () => world.schedule([{ action: { wake: { id: 1 } } }, { action: { wak: {} } }]),
      /^commands\[1\].action: /,
    ],
    [() => world.readStates(eventTable()), /a table of states/],
    [() => world.step(60), /takes no argument/],
  ];
  for (const [call, message] of refusals) {
    assert.throws(call, { name: "ForetickError", code: "invalid_argument", message });
  }
  assert.throws(
    () => world.state(9),
    (error) => error instanceof ForetickError && error.code === "not_found",
  );
  assert.deepEqual(world.snapshot(), headOn().snapshot());
});

test("a freed object, and one of another engine, are errors", async () => {
  const world = headOn();
  const stranger = (await init({ files: false })).createBookmark();
  assert.throws(() => world.readMoved(stateTable(), stranger), { code: "bad_handle" });
  world.free();
  world.free();
  assert.throws(() => world.step(), { code: "bad_handle", message: /freed/ });
});

test("its trigonometry is that of Math, nearly", () => {
  assertNear(foretick.directionOf(1).y, Math.sin(1), 1e-15);
  assertNear(foretick.angleOf([1, 2]), Math.atan2(2, 1), 1e-15);
});
