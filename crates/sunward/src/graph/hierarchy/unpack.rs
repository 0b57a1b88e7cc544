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
    fn edges_of(&self, pieces: &[u32], all: &[Edge<W>]) -> Option<Vec<EdgeId>> {
        let edge_count = all.len();
        let mut unpacker = self.unpackers.lease();
        let Unpacker { cells, splits } = &mut *unpacker;
        let most = pieces.len().saturating_mul(2 * edge_count).min(NONE as usize / 4);
        let shortcut_of = |piece: u32| (piece as usize / 2).wrapping_sub(edge_count);
        let is_shortcut = |piece: u32| piece as usize / 2 >= edge_count;
        cells.clear();
        splits.clear();
        cells.extend(pieces.iter().zip(1..).map(|(&piece, next)| [piece, next]));
        splits.extend((0..pieces.len() as u32).filter(|&cell| is_shortcut(pieces[cell as usize])));
        let (mut done, mut queued) = (0, splits.len());
        while done < queued {
            if splits.len() < queued + 2 {
                splits.resize(2 * queued + 64, 0);
                (cells.len() <= most).then_some(())?;
            }
            let (cell, added) = (splits[done], cells.len() as u32);
            let [piece, next] = cells[cell as usize];
            let [first, second] = self.halves(piece, edge_count)?;
            cells[cell as usize] = [first, added];
            cells.push([second, next]);
            for (cell, half) in [(cell, first), (added, second)] {
                splits[queued] = cell;
                queued += usize::from(is_shortcut(half));
                prefetch(&self.parts.shortcuts, shortcut_of(half).min(self.parts.shortcuts.len()));
            }
            done += 1;
        }
        let mut cell = 0;
        let in_order = (0..cells.len()).map(|_| {
            let piece;
            [piece, cell] = cells[cell as usize];
            prefetch(all, piece as usize / 2);
            prefetch(&self.parts.twins, select_unpredictable(piece % 2 == 1, piece as usize / 2, 0));
            EdgeId(piece)
        });
        let mut edges: Vec<EdgeId> = in_order.collect();
        edges.iter_mut().for_each(|piece| *piece = EdgeId(self.edge_of(piece.0)));
        Some(edges)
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
        let all = graph.edges();
        let edges = self.edges_of(pieces, all).ok_or_else(damaged)?;
        let two_way = graph.direction() == Direction::Undirected;
        let (mut at, mut total, mut lightest, mut joined) = (start, W::ZERO, W::UNREACHED, true);
        let onward = edges.iter().map(|edge| {
            let Edge { from, to, weight } = all[edge.index()];
            joined &= (from == at) | (two_way & (to == at));
            (at, total, lightest) =
                (NodeId(from.0 ^ to.0 ^ at.0), total.capped_plus(weight), lesser(lightest, weight));
            at
        });
        let nodes = std::iter::once(start).chain(onward).collect();
        // Each addition may round, in either order of summing.
        let room = W::from_f64(cost.to_f64() * edges.len() as f64);
        let with_offsets = total.capped_plus(offsets);
        if !joined
            || at != end
            || overshoots(with_offsets, cost, room)
            || overshoots(cost, with_offsets, room)
        {
            return Err(damaged());
        }
        Ok(Unpacked { walk: Path::new(total, nodes, edges), with_offsets, lightest })
    }
}

impl<W: Cost> Unpacked<W> {
    /// A shortest walk can hold loops that cost nothing, or too little to show in a float's sum.
    pub fn without_idle_loops(self, graph: &Graph<W>) -> GraphPath<W> {
        let Self { walk, with_offsets, lightest } = self;
        if hides(with_offsets, walk.edges.len(), lightest) { graph.without_loops(walk) } else { walk }
    }
}
