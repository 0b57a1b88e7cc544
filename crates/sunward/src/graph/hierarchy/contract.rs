//! Building a hierarchy, in rounds that each contract many nodes which share no arc.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::remaining::{Arc, Remaining, Rows};
use super::witness::{LONGEST_ROW, Witnesses};
use super::{Parts, layout};
use crate::Meter;
use crate::graph::adjacency::{Adjacency, Link};
use crate::graph::{Graph, NONE};
use crate::pool::{Lease, Pool};
use crate::{Cost, Error, Limits, Reason};

/// Half of the pieces are left for shortcuts.
pub(super) const MOST_EDGES: usize = 1 << 30;
/// Edges and shortcuts together, so that pieces fit in 32 bits.
pub(super) const MOST_PIECES: usize = (1 << 31) - 1;
/// A node with more pairs of arcs than this is not contracted.
const MOST_PAIRS: usize = 1 << 16;
/// The priority of such a node.
const NEVER: u32 = u32::MAX;
/// Contraction ends after looking at this many arcs for each that the graph has.
const WORK_PER_ARC: usize = 1500;
/// What a round holds for each remaining node: two copies of its `Node`, its label in a witness search, and its
/// place in the lists that renumber it. Further threads' labels are left out, so that a limit stops any
/// number of threads alike.
const BYTES_PER_NODE: usize = 64;

#[derive(Clone, Copy, Debug)]
struct Node {
    original: u32,
    /// The longest chain of contracted nodes beneath it.
    level: u32,
    priority: u32,
    is_stale: bool,
}

impl Node {
    /// Lower goes first. Ties are broken by a scramble, since a chain in numerical order would otherwise
    /// lose one node a round.
    fn order(&self) -> u64 {
        u64::from(self.priority) << 32 | u64::from(self.original.wrapping_mul(0x9e37_79b1))
    }
}

struct Builder<W> {
    graph: Remaining<W>,
    nodes: Vec<Node>,
    searches: Pool<Witnesses<W>>,
    work: usize,
    edge_count: usize,
    shortcuts: Vec<[u32; 2]>,
    /// How many edges each shortcut stands for.
    lengths: Vec<u32>,
    /// The original nodes by rank, and their links in each direction, which name original nodes until the end.
    ranked: Vec<u32>,
    rows: [(Vec<u32>, Vec<Link<W>>); 2],
}

pub(super) fn build<W: Cost>(
    graph: &Graph<W>,
    effort: usize,
    limits: Limits,
    mut progress: impl FnMut(f64),
) -> Result<Parts<W>, Error> {
    if graph.edges().len() > MOST_EDGES {
        return Err(Error::Invalid("a graph of more than 2³⁰ edges cannot be prepared".into()));
    }
    let mut meter = Meter::start(limits);
    meter.check(Remaining::bytes_for(graph) + graph.node_count() * BYTES_PER_NODE)?;
    let (count, (remaining, twins)) = (graph.node_count(), Remaining::new(graph));
    let node = |original| Node { original, level: 0, priority: 0, is_stale: true };
    let mut builder = Builder {
        graph: remaining,
        nodes: (0..count as u32).map(node).collect(),
        searches: Pool::default(),
        work: 0,
        edge_count: graph.edges().len(),
        shortcuts: Vec::new(),
        lengths: Vec::new(),
        ranked: Vec::with_capacity(count),
        rows: [(); 2].map(|()| (vec![0], Vec::new())),
    };
    let mut fewest_arcs = builder.graph.outgoing.arc_count();
    let budget = (effort * WORK_PER_ARC).saturating_mul(fewest_arcs + 10_000);
    loop {
        let arcs = builder.graph.outgoing.arc_count();
        meter.check(builder.bytes())?;
        fewest_arcs = fewest_arcs.min(arcs);
        // Where there is a hierarchy to find, the graph keeps shrinking.
        if arcs > fewest_arcs + fewest_arcs / 4 + 1000 || builder.work + builder.work_ahead(arcs) > budget {
            break;
        }
        builder.update_priorities(&meter)?;
        let chosen = builder.choose();
        let contracted = builder.contract(&chosen, &meter)?;
        if contracted == 0 {
            break;
        }
        meter.expanded += contracted as u64;
        // Each halving of the graph takes about as long as the one before.
        progress(1.0 - ((builder.nodes.len() + 2) as f64).ln() / ((count + 2) as f64).ln());
    }
    meter.check_memory(builder.bytes_to_finish())?;
    let parts = builder.finish(twins);
    progress(1.0);
    Ok(parts)
}

impl<W: Cost> Builder<W> {
    /// In its round, a shortcut is held as a pair of arcs and as an arc with its tail, and at each end both
    /// in the list of added arcs and in the next graph.
    const BYTES_PER_NEW_SHORTCUT: usize = 8 * size_of::<Arc<W>>();

