//! Graphs: one path, the k shortest, and all within reach.

use foldhash::HashMap;
use js_sys::Reflect;
use sunward::graph::{
    Direction, Edge, GraphPath, Location, Names, NodeId, Paths, Reach, Roads, Route, Surface,
};
use sunward::options::RouteOptions;
use sunward::{Cost, Error, Guarantee, Note, Outcome};
use sunward_io::{AnyGraph, GraphFile, resolve_name};
use wasm_bindgen::prelude::*;

use crate::answer::{MAX_SAFE_INTEGER, Result, Thrown, exact, noted, outcome};
use crate::host::{self, Namer};
use crate::settings::{Settings, whole};

/// More nodes or edges, and their searches, would not fit in WebAssembly's memory.
const MAX_SIZE: usize = 1 << 24;
/// The most nodes in the paths of one listing. JavaScript holds those, where no limit on a search counts them.
const MAX_LISTED: usize = 1 << 25;
/// What a path's own objects take, as a number of nodes.
const LISTED_PER_PATH: usize = 32;

#[wasm_bindgen]
pub struct Graph(pub(crate) GraphFile);

/// Evaluates `$body` with the graph, whichever its type of weight.
macro_rules! either {
    ($any:expr, $graph:ident => $body:expr) => {
        match &$any.0.graph {
            sunward_io::AnyGraph::Integer($graph) => $body,
            sunward_io::AnyGraph::Float($graph) => $body,
        }
    };
}
pub(crate) use either;

pub trait Weight: Cost {
    /// The greatest that is no more than `ceiling`.
    fn at_most(ceiling: f64) -> Self;
}

impl Weight for u64 {
    fn at_most(ceiling: f64) -> Self {
        ceiling as Self
    }
}

impl Weight for f64 {
    fn at_most(ceiling: f64) -> Self {
        ceiling
    }
}

/// Whole costs are never summed as floats, so one that is too large to be exact is refused.
pub fn are_integers(mut costs: impl Iterator<Item = f64> + Clone) -> Result<bool> {
    let are_whole = costs.clone().all(|cost| cost.fract() == 0.0 && cost >= 0.0);
    match costs.find(|&cost| are_whole && cost > MAX_SAFE_INTEGER) {
        Some(cost) => Err(Thrown::new("overflow", &format!("the weight {cost} is past 2^53, where JavaScript rounds; use a smaller one, or leave that way out").into())),
        None => Ok(are_whole),
    }
}

pub fn check_size(nodes: usize, edges: usize) -> Result<()> {
    match nodes.max(edges) {
        ..=MAX_SIZE => Ok(()),
        _ => Err(Thrown::invalid(format!(
            "in WebAssembly, a graph has at most {MAX_SIZE} nodes and as many edges"
        ))),
    }
}

/// A node by its name, or a position that is snapped to the graph.
pub fn place<W: Cost>(graph: &sunward::Graph<W>, given: &JsValue, notes: &mut Vec<Note>) -> Result<Location> {
    if let Some(name) = given.as_string().or_else(|| given.as_f64().map(|number| number.to_string())) {
        return Ok(resolve_name(graph.names(), &name)?.into());
    }
    let is_earth = graph.coordinates().is_some_and(|it| it.surface() == Surface::Earth);
    let axes = if is_earth { ["lon", "lat"] } else { ["x", "y"] };
    let [Some(x), Some(y)] = axes.map(|axis| Reflect::get(given, &axis.into()).ok()?.as_f64()) else {
        let position =
            graph.coordinates().map_or(String::new(), |_| format!(", or {{{}, {}}}", axes[0], axes[1]));
        return Err(Thrown::invalid(format!("{} is no node; give a name{position}", host::describe(given))));
    };
    let snapped = graph.snapper().snap([x, y])?;
    notes.push(Note::new("snapped", format!("a position is joined to the graph, {}", snapped.describe())));
    Ok(snapped.location)
}

pub fn path<W: Cost>(graph: &sunward::Graph<W>, namer: &Namer, path: &GraphPath<W>) -> Result<JsValue> {
    let nodes = Vec::from_iter(path.nodes.iter().map(|node| node.index() as u32));
    let edges = Vec::from_iter(path.edges.iter().map(|edge| edge.index() as u32));
    let made = host::graph_path(namer, exact(path.cost)?, &nodes, &edges);
    if let Some(itinerary) = graph.itinerary([path]) {
        let ways = Vec::from_iter(itinerary.ways.iter().map(|&way| way as f64));
        let line = graph.line_along(path).unwrap_or_default();
        host::on_roads(
            &made,
            itinerary.metres,
            itinerary.seconds,
            &ways,
            line.as_flattened(),
            Roads::ATTRIBUTION,
        );
    }
    Ok(made)
}

