//! The part of the shortest-path tree that an enumeration has touched, copied into compact arrays.

use std::ops::Range;

use super::Mode;
use crate::Meter;
use crate::graph::to_target::ToTarget;
use crate::graph::wave::Label;
use crate::graph::{EdgeId, Graph, GraphPath, NONE, NodeId};
use crate::pool::Lease;
use crate::{Cost, Path, Reason};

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
    sidetracks: Option<Range<u32>>,
}

/// An edge off the tree, to a node that can reach the target.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sidetrack<W> {
    /// How much dearer the best path by this edge is than the tree path from its tail.
    pub extra: W,
    /// A place.
    pub tail: u32,
    /// A node, which gets a place only when a path goes there.
    pub head: u32,
    pub edge: u32,
}

/// A path that is an earlier one up to the tail of a sidetrack, then that sidetrack, then the tree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detour<W> {
    pub cost: W,
    /// With `sidetrack`, `NONE` for the shortest path.
    pub earlier: u32,
    pub sidetrack: u32,
}

pub(super) struct Tree<W: Cost> {
    pub graph: Graph<W>,
    mode: Mode,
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
            nodes.push(NodeId(node));
            self.tree_edges.push(EdgeId(step.edge));
            self.places.push(Place {
                distance: step.distance,
                parent: place + 1,
                strand_end: 0,
                sidetracks: None,
            });
            node = step.parent;
        }
        let last = self.places.len() - 1;
        self.places[last].parent = if node == NONE { NONE } else { of_node[node as usize] };
        self.places[first..].iter_mut().for_each(|place| place.strand_end = last as u32);
        first as u32
    }

    /// The indices of a place's sidetracks, least extra first.
    #[inline]
    pub fn sidetracks_of(&mut self, place: u32) -> Result<Range<u32>, Reason> {
        match &self.places[place as usize].sidetracks {
            Some(known) => Ok(known.clone()),
            None => self.list_sidetracks(place),
        }
    }

    fn list_sidetracks(&mut self, tail: u32) -> Result<Range<u32>, Reason> {
        self.tick()?;
        let Place { distance, parent, .. } = self.places[tail as usize];
        let node = self.index.nodes[tail as usize].0;
        let parent_node = self.index.nodes.get(parent as usize).map(|parent| parent.0);
        let (first, held) = (self.sidetracks.len(), self.bytes());
        for link in self.graph.forward().of(node) {
            let wanted = match self.mode {
                _ if link.edge == self.tree_edges[tail as usize].0 => false,
                Mode::Walks => true,
                _ if link.node == node || parent == NONE => false,
                Mode::LooplessByEdges => true,
                Mode::LooplessByNodes => Some(link.node) != parent_node,
            };
            if wanted && let Some(onward) = self.to_target.distance(link.node, &mut self.meter, held)? {
                // A capped sum less `distance` comes to the cap again when added to any path's cost.
                let extra = link.weight.capped_plus(onward).minus(distance);
                self.sidetracks.push(Sidetrack { extra, tail, head: link.node, edge: link.edge });
            }
        }
        if self.mode == Mode::LooplessByNodes && self.sidetracks.len() > first + 1 {
            self.keep_cheapest_of_parallel(first);
        }
        self.sidetracks[first..].sort_unstable_by_key(|side| (side.extra.key(), side.edge));
        self.meter.generated += (self.sidetracks.len() - first) as u64;
        let range = first as u32..self.sidetracks.len() as u32;
        self.places[tail as usize].sidetracks = Some(range.clone());
        Ok(range)
    }

    fn keep_cheapest_of_parallel(&mut self, first: usize) {
        self.sidetracks[first..].sort_unstable_by_key(|side| (side.head, side.extra.key(), side.edge));
        let mut kept = first;
        for index in first + 1..self.sidetracks.len() {
            if self.sidetracks[index].head != self.sidetracks[kept].head {
                kept += 1;
                self.sidetracks[kept] = self.sidetracks[index];
            }
        }
        self.sidetracks.truncate(kept + 1);
    }

    /// Records the path that leaves `earlier` by `sidetrack`, and returns its index.
    #[inline]
    pub fn add_detour(&mut self, earlier: u32, sidetrack: u32, cost: W) -> Result<u32, Reason> {
        if self.detours.len() == NONE as usize {
            return Err(Reason::Memory);
        }
        if sidetrack != NONE {
            self.place_of(self.sidetracks[sidetrack as usize].head);
        }
        self.detours.push(Detour { cost, earlier, sidetrack });
        Ok(self.detours.len() as u32 - 1)
    }

    /// Where a detour joins the tree for the last time.
    #[inline]
    pub fn entry_of(&self, detour: u32) -> u32 {
        match self.detours[detour as usize].sidetrack {
            NONE => Self::SOURCE,
            sidetrack => self.index.of_node[self.sidetracks[sidetrack as usize].head as usize],
        }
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
            let Detour { earlier, sidetrack, .. } = self.detours[detour as usize];
            (earlier != NONE).then(|| (earlier, self.sidetracks[sidetrack as usize].tail, sidetrack))
        };
        std::iter::successors(Some((detour, end, NONE)), earlier)
            .map(|(detour, end, sidetrack)| (self.entry_of(detour), end, sidetrack))
    }

    pub fn source(&self) -> NodeId {
        self.index.nodes[Self::SOURCE as usize]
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
