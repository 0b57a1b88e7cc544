// The small graph that the user draws.

import { distance, nearest } from "../viewer/lattice.js";
import type { Point } from "../viewer/scene.js";
import { clamp } from "../viewer/text.js";
import { check, isWhole } from "./link.js";
import type { Sketch } from "./protocol.js";

const SIZE: Point = [540, 360];
const NAMES = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const MOST_EDGES = 200;
/** Room for a node's name. */
const MARGIN = 36;
const NODE_REACH = 18;
/** About how far the drawing bows each of two edges between the same nodes. */
const BOW = 18;

export function firstSketch(): Sketch {
  const places = [
    [50, 180],
    [185, 70],
    [185, 290],
    [350, 70],
    [350, 290],
    [450, 190],
  ];
  const edges: Sketch["edges"] = [
    [0, 1, 2],
    [0, 2, 4],
    [1, 2, 1],
    [2, 3, 3],
    [2, 4, 3],
    [3, 5, 2],
    [4, 3, 1],
    [4, 5, 7],
    [3, 2, 1],
  ];
  return { size: SIZE, nodes: places.map(([x, y], at) => [NAMES[at], x, y]), edges };
}

export function emptySketch(): Sketch {
  return {
    size: SIZE,
    nodes: [
      ["A", 60, 180],
      ["B", 480, 180],
    ],
    edges: [],
  };
}

export function restoreSketch({ nodes, edges }: Sketch): Sketch {
  check(nodes.every(([name, x, y]) => NAMES.includes(name) && isWhole(x, 0, SIZE[0]) && isWhole(y, 0, SIZE[1])));
  check(new Set(nodes.map(([name]) => name)).size === nodes.length && edges.length <= MOST_EDGES);
  check(
    edges.every(([from, to, weight]) => [from, to].every((end) => isWhole(end, 0, nodes.length - 1)) && weight >= 0),
  );
  return { size: SIZE, nodes, edges };
}

function centres({ nodes }: Sketch): Point[] {
  return nodes.map(([, x, y]) => [x, y]);
}

function inside([x, y]: Point): Point {
  return [clamp(Math.round(x), MARGIN, SIZE[0] - MARGIN), clamp(Math.round(y), MARGIN, SIZE[1] - MARGIN)];
}

export function nodeAt(sketch: Sketch, point: Point, reach: number): number | undefined {
  return nearest(centres(sketch), point, Math.max(NODE_REACH, reach));
}

export function edgeAt(sketch: Sketch, point: Point, reach: number): number | undefined {
  const places = centres(sketch);
  const closest = sketch.edges.map(([from, to], edge): Point => {
    const [a, b] = [places[Math.min(from, to)], places[Math.max(from, to)]];
    const [length, twin] = [distance(a, b) || 1, sketch.edges.findIndex((it) => it[0] === to && it[1] === from)];
    const [dx, dy] = [(b[0] - a[0]) / length, (b[1] - a[1]) / length];
    const along = clamp((point[0] - a[0]) * dx + (point[1] - a[1]) * dy, 0, length);
    const aside = twin < 0 ? 0 : Math.sign(edge - twin) * BOW * Math.sin((Math.PI * along) / length);
    return [a[0] + along * dx - aside * dy, a[1] + along * dy + aside * dx];
  });
  return nearest(closest, point, reach + 4);
}

/** Returns the new node, unless the letters have run out. */
export function addNode({ nodes }: Sketch, point: Point): number | undefined {
  const name = NAMES.find((it) => nodes.every(([taken]) => taken !== it));
  return name === undefined ? undefined : nodes.push([name, ...inside(point)]) - 1;
}

export function moveNode({ nodes }: Sketch, node: number, point: Point): void {
  nodes[node] = [nodes[node][0], ...inside(point)];
}

export function removeNode(sketch: Sketch, node: number): void {
  const renumbered = (end: number): number => end - Number(end > node);
  sketch.nodes.splice(node, 1);
  sketch.edges = sketch.edges
    .filter(([from, to]) => from !== node && to !== node)
    .map(([from, to, weight]) => [renumbered(from), renumbered(to), weight]);
}

/** An edge that is there already gets the weight. */
export function join({ edges }: Sketch, from: number, to: number, weight: number, isDirected: boolean): void {
  const known = edges.find(([a, b]) => (a === from && b === to) || (!isDirected && a === to && b === from));
  if (known) known[2] = weight;
  else if (edges.length < MOST_EDGES) edges.push([from, to, weight]);
}
