//! Ruling out all of one path's hopeless forks at once.
//!
//! Where many forks lead into regions with no way to the target, as beside a divided road, their spur
//! searches would take quadratic time between them. Once a path's have wasted as much time as a flood of the
//! whole graph takes, one backward sweep tells for all of them.

use foldhash::HashMap;

use super::spur::Fork;
use super::tree::Tree;
use crate::graph::NONE;
use crate::{Cost, Reason};

/// A flood passes about this many nodes or edges in the time of one expansion of a spur search.
pub(super) const FLOOD_SPEED: usize = 32;
/// A sweep checks the limits after this many nodes.
const NODES_PER_CHECK: usize = 4096;

#[derive(Debug)]
struct Sweep {
    /// A bit for each edge that leaves the path for a node with a way on.
    live_edges: Vec<u64>,
    has_live_fork: bool,
}

#[derive(Debug, Default)]
pub(super) struct DeadForks {
    /// By detour.
    wasted: HashMap<u32, usize>,
    sweeps: HashMap<u32, Sweep>,
    sweep_bytes: usize,
}

impl DeadForks {
    pub fn bytes(&self) -> usize {
        32 * self.wasted.len() + self.sweep_bytes
    }

    #[inline]
    fn sweep_of(&self, detour: u32) -> Option<&Sweep> {
        if self.sweeps.is_empty() { None } else { self.sweeps.get(&detour) }
    }

    #[inline]
    pub fn contains<W: Cost>(&self, tree: &Tree<W>, fork: Fork) -> bool {
        let known = self.sweep_of(fork.detour).zip(tree.sidetracks.get(fork.sidetrack as usize));
        known.is_some_and(|(sweep, side)| {
            sweep.live_edges[side.edge as usize / 64] >> (side.edge % 64) & 1 == 0
        })
    }

    #[inline]
    pub fn contains_all(&self, detour: u32) -> bool {
        self.sweep_of(detour).is_some_and(|sweep| !sweep.has_live_fork)
    }

    /// Notes a spur search off `detour` that found nothing.
    pub fn charge<W: Cost>(&mut self, tree: &Tree<W>, detour: u32, work: u32) -> Result<(), Reason> {
        let wasted = self.wasted.entry(detour).or_default();
        *wasted += work as usize;
        if *wasted * FLOOD_SPEED > tree.graph.node_count() + tree.graph.edges().len()
            && self.sweep_of(detour).is_none()
        {
            let live_edges = live_edges(tree, detour)?;
            self.sweep_bytes += 64 + size_of_val(&live_edges[..]);
            self.sweeps.insert(
                detour,
                Sweep { has_live_fork: has_live_fork(tree, detour, &live_edges), live_edges },
            );
        }
        Ok(())
    }
}

/// Frees the path's nodes from the last to the first, and each time floods backwards from the freed one. Its forks all
/// lie after its last sidetrack, so that is where the sweep ends.
fn live_edges<W: Cost>(tree: &Tree<W>, detour: u32) -> Result<Vec<u64>, Reason> {
    #[derive(Clone, Copy, PartialEq)]
    enum Mark {
        Unknown,
        OnPrefix,
        ReachesTarget,
    }
    let (graph, mut marks) = (&tree.graph, vec![Mark::Unknown; tree.graph.node_count()]);
    for (from, to, _) in tree.stretches(detour, NONE) {
        tree.runs(from, to)
            .flatten()
            .for_each(|place| marks[tree.node_at(place as u32) as usize] = Mark::OnPrefix);
    }
    let (mut live, mut flood, mut flooded) =
        (vec![0u64; graph.edges().len().div_ceil(64)], Vec::new(), 0usize);
    let runs = Vec::from_iter(tree.runs(tree.entry_of(detour), NONE));
    for place in runs.into_iter().flatten().rev() {
        let node = tree.node_at(place as u32);
        for link in graph.forward().of(node).filter(|link| marks[link.node as usize] == Mark::ReachesTarget) {
            live[link.edge as usize / 64] |= 1 << (link.edge % 64);
        }
        marks[node as usize] = Mark::ReachesTarget;
        flood.push(node);
        while let Some(node) = flood.pop() {
            flooded += 1;
            if flooded.is_multiple_of(NODES_PER_CHECK) {
                tree.meter.interruption()?;
            }
            for link in graph.backward().of(node) {
                if marks[link.node as usize] == Mark::Unknown {
                    marks[link.node as usize] = Mark::ReachesTarget;
                    flood.push(link.node);
                }
            }
        }
    }
    Ok(live)
}

/// Whether a path's last stretch has a live edge that is not its own.
fn has_live_fork<W: Cost>(tree: &Tree<W>, detour: u32, live_edges: &[u64]) -> bool {
    let live: u64 = live_edges.iter().map(|word| u64::from(word.count_ones())).sum();
    let places: usize = tree.runs(tree.entry_of(detour), NONE).map(|run| run.len()).sum();
    live >= places as u64
}
