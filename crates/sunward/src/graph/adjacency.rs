//! Arcs grouped by the node that they leave.

use std::ops::Range;

use crate::{Cost, memory};

/// One direction of an edge, as seen from the node that lists it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link<W> {
    pub weight: W,
    /// The other end.
    pub node: u32,
    pub edge: u32,
}

/// Compressed sparse rows. Each node's links keep the order in which they were given.
#[derive(Debug)]
pub(crate) struct Adjacency<W> {
    starts: Vec<u32>,
    links: Vec<Link<W>>,
}

impl<W: Cost> Adjacency<W> {
    /// Groups `(node, link)` pairs by node. There must be fewer than 2³² of them.
    pub fn new(node_count: usize, pairs: impl Iterator<Item = (u32, Link<W>)> + Clone) -> Self {
        // Counted two places along, so that filling in moves each start to its own place.
        let mut starts = vec![0u32; node_count + 2];
        pairs.clone().for_each(|(node, _)| starts[node as usize + 2] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut links = memory::filled(Link { weight: W::ZERO, node: 0, edge: 0 }, total as usize);
        pairs.for_each(|(node, link)| {
            let next = &mut starts[node as usize + 1];
            links[*next as usize] = link;
            *next += 1;
        });
        starts.pop();
        Self { starts, links }
    }

    #[inline]
    pub fn of(&self, node: u32) -> &[Link<W>] {
        let Range { start, end } = self.indices(node);
        &self.links[start as usize..end as usize]
    }

    /// Where a node's links are in `all`.
    #[inline]
    pub fn indices(&self, node: u32) -> Range<u32> {
        self.starts[node as usize]..self.starts[node as usize + 1]
    }

    /// Readies a later call of `indices`.
    #[inline]
    pub fn prefetch(&self, node: u32) {
        memory::prefetch(&self.starts, node as usize);
    }

    #[inline]
    pub fn all(&self) -> &[Link<W>] {
        &self.links
    }

    /// The exponent of a band width that suits a [`Wave`](super::wave::Wave) over these links: about the
    /// lightest link of a typical node, so that few paths fit inside one band.
    pub fn band_shift(&self) -> i32 {
        const SAMPLES: usize = 255;
        let node_count = self.starts.len() - 1;
        let lightest = |node: usize| {
            let weights = self.of(node as u32).iter().take(SAMPLES).map(|link| link.weight.to_f64());
            weights.filter(|&weight| weight > 0.0).min_by(f64::total_cmp)
        };
        let mut sample: Vec<f64> =
            (0..node_count).step_by(node_count / SAMPLES + 1).filter_map(lightest).collect();
        sample.sort_unstable_by(f64::total_cmp);
        let shift = sample.get(sample.len() / 2).map_or(0, |typical| typical.log2().round() as i32);
        if W::INTEGER { shift.clamp(0, 56) } else { shift.clamp(-1000, 1000) }
    }
}
