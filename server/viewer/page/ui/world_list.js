import { ServiceError } from "../service/client.js";
import { readList } from "../service/messages.js";
import { addressOf } from "./address.js";
import { element } from "./dom.js";

/** @import { Client } from "../service/client.js" */

const pollMs = 2000;
const timeoutMs = 10_000;

/**
 * Keeps the menu of worlds up to date, for ever. That also shows whether the server is there.
 * @param {Client} client
 * @param {string | null} current
 * @param {{listed: (worlds: string[]) => void, failed: (error: ServiceError) => void}} listener
 */
export async function followWorlds(client, current, listener) {
  const menu = /** @type {HTMLSelectElement} */ (element("worlds"));
  menu.addEventListener("change", () => location.assign(addressOf(menu.value)));

  for (;;) {
    try {
      const reply = await client.call("ListWorlds", {}, timeoutMs);
      const worlds = readList(reply.worlds, ({ world }) => String(world));
      const names = current === null || worlds.includes(current) ? worlds : [current, ...worlds];
      if (names.join() !== [...menu.options].map(({ value }) => value).join()) {
        menu.replaceChildren(
          ...names.map((name) => new Option(name, name, false, name === current)),
        );
      }
      listener.listed(worlds);
    } catch (error) {
      listener.failed(ServiceError.from(error));
    }
    await new Promise((resolve) => setTimeout(resolve, pollMs));
  }
}
