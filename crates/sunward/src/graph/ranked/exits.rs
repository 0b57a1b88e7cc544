//! The best way out of a node of very many edges, by a search backwards from the target.
//!
//! On a wheel, nearly every spoke's best way to the target is back through the hub. Trying the spokes one by one would
//! take a search for each, where this finds the few that lead anywhere.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::tree::Tree;
use crate::graph::adjacency::Link;
use crate::{Cost, Reason};

/// It is first tried after this many of a place's sidetracks, and again at each doubling.
const FIRST_TRY: u32 = 32;
/// What it may read for each of those.
const LINKS_PER_SIDETRACK: usize = 32;

pub(super) enum Exit<W> {
    /// The best loopless way on is by this sidetrack, at this extra.
    Best {
        sidetrack: u32,
        extra: W,
    },
    None,
    /// The search would take too long.
    Unknown,
}

/// Whether it is time for a try, after so many sidetracks.
#[inline]
pub(super) fn is_due(tried: u32) -> bool {
    tried >= FIRST_TRY && tried.is_power_of_two()
}

/// Among the sidetracks of `hub` whose identities are `is_wanted`, for ways that avoid it and the places that are `is_barred`.
pub(super) fn best_exit<W: Cost>(
    tree: &mut Tree<W>,
    is_barred: impl Fn(u32) -> bool,
    (hub, tried): (u32, u32),
    is_wanted: impl Fn(u32) -> bool,
) -> Result<Exit<W>, Reason> {
    let (graph, target, hub_node) = (tree.graph.clone(), tree.target(), tree.node_at(hub));
    let (mut distances, mut queue) = (HashMap::default(), BinaryHeap::from([Reverse((0, target))]));
    let (mut links_left, mut best) = (LINKS_PER_SIDETRACK * tried as usize, None::<(W, Link<W>)>);
    distances.insert(target, W::ZERO);
    while let Some(Reverse((key, node))) = queue.pop() {
        let distance = distances[&node];
        if best.is_some_and(|(cost, _)| cost < distance) {
            break;
        } else if key != distance.key() {
            continue;
        }
        let Some(left) = links_left.checked_sub(graph.backward().links.of(node).len()) else {
            return Ok(Exit::Unknown);
        };
        links_left = left;
        tree.tick()?;
        for link in graph.backward().of(node) {
            let (through, onward) = (distance.capped_plus(link.weight), Link { node, ..link });
            if link.node == hub_node {
                let order = |cost: W, link: Link<W>| (cost.key(), link.weight.key(), link.edge);
                if tree.is_sidetrack(hub, onward)
                    && is_wanted(tree.identity(node, link.edge))
                    && best.is_none_or(|(cost, other)| order(through, onward) < order(cost, other))
                {
                    best = Some((through, onward));
                }
            } else if !is_barred(tree.place_if_any(link.node))
                && distances.get(&link.node).is_none_or(|&known| through < known)
            {
                distances.insert(link.node, through);
                queue.push(Reverse((through.key(), link.node)));
            }
        }
    }
    let Some((cost, link)) = best else { return Ok(Exit::None) };
    let extra = cost.minus(tree.places[hub as usize].distance);
    Ok(tree.copy_of_sidetrack(hub, link)?.map_or(Exit::Unknown, |sidetrack| Exit::Best { sidetrack, extra }))
}