type Listed<W> = Outcome<Vec<GraphPath<W>>, W>;

pub struct Request<W: Cost> {
    pub route: Route<W>,
    pub ends: [Location; 2],
    pub options: RouteOptions,
    notes: Vec<Note>,
}

impl<W: Weight> Request<W> {
    pub fn new(
        graph: &sunward::Graph<W>,
        [from, to]: [&JsValue; 2],
        options: &JsValue,
        is_listing: bool,
    ) -> Result<Self> {
        Settings::read(options, |given| {
            let mut options = RouteOptions::default();
            if is_listing {
                let k = given.whole("k")?.filter(|&k| k > 0);
                options.k =
                    Some(k.ok_or_else(|| {
                        Thrown::invalid("say how many paths to list, with a `k` of 1 or more")
                    })?);
                options.walks = given.switch("walks")?;
                options.parallel_edges = given.switch("parallel_edges")?;
            } else {
                options.algorithm = given.choice("algorithm")?.unwrap_or(options.algorithm);
            }
            let mut notes = options.check()?;
            options.check_graph(graph)?;
            let ends = [place(graph, from, &mut notes)?, place(graph, to, &mut notes)?];
            let route = options.apply(graph.route(ends[0], ends[1])).limits(given.limits()?);
            let route = ceiling(given)?.into_iter().fold(route, Route::max_cost);
            Ok(Self { route, ends, options, notes })
        })
    }

    pub fn listing(&self) -> Paths<W> {
        self.options.listing(self.route.clone())
    }

    /// A listing that ends by itself is found, even if it has fewer than `k` paths.
    pub fn list(&self) -> Result<(Listed<W>, Vec<Note>)> {
        let (mut listing, mut paths, mut size) = (self.listing(), Vec::new(), 0);
        let mut stop = None;
        while stop.is_none() && Some(paths.len() as u64) < self.options.k {
            match listing.next() {
                Some(Ok(_)) if size > MAX_LISTED => stop = Some(sunward::Reason::Memory),
                Some(Ok(path)) => {
                    size += LISTED_PER_PATH + path.nodes.len();
                    paths.push(path);
                }
                Some(Err(Error::Stopped(reason))) => stop = Some(reason),
                Some(Err(error)) => return Err(error.into()),
                None => break,
            }
        }
        let (stats, paths) = (listing.stats(), Some(paths).filter(|paths| !paths.is_empty()));
        let bound = if size > MAX_LISTED {
            paths.iter().flatten().last().map(|it| it.cost)
        } else {
            Some(listing.lower_bound())
        };
        let ended = match (stop, paths) {
            (Some(reason), paths) => Outcome::stopped(reason, paths, bound, stats),
            (None, Some(paths)) => Outcome::answered(paths, Guarantee::Optimal, stats),
            (None, None) => Outcome::unreachable(stats),
        };
        Ok((ended, [&self.notes[..], listing.notes()].concat()))
    }
}

fn ceiling<W: Weight>(given: &mut Settings) -> Result<Option<W>> {
    Ok(given.amount("max_cost")?.filter(|ceiling| ceiling.is_finite()).map(W::at_most))
}

fn reach<W: Weight>(
    graph: &sunward::Graph<W>,
    namer: &Namer,
    sources: &[JsValue],
    options: &JsValue,
) -> Result<JsValue> {
    let mut notes = Vec::new();
    let sources =
        sources.iter().map(|source| place(graph, source, &mut notes)).collect::<Result<Vec<_>>>()?;
    let query = Settings::read(options, |given| {
        let query = graph.reach(sources).backward(given.switch("backward")?).limits(given.limits()?);
        Ok(ceiling(given)?.into_iter().fold(query, |query, ceiling| query.max_cost(ceiling)))
    })?;
    let arrays = |reach: Reach<W>| {
        let (nodes, index) = (reach.nodes(), |node: NodeId| node.index() as u32);
        let costs =
            nodes.iter().filter_map(|&node| reach.cost(node)).map(exact).collect::<Result<Vec<_>>>()?;
        let positions: HashMap<NodeId, i32> = nodes.iter().copied().zip(0..).collect();
        let parent = |node| reach.parent(node).and_then(|(parent, _)| positions.get(&parent).copied());
        let parents = nodes.iter().map(|&node| parent(node).unwrap_or(-1));
        let sources = nodes.iter().map(|&node| index(reach.source(node).unwrap_or(node)));
        let indices = Vec::from_iter(nodes.iter().copied().map(index));
        Ok(host::reach(namer, &indices, &costs, &Vec::from_iter(parents), &Vec::from_iter(sources)))
    };
    Ok(noted(outcome(query.solve()?, arrays)?, &notes))
}

