//! The test for pointless detours.

use sunward_core::raw::overshoots;

use crate::graph::bidirectional::Bidirectional;
use crate::graph::hierarchy::Heading;
use crate::graph::planner::Work;
use crate::graph::{Graph, GraphPath, NodeId};
use crate::{Cost, Error, Meter};

/// Every part of a route that costs up to this share of the shortest path is itself a shortest path.
const LOCALLY_SHORTEST: f64 = 0.2;

/// The walk comes with its ends' offsets, and `least` is the shortest path's cost.
/// `distance` is from the source, or backwards to the target.
pub(super) fn is_locally_shortest<W: Cost>(
    graph: &Graph<W>,
    (walk, [before, after]): (&GraphPath<W>, [W; 2]),
    least: W,
    mut distance: impl FnMut(Heading, NodeId) -> Option<W>,
    meter: &mut Meter,
) -> Result<bool, Error> {
    let running = walk.edges.iter().filter_map(|&edge| graph.weight_of(edge)).scan(before, |sum, weight| {
        *sum = sum.capped_plus(weight);
        Some(*sum)
    });
    let (nodes, costs) = (&walk.nodes, Vec::from_iter(std::iter::once(before).chain(running)));
    let total = costs[costs.len() - 1].capped_plus(after);
    let exceeds = |cost: W, least: Option<W>| least.is_none_or(|least| overshoots(cost, least, total));
    // A part that is not shortest must reach from before the shortest tail to beyond the shortest head.
    let positions: Vec<usize> = (0..nodes.len()).collect();
    let past_head =
        positions.partition_point(|&at| !exceeds(costs[at], distance(Heading::Forward, nodes[at])));
    let tail = positions
        .partition_point(|&at| exceeds(total.minus(costs[at]), distance(Heading::Backward, nodes[at])));
    let span = W::from_f64(least.to_f64() * LOCALLY_SHORTEST);
    // A part may also begin or end at any of the ends, with its offset.
    let (head_cost, before_tail) = (costs.get(past_head).copied(), tail.checked_sub(1));
    if head_cost.into_iter().chain(before_tail.map(|at| total.minus(costs[at]))).any(|cost| cost <= span) {
        return Ok(false);
    }
    let Some((head_cost, before_tail)) = head_cost.zip(before_tail) else { return Ok(true) };
    let end_from = |start: usize| costs.partition_point(|&cost| cost <= costs[start].capped_plus(span)) - 1;
    // Ranges of places at which a part may start. If the stretch that covers a range's parts is not shortest, a
    // part may still be, so the range is halved. That takes many searches, and is done only with an index.
    let mut ranges = vec![(costs.partition_point(|&cost| cost.capped_plus(span) < head_cost), before_tail)];
    let index = graph.plan(Work::Distance);
    while let Some((first, last)) = ranges.pop() {
        let end = end_from(last);
        if first > last || end < past_head {
            continue;
        }
        let ends = [nodes[first], nodes[end]];
        let direct = match index {
            Some(index) => index.distance(ends.map(|end| std::iter::once((end, W::ZERO))), meter)?,
            None => {
                let mut search = Bidirectional::new(graph, ends[0], ends[1]);
                search.run(graph, None, meter)?;
                search.cost()
            }
        };
        if exceeds(costs[end].minus(costs[first]), direct) {
            if index.is_none() || end_from(first) == end {
                return Ok(false);
            }
            // Most candidates fail, and the part in the middle is the likeliest to show it.
            let middle = first.midpoint(last);
            ranges.extend([(middle + 1, last), (first, middle), (middle, middle)]);
        }
    }
    Ok(true)
}
