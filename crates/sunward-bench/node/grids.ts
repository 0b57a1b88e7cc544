// The five grid maps, against PathFinding.js, l1-path-finder and the native build.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import ndarray, { type NdArray } from "ndarray";
import PF from "pathfinding";
import type { Cell, Grid, GridOptions } from "../../sunward-wasm/js/index.js";
import { type Timing, agree, checked, costOf, load, native, row, timed } from "./measure.js";

type Planner = (walls: NdArray) => { search(x: number, y: number, toX: number, toY: number, path: number[]): number };
type Query = [from: Cell, to: Cell];

const MAPS = ["brc202d", "Aurora", "Boston_0_512", "maze512-8-0", "32room_000"];
const QUERIES = 100;
const createPlanner = createRequire(import.meta.url)("l1-path-finder") as Planner;
const [full, small] = [load("sunward"), load("sunward-grid")];

/** Rows spread evenly over a scenario, to warm up; and then the rows that follow each. */
function queriesOf(file: string): Query[] {
  const rows = readFileSync(file, "utf8").trim().split(/\s*\n/).slice(1);
  return [0, 1].flatMap((skip) =>
    Array.from({ length: QUERIES }, (_, at): Query => {
      const [x, y, toX, toY] = rows[Math.floor((at * rows.length) / QUERIES) + skip].split(/\s+/).slice(4).map(Number);
      return [
        [x, y],
        [toX, toY],
      ];
    }),
  );
}

/** Its two optimal finders. Its nodes are reset between queries, off the clock, in place of a clone. */
function pathfinding(grid: Grid, queries: Query[]): Timing[] {
  const costs = grid.costs();
  const rows = Array.from({ length: grid.height }, (_, y) =>
    Array.from(costs.subarray(y * grid.width, (y + 1) * grid.width), (it) => Number(it === Infinity)),
  );
  const theirs = new PF.Grid(rows);
  const nodes = (theirs as unknown as { nodes: Record<string, unknown>[][] }).nodes.flat();
  const reset = (): void => {
    for (const node of nodes)
      if (node.opened) Object.assign(node, { opened: false, closed: false, parent: null, g: 0, h: 0, f: 0 });
  };
  const options = { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile };
  const length = (path: number[][]): number =>
    path.slice(1).reduce((sum, [x, y], at) => sum + Math.hypot(x - path[at][0], y - path[at][1]), 0);
  return [new PF.AStarFinder(options), PF.JumpPointFinder(options)].map((finder) => {
    const paths: number[][][] = [];
    const { seconds } = timed(queries, ([from, to]) => paths.push(finder.findPath(...from, ...to, theirs)), reset);
    return { seconds, costs: paths.map(length) };
  });
}

/** Squares of 16 by 16 cells that cost from 1 to 4. */
function withPatches(grid: Grid): Float64Array {
  const patch = (at: number): number =>
    Math.imul(((at % grid.width) >> 4) + 4099 * ((at / grid.width) >> 4), 0x9e3779b1) >>> 30;
  return grid.costs().map((cost, at) => cost + patch(at));
}

export function grids(data: string): void {
  const folder = mkdtempSync(`${tmpdir()}/sunward-`);
  const results = MAPS.map((name) => {
    const queries = queriesOf(`${data}/grids/${name}.map.scen`);
    const { grid } = full.readGrid(readFileSync(`${data}/grids/${name}.map`));
    const [{ width, height }, patches] = [grid, withPatches(grid)];
    // Several rounds, as the engine compiles a module's hot code again only after a while.
    const best = (measure: () => Timing): Timing =>
      [measure(), measure(), measure()].reduce((a, b) => (a.seconds < b.seconds ? a : b));
    const ours = (it: Grid, options?: GridOptions): Timing =>
      best(() => timed(queries, ([from, to]) => costOf(it.path(from, to, options))));
    const scenario = queries
      .map((ends) => `0\t${name}.map\t${width}\t${height}\t${ends.flat().join("\t")}\t0\n`)
      .join("");
    const natively = (it: Grid): Timing => {
      writeFileSync(`${folder}/map.sunward`, full.save(it));
      return best(() => native(["grid", `${folder}/map.sunward`, "--scenario", "-"], `version 1\n${scenario}`));
    };
    const plain = ours(grid);
    const finders = pathfinding(grid, queries).filter((it) => agree(plain, it));
    const finder = finders.reduce((a, b) => (a.seconds < b.seconds ? a : b));
    const planner = createPlanner(
      ndarray(
        Uint8Array.from(grid.costs(), (it) => Number(it === Infinity)),
        [width, height],
        [1, width],
      ),
    );
    const [terrain, prepared] = [full.Grid.fromCosts(width, height, patches), full.prepare(grid)];
    const [onTerrain, smallTerrain] = [ours(terrain), small.Grid.fromCosts(width, height, patches)];
    return {
      peer: checked(plain, finder),
      smallPeer: checked(ours(small.Grid.fromCosts(width, height, grid.costs())), finder),
      four: checked(
        ours(full.prepare(grid, { moves: 4 }), { moves: 4, waypoints: true }),
        best(() => timed(queries, ([from, to]) => planner.search(...from, ...to, []))),
      ),
      native: checked(plain, natively(grid)),
      prepared: checked(ours(prepared), natively(prepared)),
      terrain: checked(onTerrain, natively(terrain)),
      smallTerrain: checked(
        timed(queries, ([from, to]) => costOf(smallTerrain.path(from, to))),
        onTerrain,
      ),
    };
  });
  rmSync(folder, { recursive: true });
  const all = (key: keyof (typeof results)[0]): [number, number][] => results.map((it) => it[key]);
  row("eight moves, against `pathfinding`", all("peer"), { faster: 30 });
  row("the same with `sunward/grid`", all("smallPeer"), { faster: 30 });
  row("four moves, both prepared, against `l1-path-finder`", all("four"), { faster: 1.5 });
  row("eight moves, against our native build", all("native"), { atMost: 2 });
  row("the same, prepared", all("prepared"), { atMost: 2 });
  row("the same, on patches of terrain", all("terrain"), { atMost: 2 });
  row("on those patches, `sunward/grid` against `sunward`", all("smallTerrain"), {});
}
