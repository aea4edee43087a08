// Drives a server with the Connect project's own client. examples_test.py starts both.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { createFileRegistry, fromBinary } from "@bufbuild/protobuf";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
import { Code, createClient } from "@connectrpc/connect";
import {
  compressionGzip,
  createConnectTransport,
  createGrpcTransport,
} from "@connectrpc/connect-node";

const { SERVER_URL, SERVER_GRPC, DUEL_HASH, TESTED_SCHEMA } = process.env;
const schema = fromBinary(FileDescriptorSetSchema, readFileSync(TESTED_SCHEMA));
const service = createFileRegistry(schema).getService("foretick.v1.WorldService");

const overHttp = (options) =>
  createConnectTransport({ baseUrl: SERVER_URL, httpVersion: "1.1", ...options });
const transports = {
  binary: overHttp({}),
  json: overHttp({ useBinaryFormat: false }),
  get: overHttp({ useHttpGet: true }),
  gzip: overHttp({ sendCompression: compressionGzip, compressMinBytes: 0 }),
  grpc: createGrpcTransport({ baseUrl: `http://${SERVER_GRPC}` }),
};

const disc = (x, speed) => ({
  shape: { type: { case: "circle", value: { radius: 1 } } },
  restitution: 1,
  friction: 0,
  position: { x, y: 0 },
  velocity: { x: speed, y: 0 },
});
const duel = { entities: [disc(-5, 10), disc(5, -10)] };

for (const [world, transport] of Object.entries(transports)) {
  const client = createClient(service, transport);

  test(`${world}: calls give the library's hash`, async () => {
    await client.createWorld({ world, scene: duel });
    const predicted = await client.predict({ world, ms: 1000, ids: [1n] });
    assert.ok(Math.abs(predicted.entities[0].position.x + 7) < 1e-9);
    assert.equal((await client.step({ world, ticks: 60n })).hash, DUEL_HASH);
    assert.equal((await client.simulate({ scene: duel, ms: 1000 })).hash, DUEL_HASH);
  });

  test(`${world}: a refusal has its code and message`, async () => {
    await assert.rejects(client.getWorld({ world: "missing" }), {
      code: Code.NotFound,
      rawMessage: 'world: there is none named "missing"',
    });
  });

  // Over HTTP/1.1 the library refuses to stream both ways, so only gRPC can try this.
  if (world === "grpc") {
    test(`${world}: a stream of batches gets a receipt for each`, async () => {
      const action = { case: "destroy", value: { id: 1n } };
      async function* batches() {
        yield { world, commands: [{ tick: 70n, action }] };
        yield { world, commands: [{ tick: 80n, action }] };
      }
      const ticks = [];
      for await (const reply of client.submitStream(batches())) {
        ticks.push(reply.receipts[0].tick);
      }
      assert.deepEqual(ticks, [70n, 80n]);
    });
  }

  test(`${world}: a watch follows its world to the end`, async () => {
    const updates = client.watch({ world })[Symbol.asyncIterator]();
    assert.equal((await updates.next()).value.tick, 60n);
    await client.step({ world });
    assert.equal((await updates.next()).value.tick, 61n);
    await client.deleteWorld({ world });
    await assert.rejects(updates.next(), { code: Code.NotFound });
  });
}
