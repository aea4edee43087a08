// The package as `./dev test-js` has installed it, in a project outside the checkout.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const project = process.env.FORETICK_TEST_PROJECT;
assert(project, "run this with ./dev test-js");

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const inPackage = (path) => join(project, "node_modules/foretick", path);
export const program = inRepository("build/release/bin/foretick");

const entry = createRequire(join(project, "package.json")).resolve("foretick");
export const library = await import(pathToFileURL(entry));
export const { init } = library;

export function assertNear(actual, expected, tolerance = 1e-9) {
  assert(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected} ± ${tolerance}`);
}

export const disc = (x, y, fields) => ({
  shape: { circle: { radius: 0.5 } },
  position: [x, y],
  ...fields,
});

export function stepped(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) {
    world.step();
  }
  return world;
}
