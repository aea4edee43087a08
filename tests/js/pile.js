import { disc } from "./installed.js";

/** Discs in rows of 20, which never sleep, with a joint in each row. */
export function pile(foretick, count) {
  const world = foretick.createWorld({
    gravity: [0, -10],
    sleep: false,
    bounds: { min: [0, 0], max: [21, 999] },
  });
  for (let index = 0; index < count; index++) {
    const id = world.spawn(
      disc(0.6 + (index % 20) + 0.01 * (index % 3), 0.5 + Math.floor(index / 20)),
    );
    if (index % 20 === 1) {
      world.addJoint({ a: id - 1, b: id, kind: { distance: {} } });
    }
  }
  return world;
}
