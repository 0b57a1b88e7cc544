import * as native from "#native";
import type { Namer } from "./host.js";
import { Handle, checkLoaded, demand, floats, isIterable } from "./module.js";
import { type Limits, type Note, type Outcome, SunwardError } from "./outcome.js";
import type { Tour, TourOptions } from "./tour.js";

/** A node's name. A number stands for its digits. */
export type Name = string | number;

/** A node, or on a graph from a file with coordinates, a position that is snapped to the graph. */
export type Place = Name | { lat: number; lon: number } | { x: number; y: number };

/** What a path on OpenStreetMap roads also has. */
export interface Itinerary {
  metres: number;
  seconds: number;
  /** The ids of its ways, in order. */
  ways: Float64Array;
  /** The longitude and the latitude of each of its points in turn. */
  line: Float64Array;
  /** The credit that the data's licence asks you to show. */
  attribution: string;
}

export interface Path<Nodes> {
  cost: number;
  nodes: Nodes;
  /** Each edge by its position among those that the graph was made from. */
  edges: Uint32Array;
  roads?: Itinerary;
}

/** The nodes within reach, cheapest first. The arrays run in step. */
export interface Reach<Nodes> {
  nodes: Nodes;
  costs: Float64Array;
  /** The position in `nodes` of the node before each on its shortest path; -1 for a source. */
  parents: Int32Array;
  /** The nearest source of each. */
  sources: Nodes;
}

export interface RouteOptions extends Limits {
  /** Ignore paths that cost more. */
  maxCost?: number;
}

export interface PathOptions extends RouteOptions {
  algorithm?: "auto" | "bidirectional" | "dijkstra" | "astar";
}

export interface PathsOptions extends RouteOptions {
  /** How many to list. There may be fewer. */
  k: number;
  /** List walks, which may come back to a node. By default paths are loopless. */
  walks?: boolean;
  /** Count paths that differ only in which of two parallel edges they take. */
  parallelEdges?: boolean;
}

export interface ReachOptions extends RouteOptions {
  /** Find the costs to the sources, and not from them. */
  backward?: boolean;
}

export interface Direction {
  /** Whether an edge leads only one way, which is the default. */
  directed?: boolean;
}

/** Nodes, and edges with weights of 0 or more. If all of those are whole numbers, costs are exact. */
export class Graph<Nodes = string[]> extends Handle {
  /** What was assumed in reading its file. */
  readonly notes: readonly Note[];
  /** The namer is made for each handle, so that a prepared copy outlives the original. */
  readonly #namerOf: (inner: native.Graph) => Namer<Nodes>;
  readonly #namer: Namer<Nodes>;

  /** @internal */
  constructor(inner: native.Graph, namerOf: (inner: native.Graph) => Namer<Nodes>, notes: readonly Note[] = []) {
    demand(inner instanceof native.Graph, "make a graph with `Graph.fromEdges`, `Graph.fromArrays` or `readGraph`");
    super(inner);
    this.notes = notes;
    this.#namerOf = namerOf;
    this.#namer = namerOf(inner);
  }

  /** @internal */
  get native(): native.Graph {
    return this.inner as native.Graph;
  }

  /** From edges between named nodes. A weight is 1 unless it is given. */
  static fromEdges<N extends Name>(
    edges: Iterable<readonly [from: N, to: N, weight?: number]>,
    options?: Direction,
  ): Graph<N[]> {
    checkLoaded();
    const [indices, names] = [new Map<string, number>(), [] as N[]];
    const index = (name: N): number => {
      if (typeof name !== "string" && typeof name !== "number") {
        throw new SunwardError(
          "invalid",
          "an edge must be [from, to, weight], with a string or a number for each node",
        );
      }
      if (!indices.has(String(name))) indices.set(String(name), names.push(name) - 1);
      return indices.get(String(name)) as number;
    };
    const listed = isIterable(edges) ? Array.from(edges) : undefined;
    demand(listed?.every(Array.isArray) === true, "the edges must be a list of [from, to, weight]");
    const rows = Array.from(listed ?? [], (edge) => [index(edge[0]), index(edge[1]), edge.length > 2 ? edge[2] : 1]);
    const [from, to, weights] = [0, 1, 2].map((at) =>
      floats(
        rows.map((row) => row[at] as number),
        "the weights",
      ),
    );
    const inner = new native.Graph(names.length, [...indices.keys()], from, to, weights, options);
    return new Graph(inner, () => (path) => Array.from(path, (node) => names[node]));
  }

  /** From the ends and the weight of each edge. The nodes are the numbers from 0 up to `nodeCount`. */
  static fromArrays(
    nodeCount: number,
    edges: { from: ArrayLike<number>; to: ArrayLike<number>; weights: ArrayLike<number> },
    options?: Direction,
  ): Graph<Uint32Array> {
    checkLoaded();
    const [from, to, weights] = (["from", "to", "weights"] as const).map((name) =>
      floats(edges?.[name], `\`${name}\``),
    );
    return new Graph(new native.Graph(nodeCount, undefined, from, to, weights, options), () => (path) => path);
  }

  get nodeCount(): number {
    return this.native.nodeCount();
  }

  get edgeCount(): number {
    return this.native.edgeCount();
  }

  /** The shortest path. */
  path(from: Place, to: Place, options?: PathOptions): Outcome<Path<Nodes>> {
    return this.native.path(this.#namer, from, to, options) as Outcome<Path<Nodes>>;
  }

  /** The `k` shortest paths, cheapest first. If a limit stops the listing, `best` has those so far. */
  paths(from: Place, to: Place, options: PathsOptions): Outcome<{ paths: Path<Nodes>[] }> {
    return this.native.paths(this.#namer, from, to, options) as Outcome<{ paths: Path<Nodes>[] }>;
  }

  /** Every node within `maxCost` of a source, or of the nearest of several. */
  reach(sources: Place | readonly Place[] | Uint32Array, options?: ReachOptions): Outcome<Reach<Nodes>> {
    const all = Array.isArray(sources) || sources instanceof Uint32Array ? Array.from<Place>(sources) : [sources];
    return this.native.reach(this.#namer, all, options) as Outcome<Reach<Nodes>>;
  }

  /** A short order in which to visit these stops, and the path that does so. */
  tour(stops: ArrayLike<Place>, options?: TourOptions): Outcome<Tour & { path?: Path<Nodes> }> {
    return native.tourOnGraph(this.native, this.#namer, Array.from(stops), options) as Outcome<Tour>;
  }

  /** @internal */
  around(inner: native.Graph): Graph<Nodes> {
    return new Graph(inner, this.#namerOf, this.notes);
  }
}
