import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { assertClose, assertRefused, distancesFrom, file, full, pick, seeded } from "./helpers.js";

const { Puzzle, astar, readGraph, tourOfMatrix, tourOfPoints } = full;

test("astar matches a plain search, with any admissible heuristic", () => {
  for (let seed = 0; seed < 200; seed++) {
    const random = seeded(seed);
    const edges = Array.from({ length: 25 }, () => [random(10), random(10), pick(random, [0, 0.25, 1, 7, 1e6])]);
    const remaining = distancesFrom(
      [9],
      10,
      edges.map(([from, to, weight]) => [to, from, weight]),
    );
    const estimates = remaining.map((it) => it * pick(random, [0.25, 0.5, 1]));
    const outcome = astar({
      start: { node: 0 },
      *successors({ node }) {
        for (const [from, to, weight] of edges) if (from === node) yield [{ node: to }, weight];
      },
      isGoal: ({ node }) => node === 9,
      heuristic: ({ node }) => estimates[node],
      key: ({ node }) => node,
    });
    assert.equal(outcome.status, remaining[0] < Infinity ? "found" : "unreachable");
    if (outcome.status !== "found") continue;
    assertClose(outcome.cost, remaining[0], seed);
    assert.deepEqual([outcome.states[0], outcome.states.at(-1)], [{ node: 0 }, { node: 9 }]);
  }
});

test("astar stops at its limits, and passes on what a callback throws", () => {
  const endless = { start: 0, successors: (n) => [[n + 1, 1]], isGoal: () => false };
  const limits = {
    time: { maxMilliseconds: 20 },
    expansions: { maxExpansions: 9 },
    memory: { maxMemory: 1e6 },
    cost: { maxCost: 9 },
  };
  for (const [reason, limit] of Object.entries(limits)) assert.equal(astar(endless, limit).reason, reason);
  const mine = new RangeError("mine");
  for (const callback of ["successors", "isGoal", "heuristic", "key"]) {
    const usual = { ...endless, heuristic: () => 0, key: (n) => n };
    const failing = (n) => {
      if (n === 5) throw mine;
      return usual[callback](n);
    };
    assert.throws(
      () => astar({ ...usual, [callback]: failing }),
      (error) => error === mine,
    );
  }
  assertRefused(() => astar({ ...endless, start: [0] }), "invalid", /`key`/);
  assertRefused(() => astar({ ...endless, successors: () => [[1, -1]] }), "invalid_cost", /-1/);
  assertRefused(() => astar({ ...endless, successors: () => [[1]] }), "invalid_cost", /undefined/);
  assertRefused(() => astar({ ...endless, heuristic: () => NaN }), "invalid_cost", /NaN/);
  assertRefused(() => astar({ ...endless, key: () => NaN }), "invalid", /NaN/);
  assertRefused(() => astar({ ...endless, isGoal: async () => false }), "invalid", /async/);
  assertRefused(() => astar({ ...endless, heuristics: () => 0 }), "invalid", /no `heuristics`/);
  assertRefused(() => astar({ ...endless, successors: () => [1] }), "invalid", /\[state, cost\]/);
  const within = { ...endless, isGoal: (n) => astar({ ...endless, isGoal: (m) => m === n }).cost === 3 };
  assert.deepEqual(astar(within, { inadmissible: true }).states, [0, 1, 2, 3]);
});

test("puzzles", () => {
  for (const board of [
    "283 104 765",
    [2, 8, 3, 1, 0, 4, 7, 6, 5],
    [
      [2, 8, 3],
      [1, 0, 4],
      [7, 6, 5],
    ],
  ]) {
    assert.equal(new Puzzle({ goal: "123 804 765" }).solve(board).moves, "ULDR");
  }
  const puzzle = new Puzzle();
  assert.deepEqual([puzzle.solve("867254301").cost, puzzle.solve("213456780").status], [31, "unreachable"]);
  assert.equal(new Puzzle({ width: 3, height: 2 }).solve([1, 2, 3, 4, 0, 5]).moves, "R");
  assert.equal(new Puzzle({ algorithm: "quick" }).solve("867254301").guarantee, "none");
  assertRefused(() => puzzle.solve("123456788"), "invalid", /tile 8 is repeated/);
  // The first of Korf's boards, which needs the tables.
  const [korf, board] = [
    new Puzzle({ goal: [...Array(16).keys()] }),
    [14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3],
  ];
  const stopped = korf.solve(board, { maxMilliseconds: 20 });
  assert.ok(stopped.reason === "time" && stopped.lowerBound <= 57 && stopped.best.cost >= 57);
  assert.equal(korf.solve(board).cost, 57);
});

test("exact tours match brute force", () => {
  const orders = (stops) =>
    stops.length === 0
      ? [[]]
      : stops.flatMap((first) => orders(stops.filter((it) => it !== first)).map((rest) => [first, ...rest]));
  for (let seed = 0; seed < 60; seed++) {
    const random = seeded(seed);
    const [weights, open] = [
      pick(random, [
        [1, 4, 2 ** 40, Infinity],
        [0.001, 2.5, 1e6],
      ]),
      random(2) === 0,
    ];
    const costs = Array.from({ length: 25 }, () => pick(random, weights));
    const costOf = (order) =>
      [...order.slice(1), ...(open ? [] : [0])].reduce((sum, to, at) => sum + costs[5 * order[at] + to], 0);
    const best = Math.min(...orders([1, 2, 3, 4]).map((rest) => costOf([0, ...rest])));
    const tour = tourOfMatrix(costs, { start: 0, open });
    assert.equal(tour.status, best < Infinity ? "found" : "unreachable", seed);
    if (best < Infinity) [tour.cost, costOf(tour.order)].forEach((cost) => assertClose(cost, best, seed));
  }
  const town = readGraph(file("examples/town.txt"), { undirected: true });
  const tour = town.tour(["Harbour", "Station", "Castle", "Mill"]);
  assert.deepEqual([tour.cost, tour.closed, tour.path.nodes.at(-1)], [35, true, "Harbour"]);
  assertRefused(() => tourOfMatrix([1, 2, 3]), "invalid", /not square/);
  assertRefused(() => tourOfPoints([1, 2, 3]), "invalid", /no y/);
});

test("a seed gives the command's tour, and a time limit ends the search", () => {
  const random = seeded(1);
  const points = Array.from({ length: 60 }, () => [random(1000), random(1000)]);
  const input = `x,y\n${points.join("\n")}\n`;
  for (const method of ["anneal", "ants", "genetic"]) {
    const line = `tour - --method ${method} --steps 12 --seed 3 --json`;
    const theirs = JSON.parse(execFileSync("target/debug/sunward", line.split(" "), { input }));
    const ours = tourOfPoints(points.flat(), { method, steps: 12, seed: 3 });
    assert.deepEqual(
      [ours.cost, Array.from(ours.order, (stop) => String(stop + 1))],
      [theirs.cost, theirs.order],
      method,
    );
  }
  const timed = tourOfPoints(points.flat(), { method: "anneal", maxMilliseconds: 30 });
  assert.deepEqual([timed.status, timed.guarantee], ["found", "none"]);
});
