//! A graph with its paths: as a diagram, on a map, or as just the part that they use.

mod diagram;
mod front;
mod layout;
mod map;
mod part;
mod reach;
mod sketch;

use diagram::Diagram;
use part::Part;
use sunward::graph::{Changes, EdgeId, GraphPath, Location, NodeId};
use sunward::{Cost, Error, Graph};

use crate::palette::{LATER_PATHS, PATHS};
use crate::sheet::{Key, Sheet};
use crate::svg::Svg;
use crate::text::{self, counted, numbers, shortened};
use crate::{Drawing, Panel};

/// The largest graph that is drawn whole, with names and weights.
const MOST_NODES: usize = 40;
const MOST_EDGES: usize = 200;

type GraphPanel<W> = Panel<NodeId, W, EdgeId>;

/// What all of a drawing's panels show.
pub struct Scene<'a, W: Cost> {
    pub graph: &'a Graph<W>,
    pub changes: Option<&'a Changes<W>>,
    /// The nodes that carry a letter or a number.
    pub marks: Vec<(NodeId, String)>,
    /// Just where each mark is.
    pub locations: Vec<Location>,
    /// These are drawn in place of a tour's whole path, after `delay` steps.
    pub legs: &'a [GraphPath<W>],
    pub delay: u32,
    /// What each mark is called, if not after its place.
    pub mark_names: Vec<String>,
    pub panels: &'a [GraphPanel<W>],
}

impl Drawing {
    /// A graph with the paths between two nodes, once for each panel. Edges that `changes` closes are dotted.
    ///
    /// A graph of up to 40 nodes and 200 edges is shown whole, with names and weights. A larger one is a map if
    /// it has coordinates, and otherwise only what the paths use is shown.
    ///
    /// ```
    /// use sunward::Graph;
    /// use sunward_viz::{Drawing, Panel, Trace};
    ///
    /// let town = Graph::undirected([("home", "park", 4), ("park", "work", 5), ("home", "work", 10)])?;
    /// let (ends, route) = ([town.node("home")?, town.node("work")?], town.route("home", "work"));
    /// let paths: Vec<_> = route.clone().paths().take(2).collect::<Result<_, _>>()?;
    ///
    /// let panel = Panel::new(paths).trace(Trace::listing(route.paths(), 2));
    /// assert!(Drawing::graph(&town, ends, None, &[panel])?.svg().contains("cost 9: home → park → work"));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::UnknownNode`] or [`Error::Invalid`] for an end or a path that is not of this graph.
    pub fn graph<W: Cost>(
        graph: &Graph<W>,
        [from, to]: [NodeId; 2],
        changes: Option<&Changes<W>>,
        panels: &[Panel<NodeId, W, EdgeId>],
    ) -> Result<Self, Error> {
        Self::graph_between(graph, [from.into(), to.into()], changes, panels)
    }

    /// [`graph`](Self::graph), where an end may lie part-way along an edge.
    ///
    /// # Errors
    /// As for `graph`.
    pub fn graph_between<W: Cost>(
        graph: &Graph<W>,
        [from, to]: [Location; 2],
        changes: Option<&Changes<W>>,
        panels: &[Panel<NodeId, W, EdgeId>],
    ) -> Result<Self, Error> {
        Self::graph_via(graph, [from, to], &[], changes, panels)
    }

    /// [`graph_between`](Self::graph_between), with waypoints marked V1, V2 and so on.
    ///
    /// # Errors
    /// As for [`graph`](Self::graph).
    pub fn graph_via<W: Cost>(
        graph: &Graph<W>,
        [from, to]: [Location; 2],
        waypoints: &[Location],
        changes: Option<&Changes<W>>,
        panels: &[Panel<NodeId, W, EdgeId>],
    ) -> Result<Self, Error> {
        let marks = waypoints.iter().zip(1..).map(|(&place, number)| (place, format!("V{number}")));
        let scene = Scene::new(graph, changes, marks.chain([(to, "G".into()), (from, "S".into())]), panels);
        scene.check()?;
        let mut shared = Svg::default();
        let mut sheets = scene.sheets(&mut shared);
        sheets.iter_mut().zip(panels).for_each(|(sheet, panel)| scene.list_paths(sheet, panel));
        Ok(Self::new(format!("From {} to {}", scene.name_of(from), scene.name_of(to)), sheets, shared))
    }
}

impl<'a, W: Cost> Scene<'a, W> {
    pub fn new(
        graph: &'a Graph<W>,
        changes: Option<&'a Changes<W>>,
        marks: impl IntoIterator<Item = (Location, String)>,
        panels: &'a [GraphPanel<W>],
    ) -> Self {
        let (locations, marks) = marks.into_iter().map(|(place, mark)| (place, (place.node(), mark))).unzip();
        Self { graph, changes, marks, locations, legs: &[], delay: 0, mark_names: Vec::new(), panels }
    }

