//! The options of a tour.

use foldhash::HashSet;

use super::{Choice, Name};
use crate::graph::{Location, NodeId};
use crate::tour::{Method, TourQuery};
use crate::{Cost, Note};

impl Choice for Method {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("auto", Self::Auto).help("By the number of stops and the budget"),
        Name::new("anneal", Self::Anneal).or(&["annealing"]).help("Simulated annealing"),
        Name::new("ants", Self::Ants).help("An ant colony"),
        Name::new("genetic", Self::Genetic).help("A genetic search"),
        Name::new("exact", Self::Exact).help("Held-Karp, which proves its tour optimal; for few stops"),
    ];
}

/// The options of a [`TourQuery`]. [`TourQuery::notes`] names those that have no effect.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TourOptions {
    /// See [`TourQuery::start`].
    pub start: Option<usize>,
    /// See [`TourQuery::end`].
    pub end: Option<usize>,
    /// See [`TourQuery::open`].
    pub open: bool,
    /// See [`TourQuery::method`].
    pub method: Method,
    /// See [`TourQuery::seed`].
    pub seed: u64,
}

impl TourOptions {
    /// Sets the options on a request for a tour.
    pub fn apply<W: Cost>(&self, query: TourQuery<W>) -> TourQuery<W> {
        let query = query.open(self.open).method(self.method).seed(self.seed);
        self.end.into_iter().fold(self.start.into_iter().fold(query, TourQuery::start), TourQuery::end)
    }
}

/// The stops of a tour on a graph: each listed node once, and then those of the tour's `ends` that are not listed.
/// If a node is listed again there is a note, which calls it by `name`.
pub fn distinct_stops(
    listed: impl IntoIterator<Item = NodeId>,
    ends: impl IntoIterator<Item = NodeId>,
    name: impl FnOnce(NodeId) -> String,
) -> (Vec<NodeId>, Option<Note>) {
    let (listed, ends) = (listed.into_iter().map(Location::from), ends.into_iter().map(Location::from));
    let (stops, note) = distinct_locations(listed, ends, |stop| name(stop.node()));
    (stops.into_iter().map(Location::node).collect(), note)
}

/// [`distinct_stops`], where a stop may lie part-way along an edge.
pub fn distinct_locations(
    listed: impl IntoIterator<Item = Location>,
    ends: impl IntoIterator<Item = Location>,
    name: impl FnOnce(Location) -> String,
) -> (Vec<Location>, Option<Note>) {
    let mut seen = HashSet::default();
    let (mut stops, repeated): (Vec<_>, Vec<_>) = listed.into_iter().partition(|&node| seen.insert(node));
    stops.extend(ends.into_iter().filter(|&node| seen.insert(node)));
    let text = |node| format!("a stop that is listed again, such as {}, counts once", name(node));
    (stops, repeated.first().copied().map(text).map(|text| Note::new("repeated_stop", text)))
}
