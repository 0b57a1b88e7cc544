// What the page asks of its worker, and what comes back.

import type { Cell, GridOptions, Note, Outcome, PuzzleOptions } from "../../crates/sunward-wasm/js/index.js";

/** A search is stopped after this long. */
export const MAX_MILLISECONDS = 15_000;

export interface UserFile {
  name: string;
  bytes: Uint8Array;
  /** As they are written for the command. */
  flags: string;
}

export interface Sketch {
  size: [number, number];
  nodes: [name: string, x: number, y: number][];
  edges: [from: number, to: number, weight: number][];
}

export interface GridJob {
  kind: "grid";
  width: number;
  height: number;
  costs: Float64Array;
  ends: [Cell, Cell];
  searches: [title: string, options: GridOptions][];
}

export interface GraphJob {
  kind: "graph";
  source: Sketch | UserFile;
  isDirected: boolean;
  ends: [string, string];
  k: number;
  walks: boolean;
}

export interface PuzzleJob {
  kind: "puzzle";
  board: string;
  options: PuzzleOptions;
}

export type SceneJob = GridJob | GraphJob | PuzzleJob;

/** A listing's paths are only their costs. */
export type Result = Outcome<{ cost?: number; paths?: number[] }> | { status: "refused"; message: string };

export interface Scene {
  markup: string;
  data: string;
  results: Result[];
}

export type Opened = { notes: Note[] } & (
  | { kind: "grid"; width: number; height: number; costs: Float64Array; start?: Cell; goal?: Cell }
  | { kind: "graph"; ends: [string, string]; summary: string }
);

export type Job = SceneJob | { kind: "open"; file: UserFile };

/** After a crash, the worker's engine cannot be used again. */
export type Reply = { value: Scene | Opened } | { error: string; hasCrashed: boolean };
