import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, assertRefused, distancesFrom, file, full, pick, seeded, small } from "./helpers.js";

const [WIDTH, HEIGHT] = [19, 13];
const cellOf = (at) => [at % WIDTH, Math.floor(at / WIDTH)];

function stepsOf(costs, { moves, corners }) {
  const isOpen = (x, y) => x >= 0 && x < WIDTH && costs[y * WIDTH + x] < Infinity;
  const sidesNeeded = moves === 4 ? 3 : { cut: 1, squeeze: 0, undefined: 2 }[corners];
  return [...costs.keys()].flatMap((at) =>
    [0, 1, 2, 3, 5, 6, 7, 8].flatMap((way) => {
      const [[x, y], dx, dy] = [cellOf(at), (way % 3) - 1, Math.floor(way / 3) - 1];
      const isLegal =
        isOpen(x, y) &&
        isOpen(x + dx, y + dy) &&
        (dx * dy === 0 || isOpen(x + dx, y) + isOpen(x, y + dy) >= sidesNeeded);
      const to = at + dy * WIDTH + dx;
      return isLegal ? [[at, to, Math.hypot(dx, dy) * costs[to]]] : [];
    }),
  );
}

function check(outcome, costs, movement, [from, ...goals], label) {
  const steps = stepsOf(costs, movement);
  const all = distancesFrom([from], costs.length, steps);
  const best = Math.min(...goals.map((goal) => all[goal]));
  assert.equal(outcome.status, best < Infinity ? "found" : "unreachable", label);
  if (best === Infinity) return;
  assert.equal(outcome.guarantee, "optimal", label);
  assertClose(outcome.cost, best, label);
  const path = Array.from(
    { length: outcome.cells.length / 2 },
    (_, at) => outcome.cells[2 * at] + WIDTH * outcome.cells[2 * at + 1],
  );
  assert.ok(path[0] === from && goals.includes(path.at(-1)), label);
  const weights = path.slice(1).map((to, at) => steps.find((step) => step[0] === path[at] && step[1] === to)[2]);
  assertClose(
    weights.reduce((sum, weight) => sum + weight, 0),
    best,
    label,
  );
}

