// Scenes that several suites use.

/** Two balls at rest, a third out of the way, and a pocket behind the second. */
export const table = {
  settings: { bounds: { min: [0, 0], max: [20, 10] } },
  kinds: {
    ball: {
      shape: { circle: { radius: 0.4 } },
      restitution: 1,
      friction: 0,
      on_hit: { destroy: true, layers: ["pocket"] },
    },
  },
  entities: [
    { id: 1, name: "cue", kind: "ball", position: [4, 5] },
    { id: 2, name: "eight", kind: "ball", position: [8, 5] },
    { id: 3, name: "bystander", kind: "ball", position: [10, 2] },
    {
      id: 4,
      shape: { circle: { radius: 0.6 } },
      position: [13, 5],
      motion: "static",
      sensor: true,
      layer: "pocket",
    },
  ],
};

/** The id of the cue ball in examples/pool.json. */
export const cue = 16;

export const lone = (fields) => ({ entities: [{ shape: { circle: { radius: 1 } }, ...fields }] });
