//! Rings whose edges come from two tours by turns, and are in only one of them: AB-cycles.

use rand::Rng;

use crate::optimize::Random;
use crate::tour::NONE;
use crate::tour::cycle::Links;

#[derive(Default)]
pub(super) struct Rings {
    /// Each ring's nodes, from an edge of the first tour on.
    nodes: Vec<u32>,
    ends: Vec<usize>,
    /// Two bits for each tour, for the node's edges that a walk has taken.
    taken: Vec<u8>,
    path: Vec<u32>,
    /// Where a node is on the path, at an even and at an odd index.
    on_path: Vec<[u32; 2]>,
}

impl Rings {
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.nodes[start..end])
    }

    /// Finds about `wanted` random rings, or all that there are.
    pub fn find(&mut self, tours: [&Links; 2], wanted: usize, random: &mut Random) {
        let count = tours[0].0.len() as u32;
        self.nodes.clear();
        self.ends.clear();
        self.taken.clear();
        self.taken.resize(count as usize, 0);
        self.on_path.resize(count as usize, [NONE; 2]);
        while self.ends.len() < wanted {
            let from = random.random_range(0..count);
            let Some(start) = (from..count).chain(0..from).find(|&node| self.open_edges(tours, 0, node) != 0)
            else {
                break;
            };
            self.walk(tours, start, random);
        }
    }

    /// A bit for each of a node's two edges in one tour that the other lacks and no walk has taken.
    #[inline]
    fn open_edges(&self, tours: [&Links; 2], side: usize, node: u32) -> u8 {
        let [one, other] = tours[side].of(node).map(|next| u8::from(!tours[1 - side].has(node, next)));
        (one | other << 1) & !(self.taken[node as usize] >> (2 * side))
    }

    /// Walks until it is back at the start, and cuts off each ring that it closes on the way. Every node has as
    /// many open edges in one tour as in the other, so it cannot get stuck.
    fn walk(&mut self, tours: [&Links; 2], start: u32, random: &mut Random) {
        self.path.push(start);
        self.on_path[start as usize][0] = 0;
        loop {
            let (side, node) = ((self.path.len() - 1) % 2, self.path[self.path.len() - 1]);
            let slot = match self.open_edges(tours, side, node) {
                3 => usize::from(random.random::<bool>()),
                open => usize::from(open == 2),
            };
            let next = tours[side].of(node)[slot];
            self.taken[node as usize] |= 1 << (2 * side + slot);
            self.taken[next as usize] |= 1 << (2 * side + usize::from(tours[side].of(next)[0] != node));
            let earlier = &mut self.on_path[next as usize][1 - side];
            if *earlier == NONE {
                *earlier = self.path.len() as u32;
                self.path.push(next);
                continue;
            }
            let from = *earlier as usize;
            self.nodes.extend(&self.path[from + from % 2..]);
            self.nodes.extend((from % 2 == 1).then_some(next));
            self.ends.push(self.nodes.len());
            let kept = if from == 0 { 0 } else { from + 1 };
            for (index, node) in (kept..).zip(self.path.drain(kept..)) {
                self.on_path[node as usize][index % 2] = NONE;
            }
            if from == 0 {
                return;
            }
        }
    }
}
