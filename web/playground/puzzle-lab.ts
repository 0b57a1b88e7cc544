// A sliding puzzle, scrambled and then solved.

import { counted, element } from "../viewer/text.js";
import { type Host, type Lab, button, choices, labelled, row, select, textInput, verdict } from "./lab.js";
import { check } from "./link.js";
import type { PuzzleJob, Result } from "./protocol.js";

const SIZES = { 3: "8-puzzle", 4: "15-puzzle" };
const SCRAMBLES = { 12: "a little", 30: "well", 2000: "thoroughly" };
const ALGORITHMS = { astar: "A*", idastar: "IDA*", quick: "Row by row" };
const HEURISTICS = {
  misplaced: "misplaced tiles",
  manhattan: "Manhattan distance",
  "linear-conflict": "linear conflicts",
  patterns: "pattern databases",
};
const LESSON =
  "Each dot is a board that the search met, placed by the moves made (g) and the estimate of those left (h). A* works " +
  "outwards along the diagonals of equal g + h, until it comes down to h = 0. A stronger heuristic leaves fewer dots.";

interface Saved {
  board: string;
  algorithm: keyof typeof ALGORITHMS;
  heuristic: keyof typeof HEURISTICS;
}

/** Random moves of the blank from the goal, of which none undoes the last. So the board can always be solved. */
function scrambled(side: number, moves: number): string {
  const tiles = Array.from({ length: side * side }, (_, cell) => (cell + 1) % (side * side));
  let [blank, before] = [tiles.length - 1, -1];
  const isBeside = (cell: number): boolean =>
    Math.abs((cell % side) - (blank % side)) + Math.abs(Math.floor(cell / side) - Math.floor(blank / side)) === 1;
  for (let move = 0; move < moves; move++) {
    const ways = [...tiles.keys()].filter((cell) => isBeside(cell) && cell !== before);
    const next = ways[Math.floor(Math.random() * ways.length)];
    [tiles[blank], tiles[next], before, blank] = [tiles[next], 0, blank, next];
  }
  return tiles.join(" ");
}

export class PuzzleLab implements Lab {
  readonly title = "Puzzle";
  readonly tool = undefined;
  readonly #host: Host;
  #scene: Saved = { board: "8 1 3 4 0 2 7 6 5", algorithm: "astar", heuristic: "manhattan" };
  #moves = "30";

  constructor(host: Host) {
    this.#host = host;
  }

  get #side(): number {
    return (this.#scene.board.match(/\d+/g)?.length ?? 0) > 9 ? 4 : 3;
  }

  #set(change: Partial<Saved>, thenPlay = false): void {
    Object.assign(this.#scene, change);
    // Typed tiles arrive as their box is left, perhaps by a press on a button, which must then stay.
    if (thenPlay || change.board === undefined) this.#host.rebuild();
    this.#host.search(thenPlay);
  }

  controls(): [Node[], Node[]] {
    const { board, algorithm, heuristic } = this.#scene;
    const scramble = (side: number): void => this.#set({ board: scrambled(side, Number(this.#moves)) }, true);
    const heuristics = select("Heuristic", HEURISTICS, heuristic, (it) => this.#set({ heuristic: it }));
    heuristics.hidden = algorithm === "quick";
    const main = row(
      choices<string>("Size", SIZES, String(this.#side), (side) => scramble(Number(side))),
      button("Scramble", () => scramble(this.#side), "main"),
      select<string>("How much", SCRAMBLES, this.#moves, (it) => (this.#moves = it)),
      button("Skip to the moves", () => this.#host.playAnswer()),
    );
    const more = row(
      select("Algorithm", ALGORITHMS, algorithm, (it) => this.#set({ algorithm: it })),
      heuristics,
      labelled(
        "Tiles",
        textInput("Tiles", board, 34, (it) => this.#set({ board: it })),
      ),
    );
    return [[row(element("p", { className: "lesson" }, LESSON)), main], [more]];
  }

  job(): PuzzleJob {
    const { board, algorithm, heuristic } = this.#scene;
    return { kind: "puzzle", board, options: algorithm === "quick" ? { algorithm } : { algorithm, heuristic } };
  }

  caption(result: Result): string {
    const words = verdict(result, result.status === "found" ? counted(result.cost ?? 0, "move") : "");
    if (result.status === "unreachable")
      return `${words}. Half of all boards cannot be solved, which their parity shows at once.`;
    if (result.status !== "stopped") return words;
    const bound = result.lowerBound === undefined ? "" : ` It takes at least ${result.lowerBound} moves.`;
    return `${words}.${bound} The moves shown have no guarantee; try IDA* with pattern databases.`;
  }

  save(): Saved {
    return this.#scene;
  }

  restore(saved: unknown): void {
    const { board, algorithm, heuristic } = saved as Saved;
    check(typeof board === "string" && Object.hasOwn(ALGORITHMS, algorithm) && Object.hasOwn(HEURISTICS, heuristic));
    this.#scene = { board, algorithm, heuristic };
  }
}
