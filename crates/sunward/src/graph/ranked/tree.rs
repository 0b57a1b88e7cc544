//! The part of the shortest-path tree that an enumeration has touched, copied into compact arrays.

use std::ops::Range;

use super::Mode;
use super::sidetracks::{Rated, Sidetrack};
use crate::Meter;
use crate::graph::to_target::ToTarget;
use crate::graph::wave::Label;
use crate::graph::{EdgeId, Graph, GraphPath, NONE, NodeId};
use crate::pool::Lease;
use crate::{Cost, Path, Reason};
use sunward_core::raw::greater;

/// Gives each node that a [`Tree`] holds a *place*: its index in the tree's arrays.
#[derive(Debug, Default)]
pub(crate) struct Places {
    of_node: Vec<u32>,
    nodes: Vec<NodeId>,
}

/// What the tree knows of one place.
#[derive(Clone, Debug)]
pub(super) struct Place<W> {
    pub distance: W,
    /// One step nearer the target; `NONE` at the target.
    pub parent: u32,
    /// Places are added a *strand* at a time: a stretch of tree path, numbered consecutively towards the
    /// target. This is the strand's last place.
    pub strand_end: u32,
    pub sidetracks_start: u32,
    pub sidetracks_end: u32,
    /// How many places from here to the target had pending sidetracks when they were listed.
    pub pending_above: u32,
    /// The search's [progress](ToTarget::progress) when those that are pending here were last rated.
    pub rated_at: u32,
}

impl<W> Place<W> {
    /// `None` until they are listed.
    #[inline]
    pub fn sidetracks(&self) -> Option<Range<u32>> {
        (self.sidetracks_start != NONE).then_some(self.sidetracks_start..self.sidetracks_end)
    }
}

/// A path that is an earlier one up to the tail of a sidetrack, then that sidetrack, then the tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detour<W> {
    pub cost: W,
    /// With `sidetrack`, `NONE` for the shortest path.
    pub earlier: u32,
    pub sidetrack: u32,
    /// The sidetrack's tail, and the place of its head, where the path joins the tree for the last time.
    pub tail: u32,
    pub entry: u32,
}

/// Once a vector is long, growing it by copies and small pages would take as long as filling it. So it gets room for
/// the most that it is likely to hold, which the system provides only as it is used.
#[inline]
pub(super) fn make_room<T>(items: &mut Vec<T>, most: usize) {
    if items.len() >= 1 << 15 && items.capacity() < most {
        crate::memory::reserve_large(items, most);
    }
}

pub(super) struct Tree<W: Cost> {
    pub graph: Graph<W>,
    pub mode: Mode,
    pub to_target: ToTarget<W>,
    pub meter: Meter,
    /// The memory that the rest of the enumeration holds, for the memory limit.
    pub held_elsewhere: usize,
    /// Whether a node's path ended short of the target, as only a damaged index can make it.
    pub is_damaged: bool,
    index: Lease<Places>,
    pub places: Vec<Place<W>>,
    /// The edge from each place to its parent.
    tree_edges: Vec<EdgeId>,
    pub sidetracks: Vec<Sidetrack<W>>,
    /// Room for rating one place's links.
    pub rated: Vec<Rated<W>>,
    pub detours: Vec<Detour<W>>,
}

impl<W: Cost> Tree<W> {
    /// The place of the source, which is the first to be given one.
    pub const SOURCE: u32 = 0;

    pub fn new(graph: Graph<W>, to_target: ToTarget<W>, mode: Mode, meter: Meter) -> Self {
        let mut index = graph.metric.memory.places.lease();
        let Places { of_node, nodes } = &mut *index;
        nodes.drain(..).for_each(|node| of_node[node.index()] = NONE);
        of_node.resize(graph.node_count(), NONE);
        Self {
            to_target,
            graph,
            mode,
            meter,
            held_elsewhere: 0,
            is_damaged: false,
            index,
            places: Vec::new(),
            tree_edges: Vec::new(),
            sidetracks: Vec::new(),
            rated: Vec::new(),
            detours: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        // Heaps, marks and spur labels add about 64 bytes for each place and 24 for each sidetrack.
        let places = self.places.len() * (size_of::<Place<W>>() + 64);
        let sidetracks = self.sidetracks.len() * (size_of::<Sidetrack<W>>() + 24);
        self.held_elsewhere + places + sidetracks + size_of_val(&self.detours[..])
    }

    /// Counts one expansion.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Reason> {
        let bytes = self.bytes();
        self.meter.tick(|| bytes)
    }

    /// The place of a node whose distance has been asked for.
    #[inline]
    pub fn place_of(&mut self, node: u32) -> u32 {
        match self.index.of_node[node as usize] {
            NONE => self.add_strand(node),
            place => place,
        }
    }

