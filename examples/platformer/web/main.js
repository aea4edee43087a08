// Hosts a match of the platformer on this machine, and prints each player's link.
//
//   ./dev platformer

import { join } from "node:path";

import { startMatch } from "./match.js";
import { serveFolder } from "./site.js";

const [program, folder] = process.argv.slice(2);
const site = await serveFolder(join(folder, "site"));
const match = await startMatch(program, folder, site.url);

console.log("Open each link in a window of its own. Ctrl+C ends the match.\n");
for (const player of [1, 2]) {
  console.log(`Player ${player}: ${await match.linkFor(player)}\n`);
}

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, match.stop);
}
await match.ended;
site.close();
