//! Turning pieces back into edges.

use std::hint::select_unpredictable;

use super::Hierarchy;
use super::parts::damaged;
use crate::graph::loops::hides;
use crate::graph::{Direction, Edge, EdgeId, Graph, GraphPath, NONE, NodeId};
use crate::memory::prefetch;
use crate::{Cost, Error, Path};
use sunward_core::raw::{lesser, overshoots};

/// A path as a linked list, so that shortcuts can be split in any order.
#[derive(Debug, Default)]
pub(super) struct Unpacker {
    /// A piece, and the index of the next cell.
    cells: Vec<[u32; 2]>,
    /// The cells that hold shortcuts, oldest first.
    splits: Vec<u32>,
    /// The pieces in order, once each is an edge or has a run.
    legs: Vec<u32>,
}

/// A real walk between the right ends, at the cost that the hierarchy gave.
pub(in crate::graph) struct Unpacked<W> {
    pub walk: GraphPath<W>,
    pub with_offsets: W,
    lightest: W,
}

impl<W: Cost> Hierarchy<W> {
    /// A shortcut's two pieces in the order that `piece` runs through them. `None` for an edge.
    #[inline]
    pub(super) fn halves(&self, piece: u32, edge_count: usize) -> Option<[u32; 2]> {
        let halves = self.parts.shortcuts.get((piece as usize / 2).wrapping_sub(edge_count))?;
        let back = piece & 1;
        Some([halves[back as usize] ^ back, halves[1 - back as usize] ^ back])
    }

    /// The edge that a piece which is no shortcut stands for.
    #[inline]
    pub(super) fn edge_of(&self, piece: u32) -> u32 {
        let index = select_unpredictable(piece % 2 == 1, piece as usize / 2, 0);
        let twin = self.parts.twins.get(index).copied().unwrap_or(piece / 2);
        select_unpredictable(piece % 2 == 1, twin, piece / 2)
    }

    /// Splits shortcuts oldest first, which leaves time to fetch each from memory before its turn.
    fn split(&self, pieces: &[u32], all: &[Edge<W>], most: usize, unpacker: &mut Unpacker) -> Option<()> {
        let (Unpacker { cells, splits, legs }, edge_count) = (unpacker, all.len());
        let fetch = |shortcut: usize| {
            prefetch(&self.parts.shortcuts, shortcut.min(self.parts.shortcuts.len()));
            self.runs.prefetch(shortcut);
        };
        let shortcut_of = |piece: u32| (piece as usize / 2).wrapping_sub(edge_count);
        let is_shortcut = |piece: u32| piece as usize / 2 >= edge_count;
        cells.clear();
        splits.clear();
        cells.extend(pieces.iter().zip(1..).map(|(&piece, next)| [piece, next]));
        splits.extend((0..pieces.len() as u32).filter(|&cell| is_shortcut(pieces[cell as usize])));
        pieces.iter().for_each(|&piece| fetch(shortcut_of(piece)));
        let (mut done, mut queued) = (0, splits.len());
        while done < queued {
            if splits.len() < queued + 2 {
                splits.resize(2 * queued + 64, 0);
                (cells.len() <= most).then_some(())?;
            }
            let (cell, added) = (splits[done], cells.len() as u32);
            let [piece, next] = cells[cell as usize];
            done += 1;
            if let Some(run) = self.runs.of(piece, edge_count) {
                prefetch(std::slice::from_ref(run), 0);
                continue;
            }
            let [first, second] = self.halves(piece, edge_count)?;
            cells[cell as usize] = [first, added];
            cells.push([second, next]);
            for (cell, half) in [(cell, first), (added, second)] {
                splits[queued] = cell;
                queued += usize::from(is_shortcut(half));
                fetch(shortcut_of(half));
            }
        }
        let mut cell = 0;
        legs.clear();
        legs.extend((0..cells.len()).map(|_| {
            let piece;
            [piece, cell] = cells[cell as usize];
            prefetch(all, (piece as usize / 2).min(edge_count));
            prefetch(
                &self.parts.twins,
                select_unpredictable(piece % 2 == 1, (piece as usize / 2).min(edge_count), 0),
            );
            piece
        }));
        Some(())
    }

