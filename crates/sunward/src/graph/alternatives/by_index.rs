//! Candidates from a hierarchy: the important nodes around the shortest path.
//!
//! If routes through one such *via node* are too few, it tries routes through two. Those keep one end of a route that
//! was direct but overlapped too much, and take another way for the rest.

use std::cmp::Reverse;
use std::sync::Arc;

use super::choice::{Choice, Rivals, Verdict};
use crate::graph::hierarchy::{Heading, Hierarchy, Potential};
use crate::graph::shortest::with_offsets;
use crate::graph::{GraphPath, NodeId};
use crate::{Cost, Error, Path};
use sunward_core::raw::overshoots;

/// How widely one pass looks.
struct Breadth {
    /// So many of the highest ranks are candidates wherever they lie.
    top_ranks: usize,
    plateaus: usize,
    /// Routes whose ends are tried with a second via node, and the plateaus that are looked at for each end.
    first_routes: usize,
    second_plateaus: usize,
}

/// Most queries end in the first.
const PASSES: [Breadth; 3] = [
    Breadth { top_ranks: 1024, plateaus: 48, first_routes: 0, second_plateaus: 0 },
    Breadth { top_ranks: 2048, plateaus: 96, first_routes: 8, second_plateaus: 24 },
    Breadth { top_ranks: 32768, plateaus: 256, first_routes: 16, second_plateaus: 32 },
];
/// The ranks above so many places along the shortest path are candidates too.
const PLACES: usize = 48;
/// Equal costs can make several plateaus look like one, so it may give this many routes.
const ROUTES_PER_PLATEAU: usize = 6;

#[derive(Clone, Copy)]
struct Via<W> {
    total: W,
    from_start: W,
    rank: u32,
}

/// Distances from one node and to another.
struct Between<'a, W: Cost> {
    before: &'a mut Potential<W>,
    after: &'a mut Potential<W>,
}

impl<W: Cost> Between<'_, W> {
    /// The ranks through which the way costs no more than `ceiling`, cheapest first.
    fn vias(&mut self, ranks: &[u32], ceiling: W, choice: &mut Choice<'_, W>) -> Result<Vec<Via<W>>, Error> {
        let mut vias = Vec::new();
        for (index, &rank) in ranks.iter().enumerate() {
            if index.is_multiple_of(1024) {
                choice.meter.check(choice.bytes() + size_of_val(&vias[..]))?;
            }
            if let Some(from_start) = self.before.of_rank(rank).filter(|&cost| cost <= ceiling)
                && let Some(total) = self.after.of_rank(rank).map(|rest| rest.capped_plus(from_start))
                && total <= ceiling
            {
                vias.push(Via { total, from_start, rank });
            }
        }
        vias.sort_unstable_by_key(|via| (via.total.key(), via.from_start.key(), via.rank));
        Ok(vias)
    }

    fn walk(&mut self, rank: u32, choice: &Choice<'_, W>) -> Result<GraphPath<W>, Error> {
        self.before.walk_via(choice.graph, rank, self.after)
    }

    fn distance(&mut self, heading: Heading, node: NodeId) -> Option<W> {
        if heading == Heading::Forward { self.before.of_node(node.0) } else { self.after.of_node(node.0) }
    }
}

/// The longest plateaus, cheapest first. The nodes of one all have the same total.
fn longest_plateaus<W: Cost>(vias: &[Via<W>], count: usize) -> Vec<&[Via<W>]> {
    let mut plateaus: Vec<&[Via<W>]> = vias.chunk_by(|a, b| !overshoots(b.total, a.total, W::ZERO)).collect();
    plateaus.sort_by_cached_key(|plateau| {
        let distances = plateau.iter().map(|via| via.from_start.key());
        let ends = distances.clone().max().zip(distances.min());
        let length = ends.map(|(far, near)| W::from_key(far).minus(W::from_key(near)).key());
        Reverse((length, plateau.iter().map(|via| via.rank).max()))
    });
    plateaus.truncate(count);
    plateaus.sort_by_key(|plateau| plateau[0].total.key());
    plateaus
}

/// A route through one via node, and the ranks on its plateau.
struct FirstRoute<W> {
    walk: GraphPath<W>,
    plateau: Vec<u32>,
}

pub(super) fn propose<W: Cost>(choice: &mut Choice<'_, W>, index: &Arc<Hierarchy<W>>) -> Result<(), Error> {
    let [source, target] = choice.ends.clone();
    let mut before = Potential::of_ends(index, source, Heading::Backward, &mut choice.meter)?;
    let mut after = Potential::of_ends(index, target, Heading::Forward, &mut choice.meter)?;
    let nodes = &choice.shortest().nodes;
    nodes.iter().step_by(nodes.len().div_ceil(PLACES)).for_each(|node| _ = before.of_node(node.0));
    let mut whole = Between { before: &mut before, after: &mut after };
    for breadth in &PASSES {
        if !choice.is_complete() {
            pass(breadth, index, &mut whole, choice)?;
        }
    }
    Ok(())
}

