// Fails when the protobuf schema gains a field, a command or a question that JavaScript cannot reach.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { inPackage, inRepository, init } from "./installed.js";

const { layouts } = (await import(pathToFileURL(inPackage("src/generated/api.js")))).default;
const foretick = await init();

const buf = inRepository("tests/node_modules/.bin/buf");
const image = execFileSync(buf, [
  "build",
  inRepository("proto"),
  "--exclude-source-info",
  "-o",
  "-#format=json",
]);
const files = JSON.parse(image).file;
const byName = (list) =>
  Object.fromEntries(files.flatMap((file) => file[list] ?? []).map((each) => [each.name, each]));
const [messages, enums, services] = ["messageType", "enumType", "service"].map(byName);

/** Fields that JavaScript has under another name, or reaches in another way: by this method. */
const elsewhere = {
  "Entity.kind": "kind",
  "Scene.kinds": "kind",
  "Mask.image": "decodePng",
  "Mask.rows": "parseScene",
  "Mask.packed": { field: "bitmap" },
  "Ray.all": "castRayAll",
  "EntityState.alive": "contains",
  "EntityState.path": "predict",
  "JointState.alive": "predictAll",
};

/** Messages that are only a list, and the types that JavaScript has a form of its own for. */
const wrappers = ["LayerList", "PartLayers", "BehaviorList"];
const ownForms = ["Vec2", "PackedPixels", "InputsEntry", "ValuesEntry"];

const owners = [foretick, foretick.createWorld(), foretick.createWorld().timeline()];
const hasMethod = (name) => owners.some((owner) => name in owner);

/** The struct, enum or variant behind pointers, lists and optional values. */
function core(type) {
  const layout = layouts[type.replace("*", "")];
  return ["list", "optional"].includes(layout?.form) ? core(layout.of) : layout;
}

/** The types that a layout's keys lead to. The schema has a variant's keys among the fields. */
function keysOf(layout) {
  if (layout.form === "variant") {
    return layout.of;
  }
  const inline = layout.fields.filter(({ name }) => name === "action" || name === "kind");
  const own = Object.fromEntries(layout.fields.map(({ name, type }) => [name, type]));
  return Object.assign(own, ...inline.map(({ type }) => core(type).of));
}

/** The places in the schema, from this message or enum down, that the type lacks. */
function gapsIn(name, type, seen) {
  if (ownForms.includes(name) || seen.has(`${name} ${type}`)) {
    return [];
  }
  seen.add(`${name} ${type}`);

  if (name in enums) {
    const prefix = enums[name].value[0].name.replace("UNSPECIFIED", "");
    const words = enums[name].value
      .slice(1)
      .map((value) => value.name.slice(prefix.length).toLowerCase());
    return words
      .filter((word) => !core(type).values.includes(word))
      .map((word) => `${name}.${word}`);
  }
  const inside = (field, inner) =>
    field.typeName ? gapsIn(field.typeName.split(".").at(-1), inner, seen) : [];
  if (wrappers.includes(name)) {
    return inside(messages[name].field[0], type);
  }

  // `spawn` and `addJoint` hold their entity or joint under a key.
  const keys = keysOf(core({ spawn: "entity", add_joint: "joint" }[type] ?? type));
  return (messages[name].field ?? []).flatMap((field) => {
    const place = `${name}.${field.name}`;
    if (typeof elsewhere[place] === "string") {
      return hasMethod(elsewhere[place]) ? [] : [place];
    }
    const inner = keys[elsewhere[place]?.field ?? field.jsonName];
    return inner ? inside(field, inner) : [place];
  });
}

const roots = {
  Scene: "snapshot",
  Snapshot: "snapshot",
  Plan: "plan",
  Receipt: "receipt",
  Until: "until",
  QueryFilter: "query_filter",
  PlacedShape: "placed_shape",
  Nearest: "nearest",
  Ray: "ray",
  ShapeCast: "shape_cast",
  QueryHit: "query_hit",
  SolidRun: "solid_run",
  EntityState: "state",
  JointState: "joint_state",
  PathPoint: "path_point",
  MassData: "mass_data",
  Collision: "collision",
  Event: "event",
  StepStats: "step_stats",
};

test("every field and command is within reach", () => {
  const seen = new Set();
  assert.deepEqual(
    Object.entries(roots).flatMap(([name, type]) => gapsIn(name, type, seen)),
    [],
  );
});

test("the walk finds a field that is not", () => {
  messages.JointMotor.field.push({ name: "top_speed", jsonName: "topSpeed" });
  assert.deepEqual(gapsIn("Scene", "snapshot", new Set()), ["JointMotor.top_speed"]);
  messages.JointMotor.field.pop();
});

test("every question has a method", () => {
  const methods = {
    point: "at",
    overlap: "overlapping",
    nearest: "nearest",
    ray: "castRay",
    shape_cast: "castShape",
    column: "columnAt",
  };
  const questions = messages.Question.field
    .map(({ name }) => name)
    .filter((name) => name !== "filter");
  assert.deepEqual(
    questions.filter((name) => !hasMethod(methods[name])),
    [],
  );
});

test("every call that is about a world, and not about the server, has a method", () => {
  const ofTheServer = [
    "ListWorlds",
    "DeleteWorld",
    "RestartWorld",
    "Run",
    "Pause",
    "IssueToken",
    "Inspect",
  ];
  const methods = {
    CreateWorld: "createWorld",
    GetWorld: "settings",
    ExportWorld: "snapshot",
    Step: "advance",
    Submit: "submit",
    SubmitStream: "connect",
    Predict: "predictEach",
    WhatIf: "whatIf",
    Query: "space",
    GetEntities: "entity",
    GetJoints: "joint",
    GetEvents: "events",
    Watch: "readMoved",
    Follow: "connect",
    Simulate: "rollOut",
  };
  const calls = services.WorldService.method.map(({ name }) => name);
  assert.deepEqual(
    calls.filter((name) => !ofTheServer.includes(name) && !hasMethod(methods[name])),
    [],
  );
});

test("a client can send every command, as the server reads it", async () => {
  const { commandMessage } = await import(pathToFileURL(inPackage("src/online/wire.js")));
  const { everyAction } = await import("./every_action.js");
  const actions = messages.Command.field.filter(
    (field) => !field.proto3Optional && "oneofIndex" in field,
  );
  assert.deepEqual(
    Object.keys(everyAction),
    actions.map(({ jsonName }) => jsonName),
  );

  const world = foretick.createWorld();
  const commands = Object.entries(everyAction).map(([key, fields], sequence) => ({
    tick: 1,
    source: 1,
    sequence,
    action: { [key]: fields },
  }));
  world.schedule(commands);
  const given = world.snapshot().commands;
  const scene = JSON.stringify({ commands: given.map(commandMessage) });
  assert.deepEqual(foretick.parseScene(scene).snapshot().commands, given);
  assert(given.length >= commands.length - 1); // A withdrawal need not be kept.
});
