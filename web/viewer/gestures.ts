// The mouse and fingers on a sheet: pointing, panning, zooming, and the playground's tools.

import { distance } from "./lattice.js";
import type { Point } from "./scene.js";

/** Positions are shares of a stage's width and height, from 0 to 1. */
export interface Target {
  /** Whether one finger or the main button uses a tool. If not, it pans. */
  hasTool(): boolean;
  isZoomed(panel: number): boolean;
  /** `pixels` is how far off the aim may be. */
  aim(panel: number, at: Point, pixels: number): void;
  stopAiming(): void;
  move(panel: number, factor: number, from: Point, to: Point): void;
  use(phase: "press" | "drag" | "release", panel: number, at: Point, pixels: number): void;
}

/** In pixels, how far a press may wander and still be a tap, and how exact a pointer is. */
const SLOP = 6;
const REACH = { mouse: 8, finger: 20 };
/** For this long after the page has scrolled, the wheel goes on scrolling it. */
const SCROLL_MILLISECONDS = 400;

interface Grip {
  panel: number;
  /** Kept from the press, since a tool's edit may shift the page. */
  box: DOMRect;
  first: Point;
  pointers: Map<number, Point>;
  mode: "undecided" | "tool" | "view";
}

function shares(box: DOMRect, [x, y]: Point): Point {
  return [(x - box.left) / box.width, (y - box.top) / box.height];
}

function client(event: MouseEvent): Point {
  return [event.clientX, event.clientY];
}

function reachOf(event: PointerEvent): number {
  return event.pointerType === "mouse" ? REACH.mouse : REACH.finger;
}

/** The middle of the fingers, and how far apart they are. */
function pinchOf(pointers: Map<number, Point>): [Point, number] {
  const [a, b = a] = pointers.values();
  return [[(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], distance(a, b) || 1];
}

/** It listens on `sheets`, which stays while the sections inside it are replaced. */
export function listen(sheets: HTMLElement, target: Target): void {
  let grip: Grip | undefined;
  let scrolledAt = -Infinity;

  const stageOf = (event: MouseEvent): { panel: number; box: DOMRect } | undefined => {
    const stages = Array.from(sheets.querySelectorAll("section"), (it) => it.querySelector(".stage"));
    const hit = document.elementFromPoint(...client(event));
    const stage = hit?.closest("button") ? null : hit?.closest(".stage");
    return stage ? { panel: stages.indexOf(stage), box: stage.getBoundingClientRect() } : undefined;
  };

  const beginTool = (held: Grip, event: PointerEvent): void => {
    held.mode = "tool";
    target.stopAiming();
    target.use("press", held.panel, shares(held.box, held.first), reachOf(event));
  };

  sheets.onpointerdown = (event) => {
    if (grip?.mode === "tool") return;
    const stage = stageOf(event);
    if (!stage) return;
    grip ??= { ...stage, first: client(event), pointers: new Map(), mode: "undecided" };
    grip.pointers.set(event.pointerId, client(event));
    sheets.setPointerCapture(event.pointerId);
    if (grip.pointers.size > 1 || event.button !== 0 || event.shiftKey) grip.mode = "view";
    // A finger waits, since a second one would make this a pinch.
    else if (target.hasTool() && event.pointerType === "mouse") beginTool(grip, event);
  };

  sheets.onpointermove = (event) => {
    if (!grip?.pointers.has(event.pointerId)) {
      if (grip || event.pointerType === "touch") return;
      const stage = stageOf(event);
      return stage ? target.aim(stage.panel, shares(stage.box, client(event)), REACH.mouse) : target.stopAiming();
    }
    if (grip.mode === "undecided") {
      if (distance(grip.first, client(event)) < SLOP) return;
      if (target.hasTool()) beginTool(grip, event);
      else grip.mode = "view";
    }
    const [from, before] = pinchOf(grip.pointers);
    const [to, after] = pinchOf(grip.pointers.set(event.pointerId, client(event)));
    if (grip.mode === "tool") target.use("drag", grip.panel, shares(grip.box, to), reachOf(event));
    else target.move(grip.panel, after / before, shares(grip.box, from), shares(grip.box, to));
  };

  sheets.onpointerup = sheets.onpointercancel = (event) => {
    const last = grip?.pointers.get(event.pointerId);
    if (!grip || !last) return;
    if (grip.mode === "undecided" && event.type === "pointerup") {
      if (target.hasTool()) beginTool(grip, event);
      else target.aim(grip.panel, shares(grip.box, last), reachOf(event));
    }
    if (grip.mode === "tool") target.use("release", grip.panel, shares(grip.box, last), reachOf(event));
    grip.pointers.delete(event.pointerId);
    if (grip.pointers.size === 0) grip = undefined;
  };

  // What a tap showed stays until the next one that is not on the controls.
  sheets.onpointerleave = (event) => {
    if (event.pointerType === "mouse") target.stopAiming();
  };
  addEventListener("pointerdown", (event) => {
    if (!(event.target instanceof Element && event.target.closest(".stage, nav"))) target.stopAiming();
  });

  sheets.ondblclick = (event) => {
    const stage = target.hasTool() ? undefined : stageOf(event);
    if (stage) target.move(stage.panel, 3, shares(stage.box, client(event)), shares(stage.box, client(event)));
  };
  sheets.oncontextmenu = (event) => {
    if (target.hasTool() && stageOf(event)) event.preventDefault();
  };

  addEventListener("scroll", (event) => (scrolledAt = event.timeStamp));
  const wheel = (event: WheelEvent): void => {
    const stage = stageOf(event);
    if (!stage) return;
    const isScrolling =
      event.timeStamp - scrolledAt < SCROLL_MILLISECONDS || (event.deltaY >= 0 && !target.isZoomed(stage.panel));
    if (isScrolling && !event.ctrlKey) return;
    event.preventDefault();
    // A touchpad's pinch comes as a wheel with Ctrl, in small steps.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30) * (event.ctrlKey ? 3 : 1);
    const at = shares(stage.box, client(event));
    target.move(stage.panel, 2 ** (-pixels / 200), at, at);
  };
  sheets.addEventListener("wheel", wheel, { passive: false });
}
