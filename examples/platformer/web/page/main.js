// The platformer in a browser. Its rules are the server's own rules.cpp, compiled into the engine.

import { init } from "foretick";

import { draw } from "./draw.js";
import { readPad, watchPad } from "./pad.js";

/** @import { Client, ClientOptions } from "foretick" */

const link = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
const player = Number(link.player);
const totals = { checked: 0, differences: 0 };

/** @param {Record<string, unknown>} texts By the id of their element. */
function show(texts) {
  for (const [id, text] of Object.entries(texts)) {
    /** @type {HTMLElement} */ (document.getElementById(id)).textContent = String(text);
  }
}

/** @param {Client} client */
function showMatch({ confirmed, roundTripMs }) {
  const [blue, pink] = [1, 2].map((id) => confirmed.entity(id).behaviors[0].custom?.state[0]);
  const score = `Blue ${blue}, pink ${pink}.`;
  show({
    score,
    tick: confirmed.tick,
    hash: confirmed.hash,
    trip: Math.round(roundTripMs),
    ...totals,
  });
}

/** @type {NonNullable<ClientOptions["onStatus"]>} */
function showStatus(status, error) {
  totals.differences += error && "code" in error && error.code === "conflict" ? 1 : 0;
  const texts = {
    joining: "Joining…",
    live: `You are ${player === 1 ? "blue" : "pink"}.`,
    recovering: `Reconnecting: ${error?.message}`,
    closed: `The match is over: ${error?.message}`,
  };
  show({ status: texts[status] });
}

async function play() {
  const foretick = await init({ wasm: "platformer.wasm" });
  const client = await foretick.connect({
    url: link.url,
    world: link.world,
    token: link.token,
    source: player,
    onStatus: showStatus,
    onUpdate: ({ hashesChecked }) => (totals.checked += hashesChecked),
    // Inputs hold, so a release that came too late must be said again.
    onRefused: (_, { code }) => code === "out_of_range" && sendPad(),
  });

  function sendPad() {
    if (client.status !== "closed") {
      client.submit({ setInput: { id: player, values: readPad() } });
    }
  }
  watchPad(sendPad);
  sendPad();

  const pen = /** @type {CanvasRenderingContext2D} */ (
    document.querySelector("canvas")?.getContext("2d")
  );
  requestAnimationFrame(function frame() {
    draw(pen, client);
    showMatch(client);
    requestAnimationFrame(frame);
  });
}

addEventListener("hashchange", () => location.reload());
if (link.token) {
  play().catch((error) => show({ status: `Cannot join: ${error.message}` }));
} else {
  show({ status: "Open one of the two links that ./dev platformer prints." });
}
