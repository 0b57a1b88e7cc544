// Reading a user's file in the worker, as the command would.

import * as native from "#native";
import { type Cell, type Graph, Grid, type Note, SunwardError, readGraph } from "../../crates/sunward-wasm/js/index.js";
import { counted } from "../viewer/text.js";
import type { Opened, UserFile } from "./protocol.js";

/** Every edit sends the whole map to the worker, and draws it again. */
const MOST_CELLS = 2048 * 2048;

type Options = Record<string, string | boolean>;

/** `--sum-duplicates --header no` as options. */
function optionsOf({ name, flags }: UserFile): Options {
  const options: Options = { name };
  const rest = flags.replace(
    /--([a-z-]+)(?:[= ]+(?!--)(?:'([^']*)'|"([^"]*)"|(\S+)))?/g,
    (_, flag: string, ...values: unknown[]) => {
      const value = values.slice(0, 3).find((it) => it !== undefined) as string | undefined;
      const key = flag.replace(/-(.)/g, (_dash, letter: string) => letter.toUpperCase());
      options[key] = flag === "header" && (value === "yes" || value === "no") ? value === "yes" : (value ?? true);
      return "";
    },
  );
  if (rest.trim() !== "") throw new SunwardError("invalid", `"${rest.trim()}" is no flag; a flag begins with --`);
  return options;
}

let last: { file: UserFile; graph: Graph } | undefined;

/** The last graph is kept, since each change of the query sends its file again. */
export function readUserGraph(file: UserFile): Graph {
  const before = last?.file;
  const isSame =
    before?.flags === file.flags &&
    before.bytes.length === file.bytes.length &&
    before.bytes.every((byte, at) => byte === file.bytes[at]);
  if (last === undefined || !isSame) {
    const graph = readGraph(file.bytes, optionsOf(file));
    last?.graph.free();
    last = { file, graph };
  }
  return last.graph;
}

function openGraph(file: UserFile): Opened {
  const graph = readUserGraph(file);
  const from = graph.native.name(0) ?? "";
  const reach = graph.reach(from);
  const to = (reach.status === "found" ? reach.nodes.at(-1) : undefined) ?? from;
  const edges = graph.native.isDirected()
    ? `${counted(graph.edgeCount, "one-way edge")}; --undirected makes each two-way`
    : counted(graph.edgeCount, "two-way edge");
  return {
    kind: "graph",
    ends: [from, to],
    summary: `${counted(graph.nodeCount, "node")} and ${edges}`,
    notes: [...graph.notes],
  };
}

/** For a map that marks none: two cells that are joined, as near as can be to opposite corners. */
function endsOf(grid: Grid, costs: Float64Array): (Cell | undefined)[] {
  const middle = costs.findIndex((cost, at) => cost < Infinity && at >= (costs.length + grid.width) / 2);
  const at = middle < 0 ? Math.max(0, costs.findIndex(Number.isFinite)) : middle;
  const towards = (corner: Cell): Cell | undefined => {
    const path =
      costs[at] < Infinity
        ? grid.path([at % grid.width, Math.floor(at / grid.width)], corner, { closest: true })
        : undefined;
    return path?.status === "found"
      ? [path.cells[path.cells.length - 2], path.cells[path.cells.length - 1]]
      : undefined;
  };
  return [towards([0, 0]), towards([grid.width - 1, grid.height - 1])];
}

function openMap(file: UserFile, options: Options): Opened {
  const report: { notes: Note[] } = { notes: [] };
  const map = new native.Map(file.bytes, options, report);
  const [start, goals, isPlain] = [map.start(), map.goals(), map.isPlain()];
  const grid = new Grid(map.intoGrid());
  try {
    const { width, height } = grid;
    if (width * height > MOST_CELLS) {
      throw new SunwardError(
        "file",
        `${file.name}: the playground takes maps of up to 2048 by 2048 cells; use \`sunward grid\``,
      );
    }
    const leftOut = (text: string): number => report.notes.push({ code: "left_out", text: `${file.name}: ${text}` });
    if (!isPlain) leftOut("the playground leaves out its links and its edges that wrap");
    if (goals.length > 2) leftOut("the playground takes only the first of its goals");
    const first = (cells: Uint32Array): Cell | undefined => (cells.length > 0 ? [cells[0], cells[1]] : undefined);
    const costs = grid.costs();
    const ends = endsOf(grid, costs);
    return {
      kind: "grid",
      width,
      height,
      costs,
      start: first(start) ?? ends[0],
      goal: first(goals) ?? ends[1],
      notes: report.notes,
    };
  } finally {
    grid.free();
  }
}

/** A maze with a fault in it is not plainly a map, but is still mostly walls and floor. */
function isMazeLike(bytes: Uint8Array): boolean {
  const text = new TextDecoder().decode(bytes.subarray(0, 4096)).replace(/\s/g, "");
  return text.replace(/[^#.SG]/g, "").length > 0.6 * text.length;
}

export function open(file: UserFile): Opened {
  const options = optionsOf(file);
  if ("format" in options || "zero" in options || (!options.adjacency && native.isMap(file.bytes, file.name))) {
    return openMap(file, options);
  }
  try {
    return openGraph(file);
  } catch (error) {
    if (!(error instanceof SunwardError)) throw error;
    if (isMazeLike(file.bytes)) return openMap(file, options);
    if (error.message.includes("--source")) error.message += "; for a map of costs, add --format table";
    throw error;
  }
}
