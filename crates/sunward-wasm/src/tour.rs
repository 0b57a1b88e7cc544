//! Tours of points, of a matrix's stops, and of a graph's nodes.

use sunward::graph::{GraphPath, Surface};
use sunward::options::{Choice, TourOptions};
use sunward::tour::{Stops, Tour, TourQuery};
use sunward::{Cost, Limits};
use wasm_bindgen::prelude::*;

use crate::answer::{Result, Thrown, exact, noted, outcome};
use crate::graph::{self, Graph, are_integers, either};
use crate::host::{self, Namer};
use crate::settings::Settings;

type Request = (TourOptions, Limits);

fn request(given: &mut Settings) -> Result<Request> {
    let mut options = TourOptions::default();
    options.start = given.whole("start")?;
    options.end = given.whole("end")?;
    options.open = given.switch("open")?;
    options.method = given.choice("method")?.unwrap_or(options.method);
    options.seed = given.whole("seed")?.unwrap_or(options.seed);
    let most = given.amount("max_expansions")?.filter(|most| most.is_finite()).map(|most| most as u64);
    let steps = given.whole("steps")?.into_iter().chain(most).min();
    Ok((options, steps.into_iter().fold(given.limits()?, Limits::expansions)))
}

fn solve<W: Cost>(
    query: TourQuery<W>,
    (options, limits): Request,
    path: impl Fn(&GraphPath<W>) -> Result<JsValue>,
) -> Result<JsValue> {
    let query = options.apply(query).limits(limits);
    let convert = |tour: Tour<W>| {
        let order = Vec::from_iter(tour.order.iter().map(|&stop| stop as u32));
        let path = tour.path.as_ref().map_or(Ok(JsValue::UNDEFINED), &path)?;
        Ok(host::tour(
            exact(tour.cost)?,
            &order,
            tour.is_closed,
            tour.method.name().unwrap_or_default(),
            path,
        ))
    };
    Ok(noted(outcome(query.solve()?, convert)?, &query.notes()))
}

fn of_stops<W: Cost>(stops: &Stops<W>, request: Request) -> Result<JsValue> {
    solve(stops.tour(), request, |_| Ok(JsValue::UNDEFINED))
}

#[wasm_bindgen(js_name = tourOfPoints)]
pub fn of_points(numbers: &[f64], options: &JsValue) -> Result<JsValue> {
    let (request, are_degrees) =
        Settings::read(options, |given| Ok((request(given)?, given.switch("degrees")?)))?;
    let (points, []) = numbers.as_chunks() else {
        return Err(Thrown::invalid("the last point has no y; give x and y for each"));
    };
    of_stops(
        &Stops::at(if are_degrees { Surface::Earth } else { Surface::Plane }, points.iter().copied())?,
        request,
    )
}

#[wasm_bindgen(js_name = tourOfMatrix)]
pub fn of_matrix(costs: &[f64], options: &JsValue) -> Result<JsValue> {
    let (request, count) = (Settings::read(options, request)?, costs.len().isqrt());
    if count * count != costs.len() {
        return Err(Thrown::invalid(format!("a matrix of {} costs is not square", costs.len())));
    }
    let cost = |from: usize, to: usize| Some(costs[from * count + to]).filter(|&cost| cost != f64::INFINITY);
    let legs =
        (0..costs.len()).filter(|at| at % (count + 1) != 0).filter_map(|at| cost(at / count, at % count));
    if are_integers(legs)? {
        of_stops(&Stops::from_fn(count, |from, to| cost(from, to).map(|cost| cost as u64))?, request)
    } else {
        of_stops(&Stops::from_fn(count, cost)?, request)
    }
}

#[wasm_bindgen(js_name = tourOnGraph)]
pub fn on_graph(any: &Graph, namer: &Namer, stops: Vec<JsValue>, options: &JsValue) -> Result<JsValue> {
    let (request, mut notes) = (Settings::read(options, request)?, Vec::new());
    either!(any, graph => {
        let stops = stops.iter().map(|stop| graph::place(graph, stop, &mut notes)).collect::<Result<Vec<_>>>()?;
        Ok(noted(solve(graph.tour(&stops), request, |path| graph::path(graph, namer, path))?, &notes))
    })
}
