// One path on BAY, against ngraph.path and the native build.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import createGraph from "ngraph.graph";
import { nba } from "ngraph.path";
import { checked, costOf, load, native, row, timed } from "./measure.js";

const QUERIES = 40;

export function graphs(data: string): void {
  const file = `${data}/graphs/USA-road-d.BAY.gr.gz`;
  const text = gunzipSync(readFileSync(file)).toString();
  const ours = load("sunward").readGraph(text);
  const theirs = createGraph<undefined, number>();
  for (const line of text.split("\n").filter((it) => it.startsWith("a "))) {
    const [from, to, weight] = line.split(" ").slice(1).map(Number);
    // It keeps one link for each pair of nodes.
    theirs.addLink(from, to, Math.min(weight, theirs.getLink(from, to)?.data ?? Infinity));
  }
  const finder = nba(theirs, { oriented: true, distance: (_from, _to, link) => link.data });
  const node = (seed: number): number => 1 + ((Math.imul(seed + 1, 0x9e3779b1) >>> 0) % ours.nodeCount);
  const pairs = Array.from({ length: 2 * QUERIES }, (_, at) => [node(2 * at), node(2 * at + 1)]);

  const mine = timed(pairs, ([from, to]) => costOf(ours.path(from, to)));
  const paths: (string | number)[][] = [];
  const { seconds } = timed(pairs, ([from, to]) => paths.push(finder.find(from, to).map((it) => it.id)));
  const length = (path: (string | number)[]): number =>
    path.slice(1).reduce<number>((sum, from, at) => sum + (theirs.getLink(from, path[at])?.data ?? NaN), 0);
  row("BAY: one path, against `ngraph.path`'s NBA*", [checked(mine, { seconds, costs: paths.map(length) })], {
    faster: 10,
  });
  const queries = `from,to\n${pairs.map((pair) => pair.join()).join("\n")}\n`;
  row("the same, against our native build", [checked(mine, native(["route", file, "--queries", "-"], queries))], {
    atMost: 2,
  });
}
