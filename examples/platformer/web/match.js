// What a game's own back end does: it makes a world on `foretick serve`, and hands out tokens.

import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";

const world = "platformer";

/**
 * @param {string} program
 * @param {string[]} flags
 * @param {string} token
 */
async function startServer(program, flags, token) {
  const ports = ["--grpc", "off", "--http", "127.0.0.1:0"];
  const child = spawn(program, ["serve", ...ports, "--log-level", "error", "--json", ...flags], {
    env: { ...process.env, FORETICK_TOKEN: token },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  for await (const line of createInterface(child.stdout)) {
    return { url: `http://${JSON.parse(line).http}`, ended, stop: () => child.kill() };
  }
  throw new Error(`foretick serve ended with ${await ended}`);
}

/**
 * @param {string} program The path of `foretick`.
 * @param {string} folder It holds the plug-in and the level.
 * @param {string} site Where the page is.
 */
export async function startMatch(program, folder, site) {
  const operator = randomBytes(32).toString("hex");
  const flags = ["--plugin", join(folder, "platformer_rules.so"), "--allow-origin", site];
  const server = await startServer(program, flags, operator);

  /** @type {(method: string, request?: object) => Promise<any>} */
  async function call(method, request) {
    const response = await fetch(`${server.url}/foretick.v1.WorldService/${method}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Authorization: `Bearer ${operator}` },
      body: JSON.stringify({ world, ...request }),
    });
    if (!response.ok) {
      throw new Error(`${method}: ${await response.text()}`);
    }
    return response.json();
  }

  /** @param {number} player The token goes after the #, which a browser sends to no server. */
  async function linkFor(player, url = server.url) {
    const grant = { source: player, entities: [player], max_late_ms: 1000 };
    const { token } = await call("IssueToken", { grant, lifetime_seconds: 24 * 3600 });
    return `${site}/#${new URLSearchParams({ player: String(player), url, world, token })}`;
  }

  try {
    const level = await readFile(join(folder, "level.snapshot"), "base64");
    await call("CreateWorld", { snapshot: [level], window: { past_ms: 1000, future_ms: 0 } });
    await call("Run");
  } catch (error) {
    server.stop();
    throw error;
  }
  return { ...server, call, linkFor };
}
