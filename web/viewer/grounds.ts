// What a search is painted on: cells, or points.

import { type Lattice, nearest } from "./lattice.js";
import type { Colours, Point, PointsData } from "./scene.js";
import { CLOSED, CLOSED_BACKWARD, OPEN, type Search, UNSEEN } from "./search.js";
import { element } from "./text.js";

/** A canvas in a sheet's coordinates. */
export interface Pen {
  context: CanvasRenderingContext2D;
  colours: Colours;
  /** The size of a pixel of the screen, and the corners of what is in view. */
  pixel: number;
  least: Point;
  most: Point;
  /** How much smaller than on the sheet a mark is drawn, so that it keeps its size on a map. */
  shrink: number;
}

export interface Ground {
  readonly placeCount: number;
  /** Whether its marks are so large that a trail should run beneath them. */
  readonly hasDiscs: boolean;
  centre(place: number): Point;
  label(place: number): string;
  /** The radius of a ring round a place. */
  ring(pen: Pen): number;
  /** The visited place that the pointer means, given the cell that it is over if the sheet is a grid. */
  find(search: Search, point: Point, reach: number, cell?: number): number | undefined;
  paint(pen: Pen, search: Search): void;
}

/** In pixels of the screen, the least cell that has room for its figures. */
const LEAST_WITH_FIGURES = 42;

function palette({ open, backward, closed }: Colours): [kind: number, colour: string][] {
  return [
    [OPEN, open],
    [CLOSED_BACKWARD, backward],
    [CLOSED, closed],
  ];
}

export class Cells implements Ground {
  readonly placeCount: number;
  readonly hasDiscs = false;
  readonly #lattice: Lattice;
  readonly #block: number;
  readonly #image: ImageData;
  readonly #bitmap: HTMLCanvasElement;
  #paintedStep = -1;

  constructor(lattice: Lattice, block: number) {
    const [width, height] = lattice.data.size.map((cells) => Math.ceil(cells / block));
    this.placeCount = lattice.data.size[0] * lattice.data.size[1];
    this.#lattice = lattice;
    this.#block = block;
    this.#image = new ImageData(width, height);
    this.#bitmap = element("canvas", { width, height });
  }

  centre(place: number): Point {
    return this.#lattice.centre(place);
  }

  label(place: number): string {
    return this.#lattice.cell(place).join(",");
  }