    /// The memory of the hierarchy so far.
    fn output_bytes(&self) -> usize {
        let rows = self.rows.iter().map(|(starts, links)| size_of_val(&starts[..]) + size_of_val(&links[..]));
        rows.sum::<usize>()
            + size_of_val(&self.ranked[..])
            + size_of_val(&self.shortcuts[..])
            + size_of_val(&self.lengths[..])
    }

    /// The memory held between rounds.
    fn bytes(&self) -> usize {
        self.output_bytes() + self.graph.bytes() + self.nodes.len() * BYTES_PER_NODE
    }

    /// `finish` adds the core's arcs to the hierarchy, and then makes a renumbered copy of it all.
    fn bytes_to_finish(&self) -> usize {
        self.bytes() + self.output_bytes() + 2 * self.graph.bytes()
    }

    fn length_of(&self, piece: u32) -> u32 {
        (piece as usize / 2).checked_sub(self.edge_count).map_or(1, |shortcut| self.lengths[shortcut])
    }

    fn lease(&self, count: usize) -> Lease<Witnesses<W>> {
        let mut search = self.searches.lease();
        search.fit(count);
        search
    }

    /// Enough jobs to share out evenly, and no more.
    fn job_size(count: usize) -> usize {
        (count / (16 * rayon::current_num_threads())).clamp(8, 2048)
    }

    fn pairs_at(&self, node: u32) -> usize {
        self.graph.outgoing.of(node).len() * self.graph.incoming().of(node).len()
    }

    /// About how many arcs `update_priorities` would look at. In a dense graph one round can outweigh all.
    fn work_ahead(&self, arcs: usize) -> usize {
        let row = (arcs / self.nodes.len().max(1)).min(LONGEST_ROW);
        if row < 16 {
            return 0;
        }
        let stale = (0..).zip(&self.nodes).filter(|(_, node)| node.is_stale);
        stale.map(|(id, _)| self.pairs_at(id)).filter(|&pairs| pairs <= MOST_PAIRS).sum::<usize>() * row / 2
    }

    /// Checks time and cancellation before a node that takes far longer than reading the clock.
    fn check_before(&self, node: u32, meter: &Meter) -> Result<(), Reason> {
        if self.pairs_at(node) > 100 { meter.interruption() } else { Ok(()) }
    }

    fn update_priorities(&mut self, meter: &Meter) -> Result<(), Reason> {
        let mut nodes = std::mem::take(&mut self.nodes);
        let (count, size) = (nodes.len(), Self::job_size(nodes.len()));
        let job = |(index, nodes): (usize, &mut [Node])| {
            meter.interruption()?;
            let mut search = self.lease(count);
            for (id, node) in ((index * size) as u32..).zip(nodes).filter(|(_, node)| node.is_stale) {
                self.check_before(id, meter)?;
                (node.priority, node.is_stale) = (self.priority(id, node.level, &mut search), false);
            }
            Ok(std::mem::take(&mut search.work))
        };
        self.work += nodes.par_chunks_mut(size).enumerate().map(job).sum::<Result<usize, Reason>>()?;
        self.nodes = nodes;
        Ok(())
    }

    /// Favours nodes that add few shortcuts for the arcs that they remove, and spreads contraction evenly
    /// over the graph.
    fn priority(&self, node: u32, level: u32, search: &mut Witnesses<W>) -> u32 {
        let (onward, inward) = (self.graph.outgoing.of(node), self.graph.incoming().of(node));
        if self.pairs_at(node) > MOST_PAIRS {
            return NEVER;
        }
        let removed = onward.len() + if self.graph.incoming.is_some() { inward.len() } else { 0 };
        let added = search.estimate(&self.graph, node);
        (256 * level as usize + 1024 * added / removed.max(1)).min(NEVER as usize - 1) as u32
    }

    /// Marks the nodes that go before all their neighbours, and are in the earlier half of all.
    fn choose(&self) -> Vec<bool> {
        let mut sample: Vec<u32> =
            self.nodes.iter().step_by(self.nodes.len() / 256 + 1).map(|node| node.priority).collect();
        sample.sort_unstable();
        let highest = sample.get(sample.len() / 2).map_or(NEVER, |&priority| priority).min(NEVER - 1);
        let is_first = |(id, node): (usize, &Node)| {
            node.priority <= highest
                && self
                    .graph
                    .neighbours(id as u32)
                    .all(|other| node.order() < self.nodes[other as usize].order())
        };
        self.nodes.par_iter().enumerate().with_min_len(1024).map(is_first).collect()
    }

