import assert from "node:assert/strict";
import { isDrawn, isEmpty, viewerSuite } from "./harness.js";
import { eventually } from "./tab.js";

const disc = (radius) => ({ circle: { radius } });
const points = (...numbers) => ({
  points: numbers.flatMap((x, i) => (i % 2 ? [] : { x, y: numbers[i + 1] })),
});

const solidShapes = [
  disc(4),
  { box: { width: 7, height: 3 } },
  { radial: { width: 9, height: 5 } },
  { ellipse: { width: 9, height: 4 } },
  { capsule: { a: [-3, -1], b: [2, 2], radius: 1.5 } },
  { polygon: points(-4, -3, 4, -3, 0, 0, 4, 3, -4, 3) },
  {
    compound: {
      parts: [
        { shape: { box: { width: 6, height: 2 } }, position: [1, 0], angle: 0.5 },
        { shape: { polygon: points(0, 0, 0, 4, 4, 0) }, position: [-2, -1] },
      ],
    },
  },
  { mask: { rows: ["####.", "#..#.", "###.#"], pixel_size: 1.5, origin: [2, 2] } },
];

/** Points of a lattice, each with the entities there, leaving out those near an outline. */
async function clearPoints(server, half, spacing) {
  const lattice = [];
  for (let x = -half.x; x < half.x; x += spacing) {
    for (let y = -half.y; y < half.y; y += spacing) {
      lattice.push({ x, y });
    }
  }
  const around = [-0.2, 0, 0.2].flatMap((x) => [-0.2, 0, 0.2].map((y) => ({ x, y })));
  const questions = lattice.flatMap((point) =>
    around.map(({ x, y }) => ({ point: [point.x + x, point.y + y] })),
  );
  const { answers } = await server.call("Query", { questions });
  const ids = answers.map((answer) => answer.ids?.[0]);
  return lattice
    .map((point, i) => ({ ...point, ids: ids.slice(i * around.length, (i + 1) * around.length) }))
    .filter((point) => new Set(point.ids).size === 1);
}

async function assertDrawnWhereSolid({ server, tab }, half, entityCount) {
  const samples = await clearPoints(server, half, 0.83);
  assert.equal(new Set(samples.map(({ ids }) => ids[0])).size, entityCount + 1);
  await eventually(async () => {
    const colours = await tab.coloursAt(samples);
    const wrong = samples.filter(({ ids }, i) => !(ids[0] ? isDrawn : isEmpty)(colours[i]));
    assert.deepEqual(wrong, []);
  });
}

function gas(side) {
  const entities = Array.from({ length: side * side }, (_, i) => ({
    kind: "atom",
    position: [10 * (i % side), 10 * Math.floor(i / side)],
  }));
  return { kinds: { atom: { shape: disc(2), layer: "gas" } }, entities };
}

