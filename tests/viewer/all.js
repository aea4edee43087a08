// Runs every suite in one process, and so in one browser: TEST_BROWSER=firefox node all.js

import { readdirSync } from "node:fs";

const suites = readdirSync(new URL(".", import.meta.url)).filter((file) =>
  /\.test\.js$/.test(file),
);
await Promise.all(suites.map((suite) => import(`./${suite}`)));
