//! The Hamiltonian path that a Lin-Kernighan move works on, as a list of segments of the unchanged tour array.
//!
//! Trying a move then takes time in the number of segments, and only a move that is kept is written to the array.
//!
//! ```text
//! array index   0 1 2 3 4 5 6 7
//! node          a b c d e f g h
//! segments      [3..8] [0..3]                 the path d e f g h a b c
//! reverse(0, 3) [3..6 reversed] [6..8] [0..3] the path f e d g h a b c
//! ```
//!
//! An *index* counts along the array, and a *rank* along the path.

use super::NONE;
use super::cycle::Cycle;

/// Consecutive indices of the array, which the path runs through in either direction.
#[derive(Clone, Copy, Debug)]
struct Segment {
    /// The lowest index.
    start: u32,
    length: u32,
    is_reversed: bool,
    /// The rank of the node that the path meets first.
    rank: u32,
}

impl Segment {
    fn highest_index(self) -> u32 {
        self.start + self.length - 1
    }

    /// The index at which the path enters.
    fn first_index(self) -> u32 {
        if self.is_reversed { self.highest_index() } else { self.start }
    }

    /// The index at which the path leaves.
    fn last_index(self) -> u32 {
        if self.is_reversed { self.start } else { self.highest_index() }
    }

    fn contains(self, index: u32) -> bool {
        index.wrapping_sub(self.start) < self.length
    }

    /// The way to lay the path in the array that would leave this segment where it is.
    fn alignment(self, node_count: u32) -> Alignment {
        let origin = self.first_index() + if self.is_reversed { self.rank } else { node_count - self.rank };
        let origin = if origin >= node_count { origin - node_count } else { origin };
        Alignment { is_reversed: self.is_reversed, origin }
    }
}

/// A way to lay the path in the array: any rotation, in either direction, is the same tour.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Alignment {
    is_reversed: bool,
    /// The index of rank 0.
    origin: u32,
}

impl Alignment {
    /// The lowest index that a segment moves to. The rest may wrap round the array's end.
    fn start_of(self, segment: Segment, node_count: u32) -> u32 {
        let unwrapped = match self.is_reversed {
            true => self.origin + node_count + 1 - segment.rank - segment.length,
            false => self.origin + segment.rank,
        };
        unwrapped % node_count
    }
}

/// Where a node is on the path.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub rank: u32,
    /// The nodes before and after it. `NONE` at an end of the path, and across an edge that this move has added,
    /// which it may not remove again.
    pub neighbors: [u32; 2],
}

/// A path through all nodes.
#[derive(Debug, Default)]
pub(super) struct Chain {
    segments: Vec<Segment>,
}

/// An undo log: what the array held in each segment that was overwritten.
#[derive(Debug, Default)]
pub(super) struct Journal {
    segments: Vec<Segment>,
    nodes: Vec<u32>,
}

impl Chain {
    /// Becomes the path from the node `first` once round the tour, in either direction.
    pub fn open(&mut self, cycle: &Cycle, first: u32, is_reversed: bool) {
        let split = cycle.index[first as usize] + u32::from(is_reversed);
        let (lower, upper) = (0..split, split..cycle.order.len() as u32);
        let (head, tail) = if is_reversed { (lower, upper) } else { (upper, lower) };
        let head = Segment { start: head.start, length: head.end - head.start, is_reversed, rank: 0 };
        self.segments.clear();
        self.segments.push(head);
        if !tail.is_empty() {
            let length = tail.end - tail.start;
            self.segments.push(Segment { start: tail.start, length, is_reversed, rank: head.length });
        }
    }

    #[inline(always)]
    pub fn position(&self, cycle: &Cycle, node: u32) -> Position {
        let index = cycle.index[node as usize];
        let number = self.segments.iter().position(|segment| segment.contains(index)).unwrap_or(0);
        let segment = self.segments[number];
        let (offset, step) = match segment.is_reversed {
            true => (segment.highest_index() - index, -1),
            false => (index - segment.start, 1),
        };
        let node_at = |index: u32| cycle.order[index as usize];
        // The edge to the next segment is one of the tour's own only if their ends are adjacent in the array.
        let across = |other: Option<u32>| {
            let is_adjacent =
                |other: &u32| [1, cycle.order.len() as u32 - 1].contains(&other.abs_diff(index));
            other.filter(is_adjacent).map_or(NONE, node_at)
        };
        let before = match offset {
            0 => across(self.segments.get(number.wrapping_sub(1)).map(|earlier| earlier.last_index())),
            _ => node_at(index.wrapping_add_signed(-step)),
        };
        let after = match offset + 1 < segment.length {
            true => node_at(index.wrapping_add_signed(step)),
            false => across(self.segments.get(number + 1).map(|later| later.first_index())),
        };
        Position { rank: segment.rank + offset, neighbors: [before, after] }
    }

