import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { inPackage, inRepository, project } from "./installed.js";

const codeOf = (readme) =>
  [...readFileSync(readme, "utf8").matchAll(/^```js\n(.*?)^```/gms)].map(([, block]) => block);

function outputOf(program) {
  const file = join(project, "readme.mjs");
  writeFileSync(file, program);
  return execFileSync(process.execPath, [file], { encoding: "utf8" });
}

test("the README's first program prints where the ball will be", () => {
  assert.equal(outputOf(codeOf(inRepository("README.md"))[0]), "1.5 3.75\n");
});

test("the package's README prints what its comments say", () => {
  const program = codeOf(inPackage("README.md")).join("\n");
  const promised = [...program.matchAll(/console\.log.* \/\/ (.*\n)/g)].map(([, line]) => line);
  assert(promised.length > 0);
  assert.equal(outputOf(program), promised.join(""));
});

test("the package's README links to no file, since the docs are not beside it", () => {
  assert.doesNotMatch(readFileSync(inPackage("README.md"), "utf8"), /\]\((?!https:|#)/);
});
