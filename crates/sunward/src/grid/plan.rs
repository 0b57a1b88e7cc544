//! Choosing how to search, and what the answer may then claim.

use super::IS_COMPACT;
use super::guide::Guide;
use super::layer::Layer;
use super::links::Wrap;
use super::moves::{Moves, STRAIGHT, Spot};
use super::stops::Stops;
use crate::{Error, Guarantee, Note, Setting, message};

/// How a [`Route`](super::Route) is searched for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest exact method for the map: its index, jump point search, or on terrain A* by blocks of cells.
    #[default]
    Auto,
    /// Fewest steps. Optimal for four moves or hexagons, without terrain costs or links.
    BreadthFirst,
    /// Newest first. No guarantee.
    DepthFirst,
    /// Least cost so far. Optimal.
    Dijkstra,
    /// Least estimate. No guarantee.
    Greedy,
    /// Least cost plus estimate, a cell at a time. Optimal.
    AStar,
    /// Within this factor of the optimum, which is at least 1. It is `Auto`, which may stop early if the estimate times
    /// the weight leads straight to the goal. Observed, or with a chosen [`Estimator`], it is weighted A* a cell at a time.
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

/// What a node's successors are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Steps,
    Jumps,
    Sight,
    /// Not of a node, but of a [block](super::blocks) of them.
    Blocks,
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

/// What a search is for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Task {
    pub moves: Moves,
    pub algorithm: Algorithm,
    pub estimator: Estimator,
    pub target: Spot,
    /// Whether the search runs against the way that the agent walks.
    pub is_reversed: bool,
    /// Jumps cannot be repaired after an edit.
    pub may_jump: bool,
    /// Blocks cannot be observed.
    pub may_use_blocks: bool,
}

