//! Which moves to try next: those that do not end a sequence with an earlier equivalent.
//!
//! This is Taylor and Korf's duplicate pruning. A sequence is dropped if a shorter one, or one as long and
//! earlier in the order U, D, L, R, has the same effect. So the earliest optimal solution always survives,
//! and the answer does not depend on how deep the automaton looks.

use foldhash::HashSet;

use super::board::{Move, Shape};

/// One move of the blank, and the automaton's state after it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step(u32);

impl Step {
    pub fn new(blank: usize, towards: Move, tile_cell: usize, state: u32) -> Self {
        Self(state << 12 | (tile_cell << 7 | blank << 2 | towards as usize) as u32)
    }

    /// Below 128, and different for each cell and direction.
    #[inline]
    pub fn id(self) -> usize {
        self.0 as usize % 128
    }

    #[inline]
    pub fn direction(self) -> usize {
        self.0 as usize % 4
    }

    /// Where the blank is, and the tile will be.
    #[inline]
    pub fn blank(self) -> usize {
        self.id() / 4
    }

    /// Where the tile is, and the blank will be.
    #[inline]
    pub fn tile_cell(self) -> usize {
        (self.0 >> 7) as usize % 32
    }

    #[inline]
    pub fn state(self) -> u32 {
        self.0 >> 12
    }
}

/// The steps allowed in one state, in move order. Unused ones are zero, which no real step is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Choices(pub [Step; 4]);

impl Choices {
    #[inline]
    pub fn len(&self) -> usize {
        self.0.iter().map(|step| usize::from(step.0 != 0)).sum()
    }
}

/// State `c` is for the blank in cell `c` with no history.
#[derive(Debug)]
pub(super) struct Automaton(Vec<Choices>);

const FORBIDDEN: u32 = u32::MAX;

/// A sequence of moves from some cell that has no earlier equivalent.
struct Sequence {
    blank: u8,
    parent: u32,
    /// This sequence without its first move.
    suffix: u32,
    next: [u32; 4],
    /// Whether it begins a forbidden sequence that has no forbidden part.
    matters: bool,
}

impl Automaton {
    /// Rules out the duplicates among about the `budget` shortest sequences, and always a move straight back.
    pub fn new(shape: Shape, budget: usize) -> Self {
        let sequences = explore(shape, budget);
        let mut states = Vec::with_capacity(sequences.len());
        let mut count = 0;
        // As in Aho and Corasick's matcher, the state is the longest suffix that matters.
        for sequence in &sequences {
            states.push(if sequence.matters { count } else { states[sequence.suffix as usize] });
            count += u32::from(sequence.matters);
        }
        let choices = sequences.iter().filter(|sequence| sequence.matters).map(|sequence| {
            let blank = usize::from(sequence.blank);
            let steps = shape.neighbours(blank).filter_map(|(towards, cell)| {
                let state = states.get(sequence.next[towards as usize] as usize)?;
                Some(Step::new(blank, towards, cell, *state))
            });
            let mut choices = Choices::default();
            choices.0.iter_mut().zip(steps).for_each(|(slot, step)| *slot = step);
            choices
        });
        Self(choices.collect())
    }

    #[inline]
    pub fn choices(&self, state: u32) -> &Choices {
        &self.0[state as usize]
    }
}

/// Breadth-first search from each cell of the blank at once, over boards packed five bits a cell.
fn explore(shape: Shape, budget: usize) -> Vec<Sequence> {
    let cells = shape.cells();
    let root = |cell: usize| Sequence {
        blank: cell as u8,
        parent: FORBIDDEN,
        suffix: FORBIDDEN,
        next: [FORBIDDEN; 4],
        matters: true,
    };
    let mut sequences: Vec<Sequence> = (0..cells).map(root).collect();
    // The blank is the value 31, so a board also tells which cell the blank began in.
    let unmoved = (0..cells).fold(0u128, |board, cell| board | (cell as u128) << (5 * cell));
    let mut layer: Vec<u128> = (0..cells).map(|cell| unmoved | 31 << (5 * cell)).collect();
    let mut seen: HashSet<u128> = layer.iter().copied().collect();
    for depth in 0.. {
        if layer.is_empty() || (depth >= 2 && sequences.len() + 2 * layer.len() > budget) {
            break;
        }
        let first = sequences.len() - layer.len();
        for (index, board) in (first..).zip(std::mem::take(&mut layer)) {
            let (blank, suffix) = (usize::from(sequences[index].blank), sequences[index].suffix);
            for (towards, cell) in shape.neighbours(blank) {
                let suffix = sequences
                    .get(suffix as usize)
                    .map_or(cell as u32, |suffix| suffix.next[towards as usize]);
                if suffix == FORBIDDEN {
                    continue;
                }
                let change = (board >> (5 * cell) & 31) ^ 31;
                let moved = board ^ change << (5 * cell) ^ change << (5 * blank);
                if seen.insert(moved) {
                    sequences[index].next[towards as usize] = sequences.len() as u32;
                    sequences.push(Sequence { parent: index as u32, suffix, matters: false, ..root(cell) });
                    layer.push(moved);
                    continue;
                }
                let mut prefix = index;
                while !std::mem::replace(&mut sequences[prefix].matters, true) {
                    prefix = sequences[prefix].parent as usize;
                }
            }
        }
    }
    sequences
}
