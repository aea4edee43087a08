// The real program, as a child process.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const program = process.env.PROGRAM_UNDER_TEST ?? inRepository("build/release/bin/foretick");

export class Server {
  static view(example) {
    return Server.#start(["view", inRepository(`examples/${example}.json`), "--port", "0"]);
  }

  static serve({ address = "127.0.0.1:0", token } = {}) {
    return Server.#start(
      ["serve", "--grpc", "off", "--http", address, "--log-level", "error"],
      token,
    );
  }

  static async #start(words, token) {
    const child = spawn(program, [...words, "--json"], {
      env: { ...process.env, FORETICK_TOKEN: token },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(child, "exit");
    for await (const line of createInterface(child.stdout)) {
      const { url, http, world = "test" } = JSON.parse(line);
      return Object.assign(new Server(), { child, exited, token, url, address: http, world });
    }
    throw new Error(`foretick ${words[0]} ended with ${await exited}`);
  }

  /** Asks the service without any of the page's code. */
  async call(method, request = {}) {
    const response = await fetch(`http://${this.address}/foretick.v1.WorldService/${method}`, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        ...(this.token && { Authorization: `Bearer ${this.token}` }),
      },
      body: JSON.stringify({ world: this.world, ...request }),
    });
    const reply = await response.json();
    if (!response.ok) {
      throw new Error(`${method}: ${reply.message}`);
    }
    return reply;
  }

  async stateOf(id, ms = 0) {
    return (await this.call("Predict", { ids: [id], ms })).entities[0];
  }

  async stop() {
    this.child.kill();
    await this.exited;
  }
}
