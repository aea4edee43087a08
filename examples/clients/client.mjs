// Foresees a hit over HTTP, tries a plan, and watches the hit happen. It needs only `fetch`.
// Usage: node client.mjs [URL], with the server's token in FORETICK_TOKEN if it has one.

const url = process.argv[2] ?? "http://127.0.0.1:8080";
const world = "javascript-duel";

/**
 * @param {string} method
 * @param {string} type
 * @param {BodyInit} body
 */
async function post(method, type, body) {
  const headers = {
    "Content-Type": type,
    Authorization: `Bearer ${process.env.FORETICK_TOKEN ?? ""}`,
    "Foretick-World": world, // For a proxy that routes by it.
  };
  const address = `${url}/foretick.v1.WorldService/${method}`;
  const response = await fetch(address, { method: "POST", headers, body });
  if (!response.ok) {
    throw new Error(`${method}: ${await response.text()}`);
  }
  return response;
}

/**
 * @param {string} method
 * @param {object} [request]
 */
async function call(method, request) {
  return (await post(method, "application/json", JSON.stringify({ world, ...request }))).json();
}

/**
 * Each message of a stream follows a byte of flags and its length in four bytes.
 * @param {object} request
 */
async function* watch(request) {
  const message = Buffer.from(JSON.stringify({ world, ...request }));
  const head = Buffer.alloc(5);
  head.writeUInt32BE(message.length, 1);
  const response = await post("Watch", "application/connect+json", Buffer.concat([head, message]));

  let bytes = Buffer.alloc(0);
  for await (const chunk of response.body ?? []) {
    bytes = Buffer.concat([bytes, chunk]);
    while (bytes.length >= 5 && bytes.length >= 5 + bytes.readUInt32BE(1)) {
      const end = 5 + bytes.readUInt32BE(1);
      const text = bytes.toString("utf8", 5, end);
      if (bytes[0] !== 0) {
        throw new Error(`Watch ended: ${text}`);
      }
      yield JSON.parse(text);
      bytes = bytes.subarray(end);
    }
  }
}

async function play() {
  const future = await call("Predict", { ms: 1000, ids: [1] });
  console.log(`in one second, disc 1 will be at x = ${future.entities[0].position.x.toFixed(1)}`);

  const retreat = { commands: [{ set_velocity: { id: 1, velocity: [-10, 0] } }] };
  const { branches } = await call("WhatIf", { plans: [retreat], ms: 1000, ids: [1] });
  const { x } = branches[0].entities[0].position;
  console.log(`if it turned back now, it would be at x = ${x.toFixed(1)}`);

  for await (const update of watch({ max_rate: 20 })) {
    if (!update.running) {
      await call("Run"); // The first update: from here on, no event is missed.
    }
    for (const event of update.events ?? []) {
      console.log(`discs ${event.a} and ${event.b} met at ${event.timeMs.toFixed(0)} ms`);
      return;
    }
  }
}

const disc = { shape: { circle: { radius: 1 } }, restitution: 1 };
const entities = [
  { ...disc, position: [-5, 0], velocity: [10, 0] },
  { ...disc, position: [5, 0], velocity: [-10, 0] },
];
await call("CreateWorld", { scene: { entities } });
try {
  await play();
} finally {
  await call("DeleteWorld");
}
