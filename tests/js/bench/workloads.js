// Each is a list of discs and boxes, as tests/bench has them, for any engine to build.

function seededRandom(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Equal elastic discs that cover a quarter of a walled square, in a shuffled order. */
function gas(count) {
  const random = seededRandom(1);
  const gauss = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const columns = Math.ceil(Math.sqrt(count));
  const pitch = Math.sqrt(Math.PI);
  const place = (cell) => (cell + 0.5) * pitch + (random() - 0.5) * (pitch - 1) * 0.99;

  const bodies = Array.from({ length: count }, (_, index) => ({
    radius: 0.5,
    position: { x: place(index % columns), y: place(Math.floor(index / columns)) },
    velocity: { x: 3 * gauss(), y: 3 * gauss() },
    order: random(),
  }));
  bodies.sort((a, b) => a.order - b.order);
  return { gravity: 0, restitution: 1, friction: 0, side: columns * pitch, bodies, slabs: [] };
}

/** Unit crates on a floor. */
function pyramid(base) {
  const bodies = [];
  for (let row = 0; row < base; row++) {
    for (let column = 0; column < base - row; column++) {
      const position = { x: column + 0.5 + (row - base) / 2, y: row + 0.5 };
      bodies.push({ position, velocity: { x: 0, y: 0 } });
    }
  }
  const floor = { position: { x: 0, y: -1 }, width: 200, height: 2 };
  return { gravity: -10, restitution: 0, friction: 0.6, bodies, slabs: [floor] };
}

/** For an engine that has no bounds of its own. */
export function slabsOf({ slabs, side }) {
  const walls = [-1, side + 1].flatMap((edge) => [
    { position: { x: edge, y: side / 2 }, width: 2, height: side + 4 },
    { position: { x: side / 2, y: edge }, width: side + 4, height: 2 },
  ]);
  return side ? walls : slabs;
}

export const workloads = { "gas 10,000": gas(10_000), "pyramid 1,035": pyramid(45) };
