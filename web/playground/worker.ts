// Runs the engine, so that no search holds up the page. The first message is the compiled module.

import * as native from "#native";
import { Grid, Puzzle, SunwardError, init } from "../../crates/sunward-wasm/js/index.js";
import { open, readUserGraph } from "./files.js";
import type { GraphJob, GridJob, Job, Opened, PuzzleJob, Reply, Result, Scene, Sketch } from "./protocol.js";
import { MAX_MILLISECONDS } from "./protocol.js";

const LIMITS = { maxMilliseconds: MAX_MILLISECONDS };

/** They keep their tables. */
const puzzles = new Map<string, Puzzle>();

function sceneOf(made: unknown): Scene {
  const { markup, data, outcomes } = made as { markup: string; data: string; outcomes: (Result | Error)[] };
  return {
    markup,
    data,
    results: outcomes.map((it) => (it instanceof Error ? { status: "refused", message: it.message } : it)),
  };
}

function gridScene({ width, height, costs, ends, searches }: GridJob): Scene {
  const grid = Grid.fromCosts(width, height, costs, { zero: "cost" });
  try {
    const [titles, options] = [searches.map(([title]) => title), searches.map(([, it]) => ({ ...it, ...LIMITS }))];
    return sceneOf(native.gridScene(grid.native, Float64Array.from(ends.flat()), titles, options));
  } finally {
    grid.free();
  }
}

function graphOf({ nodes, edges }: Sketch, directed: boolean): native.Graph {
  const [from, to, weights] = [0, 1, 2].map((at) => Float64Array.from(edges, (edge) => edge[at]));
  return new native.Graph(
    nodes.length,
    nodes.map(([name]) => name),
    from,
    to,
    weights,
    { directed },
  );
}

function graphScene({ source, isDirected, ends, k, walks }: GraphJob): Scene {
  const options = { k, walks, ...LIMITS };
  if ("bytes" in source) {
    return sceneOf(native.graphScene(readUserGraph(source).native, ...ends, options, new Float64Array()));
  }
  const graph = graphOf(source, isDirected);
  try {
    const layout = Float64Array.from([...source.size, ...source.nodes.flatMap(([, x, y]) => [x, y])]);
    return sceneOf(native.graphScene(graph, ...ends, options, layout));
  } finally {
    graph.free();
  }
}

function puzzleScene({ board, options }: PuzzleJob): Scene {
  const key = JSON.stringify(options);
  const puzzle = puzzles.get(key) ?? new Puzzle(options);
  puzzles.set(key, puzzle);
  return sceneOf(native.puzzleScene(puzzle.native, board, LIMITS));
}

function work(job: Job): Scene | Opened {
  switch (job.kind) {
    case "grid":
      return gridScene(job);
    case "graph":
      return graphScene(job);
    case "puzzle":
      return puzzleScene(job);
    case "open":
      return open(job.file);
  }
}

let loaded: Promise<void> | undefined;

async function answer(job: Job): Promise<Reply> {
  try {
    await loaded;
    return { value: work(job) };
  } catch (error) {
    if (error instanceof SunwardError) return { error: error.message, hasCrashed: false };
    return { error: `the engine failed, perhaps for lack of memory (${String(error)})`, hasCrashed: true };
  }
}

onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Job>) => {
  if ("kind" in data) postMessage(await answer(data));
  else loaded = init(data).then(native.quoteCommand);
};
