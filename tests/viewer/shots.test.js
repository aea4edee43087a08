import assert from "node:assert/strict";
import { assertShows, isDrawn, isEmpty, isWhite, isYellow, viewerSuite } from "./harness.js";
import { cue, lone, table } from "./scenes.js";
import { eventually } from "./tab.js";

const window = { past_ms: 2000, future_ms: 2000 };
const view = "10,5,40";
const isBall = ([r, , b]) => b > 150 && b > 1.2 * r;

/** A disc that crosses the view from x = 2 at 4 a second, so 15 ticks to a unit. */
const drifter = lone({ shape: { circle: { radius: 0.2 } }, position: [2, 5], velocity: [4, 0] });

async function stepTo({ server, tab }, tick) {
  await server.call("Step", { to_tick: tick });
  await tab.expectText("tick", new RegExp(`^tick ${tick} `));
}

async function aimAt(tab, speed, degrees) {
  await tab.press("a");
  await tab.fill("shot-speed", String(speed));
  await tab.fill("shot-direction", String(degrees));
  await tab.settle();
}

viewerSuite("A shot", {
  async "in the past is previewed from its own tick, and comes true"(stage) {
    const { server, tab } = await stage.example("pool");
    const start = (await server.stateOf(cue)).position;
    await stepTo({ server, tab }, 120);
    await tab.scrub(-120);
    await tab.click(start);
    await aimAt(tab, 3, -136.62);

    // That is straight at the pocket at the origin.
    await tab.expectField("outcome", "Destroyed", /\bcue\b/);
    await tab.expectField("outcome", "First hit", /^pocket, \+2\d\d ms$/);
    await tab.expectField("outcome", "Acts at", /^tick 0, −2000 ms, a rollback$/);
    await tab.expectColour({ x: start.x / 12, y: start.y / 12 }, isYellow, 2);

    await tab.use("Submit");
    await tab.expectText("notice", /^Submitted for tick 0/);
    await assert.rejects(server.stateOf(cue), /16/);
  },

  async "in the future counts the hits that follow it, and the forecast keeps those before"(stage) {
    const scene = structuredClone(table);
    scene.entities[0].velocity = [8, 0];
    const { tab } = await stage.scene(scene, view, { window });
    await tab.scrub(30);
    await tab.press("n");
    await aimAt(tab, 4.6, 90);
    await tab.expectField("outcome", "First hit", /^the bounds, \+1000 ms$/);
    await tab.expectColour({ x: 5.5, y: 5 }, (colour) => !isYellow(colour), 2);

    // Seen from before the shot, the cue still has the eight to hit, 3.2 away.
    await tab.scrub(0);
    await eventually(async () =>
      assert.deepEqual((await tab.rows("forecast")).slice(0, 2), [
        ["+400 ms", "hits eight"],
        ["+1500 ms", "hits the bounds"],
      ]),
    );
  },

  async "says how far ahead its verdict holds"(stage) {
    const { tab } = await stage.scene(table, view, { window });
    await tab.press("n");
    await aimAt(tab, 4, 0);
    for (const [ms, hit] of [
      [500, /^none$/],
      [1000, /^eight, \+800 ms$/],
    ]) {
      await tab.slide("ahead", ms);
      await tab.expectField("outcome", "Looks ahead", RegExp(`^${ms} ms from then$`));
      await tab.expectField("outcome", "First hit", hit);
    }
  },

  async "is played by the scrubber, and its arrow stays where it acts"(stage) {
    const { tab } = await stage.scene(table, view, { window });
    await tab.press("n");
    await aimAt(tab, 8, 0);

    // The cue stops dead at x = 7.2 after 0.4 s, and the eight leaves x = 8 at its speed.
    await tab.scrub(39);
    await tab.expectText("offset", /what if/);
    await tab.expectColour({ x: 10, y: 5.2 }, isBall);
    await tab.expectColour({ x: 8.2, y: 5.2 }, isEmpty);
    await eventually(async () =>
      assertShows((await tab.fields("entity")).Position, { x: 7.2, y: 5 }),
    );
    await tab.expectColour({ x: 6, y: 5.35 }, isDrawn, 3); // The ring round the arrow's tip.

    await tab.scrub(90);
    await tab.expectField("layers", "default", /^2$/);
    await tab.expectField("outcome", "Destroyed", /^eight$/);

    await tab.use("Cancel");
    await tab.expectColour({ x: 8.2, y: 5.2 }, isBall);
  },

  async "keeps its distance from a running present"(stage) {
    const { server, tab } = await stage.scene(lone(), "0,0,40", { window });
    await tab.slide("scrubber", 30);
    await server.call("Run");
    await tab.control("Pause");
    await tab.press("n", "a");
    await tab.expectField("outcome", "Acts at", /^tick \d+, \+500 ms$/);

    const tickOfShot = async () => Number((await tab.fields("outcome"))["Acts at"].match(/\d+/));
    const first = await tickOfShot();
    await eventually(async () => assert((await tickOfShot()) > first + 40));
    const { tick } = await server.call("Pause");
    await tab.expectField("outcome", "Acts at", RegExp(`^tick ${Number(tick) + 30}, \\+500 ms$`));
    await tab.use("Submit");
    await tab.expectText("notice", RegExp(`^Submitted for tick ${Number(tick) + 30}`));
  },

  async "that is stepped past says that it is a rollback, and then that it is too late"(stage) {
    const { server, tab } = await stage.scene(lone());
    await tab.press("n", "]", "a", "0");
    await tab.expectText("outcome", /tick 1/);
    await stepTo({ server, tab }, 7);
    await tab.expectField("outcome", "Acts at", /^tick 1, −100 ms, a rollback$/);
    await tab.control("Submit");

    await stepTo({ server, tab }, 60);
    await tab.expectText("obstacle", /^The world no longer keeps that tick/);
    await tab.settle();
    assert.equal(await tab.count("#submit:enabled, #submit-and-play:enabled"), 0);
    assert.equal((await tab.text("messages")).trim(), "");
  },

  async "says so if it became a rollback on its way"(stage) {
    const { server, relay, tab } = await stage.relayed(lone());
    await tab.press("n", "]", "]", "a");
    await tab.expectField("outcome", "Acts at", /^tick 2, \+33 ms$/);
    relay.ahead = (method) => method === "Submit" && server.call("Step", { to_tick: 10 });
    await tab.use("Submit");
    await tab.expectText("notice", /^Submitted for tick 2\. .* reached 10, so it was a rollback/);
  },

  async "on an entity that is gone cannot be submitted"(stage) {
    const { server, tab } = await stage.scene(lone({ name: "ball", lifetime_ms: 50 }));
    await tab.press("n", "a");
    await tab.control("Submit");
    await stepTo({ server, tab }, 10);
    await tab.expectText("obstacle", /ball does not exist at tick 10/);
    assert(await tab.property("submit", "disabled"));
  },

  async "says so if its entity went after the preview"(stage) {
    const { server, relay, tab } = await stage.relayed(lone({ name: "ball", lifetime_ms: 50 }));
    await tab.press("n", "a");
    relay.ahead = (method) => method === "Submit" && server.call("Step", { to_tick: 10 });
    await tab.use("Submit");
    await tab.expectText("notice", /^That did nothing: ball does not exist at tick 10/);
  },

  async "is sent with the numbers that were typed, or not at all"(stage) {
    const { server, tab } = await stage.scene(lone());
    await tab.press("n");
    for (const [speed, degrees, reason] of [
      [-5, 0, /^Speed must be/],
      [5, "", /^Direction must be/],
      [1e30, 0, /^The engine refuses this: /],
    ]) {
      await aimAt(tab, speed, degrees);
      await tab.expectText("obstacle", reason);
      assert(await tab.property("submit", "disabled"));
      await tab.press("Enter", "Escape");
      await tab.expectProperty("shot", "hidden", true);
    }
    assertShows("0, 0", (await server.stateOf(1, 100)).velocity);

    await aimAt(tab, 3.14159265, 0);
    await tab.use("Submit");
    await tab.expectText("notice", /^Submitted/);
    assert.equal((await server.stateOf(1, 100)).velocity.x, 3.14159265);
  },
});