    pub fn check(&self) -> Result<(), Error> {
        self.locations.iter().try_for_each(|place| self.graph.location(place).map(drop))?;
        let is_sound = |path: &GraphPath<W>| {
            let joins = |(edge, leg): (&EdgeId, &[NodeId])| {
                let ends = self.graph.edges().get(edge.index()).map(|edge| [edge.from, edge.to]);
                ends.is_some_and(|[from, to]| leg == [from, to] || leg == [to, from])
            };
            path.nodes.len() == path.edges.len() + 1
                && self.graph.node(path.nodes[0]).is_ok()
                && path.edges.iter().zip(path.nodes.windows(2)).all(joins)
        };
        match self.paths().chain(self.legs).all(is_sound) {
            true => Ok(()),
            false => Err(Error::Invalid("a path to draw is not of this graph".into())),
        }
    }

    fn paths(&self) -> impl Iterator<Item = &GraphPath<W>> {
        self.panels.iter().flat_map(|panel| &panel.paths)
    }

    fn name(&self, node: NodeId) -> String {
        text::name(&self.graph.names().get(node).unwrap_or_default())
    }

    /// A road's junctions have only numbers, so there a position says more.
    fn name_of(&self, place: Location) -> String {
        match self.graph.position_of(place).filter(|_| self.graph.roads().is_some()) {
            Some([x, y]) => format!("{y:.5}, {x:.5}"),
            None if place.along().is_some() => format!("near {}", self.name(place.node())),
            None => self.name(place.node()),
        }
    }

    pub fn name_of_mark(&self, mark: usize) -> String {
        self.mark_names.get(mark).map_or_else(|| self.name_of(self.locations[mark]), |name| text::name(name))
    }

    /// What the pointer says of a tour's stop.
    fn spot(&self, mark: usize) -> String {
        match &*self.marks[mark].1 {
            "" => self.name_of_mark(mark),
            number => format!("{}\nstop {number}", self.name_of_mark(mark)),
        }
    }

    /// `None` if the edge is closed.
    fn weight(&self, edge: EdgeId) -> Option<W> {
        self.changes.map_or(Some(self.graph.edges()[edge.index()].weight), |changes| changes.weight(edge))
    }

    fn is_small(&self) -> bool {
        self.graph.node_count() <= MOST_NODES
            && self.graph.edges().len() <= MOST_EDGES
            && self.graph.roads().is_none()
    }

    /// One for each panel, or none if there are too many marks to lay out.
    pub fn sheets(&self, shared: &mut Svg) -> Vec<Sheet> {
        if !self.is_small()
            && let Some(sheets) = map::sheets(self, shared)
        {
            return sheets;
        }
        let Some(part) = (if self.is_small() { Some(Part::whole(self)) } else { Part::used(self) }) else {
            return Vec::new();
        };
        let diagram = Diagram::new(self, part);
        let mut sheets = Vec::from_iter(self.panels.iter().map(|panel| diagram.sheet(panel)));
        for sheet in sheets.iter_mut().filter(|_| !self.is_small()) {
            let nodes = counted(self.graph.node_count() as u64);
            sheet
                .remarks
                .push(format!("Only what the paths use is shown, of {nodes} nodes without positions."));
        }
        sheets
    }

    fn list_paths(&self, sheet: &mut Sheet, panel: &GraphPanel<W>) {
        let (mut keys, costs) = (Vec::new(), numbers(panel.paths.iter().map(|path| path.cost)));
        for (rank, (path, cost)) in panel.paths.iter().zip(&costs).enumerate() {
            let label = panel.label(rank);
            let names = (path.nodes.len() <= 12)
                .then(|| Vec::from_iter(path.nodes.iter().map(|&node| self.name(node))));
            let words = match (self.graph.itinerary([path]), names) {
                (Some(itinerary), _) => format!("{itinerary}{label}"),
                (None, Some(names)) => format!("cost {cost}{label}: {}", shortened(&names.join(" → "), 90)),
                (None, None) => format!("cost {cost}{label}, {} edges", counted(path.edges.len() as u64)),
            };
            let (arrival, words) = match panel.paths.len() {
                1 => (format!("Found a path of {words}"), words),
                _ => (format!("Arrival {}, {words}", rank + 1), format!("{}. {words}", rank + 1)),
            };
            sheet.log.push((panel.arrival(rank), arrival));
            if rank < PATHS.len() || panel.paths.len() == PATHS.len() + 1 {
                keys.push(Key::path(rank, panel.paths.len(), words));
            }
        }
        if let Some([first, .., last]) = costs.get(PATHS.len()..) {
            keys.push(Key::line(
                LATER_PATHS,
                format!("{}–{}. cost {first} to {last}", PATHS.len() + 1, costs.len()),
            ));
        }
        if panel.trace.as_ref().is_some_and(|trace| !trace.trails.is_empty()) {
            sheet.page_remarks.push(
                "A step takes the candidate with the least f from the queue. That is the beginning of a path, at cost g, \
                 and h is the shortest way on from there. Following it to the goal is an arrival, and the ways that turn \
                 off it become candidates. Finding h expands nodes too; a count of expansions includes those, but they are not steps."
                    .into(),
            );
        }
        sheet.legend.splice(..0, keys);
    }
}