fn build<W: Cost>(
    names: Names,
    ends: &[[NodeId; 2]],
    weights: impl Iterator<Item = W>,
    direction: Direction,
) -> Result<sunward::Graph<W>> {
    let edges = ends.iter().zip(weights).map(|(&[from, to], weight)| Edge { from, to, weight });
    Ok(sunward::Graph::new(names, edges.collect(), direction)?)
}

#[wasm_bindgen]
impl Graph {
    /// Without names, the nodes are numbered from 0.
    #[wasm_bindgen(constructor)]
    pub fn new(
        count: f64,
        names: Option<Vec<String>>,
        from: &[f64],
        to: &[f64],
        weights: &[f64],
        options: &JsValue,
    ) -> Result<Self> {
        let count = whole(count, "the number of nodes")?;
        check_size(count, from.len())?;
        if [to.len(), weights.len()] != [from.len(); 2] {
            return Err(Thrown::invalid("`from`, `to` and `weights` must have the same length"));
        }
        let is_directed = Settings::read(options, |given| given.flag("directed"))?.unwrap_or(true);
        let direction = if is_directed { Direction::Directed } else { Direction::Undirected };
        let names = match names {
            Some(texts) => {
                texts.iter().try_fold(Names::new(), |mut names, text| names.insert(text).map(|_| names))
            }
            None => Names::numbered(0, count),
        }?;
        let node = |&end: &f64| match whole(end, "an edge's end")? {
            end if (end as usize) < count => Ok::<_, Thrown>(NodeId::new(end)),
            end => Err(Thrown::invalid(format!(
                "an edge's end is {end}, but must be below the number of nodes, {count}"
            ))),
        };
        let ends =
            from.iter().zip(to).map(|(from, to)| Ok([node(from)?, node(to)?])).collect::<Result<Vec<_>>>()?;
        Ok(Self(if are_integers(weights.iter().copied())? {
            GraphFile::new(build(names, &ends, weights.iter().map(|&weight| weight as u64), direction)?)
        } else {
            GraphFile::new(build(names, &ends, weights.iter().copied(), direction)?)
        }))
    }

    #[wasm_bindgen(js_name = nodeCount)]
    pub fn node_count(&self) -> usize {
        self.0.graph.names().len()
    }

    #[wasm_bindgen(js_name = edgeCount)]
    pub fn edge_count(&self) -> usize {
        either!(self, graph => graph.edges().len())
    }

    #[wasm_bindgen(js_name = isDirected)]
    pub fn is_directed(&self) -> bool {
        self.0.graph.direction() == Direction::Directed
    }

    #[wasm_bindgen(js_name = isPrepared)]
    pub fn is_prepared(&self) -> bool {
        either!(self, graph => graph.index_size().is_some())
    }

    pub fn name(&self, index: u32) -> Option<String> {
        self.0.graph.names().get(NodeId::new(index)).map(Into::into)
    }

    pub fn prepare(&self, options: &JsValue) -> Result<Self> {
        let (limits, mut file) = (Settings::read(options, Settings::limits)?, self.0.clone());
        file.graph = either!(self, graph => AnyGraph::from(graph.prepare_within(limits, |_| ())?));
        Ok(Self(file))
    }

    pub fn path(&self, namer: &Namer, from: &JsValue, to: &JsValue, options: &JsValue) -> Result<JsValue> {
        either!(self, graph => {
            let Request { route, notes, .. } = Request::new(graph, [from, to], options, false)?;
            Ok(noted(outcome(route.shortest()?, |found| path(graph, namer, &found))?, &notes))
        })
    }

    pub fn paths(&self, namer: &Namer, from: &JsValue, to: &JsValue, options: &JsValue) -> Result<JsValue> {
        either!(self, graph => {
            let (ended, notes) = Request::new(graph, [from, to], options, true)?.list()?;
            let each = |paths: Vec<_>| paths.iter().map(|it| path(graph, namer, it)).collect::<Result<_>>();
            Ok(noted(outcome(ended, |paths| each(paths).map(host::listing))?, &notes))
        })
    }

    pub fn reach(&self, namer: &Namer, sources: Vec<JsValue>, options: &JsValue) -> Result<JsValue> {
        either!(self, graph => reach(graph, namer, &sources, options))
    }
}
