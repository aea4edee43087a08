// Prints the bytes of garbage that a game's frame makes, and those of one that also boxes a number.
// garbage.test.js runs it.

import { GCProfiler } from "node:v8";

import { init, library } from "./installed.js";
import { pile } from "./pile.js";

const foretick = await init({ files: false });
const world = pile(foretick, 20);
const timeline = world.timeline({ past: { ticks: 2 }, future: { ticks: 2 } });
const bookmark = foretick.createBookmark();
const [states, joints, events, hits] = ["state", "joint", "event", "hit"].map((row) =>
  library[`${row}Table`](),
);
const rays = Float64Array.of(1, 50, 1, 0, 5, 50, 5, 0);
const points = Float64Array.of(0.6, 0.5);
const [inTicks, inMs] = [{ ticks: 0.5 }, { ms: 8.5 }];

/** Other calls share code with a frame's, and V8 compiles that for all that it has met. */
function askInOtherWays() {
  for (let round = 0; round < 50; round++) {
    for (const time of [{ ms: 1 }, { ticks: 1 }, { ticks: 1, ms: undefined }]) {
      world.state(1, time);
      world.predict(1, { ...time, path: true });
    }
  }
}

function frame() {
  world.step();
  world.readMoved(states, bookmark);
  world.readStates(states, inTicks);
  world.readJointStates(joints, inMs);
  world.readStepEvents(events);
  world.readPointHits(hits, points);
  world.readRayHits(hits, rays);
  timeline.advance();
  timeline.readStepEvents(events);
  timeline.readFinalEvents(events);
}

const boxes = [undefined];

function boxingFrame(index) {
  frame();
  boxes[0] = index + 0.5;
}

function bytesPerFrame(play) {
  const frames = 500;
  globalThis.gc();
  const collections = new GCProfiler();
  collections.start();
  const before = process.memoryUsage().heapUsed;
  for (let index = 0; index < frames; index++) {
    play(index);
  }
  const after = process.memoryUsage().heapUsed;
  return collections.stop().statistics.length > 0 ? Infinity : (after - before) / frames;
}

/** Until it is compiled, JavaScript boxes every number, and compiling takes memory too. */
const leastOf = (rounds, play) =>
  Math.min(...Array.from({ length: rounds }, () => bytesPerFrame(play)));

askInOtherWays();
const plain = leastOf(20, frame);
const boxing = leastOf(5, boxingFrame);
console.log(JSON.stringify({ plain, boxing, rows: [states.count, joints.count, hits.count] }));
