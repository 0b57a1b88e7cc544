// The k shortest walks or paths, in a graph that the user draws or drops in.

import { counted, element, figure } from "../viewer/text.js";
import type { Hit, Tool } from "../viewer/viewer.js";
import {
  type Host,
  type Lab,
  button,
  checkbox,
  choices,
  labelled,
  numberInput,
  row,
  select,
  textInput,
  verdict,
} from "./lab.js";
import { check, fromBase64, isWhole, toBase64 } from "./link.js";
import type { GraphJob, Result, Sketch, UserFile } from "./protocol.js";
import * as sketches from "./sketch.js";

const MOST_PATHS = 100;
/** A larger file would not fit in a link. */
const MOST_SAVED_BYTES = 2 << 20;
const TOOLS = { draw: "Draw", move: "Move", erase: "Erase", start: "Start", goal: "Goal", look: "Look" };
const ADVICE = {
  draw: "Press empty space for a node, two nodes in turn for an edge, or an edge to give it this weight.",
  move: "Drag a node, or press it and then its new place.",
  erase: "Press a node or an edge. The start and the goal stay.",
  start: "Press the node to start from.",
  goal: "Press the node to reach.",
  look: "Point at a node for the candidate that ends there.",
};
const LESSON =
  "Beside each node is h, its true distance to the goal: a perfect heuristic. So a candidate's f is just what its best " +
  "walk costs, and the k-th to leave the queue is the k-th shortest. Press Play, or step through it.";

interface Query {
  isDirected: boolean;
  ends: [string, string];
  k: number;
  walks: boolean;
}

interface Saved extends Query {
  source: Sketch | { name: string; bytes: string; flags: string };
}

export class GraphLab implements Lab {
  readonly title = "Graph";
  readonly #host: Host;
  #source: Sketch | UserFile = sketches.firstSketch();
  #query: Query = { isDirected: true, ends: ["A", "F"], k: 5, walks: true };
  #tool: keyof typeof TOOLS = "draw";
  #weight = 3;
  /** The node that an edge or a move begins at. */
  #held: number | undefined;
  #wasHeld = false;

  constructor(host: Host) {
    this.#host = host;
  }

  get tool(): Tool | undefined {
    const source = this.#source;
    return this.#tool === "look" || "bytes" in source ? undefined : (phase, hit) => this.#use(source, phase, hit);
  }

  open(file: UserFile, ends: [string, string]): void {
    this.#source = file;
    this.#query.ends = ends;
  }

