//! The vertices of a residual graph, with their potentials and the labels of one search.

use crate::graph::NONE;
use crate::radix_queue::RadixQueue;
use crate::{Cost, memory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It has no potential yet.
    Unseen,
    /// Its arcs are just its open links.
    Plain,
    /// It has ports, bans or flow.
    Special,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Vertex<W> {
    /// A lower bound on the residual distance to the target, or `UNREACHED` if it is never to be visited.
    pub potential: W,
    /// In reduced costs.
    pub distance: W,
    pub parent: u32,
    pub by: u32,
    /// Where passages to a state lead, if it has been split so that only one path passes it. Otherwise `NONE`.
    pub entry: u32,
    pub role: Role,
}

impl<W: Cost> Vertex<W> {
    pub const UNSEEN: Self = Self {
        potential: W::ZERO,
        distance: W::UNREACHED,
        parent: NONE,
        by: NONE,
        entry: NONE,
        role: Role::Unseen,
    };
}

/// The states, then the source and the target, and then the entries of split states.
#[derive(Debug)]
pub(in crate::graph) struct Vertices<W> {
    pub(super) all: Vec<Vertex<W>>,
    /// The states that are not `Unseen`.
    pub(super) seen: Vec<u32>,
    /// Those with a distance.
    pub(super) labelled: Vec<u32>,
    pub(super) queue: RadixQueue<(W, u32)>,
    /// The queued vertices of the least distance. The newest is first, which follows one shortest way to its end.
    pub(super) level: Vec<(W, u32)>,
}

impl<W> Default for Vertices<W> {
    fn default() -> Self {
        let (all, seen, labelled, queue, level) = Default::default();
        Self { all, seen, labelled, queue, level }
    }
}

impl<W: Cost> Vertices<W> {
    /// Starts afresh, in time proportional to what the last flow touched.
    pub(super) fn reset(&mut self, state_count: usize) {
        self.end_search(W::ZERO);
        self.seen.drain(..).for_each(|state| self.all[state as usize] = Vertex::UNSEEN);
        if self.all.is_empty() {
            self.all = memory::filled(Vertex::UNSEEN, state_count + state_count / 64 + 2);
        }
        self.all.truncate(state_count);
        self.all.extend([Vertex { role: Role::Special, ..Vertex::UNSEEN }; 2]);
    }

    /// Raises the potentials so that reduced costs stay at zero or more after a search that came this far.
    pub(super) fn end_search(&mut self, radius: W) {
        for vertex in self.labelled.drain(..) {
            let vertex = &mut self.all[vertex as usize];
            vertex.potential = vertex.potential.capped_plus(radius.minus(vertex.distance));
            vertex.distance = W::UNREACHED;
        }
        self.queue.drain(drop);
        self.level.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        self.queue.bytes() + 4 * (self.seen.len() + self.labelled.len())
    }

    /// Offers a vertex a distance, from one at `radius`.
    #[inline]
    pub(super) fn relax(&mut self, head: u32, (radius, reduced): (W, W), (parent, by): (u32, u32)) {
        let (vertex, distance) = (&mut self.all[head as usize], radius.capped_plus(reduced));
        if distance < vertex.distance {
            if vertex.distance == W::UNREACHED {
                self.labelled.push(head);
            }
            (vertex.distance, vertex.parent, vertex.by) = (distance, parent, by);
            if distance == radius {
                self.level.push((distance, head));
            } else {
                self.queue.push(distance.key(), (distance, head));
            }
        }
    }

    /// The unsettled vertex of least distance.
    #[inline]
    pub(super) fn pop(&mut self) -> Option<(W, u32)> {
        loop {
            match self.level.pop() {
                Some((distance, vertex)) if distance == self.all[vertex as usize].distance => {
                    return Some((distance, vertex));
                }
                Some(_) => {}
                None => {
                    self.queue.least_key(|queued| queued.0.key())?;
                    self.queue.take_least(&mut self.level);
                }
            }
        }
    }
}
