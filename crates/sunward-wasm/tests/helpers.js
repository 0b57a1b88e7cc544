import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export * as full from "../../../target/web/package/dist/sunward.node.js";
export * as small from "../../../target/web/package/dist/sunward-grid.node.js";

export const file = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url));

/** Whole numbers below a bound, the same for one seed. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

export const pick = (random, choices) => choices[random(choices.length)];

export function assertClose(actual, expected, message) {
  assert.ok(
    actual === expected || Math.abs(actual - expected) <= 1e-9 * expected,
    `${actual} for ${expected}: ${message}`,
  );
}

export function assertRefused(work, code, words) {
  assert.throws(work, (error) => {
    assert.deepEqual([error.name, error.code], ["SunwardError", code], error.message);
    assert.match(error.message, words);
    return true;
  });
}

/** Bellman and Ford's distances, over [from, to, weight]. */
export function distancesFrom(sources, count, edges) {
  const distances = Array.from({ length: count }, (_, node) => (sources.includes(node) ? 0 : Infinity));
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const [from, to, weight] of edges) {
      if (distances[from] + weight < distances[to]) [distances[to], hasChanged] = [distances[from] + weight, true];
    }
  }
  return distances;
}
