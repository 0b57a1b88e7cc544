// The viewer, which the replay page and the playground share.

import { Camera } from "./camera.js";
import * as gestures from "./gestures.js";
import * as keys from "./keys.js";
import { Lattice } from "./lattice.js";
import { type Aim, Panel } from "./panel.js";
import { Player, iconButton } from "./player.js";
import type { Point, SceneData, SheetData } from "./scene.js";
import { clamp, element, part } from "./text.js";
import { readVisits } from "./visits.js";

/** Where a tool is used: a point on the sheet, and on a grid the cell there. */
export interface Hit extends Aim {
  cell?: Point;
  reachInCells: number;
}

export type Tool = (phase: "press" | "drag" | "release", hit: Hit) => void;

const HINTS = {
  keys: "Space plays · ← → step, further with Shift · + − speed · wheel or Z X zoom · drag pans · point, or use W A S D, to look at a place",
  touch: "Tap a place to look at it. Pinch to zoom.",
};
/** A sheet zooms at least this far, and a grid until about this many cells fill it. */
const LEAST_MOST_ZOOM = 24;
const FEWEST_CELLS = 6;
/** Off a grid, a key moves the cursor this share of the view. */
const STRIDE = 1 / 40;

export class Viewer {
  readonly player = new Player(() => this.#show());
  readonly #root: HTMLElement;
  readonly #sheets: HTMLElement;
  readonly #tip = element("div", { id: "tip", role: "status", hidden: true });
  #tool: Tool | undefined;
  #panels: Panel[] = [];
  #lattice: Lattice | undefined;
  /** By the shape of their sheets, so that a view lasts from one scene to the next. */
  #cameras = new Map<string, Camera>();
  #aim: (Aim & { panel: number; isCursor?: boolean }) | undefined;
  #loads = 0;

  /** `root` holds an element `.sheets`. */
  constructor(root: HTMLElement) {
    this.#root = root;
    this.#sheets = part(root, ".sheets");
    const zooming = [
      iconButton("farther", "Zoom out", () => this.#zoom(1 / 2)),
      iconButton("closer", "Zoom in", () => this.#zoom(2)),
    ];
    root.prepend(element("nav", { ariaLabel: "Replay" }, this.player.controls, ...zooming));
    root.append(
      ...Object.entries(HINTS).map(([kind, text]) => element("p", { className: `hint ${kind}` }, text)),
      this.#tip,
    );
    this.#listenToPointers();
    this.#listenToKeys();
    addEventListener("resize", () => this.#show());
    addEventListener("scroll", () => this.#placeTip());
  }

  /** While there is one, a press on a sheet uses it. */
  set tool(tool: Tool | undefined) {
    this.#tool = tool;
    this.#root.classList.toggle("editing", tool !== undefined);
  }

  /**
   * Shows a scene at its last step. Its `markup` must come from `sunward-viz`, which escapes all text.
   * Returns false if a later scene took its place.
   */
  async load(json: string, markup?: string): Promise<boolean> {
    const [load, scene] = [++this.#loads, JSON.parse(json) as SceneData];
    const template = element("template", { innerHTML: markup ?? "" });
    // An image that is not decoded beforehand would blink at each edit.
    const decode = (it: Element): Promise<void> =>
      element("img", { src: it.getAttribute("href") ?? "" })
        .decode()
        .catch(() => undefined);
    const [lattice, visits] = await Promise.all([
      scene.lattice ? Lattice.read(scene.lattice) : undefined,
      Promise.all(
        scene.sheets.map(async ({ replay }) => (replay ? readVisits(replay.visits, replay.count) : undefined)),
      ),
      ...Array.from(template.content.querySelectorAll("image"), decode),
    ]);
    if (load !== this.#loads) return false;
    const hadFocus = this.#sheets.contains(document.activeElement);
    if (markup !== undefined) this.#sheets.replaceChildren(template.content);
    const [before, sections] = [this.#cameras, this.#sheets.querySelectorAll("section")];
    [this.#lattice, this.#cameras] = [lattice, new Map<string, Camera>()];
    this.#panels = scene.sheets.map(
      (sheet, at) =>
        new Panel(sections[at], sheet, visits[at], this.#cameraFor(sheet, before), { colours: scene.colours, lattice }),
    );
    this.#arrange();
    if (this.#aim && before.size > 0 && ![...before.keys()].some((key) => this.#cameras.has(key)))
      this.#aim = undefined;
    if (hadFocus) this.#panels.at(this.#aim?.panel ?? 0)?.stage?.focus({ preventScroll: true });
    const longest = (length: (sheet: SheetData) => number): number => Math.max(0, ...scene.sheets.map(length));
    this.player.reset(
      longest((sheet) => sheet.replay?.steps ?? 0),
      longest((sheet) => sheet.length),
    );
    this.#root.dataset.scene = String(load);
    return true;
  }

  #cameraFor({ origin, size }: SheetData, before: Map<string, Camera>): Camera {
    const key = [...origin, ...size].join();
    const mostZoom = this.#lattice ? Math.max(2, this.#lattice.data.size[0] / FEWEST_CELLS) : LEAST_MOST_ZOOM;
    const camera = this.#cameras.get(key) ?? before.get(key) ?? new Camera(origin, size, mostZoom);
    this.#cameras.set(key, camera);
    return camera;
  }

  #arrange(): void {
    const searches = this.#panels.filter((panel) => panel.sheet.replay).length;
    this.#panels.forEach(({ section, sheet, stage, camera }, panel) => {
      const isStrip = searches === 1 && !sheet.replay && !sheet.slides && !this.#lattice;
      const isAlone = this.#panels.length === 1 || (searches === 1 && !sheet.slides && !this.#lattice);
      section.classList.add(
        isStrip || sheet.size[1] > 2 * sheet.size[0] ? "tall" : "wide",
        isAlone ? "alone" : "compared",
      );
      if (!stage) return;
      Object.assign(stage, {
        tabIndex: 0,
        role: "group",
        ariaLabel: "The drawing. W, A, S and D move a cursor over it.",
      });
      const fit = (): void => this.#move(panel, 1 / camera.zoom, [0, 0], [0, 0]);
      stage.append(element("button", { className: "fit", type: "button", onclick: fit }, "Show all"));
    });
  }

  #show(): void {
    const aim = this.#aim;
    const words = this.#panels.map((panel, at) =>
      panel.show(this.player.step, aim && (at === aim.panel || this.#lattice) ? aim : undefined),
    );
    const text = aim && (words[aim.panel] ?? (aim.isCursor ? "" : undefined));
    this.#tip.hidden = text === undefined;
    this.#tip.textContent = text ?? "";
    this.#placeTip();
  }

  #placeTip(): void {
    const [aim, tip] = [this.#aim, this.#tip];
    const panel = aim && this.#panels.at(aim.panel);
    if (!aim || !panel?.stage || tip.hidden) return;
    const [box, shares] = [panel.stage.getBoundingClientRect(), panel.camera.sharesOf(aim.point)];
    const [x, y] = [box.left + shares[0] * box.width, box.top + shares[1] * box.height];
    tip.style.visibility = shares.every((share) => share >= 0 && share <= 1) ? "" : "hidden";
    // With nothing to say, it is the cursor itself. Otherwise it stands above, where no finger covers it.
    const [left, top] = tip.textContent === "" ? [x, y] : [x + 14, y - 18 - tip.offsetHeight];
    tip.style.left = `${clamp(left, 0, document.documentElement.clientWidth - tip.offsetWidth - 4)}px`;
    tip.style.top = `${top < 0 && y > 0 ? y + 24 : top}px`;
  }

  #aimAt(panel: number, shares: Point, pixels: number): Aim & { panel: number } {
    const { camera, stage } = this.#panels[panel];
    return { panel, point: camera.pointAt(shares), reach: (pixels * camera.span[0]) / (stage?.clientWidth || 1) };
  }

  #use(phase: Parameters<Tool>[0], aim: Aim): void {
    const place = this.#lattice?.placeAt(aim.point);
    this.#tool?.(phase, {
      ...aim,
      reachInCells: aim.reach / (this.#lattice?.data.pitch[0] ?? 1),
      cell: place === undefined ? undefined : this.#lattice?.cell(place),
    });
  }

  #move(panel: number, factor: number, from: Point, to: Point): void {
    this.#panels.at(panel)?.camera.move(factor, from, to);
    this.#show();
  }

  /** About what is aimed at, or else the middle. */
  #zoom(factor: number): void {
    const panel = this.#aim?.panel ?? 0;
    const at = this.#aim && this.#panels.at(panel)?.camera.sharesOf(this.#aim.point);
    this.#move(panel, factor, at ?? [0.5, 0.5], at ?? [0.5, 0.5]);
  }

  #listenToPointers(): void {
    gestures.listen(this.#sheets, {
      hasTool: () => this.#tool !== undefined,
      isZoomed: (panel) => (this.#panels.at(panel)?.camera.zoom ?? 1) > 1,
      aim: (panel, at, pixels) => {
        if (panel >= this.#panels.length) return;
        this.#aim = this.#aimAt(panel, at, pixels);
        this.#show();
      },
      stopAiming: () => {
        if (this.#aim === undefined) return;
        this.#aim = undefined;
        this.#show();
      },
      move: (panel, factor, from, to) => this.#move(panel, factor, from, to),
      use: (phase, panel, at, pixels) =>
        panel < this.#panels.length && this.#use(phase, this.#aimAt(panel, at, pixels)),
    });
  }

  #moveCursor(way: Point): void {
    const index =
      this.#aim?.panel ??
      Math.max(
        0,
        this.#panels.findIndex((it) => it.stage === document.activeElement),
      );
    const [panel, lattice] = [this.#panels.at(index), this.#lattice];
    if (!panel?.stage) return;
    const [x, y] = this.#aim ? panel.camera.sharesOf(this.#aim.point) : [0.5, 0.5];
    const stride = this.#aim && !lattice ? STRIDE : 0;
    const aim = this.#aimAt(
      index,
      [clamp(x + stride * way[0], 0, 1), clamp(y + stride * way[1], 0, 1)],
      STRIDE * panel.stage.clientWidth,
    );
    const place = lattice?.placeAt(aim.point);
    if (lattice && place !== undefined) {
      [aim.point, aim.reach] = [lattice.centre((this.#aim && lattice.beside(place, way)) ?? place), 0];
    }
    this.#aim = { ...aim, isCursor: true };
    panel.camera.reveal(aim.point);
    panel.stage.focus();
    this.#show();
  }

  #click(): void {
    const aim = this.#aim;
    if (aim) (["press", "release"] as const).forEach((phase) => this.#use(phase, aim));
  }

  #listenToKeys(): void {
    const { player } = this;
    const stride = (isShifted: boolean): number => (isShifted ? Math.max(10, Math.round(player.end / 50)) : 1);
    let isStroke = false;
    addEventListener("keyup", ({ key }) => {
      if (key !== "Shift" || !isStroke) return;
      isStroke = false;
      if (this.#aim) this.#use("release", this.#aim);
    });
    const cursor = (way: Point) => (isShifted: boolean) => {
      // With Shift, the cursor makes one stroke from where it stood.
      if (this.#aim && isShifted !== isStroke) this.#use(isShifted ? "press" : "release", this.#aim);
      isStroke = isShifted && this.#aim !== undefined;
      this.#moveCursor(way);
      if (this.#aim && isStroke) this.#use("drag", this.#aim);
    };
    keys.listen({
      " ": () => player.toggle(),
      arrowleft: (isShifted) => player.go(player.step - stride(isShifted)),
      arrowright: (isShifted) => player.go(player.step + stride(isShifted)),
      home: () => player.go(0),
      end: () => player.go(player.end),
      "+": () => player.changeSpeed(1),
      "=": () => player.changeSpeed(1),
      "-": () => player.changeSpeed(-1),
      z: () => this.#zoom(2),
      x: () => this.#zoom(1 / 2),
      0: () => this.#zoom(0),
      w: cursor([0, -1]),
      a: cursor([-1, 0]),
      s: cursor([0, 1]),
      d: cursor([1, 0]),
      enter: () => this.#click(),
      escape: () => {
        this.#aim = undefined;
        this.#show();
      },
    });
  }
}