viewerSuite("The picture", {
  async "has a sensor part hollow, and a part in its own layer's colour"(stage) {
    const parts = [
      { shape: disc(3), position: [-8, 0] },
      { shape: disc(3), sensor: true },
      { shape: disc(3), position: [8, 0], layer: "red" },
    ];
    const { tab } = await stage.scene({ entities: [{ shape: { compound: parts } }] }, "0,0,17");
    await eventually(async () => {
      const [solid, sensor, red] = await tab.coloursAt([-8, 0, 8].map((x) => ({ x, y: 1 })));
      assert(solid[2] > 150 && solid[2] > solid[0], `${solid}`);
      assert(Math.max(...sensor) < 80, `${sensor}`);
      assert(red[0] > 150 && red[0] > red[2], `${red}`);
    });
  },

  async "has every shape where the service finds it solid"(stage) {
    const entities = solidShapes.map((shape, i) => ({
      shape,
      position: [12 * (i % 4) - 18, i < 4 ? -6 : 6],
      angle: 0.7,
      motion: "kinematic",
    }));
    await assertDrawnWhereSolid(await stage.scene({ entities }, "0,0,17"), { x: 24, y: 12 }, 8);
  },

  async "has a shape on both sides of a seam"(stage) {
    const settings = { bounds: { min: [-10, -10], max: [10, 10], edge: "wrap" } };
    const scene = { settings, entities: [{ shape: disc(4), position: [9, -9] }] };
    await assertDrawnWhereSolid(await stage.scene(scene), { x: 9.5, y: 9.5 }, 1);
  },

  async "has a chain as a line, and gravity toward the bottom"(stage) {
    const entities = [{ shape: { chain: points(0, 0, 10, 0, 10, 10) }, motion: "static" }];
    const { tab } = await stage.scene({ settings: { gravity: [0, -10] }, entities }, "0,0,20");

    // The tab's points have y down.
    await tab.expectColour({ x: 10, y: -5 }, isDrawn, 1);
    await tab.expectColour({ x: 10, y: 5 }, isEmpty, 1);
    await tab.expectColour({ x: 7, y: -3 }, isEmpty);
  },

  async "is coloured by layer"(stage) {
    const { server, tab } = await stage.example("red_blue");
    const [red, blue] = [await server.stateOf(1), await server.stateOf(13)];

    await tab.expectColour(red.position, ([r, , b]) => r > 1.5 * b);
    await tab.expectColour(blue.position, ([r, , b]) => b > 1.5 * r);
    assert.deepEqual(await tab.fields("layers"), { blue: "12", red: "12" });
  },

  async "follows a mask that is carved"(stage) {
    const ground = { shape: { mask: { rows: Array(20).fill("#".repeat(20)) } }, motion: "static" };
    const { server, tab } = await stage.scene({ entities: [ground] });
    await tab.expectColour({ x: 3, y: 3 }, isDrawn);

    await server.call("Submit", { commands: [{ carve: { id: 1, center: [3, 3], radius: 3 } }] });
    await tab.use("Step");

    await tab.expectColour({ x: 3, y: 3 }, isEmpty);
    await tab.expectColour({ x: -5, y: -5 }, isDrawn);
  },

  async "fetches only what is near the view, as it pans, zooms and fits"(stage) {
    const { tab } = await stage.scene(gas(100), "500,500,10");
    const count = async () => Number((await tab.fields("layers")).gas.replace(",", ""));
    await eventually(async () => assert((await count()) < 200));

    await tab.drag({ x: 535, y: 505 }, { x: 465, y: 505 });
    await eventually(async () => assert.equal(Math.round((await tab.view()).x), 570));
    await tab.expectColour({ x: 610, y: 500 }, isDrawn);
    assert((await count()) < 200);

    const pivot = await tab.pixelOf({ x: 550, y: 490 });
    await tab.page.mouse.move(pivot.x, pivot.y);
    await tab.page.mouse.wheel({ deltaY: -300 });
    await eventually(async () => assert((await tab.view()).scale > 15));
    const moved = await tab.pixelOf({ x: 550, y: 490 });
    assert(Math.hypot(moved.x - pivot.x, moved.y - pivot.y) < 2);

    await tab.use("Fit");
    await eventually(async () => assert.equal(await count(), 10_000));
    await tab.expectColour({ x: 990, y: 990 }, isDrawn, 1);
  },

  async "is whole when it takes several messages"(stage) {
    const server = await stage.serve();
    await server.call("CreateWorld", { scene: gas(225), window: { past_ms: 0, future_ms: 10 } });
    assert((await server.call("Predict", { packed: true })).nextPageToken);
    const tab = await stage.open(`${server.url}?world=${server.world}`);
    await tab.expectText("layers", /50,625/);

    await tab.press("]");
    await tab.expectText("tick", /^tick 1 /);
    await tab.settle();
    assert.deepEqual(await tab.fields("layers"), { gas: "50,625" });
  },

  async "survives a view that is far outside a torus, or far too wide"(stage) {
    const settings = { bounds: { min: [-10, -10], max: [10, 10], edge: "wrap" } };
    for (const view of ["500,500,20", "1e300,0,1e-300"]) {
      const { tab } = await stage.scene({ settings, entities: [{ shape: disc(4) }] }, view);
      assert.equal((await tab.text("messages")).trim(), "");
      await tab.press("f");
      await eventually(async () => assert.equal(Math.round((await tab.view()).scale / 10), 3));
      await tab.expectColour({}, isDrawn);
    }
  },

  async "shows the grid, the contacts and the counts that Inspect gives"(stage) {
    const entities = [0, 1.5, 6].map((x) => ({ shape: disc(1), position: [x, 0], sensor: true }));
    const { server, tab } = await stage.scene({ entities }, "3,0,60");
    const { stats, cells, contacts } = await server.call("Inspect", {
      cells: true,
      contacts: true,
    });
    const isMagenta = ([r, g, b]) => r > 200 && g < 130 && b > 180;
    const isGreen = ([r, g, b]) => g > 1.4 * r && g > 1.2 * b;
    const corner = cells.at(-1).min;

    await tab.expectColour(corner, isEmpty, 2);
    await tab.use("Grid");
    await tab.expectColour(corner, isGreen, 2);
    await tab.use("Contacts");
    await tab.expectColour(contacts[0].point, isMagenta);

    const counts = await tab.fields("counts");
    assert.equal(counts.Candidates, String(stats.candidates));
    assert.equal(counts["Exact tests"], String(stats.exactTests));
    assert.deepEqual(Object.keys(await tab.fields("stages")).slice(1), [
      "commands",
      "grid",
      "pairs",
      "narrowphase",
      "solver",
      "impacts",
      "commit",
    ]);
  },
});

viewerSuite("The key", {
  async "has a drawn sample beside each meaning"(stage) {
    const { tab } = await stage.scene({});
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
