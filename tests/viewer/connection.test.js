import assert from "node:assert/strict";
import { isDrawn, viewerSuite } from "./harness.js";
import { eventually } from "./tab.js";

const lone = (fields) => ({ entities: [{ shape: { circle: { radius: 1 } }, ...fields }] });

viewerSuite("The page", {
  async "asks for the token until it is right, and keeps it over a reload"(stage) {
    const server = await stage.serve({ token: "open-sesame-0123456789" });
    await server.call("CreateWorld", { scene: lone({ layer: "treasure" }) });
    const tab = await stage.open(server.url);
    const field = tab.page.getByLabel("Token", { exact: true });

    await field.fill("open-barley");
    await tab.press("Enter");
    await tab.page.getByText("refused that token").waitFor();
    await field.fill(server.token);
    await tab.press("Enter");
    await tab.expectText("layers", /treasure/);

    await tab.page.reload();
    await tab.expectText("layers", /treasure/);
    assert(!tab.page.url().includes(server.token));
  },

  async "says when the connection is lost, and recovers"(stage) {
    const { server, tab } = await stage.scene(lone({ layer: "before" }));
    await server.stop();
    await tab.expectText("problem", /connection is lost/);

    const second = await stage.serve({ address: server.address });
    await tab.expectText("problem", /test/);
    await second.call("CreateWorld", { scene: lone({ layer: "after" }), tick: 7 });
    await tab.expectText("problem", /^$/);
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
    await tab.page.getByLabel("World", { exact: true }).selectOption("second");
    await tab.expectText("layers", /other/);
    await tab.expectColour({}, isDrawn);
  },

  async "shows users' names as text"(stage) {
    const name = `<img src="x"><b>Ω & 'co'</b>`;
    const { tab } = await stage.scene(lone({ name, layer: name }));
    await tab.press("/");
    await tab.page.keyboard.type("<i>nobody</i>\n");
    await tab.expectText("notice", /No entity .*<i>nobody<\/i>/);
    await tab.page.getByRole("searchbox").fill(name);
    await tab.press("Enter");

    await eventually(async () => assert.equal((await tab.fields("entity")).Layer, name));
    assert.equal(await tab.page.textContent("#entity-name"), name);
    assert.deepEqual(await tab.rows("layers"), [[name, "1"]]);
    assert.equal(await tab.page.locator(":is(aside, main) :is(img, b, i)").count(), 0);
  },

  async "says why a command is refused, and keeps the shot"(stage) {
    const { server, tab } = await stage.scene(lone());
    await tab.press("n", "]", "a");
    await tab.expectText("outcome", /tick 1/);
    await server.call("Step", { ticks: 60 });
    await tab.expectText("tick", /^tick 61 /);
    await tab.expectText("notice", /^plans.*tick 1/);
    await tab.settle();

    const refusal = tab.page.waitForResponse(/Submit$/);
    await tab.press("Enter");
    const { message } = await (await refusal).json();
    await eventually(async () => assert.equal(await tab.page.textContent("#notice"), message));
    await tab.button("Submit").waitFor();
  },
});
