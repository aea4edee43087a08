import { init } from "../node_modules/foretick/src/index.js"; // A worker has no import map.

import { play } from "./play.js";

play(init, "/pool.json").catch(String).then(postMessage);