impl Task {
    /// For a search that settles every cell on its way.
    pub fn by_cells(moves: Moves, algorithm: Algorithm, target: Spot, is_reversed: bool) -> Self {
        let estimator = Estimator::Auto;
        Self { moves, algorithm, estimator, target, is_reversed, may_jump: false, may_use_blocks: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub moves: Moves,
    pub method: Method,
    pub order: Order,
    pub guide: Guide,
    pub guarantee: Guarantee,
    /// What a cost of 1 is in the search's sums.
    pub unit: f64,
    pub is_reversed: bool,
    /// If not, the target only guides the search, and the ceiling ends it.
    pub ends_at_target: bool,
    /// Whether the target is an agent that stands in a wall.
    pub is_target_walled: bool,
    /// Whether a closed node may still be improved on.
    pub reopens: bool,
}

impl Plan {
    pub fn new(layer: &Layer, task: Task) -> Result<Self, Error> {
        let Task { moves, algorithm, target, is_reversed, .. } = task;
        check(layer, task)?;
        let estimator = match (task.estimator, moves) {
            _ if algorithm.is_blind() => Estimator::Zero,
            (Estimator::Auto, Moves::Four) => Estimator::Manhattan,
            (Estimator::Auto, Moves::Any) => Estimator::Euclidean,
            (Estimator::Auto, _) if !moves.is_hexagonal() => Estimator::Octile,
            (estimator, _) => estimator,
        };
        let is_admissible = match estimator {
            Estimator::Manhattan => moves == Moves::Four,
            Estimator::Octile => moves != Moves::Any,
            _ => true,
        };
        let steps_are_equal = (moves == Moves::Four || moves.is_hexagonal())
            && layer.terrain.is_uniform()
            && layer.links.len() == 0;
        let (order, guarantee) = match algorithm {
            Algorithm::BreadthFirst if steps_are_equal => (Order::Oldest, Guarantee::Optimal),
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
        let is_unguided = task.may_use_blocks && task.estimator == Estimator::Auto;
        let is_free = is_admissible
            && (algorithm == Algorithm::Auto || (is_unguided && matches!(algorithm, Algorithm::Weighted(_))));
        let wants_jumps = task.may_jump && (is_free || algorithm == Algorithm::JumpPoint);
        let stops = if wants_jumps { stops_for_jumps(layer, moves) } else { None };
        let least = layer.terrain.least();
        let method = match stops {
            _ if moves == Moves::Any => Method::Sight,
            Some(_) => Method::Jumps,
            // A path is traced back through blocks by its falling costs, which free cells lack.
            None if is_free && is_unguided && least > 0.0 && !IS_COMPACT => Method::Blocks,
            None => Method::Steps,
        };
        let guide = |rate| Guide::new(layer, moves, estimator, target, rate);
        // Jumps count in usual cells, so that paths of the same length tie exactly whatever those cost.
        let (guide, unit) = match stops {
            Some(stops) => {
                (guide(1.0).with_saving(stops.saving(), least / stops.usual), STRAIGHT / stops.usual)
            }
            None => (guide(least), STRAIGHT),
        };
        Ok(Self {
            moves,
            method,
            order: if is_free && matches!(method, Method::Jumps | Method::Blocks) {
                Order::Exact
            } else {
                order
            },
            guide: guide.with_links(layer, is_reversed, unit),
            guarantee: if is_admissible { guarantee } else { Guarantee::None },
            unit,
            is_reversed,
            ends_at_target: true,
            is_target_walled: layer.bits.holds(target) && !layer.bits.is_open(target),
            reopens: !guide.is_consistent(),
        })
    }

    /// Whether no path that it ends with is dearer than the ceiling without need.
    pub fn is_exact(&self) -> bool {
        self.order == Order::Exact || self.guarantee == Guarantee::Optimal
    }

    pub fn can_be_repaired(&self) -> bool {
        self.order == Order::Exact && matches!(self.method, Method::Steps | Method::Blocks)
    }
}

/// `None` if jump point search does not suit the map or the moves.
pub(super) fn stops_for_jumps(layer: &Layer, moves: Moves) -> Option<&Stops> {
    if moves.is_hexagonal() || layer.links.wrap != Wrap::None { None } else { layer.stops() }
}

fn check(layer: &Layer, Task { moves, algorithm, estimator, .. }: Task) -> Result<(), Error> {
    let (is_uniform, wraps) = (layer.terrain.is_uniform(), layer.links.wrap != Wrap::None);
    let invalid = |cause: &str| Err(Error::Invalid(cause.into()));
    let [moves_setting, algorithm_setting, wrap] = ["moves", "algorithm", "wrap"].map(Setting::new);
    Err(Error::Refused(match (moves, algorithm) {
        (_, Algorithm::Weighted(weight)) if !(1.0..f64::INFINITY).contains(&weight) => {
            return invalid(&format!("the weight is {weight}, but must be finite and at least 1"));
        }
        (Moves::Any, _) if !is_uniform => {
            return invalid(
                "any-angle paths need every open cell to cost 1; with terrain costs, use four or eight moves",
            );
        }
        (_, Algorithm::JumpPoint) if moves == Moves::Any || moves.is_hexagonal() => {
            return invalid("jump point search needs four or eight moves");
        }
        (_, Algorithm::JumpPoint) if !is_uniform => {
            return invalid("jump point search needs every open cell to cost 1; with terrain costs, use A*");
        }
        (_, Algorithm::JumpPoint) if wraps => {
            message![algorithm_setting.to("jps"), " cannot go with ", wrap, "; leave one out"]
        }
        (Moves::Any, _) if layer.links.has_leaps() => {
            let leaps = if wraps { wrap } else { Setting::new("links") };
            message![moves_setting.to("any"), " cannot go with ", leaps, "; use four or eight moves"]
        }
        _ if moves.is_hexagonal() && !matches!(estimator, Estimator::Auto | Estimator::Zero) => message![
            Setting::new("heuristic"),
            " measures squares; with hexagonal ",
            moves_setting,
            ", leave it out or use zero"
        ],
        _ => return Ok(()),
    }))
}
