import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { after, test } from "node:test";
import { assertClose, assertRefused, distancesFrom, file, full, pick, seeded } from "./helpers.js";

const { Graph, isPrepared, prepare, readGraph, save } = full;
const folder = mkdtempSync(`${tmpdir()}/sunward-`);
after(() => rmSync(folder, { recursive: true }));
const command = (line) => execFileSync("target/debug/sunward", line.split(" "), { encoding: "utf8", stdio: "pipe" });

/** The cost of every loopless path, where parallel edges count apart. */
function allPaths(arcs, at, to, seen = [at], cost = 0) {
  if (at === to) return [cost];
  const onward = arcs.filter(([from, next]) => from === at && !seen.includes(next));
  return onward.flatMap(([, next, weight]) => allPaths(arcs, next, to, [...seen, next], cost + weight));
}

test("paths and reach match brute force, prepared or not", () => {
  for (let seed = 0; seed < 300; seed++) {
    const random = seeded(seed);
    const [count, directed] = [2 + random(6), random(2) === 0];
    const weights = pick(random, [
      [0, 1, 2, 5],
      [1, 2 ** 33, 2 ** 45],
      [0.001, 0.25, 3, 1e7],
    ]);
    const edges = Array.from({ length: random(14) }, () => [random(count), random(count), pick(random, weights)]);
    const arcs = directed
      ? edges
      : edges.flatMap(([from, to, weight]) => [
          [from, to, weight],
          [to, from, weight],
        ]);
    const column = (at) => edges.map((edge) => edge[at]);
    let graph = Graph.fromArrays(
      count,
      { from: column(0), to: Uint32Array.from(column(1)), weights: column(2) },
      { directed },
    );
    if (seed % 2) graph = prepare(graph);
    const [from, to] = [0, count - 1];
    const expected = allPaths(arcs, from, to)
      .sort((a, b) => a - b)
      .slice(0, 6);
    const [one, listed] = [graph.path(from, to), graph.paths(from, to, { k: 6, parallelEdges: true })];
    assert.deepEqual([one.status, listed.status], Array(2).fill(expected.length > 0 ? "found" : "unreachable"));
    assert.equal(listed.paths?.length ?? 0, expected.length, seed);
    for (const [rank, path] of expected.length > 0 ? [[0, one], ...listed.paths.entries()] : []) {
      assertClose(path.cost, expected[rank], seed);
      assertClose(
        [...path.edges].reduce((sum, edge) => sum + edges[edge][2], 0),
        path.cost,
        seed,
      );
      assert.deepEqual([path.nodes[0], path.nodes.at(-1), path.nodes.length], [from, to, path.edges.length + 1]);
    }
    const [sources, backward, maxCost] = [[0, random(count)], random(2) === 0, pick(random, [undefined, 3.3])];
    const distances = distancesFrom(sources, count, backward ? arcs.map(([a, b, weight]) => [b, a, weight]) : arcs);
    const reach = graph.reach(sources, { backward, maxCost });
    assert.equal(reach.nodes.length, distances.filter((it) => it <= (maxCost ?? 1e99)).length, seed);
    reach.nodes.forEach((node, at) => {
      assertClose(reach.costs[at], distances[node], seed);
      let root = at;
      while (reach.parents[root] >= 0) root = reach.parents[root];
      assert.equal(reach.nodes[root], reach.sources[at]);
    });
  }
});

test("named nodes, walks and limits", () => {
  const graph = Graph.fromEdges([
    ["a", 7, 5],
    [7, "a"],
  ]);
  assert.deepEqual(graph.path("a", 7).nodes, ["a", 7]);
  assert.deepEqual(
    graph.paths("a", 7, { k: 3, walks: true }).paths.map((path) => path.cost),
    [5, 11, 17],
  );
  const stopped = graph.paths("a", 7, { k: 1e9, walks: true, maxExpansions: 50 });
  assert.deepEqual([stopped.status, stopped.reason, stopped.best.paths[1].cost], ["stopped", "expansions", 11]);
  assert.equal(graph.paths("a", 7, { k: 1e9, walks: true }).reason, "memory");
  assert.deepEqual([graph.path("a", 7, { maxCost: 4.9 }).reason, graph.path("a", 7, { maxCost: 5 }).cost], ["cost", 5]);
  assertRefused(() => prepare(readGraph(file("examples/town.txt")), { maxMilliseconds: 0 }), "stopped", /time/);
});

