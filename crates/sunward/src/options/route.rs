//! The options of a route through a graph.

use super::{Choice, Name};
use crate::graph::{Algorithm, Paths, Route, Variety};
use crate::{Cost, Error, Graph, Note, Setting, message};

impl Choice for Algorithm {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("auto", Self::Auto),
        Name::new("bidirectional", Self::Bidirectional),
        Name::new("dijkstra", Self::Dijkstra),
        Name::new("astar", Self::AStar).or(&["a*", "a-star"]),
    ];
}

/// The options of a [`Route`]. Its ends, cost ceiling and changes depend on the graph, and are set on the route.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RouteOptions {
    /// See [`Route::algorithm`].
    pub algorithm: Algorithm,
    /// How many paths or walks to list, if more than the shortest.
    pub k: Option<u64>,
    /// Whether the [`listing`](Self::listing) is of walks.
    pub walks: bool,
    /// See [`Route::parallel_edges`].
    pub parallel_edges: bool,
    /// How many [alternatives](Route::alternatives) to look for.
    pub alternatives: Option<usize>,
    /// See [`Variety::max_overlap`].
    pub max_overlap: Option<f64>,
    /// See [`Variety::max_stretch`].
    pub max_stretch: Option<f64>,
}

impl RouteOptions {
    /// Checks the options, and returns any notes on them. Call it before the other methods.
    ///
    /// # Errors
    /// [`Error::Refused`] for a value out of range, or options that do not go together.
    pub fn check(&self) -> Result<Vec<Note>, Error> {
        const ALTERNATIVES: Setting = Setting::new("alternatives");
        let first_given = |options: &[(&'static str, bool)]| {
            options.iter().find(|(_, is_given)| *is_given).map(|(name, _)| Setting::new(name))
        };
        let fault = match self.variety() {
            None => first_given(&[
                ("max_overlap", self.max_overlap.is_some()),
                ("max_stretch", self.max_stretch.is_some()),
            ])
            .map(|limit| message![limit, " is for alternatives; leave it out, or add ", ALTERNATIVES]),
            Some(variety) => first_given(&[
                ("k", self.k.is_some()),
                ("walks", self.walks),
                ("parallel_edges", self.parallel_edges),
            ])
            .map(|other| message![other, " is for a list of paths; leave out either it or ", ALTERNATIVES])
            .or_else(|| variety.fault()),
        };
        fault.map_or(Ok(Vec::new()), |fault| Err(Error::Refused(fault)))
    }

    /// Checks that `graph` has what the algorithm needs.
    ///
    /// # Errors
    /// [`Error::Refused`] for A* with nothing to guide it.
    pub fn check_graph<W: Cost>(&self, graph: &Graph<W>) -> Result<(), Error> {
        // A listing finds its own exact distances to guide it.
        let needs_guide = self.algorithm == Algorithm::AStar && self.k.is_none();
        if needs_guide && graph.coordinates().is_none() && graph.index_size().is_none() {
            return Err(Error::Refused(message![
                Setting::new("algorithm").to("astar"),
                " needs to know where the nodes are; add ",
                Setting::new("coords"),
                ", or prepare the graph"
            ]));
        }
        Ok(())
    }

    /// Sets the options on a route.
    pub fn apply<W: Cost>(&self, route: Route<W>) -> Route<W> {
        let route = route.algorithm(self.algorithm);
        if self.parallel_edges { route.parallel_edges(true) } else { route }
    }

    /// The route's paths or walks.
    pub fn listing<W: Cost>(&self, route: Route<W>) -> Paths<W> {
        if self.walks { route.walks() } else { route.paths() }
    }

    /// What to pass to [`Route::alternatives`], if those are asked for.
    pub fn variety(&self) -> Option<Variety> {
        let variety =
            self.max_overlap.into_iter().fold(Variety::new(self.alternatives?), Variety::max_overlap);
        Some(self.max_stretch.into_iter().fold(variety, Variety::max_stretch))
    }
}
