import assert from "node:assert/strict";
import { assertShows, isDrawn, isEmpty, isWhite, isYellow, viewerSuite } from "./harness.js";
import { cue, table } from "./scenes.js";
import { eventually } from "./tab.js";

/** The velocity that the page's fields spell out. */
async function shownVelocity(tab) {
  const speed = await tab.property("shot-speed", "value");
  const angle = ((await tab.property("shot-direction", "value")) * Math.PI) / 180;
  return { x: speed * Math.cos(angle), y: speed * Math.sin(angle) };
}

const expectState = (tab, state) =>
  eventually(async () => {
    const shown = await tab.fields("entity");
    assertShows(shown.Position, state.position);
    assertShows(shown.Velocity, state.velocity);
  });

viewerSuite("The future", {
  async "of a selected entity is the service's: state, path, hits and ghost"(stage) {
    const { server, tab } = await stage.example("pool");
    const now = await server.stateOf(cue);
    await tab.click(now.position);
    await tab.slide("ahead", 900);

    const { entities, events } = await server.call("Predict", {
      ids: [cue],
      ms: 900,
      events: true,
    });
    const hits = events.filter(({ type }) => /BEGIN|EDGE/.test(type));
    await tab.expectText("entity-name", /^cue$/);
    await expectState(tab, now);
    await eventually(async () => {
      const rows = await tab.rows("forecast");
      assert.deepEqual(
        rows.slice(0, -1),
        hits.map((hit) => [`+${Math.round(hit.timeMs)} ms`, `hits ball ${hit.a}`]),
      );
      assertShows(rows.at(-1)[1], entities[0].position);
    });

    const ghost = entities[0].position;
    await tab.expectColour((await server.stateOf(cue, 50)).position, isWhite, 1);
    await tab.expectColour({ x: ghost.x, y: ghost.y - 0.0286 }, isDrawn, 1);
    await tab.expectColour(hits[0].point, ([r, g]) => r > 240 && g > 230);
  },

  async "and the kept past are on the scrubber"(stage) {
    const { server, tab } = await stage.example("pool");
    await server.call("Step", { ticks: 6 });
    await tab.expectText("tick", /^tick 6 /);
    await tab.use("Paths");

    const present = await server.stateOf(cue);
    for (const ticks of [-4, 48]) {
      await tab.scrub(ticks);
      const then = await server.stateOf(cue, (ticks * 1000) / 60);
      await tab.expectText("tick", new RegExp(`^tick ${6 + ticks} `));
      await tab.expectColour(then.position, isDrawn);
      await tab.expectColour(present.position, isEmpty);
      await tab.click(then.position);
      await expectState(tab, then);
      await tab.press("Escape");
    }

    await tab.scrub(-100);
    await tab.expectText("tick", /^tick 0 /);
    await tab.use("Now");
    await tab.expectText("offset", /^present$/);
    assert.equal((await server.call("GetWorld")).tick, "6");
  },

  async "comes by play, pause and step"(stage) {
    const { server, tab } = await stage.example("red_blue");
    await tab.use("Play");
    await tab.expectText("tick", /^tick [1-9]\d/);
    await tab.use("Pause");
    await tab.control("Play");

    const { tick, running } = await server.call("GetWorld");
    assert(!running);
    await tab.use("Step");
    await tab.expectText("tick", new RegExp(`^tick ${Number(tick) + 1} `));
    await tab.expectColour((await server.stateOf(5)).position, ([r]) => r > 150);
  },

  async "of a dragged shot is the service's what-if, and comes true once submitted"(stage) {
    const { server, tab } = await stage.scene(table);
    await tab.drag({ x: 4, y: 5 }, { x: 7, y: 5.03 });
    await tab.settle();

    const velocity = await shownVelocity(tab);
    assert(Math.abs(velocity.x - 12) < 0.2 && Math.abs(velocity.y - 0.12) < 0.1);
    const plans = [{ commands: [{ set_velocity: { id: 1, velocity } }] }];
    const [branch] = (await server.call("WhatIf", { plans, ms: 1000, events: true })).branches;
    await eventually(async () => {
      const shown = await tab.fields("outcome");
      assert.equal(shown["First hit"], `eight, +${Math.round(branch.events[0].timeMs)} ms`);
      assert.equal(shown["Others affected"], String(branch.changed.length - 1));
      assert.equal(shown.Destroyed, "eight");
      assertShows(shown["Ends at"], branch.entities[0].position);
    });
    await tab.expectColour({ x: 8, y: 4.6 }, isYellow, 1);
    await tab.expectColour({ x: 10, y: 1.6 }, (colour) => isDrawn(colour) && !isYellow(colour), 1);
    assert((await server.stateOf(2, 1000)).alive);

    await tab.use("Submit");
    await tab.expectText("notice", /Submitted for tick 0/);
    assert.equal((await server.call("Step", { ticks: 60 })).hash, branch.hash);
  },

  async "of a shot can be adjusted by its arrow, and cancelled"(stage) {
    const { server, tab } = await stage.scene(table);
    await tab.drag({ x: 4, y: 5 }, { x: 4, y: 8 });
    await tab.page.keyboard.down("Shift");
    await tab.drag({ x: 4, y: 8 }, { x: 9, y: 8 });
    await tab.page.keyboard.up("Shift");
    await tab.settle();

    const { x, y } = await shownVelocity(tab);
    assert(Math.abs(x - 2) < 0.2 && Math.abs(y - 12) < 0.2, `${x}, ${y}`);
    await tab.use("Cancel");
    await tab.expectColour({ x: 4.25, y: 6.5 }, isEmpty, 3);
    assertShows("4, 5", (await server.stateOf(1, 500)).position);
  },

  async "of a shot is submitted by Enter, also after a click on a button"(stage) {
    const { tab } = await stage.scene(table);
    await tab.drag({ x: 4, y: 5 }, { x: 4, y: 8 });
    await tab.use("Grid");
    await tab.press("Enter");
    // The page shows a change only in its next frame. The one with the notice shows both presses.
    await tab.expectText("notice", /Submitted for tick 0/);
    assert.equal(await tab.property("grid", "ariaPressed"), "true");
  },

  async "can be changed at a scrubbed tick, from the keyboard alone"(stage) {
    const { server, tab } = await stage.scene(table);
    await tab.press("n", "n", "n", "p", "]", "]", "a", "ArrowRight", "Shift+ArrowRight", "ArrowUp");
    await tab.expectText("outcome", /tick 2/);
    await tab.expectProperty("shot-direction", "value", "1.05");
    await tab.settle();
    const velocity = await shownVelocity(tab);

    await tab.press("Enter");
    await tab.expectText("notice", /Submitted for tick 2/);
    await tab.press("0", ".");
    await tab.expectText("tick", /^tick 1 /);
    await tab.press("]", "]");
    await tab.expectText("entity-name", /^eight$/);
    await eventually(async () => assertShows((await tab.fields("entity")).Velocity, velocity));
    assertShows("0, 0", (await server.stateOf(2, 1000 / 60)).velocity);
  },
});
