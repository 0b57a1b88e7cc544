// A puzzle's board, whose tiles slide.

import type { SlidesData } from "./scene.js";
import { clamp, count, element } from "./text.js";

export class Board {
  readonly root: HTMLElement;
  readonly #data: SlidesData;
  /** By number. The blank's is never shown. */
  readonly #tiles: HTMLElement[];
  readonly #counter = element("p", { className: "moves" });

  constructor(data: SlidesData) {
    this.#data = data;
    this.#tiles = data.tiles.map((_, tile) => element("b", {}, String(tile)));
    const frame = element("div", { className: "board", role: "img" }, ...this.#tiles.slice(1));
    frame.style.setProperty("--columns", String(data.width));
    frame.style.setProperty("--rows", String(data.tiles.length / data.width));
    this.root = element("div", { className: "puzzle" }, frame, this.#counter);
  }

  show(step: number): void {
    const { width, goal, blanks, delay } = this.#data;
    const [tiles, moves] = [[...this.#data.tiles], clamp(step - delay, 0, blanks.length)];
    let [blank, moved] = [tiles.indexOf(0), 0];
    for (const next of blanks.slice(0, moves)) {
      moved = tiles[blank] = tiles[next];
      tiles[(blank = next)] = 0;
    }
    tiles.forEach((tile, cell) => {
      this.#tiles[tile].style.translate = `${100 * (cell % width)}% ${100 * Math.floor(cell / width)}%`;
      this.#tiles[tile].className =
        tile === moved && moves < blanks.length ? "moved" : goal[cell] === tile ? "home" : "";
    });
    this.root.children[0].ariaLabel = `The board: ${tiles.join(" ")}`;
    this.#counter.textContent = blanks.length === 0 ? "" : `move ${count(moves)} of ${count(blanks.length)}`;
  }
}