    /// Returns how many nodes it contracted: all those chosen, or none if their shortcuts cannot be numbered.
    fn contract(&mut self, is_chosen: &[bool], meter: &Meter) -> Result<usize, Reason> {
        let count = is_chosen.len();
        let (chosen, kept): (Vec<u32>, Vec<u32>) =
            (0..count as u32).partition(|&node| is_chosen[node as usize]);
        if chosen.len() as u64 > meter.expansions_left() {
            return Err(Reason::Expansions);
        }
        // The next graph is written beside this one. The total only grows, so whether it passes the limit does
        // not depend on the order of the jobs.
        let bytes = AtomicUsize::new(self.bytes() + self.graph.bytes());
        let job = |nodes: &[u32]| {
            meter.interruption()?;
            let (mut search, mut pairs) = (self.lease(count), Vec::new());
            let mut counted = 0;
            for (done, &node) in (1..).zip(nodes) {
                self.check_before(node, meter)?;
                let goes_before = |other: u32| other < node && is_chosen[other as usize];
                search.search(&self.graph, node, goes_before, |first, second| pairs.push((first, second)));
                if pairs.len() - counted > 1024 || done == nodes.len() {
                    let more = (pairs.len() - counted) * Self::BYTES_PER_NEW_SHORTCUT;
                    meter.check_memory(bytes.fetch_add(more, Ordering::Relaxed) + more)?;
                    counted = pairs.len();
                }
            }
            Ok((pairs, std::mem::take(&mut search.work)))
        };
        let jobs =
            chosen.par_chunks(Self::job_size(chosen.len())).map(job).collect::<Result<Vec<_>, Reason>>()?;
        self.work += jobs.iter().map(|job| job.1).sum::<usize>() + self.graph.outgoing.arc_count() + count;
        let Some(shortcuts) = self.record(jobs.iter().flat_map(|job| &job.0)) else { return Ok(0) };

        for &node in &chosen {
            self.rank(node);
            let level = self.nodes[node as usize].level + 1;
            for other in self.graph.neighbours(node) {
                let other = &mut self.nodes[other as usize];
                (other.level, other.is_stale) = (other.level.max(level), true);
            }
        }
        meter.interruption()?;
        let mut renumbered = vec![NONE; count];
        (0..).zip(&kept).for_each(|(new, &old)| renumbered[old as usize] = new);
        self.graph = self.graph.next(&kept, &renumbered, &shortcuts);
        self.nodes = kept.iter().map(|&old| self.nodes[old as usize]).collect();
        Ok(chosen.len())
    }

    /// Makes a shortcut of each pair of arcs, and returns them with their tails.
    fn record<'a>(
        &mut self,
        pairs: impl Iterator<Item = &'a (Arc<W>, Arc<W>)>,
    ) -> Option<Vec<(u32, Arc<W>)>> {
        let (flip, before) = (u32::from(self.graph.incoming.is_none()), self.shortcuts.len());
        let mut arcs = Vec::new();
        for (first, second) in pairs {
            let index = self.edge_count + self.shortcuts.len();
            let length = self.length_of(first.piece) + self.length_of(second.piece);
            // Zero-weight loops could otherwise make shortcuts of exponential length.
            if index == MOST_PIECES || length as usize > 2 * self.edge_count {
                self.shortcuts.truncate(before);
                return None;
            }
            self.shortcuts.push([first.piece ^ flip, second.piece]);
            self.lengths.push(length);
            let weight = first.weight.capped_plus(second.weight);
            arcs.push((first.node, Arc { weight, node: second.node, piece: 2 * index as u32 }));
        }
        Some(arcs)
    }

    /// Gives a node the next rank, and the arcs that it has now as its links.
    fn rank(&mut self, node: u32) {
        self.ranked.push(self.nodes[node as usize].original);
        let sides: [Option<&Rows<W>>; 2] = [Some(&self.graph.outgoing), self.graph.incoming.as_ref()];
        for ((starts, links), rows) in self.rows.iter_mut().zip(sides.into_iter().flatten()) {
            let link = |arc: &Arc<W>| Link {
                weight: arc.weight,
                node: self.nodes[arc.node as usize].original,
                edge: arc.piece,
            };
            links.extend(rows.of(node).iter().map(link));
            starts.push(links.len() as u32);
        }
    }

    fn finish(mut self, twins: Vec<u32>) -> Parts<W> {
        let core_start = self.ranked.len() as u32;
        (0..self.nodes.len() as u32).for_each(|node| self.rank(node));
        let mut ranks = vec![0; self.ranked.len()];
        (0..).zip(&self.ranked).for_each(|(rank, &node)| ranks[node as usize] = rank);
        let (numbers, shortcuts) = layout::shortcut_order(&self.shortcuts, self.edge_count);
        let renumber = |link: &Link<W>| Link {
            weight: link.weight,
            node: ranks[link.node as usize],
            edge: layout::renamed(link.edge, self.edge_count, &numbers),
        };
        let [forward, backward] = self.rows.map(|(starts, links)| {
            let mut all = crate::memory::large_vec(links.len());
            all.par_extend(links.par_iter().map(renumber));
            Adjacency::from_sorted(starts, all)
        });
        let backward = self.graph.incoming.map(|_| backward);
        Parts { ranks, core_start, forward, backward, shortcuts, twins }
    }
}
