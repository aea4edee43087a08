export async function play(init, scene) {
  const world = await (await init()).loadScene(scene);
  return world.hashAt({ ticks: 60 });
}

/** Shows the page's own hash and the worker's, or what went wrong. */
export async function playBoth(init, worker) {
  const workers = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(message);
  });
  const hashes = await Promise.all([play(init, "/pool.json"), workers]).catch((error) => [error]);
  document.body.textContent = hashes.join(" ");
}
