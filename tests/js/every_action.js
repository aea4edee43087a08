// One of each action, in the schema's order, with the fields whose JSON is not the plainest.

const id = 1;
const vector = { x: 1, y: 2 };
const circle = { circle: { radius: 1 } };
const bitmap = { width: 2, height: 1, pixels: Uint8Array.of(1, 0) };
const onHit = { layers: [], spawn: { shape: circle, userData: 2n ** 63n } };
const parts = [{ shape: circle, collidesWith: ["a"], layer: "b" }];

export const everyAction = {
  withdraw: {},
  spawn: {
    entity: { shape: { mask: { bitmap } }, motion: "static", onHit, inputs: { spawn: 1, mask: 2 } },
  },
  destroy: { id },
  setPosition: { id, position: vector },
  setVelocity: { id, velocity: vector },
  setAngle: { id, angle: 1 },
  setAngularVelocity: { id, angularVelocity: 1 },
  applyImpulse: { id, impulse: vector, point: vector },
  applyForce: { id, force: vector },
  applyTorque: { id, torque: 1 },
  setShape: { id, shape: { compound: { parts } } },
  setMaterial: { id, friction: 0 },
  setFilter: { id, collidesWith: [], collidable: false },
  carve: { id, center: vector, radius: 1 },
  fill: { id, center: vector, radius: 1 },
  setInput: { id, values: { run: -1, addJoint: 0 } },
  setBehaviors: {
    id,
    behaviors: [{ emit: { shot: { shape: circle }, pattern: "aimed", target: { layer: "a" } } }],
  },
  walk: { id, speed: 1 },
  jump: { id, speed: 1, inAir: true },
  drop: { id },
  addJoint: { joint: { b: id, kind: { revolute: { motor: { maxForce: 1 } } } } },
  removeJoint: { id },
  setJoint: { id, noLimits: true, kind: { revolute: { motor: { speed: 2 } } } },
  setProperties: { id, motion: "character", character: { walk: 1 }, onHit },
  wake: { id },
  setGravity: { gravity: vector },
  blast: { center: vector, radius: 1, impulse: 1, layers: ["a"] },
  knockBack: { id, velocity: vector },
  cutJump: { id, speed: 1 },
};
