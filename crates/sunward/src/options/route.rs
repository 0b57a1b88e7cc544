//! The options of a route through a graph.

use super::{Choice, Name};
use crate::graph::{Algorithm, Disjoint, Paths, Route, Total, Variety, clash};
use crate::{Cost, Error, Graph, Message, Note, Setting, message};

impl Choice for Algorithm {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("auto", Self::Auto),
        Name::new("bidirectional", Self::Bidirectional),
        Name::new("dijkstra", Self::Dijkstra),
        Name::new("astar", Self::AStar).or(&["a*", "a-star"]),
    ];
}

impl Choice for Disjoint {
    const NAMES: &'static [Name<Self>] = &[
        Name::new("edges", Self::Edges).or(&["edge", "links"]),
        Name::new("nodes", Self::Nodes).or(&["node", "vertices"]),
    ];
}

/// The options of a [`Route`]. Its ends, waypoints, cost ceiling and changes depend on the graph, and are set on the route.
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
    /// Whether the route is to have [waypoints](Route::via).
    pub has_via: bool,
    /// Columns, each with its [`limit`](Route::limit).
    pub limit: Vec<(String, Total)>,
    /// The column whose [front](Route::pareto) the [`listing`](Self::listing) is.
    pub pareto: Option<String>,
    /// The factor of [`Route::thinned_pareto`].
    pub thin: Option<f64>,
    /// What the paths may not share, for [`Route::disjoint`]. See [`disjoint_count`](Self::disjoint_count).
    pub disjoint: Option<Disjoint>,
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
        fault
            .or_else(|| self.fault_of_conditions())
            .map_or(Ok(Vec::new()), |fault| Err(Error::Refused(fault)))
    }

    fn fault_of_conditions(&self) -> Option<Message> {
        let (via, limit) = (("via", self.has_via), ("limit", !self.limit.is_empty()));
        let (pareto, disjoint) = (("pareto", self.pareto.is_some()), ("disjoint", self.disjoint.is_some()));
        let (walks, alternatives) = (("walks", self.walks), ("alternatives", self.alternatives.is_some()));
        let clashes = [via, limit, pareto, disjoint].map(|it| (it, alternatives)).into_iter();
        let mut clashes =
            clashes.chain([via, limit, pareto, walks].map(|it| (it, disjoint))).chain([(walks, pareto)]);
        let is_lone = self.thin.is_some() && self.pareto.is_none();
        clashes.find(|(a, b)| a.1 && b.1).map(|(a, b)| clash(a.0, b.0)).or(is_lone.then(|| {
            message![
                Setting::new("thin"),
                " is for a Pareto front; leave it out, or add ",
                Setting::new("pareto")
            ]
        }))
    }

    /// The columns whose [totals](Graph::total) an answer shows, each once.
    pub fn columns(&self) -> Vec<&str> {
        let all =
            Vec::from_iter(self.pareto.iter().chain(self.limit.iter().map(|it| &it.0)).map(String::as_str));
        all.iter().enumerate().filter(|(at, it)| !all[..*at].contains(it)).map(|(_, it)| *it).collect()
    }

    /// How many disjoint paths are asked for: `k`, or else a pair.
    pub fn disjoint_count(&self) -> usize {
        self.k.map_or(2, |k| k.try_into().unwrap_or(usize::MAX))
    }

    /// Checks that `graph` has what the options need.
    ///
    /// # Errors
    /// [`Error::Refused`] for A* with nothing to guide it, and [`Error::Invalid`] for a column that it lacks.
    pub fn check_graph<W: Cost>(&self, graph: &Graph<W>) -> Result<(), Error> {
        self.columns().into_iter().try_for_each(|column| graph.resource(column).map(drop))?;
        // The others find their own exact distances to guide them.
        let is_one_search =
            self.k.is_none() && !self.has_via && self.columns().is_empty() && self.disjoint.is_none();
        let needs_guide = self.algorithm == Algorithm::AStar && is_one_search;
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
        let route =
            self.limit.iter().fold(route.algorithm(self.algorithm), |route, (column, most)| match *most {
                Total::Integer(most) => route.limit(column, most),
                Total::Float(most) => {
                    route.limit(column, if most == f64::INFINITY { f64::MAX } else { most })
                }
            });
        if self.parallel_edges { route.parallel_edges(true) } else { route }
    }

    /// The route's paths, walks or Pareto front.
    pub fn listing<W: Cost>(&self, route: Route<W>) -> Paths<W> {
        match &self.pareto {
            Some(column) => route.thinned_pareto(column, self.thin.unwrap_or(1.0)),
            None if self.walks => route.walks(),
            None => route.paths(),
        }
    }

    /// What to pass to [`Route::alternatives`], if those are asked for.
    pub fn variety(&self) -> Option<Variety> {
        let variety =
            self.max_overlap.into_iter().fold(Variety::new(self.alternatives?), Variety::max_overlap);
        Some(self.max_stretch.into_iter().fold(variety, Variety::max_stretch))
    }
}
