//! Choosing how to search, and what the answer may then claim.

use super::layer::Layer;
use super::moves::{DIAGONAL, Moves, STRAIGHT, Spot};
use crate::{Error, Guarantee, Note, Setting, message};

/// How a [`Route`](super::Route) is searched for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest exact method for the map: its index, jump point search, or with terrain costs A*.
    #[default]
    Auto,
    /// Fewest steps. Optimal for four moves without terrain costs.
    BreadthFirst,
    /// Newest first. No guarantee.
    DepthFirst,
    /// Least cost so far. Optimal.
    Dijkstra,
    /// Least estimate. No guarantee.
    Greedy,
    /// Least cost plus estimate, a cell at a time. Optimal.
    AStar,
    /// A* with the estimate times a weight of at least 1. Within that factor of the optimum.
    Weighted(f64),
    /// A* that jumps to where a path may need to turn. Optimal. It needs a grid without terrain costs.
    JumpPoint,
}

impl Algorithm {
    fn is_blind(self) -> bool {
        matches!(self, Self::BreadthFirst | Self::DepthFirst | Self::Dijkstra)
    }

    /// Says so if this search would make no use of `estimator`.
    pub(crate) fn notes_on(self, estimator: Estimator) -> Vec<Note> {
        if !self.is_blind() || matches!(estimator, Estimator::Auto | Estimator::Zero) {
            return Vec::new();
        }
        let cause = " has no effect: breadth-first, depth-first and Dijkstra's search make no estimates";
        vec![Note::new("option_not_used", message![Setting::new("heuristic"), cause])]
    }
}

/// How the distance that remains is estimated. It is scaled by the cheapest terrain.
///
/// One that can overestimate for the chosen [`Moves`] leaves the answer with no guarantee.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Estimator {
    /// The one that matches the moves.
    #[default]
    Auto,
    /// Along rows and columns. It overestimates except for four moves.
    Manhattan,
    /// With diagonals of √2. It overestimates for any-angle moves.
    Octile,
    /// In a straight line.
    Euclidean,
    /// With diagonals of 1.
    Chebyshev,
    /// No estimate.
    Zero,
}

/// An [`Estimator`] aimed at a target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guide {
    pub target: Spot,
    /// What each cell of the greater span costs, and each of the lesser.
    greater: f64,
    lesser: f64,
    is_euclidean: bool,
}

impl Guide {
    #[inline(always)]
    pub fn estimate(&self, spot: Spot) -> f64 {
        if self.is_euclidean {
            return self.greater * spot.distance(self.target);
        }
        let (greater, lesser) = spot.spans(self.target);
        self.greater * f64::from(greater) + self.lesser * f64::from(lesser)
    }
}

/// What a node's successors are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Steps,
    Jumps,
    Sight,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Order {
    /// Least cost plus estimate, which never falls, so a node is closed at its true cost.
    Exact,
    /// Least of the cost and the estimate, each times its weight.
    Weighted(f64, f64),
    Oldest,
    Newest,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub moves: Moves,
    pub method: Method,
    pub order: Order,
    pub guide: Guide,
    pub guarantee: Guarantee,
    /// Whether the search runs against the way that the agent walks.
    pub is_reversed: bool,
    /// If not, the target only guides the search, and the ceiling ends it.
    pub ends_at_target: bool,
}

impl Plan {
    pub fn new(
        layer: &Layer,
        (moves, algorithm, estimator): (Moves, Algorithm, Estimator),
        target: Spot,
        is_reversed: bool,
    ) -> Result<Self, Error> {
        let is_uniform = layer.terrain.is_uniform();
        check(moves, algorithm, is_uniform).map_err(Error::Invalid)?;
        let estimator = match (estimator, moves) {
            _ if algorithm.is_blind() => Estimator::Zero,
            (Estimator::Auto, Moves::Four) => Estimator::Manhattan,
            (Estimator::Auto, Moves::Any) => Estimator::Euclidean,
            (Estimator::Auto, _) => Estimator::Octile,
            _ => estimator,
        };
        let (greater, lesser, is_admissible) = match estimator {
            Estimator::Manhattan => (STRAIGHT, STRAIGHT, moves == Moves::Four),
            Estimator::Auto | Estimator::Octile => (STRAIGHT, DIAGONAL - STRAIGHT, moves != Moves::Any),
            Estimator::Euclidean | Estimator::Chebyshev => (STRAIGHT, 0.0, true),
            Estimator::Zero => (0.0, 0.0, true),
        };
        let (order, guarantee) = match algorithm {
            Algorithm::BreadthFirst if moves == Moves::Four && is_uniform => {
                (Order::Oldest, Guarantee::Optimal)
            }
            Algorithm::BreadthFirst => (Order::Oldest, Guarantee::None),
            Algorithm::DepthFirst => (Order::Newest, Guarantee::None),
            Algorithm::Greedy => (Order::Weighted(0.0, 1.0), Guarantee::None),
            // Dividing the cost keeps any weight from overflowing.
            Algorithm::Weighted(weight) if weight > 1.0 => {
                (Order::Weighted(1.0 / weight, 1.0), Guarantee::Within(weight))
            }
            _ if is_admissible => (Order::Exact, Guarantee::Optimal),
            _ => (Order::Weighted(1.0, 1.0), Guarantee::None),
        };
        let method = match algorithm {
            _ if moves == Moves::Any => Method::Sight,
            Algorithm::JumpPoint => Method::Jumps,
            Algorithm::Auto if is_uniform && is_admissible => Method::Jumps,
            _ => Method::Steps,
        };
        let (least, is_euclidean) = (layer.terrain.least(), estimator == Estimator::Euclidean);
        let guide = Guide { target, greater: greater * least, lesser: lesser * least, is_euclidean };
        let guarantee = if is_admissible { guarantee } else { Guarantee::None };
        Ok(Self { moves, method, order, guide, guarantee, is_reversed, ends_at_target: true })
    }
}

fn check(moves: Moves, algorithm: Algorithm, is_uniform: bool) -> Result<(), String> {
    match (moves, algorithm) {
        (_, Algorithm::Weighted(weight)) if !(1.0..f64::INFINITY).contains(&weight) => {
            Err(format!("the weight is {weight}, but must be finite and at least 1"))
        }
        (Moves::Any, _) if !is_uniform => {
            Err("any-angle paths need every open cell to cost 1; with terrain costs, use four or eight moves"
                .into())
        }
        (Moves::Any, Algorithm::JumpPoint) => Err("jump point search needs four or eight moves".into()),
        (_, Algorithm::JumpPoint) if !is_uniform => {
            Err("jump point search needs every open cell to cost 1; with terrain costs, use A*".into())
        }
        _ => Ok(()),
    }
}
