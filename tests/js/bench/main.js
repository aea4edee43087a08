// `./dev bench-js [ROUNDS]`: the time of a tick, beside other engines in the same process.
//
// The engines take turns of 10 ticks, after 60 to warm up, and each is given the median of its turns.
// The mean height of the bodies shows that each has played the same scene.

import { statSync } from "node:fs";

import { inPackage } from "../installed.js";
import { engines } from "./engines.js";
import { workloads } from "./workloads.js";

const rounds = Number(process.argv[2] ?? 21);
if (!Number.isInteger(rounds) || rounds < 1) {
  throw new Error("give a whole number of rounds: ./dev bench-js 21");
}

/** In this process's own time, which other programs do not add to. */
function millisecondsPerTick(step, ticks) {
  const start = process.cpuUsage();
  for (let tick = 0; tick < ticks; tick++) {
    step();
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / ticks;
}

const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const rounded = (value) => Number(value.toPrecision(3));

async function race(workload) {
  const runs = [];
  for (const [name, build] of Object.entries(engines)) {
    runs.push({ name, times: [], ...(await build(workload)) });
    millisecondsPerTick(runs.at(-1).step, 60);
  }
  for (let round = 0; round < rounds; round++) {
    runs.forEach(({ step, times }) => times.push(millisecondsPerTick(step, 10)));
  }

  const rows = runs.map(({ name, times, heights }) => [
    name,
    {
      "ms a tick": rounded(median(times)),
      "times Foretick's": rounded(median(times) / median(runs[0].times)),
      "mean height": rounded(mean(heights())),
    },
  ]);
  return Object.fromEntries(rows);
}

for (const [name, workload] of Object.entries(workloads)) {
  console.log(`${name}, in Node.js ${process.version}`);
  console.table(await race(workload));
}
for (const file of ["foretick.wasm", "foretick-files.wasm"]) {
  console.log(`${file}: ${statSync(inPackage(file)).size.toLocaleString("en")} bytes`);
}