    /// Makes a segment begin at `rank`, and returns its number.
    fn split_at(&mut self, rank: u32) -> usize {
        let Some(number) = self.segments.iter().position(|segment| rank < segment.rank + segment.length)
        else {
            return self.segments.len();
        };
        let segment = self.segments[number];
        let (head_length, tail_length) = (rank - segment.rank, segment.rank + segment.length - rank);
        if head_length == 0 {
            return number;
        }
        let (head_start, tail_start) = match segment.is_reversed {
            true => (segment.start + tail_length, segment.start),
            false => (segment.start, segment.start + head_length),
        };
        self.segments[number] = Segment { start: head_start, length: head_length, ..segment };
        self.segments.insert(number + 1, Segment { start: tail_start, length: tail_length, rank, ..segment });
        number + 1
    }

    /// Reverses the nodes whose ranks are `from..to`.
    pub fn reverse(&mut self, from: u32, to: u32) {
        let numbers = self.split_at(from)..self.split_at(to);
        self.segments[numbers.clone()].reverse();
        for segment in &mut self.segments[numbers] {
            segment.is_reversed = !segment.is_reversed;
            segment.rank = from + to - segment.rank - segment.length;
        }
    }

    /// Rewrites the array to follow the path, in the alignment that moves the fewest nodes.
    pub fn write(&self, cycle: &mut Cycle, journal: &mut Journal) {
        let count = cycle.order.len() as u32;
        let nodes_unmoved = |alignment: &Alignment| {
            let unmoved = self.segments.iter().filter(|segment| segment.alignment(count) == *alignment);
            unmoved.map(|segment| segment.length).sum::<u32>()
        };
        let alignments = self.segments.iter().map(|segment| segment.alignment(count));
        let Some(alignment) = alignments.max_by_key(nodes_unmoved) else { return };
        let moved = self.segments.iter().filter(|segment| segment.alignment(count) != alignment);

        // The journal's copies are the source of the writes, since segments overwrite one another.
        let mut next_copy = journal.nodes.len();
        for segment in moved.clone() {
            journal.segments.push(*segment);
            journal.nodes.extend(&cycle.order[segment.start as usize..][..segment.length as usize]);
        }
        for segment in moved {
            let nodes = &journal.nodes[next_copy..][..segment.length as usize];
            next_copy += nodes.len();
            let start = alignment.start_of(*segment, count);
            let before_wrap = nodes.len().min((count - start) as usize);
            if segment.is_reversed == alignment.is_reversed {
                let (unwrapped, wrapped) = nodes.split_at(before_wrap);
                write_nodes(cycle, start, unwrapped.iter());
                write_nodes(cycle, 0, wrapped.iter());
            } else {
                let (wrapped, unwrapped) = nodes.split_at(nodes.len() - before_wrap);
                write_nodes(cycle, start, unwrapped.iter().rev());
                write_nodes(cycle, 0, wrapped.iter().rev());
            }
        }
    }
}

fn write_nodes<'a>(cycle: &mut Cycle, start: u32, nodes: impl Iterator<Item = &'a u32>) {
    for ((slot, &node), index) in cycle.order[start as usize..].iter_mut().zip(nodes).zip(start..) {
        (*slot, cycle.index[node as usize]) = (node, index);
    }
}

impl Journal {
    pub fn clear(&mut self) {
        self.segments.clear();
        self.nodes.clear();
    }

    /// Puts the array back as it was when the journal was empty.
    pub fn undo(&mut self, cycle: &mut Cycle) {
        while let Some(segment) = self.segments.pop() {
            let copy = self.nodes.len() - segment.length as usize;
            write_nodes(cycle, segment.start, self.nodes[copy..].iter());
            self.nodes.truncate(copy);
        }
    }
}
