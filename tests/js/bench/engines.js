// Each builds a workload on one thread, with sleep off, and gives `step` and `heights`.

import deterministicRapier from "@dimforge/rapier2d-deterministic-compat";
import simdRapier from "@dimforge/rapier2d-simd-compat";
import loadBox2d from "box2d3-wasm";

import { init } from "../installed.js";
import { slabsOf } from "./workloads.js";

async function foretick({ gravity, restitution, friction, side, bodies, slabs }) {
  const bounds = side && { min: [0, 0], max: [side, side] };
  const world = (await init()).createWorld({ gravity: [0, gravity], sleep: false, bounds });
  const ids = bodies.map(({ radius, position, velocity }) => {
    const shape = radius ? { circle: { radius } } : { box: { width: 1, height: 1 } };
    return world.spawn({ shape, position, velocity, restitution, friction });
  });
  for (const { position, width, height } of slabs) {
    world.spawn({ shape: { box: { width, height } }, position, motion: "static" });
  }
  return { step: () => world.step(), heights: () => ids.map((id) => world.state(id).position.y) };
}

async function box2d(workload) {
  const b2 = await loadBox2d();
  const settings = b2.b2DefaultWorldDef();
  settings.gravity.Set(0, workload.gravity);
  settings.enableSleep = false;
  if (workload.restitution > 0) {
    settings.restitutionThreshold = 0; // Or slow discs would stick, and the gas would freeze.
  }
  const world = b2.b2CreateWorld(settings);
  const shape = b2.b2DefaultShapeDef();
  shape.material.restitution = workload.restitution;
  shape.material.friction = workload.friction;

  function add({ position, velocity, radius, width = 1, height = 1 }) {
    const definition = b2.b2DefaultBodyDef();
    definition.position.Set(position.x, position.y);
    if (velocity) {
      definition.type = b2.b2BodyType.b2_dynamicBody;
      definition.linearVelocity.Set(velocity.x, velocity.y);
    }
    const body = b2.b2CreateBody(world, definition);
    if (radius) {
      const circle = new b2.b2Circle();
      circle.center.Set(0, 0);
      circle.radius = radius;
      b2.b2CreateCircleShape(body, shape, circle);
    } else {
      b2.b2CreatePolygonShape(body, shape, b2.b2MakeBox(width / 2, height / 2));
    }
    return body;
  }

  slabsOf(workload).forEach(add);
  const bodies = workload.bodies.map(add);
  return {
    step: () => b2.b2World_Step(world, 1 / 60, 4),
    heights: () => bodies.map((body) => b2.b2Body_GetPosition(body).y),
  };
}

const rapier = (build) => async (workload) => {
  await build.init();
  const { World, RigidBodyDesc, ColliderDesc } = build;
  const world = new World({ x: 0, y: workload.gravity });

  function add({ position, velocity, radius, width = 1, height = 1 }) {
    const motion = velocity
      ? RigidBodyDesc.dynamic().setLinvel(velocity.x, velocity.y)
      : RigidBodyDesc.fixed();
    const body = world.createRigidBody(
      motion.setTranslation(position.x, position.y).setCanSleep(false),
    );
    const shape = radius ? ColliderDesc.ball(radius) : ColliderDesc.cuboid(width / 2, height / 2);
    world.createCollider(
      shape.setRestitution(workload.restitution).setFriction(workload.friction),
      body,
    );
    return body;
  }

  slabsOf(workload).forEach(add);
  const bodies = workload.bodies.map(add);
  return { step: () => world.step(), heights: () => bodies.map((body) => body.translation().y) };
};

export const engines = {
  Foretick: foretick,
  "box2d3-wasm": box2d,
  "Rapier, SIMD": rapier(simdRapier),
  "Rapier, deterministic": rapier(deterministicRapier),
};
