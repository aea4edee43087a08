// The project of tests/js/app, as it is and bundled, in a page and in a worker.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Worker } from "node:worker_threads";
import { build, createLogger } from "vite";

import { serveFolder } from "../../examples/platformer/web/site.js";
import { browserNames } from "../browser/launch.js";
import { useBrowser } from "./browser.js";
import { inPackage, inRepository, program, project } from "./installed.js";

const app = join(project, "app");
const scene = inRepository("examples/pool.json");
const { hash } = JSON.parse(execFileSync(program, ["run", scene, "--ticks", "60", "--json"]));
cpSync(inRepository("tests/js/app"), app, { recursive: true });
cpSync(scene, join(project, "pool.json"));

const warnings = [];
const customLogger = { ...createLogger("error"), warn: (text) => warnings.push(text) };
await build({ root: app, base: "./", configFile: false, customLogger, worker: { format: "es" } });

test("a bundler has nothing to warn of", () => assert.deepEqual(warnings, []));

test("it loads in a worker of Node.js", async () => {
  const source = `import { parentPort } from "node:worker_threads";
    import { init } from ${JSON.stringify(pathToFileURL(inPackage("src/node.js")))};
    import { play } from ${JSON.stringify(pathToFileURL(join(app, "play.js")))};
    parentPort.postMessage(await play(init, ${JSON.stringify(scene)}));`;
  const worker = new Worker(new URL(`data:text/javascript,${encodeURIComponent(source)}`));
  assert.deepEqual(await once(worker, "message"), [hash]);
});

test("its types take a right program, and refuse each marked line", () => {
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.ts"];
  execFileSync(inRepository("tests/node_modules/.bin/tsc"), flags, { cwd: app, stdio: "inherit" });
});

for (const name of browserNames) {
  describe(name, () => {
    const open = useBrowser(name);

    for (const [form, path] of [
      ["without a bundler", "plain.html"],
      ["with a bundler", "dist/"],
    ]) {
      test(`it loads in a page and in a worker, ${form}`, async () => {
        const site = await serveFolder(project);
        after(site.close);
        const page = await open(`${site.url}/app/${path}`);
        await page.waitForFunction(() => document.body.textContent.trim(), { polling: 100 });
        assert.equal(await page.evaluate(() => document.body.textContent), `${hash} ${hash}`);
      });
    }
  });
}