for (const [name, { Grid }] of Object.entries({ sunward: full, "sunward/grid": small })) {
  test(`${name}: paths match a plain search, with edits between and during searches`, () => {
    for (let seed = 0; seed < 300; seed++) {
      const random = seeded(seed);
      const kinds = pick(random, [[1], [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 3], [0.001, 0.5, 1, 7, 1e6], [0, 1, 2]]);
      const draw = () => (random(4) === 0 ? Infinity : pick(random, kinds));
      const ends = Array.from({ length: 2 + random(2) }, () => random(WIDTH * HEIGHT));
      const costs = Array.from({ length: WIDTH * HEIGHT }, (_, at) => (ends.includes(at) ? 1 : draw()));
      const grid = Grid.fromCosts(WIDTH, HEIGHT, costs, { zero: "cost" });
      const movement = pick(random, [{}, { moves: 4 }, { corners: "cut" }, { corners: "squeeze" }]);
      const options = { ...movement, algorithm: pick(random, ["auto", "auto", "astar", "dijkstra"]) };
      const query = [cellOf(ends[0]), ends.slice(1).map(cellOf), options];
      check(grid.path(...query), costs, movement, ends, seed);
      if (Grid === full.Grid && !movement.corners && seed % 4 === 0) {
        check(full.readGrid(full.save(full.prepare(grid, movement))).grid.path(...query), costs, movement, ends, seed);
      }
      const run = grid.start(...query);
      let outcome;
      for (let edits = 0; !(outcome = run.step(1 + random(9))); edits++) {
        const at = random(costs.length);
        if (edits < 8 && !ends.includes(at)) grid.setCost(cellOf(at), (costs[at] = draw()));
      }
      check(outcome, costs, movement, ends, seed);
      assert.deepEqual([...grid.costs()], costs);
    }
  });

  test(`${name}: doors, links, wrapping and other moves`, () => {
    const grid = Grid.fromCosts(5, 1, [1, 0.5, 1, 1, 1]);
    grid.shut([1, 0]);
    assert.equal(grid.path([0, 0], [4, 0]).status, "unreachable");
    assert.deepEqual([...grid.path([4, 0], [0, 0], { closest: true, waypoints: true }).cells], [4, 0, 2, 0]);
    grid.link([0, 0], [3, 0], 9);
    assert.equal(grid.path([0, 0], [4, 0]).cost, 10);
    grid.open([1, 0]);
    assert.deepEqual([grid.cost([1, 0]), grid.cost([-1, 0]), grid.path([0, 0], [4, 0]).cost], [0.5, Infinity, 3.5]);
    grid.setWrap("x");
    assert.equal(grid.path([0, 0], [4, 0]).cost, 1);
    assert.equal(new Grid(9, 9).path([0, 0], [3, 4], { moves: "any" }).cost, 5);
    assert.equal(Grid.fromWalls(2, 2, [0, true, 256, false]).path([0, 0], [1, 1]).status, "unreachable");
  });

  test(`${name}: an answer says what it is`, () => {
    const ask = (options) => new Grid(300, 300).path([0, 0], [299, 150], options);
    assert.deepEqual([ask({ weight: 2 }).guarantee, ask({ weight: 2 }).factor], ["within", 2]);
    assert.equal(ask({ algorithm: "astar", heuristic: "manhattan" }).guarantee, "none");
    assert.equal(ask({ algorithm: "bfs", heuristic: "octile" }).notes[0].code, "option_not_used");
    const limits = {
      time: { maxMilliseconds: 0.05 },
      expansions: { maxExpansions: 9 },
      memory: { maxMemory: 9 },
      cost: { maxCost: 9 },
    };
    for (const [reason, limit] of Object.entries(limits)) {
      const outcome = ask({ algorithm: "dijkstra", ...limit });
      assert.deepEqual([outcome.status, outcome.reason, outcome.cost], ["stopped", reason, undefined]);
    }
    assert.ok(ask({ algorithm: "astar", maxExpansions: 9 }).partial.cells.length > 2);
    assert.ok(ask({ algorithm: "dijkstra", maxMilliseconds: 60_000 }).stats.seconds > 0);
  });

  test(`${name}: bad input is refused, and the grid goes on working`, () => {
    const grid = Grid.fromWalls(3, 1, [0, 0, 1]);
    const refusals = [
      [() => grid.path([0, 0], [2, 0]), /the goal 2,0 is blocked/],
      [() => grid.path([0, 0], [3, 0]), /off the map/],
      [() => grid.path([0.5, 0], [1, 0]), /x is 0.5/],
      [() => grid.path([2 ** 32, 0], [1, 0]), /whole number/],
      [() => grid.path({ x: 0, y: 0 }, [1, 0]), /\[x, y\]/],
      [() => grid.path([0, 0], [null, 0]), /\[x, y\]/],
      [() => grid.path([0, 0], [1, 0], { diagonal: true }), /no option `diagonal`/],
      [() => grid.path([0, 0], [1, 0], { moves: 5 }), /`moves` is "5", but must be one of 4, 8/],
      [() => grid.path([0, 0], [1, 0], { agentSize: 0 }), /`agentSize` is 0/],
      [() => grid.path([0, 0], [1, 0], { maxMilliseconds: "9" }), /must be a number/],
      [() => grid.path([0, 0], [1, 0], 4), /an object of options/],
      [() => grid.start([0, 0], [1, 0]).step(), /number of expansions/],
      [() => Grid.fromCosts(2, 1, [0, 1]), /zero: "wall"/],
      [() => Grid.fromCosts(2, 1, [1]), /has 2/],
      [
        () =>
          Grid.fromWalls(2, 2, [
            [0, 0],
            [0, 0],
          ]),
        /flat array/,
      ],
      [() => new Grid(5000, 5000), /at most 16777216 cells/],
      [() => new Grid(0, 1), /cannot be 0 by 1/],
    ];
    refusals.forEach(([work, words]) => assertRefused(work, "invalid", words));
    [-1, NaN, null].forEach((cost) => assertRefused(() => grid.setCost([0, 0], cost), "invalid_cost", /cost/));
    assert.equal(grid.path([0, 0], [1, 0]).cost, 1);
    grid.free();
    assertRefused(() => grid.path([0, 0], [1, 0]), "invalid", /freed/);
  });
}

test("what only the whole package has", () => {
  const { grid, start, goals } = full.readGrid("G###\n..##\n...#\n...S\n");
  const options = { moves: 4, fewestTurns: true, waypoints: true };
  assert.deepEqual([...grid.path(start, goals, options).cells], [3, 3, 0, 3, 0, 0]);
  assert.deepEqual([...full.distances(grid, goals, { moves: 4 }).slice(0, 6)], [0, Infinity, Infinity, Infinity, 1, 2]);
  assertRefused(() => new small.Grid(2, 2).path([0, 0], [1, 1], options), "invalid", /`fewestTurns` is left out/);
  assertRefused(() => full.prepare(new small.Grid(2, 2)), "invalid", /not from "sunward\/grid"/);
  assertRefused(() => full.prepare(grid, { moves: "hex" }), "invalid", /4 or 8/);
});

test("stepped searches are refused before they use up the memory", () => {
  const [grid, runs] = [new small.Grid(1024, 1024), []];
  const start = () => runs.push(grid.start([0, 0], [1023, 1023]));
  assertRefused(() => Array.from({ length: 300 }, start), "invalid", /too many stepped searches/);
  assert.ok(runs.length > 100);
  runs.splice(0).forEach((run) => run.free());
  start();
  assert.equal(runs[0].step(Infinity).status, "found");
});

test("a released prepared map opens", () => {
  const { grid, start, goals } = full.readGrid(file("crates/sunward-io/tests/fixtures/maze-v1.sunward"));
  assert.deepEqual([full.isPrepared(grid), grid.path(start, goals).cost], [true, 20]);
});
