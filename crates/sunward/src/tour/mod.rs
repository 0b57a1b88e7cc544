//! The best order in which to visit stops: the travelling salesman's problem.
//!
//! ```
//! use sunward::graph::Surface;
//! use sunward::tour::Stops;
//!
//! let stops = Stops::at(Surface::Plane, [[0.0, 0.0], [4.0, 3.0], [4.0, 0.0], [0.0, 3.0]])?;
//! let round = stops.tour().solve()?.found()?;
//! assert_eq!((round.order, round.cost), (vec![0, 2, 1, 3], 14.0));
//!
//! let one_way = stops.tour().start(0).open(true).solve()?.found()?;
//! assert_eq!((one_way.order, one_way.cost), (vec![0, 3, 1, 2], 10.0));
//! # Ok::<(), sunward::Error>(())
//! ```

mod assembly;
mod chain;
mod colony;
mod cycle;
mod exact;
mod greedy;
mod improve;
mod instance;
mod kd_tree;
mod kicks;
mod methods;
mod metric;
mod neighbors;
mod on_graph;
mod places;
mod query;
mod reach;
mod reduce;
mod scale;
mod stops;

pub use exact::MAX_EXACT_STOPS;
pub use metric::Tsplib;
pub use query::{DEFAULT_TIME, TourQuery, TourResult};
pub use stops::{MAX_MATRIX_STOPS, MAX_STOPS, Stops};

use crate::graph::GraphPath;
use crate::optimize::Improvement;

/// No node.
const NONE: u32 = u32::MAX;

/// How to look for a tour. Only `Exact` gives a guarantee.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Method {
    /// `Exact` up to 16 stops if the limits allow, `Genetic` where the budget lets a population converge, and otherwise `Anneal`.
    #[default]
    Auto,
    /// The Held-Karp dynamic programme, for up to [`MAX_EXACT_STOPS`].
    Exact,
    /// [`Annealing`](crate::optimize::Annealing), where a step is a double-bridge kick and a local search.
    Anneal,
    /// [`Ants`](crate::optimize::Ants), with a local search.
    Ants,
    /// [`Genetic`](crate::optimize::Genetic) search with edge assembly crossover. It ends early when several
    /// populations agree.
    Genetic,
}

/// An order in which to visit the stops.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Tour<W> {
    /// Each stop once, by its position among those given.
    pub order: Vec<usize>,
    /// The sum of the legs' costs, computed from the order.
    pub cost: W,
    /// Whether a last leg leads back to the first stop.
    pub is_closed: bool,
    /// For [stops on a graph](crate::Graph::tour), the whole way, unless a limit stopped its routing.
    pub path: Option<GraphPath<W>>,
    /// With `path`, each leg's own. Only these show where the tour turns round at a stop part-way along an edge.
    #[cfg_attr(feature = "serde", serde(default = "Vec::new"))]
    pub legs: Vec<GraphPath<W>>,
    /// The method that was used.
    pub method: Method,
    /// How the best cost fell.
    pub history: Vec<Improvement>,
}

/// Which tours are wanted. A closed one has no `end`.
#[derive(Clone, Copy, Debug, Default)]
struct Shape {
    start: Option<usize>,
    end: Option<usize>,
    is_open: bool,
}

impl Shape {
    /// The pairs of stops that follow each other. One stop alone has no leg.
    fn legs(self, order: &[usize]) -> impl Iterator<Item = (usize, usize)> {
        let back = order.first().filter(|_| !self.is_open && order.len() > 1);
        order.iter().copied().zip(order.iter().skip(1).chain(back).copied())
    }
}
