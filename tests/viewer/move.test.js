import assert from "node:assert/strict";
import { assertShows, isDrawn, viewerSuite } from "./harness.js";
import { lone, table } from "./scenes.js";
import { eventually } from "./tab.js";

const view = "10,5,40";

viewerSuite("Move", {
  async "places a body of a paused world, as a what-if that can also be aimed"(stage) {
    const { server, tab } = await stage.scene(table, view);
    await tab.use("Move");
    await tab.drag({ x: 4, y: 5 }, { x: 6, y: 2 });
    await tab.expectColour({ x: 6, y: 2.2 }, isDrawn);
    await tab.expectColour({ x: 4, y: 5.2 }, (colour) => colour[2] < 100);

    await tab.use("Aim");
    await tab.drag({ x: 6, y: 2 }, { x: 8, y: 2 });
    await tab.expectField("outcome", "First hit", /^bystander, /);
    const place = (await tab.fields("outcome"))["Moves to"];
    assertShows("4, 5", (await server.stateOf(1, 100)).position);

    await tab.use("Submit");
    await tab.expectText("notice", /^Submitted/);
    const { position, velocity } = await server.stateOf(1, 100);
    assertShows(place, { x: position.x - velocity.x / 10, y: position.y - (velocity.y ?? 0) / 10 });
    assert(Math.hypot(position.x - 6.8, position.y - 2) < 0.1);
  },

  async "pulls a body of a running world, by a joint that goes on release, or else by itself"(
    stage,
  ) {
    const { server, tab } = await stage.scene(lone({ position: [4, 5], linear_damping: 9 }), view);
    const jointsAt = async (ms) => (await server.call("GetJoints", { ms })).joints?.length ?? 0;
    const pull = async (from, to) => {
      await server.call("Run");
      await tab.control("Pause");
      await tab.hold(from, to);
      await eventually(async () => {
        const { position } = await server.stateOf(1);
        assert(Math.hypot(position.x - to.x, position.y - to.y) < 0.1, JSON.stringify(position));
      });
      await server.call("Pause");
      await tab.control("Play");
      assert.equal(await jointsAt(50), 1);
    };

    await tab.use("Move");
    await pull({ x: 4, y: 5 }, { x: 12, y: 7 });
    await tab.page.mouse.up();
    await eventually(async () => assert.equal(await jointsAt(50), 0));

    await pull({ x: 12, y: 7 }, { x: 8, y: 7 });
    assert.equal(await jointsAt(10_100), 0);
    await tab.page.mouse.up();
  },
});
