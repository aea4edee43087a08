import assert from "node:assert/strict";
import { assertShows, isDrawn, viewerSuite } from "./harness.js";
import { lone, table } from "./scenes.js";
import { eventually, phone } from "./tab.js";

const view = "10,5,40";

async function find(tab, text) {
  await tab.fill("find-text", text);
  await tab.press("Enter");
}

const expectFocusOn = (tab, id) =>
  eventually(async () => assert.equal(await tab.count(`#${id}:focus`), 1));

viewerSuite("Find", {
  async "forgives case and spaces, takes part of a name, and suggests"(stage) {
    const { tab } = await stage.example("shooter");
    for (const [text, name] of [
      ["Boss", "boss"],
      ["turret", "left turret"],
      ["turret", "right turret"],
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
    await expectFocusOn(tab, "find-text");
    await tab.press("Escape");
    await expectFocusOn(tab, "canvas");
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

viewerSuite("The key", {
  async "has a drawn sample beside each meaning"(stage) {
    const { tab } = await stage.scene(lone());
    await tab.use("Key to the marks");
    const rows = await tab.page.evaluate(() =>
      [...document.querySelectorAll("#key[open] li")].map(({ firstChild: sample, textContent }) => {
        const { data } = sample.getContext("2d").getImageData(0, 0, sample.width, sample.height);
        return { meaning: textContent, picture: data.join(), colours: new Set(data).size };
      }),
    );
    assert(rows.some(({ meaning }) => meaning.startsWith("Sensor")));
    assert(rows.every(({ colours }) => colours > 4));
    assert.equal(new Set(rows.map(({ picture }) => picture)).size, rows.length);
  },
});
