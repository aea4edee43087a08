import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { inRepository, project } from "./installed.js";

test("the README's first program prints where the ball will be", () => {
  const [, program] = readFileSync(inRepository("README.md"), "utf8").match(/```js\n(.*?)```/s);
  const file = join(project, "first.mjs");
  writeFileSync(file, program);

  assert.equal(execFileSync(process.execPath, [file], { encoding: "utf8" }), "1.5 3.75\n");
});
