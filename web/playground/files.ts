// Reading a user's file in the worker, as the command would.

import * as native from "#native";
import { type Cell, type Graph, Grid, type Note, SunwardError, readGraph } from "../../crates/sunward-wasm/js/index.js";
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

let last: { file: UserFile; isDirected: boolean; graph: Graph } | undefined;

/** The last graph is kept, since each change of the query sends its file again. */
export function readUserGraph(file: UserFile, isDirected: boolean): Graph {
  const before = last?.isDirected === isDirected ? last.file : undefined;
  const isSame =
    before?.flags === file.flags &&
    before.bytes.length === file.bytes.length &&
    before.bytes.every((byte, at) => byte === file.bytes[at]);
  if (last === undefined || !isSame) {
    const graph = readGraph(file.bytes, { ...optionsOf(file), undirected: !isDirected });
    last?.graph.free();
    last = { file, isDirected, graph };
  }
  return last.graph;
}

function openGraph(file: UserFile, options: Options): Opened {
  const graph = readUserGraph(file, options.undirected !== true);
  const from = graph.native.name(0) ?? "";
  const reach = graph.reach(from);
  const to = (reach.status === "found" ? reach.nodes.at(-1) : undefined) ?? from;
  const summary = `${graph.nodeCount.toLocaleString("en")} nodes and ${graph.edgeCount.toLocaleString("en")} edges`;
  return { kind: "graph", ends: [from, to], summary, notes: [...graph.notes] };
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
    return {
      kind: "grid",
      width,
      height,
      costs: grid.costs(),
      start: first(start),
      goal: first(goals),
      notes: report.notes,
    };
  } finally {
    grid.free();
  }
}

function attempt(work: () => Opened): Opened | SunwardError {
  try {
    return work();
  } catch (error) {
    if (error instanceof SunwardError) return error;
    throw error;
  }
}

export function open(file: UserFile): Opened {
  const options = optionsOf(file);
  if ("format" in options || "zero" in options || (!options.adjacency && native.isMap(file.bytes, file.name))) {
    return openMap(file, options);
  }
  const graph = attempt(() => openGraph(file, options));
  if (!(graph instanceof SunwardError)) return graph;
  // A maze with a fault in it is not plainly a map. The reading that gets further is the one that was meant.
  const map = attempt(() => openMap(file, options));
  const line = ({ message }: Error): number => parseInt(message.slice(file.name.length + 1)) || 0;
  if (map instanceof SunwardError && line(map) > line(graph)) throw map;
  if (!(map instanceof SunwardError)) graph.message += "; for a map of costs, add --format table";
  throw graph;
}
