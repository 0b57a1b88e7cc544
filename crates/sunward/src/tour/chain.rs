//! A tour that is being rearranged, held as pieces of the unchanged array. Trying a move then costs as much as
//! there are pieces, and only a move that is kept touches the array.

use super::NONE;
use super::cycle::Cycle;

/// A stretch of the array.
#[derive(Clone, Copy, Debug)]
struct Piece {
    low: u32,
    length: u32,
    is_reversed: bool,
    /// How many nodes of the chain come before it.
    rank: u32,
}

impl Piece {
    /// The array index of the node that the chain meets first in it, or last.
    fn end(self, is_last: bool) -> u32 {
        if is_last == self.is_reversed { self.low } else { self.low + self.length - 1 }
    }
}

/// A node's place in a chain.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub rank: u32,
    /// The nodes before and after it; `NONE` at an end, or across an edge that the cycle does not have.
    pub beside: [u32; 2],
}

/// A path through all nodes.
#[derive(Debug, Default)]
pub(super) struct Chain(Vec<Piece>);

/// What the array held before it was rearranged.
#[derive(Debug, Default)]
pub(super) struct Journal {
    stretches: Vec<Piece>,
    nodes: Vec<u32>,
}

impl Chain {
    /// Starts afresh: from the node `first`, once round the cycle in either direction.
    pub fn open(&mut self, cycle: &Cycle, first: u32, is_reversed: bool) {
        let (split, count) = (cycle.index[first as usize] + u32::from(is_reversed), cycle.order.len() as u32);
        let (lower, upper) = ((0, split), (split, count - split));
        let [(low, length), rest] = if is_reversed { [lower, upper] } else { [upper, lower] };
        self.0.clear();
        self.0.push(Piece { low, length, is_reversed, rank: 0 });
        self.0.extend((rest.1 > 0).then_some(Piece {
            low: rest.0,
            length: rest.1,
            is_reversed,
            rank: length,
        }));
    }

    #[inline(always)]
    pub fn place(&self, cycle: &Cycle, node: u32) -> Place {
        let at = cycle.index[node as usize];
        let number = self.0.iter().position(|piece| at.wrapping_sub(piece.low) < piece.length).unwrap_or(0);
        let piece = self.0[number];
        let (offset, step) = match piece.is_reversed {
            true => (piece.low + piece.length - 1 - at, u32::MAX),
            false => (at - piece.low, 1),
        };
        let across = |number: usize, is_last| {
            let end = self.0.get(number).map(|piece| piece.end(is_last));
            end.filter(|end| [1, cycle.order.len() as u32 - 1].contains(&end.abs_diff(at)))
                .map_or(NONE, |end| cycle.order[end as usize])
        };
        let before = if offset > 0 {
            cycle.order[at.wrapping_sub(step) as usize]
        } else {
            across(number.wrapping_sub(1), true)
        };
        let after = if offset + 1 < piece.length {
            cycle.order[at.wrapping_add(step) as usize]
        } else {
            across(number + 1, false)
        };
        Place { rank: piece.rank + offset, beside: [before, after] }
    }

    /// Sees that a piece begins at `rank`, and returns its number.
    fn split(&mut self, rank: u32) -> usize {
        let Some(number) = self.0.iter().position(|piece| rank < piece.rank + piece.length) else {
            return self.0.len();
        };
        let piece = self.0[number];
        let (head, tail) = (rank - piece.rank, piece.rank + piece.length - rank);
        if head == 0 {
            return number;
        }
        let lows =
            if piece.is_reversed { [piece.low + tail, piece.low] } else { [piece.low, piece.low + head] };
        self.0[number] = Piece { low: lows[0], length: head, ..piece };
        self.0.insert(number + 1, Piece { low: lows[1], length: tail, rank, ..piece });
        number + 1
    }

    /// Reverses the nodes whose ranks are `from..to`.
    pub fn reverse(&mut self, from: u32, to: u32) {
        let numbers = self.split(from)..self.split(to);
        self.0[numbers.clone()].reverse();
        for piece in &mut self.0[numbers] {
            (piece.is_reversed, piece.rank) = (!piece.is_reversed, from + to - piece.rank - piece.length);
        }
    }

    /// Makes the cycle follow the chain, moving as few nodes as it can.
    pub fn write(&self, cycle: &mut Cycle, journal: &mut Journal) {
        let count = cycle.order.len() as u32;
        // The direction, and the index for rank 0, that would leave a piece where it is.
        let alignment = |piece: &Piece| {
            let origin = piece.end(false) + if piece.is_reversed { piece.rank } else { count - piece.rank };
            (piece.is_reversed, if origin >= count { origin - count } else { origin })
        };
        let staying = |kept: &(bool, u32)| {
            self.0.iter().filter(|it| alignment(it) == *kept).map(|it| it.length).sum::<u32>()
        };
        let Some(kept @ (is_reversed, origin)) = self.0.iter().map(alignment).max_by_key(staying) else {
            return;
        };
        let (moving, mut saved) =
            (self.0.iter().filter(|piece| alignment(piece) != kept), journal.nodes.len());
        for piece in moving.clone() {
            journal.stretches.push(*piece);
            journal.nodes.extend(&cycle.order[piece.low as usize..][..piece.length as usize]);
        }
        for piece in moving {
            let nodes = &journal.nodes[saved..][..piece.length as usize];
            saved += nodes.len();
            let low = (if is_reversed {
                origin + count + 1 - piece.rank - piece.length
            } else {
                origin + piece.rank
            }) % count;
            let fitting = nodes.len().min((count - low) as usize);
            if piece.is_reversed == is_reversed {
                put(cycle, low, nodes[..fitting].iter());
                put(cycle, 0, nodes[fitting..].iter());
            } else {
                put(cycle, low, nodes[nodes.len() - fitting..].iter().rev());
                put(cycle, 0, nodes[..nodes.len() - fitting].iter().rev());
            }
        }
    }
}

fn put<'a>(cycle: &mut Cycle, low: u32, nodes: impl Iterator<Item = &'a u32>) {
    for ((slot, &node), at) in cycle.order[low as usize..].iter_mut().zip(nodes).zip(low..) {
        (*slot, cycle.index[node as usize]) = (node, at);
    }
}

impl Journal {
    pub fn clear(&mut self) {
        self.stretches.clear();
        self.nodes.clear();
    }

    /// Puts the cycle back as it was when the journal was empty.
    pub fn undo(&mut self, cycle: &mut Cycle) {
        while let Some(stretch) = self.stretches.pop() {
            let from = self.nodes.len() - stretch.length as usize;
            put(cycle, stretch.low, self.nodes[from..].iter());
            self.nodes.truncate(from);
        }
    }
}
