import { setTimeout } from "node:timers/promises";

import { startMatch } from "../../examples/platformer/web/match.js";
import { serveFolder } from "../../examples/platformer/web/site.js";
import { patienceMs } from "../browser/launch.js";
import { inRepository, program } from "./installed.js";
import { slowNetwork } from "./slow_network.js";

export const folder = inRepository("build/js/platformer");

/** The example's own host, behind a slow network, until the test ends. */
export async function hostMatch(context, delayMs) {
  const site = await serveFolder(`${folder}/site`);
  context.after(site.close);
  const match = await startMatch(program, folder, site.url);
  context.after(() => (match.stop(), match.ended));
  const network = await slowNetwork(match.url, delayMs);
  context.after(network.close);
  return { ...match, network, linkFor: (player) => match.linkFor(player, network.url) };
}

export async function eventually(condition) {
  const deadline = Date.now() + patienceMs;
  while (!(await condition())) {
    if (Date.now() > deadline) {
      throw new Error(`it never came true: ${condition}`);
    }
    await setTimeout(20);
  }
}
