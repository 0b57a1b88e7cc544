import * as native from "#native";
import { Graph } from "./graph.js";
import { type Cell, Grid } from "./grid.js";
import type { Namer } from "./host.js";
import { checkLoaded, demand } from "./module.js";
import { type Note, SunwardError } from "./outcome.js";
import { own } from "./prepare.js";

/** A file's bytes, gzipped or not, or its text. */
export type Content = Uint8Array | ArrayBuffer | string;

/** These are as the command's flags of the same names. */
export interface FileOptions {
  /** What messages call the file. */
  name?: string;
  encoding?: string;
  delimiter?: string;
  decimal?: "point" | "comma";
  header?: boolean;
}

export interface GraphFileOptions extends FileOptions {
  undirected?: boolean;
  unweighted?: boolean;
  adjacency?: boolean;
  zeroEdges?: boolean;
  sumDuplicates?: boolean;
  degrees?: boolean;
  /** The names of columns or attributes. */
  source?: string;
  target?: string;
  weight?: string;
  names?: string;
}

export interface GridFileOptions extends FileOptions {
  format?: "maze" | "table";
  zero?: "wall" | "floor" | "cost";
}

export interface GridFile {
  grid: Grid;
  /** The cells that the file marks with S and G. */
  start?: Cell;
  goals: Cell[];
  notes: Note[];
}

function bytesOf(content: Content, options?: FileOptions): Uint8Array {
  checkLoaded();
  demand(typeof content !== "string" || !options?.encoding, "`encoding` is for bytes; a string is decoded already");
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  if (content instanceof ArrayBuffer) return new Uint8Array(content);
  throw new SunwardError("invalid", "a file's content must be bytes or a string; for a File, await its arrayBuffer()");
}

function cellsOf(numbers: Uint32Array): Cell[] {
  return Array.from({ length: numbers.length / 2 }, (_, at) => [numbers[2 * at], numbers[2 * at + 1]]);
}

/** Each name is fetched from the module once, when a result first has it. */
function namesIn(inner: native.Graph): Namer<string[]> {
  let known: (string | undefined)[] | undefined;
  return (indices) => {
    const names = (known ??= new Array<string | undefined>(inner.nodeCount()));
    return Array.from(indices, (node) => (names[node] ??= inner.name(node) ?? ""));
  };
}

/** Reads a graph in any format that the command does, prepared files included, but not OpenStreetMap's own. */
export function readGraph(content: Content, options?: GraphFileOptions): Graph {
  const report = { notes: [] };
  return new Graph(native.readGraph(bytesOf(content, options), options, report), namesIn, report.notes);
}

/** Reads a Moving AI map, a text maze, a table of costs, an image or a prepared map. */
export function readGrid(content: Content, options?: GridFileOptions): GridFile {
  const [bytes, report] = [bytesOf(content, options), { notes: [] }];
  const map = new native.Map(bytes, options, report);
  const [start, goals] = [cellsOf(map.start()).at(0), cellsOf(map.goals())];
  return { grid: new Grid(map.intoGrid()), start, goals, notes: report.notes };
}

/** The bytes of a prepared file, of a grid or of a graph that is prepared. The command and Python open it too. */
export function save(it: Grid | Graph<unknown>): Uint8Array {
  own(it);
  return it instanceof Grid ? native.saveGrid(it.native) : native.saveGraph(it.native);
}
