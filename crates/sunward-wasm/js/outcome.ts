/** The work that a query took. */
export interface Stats {
  /** States expanded. */
  expanded: number;
  seconds: number;
}

/** Says that input was read one way, where another reading would change the answer. */
export interface Note {
  /** The kind of note, for programs to test. It never changes. */
  code: string;
  text: string;
}

interface Ended {
  stats: Stats;
  /** Absent if there are none. */
  notes?: Note[];
}

/** There is an answer, and this is what is known of it. */
export interface Found extends Ended {
  status: "found";
  guarantee: "optimal" | "within" | "none";
  /** If the guarantee is "within": the most that the answer may cost, as a multiple of the optimum. */
  factor?: number;
}

/** It is proved that there is no answer. */
export interface Unreachable extends Ended {
  status: "unreachable";
}

/** A limit ended the search. There may still be an answer. */
export interface Stopped<T> extends Ended {
  status: "stopped";
  /** "cost" if nothing is as cheap as `maxCost`, and "gave_up" if an inexact search found nothing that is. */
  reason: "time" | "expansions" | "memory" | "cost" | "gave_up";
  /** The best whole answer so far. */
  best?: T;
  /** A path that leads towards the goal, but not to it. */
  partial?: T;
  /** No answer costs less. */
  lowerBound?: number;
}

/** How a search ended. Test `status` before reading the answer's fields. */
export type Outcome<T> = (Found & T) | Unreachable | Stopped<T>;

/** When to stop. A limit never looks like "no path". */
export interface Limits {
  maxMilliseconds?: number;
  maxExpansions?: number;
  /** In bytes; 1 GiB by default. */
  maxMemory?: number;
}

export type ErrorCode = "invalid" | "invalid_cost" | "unknown_node" | "overflow" | "file" | "stopped";

/** What every function of the package throws for bad input. */
export class SunwardError extends Error {
  override readonly name = "SunwardError";
  /** "stopped" is for work that has no outcome to say so, such as `prepare`. */
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}
