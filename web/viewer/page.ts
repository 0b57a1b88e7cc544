// The replay page's script.

import { part } from "./text.js";
import { Viewer } from "./viewer.js";

void new Viewer(part(document, ".viewer")).load(part(document, "#data").textContent);
