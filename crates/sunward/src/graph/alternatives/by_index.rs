//! Candidates from a hierarchy: the important nodes around the shortest path.

use std::cmp::Reverse;
use std::sync::Arc;

use super::Choice;
use crate::graph::hierarchy::{Heading, Hierarchy, Potential};
use crate::{Cost, Error};
use sunward_core::raw::overshoots;

/// So many of the highest ranks are candidates wherever they lie.
const TOP_RANKS: usize = 4096;
/// As are the ranks above so many places along the shortest path.
const PLACES: usize = 48;
/// Plateaus that are looked at, and the most routes from each. Equal costs can make several look like one.
const PLATEAUS: usize = 96;
const ROUTES_PER_PLATEAU: usize = 6;

#[derive(Clone, Copy)]
struct Via<W> {
    total: W,
    from_source: W,
    rank: u32,
}

pub(super) fn propose<W: Cost>(choice: &mut Choice<'_, W>, index: &Arc<Hierarchy<W>>) -> Result<(), Error> {
    let [source, target] = choice.ends();
    let mut before = Potential::new(index, source, Heading::Backward, &mut choice.meter)?;
    let mut after = Potential::new(index, target, Heading::Forward, &mut choice.meter)?;
    let (count, nodes) = (index.node_count(), &choice.shortest().nodes);
    let along = nodes.iter().step_by(nodes.len().div_ceil(PLACES)).map(|node| index.rank_of(node.0));
    (count.saturating_sub(TOP_RANKS) as u32..count as u32)
        .rev()
        .chain(along)
        .for_each(|rank| _ = before.of_rank(rank));

    let mut vias = Vec::new();
    for (index, rank) in before.known().to_vec().into_iter().enumerate() {
        if index.is_multiple_of(1024) {
            choice.meter.check(size_of_val(&vias[..]))?;
        }
        if let Some(from_source) = before.of_rank(rank).filter(|&cost| cost <= choice.ceiling)
            && let Some(total) = after.of_rank(rank).map(|rest| rest.capped_plus(from_source))
            && total <= choice.ceiling
        {
            vias.push(Via { total, from_source, rank });
        }
    }
    vias.sort_unstable_by_key(|via| (via.total.key(), via.rank));
    // The nodes of one plateau all have the same total.
    let mut plateaus: Vec<&[Via<W>]> = vias.chunk_by(|a, b| !overshoots(b.total, a.total, W::ZERO)).collect();
    plateaus.sort_by_cached_key(|plateau| {
        let distances = plateau.iter().map(|via| via.from_source.key());
        let ends = distances.clone().max().zip(distances.min());
        let length = ends.map(|(far, near)| W::from_key(far).minus(W::from_key(near)).key());
        Reverse((length, plateau[0].rank))
    });
    plateaus.truncate(choice.patience(PLATEAUS));
    plateaus.sort_by_key(|plateau| plateau[0].total.key());

    for plateau in plateaus {
        let mut untried: Vec<u32> = plateau.iter().map(|via| via.rank).collect();
        for _ in 0..choice.patience(ROUTES_PER_PLATEAU) {
            let Some(rank) = untried.pop().filter(|_| !choice.is_complete()) else { break };
            let walk = before.walk_via(choice.graph, rank, &mut after)?;
            if !untried.is_empty() {
                let met: foldhash::HashSet<u32> =
                    walk.nodes.iter().map(|node| index.rank_of(node.0)).collect();
                untried.retain(|rank| !met.contains(rank));
            }
            choice.consider(walk, |heading, node| match heading {
                Heading::Forward => before.of_node(node.0),
                Heading::Backward => after.of_node(node.0),
            })?;
        }
    }
    Ok(())
}
