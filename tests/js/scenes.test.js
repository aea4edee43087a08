import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { inRepository, init, program, project, stepped } from "./installed.js";

const foretick = await init();
const example = (name) => inRepository(`examples/${name}`);
const nativeHash = (file, ticks) =>
  JSON.parse(
    execFileSync(program, ["run", file, "--ticks", String(ticks), "--json"], {
      maxBuffer: 2 ** 26,
    }),
  ).hash;

for (const name of readdirSync(example("")).filter((file) => file.endsWith(".json"))) {
  test(`${name} has the program's hash`, async () => {
    const world = await foretick.loadScene(example(name));
    assert.equal(stepped(world, 300).hash, nativeHash(example(name), 300));
  });
}

test("the program continues from a snapshot that is written here", async () => {
  const world = stepped(await foretick.loadScene(example("bridge.json")), 50);
  const file = join(project, "bridge.snapshot");
  writeFileSync(file, foretick.encodeSnapshot(world.snapshot()));
  assert.equal(nativeHash(file, 50), nativeHash(example("bridge.json"), 100));
  assert.deepEqual(foretick.parseScene(readFileSync(file)).snapshot(), world.snapshot());
});

test("a snapshot is plain data, which an engine without files restores", async () => {
  const world = stepped(await foretick.loadScene(example("platformer.json")), 50);
  const bare = await init({ files: false });
  const restored = bare.restore(structuredClone(world.snapshot()));
  assert.equal(stepped(restored, 50).hash, nativeHash(example("platformer.json"), 100));
  assert.throws(() => bare.parseScene("{}"), /files: false/);
});

test("a scene as Windows saves it is the same", () => {
  const text = readFileSync(example("pool.json"), "utf8");
  const saved = `\ufeff${text.replaceAll("\n", "\r\n")}`;
  for (const content of [text, saved, Buffer.from(saved), Buffer.from(saved, "utf16le")]) {
    assert.equal(foretick.parseScene(content).hash, nativeHash(example("pool.json"), 0));
  }
});

test("images are given by the names that the scene has for them", () => {
  const text = readFileSync(example("platformer.json"), "utf8");
  const png = readFileSync(example("art/ground.png"));
  const images = {
    "art/ground.png": png,
    "art/spiral.png": readFileSync(example("art/spiral.png")),
  };
  assert.throws(() => foretick.parseScene(text), {
    code: "not_found",
    message: /art\/ground.png.*images/,
  });
  assert.equal(
    foretick.parseScene(text, { images }).hash,
    nativeHash(example("platformer.json"), 0),
  );
  assert.equal(foretick.decodePng(png).width, png.readUInt32BE(16));
  assert.throws(() => foretick.decodePng(png.subarray(0, 60)), { code: "invalid_argument" });
});

test("entities are made from a scene's kinds", async () => {
  const world = (await foretick.loadScene(example("pool.json"))).copy();
  assert.equal(world.massData(world.spawn({ ...world.kind("ball"), position: [1, 1] })).mass, 0.17);
  assert.throws(() => world.kind("cue"), { code: "not_found" });
});

test("a bad file is refused with its cause", async () => {
  const snapshot = foretick.encodeSnapshot(foretick.createWorld().snapshot());
  assert.throws(
    () => foretick.parseScene('{"entities": [{"shape": {"circle": {"raduis": 1}}}]}'),
    /did you mean "radius"/,
  );
  assert.throws(() => foretick.parseScene('{\n"entities": ]'), /line 2/);
  assert.throws(() => foretick.parseScene("[".repeat(100_000)), { code: "invalid_argument" });
  assert.throws(() => foretick.parseScene({ entities: [] }), /JSON.stringify/);
  assert.throws(() => foretick.parseScene(snapshot.subarray(0, -1)), { code: "damaged_data" });
  await assert.rejects(foretick.loadScene(example("none.json")), {
    code: "not_found",
    message: /none.json/,
  });
  await assert.rejects(init({ wasm: example("pool.json") }), /pool.json: is no module/);
});

test("a missing image is named", async () => {
  const file = join(project, "50% #1.json");
  writeFileSync(
    file,
    '{"entities": [{"motion": "static", "shape": {"mask": {"image": "a #1.png"}}}]}',
  );
  await assert.rejects(foretick.loadScene(file), { code: "not_found", message: /a #1.png/ });
  writeFileSync(join(project, "a #1.png"), readFileSync(example("art/boss.png")));
  assert.equal((await foretick.loadScene(file)).hash, nativeHash(file, 0));
});
