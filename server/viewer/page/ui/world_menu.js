import { ServiceError } from "../service/client.js";
import { readList } from "../service/messages.js";
import { sleep } from "../service/sleep.js";
import { addressOf } from "./address.js";
import { dialog, element, setText, withChildren } from "./dom.js";

/** @import { Client } from "../service/client.js" */

const pollMs = 2000;
const timeoutMs = 10_000;

/**
 * They are links, and not a `select`, which would load each world that an arrow key passes over.
 * @param {string[]} worlds
 * @param {string | null} current
 */
function showLinks(worlds, current) {
  const links = withChildren(element("worlds"), worlds.length, () => document.createElement("a"));
  links.forEach((link, index) => {
    link.setAttribute("href", addressOf(worlds[index]));
    link.ariaCurrent = worlds[index] === current ? "page" : null;
    setText(link, worlds[index]);
  });
  element("no-worlds").hidden = worlds.length > 0;
}

/** @param {string | null} current */
function bindMenu(current) {
  setText(element("world"), current ?? "No world");
  element("world").addEventListener("click", () => {
    dialog("world-menu").showModal();
    [...element("worlds").querySelectorAll("a")].find((link) => link.ariaCurrent)?.focus();
  });
  element("worlds").addEventListener("keydown", (event) => {
    const link = /** @type {Element} */ (event.target);
    const next = { ArrowUp: link.previousSibling, ArrowDown: link.nextSibling }[event.key];
    if (next instanceof HTMLElement) {
      event.preventDefault();
      next.focus();
    }
  });
}

/**
 * Keeps the menu of worlds up to date, for ever. That also shows whether the server is there.
 * @param {Client} client
 * @param {string | null} current
 * @param {{listed: (worlds: string[]) => void, failed: (error: ServiceError) => void}} listener
 */
export async function followWorlds(client, current, listener) {
  bindMenu(current);
  for (;;) {
    try {
      const reply = await client.call("ListWorlds", {}, timeoutMs);
      const worlds = readList(reply.worlds, ({ world }) => String(world));
      showLinks(worlds, current);
      listener.listed(worlds);
    } catch (error) {
      listener.failed(ServiceError.from(error));
    }
    await sleep(pollMs);
  }
}
