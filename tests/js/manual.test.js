// Runs the code of docs/javascript.md as one program. A line that ends in `// → value` must give it.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import WebSocket from "ws";

import { inRepository, project } from "./installed.js";
import { folder, hostMatch } from "./match.js";

test("the manual's code runs, and gives what it says", async (context) => {
  const manual = readFileSync(inRepository("docs/javascript.md"), "utf8");
  const code = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map(([, block]) => block).join("\n");
  const checked = code.replace(/^(.*); \/\/ → (.*)$/gm, "check($1, $2);");
  writeFileSync(join(project, "manual.js"), checked);
  cpSync(inRepository("examples/pool.json"), join(project, "examples/pool.json"));
  cpSync(`${folder}/site/platformer.wasm`, join(project, "game.wasm"));

  const match = await hostMatch(context, 0);
  const { token } = await match.call("IssueToken", { grant: { source: 1, entities: [1] } });
  const [check, draw] = [context.mock.fn(assert.equal), context.mock.fn()];
  Object.assign(globalThis, { check, draw, url: match.url, token, WebSocket });
  process.chdir(project);
  await import(pathToFileURL(join(project, "manual.js")));

  assert.deepEqual(
    [check.mock.callCount(), draw.mock.callCount()],
    [code.split("→").length - 1, 2],
  );
});
