import assert from "node:assert/strict";
import { isDrawn, viewerSuite } from "./harness.js";
import { lone } from "./scenes.js";
import { eventually } from "./tab.js";

const worldControls = "header :is(#tools button, input), footer :is(button, input)";

async function expectOffline(tab, reason) {
  await tab.expectText("problem", reason);
  assert.equal(await tab.count(`:is(${worldControls}):enabled`), 0);
}

async function expectOnline(tab) {
  await tab.control("Step");
  assert.equal((await tab.text("messages")).trim(), "");
}

viewerSuite("The page", {
  async "asks for the token until it is right, and keeps it over a reload"(stage) {
    const server = await stage.serve({ token: "open-sesame-0123456789" });
    await server.call("CreateWorld", { scene: lone({ layer: "treasure" }) });
    const tab = await stage.open(server.url);

    await tab.fill("token", "open-barley");
    await tab.press("Enter");
    await tab.expectProperty("token-refused", "hidden", false);
    await tab.fill("token", server.token);
    await tab.press("Enter");
    await tab.expectText("layers", /treasure/);

    await tab.page.reload();
    await tab.expectText("layers", /treasure/);
    assert(!(await tab.page.evaluate(() => location.href)).includes(server.token));
  },

  async "says when the connection is lost, and recovers"(stage) {
    const { server, tab } = await stage.scene(lone({ layer: "before" }));
    await server.stop();
    await expectOffline(tab, /connection is lost/);

    const second = await stage.serve({ address: server.address });
    await tab.expectText("problem", /test/);
    await second.call("CreateWorld", { scene: lone({ layer: "after" }), tick: 7 });
    await expectOnline(tab);
    await tab.expectText("tick", /^tick 7 /);
    await tab.expectText("layers", /after/);
  },

  async "waits for a first world, and lists those that follow"(stage) {
    const server = await stage.serve();
    const tab = await stage.open(server.url);
    await tab.expectText("notice", /no worlds yet/);

    await server.call("CreateWorld", { scene: {} });
    await tab.expectText("tick", /^tick 0 /);
    await server.call("CreateWorld", { world: "second", scene: lone({ layer: "other" }) });
    await tab.use("test");
    await tab.use("second");
    await tab.expectText("layers", /other/);
    await tab.expectColour({}, isDrawn);
  },

  async "shows users' names as text"(stage) {
    const name = `<img src="x"><b>Ω & 'co'</b>`;
    const { tab } = await stage.scene(lone({ name, layer: name }));
    await tab.press("/");
    await tab.page.keyboard.type("<i>nobody</i>");
    await tab.press("Enter");
    await tab.expectText("notice", /No entity .*<i>nobody<\/i>/);
    await tab.fill("find-text", name);
    await tab.press("Enter");

    await eventually(async () => assert.equal((await tab.fields("entity")).Layer, name));
    assert.equal(await tab.text("entity-name"), name);
    assert.deepEqual(await tab.rows("layers"), [[name, "1"]]);
    assert.equal(await tab.count(":is(aside, main, form) :is(img, b, i)"), 0);
  },

  async "leaves no word of a lost answer once the server is heard again"(stage) {
    const { relay, tab } = await stage.relayed(lone());
    // Only Step can show the page the loss. Without GetWorld, it cannot yet connect again.
    relay.losesReplyTo = (method) => ["Step", "GetWorld"].includes(method);
    await tab.use("Step");
    await expectOffline(tab, /connection is lost/);

    relay.losesReplyTo = () => false;
    await expectOnline(tab);
  },

  async "files a shot once, and says so, when the answer to Submit is lost"(stage) {
    const { server, relay, tab } = await stage.relayed(lone());
    await tab.press("n", "a");
    relay.losesReplyTo = (method) => method === "Submit";
    await tab.use("Submit");
    await tab.expectText("submit", /Sending/);
    await eventually(async () => assert((await server.stateOf(1, 500)).velocity.x > 0));

    relay.losesReplyTo = () => false;
    await tab.expectText("notice", /^Submitted for tick 0/);
    assert.equal(await tab.text("problem"), "");
    const { receipts } = await server.call("Submit", { commands: [{ wake: { id: 1 } }] });
    assert.equal(receipts[0].sequence, "2"); // They are counted from 1.
  },

  async "holds a shot that is on its way and, if it is given up, says it may be filed"(stage) {
    const { relay, tab } = await stage.relayed(lone());
    await tab.press("n", "a");
    relay.losesReplyTo = (method) => method === "Submit";
    await tab.use("Submit");
    await tab.expectText("submit", /Sending/);
    await tab.press("ArrowRight", "t");
    await tab.expectProperty("paths", "ariaPressed", "false");
    assert.equal(await tab.property("shot-direction", "value"), "0");

    await tab.use("Cancel");
    await tab.expectText("notice", /may have been filed/);
    relay.losesReplyTo = () => true;
    await expectOffline(tab, /connection is lost/);
    assert.match(await tab.text("notice"), /may have been filed/);
  },

  async "says in plain words that its world is gone, and offers no control of it"(stage) {
    const { server, tab } = await stage.scene(lone());
    await tab.press("n", "a");
    await tab.control("Submit");
    await server.call("DeleteWorld");
    await expectOffline(tab, /^The server has no world “test” now/);
    assert(await tab.property("shot", "hidden"));

    await server.call("CreateWorld", { scene: lone() });
    await expectOnline(tab);
  },

  async "restarts the scene that it was given"(stage) {
    const { server, tab } = await stage.example("pool");
    const { hash } = await server.call("GetWorld");
    await server.call("Submit", { commands: [{ destroy: { id: 1 } }] });
    await server.call("Step", { ticks: 400 });
    await tab.use("Play");
    await tab.expectText("tick", /^tick \d{3,} /);

    await tab.use("Restart");
    await tab.expectText("tick", /^tick 0 /);
    await tab.control("Play");
    await expectOnline(tab);
    await tab.expectField("layers", "default", /^16$/);
    assert.equal((await server.call("GetWorld")).hash, hash);
  },

  async "offers no restart of a world that the server cannot restart"(stage) {
    const { tab } = await stage.scene(lone());
    assert(await tab.property("restart", "hidden"));
  },
});
