import * as native from "#native";
import { checkLoaded, demand, isIterable } from "./module.js";
import { type Limits, type Outcome, SunwardError } from "./outcome.js";

/** A state space of your own. */
export interface Problem<S> {
  start: S;
  /** Each state that one step leads to, with the step's cost. */
  successors: (state: S) => Iterable<readonly [next: S, cost: number]>;
  isGoal: (state: S) => boolean;
  /** At most the cost that remains; `Infinity` marks a dead end. Without it, the search is Dijkstra's. */
  heuristic?: (state: S) => number;
  /** What equal states have in common. It is needed if states are arrays or objects. */
  key?: (state: S) => string | number | bigint;
}

export interface StatePath<S> {
  cost: number;
  states: S[];
}

export interface SearchOptions extends Limits {
  /** Ignore paths that cost more. */
  maxCost?: number;
  /** Say that the heuristic may overestimate, so that the answer claims no guarantee. */
  inadmissible?: boolean;
}

function checked(cost: number, what: string): number {
  if (typeof cost === "number") return cost;
  throw new SunwardError("invalid_cost", `${what} must be a number, and is ${typeof cost}`);
}

/** Numbers the states for the module. An exception must not unwind through that, so it is kept until the end. */
class Space<S> {
  readonly states: S[] = [];
  thrown?: { error: unknown };
  readonly #problem: Problem<S>;
  readonly #numbers = new Map<unknown, number>();
  readonly #estimates: number[] = [];

  constructor(problem: Problem<S>) {
    this.#problem = problem;
    this.#number(problem.start);
  }

  #number(state: S): number {
    const problem = this.#problem;
    const key: unknown = problem.key ? problem.key(state) : state;
    let number = this.#numbers.get(key);
    if (number !== undefined) return number;
    if (typeof key === "object" || key === undefined || Number.isNaN(key)) {
      throw new SunwardError(
        "invalid",
        "a state must be a string or a number other than NaN, or else have a `key` that is one",
      );
    }
    this.#estimates.push(problem.heuristic ? checked(problem.heuristic(state), "an estimate") : 0);
    number = this.states.push(state) - 1;
    this.#numbers.set(key, number);
    return number;
  }

  successors(state: number): number[] | undefined {
    try {
      const steps = [];
      const listed = this.#problem.successors(this.states[state]);
      demand(isIterable(listed), "`successors` must return an array, or be a generator");
      for (const step of listed) {
        demand(Array.isArray(step), "each successor must be [state, cost]");
        steps.push(this.#number(step[0]), checked(step[1], "a step's cost"));
      }
      return steps;
    } catch (error) {
      this.thrown = { error };
      return undefined;
    }
  }

  isGoal(state: number): boolean {
    try {
      const answer: unknown = this.#problem.isGoal(this.states[state]);
      demand(!(answer instanceof Promise), "`isGoal` cannot be async");
      return Boolean(answer);
    } catch (error) {
      this.thrown = { error };
      return true;
    }
  }

  estimate(state: number): number | undefined {
    return this.#estimates[state] === Infinity ? undefined : this.#estimates[state];
  }
}

function checkShape<S>(problem: Problem<S>): void {
  const { successors, isGoal, heuristic = isGoal, key = isGoal } = Object(problem) as Problem<S>;
  const areCallable = [successors, isGoal, heuristic, key].every((it) => typeof it === "function");
  demand(areCallable, "a problem needs the functions `successors` and `isGoal`, and may have `heuristic` and `key`");
  // An instance of a class may have fields of its own.
  const names = Object.getPrototypeOf(problem) === Object.prototype ? Object.keys(problem) : [];
  const odd = names.find((name) => !["start", "successors", "isGoal", "heuristic", "key"].includes(name));
  demand(odd === undefined, `a problem has no \`${odd}\`; options go in the second argument`);
}

/** Finds a cheapest path to a goal. Whatever a callback throws ends the search, and is thrown again. */
export function astar<S>(problem: Problem<S>, options?: SearchOptions): Outcome<StatePath<S>> {
  checkLoaded();
  checkShape(problem);
  const space = new Space(problem);
  try {
    const outcome = native.astar(space, options) as Outcome<StatePath<S>>;
    if (!space.thrown) return outcome;
  } catch (error) {
    if (!space.thrown) throw error;
  }
  throw space.thrown.error;
}
