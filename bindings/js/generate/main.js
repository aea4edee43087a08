// Writes what the package takes from the C API's header: layouts, signatures and types.
//
//   clang --target=wasm32 -fsyntax-only -Xclang -ast-dump=json ... | node main.js FOLDER

import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";

import { declare } from "./declarations.js";
import { readHeader } from "./header.js";
import { describe } from "./layouts.js";

const folder = process.argv[2];
const header = readHeader(JSON.parse(await text(process.stdin)));

const files = {
  "api.js": `export default ${JSON.stringify(describe(header))};\n`,
  "api.d.ts": 'declare const api: import("../wasm/description.js").Api;\nexport default api;\n',
  "types.js": "export {};\n",
  "types.d.ts": declare(header),
};
await mkdir(folder, { recursive: true });
for (const [name, content] of Object.entries(files)) {
  await writeFile(join(folder, name), content);
}
