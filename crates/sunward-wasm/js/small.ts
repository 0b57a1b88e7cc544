// `sunward/grid`: grids alone, in a much smaller download.

export { type Cell, Grid, type GridOptions, type GridPath, GridRun, type Movement } from "./grid.js";
export { init } from "./module.js";
export * from "./outcome.js";
