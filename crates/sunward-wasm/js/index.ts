export * from "./distances.js";
export * from "./files.js";
export * from "./graph.js";
export { isPrepared, prepare } from "./prepare.js";
export * from "./puzzle.js";
export * from "./search.js";
export * from "./small.js";
export * from "./tour.js";
