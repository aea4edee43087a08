// The scenes of `./dev same-bits`, some of which need C++ rules, against the native program.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";

import { serveFolder } from "../../examples/platformer/web/site.js";
import { browserNames } from "../browser/launch.js";
import { useBrowser } from "./browser.js";
import { inRepository, init, project } from "./installed.js";
import { hashScenes } from "./same_bits.js";

const scenes = join(project, "scenes");
const wasm = join(project, "same_bits.wasm");
cpSync(inRepository("build/release/same-bits-scenes"), scenes, { recursive: true });
cpSync(inRepository("build/js/same_bits.wasm"), wasm);
cpSync(inRepository("tests/js/same_bits.js"), join(project, "same_bits.js"));
writeFileSync(join(project, "empty.html"), "<!doctype html><title>Empty</title>");
const native = readFileSync(join(scenes, "hashes.txt"), "utf8").trim().split("\n");

test("Node.js has the program's hashes", async (context) => {
  const foretick = await init({ wasm });
  assert.equal(foretick.rules.name, "random-worlds");
  const lines = await hashScenes(foretick, scenes, native);
  lines.forEach((line) => context.diagnostic(line));
  assert.deepEqual(lines, native);
});

test("so has the package's own engine, for the scenes that need no rules", async () => {
  const foretick = await init();
  let compared = 0;
  for (const line of native) {
    try {
      assert.deepEqual(await hashScenes(foretick, scenes, [line]), [line]);
      compared++;
    } catch (error) {
      assert.match(error.message, /custom\.name/);
    }
  }
  assert(compared > 0 && compared < native.length);
});

for (const name of browserNames) {
  describe(name, () => {
    const open = useBrowser(name);

    test("has the program's hashes", async () => {
      const site = await serveFolder(project);
      after(site.close);
      const page = await open(`${site.url}/empty.html`);
      const lines = await page.evaluate(async (expected) => {
        const library = await import("/node_modules/foretick/src/index.js");
        const script = await import("/same_bits.js");
        return script.hashScenes(
          await library.init({ wasm: "same_bits.wasm" }),
          "scenes",
          expected,
        );
      }, native);
      assert.deepEqual(lines, native);
    });
  });
}
