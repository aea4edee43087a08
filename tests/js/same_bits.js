// Runs in Node.js and in a page, so it imports nothing.

/** The lines of hashes.txt, as this engine computes them. */
export async function hashScenes(foretick, folder, nativeLines) {
  const lines = [];
  for (const [name, ticks] of nativeLines.map((line) => line.split(" "))) {
    const world = await foretick.loadScene(`${folder}/${name}.snapshot`);
    for (let tick = 0; tick < ticks; tick++) {
      world.step();
    }
    lines.push(`${name} ${ticks} ${world.hash}`);
    world.free();
  }
  return lines;
}
