import assert from "node:assert/strict";
import { viewerSuite } from "./harness.js";
import { lone } from "./scenes.js";
import { eventually } from "./tab.js";

viewerSuite("Keys", {
  async "aim after a click on a slider"(stage) {
    const { tab } = await stage.scene(lone());
    await tab.press("n", "a");
    for (const [index, slider] of ["scrubber", "ahead"].entries()) {
      await tab.settle();
      const { x, y, width, height } = await tab.boxOf(slider);
      await tab.page.mouse.click(x + width / 2, y + height / 2);
      await tab.settle();
      const value = await tab.property(slider, "value");

      await tab.press("ArrowRight");
      await tab.expectProperty("shot-direction", "value", String(index + 1));
      assert.equal(await tab.property(slider, "value"), value);
    }
  },

  async "leave Find by Escape"(stage) {
    const { tab } = await stage.scene(lone());
    await tab.press("/", "x");
    await tab.expectFocusOn("find-text");
    await tab.press("Escape");
    await tab.expectFocusOn("canvas");
  },

  async "go through the menu of worlds, and only Enter loads one"(stage) {
    const server = await stage.serve();
    for (const world of ["a", "b", "c"]) {
      await server.call("CreateWorld", { world, scene: lone({ layer: `of ${world}` }) });
    }
    const tab = await stage.open(`${server.url}?world=a`);
    await tab.expectText("worlds", /^abc$/);
    await tab.press("Tab", "ArrowDown", "Enter", "ArrowDown", "ArrowDown");
    await eventually(async () => assert.equal(await tab.count("#worlds :last-child:focus"), 1));
    assert.equal(await tab.parameter("world"), "a");

    await tab.press("Enter");
    await tab.expectText("layers", /of c/);
  },
});
