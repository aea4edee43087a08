import { init } from "foretick";

import { play } from "./play.js";

play(init, "/pool.json").catch(String).then(postMessage);