    /// Adds the tree path from `node` up to where it joins what is here already.
    fn add_strand(&mut self, mut node: u32) -> u32 {
        let Places { of_node, nodes } = &mut *self.index;
        let first = self.places.len();
        while node != NONE && of_node[node as usize] == NONE {
            let (place, step) = (self.places.len() as u32, self.to_target.step(node));
            self.is_damaged |= step.is_none();
            let step = step.unwrap_or(Label { distance: W::ZERO, parent: NONE, edge: NONE });
            of_node[node as usize] = place;
            make_room(&mut self.places, of_node.len());
            nodes.push(NodeId(node));
            self.tree_edges.push(EdgeId(step.edge));
            self.places.push(Place {
                distance: step.distance,
                parent: place + 1,
                strand_end: 0,
                sidetracks_start: NONE,
                sidetracks_end: 0,
                pending_above: 0,
                rated_at: 0,
            });
            node = step.parent;
        }
        let last = self.places.len() - 1;
        self.places[last].parent = if node == NONE { NONE } else { of_node[node as usize] };
        // Rounding can let a wave improve a label that has been copied here, but distances must not rise on the way.
        let mut least = self.places.get(self.places[last].parent as usize).map_or(W::ZERO, |it| it.distance);
        for place in self.places[first..].iter_mut().rev() {
            least = greater(least, place.distance);
            (place.distance, place.strand_end) = (least, last as u32);
        }
        first as u32
    }

    /// `NONE` if it has none.
    #[inline]
    pub fn place_if_any(&self, node: u32) -> u32 {
        self.index.of_node[node as usize]
    }

    #[inline]
    pub fn node_at(&self, place: u32) -> u32 {
        self.index.nodes[place as usize].0
    }

    #[inline]
    pub fn tree_edge(&self, place: u32) -> u32 {
        self.tree_edges[place as usize].0
    }

    /// Readies the listing of some places' sidetracks.
    pub fn prefetch_sidetracks(&self, places: &[u32]) {
        let unlisted = places.iter().filter(|&&place| self.places[place as usize].sidetracks().is_none());
        self.to_target.prefetch_around(
            self.graph.forward().links,
            unlisted.map(|&place| self.index.nodes[place as usize].0),
        );
    }

    /// Records the path that leaves `earlier` by `sidetrack`, and returns its index.
    #[inline]
    pub fn add_detour(&mut self, earlier: u32, sidetrack: u32, cost: W) -> Result<u32, Reason> {
        if self.detours.len() == NONE as usize {
            return Err(Reason::Memory);
        }
        let (tail, entry) = match self.sidetracks.get(sidetrack as usize) {
            Some(&side) => (side.tail, self.place_of(side.head)),
            None => (NONE, Self::SOURCE),
        };
        self.detours.push(Detour { cost, earlier, sidetrack, tail, entry });
        Ok(self.detours.len() as u32 - 1)
    }

    /// Where a detour joins the tree for the last time.
    #[inline]
    pub fn entry_of(&self, detour: u32) -> u32 {
        self.detours[detour as usize].entry
    }

    /// Whether a place comes before `end` on the strand by which a detour joins the tree, and `end` lies on that too.
    #[inline]
    pub fn is_in_first_run(&self, detour: u32, place: u32, end: u32) -> bool {
        let entry = self.entry_of(detour);
        (entry..end).contains(&place) && self.places[entry as usize].strand_end >= end
    }

    /// The tree path from `from` up to its ancestor `to`, as runs of consecutive places. With `to` as
    /// `NONE`, up to the target.
    #[inline]
    pub fn runs(&self, from: u32, to: u32) -> impl Iterator<Item = Range<usize>> {
        let mut next = from;
        std::iter::from_fn(move || {
            let (first, mut last) = (next, self.places.get(next as usize)?.strand_end);
            next = self.places[last as usize].parent;
            if (first..=last).contains(&to) {
                (last, next) = (to, NONE);
            }
            Some(first as usize..last as usize + 1)
        })
    }

    /// A detour's stretches of tree path as far as the place `end`, last first: where each begins, where
    /// it ends, and the sidetrack that follows it.
    #[inline]
    pub fn stretches(&self, detour: u32, end: u32) -> impl Iterator<Item = (u32, u32, u32)> {
        let earlier = |&(detour, ..): &(u32, u32, u32)| {
            let Detour { earlier, sidetrack, tail, .. } = self.detours[detour as usize];
            (earlier != NONE).then_some((earlier, tail, sidetrack))
        };
        std::iter::successors(Some((detour, end, NONE)), earlier)
            .map(|(detour, end, sidetrack)| (self.entry_of(detour), end, sidetrack))
    }

    pub fn source(&self) -> NodeId {
        self.index.nodes[Self::SOURCE as usize]
    }

    /// The node at the end of the first strand.
    pub fn target(&self) -> u32 {
        self.node_at(self.places[Self::SOURCE as usize].strand_end)
    }

    /// A detour's path as far as the place `end`, or all of it for `NONE`. The cost is that of all of it.
    pub fn path(&self, detour: u32, end: u32) -> GraphPath<W> {
        let stretches: Vec<_> = self.stretches(detour, end).collect();
        let length =
            stretches.iter().flat_map(|&(from, to, _)| self.runs(from, to)).map(|run| run.len()).sum();
        let (mut nodes, mut edges) = (Vec::with_capacity(length), Vec::with_capacity(length));
        for &(from, to, sidetrack) in stretches.iter().rev() {
            for run in self.runs(from, to) {
                nodes.extend_from_slice(&self.index.nodes[run.clone()]);
                edges.extend_from_slice(&self.tree_edges[run]);
            }
            edges.pop();
            edges.extend(self.sidetracks.get(sidetrack as usize).map(|side| EdgeId(side.edge)));
        }
        Path::new(self.detours[detour as usize].cost, nodes, edges)
    }
}