  ring(pen: Pen): number {
    return Math.max(0.46 * this.#lattice.data.pitch[0], 4 * pen.pixel);
  }

  /** In a thinned search, another cell of its square may stand for it. */
  find(search: Search, _point: Point, _reach: number, cell?: number): number | undefined {
    if (cell === undefined || search.kinds[cell] !== UNSEEN) return cell;
    if (search.data.isWhole) return undefined;
    const [block, columns] = [this.#block, this.#lattice.data.size[0]];
    const [x, y] = [(cell % columns) % block, Math.floor(cell / columns) % block];
    for (let at = 0; at < block * block; at++) {
      const other = this.#lattice.beside(cell, [(at % block) - x, Math.floor(at / block) - y]);
      if (other !== undefined && search.kinds[other] !== UNSEEN) return other;
    }
    return undefined;
  }

  paint(pen: Pen, search: Search): void {
    if (this.#paintedStep !== search.step) this.#fill(pen.colours, search);
    const [{ context }, { size, pitch }, block] = [pen, this.#lattice.data, this.#block];
    context.imageSmoothingEnabled = pitch[0] * block * devicePixelRatio < pen.pixel;
    context.drawImage(
      this.#bitmap,
      0,
      0,
      size[0] / block,
      size[1] / block,
      0,
      0,
      size[0] * pitch[0],
      size[1] * pitch[1],
    );
    if (pitch[0] >= LEAST_WITH_FIGURES * pen.pixel) this.#write(pen, search);
  }

  /** Setting pixels is far faster than drawing as many squares. */
  #fill(colours: Colours, { kinds, step }: Search): void {
    const inks = new Uint8Array(16);
    for (const [kind, colour] of palette(colours)) {
      inks.set([...[1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16)), 255], 4 * kind);
    }
    const [words, pixels] = [new Uint32Array(inks.buffer), new Uint32Array(this.#image.data.buffer).fill(0)];
    const [[columns, rows], block, width] = [this.#lattice.data.size, this.#block, this.#image.width];
    for (let y = 0, place = 0; y < rows; y++) {
      const row = Math.floor(y / block) * width;
      for (let x = 0; x < columns; x++, place++) {
        if (kinds[place] !== UNSEEN) pixels[row + ((x / block) | 0)] = words[kinds[place]];
      }
    }
    this.#bitmap.getContext("2d")?.putImageData(this.#image, 0, 0);
    this.#paintedStep = step;
  }

  #write({ context, colours, least, most, pixel }: Pen, search: Search): void {
    const side = this.#lattice.data.pitch[0];
    // A canvas lays text out at its nominal size, which must therefore be in pixels.
    context.save();
    context.scale(pixel, pixel);
    context.font = `${Math.min(15, side / pixel / 4.6)}px sans-serif`;
    [context.fillStyle, context.textAlign, context.textBaseline] = [colours.ink, "center", "middle"];
    for (let y = least[1]; y < most[1] + side; y += side) {
      for (let x = least[0]; x < most[0] + side; x += side) {
        const place = this.#lattice.placeAt([x, y]);
        const visit = place === undefined ? undefined : search.visitsAt(place).at(0);
        if (place === undefined || visit === undefined) continue;
        const [g, h, centre] = [search.visits.g[visit], search.visits.h[visit], this.centre(place)];
        Object.entries({ g, h, f: g + h }).forEach(([name, value], line) => {
          const text = `${name} ${Number(value.toFixed(1))}`;
          context.fillText(
            text,
            centre[0] / pixel,
            (centre[1] + 0.27 * side * (line - 1)) / pixel,
            (0.9 * side) / pixel,
          );
        });
      }
    }
    context.restore();
  }
}

export class Points implements Ground {
  readonly placeCount: number;
  readonly hasDiscs: boolean;
  readonly #data: PointsData;
  readonly #lattice: Lattice | undefined;

  constructor(data: PointsData, lattice: Lattice | undefined) {
    this.placeCount = data.centres.length;
    this.hasDiscs = data.radius > 3 && lattice === undefined;
    this.#data = data;
    this.#lattice = lattice;
  }

  centre(place: number): Point {
    return this.#data.centres[place];
  }

  label(place: number): string {
    return this.#data.labels[place];
  }

  /** On a grid, a point grows with its cell. */
  #radius(pen: Pen): number {
    const [{ radius }, side] = [this.#data, this.#lattice?.data.pitch[0] ?? 0];
    return Math.max(radius * pen.shrink, Math.min(radius, 0.55 * side));
  }

  ring(pen: Pen): number {
    return this.#radius(pen) + 3 * pen.pixel;
  }

  find(search: Search, point: Point, reach: number, cell?: number): number | undefined {
    const { centres, radius } = this.#data;
    const isSeen = (place: number): boolean => search.kinds[place] !== UNSEEN;
    const side = this.#lattice?.data.pitch[0] ?? 0;
    // Where a cell is large enough to aim at, the pointer means that cell.
    if (this.#lattice && cell !== undefined && side >= reach / 2)
      return nearest(centres, this.#lattice.centre(cell), side / 4, isSeen);
    return nearest(centres, point, reach + (this.hasDiscs ? radius : 0), isSeen);
  }

  paint(pen: Pen, { kinds }: Search): void {
    const [{ context }, radius] = [pen, this.#radius(pen)];
    const areSpecks = this.placeCount > 5000 && radius < 4 * pen.pixel;
    for (const [kind, colour] of palette(pen.colours)) {
      context.fillStyle = colour;
      this.#data.centres.forEach(([x, y], place) => {
        if (kinds[place] !== kind) return;
        if (areSpecks) return context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
        context.beginPath();
        context.arc(x, y, radius, 0, 2 * Math.PI);
        context.fill();
      });
    }
  }
}
