// One sheet at one step.

import { Board } from "./board.js";
import type { Camera } from "./camera.js";
import { Cells, type Ground, type Pen, Points } from "./grounds.js";
import { type Lattice, nearest } from "./lattice.js";
import { borders, paint, ring } from "./painter.js";
import type { Colours, Point, SheetData } from "./scene.js";
import { Search } from "./search.js";
import { count, element, figure, part } from "./text.js";
import type { Visits } from "./visits.js";

const MOST_ROWS = 10;
const MOST_LINES = 5;

/** What all of a scene's panels share. */
export interface Setting {
  colours: Colours;
  lattice: Lattice | undefined;
}

/** Where the user points on a sheet, and how near a mark must be for it to be meant. */
export interface Aim {
  point: Point;
  reach: number;
}

export class Panel {
  readonly section: HTMLElement;
  /** A board that was solved without a search has none. */
  readonly stage: HTMLElement | null;
  readonly sheet: SheetData;
  readonly camera: Camera;
  readonly #setting: Setting;
  readonly #replay: { search: Search; ground: Ground } | undefined;
  readonly #board: Board | undefined;
  readonly #timed: [from: number, group: Element][];
  #step = -1;

  constructor(section: HTMLElement, sheet: SheetData, visits: Visits | undefined, camera: Camera, setting: Setting) {
    this.section = section;
    this.stage = section.querySelector(".stage");
    this.sheet = sheet;
    this.camera = camera;
    this.#setting = setting;
    this.#timed = Array.from(section.querySelectorAll("[data-from]"), (it) => [
      Number(it.getAttribute("data-from")),
      it,
    ]);
    if (sheet.replay && visits) {
      const [data, { lattice }] = [sheet.replay.ground, setting];
      const ground = "block" in data ? new Cells(lattice as Lattice, data.block) : new Points(data, lattice);
      this.#replay = { search: new Search(sheet.replay, visits, ground.placeCount), ground };
    }
    if (sheet.slides) {
      this.#board = new Board(sheet.slides);
      (this.stage ?? part(section, ".notes")).before(this.#board.root);
    }
    for (const key of section.querySelectorAll<HTMLElement>("button.key")) {
      key.onclick = () => this.#showAlone(key.ariaPressed === "true" ? undefined : key.dataset.rank);
    }
  }

  #showAlone(rank: string | undefined): void {
    for (const key of this.section.querySelectorAll<HTMLElement>("button.key")) {
      key.ariaPressed = String(key.dataset.rank === rank);
    }
    for (const group of this.section.querySelectorAll<SVGElement>("[data-path]")) {
      group.classList.toggle("other", rank !== undefined && group.dataset.path !== rank);
    }
    this.section.classList.toggle("one-path", rank !== undefined);
  }

  /** Returns what to say of the place that is aimed at. */
  show(step: number, aim?: Aim): string | undefined {
    this.#replay?.search.moveTo(step);
    if (step !== this.#step) this.#describe(step);
    this.#step = step;
    const { lines, visit, centre } = this.#inspect(aim);
    const pen = this.#frame();
    if (pen && this.#replay) paint(pen, this.#replay.search, this.#replay.ground, visit ?? this.#replay.search.current);
    if (pen && this.#setting.lattice) borders(pen, this.#setting.lattice);
    if (pen && centre) ring(pen, centre, Math.max(0.46 * (this.#setting.lattice?.data.pitch[0] ?? 0), 7 * pen.pixel));
    return lines.length > 0 ? lines.join("\n") : undefined;
  }

  /** Applies the camera, and clears the canvas. */
  #frame(): Pen | undefined {
    const [{ stage }, { corner, span, zoom }] = [this, this.camera];
    const canvas = stage?.querySelector("canvas");
    const context = canvas?.getContext("2d");
    if (!stage || !canvas || !context || stage.clientWidth === 0) return undefined;
    const viewBox = [...corner, ...span].join(" ");
    for (const layer of stage.querySelectorAll(":scope > svg")) {
      if (layer.getAttribute("viewBox") !== viewBox) layer.setAttribute("viewBox", viewBox);
    }
    stage.style.setProperty("--shrink", String(1 / zoom));
    stage.classList.toggle("zoomed", zoom > 1);
    const box = stage.getBoundingClientRect();
    const [width, height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * devicePixelRatio)));
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    const [across, down] = [width / span[0], height / span[1]];
    context.setTransform(across, 0, 0, down, -across * corner[0], -down * corner[1]);
    context.clearRect(...corner, ...span);
    const [pixel, shrink] = [span[0] / box.width, stage.classList.contains("map") ? 1 / zoom : 1];
    return { context, colours: this.#setting.colours, pixel, least: corner, most: this.camera.pointAt([1, 1]), shrink };
  }

  /** What is aimed at: a visit, or else a `centre` to mark. */
  #inspect(aim: Aim | undefined): { lines: string[]; visit?: number; centre?: Point } {
    if (!aim) return { lines: [] };
    const [{ lattice }, { spots }] = [this.#setting, this.sheet];
    const cell = lattice?.placeAt(aim.point);
    const name = cell === undefined ? undefined : lattice?.cell(cell).join(",");
    const cost = cell === undefined ? [] : (lattice?.describeCost(cell) ?? []);
    const place = this.#replay?.ground.find(this.#replay.search, aim.point, aim.reach, cell);
    const isThinned = this.#replay?.search.data.isWhole === false;
    if (this.#replay && place !== undefined && !(isThinned && cell !== undefined && lattice?.isWall(cell))) {
      const { search, ground } = this.#replay;
      const visits = search.visitsAt(place);
      const isOther = name !== undefined && name !== ground.label(place);
      const head =
        isOther && isThinned ? `${name} was not kept; near it is ${ground.label(place)}` : this.#name(visits[0]);
      return {
        lines: [head, ...visits.flatMap((it) => search.describe(it)), ...(isOther ? [] : cost)],
        visit: visits[0],
      };
    }
    if (lattice && cell !== undefined && name !== undefined) {
      const isOver = this.#step >= (this.sheet.replay?.steps ?? 0);
      const state = isThinned ? "not in the thinned record" : isOver ? "never queued" : "not queued so far";
      const about = lattice.isWall(cell) ? ["wall"] : [...(this.#replay ? [state] : []), ...cost];
      return { lines: [name, ...about], centre: lattice.centre(cell) };
    }
    const spot = nearest(
      spots.map(([centre]) => centre),
      aim.point,
      1.5 * aim.reach,
    );
    return spot === undefined ? { lines: [] } : { lines: [spots[spot][1]], centre: spots[spot][0] };
  }

  #name(visit: number): string {
    if (!this.#replay) return "";
    const { search, ground } = this.#replay;
    return (search.isListing ? search.trail(visit) : [search.visits.place[visit]])
      .map((it) => ground.label(it))
      .join(" → ");
  }

  #describe(step: number): void {
    for (const [from, group] of this.#timed) group.classList.toggle("later", step < from);
    for (const key of this.section.querySelectorAll<HTMLElement>("button.key")) {
      key.classList.toggle("coming", this.section.querySelector(`.later[data-path="${key.dataset.rank}"]`) !== null);
    }
    const lines = this.sheet.log.filter(([from]) => from <= step).slice(this.#board ? -1 : -MOST_LINES);
    part(this.section, ".log").replaceChildren(...lines.map(([, text]) => element("li", {}, text)));
    this.#board?.show(step);
    if (!this.#replay) return;
    const { search } = this.#replay;
    const { steps, isWhole, showsQueue } = search.data;
    const brief = (visit: number): string =>
      this.#name(visit).replaceAll("\n", " / ") + (search.side(visit) && ` (${search.side(visit)})`);
    part(this.section, ".status").textContent =
      `${count(Math.min(step, steps))} of ${count(steps)} ${search.isListing ? "candidates taken" : "expanded"}` +
      (isWhole ? `, ${count(search.openCount)} open` : "") +
      (showsQueue && search.current >= 0 ? `; just now ${brief(search.current)}` : "");
    if (!showsQueue) return;
    const row = (tag: "th" | "td", cells: string[], className = ""): HTMLElement =>
      element("tr", { className }, ...cells.map((cell) => element(tag, {}, cell)));
    const [queue, { g, h }] = [search.queue(), search.visits];
    const rows = queue
      .slice(0, MOST_ROWS)
      .map((it) =>
        row("td", [brief(it), ...[g[it], h[it], g[it] + h[it]].map(figure)], search.isNext(it) ? "next" : ""),
      );
    if (queue.length > MOST_ROWS) rows.push(row("td", [`and ${count(queue.length - MOST_ROWS)} more`]));
    part(this.section, ".queue").replaceChildren(element("table", {}, row("th", ["Queue", "g", "h", "f"]), ...rows));
  }
}
