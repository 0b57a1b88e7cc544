//! Arcs grouped by the node that they leave.

use std::ops::Range;
use std::sync::Arc;

use super::changes::Overlay;
use super::{Direction, Edge};
use crate::{Cost, memory};

/// One direction of an edge, as seen from the node that lists it.
#[derive(Clone, Copy, Debug)]
pub struct Link<W> {
    /// What it costs to cross.
    pub weight: W,
    /// The other end.
    pub node: u32,
    /// What it stands for.
    pub edge: u32,
}

/// Compressed sparse rows. Each node's links keep the order in which they were given.
#[derive(Debug)]
pub struct Adjacency<W> {
    /// Shared by all weightings of a topology.
    starts: Arc<[u32]>,
    links: Vec<Link<W>>,
}

/// A graph's edges by node, in both directions.
#[derive(Debug)]
pub(super) struct Links<W> {
    pub outgoing: Adjacency<W>,
    /// `None` when undirected, as it would equal `outgoing`.
    pub incoming: Option<Adjacency<W>>,
    pub band_shift: i32,
    /// The least weight, or zero if there are no edges.
    pub lightest: W,
}

impl<W: Cost> Links<W> {
    pub fn new(node_count: usize, edges: &[Edge<W>], direction: Direction) -> Self {
        let forward = (edges.iter().zip(0..))
            .map(|(&Edge { from, to, weight }, edge)| (from.0, Link { weight, node: to.0, edge }));
        let backward = forward.clone().map(|(from, link)| (link.node, Link { node: from, ..link }));
        let (outgoing, incoming) = match direction {
            Direction::Directed => {
                (Adjacency::new(node_count, forward), Some(Adjacency::new(node_count, backward)))
            }
            Direction::Undirected => {
                // A self-loop is the same step whichever way it is crossed.
                let backward = backward.filter(|(from, link)| *from != link.node);
                (Adjacency::new(node_count, forward.chain(backward)), None)
            }
        };
        let lightest = lightest(edges.iter().map(|edge| edge.weight));
        Self { band_shift: outgoing.band_shift(), lightest, outgoing, incoming }
    }

    /// `weights` has one for each edge.
    pub fn reweighted<V: Cost>(&self, weights: &[V]) -> Links<V> {
        let reweight = |Adjacency { starts, links }: &Adjacency<W>| {
            let link = |&Link { node, edge, .. }| Link { weight: weights[edge as usize], node, edge };
            let mut reweighted = memory::large_vec(links.len());
            reweighted.extend(links.iter().map(link));
            Adjacency { starts: Arc::clone(starts), links: reweighted }
        };
        let outgoing = reweight(&self.outgoing);
        let lightest = lightest(weights.iter().copied());
        Links {
            band_shift: outgoing.band_shift(),
            lightest,
            outgoing,
            incoming: self.incoming.as_ref().map(reweight),
        }
    }
}

fn lightest<W: Cost>(weights: impl Iterator<Item = W>) -> W {
    weights.reduce(sunward_core::raw::lesser).unwrap_or(W::ZERO)
}

/// The links of one direction, as one query sees them.
#[derive(Clone, Copy)]
pub(super) struct Side<'a, W> {
    pub links: &'a Adjacency<W>,
    pub overlay: Option<&'a Overlay<W>>,
}

impl<W: Cost> Side<'_, W> {
    /// The link's weight, unless it is closed.
    #[inline]
    pub fn weight(self, link: Link<W>) -> Option<W> {
        self.overlay.map_or(Some(link.weight), |overlay| overlay.weight(link))
    }

    /// A node's open links.
    #[inline]
    pub fn of(self, node: u32) -> impl Iterator<Item = Link<W>> {
        self.links.of(node).iter().filter_map(move |&link| Some(Link { weight: self.weight(link)?, ..link }))
    }
}

/// Sorts fewer than 2³² items by their groups, keeping their order. Returns where each group starts, and them.
pub(super) fn grouped<T: Clone>(
    group_count: usize,
    pairs: impl Iterator<Item = (u32, T)> + Clone,
    filler: T,
) -> (Vec<u32>, Vec<T>) {
    // Counted two places along, so that filling in moves each start to its own place.
    let mut starts = vec![0u32; group_count + 2];
    pairs.clone().for_each(|(group, _)| starts[group as usize + 2] += 1);
    let mut total = 0;
    for start in &mut starts {
        total += *start;
        *start = total;
    }
    let mut items = memory::filled(filler, total as usize);
    pairs.for_each(|(group, item)| {
        let next = &mut starts[group as usize + 1];
        items[*next as usize] = item;
        *next += 1;
    });
    starts.pop();
    (starts, items)
}

impl<W: Cost> Adjacency<W> {
    /// Groups `(node, link)` pairs by node.
    pub(super) fn new(node_count: usize, pairs: impl Iterator<Item = (u32, Link<W>)> + Clone) -> Self {
        let (starts, links) = grouped(node_count, pairs, Link { weight: W::ZERO, node: 0, edge: 0 });
        Self::from_sorted(starts, links)
    }

    pub(super) fn from_sorted(starts: Vec<u32>, links: Vec<Link<W>>) -> Self {
        Self { starts: starts.into(), links }
    }

    /// From where each node's links start, and then where the last one's end. `None` if those are out of order.
    pub fn checked(starts: Vec<u32>, links: Vec<Link<W>>) -> Option<Self> {
        let fits = starts.is_sorted() && *starts.last()? as usize == links.len();
        fits.then(|| Self::from_sorted(starts, links))
    }

    /// As given to `checked`.
    pub fn starts(&self) -> &[u32] {
        &self.starts
    }

    pub(super) fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(super) fn of(&self, node: u32) -> &[Link<W>] {
        let Range { start, end } = self.indices(node);
        &self.links[start as usize..end as usize]
    }

    /// Where a node's links are in `all`.
    #[inline]
    pub(super) fn indices(&self, node: u32) -> Range<u32> {
        self.starts[node as usize]..self.starts[node as usize + 1]
    }

    /// Readies a later call of `indices`.
    #[inline]
    pub(super) fn prefetch(&self, node: u32) {
        memory::prefetch(&self.starts, node as usize);
    }

    /// Every link, in the order of their nodes.
    #[inline]
    pub fn all(&self) -> &[Link<W>] {
        &self.links
    }

    /// The exponent of a band width that suits a [`Wave`](super::wave::Wave) over these links: about the
    /// lightest link of a typical node, so that few paths fit inside one band.
    pub(super) fn band_shift(&self) -> i32 {
        self.band_shift_by(|_, link| Some(link.weight))
    }

    /// Likewise under other weights, given each link and its node.
    pub(super) fn band_shift_by<V: Cost>(&self, weigh: impl Fn(u32, Link<W>) -> Option<V>) -> i32 {
        const SAMPLES: usize = 255;
        let node_count = self.node_count();
        let lightest = |node: usize| {
            let weights =
                self.of(node as u32).iter().take(SAMPLES).filter_map(|&link| weigh(node as u32, link));
            weights.map(V::to_f64).filter(|&weight| weight > 0.0).min_by(f64::total_cmp)
        };
        let mut sample: Vec<f64> =
            (0..node_count).step_by(node_count / SAMPLES + 1).filter_map(lightest).collect();
        sample.sort_unstable_by(f64::total_cmp);
        let shift = sample.get(sample.len() / 2).map_or(0, |typical| typical.log2().round() as i32);
        if V::INTEGER { shift.clamp(0, 56) } else { shift.clamp(-1000, 1000) }
    }
}