fn pass<W: Cost>(
    breadth: &Breadth,
    index: &Arc<Hierarchy<W>>,
    whole: &mut Between<'_, W>,
    choice: &mut Choice<'_, W>,
) -> Result<(), Error> {
    let count = index.node_count();
    (count.saturating_sub(breadth.top_ranks) as u32..count as u32)
        .rev()
        .for_each(|rank| _ = whole.before.of_rank(rank));
    let ranks = whole.before.known().to_vec();
    let vias = whole.vias(&ranks, choice.ceiling, choice)?;

    let mut routes = Vec::new();
    for plateau in longest_plateaus(&vias, choice.patience(breadth.plateaus)) {
        let mut untried: Vec<u32> = plateau.iter().map(|via| via.rank).collect();
        for _ in 0..choice.patience(ROUTES_PER_PLATEAU) {
            let Some(rank) = untried.pop().filter(|_| !choice.is_complete()) else { break };
            choice.meter.check_memory(choice.bytes() + routes.len() * 8 * choice.shortest().edges.len())?;
            let (walk, mut plateau) = (whole.walk(rank, choice)?, vec![rank]);
            if !untried.is_empty() {
                let mut unmet: foldhash::HashSet<u32> = untried.iter().copied().collect();
                walk.nodes.iter().for_each(|node| _ = unmet.remove(&index.rank_of(node.0)));
                plateau.extend(untried.extract_if(.., |rank| !unmet.contains(rank)));
            }
            let verdict =
                choice.consider(&walk, Rivals::Chosen, |heading, node| whole.distance(heading, node))?;
            if verdict != Verdict::Rejected && breadth.first_routes > 0 {
                routes.push(FirstRoute { walk, plateau });
            }
        }
    }

    let mut direct = Vec::new();
    for route in routes {
        if choice.is_complete() {
            return Ok(());
        }
        if choice.is_direct(&route.walk, |heading, node| whole.distance(heading, node))? {
            choice.consider(&route.walk, Rivals::Shortest, |heading, node| whole.distance(heading, node))?;
            direct.push(route);
        }
    }
    direct.sort_by_cached_key(|route| choice.overlap(&route.walk).to_bits());
    let ranks = Vec::from_iter(vias.iter().map(|via| via.rank));
    for route in direct.iter().take(choice.patience(breadth.first_routes)) {
        for kept in [Heading::Forward, Heading::Backward] {
            if !choice.is_complete() {
                vary(route, kept, (index, &ranks, breadth.second_plateaus), whole, choice)?;
            }
        }
    }
    Ok(())
}

/// Keeps the route from its source, or if `kept` is backward to its target, as far as the other end of its plateau. For
/// the rest it tries ways through `ranks`, on up to so many plateaus.
fn vary<W: Cost>(
    FirstRoute { walk, plateau }: &FirstRoute<W>,
    kept: Heading,
    (index, ranks, plateaus): (&Arc<Hierarchy<W>>, &[u32], usize),
    whole: &mut Between<'_, W>,
    choice: &mut Choice<'_, W>,
) -> Result<(), Error> {
    let mut positions =
        (0..walk.nodes.len()).filter(|&at| plateau.contains(&index.rank_of(walk.nodes[at].0)));
    let Some(pivot) = (if kept == Heading::Forward { positions.next_back() } else { positions.next() })
    else {
        return Ok(());
    };
    let Some(spent) = whole.distance(kept, walk.nodes[pivot]) else { return Ok(()) };
    let mut from_pivot = Potential::new(index, walk.nodes[pivot], kept.opposite(), &mut choice.meter)?;
    let mut rest = match kept {
        Heading::Forward => Between { before: &mut from_pivot, after: &mut *whole.after },
        Heading::Backward => Between { before: &mut *whole.before, after: &mut from_pivot },
    };
    let vias = rest.vias(ranks, choice.ceiling.minus(spent), choice)?;
    let mut walks = Vec::new();
    for plateau in longest_plateaus(&vias, choice.patience(plateaus)) {
        let other = rest.walk(plateau[0].rank, choice)?;
        let (nodes, edges) = match kept {
            Heading::Forward => ([&walk.nodes[..pivot], &other.nodes], [&walk.edges[..pivot], &other.edges]),
            Heading::Backward => {
                ([&other.nodes, &walk.nodes[pivot + 1..]], [&other.edges, &walk.edges[pivot..]])
            }
        };
        let walk = choice.graph.recosted(Path::new(W::ZERO, nodes.concat(), edges.concat()));
        walks.push(with_offsets(walk, choice.ends));
    }
    for walk in walks {
        if walk.cost <= choice.ceiling && !choice.is_complete() {
            choice.consider(&walk, Rivals::Shortest, |heading, node| whole.distance(heading, node))?;
        }
    }
    Ok(())
}
