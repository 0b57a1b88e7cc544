// Timing, and rows of a Markdown table.

import { spawnSync } from "node:child_process";
import { createRequire } from "node:module";
import type * as Package from "../../sunward-wasm/js/index.js";

const require = createRequire(import.meta.url);

/** The package as it was built, with all of the engine or with grids alone. */
export function load(module: "sunward" | "sunward-grid"): typeof Package {
  return require(`../../../target/web/package/dist/${module}.node.js`) as typeof Package;
}

export function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value) / values.length;
}

export function geometricMean(values: number[]): number {
  return Math.exp(mean(values.map(Math.log)));
}

export interface Timing {
  seconds: number;
  costs: number[];
}

/** The mean time of the second half of the queries; the first half warms up. `before` is not timed. */
export function timed<Q>(queries: Q[], ask: (query: Q) => number, before?: () => void): Timing {
  const times: number[] = [];
  const costs = queries.map((query) => {
    before?.();
    const began = performance.now();
    const cost = ask(query);
    times.push((performance.now() - began) / 1000);
    return cost;
  });
  return { seconds: mean(times.slice(queries.length / 2)), costs };
}

/** Likewise for a batch of the native command on one thread, by the times that it reports. */
export function native(args: string[], input: string): Timing {
  const command = [
    "run",
    "--quiet",
    "--release",
    "-p",
    "sunward-bench",
    "--",
    "sunward",
    ...args,
    "--json",
    "--threads",
    "1",
  ];
  const { stdout, stderr } = spawnSync("cargo", command, { input, encoding: "utf8", maxBuffer: 1 << 30 });
  if (stdout === "") throw new Error(stderr);
  type Line = { cost?: number; paths?: { cost: number }[]; stats: { seconds: number } };
  const lines = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line) as Line);
  const costs = lines.map((line) => line.cost ?? line.paths?.[0]?.cost ?? NaN);
  return { seconds: mean(lines.slice(lines.length / 2).map((line) => line.stats.seconds)), costs };
}

export function costOf(outcome: Package.Outcome<{ cost: number }>): number {
  return outcome.status === "found" ? outcome.cost : NaN;
}

export function agree(a: Timing, b: Timing): boolean {
  return a.costs.length === b.costs.length && a.costs.every((cost, at) => Math.abs(cost - b.costs[at]) <= 1e-9 * cost);
}

export function checked(ours: Timing, peer: Timing): [ours: number, peer: number] {
  if (!agree(ours, peer)) throw new Error("the answers differ");
  return [ours.seconds, peer.seconds];
}

function duration(seconds: number): string {
  return seconds < 1e-3 ? `${(seconds * 1e6).toFixed(2)}µs` : `${(seconds * 1e3).toFixed(2)}ms`;
}

/** From a pair of times for each input. The target is how many times as fast, or at most how many times as long. */
export function row(work: string, pairs: [number, number][], target: { faster: number } | { atMost?: number }): void {
  const [ours, peer] = [0, 1].map((side) => geometricMean(pairs.map((pair) => pair[side])));
  const ratio = ([a, b]: number[]): number => ("faster" in target ? b / a : a / b);
  const [whole, each] = [ratio([ours, peer]), pairs.map((pair) => ratio(pair).toFixed(1)).join(", ")];
  const [bound, isMet] =
    "faster" in target ? [target.faster, whole >= target.faster] : [target.atMost, whole <= (target.atMost ?? 0)];
  const verdict = bound === undefined ? "" : `${bound}x: ${isMet ? "met" : "MISSED"}`;
  const words = `${whole.toFixed(2)}x ${"faster" in target ? "faster" : "as long"}`;
  console.log(
    `| ${work} | ${duration(ours)} | ${duration(peer)} | ${words} | ${pairs.length > 1 ? each : ""} | ${verdict} |`,
  );
}
