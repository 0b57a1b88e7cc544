//! Among the cheapest paths, one with the fewest turns.
//!
//! A* from the goals, run on past the start, gives the cost that remains from every cell on a cheapest path. A second
//! search, over cells and headings, takes only the steps that keep to those costs, and counts turns.

use sunward_core::raw::tolerant;
use sunward_core::search::Searcher;

use super::layer::Layer;
use super::moves::{NOWHERE, Spot};
use super::path::Trail;
use super::plan::{Plan, Task};
use super::search::{Halt, Memory, Search};
use super::{Algorithm, Cell, Moves};
use crate::pool::Lease;
use crate::{Error, Meter, Query, Reason, problem};

/// A turn costs more than any number of steps. Counting steps too keeps a path from wandering over free cells.
const TURN: u64 = 1 << 32;
const STILL: (i32, i32) = (0, 0);
/// How far the first search goes beyond the least cost, which it sums in other units and another order.
const MARGIN: f64 = 1e-9;

/// `cost` is the least from `from` to any of `goals`.
pub(super) fn straightest(
    layer: &Layer,
    moves: Moves,
    (from, goals, cost): (Cell, &[Cell], f64),
    memory: Lease<Memory>,
    meter: &mut Meter,
) -> Result<Trail, Error> {
    let plan = Plan::new(layer, Task::by_cells(moves, Algorithm::AStar, from.into(), true))?;
    let plan = Plan { ends_at_target: false, ..plan };
    let mut search = Search::new(layer, plan, (goals, cost * (1.0 + MARGIN)), memory, &mut ());
    if let Halt::Stopped(reason, _) = search.advance(layer, meter, u64::MAX, &mut ())
        && reason != Reason::Cost
    {
        return Err(reason.into());
    }

    let (nodes, index) = (&search.memory.nodes, |spot| layer.bits.index(spot));
    // A state is a cell and the offset of the step into it, which after a link is none.
    let steps = problem::from_fn(|&(packed, arrival): &(u32, (i32, i32))| {
        let (spot, mut steps) = (Spot::unpacked(packed), Vec::with_capacity(3));
        let most = tolerant(nodes.get(index(spot)).cost);
        layer.each_step(spot, moves, false, |step| {
            if nodes.is_closed(index(step.to)) && nodes.get(index(step.to)).cost + step.units() <= most {
                let [from, to] = [0, i32::from(step.heading != NOWHERE)]
                    .map(|steps| moves.unstaggered(spot.moved(step.heading, steps)));
                let offset = (to.x - from.x, to.y - from.y);
                let turns = u64::from(arrival != offset && arrival != STILL && offset != STILL);
                steps.push(((step.to.packed(), offset), TURN * turns + 1));
            }
        });
        steps
    });
    let is_goal =
        |&(packed, _): &(u32, _)| nodes.get(index(Spot::unpacked(packed))).parent.packed() == packed;
    let query = Query::new(steps, (Spot::from(from).packed(), STILL), is_goal);
    let outcome = Searcher::new().search(query.limits(meter.remaining()))?;
    meter.expanded += outcome.stats().expanded;
    meter.generated += outcome.stats().generated;
    let cells = outcome.found()?.nodes.into_iter().map(|(packed, _)| Spot::unpacked(packed));
    Ok(Trail::of_cells(cells, layer, moves).unwrap_or_else(|| Trail::at(from.into())))
}
