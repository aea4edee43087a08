import assert from "node:assert/strict";
import { isDrawn, viewerSuite } from "./harness.js";
import { lone } from "./scenes.js";
import { eventually } from "./tab.js";

async function find(tab, text) {
  await tab.fill("find-text", text);
  await tab.press("Enter");
}

viewerSuite("Find", {
  async "forgives case and spaces, takes part of a name, and suggests"(stage) {
    const { tab } = await stage.example("shooter");
    for (const [text, name] of [
      ["Boss", "boss"],
      ["turret", "left turret"],
      ["boss ", "boss"],
      [" #1", "player"],
      ["ENEMY", "boss"],
    ]) {
      await find(tab, text);
      await tab.expectText("entity-name", RegExp(`^${name}$`));
    }

    await find(tab, "turet");
    await tab.expectText("notice", /Try “left turret” or “right turret”/);
    await eventually(async () => assert.equal(await tab.count("#terms [value=boss]"), 1));
  },

  async "goes round its matches by Enter"(stage) {
    const { tab } = await stage.example("shooter");
    await tab.fill("find-text", "turret");
    for (const side of ["left", "right", "left"]) {
      await tab.press("Enter");
      await tab.expectText("entity-name", RegExp(`^${side} turret$`));
    }
    await tab.expectText("notice", /^Match 1 of 2/);
  },

  async "reaches what is out of view, which Follow then keeps at the centre"(stage) {
    const scene = lone({ name: "Far Comet", position: [500, 0], velocity: [6000, 0] });
    const { server, tab } = await stage.scene(scene, "0,0,20");
    const expectCentre = (x) =>
      eventually(async () => assert.equal(Math.round((await tab.view()).x), x));
    await find(tab, "far  comet");
    await expectCentre(500);

    await tab.use("Follow");
    await server.call("Step", { ticks: 3 });
    await expectCentre(800);
    await tab.scrub(2);
    await expectCentre(1000);
    await tab.expectColour({ x: 1000, y: 0.5 }, isDrawn);

    await tab.press("ArrowRight");
    await expectCentre(1003);
    await tab.expectProperty("follow", "ariaPressed", "false");
  },
});