test("bad input is refused", () => {
  const town = readGraph(file("examples/town.txt"));
  assertRefused(() => town.path("harbor", "Castle"), "unknown_node", /did you mean "Harbour"/);
  assertRefused(() => town.path(undefined, "Castle"), "invalid", /no node/);
  assertRefused(() => town.paths("Harbour", "Castle"), "invalid", /`k`/);
  assertRefused(() => Graph.fromEdges([["a", "b", -1]]), "invalid_cost", /-1/);
  assertRefused(() => Graph.fromEdges([["a", "b", undefined]]), "invalid", /weights/);
  assertRefused(
    () =>
      Graph.fromEdges([
        [1, 2, 2 ** 52],
        [2, 3, 2 ** 52 + 1],
      ]).path(1, 3),
    "overflow",
    /9007199254740993/,
  );
  assert.throws(() => Graph.fromArrays(2, { from: [0], to: [2], weights: [1] }), { name: "SunwardError" });
  assertRefused(
    () =>
      Graph.fromEdges([
        ["a", "b", 1],
        ["x", "y", 1e18],
      ]),
    "overflow",
    /past 2\^53/,
  );
  [{ a: { b: 1 } }, ["ab"]].forEach((edges) => assertRefused(() => Graph.fromEdges(edges), "invalid", /list of/));
  assertRefused(() => Graph.fromArrays(2 ** 31, { from: [], to: [], weights: [] }), "invalid", /at most/);
  assertRefused(() => readGraph("a b 1\nb c -2\n", { name: "it.txt" }), "file", /^it.txt:2: /);
  const bytes = save(prepare(town));
  for (let length = 0; length < bytes.length; length += 37) {
    assertRefused(() => readGraph(bytes.subarray(0, Math.max(length, 12))), "file", /input/);
  }
});

test("the command and the package open each other's files, and agree", () => {
  writeFileSync(`${folder}/town.sunward`, save(prepare(readGraph(file("examples/town.txt"), { undirected: true }))));
  const theirs = JSON.parse(command(`route ${folder}/town.sunward --from Harbour --to Castle -k 3 --json`));
  const town = readGraph(readFileSync(`${folder}/town.sunward`));
  const brief = ({ cost, nodes }) => [cost, nodes];
  assert.deepEqual(town.paths("Harbour", "Castle", { k: 3 }).paths.map(brief), theirs.paths.map(brief));

  command(`prepare examples/village.osm --profile car -o ${folder}/village.sunward`);
  const [route] = JSON.parse(
    command(`route ${folder}/village.sunward --from 47.0001,8.005 --to 47.001,8.0061 --json`),
  ).paths;
  const village = readGraph(readFileSync(`${folder}/village.sunward`));
  const ours = village.path({ lat: 47.0001, lon: 8.005 }, { lat: 47.001, lon: 8.0061 });
  assertClose(ours.roads.metres, route.metres);
  assert.deepEqual([ours.cost, [...ours.roads.ways], ours.notes[0].code], [route.cost, route.ways, "snapped"]);
  assertRefused(() => readGraph(file("examples/village.osm")), "file", /OpenStreetMap/);
});

test("released prepared graphs open", () => {
  const fixtures = "crates/sunward-io/tests/fixtures";
  const graphs = readdirSync(fixtures).filter(
    (name) => name.endsWith("-v1.sunward") && !/maze|terrain|robot/.test(name),
  );
  assert.ok(graphs.length > 0);
  for (const name of graphs) {
    const [graph, info] = [
      readGraph(file(`${fixtures}/${name}`)),
      JSON.parse(command(`info ${fixtures}/${name} --json`)),
    ];
    assert.deepEqual([graph.nodeCount, graph.edgeCount, isPrepared(graph)], [info.nodes, info.edges, true], name);
  }
});

test("BAY's known distances", { skip: !process.env.SUNWARD_DATA && "SUNWARD_DATA is not set" }, () => {
  const graphs = `${process.env.SUNWARD_DATA}/graphs`;
  const graph = readGraph(readFileSync(`${graphs}/USA-road-d.BAY.gr.gz`));
  const answers = readdirSync(`${graphs}/answers`).find((name) => /BAY.*p2p/.test(name));
  const rows = readFileSync(`${graphs}/answers/${answers}`, "utf8")
    .split("\n")
    .filter((row) => /^\d/.test(row));
  assert.ok(rows.length >= 100);
  for (const [from, to, cost] of rows.map((row) => row.split(/[\s,]+/).map(Number)))
    assert.equal(graph.path(from, to).cost, cost);
});
