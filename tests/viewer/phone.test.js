import assert from "node:assert/strict";
import { viewerSuite } from "./harness.js";
import { table } from "./scenes.js";
import { eventually, phone } from "./tab.js";

viewerSuite("A phone", {
  async "has controls that a finger can hit, all within its width"(stage) {
    const { tab } = await stage.example("pool", phone);
    await tab.press("n", "a");
    await tab.control("Submit");
    const boxes = await tab.page.evaluate(() =>
      [...document.querySelectorAll("button, input, summary")]
        .filter((control) => control.checkVisibility())
        .map((control) => ({ id: control.id, ...control.getBoundingClientRect().toJSON() })),
    );
    assert(boxes.length > 20);
    assert.deepEqual(
      boxes.filter(({ width, height, right }) => Math.min(width, height) < 44 || right > 390),
      [],
    );
  },

  async "that is narrow keeps its tools in one row"(stage) {
    const { tab } = await stage.scene(table, "10,5,14", { viewport: { ...phone, width: 320 } });
    const [first, last] = [await tab.boxOf("aim"), await tab.boxOf("fit")];
    assert.equal(last.top, first.top);
    assert(last.right <= 320 && last.width >= 44, JSON.stringify(last));
  },

  async "selects by a tap beside a ball, and aims by a drag"(stage) {
    const { tab } = await stage.scene(table, "10,5,18", { viewport: phone });
    const { touchscreen } = tab.page;
    const ball = await tab.pixelOf({ x: 4, y: 5 });
    await touchscreen.tap(ball.x, ball.y + 24);
    await tab.expectText("entity-name", /^cue$/);

    const finger = await touchscreen.touchStart(ball.x - 15, ball.y);
    await finger.move(ball.x + 36, ball.y);
    await finger.end();
    await tab.expectField("outcome", "First hit", /^eight, /);
  },

  async "zooms by a pinch, which keeps what is under each finger and aims nothing"(stage) {
    const { tab } = await stage.scene(table, "10,5,18", { viewport: phone });
    const [cue, eight] = [await tab.pixelOf({ x: 4, y: 5 }), await tab.pixelOf({ x: 8, y: 5 })];
    const still = await tab.page.touchscreen.touchStart(cue.x, cue.y);
    const moving = await tab.page.touchscreen.touchStart(eight.x, eight.y);
    await moving.move(eight.x + 72, eight.y);
    await eventually(async () => assert.equal(Math.round((await tab.view()).scale), 36));
    await moving.end();
    await still.end();

    await tab.settle();
    assert(Math.abs((await tab.pixelOf({ x: 4, y: 5 })).x - cue.x) < 2);
    assert(await tab.property("shot", "hidden"));
    assert.equal(await tab.text("entity-name"), "");
  },
});
