//! `sunward._native`: the engine with nodes as numbers and results as tuples. The package's Python half gives
//! them names and documentation.

mod batch;
mod bound;
mod convert;
mod costs;
mod draw;
mod files;
mod frames;
mod graph;
mod grid;
mod interrupt;
mod limits;
mod networkx;
mod notes;
mod operators;
mod optimize;
mod options;
mod outcome;
mod problem;
mod puzzle;
mod search;
mod state;
mod tour;
mod watch;

// The GIL keeps other threads off NumPy's arrays and NetworkX's dictionaries while they are read, and orders the
// counts in `interrupt`. PyO3 declares a module free of it unless told otherwise.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::draw::Drawing;
    #[pymodule_export]
    use super::frames::named_columns;
    #[pymodule_export]
    use super::graph::batches::{batch_alternatives, batch_paths};
    #[pymodule_export]
    use super::graph::centrality::{betweenness, distances, fill_rows};
    #[pymodule_export]
    use super::graph::conditions::{disjoint, least_totals, total};
    #[pymodule_export]
    use super::graph::reach::{Dag, Reach};
    #[pymodule_export]
    use super::graph::roads::{itinerary, line_along, locate, road_edges, with_points, with_shapes};
    #[pymodule_export]
    use super::graph::turns::{load, trips, with_turns};
    #[pymodule_export]
    use super::graph::weights::{column, column_names, with_column, with_weights};
    #[pymodule_export]
    use super::graph::{Graph, Paths};
    #[pymodule_export]
    use super::grid::{Field, Grid, Run, cell_of, check_grid_size};
    #[pymodule_export]
    use super::interrupt::stop_other_threads;
    #[pymodule_export]
    use super::limits::Cancel;
    #[pymodule_export]
    use super::networkx::{Snapshot, has_odd_weight};
    #[pymodule_export]
    use super::operators::{cross_permutations, vary_bits, vary_permutation, vary_reals};
    #[pymodule_export]
    use super::optimize::{anneal, ants, genetic};
    #[pymodule_export]
    use super::problem::Adjacency;
    #[pymodule_export]
    use super::puzzle::{Puzzle, parse_board};
    #[pymodule_export]
    use super::search::explore::{optimal_dag, visits};
    #[pymodule_export]
    use super::search::{Solutions, audit, list_solutions, search};
    #[pymodule_export]
    use super::tour::{Stops, Tour};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const ATTRIBUTION: &str = sunward::graph::Roads::ATTRIBUTION;

    #[pymodule_export]
    const MAX_CELL_COST: f64 = sunward::grid::MAX_CELL_COST;

    /// Runs the `sunward` command, and returns its exit status.
    #[pyfunction]
    fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| sunward_cli::run(arguments))
    }
}
