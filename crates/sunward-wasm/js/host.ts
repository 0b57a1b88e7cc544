// What the module calls to build its results; `src/host.rs` declares these.
// A typed array that comes from the module is a view of its memory, and must be copied.

import type { Path, Reach } from "./graph.js";
import type { GridPath } from "./grid.js";
import { type ErrorCode, type Found, type Note, type Stopped, SunwardError, type Unreachable } from "./outcome.js";
import type { Solution } from "./puzzle.js";
import type { StatePath } from "./search.js";

export type Namer<Nodes> = (indices: Uint32Array) => Nodes;

export function failure(code: ErrorCode, message: string): SunwardError {
  return new SunwardError(code, message);
}

export function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}

export function found(answer: Found, isOptimal: boolean, factor: number, expanded: number, seconds: number): Found {
  answer.status = "found";
  answer.guarantee = isOptimal ? "optimal" : Number.isNaN(factor) ? "none" : "within";
  answer.stats = { expanded, seconds };
  if (answer.guarantee === "within") answer.factor = factor;
  return answer;
}

export function unreachable(expanded: number, seconds: number): Unreachable {
  return { status: "unreachable", stats: { expanded, seconds } };
}

export function stopped<T>(
  reason: Stopped<T>["reason"],
  best: T | undefined,
  partial: T | undefined,
  lowerBound: number | undefined,
  expanded: number,
  seconds: number,
): Stopped<T> {
  const outcome: Stopped<T> = { status: "stopped", reason, stats: { expanded, seconds } };
  if (best !== undefined) outcome.best = best;
  if (partial !== undefined) outcome.partial = partial;
  if (lowerBound !== undefined) outcome.lowerBound = lowerBound;
  return outcome;
}

export function note(target: { notes?: Note[] }, code: string, text: string): void {
  (target.notes ??= []).push({ code, text });
}

export function gridPath(cost: number, cells: Uint32Array): GridPath {
  return { cost, cells: cells.slice() };
}

export function graphPath<N>(namer: Namer<N>, cost: number, indices: Uint32Array, edges: Uint32Array): Path<N> {
  // Naming may call the module, whose memory can then grow and leave the views empty.
  const [ownIndices, ownEdges] = [indices.slice(), edges.slice()];
  return { cost, nodes: namer(ownIndices), edges: ownEdges };
}

export function onRoads(
  path: Path<unknown>,
  metres: number,
  seconds: number,
  ways: Float64Array,
  line: Float64Array,
  attribution: string,
): void {
  path.roads = { metres, seconds, ways: ways.slice(), line: line.slice(), attribution };
}

export function listing<T>(paths: T[]): { paths: T[] } {
  return { paths };
}

export function reach<N>(
  namer: Namer<N>,
  indices: Uint32Array,
  costs: Float64Array,
  parents: Int32Array,
  sources: Uint32Array,
): Reach<N> {
  const own = { nodes: indices.slice(), costs: costs.slice(), parents: parents.slice(), sources: sources.slice() };
  return { ...own, nodes: namer(own.nodes), sources: namer(own.sources) };
}

export function solution(cost: number, moves: string): Solution {
  return { cost, moves };
}

export function tour(cost: number, order: Uint32Array, closed: boolean, method: string, path?: Path<unknown>): object {
  return { cost, order: order.slice(), closed, method, ...(path && { path }) };
}

export function statePath<S>(space: { states: S[] }, cost: number, numbers: Uint32Array): StatePath<S> {
  return { cost, states: Array.from(numbers, (number) => space.states[number]) };
}

export function scene(markup: string, data: string, outcomes: unknown[]): object {
  return { markup, data, outcomes };
}