  #hold(node: number | undefined): void {
    this.#held = node;
    this.#host.rebuild();
  }

  #use(sketch: Sketch, phase: Parameters<Tool>[0], { point, reach }: Hit): void {
    const [node, held] = [sketches.nodeAt(sketch, point, reach), this.#held];
    if (phase === "press") this.#wasHeld = held !== undefined;
    if (held === undefined) return phase === "press" ? this.#press(sketch, node, { point, reach }) : undefined;
    if (this.#tool === "move") {
      // A press that stays on the node keeps hold of it, for the next one to place.
      if (phase === "drag" || this.#wasHeld) sketches.moveNode(sketch, held, point);
      this.#wasHeld ||= phase === "drag";
      if (phase === "release" && this.#wasHeld) this.#hold(undefined);
      return this.#host.search();
    }
    if (phase !== "release" || (node === held && !this.#wasHeld)) return;
    const to = node ?? sketches.addNode(sketch, point);
    if (to !== undefined && to !== held) sketches.join(sketch, held, to, this.#weight, this.#query.isDirected);
    this.#hold(undefined);
    this.#host.search();
  }

  #press(sketch: Sketch, node: number | undefined, { point, reach }: Pick<Hit, "point" | "reach">): void {
    const [tool, { ends }, edge] = [this.#tool, this.#query, sketches.edgeAt(sketch, point, reach)];
    if (node !== undefined) {
      const [name] = sketch.nodes[node];
      if (tool === "draw" || tool === "move") return this.#hold(node);
      if (tool !== "erase") ends[Number(tool === "goal")] = name;
      else if (!ends.includes(name)) sketches.removeNode(sketch, node);
    } else if (edge !== undefined && tool === "draw") sketch.edges[edge][2] = this.#weight;
    else if (edge !== undefined && tool === "erase") sketch.edges.splice(edge, 1);
    else if (tool === "draw") sketches.addNode(sketch, point);
    this.#host.search();
  }

  #begin(sketch: Sketch): void {
    this.#source = sketch;
    this.#query.ends = [sketch.nodes[0][0], sketch.nodes[sketch.nodes.length - 1][0]];
    this.#hold(undefined);
    this.#host.search();
  }

  #editing(sketch: Sketch): HTMLElement {
    const tools = choices("Tool", TOOLS, this.#tool, (tool) => {
      this.#tool = tool;
      this.#hold(undefined);
    });
    const weight = labelled(
      "weight",
      numberInput("Weight of an edge", this.#weight, [0, 1e6, "any"], (it) => (this.#weight = it)),
    );
    weight.hidden = this.#tool !== "draw";
    const held = this.#held === undefined ? undefined : sketch.nodes[this.#held][0];
    const next =
      this.#tool === "draw" ? `An edge from ${held}: press its other end.` : `Moving ${held}: press its new place.`;
    return row(tools, weight, element("p", { className: "advice", role: "status" }, held ? next : ADVICE[this.#tool]));
  }

  controls(): [Node[], Node[]] {
    const [query, source] = [this.#query, this.#source];
    const set = (change: Partial<Query>): void => {
      Object.assign(query, change);
      this.#host.search();
    };
    const ends = row(
      labelled(
        "From",
        textInput("From", query.ends[0], 12, (it) => set({ ends: [it, query.ends[1]] })),
      ),
      labelled(
        "To",
        textInput("To", query.ends[1], 12, (it) => set({ ends: [query.ends[0], it] })),
      ),
    );
    const kinds = { walks: "walks, which may loop", paths: "loopless paths" };
    const listing = row(
      labelled(
        "The shortest",
        numberInput("k", query.k, [1, MOST_PATHS, 1], (k) => set({ k })),
      ),
      select("Kind", kinds, query.walks ? "walks" : "paths", (it) => set({ walks: it === "walks" })),
      "bytes" in source ? "" : checkbox("Two-way edges", !query.isDirected, (it) => set({ isDirected: !it })),
      button("Empty graph", () => this.#begin(sketches.emptySketch())),
      button("Example", () => this.#begin(sketches.firstSketch())),
    );
    return [
      [row(element("p", { className: "lesson" }, LESSON)), "bytes" in source ? ends : this.#editing(source)],
      [listing],
    ];
  }

  job(): GraphJob {
    return { kind: "graph", source: this.#source, ...this.#query };
  }

  caption(result: Result): string {
    if (result.status !== "found") return verdict(result, "");
    const [costs, { k, walks }] = [result.paths ?? [], this.#query];
    const kind = walks ? "walk" : "path";
    const [found, last] = [counted(costs.length, kind), figure(costs.at(-1) ?? NaN)];
    return `${costs.length < k ? `Only ${found} in all` : `The shortest ${found}`}; the last costs ${last}.`;
  }

  save(): Saved | undefined {
    const source = this.#source;
    if (!("bytes" in source)) return { ...this.#query, source };
    return source.bytes.length > MOST_SAVED_BYTES
      ? undefined
      : { ...this.#query, source: { ...source, bytes: toBase64(source.bytes) } };
  }

  restore(saved: unknown): void {
    const { source, isDirected, ends, k, walks } = saved as Saved;
    check(isWhole(k, 1, MOST_PATHS));
    const query: Query = {
      isDirected: Boolean(isDirected),
      ends: [String(ends[0]), String(ends[1])],
      k,
      walks: Boolean(walks),
    };
    this.#source =
      "bytes" in source
        ? { name: String(source.name), flags: String(source.flags), bytes: fromBase64(source.bytes) }
        : sketches.restoreSketch(source);
    [this.#query, this.#held] = [query, undefined];
  }
}
