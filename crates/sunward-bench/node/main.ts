// `npm run bench`, after `npm run build`.

import { graphs } from "./graphs.js";
import { grids } from "./grids.js";

const data = process.env.SUNWARD_DATA;
if (data === undefined) {
  console.log("skipped: SUNWARD_DATA is not set");
} else {
  console.log("| work | ours | peer | ratio | for each map | target |\n|---|---|---|---|---|---|");
  grids(data);
  graphs(data);
}
