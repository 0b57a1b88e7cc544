//! For the playground: searches that are recorded, and drawn for the viewer.

use sunward::graph::{GraphPath, Location};
use sunward::grid::{Algorithm, Estimator, GridPath, Moves};
use sunward::{Guarantee, Outcome};
use sunward_viz::{Drawing, Panel, Trace};
use wasm_bindgen::prelude::*;

use crate::answer::{Result, noted, outcome};
use crate::graph::{self, Graph, Weight, either};
use crate::grid::{self, Grid};
use crate::host;
use crate::puzzle::{self, Puzzle};
use crate::settings::Settings;

/// Two sums of the same costs differ by less.
const ROUNDING: f64 = 1e-9;

fn scene(drawing: &Drawing, outcomes: Vec<JsValue>) -> JsValue {
    let [markup, data] = drawing.scene();
    host::scene(&markup, &data, outcomes)
}

/// A panel for each search's options. One that is refused has its error in place of an outcome.
#[wasm_bindgen(js_name = gridScene)]
pub fn of_grid(grid: &Grid, ends: &[f64], titles: Vec<String>, searches: Vec<JsValue>) -> Result<JsValue> {
    let (ends, mut moves) = (grid::cells(ends)?, Moves::default());
    let (from, goals) = (ends.first().copied().unwrap_or_default(), ends.get(1..).unwrap_or_default());
    let route = || grid.0.route_to_any(from, goals.iter().copied());
    let mut search = |options: &JsValue| -> Result<(Panel<_, _>, JsValue)> {
        let mut request = grid::Request::new(options)?;
        moves = request.options.movement();
        let (ended, trace) = Trace::record(|observer| request.apply(route()).shortest_observed(observer));
        let ended = ended?;
        let answer = noted(outcome(ended.clone(), grid::path)?, &request.notes);
        let options = &mut request.options;
        (options.algorithm, options.heuristic, options.weight) = (Algorithm::Auto, Estimator::Auto, None);
        Ok((with_missed(ended, || request.apply(route()).shortest().ok()?.found().ok()).trace(trace), answer))
    };
    let panel = |(options, title): (&JsValue, String)| {
        let (panel, answer) = search(options).unwrap_or_else(|thrown| (Panel::new([]), thrown.0));
        (panel.title(title), answer)
    };
    let (panels, outcomes): (Vec<_>, _) = searches.iter().zip(titles).map(panel).unzip();
    Ok(scene(&Drawing::grid(&grid.0, from, goals, moves, &panels), outcomes))
}

/// An inexact search's path, and the shortest if that is shorter.
fn with_missed(
    ended: Outcome<GridPath, f64>,
    shortest: impl FnOnce() -> Option<GridPath>,
) -> Panel<sunward::grid::Cell, f64> {
    let is_exact = ended.guarantee() == Guarantee::Optimal;
    let found = ended.found().ok();
    let missed = found
        .as_ref()
        .filter(|_| !is_exact)
        .and_then(|found| shortest().filter(|best| best.cost < found.cost * (1.0 - ROUNDING)));
    Panel::new(found.into_iter().chain(missed)).labels(["", "the shorter path that it missed"])
}

fn listing<W: Weight>(
    graph: &sunward::Graph<W>,
    ends: [&JsValue; 2],
    options: &JsValue,
    layout: &[f64],
) -> Result<JsValue> {
    let request = graph::Request::new(graph, ends, options, true)?;
    let (ended, notes) = request.list()?;
    let paths: Vec<GraphPath<W>> = ended.clone().best_effort().unwrap_or_default();
    let trace = Trace::listing(request.listing(), paths.len().max(1));
    let layout = layout.as_chunks().0.split_first().map(|(size, centres)| (*size, centres.to_vec()));
    let drawing =
        Drawing::sketch(graph, request.ends.map(Location::node), Panel::new(paths).trace(trace), layout)?;
    let costs = |paths: Vec<GraphPath<W>>| {
        Ok(host::listing(paths.iter().map(|it| it.cost.to_f64().into()).collect()))
    };
    Ok(scene(&drawing, vec![noted(outcome(ended, costs)?, &notes)]))
}

/// `layout` is the sheet's size and then each node's centre, or empty. The outcome lists only costs.
#[wasm_bindgen(js_name = graphScene)]
pub fn of_graph(
    any: &Graph,
    from: &JsValue,
    to: &JsValue,
    options: &JsValue,
    layout: &[f64],
) -> Result<JsValue> {
    either!(any, graph => listing(graph, [from, to], options, layout))
}

#[wasm_bindgen(js_name = puzzleScene)]
pub fn of_puzzle(puzzle: &mut Puzzle, board: &str, options: &JsValue) -> Result<JsValue> {
    let limits = Settings::read(options, Settings::limits)?;
    let (solver, board) = puzzle.solver_for(board)?;
    let (ended, trace) = Trace::record(|observer| solver.solve_observed(&board, limits, observer));
    let ended = ended?;
    let answer = noted(outcome(ended.clone(), puzzle::solution)?, &solver.notes());
    Ok(scene(&Drawing::puzzle(&board, &[Panel::new(ended.best_effort()).trace(trace)]), vec![answer]))
}
