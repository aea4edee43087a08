import assert from "node:assert/strict";
import { test } from "node:test";
import WebSocket from "ws";

import { patienceMs } from "../browser/launch.js";
import { assertNear, init } from "./installed.js";
import { eventually, folder, hostMatch } from "./match.js";

const foretick = await init({ wasm: `${folder}/site/platformer.wasm` });
const run = (id, way) => ({ setInput: { id, values: { run: way } } });

async function accessTo(match, source) {
  const link = new URL(await match.linkFor(source)).hash.slice(1);
  const { url, world, token } = Object.fromEntries(new URLSearchParams(link));
  return { url, world, token, source, WebSocket, timeoutMs: patienceMs };
}

async function join(context, match, source, options) {
  const heard = { updates: [], errors: [], refusals: [] };
  const client = await foretick.connect({
    ...(await accessTo(match, source)),
    onUpdate: (update) => heard.updates.push(update),
    onStatus: (_, error) => error && heard.errors.push(error),
    onRefused: (_, error) => heard.refusals.push(error),
    ...options,
  });
  context.after(() => client.close());
  const snapshots = () => heard.updates.filter(({ fromSnapshot }) => fromSnapshot).length;
  return { client, snapshots, ...heard };
}

/** Pauses the world, and waits until each player knows that and has the server's hash. */
async function pauseInAgreement(match, ...players) {
  await match.call("Pause");
  await eventually(async () => {
    const { hash } = await match.call("GetWorld");
    return players.every(
      ({ client, updates }) =>
        client.status === "live" && !updates.at(-1).running && client.confirmed.hash === hash,
    );
  });
}

const isRunning = ({ confirmed }, id) => confirmed.entity(id).inputs.run === -1;

test("its own input shows at once and comes true, and another's comes later", async (context) => {
  const match = await hostMatch(context, 100);
  const players = [await join(context, match, 1), await join(context, match, 2)];
  const [{ client: own, errors }, { client: other }] = players;
  await pauseInAgreement(match, ...players);

  own.submit(run(1, -1));
  const foreseen = own.predicted.state(1, { ticks: 12 });
  assertNear(foreseen.position.x, -3 - (7 * 12) / 60, 1e-6);
  assert.equal(own.confirmed.state(1, { ticks: 12 }).position.x, -3);

  await eventually(
    async () => (await match.call("Predict", { ids: [1], ms: 100 })).entities[0].position.x < -3,
  );
  await match.call("Step", { ticks: 12 });
  await pauseInAgreement(match, ...players);
  assert.deepEqual(
    [own.confirmed.state(1), other.confirmed.state(1), errors],
    [foreseen, foreseen, []],
  );
  assert.equal(own.predicted, own.confirmed);
});

test("it plays a round trip ahead", async (context) => {
  const match = await hostMatch(context, 100);
  const { client } = await join(context, match, 1, {
    onRefused: ({ action }) => client.submit(action), // A busy machine may make it too late.
  });
  assert(client.roundTripMs >= 195);
  assert(client.submit(run(1, -1)).tick >= client.confirmed.tick + 6);
  await eventually(() => isRunning(client, 1));
});

test("it goes on from a lost connection, and sends what was pressed meanwhile", async (context) => {
  const match = await hostMatch(context, 10);
  const player = await join(context, match, 1);
  const { client, snapshots, errors } = player;
  await pauseInAgreement(match, player);
  const earlierSnapshots = snapshots();

  match.network.cut();
  await eventually(() => errors.length > 0);
  client.submit(run(1, -1));
  await eventually(() => client.status === "live");
  await eventually(async () => (await match.call("Step"), isRunning(client, 1)));
  await pauseInAgreement(match, player);
  assert.deepEqual([errors[0].code, snapshots()], ["unavailable", earlierSnapshots]);
});

test("it notices a connection that has gone silent", async (context) => {
  const match = await hostMatch(context, 0);
  const player = await join(context, match, 1, { timeoutMs: 2000 });
  const { client, errors } = player;
  match.network.isSilent = true;
  await eventually(() => errors.length > 0);
  assert.deepEqual([client.status, errors[0].code], ["recovering", "deadline_exceeded"]);
  assert(client.now().ticks <= 30);

  match.network.isSilent = false;
  await pauseInAgreement(match, player);
});

test("it starts again from a snapshot when a hash differs", async (context) => {
  const match = await hostMatch(context, 0);
  const player = await join(context, match, 1);
  const { client, snapshots, errors } = player;
  await pauseInAgreement(match, player);
  const earlierSnapshots = snapshots();

  client.confirmed.submit([
    { source: 9, sequence: 0, action: { setPosition: { id: 2, position: [0, 9] } } },
  ]);
  await match.call("Step");
  await eventually(() => snapshots() > earlierSnapshots);
  assert.equal(errors[0].code, "conflict");
  await pauseInAgreement(match, player);
});

test("it takes another's command to the bit", async (context) => {
  const match = await hostMatch(context, 0);
  const { client, errors } = await join(context, match, 1);
  const values = { zero: "-0.0", tiny: 5e-324, third: 1 / 3 };
  await match.call("Submit", { commands: [{ set_input: { id: 2, values } }] });
  await eventually(() => "zero" in client.confirmed.entity(2).inputs);
  assert.deepEqual([client.confirmed.entity(2).inputs, errors], [{ ...values, zero: -0 }, []]);
});

test("a command that is refused is undone, and a bad one is never sent", async (context) => {
  const match = await hostMatch(context, 10);
  const player = await join(context, match, 1);
  const { client, refusals } = player;
  await pauseInAgreement(match, player);
  assert.throws(() => client.submit({ setInput: { id: 1, value: {} } }), {
    code: "invalid_argument",
  });

  client.submit(run(2, -1));
  assert(client.predicted.state(2, { ms: 1000 }).position.x < 3);
  await eventually(() => refusals.length > 0);
  assert.equal(refusals[0].code, "permission_denied");
  assert.equal(client.predicted.state(2, { ms: 1000 }).position.x, 3);
});

test("it asks for a new token when its own expires", async (context) => {
  const match = await hostMatch(context, 0);
  // The short one comes second, since joining fails if the first has expired on its way.
  const lifetimes = [3600, 2];
  async function token() {
    const request = { grant: { source: 1 }, lifetime_seconds: lifetimes.shift() ?? 3600 };
    return (await match.call("IssueToken", request)).token;
  }
  const player = await join(context, match, 1, { token });
  match.network.cut();
  await eventually(() => player.errors.some(({ code }) => code === "unauthenticated"));
  await pauseInAgreement(match, player);
});

test("it says why it cannot join, or stay", async (context) => {
  const match = await hostMatch(context, 0);
  const access = await accessTo(match, 1);
  await assert.rejects(foretick.connect({ ...access, token: "wrong" }), {
    code: "unauthenticated",
  });
  await assert.rejects(
    (await init()).connect(access),
    /version "1" of "platformer", which is not compiled in/,
  );

  const { client } = await join(context, match, 1);
  await match.call("DeleteWorld");
  await eventually(() => client.status === "closed");
  assert.throws(() => client.submit(run(1, 0)), /closed/);

  match.network.close();
  await assert.rejects(foretick.connect(access), { code: "unavailable" });
});
