// What `sunward-viz` records of a drawing; its `page/data.rs` writes this.

export type Point = [x: number, y: number];

export interface Colours {
  open: string;
  closed: string;
  backward: string;
  branch: string;
  ink: string;
}

export interface LatticeData {
  corner: Point;
  size: Point;
  /** The centre of the first cell, and how far apart columns and rows are. */
  first: Point;
  pitch: Point;
  /** How far odd rows lie to the right, and odd columns lower. */
  stagger: Point;
  /** Deflated: for each cell, 0 if it is a wall, or else its place in `costs`, counted from 1. */
  levels: string;
  costs: number[];
  isRough: boolean;
}

export interface PointsData {
  centres: Point[];
  labels: string[];
  radius: number;
}

export interface ReplayData {
  count: number;
  visits: string;
  /** For a listing, the places along each visit's candidate. */
  trails: number[][];
  /** The places where the path that was found begins and ends. */
  ends: number[];
  steps: number;
  /** On cells, a visit colours a square of `block` cells a side. */
  ground: PointsData | { block: number };
  isWhole: boolean;
  showsQueue: boolean;
  showsBranches: boolean;
  bend: "None" | "AfterVertical" | "AfterDiagonal";
}

export interface SlidesData {
  width: number;
  tiles: number[];
  goal: number[];
  /** Where the blank is after each move. */
  blanks: number[];
  delay: number;
}

export interface SheetData {
  origin: Point;
  size: Point;
  /** The last step at which anything changes. */
  length: number;
  log: [from: number, text: string][];
  spots: [centre: Point, label: string][];
  slides: SlidesData | null;
  replay: ReplayData | null;
}

export interface SceneData {
  colours: Colours;
  lattice: LatticeData | null;
  sheets: SheetData[];
}
