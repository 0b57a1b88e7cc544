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
    /// For each node, two bits for each tour: its edges that the other tour lacks and no walk has taken.
    open: Vec<u8>,
    starts: Vec<u32>,
    path: Vec<u32>,
    /// Where a node is on the path, at an even and at an odd index.
    on_path: Vec<[u32; 2]>,
}

impl Rings {
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        let starts = std::iter::once(&0).chain(&self.ends);
        starts.zip(&self.ends).map(|(&start, &end)| &self.nodes[start..end])
    }

    /// Finds `wanted` random rings, or all that there are.
    pub fn find(&mut self, tours: [&Links; 2], wanted: usize, random: &mut Random) {
        let count = tours[0].0.len();
        self.nodes.clear();
        self.ends.clear();
        self.open.clear();
        self.open.extend(tours[0].0.iter().zip(&tours[1].0).map(|(&[a, b], &[c, d])| {
            let lacks = |next: u32, one: u32, other: u32| u8::from((next != one) & (next != other));
            lacks(a, c, d) | lacks(b, c, d) << 1 | lacks(c, a, b) << 2 | lacks(d, a, b) << 3
        }));
        self.on_path.resize(count, [NONE; 2]);
        self.starts.resize(count, 0);
        let mut left = 0;
        for (node, &open) in (0..).zip(&self.open) {
            self.starts[left] = node;
            left += usize::from(open != 0);
        }
        while self.ends.len() < wanted && left > 0 {
            let drawn = random.random_range(0..left);
            let start = self.starts[drawn];
            if self.open[start as usize] == 0 {
                left -= 1;
                self.starts[drawn] = self.starts[left];
            } else {
                self.walk(tours, start, wanted, random);
            }
        }
    }

    /// Walks until it is back at the start or has enough, and cuts off each ring that it closes on the way. Every node has as
    /// many open edges in one tour as in the other, so it cannot get stuck.
    fn walk(&mut self, tours: [&Links; 2], start: u32, wanted: usize, random: &mut Random) {
        self.path.push(start);
        self.on_path[start as usize][0] = 0;
        loop {
            let (side, node) = ((self.path.len() - 1) % 2, self.path[self.path.len() - 1]);
            let slot = match self.open[node as usize] >> (2 * side) & 3 {
                3 => usize::from(random.random::<bool>()),
                open => usize::from(open == 2),
            };
            let next = tours[side].of(node)[slot];
            self.open[node as usize] ^= 1 << (2 * side + slot);
            self.open[next as usize] ^= 1 << (2 * side + usize::from(tours[side].of(next)[0] != node));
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
            let kept = if from == 0 || self.ends.len() == wanted { 0 } else { from + 1 };
            for (index, node) in (kept..).zip(self.path.drain(kept..)) {
                self.on_path[node as usize][index % 2] = NONE;
            }
            if kept == 0 {
                return;
            }
        }
    }
}
