//! The two forms of a closed tour.

use super::NONE;

/// An array, which tells which of two nodes comes first.
#[derive(Clone, Debug)]
pub(super) struct Cycle {
    pub order: Vec<u32>,
    /// Each node's index in `order`.
    pub index: Vec<u32>,
}

impl Cycle {
    pub fn new(order: Vec<u32>) -> Self {
        let mut index = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&node, at)| index[node as usize] = at);
        Self { order, index }
    }

    /// The nodes before and after one.
    #[inline]
    pub fn beside(&self, node: u32) -> [u32; 2] {
        let (at, last) = (self.index[node as usize] as usize, self.order.len() - 1);
        [self.order[if at == 0 { last } else { at - 1 }], self.order[if at == last { 0 } else { at + 1 }]]
    }

    pub fn links(&self) -> Links {
        Links((0..self.order.len() as u32).map(|node| self.beside(node)).collect())
    }
}

/// Each node's two neighbours, in either order, so that an edge changes in constant time. A missing one is `NONE`.
#[derive(Clone, Debug, Default)]
pub(super) struct Links(pub Vec<[u32; 2]>);

impl Links {
    #[inline]
    pub fn of(&self, node: u32) -> [u32; 2] {
        self.0[node as usize]
    }

    #[inline]
    fn replace(&mut self, node: u32, old: u32, new: u32) {
        let links = &mut self.0[node as usize];
        links[usize::from(links[0] != old)] = new;
    }

    pub fn join(&mut self, a: u32, b: u32) {
        self.replace(a, NONE, b);
        self.replace(b, NONE, a);
    }

    pub fn part(&mut self, a: u32, b: u32) {
        self.replace(a, b, NONE);
        self.replace(b, a, NONE);
    }

    /// Once round a cycle, or along a path from one of its ends.
    pub fn walk(&self, first: u32) -> impl Iterator<Item = u32> {
        let [one, other] = self.of(first);
        let step = move |&(before, node): &(u32, u32)| {
            let [one, other] = self.of(node);
            Some((node, one ^ other ^ before)).filter(|&(_, next)| next != NONE && next != first)
        };
        std::iter::successors(Some((one.max(other), first)), step).map(|(_, node)| node)
    }
}
