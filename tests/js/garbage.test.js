import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { inRepository } from "./installed.js";

test("a frame makes no garbage", (context) => {
  // On one thread, V8 compiles each function at the same call however busy the machine is.
  const words = ["--single-threaded", "--expose-gc", inRepository("tests/js/frame_garbage.js")];
  const { plain, boxing, rows } = JSON.parse(execFileSync(process.execPath, words));
  context.diagnostic(`${plain} bytes a frame, and ${boxing} with one boxed number`);

  // The smallest object has 12 bytes. JSON has null for a frame that filled the young heap.
  assert(plain !== null && plain < 8, `${plain} bytes a frame`);
  assert(boxing >= 8, "the measurement misses a boxed number");
  assert.deepEqual(rows, [20, 1, 2]);
});
