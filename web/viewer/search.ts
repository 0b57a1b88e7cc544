// A recorded search at one step. It only looks up what was recorded.

import type { ReplayData } from "./scene.js";
import { count, figure } from "./text.js";
import { BACKWARD, EXPANDED, type Visits } from "./visits.js";

/** How a place is shown. Where the halves of a search meet, the greater wins. */
export const [UNSEEN, OPEN, CLOSED_BACKWARD, CLOSED] = [0, 1, 2, 3];

export class Search {
  readonly data: ReplayData;
  readonly visits: Visits;
  /** For each place. */
  readonly kinds: Uint8Array;
  step = -1;
  /** The visit that this step expanded, or -1. */
  current = -1;
  openCount = 0;
  /** For each direction and place, its latest visit so far, or -1. */
  readonly #latest: Int32Array[];

  constructor(data: ReplayData, visits: Visits, places: number) {
    this.data = data;
    this.visits = visits;
    this.kinds = new Uint8Array(places);
    const isTwoEnded = visits.flags.some((flags) => flags & BACKWARD);
    this.#latest = Array.from({ length: isTwoEnded ? 2 : 1 }, () => new Int32Array(places));
  }

  moveTo(step: number): void {
    step = Math.min(step, this.data.steps + 1);
    if (step === this.step) return;
    this.step = step;
    const [{ count, flags, opened, left, place }, latest, kinds] = [this.visits, this.#latest, this.kinds];
    latest.forEach((visits) => visits.fill(-1));
    let [open, current, currentLeft] = [0, -1, -1];
    for (let visit = 0; visit < count; visit++) {
      if (opened[visit] > step) continue;
      if (left[visit] > step) open++;
      else if (!(flags[visit] & EXPANDED)) continue;
      else if (left[visit] > currentLeft) [current, currentLeft] = [visit, left[visit]];
      latest[flags[visit] >> 1][place[visit]] = visit;
    }
    kinds.fill(UNSEEN);
    latest.forEach((visits, direction) => {
      const closed = direction === 0 ? CLOSED : CLOSED_BACKWARD;
      for (let at = 0; at < visits.length; at++) {
        if (visits[at] >= 0) kinds[at] = Math.max(kinds[at], left[visits[at]] > step ? OPEN : closed);
      }
    });
    for (const end of new Set(this.data.ends)) {
      const reached = this.visitsAt(end).filter((visit) => this.#isReached(visit));
      open -= reached.length;
      if (reached.length > 0 && kinds[end] === OPEN) kinds[end] = CLOSED;
    }
    this.openCount = open;
    this.current = step > this.data.steps || (this.data.isWhole && currentLeft !== step) ? -1 : current;
  }

  get isListing(): boolean {
    return this.data.trails.length > 0;
  }

  /** A search stops when it comes to the path's end, and leaves that in the queue. */
  #isReached(visit: number): boolean {
    const { left, place } = this.visits;
    return (
      this.step > this.data.steps && left[visit] > this.step && !this.isListing && this.data.ends.includes(place[visit])
    );
  }

  /** A place's latest visit in each direction. */
  visitsAt(place: number): number[] {
    return this.#latest.map((visits) => visits[place]).filter((visit) => visit >= 0);
  }

  /** The visits that are queued, by f. */
  queue(): number[] {
    const { opened, left, g, h } = this.visits;
    const isOpen = (visit: number): boolean => opened[visit] <= this.step && left[visit] > this.step;
    const open = [...opened.keys()].filter((visit) => isOpen(visit) && !this.#isReached(visit));
    return open.sort((a, b) => g[a] + h[a] - (g[b] + h[b]) || left[a] - left[b]);
  }

  isNext(visit: number): boolean {
    return (this.visits.flags[visit] & EXPANDED) !== 0 && this.visits.left[visit] === this.step + 1;
  }

  /** The places by which the search came to a visit. */
  trail(visit: number): number[] {
    if (this.isListing) return this.data.trails[visit];
    const places = [];
    for (let at = visit; at >= 0; at = this.visits.parent[at]) places.push(this.visits.place[at]);
    return places.reverse();
  }

  side(visit: number): string {
    return this.visits.flags[visit] & BACKWARD ? "from the goal" : "";
  }

  /** Its figures and its state, on two lines. */
  describe(visit: number): string[] {
    const [g, h, left] = [this.visits.g[visit], this.visits.h[visit], this.visits.left[visit]];
    const state = this.#isReached(visit) ? "reached" : left > this.step ? "open" : `closed at step ${count(left)}`;
    return [`g ${figure(g)}  h ${figure(h)}  f ${figure(g + h)}`, [state, this.side(visit)].filter(Boolean).join(", ")];
  }
}