    /// The walk along `legs`, and its lightest weight. `None` unless each begins where the last one ends.
    fn join(&self, graph: &Graph<W>, start: NodeId, legs: &[u32], most: usize) -> Option<(GraphPath<W>, W)> {
        let (all, two_way) = (graph.edges(), graph.direction() == Direction::Undirected);
        let mut length = legs.len();
        for run in legs.iter().filter_map(|&piece| self.runs.of(piece, all.len())) {
            let steps = self.runs.steps(run);
            (0..steps.len()).step_by(5).chain([steps.len() - 1]).for_each(|step| prefetch(steps, step));
            length += steps.len() - 2;
        }
        (length <= most).then_some(())?;
        let (mut nodes, mut edges) = (Vec::with_capacity(length + 1), Vec::with_capacity(length));
        let (mut at, mut cost, mut lightest, mut joined) = (start, W::ZERO, W::UNREACHED, true);
        nodes.push(start);
        for &piece in legs {
            let Some(run) = self.runs.of(piece, all.len()) else {
                let edge = EdgeId(self.edge_of(piece));
                let Edge { from, to, weight } = all[edge.index()];
                joined &= (from == at) | (two_way & (to == at));
                (at, cost, lightest) =
                    (NodeId(from.0 ^ to.0 ^ at.0), cost.capped_plus(weight), lesser(lightest, weight));
                nodes.push(at);
                edges.push(edge);
                continue;
            };
            let steps = self.runs.steps(run);
            let (first, last) = (steps[0].node, steps[steps.len() - 1].node);
            if piece.is_multiple_of(2) {
                nodes.extend(steps[1..].iter().map(|step| step.node));
                edges.extend(steps[1..].iter().map(|step| step.edge));
                (joined, at) = (joined & (first == at), last);
            } else {
                nodes.extend(steps[..steps.len() - 1].iter().rev().map(|step| step.node));
                edges.extend(steps[1..].iter().rev().map(|step| step.twin));
                (joined, at) = (joined & (last == at), first);
            }
            (cost, lightest) = (cost.capped_plus(run.cost), lesser(lightest, run.lightest));
        }
        // A float's sum depends on the order of its terms.
        if !W::INTEGER && length > legs.len() {
            cost = edges.iter().map(|edge| all[edge.index()].weight).fold(W::ZERO, W::capped_plus);
        }
        joined.then(|| (Path::new(cost, nodes, edges), lightest))
    }

    /// `cost` is what the hierarchy gave, with the `offsets` of both ends.
    pub(super) fn unpack(
        &self,
        graph: &Graph<W>,
        [start, end]: [NodeId; 2],
        pieces: &[u32],
        cost: W,
        offsets: W,
    ) -> Result<Unpacked<W>, Error> {
        // No shortcut of a sound index has more than twice the graph's edges.
        let most = pieces.len().saturating_mul(2 * graph.edges().len()).min(NONE as usize / 4);
        let mut unpacker = self.unpackers.lease();
        self.split(pieces, graph.edges(), most, &mut unpacker).ok_or_else(damaged)?;
        let (walk, lightest) = self.join(graph, start, &unpacker.legs, most).ok_or_else(damaged)?;
        // Each addition may round, in either order of summing.
        let room = W::from_f64(cost.to_f64() * walk.edges.len() as f64);
        let with_offsets = walk.cost.capped_plus(offsets);
        if walk.nodes.last() != Some(&end)
            || overshoots(with_offsets, cost, room)
            || overshoots(cost, with_offsets, room)
        {
            return Err(damaged());
        }
        Ok(Unpacked { walk, with_offsets, lightest })
    }
}

impl<W: Cost> Unpacked<W> {
    /// A shortest walk can hold loops that cost nothing, or too little to show in a float's sum.
    pub fn without_idle_loops(self, graph: &Graph<W>) -> GraphPath<W> {
        let Self { walk, with_offsets, lightest } = self;
        if hides(with_offsets, walk.edges.len(), lightest) { graph.without_loops(walk) } else { walk }
    }
}
