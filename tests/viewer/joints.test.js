import assert from "node:assert/strict";
import { isEmpty, isWhite, isYellow, viewerSuite } from "./harness.js";
import { eventually } from "./tab.js";

const isTan = ([r, g, b]) => r > 190 && r - g > 20 && g - b > 20 && b > 110;
const isRed = ([r, g]) => r > 220 && g < 130;

const view = "0,0,40";
const hostileName = "<img src=x onerror=alert(1)>";

/** A bob of 2 kg on a rod from (0, -4), which gravity pulls down the screen. */
const hanging = (joint = {}, commands = []) => ({
  settings: { gravity: [0, 10] },
  entities: [{ id: 1, name: "bob", shape: { circle: { radius: 0.5 } }, mass: 2 }],
  joints: [{ id: 1, b: 1, anchor_a: [0, -4], anchor_b: [0, 0], distance: {}, ...joint }],
  commands,
});

/** The same without gravity, with the bob going round at a quarter turn a second. */
function circling() {
  const scene = { ...hanging(), settings: {} };
  scene.entities[0].velocity = [2 * Math.PI, 0];
  return scene;
}

viewerSuite("Joints", {
  async "are drawn where they are, and go when they are removed"(stage) {
    const { server, tab } = await stage.scene(hanging(), view);
    await tab.expectColour({ y: -2 }, isTan, 1);

    await server.call("Submit", { commands: [{ remove_joint: { id: 1 } }] });
    await server.call("Step");
    await tab.expectColour({ y: -2 }, isEmpty, 2);
  },

  async "are drawn at a scrubbed time"(stage) {
    const { tab } = await stage.scene(circling(), view);
    await tab.scrub(60);
    await tab.expectColour({ x: 2, y: -4 }, isTan, 2);
    await tab.expectColour({ y: -2 }, isEmpty, 2);
  },

  async "are drawn on both sides of a seam"(stage) {
    const disc = { shape: { circle: { radius: 0.3 } } };
    const { tab } = await stage.scene(
      {
        settings: { bounds: { min: [-8, -4], max: [8, 4], edge: "wrap" } },
        entities: [-6, 6].map((x) => ({ ...disc, position: [x, 0] })),
        joints: [{ a: 1, b: 2, distance: {} }],
      },
      view,
    );
    await tab.expectColour({ x: -7 }, isTan, 1);
    await tab.expectColour({ x: 7 }, isTan, 1);
    await tab.expectColour({}, isEmpty, 2);
  },

  async "of the selected entity are listed with their force, and a name stays text"(stage) {
    const { server, tab } = await stage.scene(
      hanging({ name: hostileName, break_force: 50 }),
      view,
    );
    await server.call("Step", { ticks: 10 });
    await tab.click({ x: 0.3 });

    await eventually(async () => {
      const [head, force] = await tab.rows("joints");
      assert.deepEqual(head, [hostileName, "distance to the world"]);
      assert.match(force[1], / of 50$/);
      assert(Math.abs(parseFloat(force[1]) - 20) < 0.2, force[1]);
    });
    await tab.expectColour({ y: -2 }, isWhite, 1);
    assert.equal(await tab.count("aside img"), 0);
  },

  async "that break are listed beforehand and afterwards"(stage) {
    const tug = { tick: 30, apply_force: { id: 1, force: [0, 100] } };
    const { server, tab } = await stage.scene(
      hanging({ name: "rod", break_force: 50 }, [tug]),
      view,
    );
    const expectBreakAt = (time) =>
      eventually(async () => {
        const [[term, value]] = await tab.rows("breaks");
        assert.match(term, time);
        assert.equal(value, "rod, from the world to bob");
      });

    await expectBreakAt(/^\+5[01]\d ms$/);
    const { events } = await server.call("GetEvents", { types: ["break"] });
    const { x = 0, y = 0 } = events[0].point;
    await tab.expectColour({ x: x + 0.1, y: y + 0.1 }, isRed);

    await server.call("Step", { ticks: 36 });
    await expectBreakAt(/^−(100|[89]\d) ms$/);
  },

  async "follow a what-if, which names those that it breaks"(stage) {
    const scene = { ...hanging({ name: "rod", break_force: 100 }), settings: {} };
    const { server, tab } = await stage.scene(scene, view);
    await tab.slide("ahead", 1000);
    await tab.drag({}, { x: Math.PI / 2 });
    await tab.expectColour({ x: 2, y: -4 }, (colour) => isYellow(colour.map((c) => c * 1.1)), 4);
    await eventually(async () => assert.equal((await tab.fields("outcome")).Breaks, "none"));

    // It would take m v² / r = 200 to hold.
    await tab.fill("shot-speed", "20");
    await eventually(async () => assert.equal((await tab.fields("outcome")).Breaks, "rod"));
    assert.equal((await server.call("GetWorld")).jointCount, 1);
  },
});
