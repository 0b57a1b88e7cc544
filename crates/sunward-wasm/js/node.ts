// In Node, the module is loaded on import.

import { readFileSync } from "node:fs";
import { initNow } from "./module.js";

initNow((file) => readFileSync(file));
