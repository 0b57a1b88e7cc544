// Painting a search: its places, the lines to their parents, and the trail to one visit.

import type { Ground, Pen } from "./grounds.js";
import type { Lattice } from "./lattice.js";
import type { Point, ReplayData } from "./scene.js";
import type { Search } from "./search.js";
import { EXPANDED } from "./visits.js";

/** Where a jump turns. A straight line could cross walls. */
function bend(kind: ReplayData["bend"], [x, y]: Point, [toX, toY]: Point): Point {
  if (kind === "AfterVertical") return [x, toY];
  const side = kind === "None" ? 0 : Math.min(Math.abs(toX - x), Math.abs(toY - y));
  return [x + side * Math.sign(toX - x), y + side * Math.sign(toY - y)];
}

function stroke(pen: Pen, lines: Point[][], kind: ReplayData["bend"], colour: string, width: number): void {
  const { context } = pen;
  [context.strokeStyle, context.lineWidth, context.lineJoin] = [colour, width * pen.pixel, "round"];
  context.beginPath();
  for (const line of lines) {
    line.forEach((point, at) => {
      if (at === 0) return context.moveTo(...point);
      context.lineTo(...bend(kind, line[at - 1], point));
      context.lineTo(...point);
    });
  }
  context.stroke();
}

export function ring(pen: Pen, centre: Point, radius: number): void {
  [pen.context.strokeStyle, pen.context.lineWidth] = [pen.colours.ink, 2 * pen.pixel];
  pen.context.beginPath();
  pen.context.arc(...centre, radius, 0, 2 * Math.PI);
  pen.context.stroke();
}

function branches({ visits, step }: Search, ground: Ground): Point[][] {
  const { parent, opened, left, flags, place } = visits;
  const isShown = (visit: number): boolean =>
    parent[visit] >= 0 && opened[visit] <= step && (left[visit] > step || (flags[visit] & EXPANDED) !== 0);
  return [...parent.keys()]
    .filter(isShown)
    .map((visit) => [parent[visit], visit].map((it) => ground.centre(place[it])));
}

/** `marked` is a visit, or -1. */
export function paint(pen: Pen, search: Search, ground: Ground, marked: number): void {
  const { data } = search;
  if (data.showsBranches) stroke(pen, branches(search, ground), data.bend, pen.colours.branch, 0.8);
  const drawTrail = (): void => {
    if (marked < 0) return;
    // Between named nodes it is dashed, so as not to pass for an edge.
    pen.context.setLineDash(data.showsQueue ? [3 * pen.pixel, 4 * pen.pixel] : []);
    stroke(pen, [search.trail(marked).map((place) => ground.centre(place))], data.bend, pen.colours.ink, 2);
    pen.context.setLineDash([]);
  };
  if (ground.hasDiscs) drawTrail();
  ground.paint(pen, search);
  if (!ground.hasDiscs) drawTrail();
  if (marked >= 0) ring(pen, ground.centre(search.visits.place[marked]), ground.ring(pen));
}

/** In pixels of the screen, the least cell that gets borders. A sheet has them itself if its cells are that large. */
const LEAST_WITH_BORDERS = 10;

export function borders(pen: Pen, { data: { first, pitch, size, stagger } }: Lattice): void {
  const side = pitch[0];
  if (side >= LEAST_WITH_BORDERS || side < LEAST_WITH_BORDERS * pen.pixel || stagger.some(Boolean)) return;
  const [right, bottom] = [first[0] + size[0] * side, first[1] + size[1] * side];
  const from = (least: number): number => Math.max(0, Math.floor(least / side) * side);
  const lines: Point[][] = [];
  for (let x = from(pen.least[0]); x < Math.min(right, pen.most[0]); x += side)
    lines.push([
      [x, 0],
      [x, bottom],
    ]);
  for (let y = from(pen.least[1]); y < Math.min(bottom, pen.most[1]); y += side)
    lines.push([
      [0, y],
      [right, y],
    ]);
  stroke(pen, lines, "None", `${pen.colours.ink}22`, 1);
}
