//! A grid search's options.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use sunward::grid::{Algorithm, Estimator, Moves, Route};

use crate::convert::{choice, finite_ceiling};

pub const MOVES: [(&str, Moves); 5] = [
    ("4", Moves::Four),
    ("avoid", Moves::Eight),
    ("cut", Moves::EightCutting),
    ("squeeze", Moves::EightSqueezing),
    ("any", Moves::Any),
];
const HEURISTICS: [(&str, Estimator); 6] = [
    ("auto", Estimator::Auto),
    ("manhattan", Estimator::Manhattan),
    ("octile", Estimator::Octile),
    ("euclidean", Estimator::Euclidean),
    ("chebyshev", Estimator::Chebyshev),
    ("zero", Estimator::Zero),
];

/// Moves, agent size, algorithm, its weight, heuristic, cost ceiling, waypoints and closest.
pub type Arguments = (PyBackedStr, u32, PyBackedStr, f64, PyBackedStr, Option<Py<PyAny>>, bool, bool);

/// Returns what sets these options on a route.
pub fn options(arguments: Arguments) -> PyResult<impl Fn(Route<'_>) -> Route<'_> + Sync + Send> {
    let (moves, agent_size, algorithm, weight, heuristic, max_cost, waypoints, closest) = arguments;
    let algorithms = [
        ("auto", Algorithm::Auto),
        ("bfs", Algorithm::BreadthFirst),
        ("dfs", Algorithm::DepthFirst),
        ("dijkstra", Algorithm::Dijkstra),
        ("greedy", Algorithm::Greedy),
        ("astar", Algorithm::AStar),
        ("weighted", Algorithm::Weighted(weight)),
        ("jps", Algorithm::JumpPoint),
    ];
    let (moves, algorithm) =
        (choice("moves", &moves, &MOVES)?, choice("algorithm", &algorithm, &algorithms)?);
    let heuristic = choice("heuristic", &heuristic, &HEURISTICS)?;
    let max_cost = Python::attach(|py| finite_ceiling(max_cost.map(|it| it.into_bound(py)).as_ref()))?;
    fn typed(
        set: impl Fn(Route<'_>) -> Route<'_> + Sync + Send,
    ) -> impl Fn(Route<'_>) -> Route<'_> + Sync + Send {
        set
    }
    Ok(typed(move |route| {
        let route = route.moves(moves).agent_size(agent_size).algorithm(algorithm).heuristic(heuristic);
        max_cost.into_iter().fold(route.waypoints(waypoints).or_closest(closest), Route::max_cost)
    }))
}