viewerSuite("A path", {
  async "reaches the selection in the past, and beyond Look ahead"(stage) {
    const { server, tab } = await stage.scene(drifter, view, { window });
    await stepTo({ server, tab }, 60);
    await tab.slide("ahead", 250);
    await tab.scrub(-45);
    await tab.expectColour({ x: 4.5, y: 5 }, isDrawn, 1);
    await tab.press("n");
    await tab.expectColour({ x: 4.5, y: 5 }, isWhite, 1);

    await tab.scrub(90);
    await tab.expectColour({ x: 10, y: 5 }, isWhite, 1);
    await tab.expectColour({ x: 4.5, y: 5 }, isEmpty, 1);
  },

  async "lists only the hits that follow the time that is shown"(stage) {
    const scene = { ...drifter, settings: { bounds: { min: [-0.2, 0], max: [4.2, 10] } } };
    scene.entities = [{ ...drifter.entities[0], restitution: 1 }];
    const { tab } = await stage.scene(scene, view, { window });
    const expectHitsAt = (...times) =>
      eventually(async () => {
        const hits = (await tab.rows("forecast")).filter(([, what]) => what.startsWith("hits"));
        assert.deepEqual(
          hits.map(([when]) => when),
          times,
        );
      });

    await tab.press("n");
    await expectHitsAt("+500 ms", "+1500 ms");
    await tab.scrub(45);
    await expectHitsAt("+750 ms");
  },

  async "is drawn for the 64 movers nearest the centre, and the page says so"(stage) {
    const entities = Array.from({ length: 100 }, (_, row) => ({
      shape: { circle: { radius: 0.1 } },
      position: [0, row - 50],
      velocity: [20, 0],
    }));
    const { tab } = await stage.scene({ entities }, "0,0,6");
    await tab.expectText("paths-note", /64 nearest the centre, of 100/);
    await tab.expectColour({ x: 10, y: 30 }, isDrawn, 1);
    await tab.expectColour({ x: 10, y: 40 }, isEmpty, 1);
  },
});
