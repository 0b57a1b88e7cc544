import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

// The package keeps its module to itself, so that is caught as it is made.
const { Instance } = WebAssembly;
let exported;
WebAssembly.Instance = function (...parts) {
  const instance = new Instance(...parts);
  exported = Object.values(instance.exports);
  return instance;
};
const { Graph, Grid, Puzzle, astar, prepare } = await import("../../../target/web/package/dist/sunward.node.js");
WebAssembly.Instance = Instance;

function usage() {
  collect();
  const sizes = exported.map((it) =>
    it instanceof WebAssembly.Memory ? it.buffer.byteLength : it instanceof WebAssembly.Table ? it.length : 0,
  );
  return { module: sizes.filter(Boolean), heap: process.memoryUsage().heapUsed };
}

test("100,000 queries of each kind leave memory as it was", () => {
  const [grid, puzzle] = [new Grid(24, 24), new Puzzle()];
  const graph = Graph.fromEdges([
    ["a", "b", 1],
    ["b", "c", 1],
    ["a", "c", 3],
  ]);
  const prepared = prepare(graph);
  const counting = { start: 0, successors: (n) => [[n + 1, 1]], isGoal: (n) => n === 3 };
  const failing = { ...counting, successors: () => [[1, -1]] };
  const round = (at) => {
    const cell = [1 + (at % 22), 1 + (at % 7)];
    grid.block(cell);
    grid.path([0, 0], [23, 23], { moves: 4 });
    grid.start([0, 0], [23, 23]).step(1e6);
    grid.unblock(cell);
    prepared.path("a", "c");
    graph.paths("a", "c", { k: 2 });
    graph.reach("a");
    puzzle.solve("123456708");
    astar(counting);
    assert.throws(() => (at % 2 ? grid.path([0, 0], [99, 0], { moves: 4 }) : astar(failing)));
  };
  for (let at = 0; at < 5000; at++) round(at);
  const before = usage();
  for (let at = 0; at < 100_000; at++) round(at);
  const after = usage();
  assert.ok(before.module.some((size) => size > 1e6));
  assert.deepEqual(after.module, before.module);
  assert.ok(after.heap < before.heap + 1e6, `${before.heap} to ${after.heap}`);
});
