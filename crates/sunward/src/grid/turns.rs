//! Among the cheapest paths, one with the fewest turns.
//!
//! A* from the goals, run on past the start, gives the cost that remains from every cell on a cheapest path. A second
//! search, over cells and headings, takes only the steps that keep to those costs, and counts turns.

use sunward_core::raw::tolerant;
use sunward_core::search::Searcher;

use super::layer::Layer;
use super::moves::{DIAGONAL, Heading, NOWHERE, STRAIGHT, Spot, each_bit};
use super::plan::Plan;
use super::search::{Halt, Memory, Search};
use super::{Algorithm, Cell, Estimator, Moves};
use crate::pool::Lease;
use crate::{Error, Meter, Query, Reason, problem};

/// A turn costs more than any number of steps. Counting steps too keeps a path from wandering over free cells.
const TURN: u64 = 1 << 32;
/// How far the first search goes beyond the least cost, which it sums in other units and another order.
const MARGIN: f64 = 1e-9;

/// Every cell of the path. `cost` is the least from `from` to any of `goals`.
pub(super) fn straightest(
    layer: &Layer,
    moves: Moves,
    (from, goals, cost): (Cell, &[Cell], f64),
    memory: Lease<Memory>,
    meter: &mut Meter,
) -> Result<Vec<Spot>, Error> {
    let plan = Plan::new(layer, (moves, Algorithm::AStar, Estimator::Auto), from.into(), true)?;
    let plan = Plan { ends_at_target: false, ..plan };
    let mut search = Search::new(layer, plan, (goals, cost * (1.0 + MARGIN)), memory, &mut ());
    if let Halt::Stopped(reason, _) = search.advance(layer, meter, u64::MAX, &mut ())
        && reason != Reason::Cost
    {
        return Err(reason.into());
    }

    let (nodes, index) = (&search.memory.nodes, |spot| layer.bits.index(spot));
    let steps = problem::from_fn(|&(packed, arrival): &(u32, Heading)| {
        let spot = Spot::unpacked(packed);
        let most = tolerant(nodes.get(index(spot)).cost);
        each_bit(moves.legal(layer.bits.around(spot))).filter_map(move |heading| {
            let next = spot.moved(heading, 1);
            let step = layer.terrain.cost(index(next)) * if heading < 4 { STRAIGHT } else { DIAGONAL };
            let is_cheapest = nodes.is_closed(index(next)) && nodes.get(index(next)).cost + step <= most;
            let turns = u64::from(arrival != heading && arrival != NOWHERE);
            is_cheapest.then_some(((next.packed(), heading), TURN * turns + 1))
        })
    });
    let is_goal =
        |&(packed, _): &(u32, Heading)| nodes.get(index(Spot::unpacked(packed))).parent.packed() == packed;
    let query = Query::new(steps, (Spot::from(from).packed(), NOWHERE), is_goal);
    let outcome = Searcher::new().search(query.limits(meter.remaining()))?;
    meter.expanded += outcome.stats().expanded;
    meter.generated += outcome.stats().generated;
    Ok(outcome.found()?.nodes.into_iter().map(|(packed, _)| Spot::unpacked(packed)).collect())
}
