//! Heuristics that are updated move by move, and those of them that need no tables.

use std::hash::Hash;

use super::automaton::Step;
use super::board::Shape;
use super::frame::{Frame, Tiles};

/// An admissible heuristic that is zero only at the goal.
///
/// A move is made in two halves, so that a search can begin many before it needs the memory that any fetches.
pub(super) trait Evaluator: Sync {
    /// With the blank's cell, this determines the board.
    type State: Copy + Eq + Hash + Send + Sync;
    type Begun: Copy + Default;

    fn start(&self, tiles: &Tiles, blank: usize) -> Self::State;
    fn estimate(&self, state: &Self::State) -> u16;
    fn begin(&self, state: &Self::State, step: Step) -> Self::Begun;
    /// Makes the move in `state`, and returns the new estimate.
    fn finish(&self, state: &mut Self::State, step: Step, begun: Self::Begun) -> u16;

    /// Told that a board was queued, at this many moves from the start.
    #[inline]
    fn opened(&self, _state: &Self::State, _parent: Option<&Self::State>, _moves: u32) {}

    /// Told that a board is being expanded.
    #[inline]
    fn expanded(&self, _state: &Self::State, _moves: u32) {}
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Scored {
    /// Longer than any board, so that a cell from a `Step` needs no range check.
    tiles: [u8; 32],
    estimate: u16,
}

/// A sum over the tiles of a cost that depends on the tile and its cell alone.
pub(super) struct PerTile {
    costs: [[u8; 32]; 32],
    blank_home: u8,
}

impl PerTile {
    pub fn misplaced(frame: &Frame) -> Self {
        Self::new(frame, |home, cell| usize::from(home != cell))
    }

    pub fn manhattan(frame: &Frame) -> Self {
        Self::new(frame, |home, cell| frame.shape.distance(home, cell))
    }

    fn new(frame: &Frame, cost: impl Fn(usize, usize) -> usize) -> Self {
        let cells = frame.shape.cells();
        let counts = |home, cell| home != frame.blank_home && home < cells && cell < cells;
        let costs = std::array::from_fn(|home| {
            std::array::from_fn(|cell| if counts(home, cell) { cost(home, cell) as u8 } else { 0 })
        });
        Self { costs, blank_home: frame.blank_home as u8 }
    }
}

impl Evaluator for PerTile {
    type State = Scored;
    /// The tile that moves.
    type Begun = u8;

    fn start(&self, tiles: &Tiles, _: usize) -> Scored {
        let estimate = tiles
            .iter()
            .enumerate()
            .map(|(cell, &home)| u16::from(self.costs[usize::from(home)][cell]))
            .sum();
        Scored { tiles: std::array::from_fn(|cell| tiles.get(cell).copied().unwrap_or(0)), estimate }
    }

    #[inline]
    fn estimate(&self, state: &Scored) -> u16 {
        state.estimate
    }

    #[inline]
    fn begin(&self, state: &Scored, step: Step) -> u8 {
        state.tiles[step.tile_cell()]
    }

    #[inline]
    fn finish(&self, state: &mut Scored, step: Step, tile: u8) -> u16 {
        let costs = &self.costs[usize::from(tile) % 32];
        state.tiles[step.blank()] = tile;
        state.tiles[step.tile_cell()] = self.blank_home;
        state.estimate = state.estimate + u16::from(costs[step.blank()]) - u16::from(costs[step.tile_cell()]);
        state.estimate
    }
}

/// Manhattan distance, plus two moves for each tile that must leave its home row or column to let others by.
pub(super) struct LinearConflict {
    manhattan: PerTile,
    shape: Shape,
    /// Each cell's column and row.
    places: [[u8; 2]; 32],
}

impl LinearConflict {
    pub fn new(frame: &Frame) -> Self {
        let places =
            std::array::from_fn(|cell| <[usize; 2]>::from(frame.shape.xy(cell)).map(|value| value as u8));
        Self { manhattan: PerTile::manhattan(frame), shape: frame.shape, places }
    }

    /// The extra moves in one column (`axis` 0) or row (`axis` 1).
    fn conflicts(&self, tiles: &[u8; 32], axis: usize, line: u8) -> u16 {
        let Shape { width, height } = self.shape;
        let (first, stride, length) =
            if axis == 0 { (line.into(), width, height) } else { (usize::from(line) * width, 1, width) };
        // Patience sorting: `piles` has a bit for each pile's top, and as many bits as the longest run in order.
        let (mut residents, mut piles) = (0, 0u32);
        for &tile in tiles[first..].iter().step_by(stride).take(length) {
            let home = self.places[usize::from(tile) % 32];
            if tile != self.manhattan.blank_home && home[axis] == line {
                let above = piles >> home[1 - axis] << home[1 - axis];
                piles = piles ^ (above & above.wrapping_neg()) | 1 << home[1 - axis];
                residents += 1;
            }
        }
        2 * (residents - piles.count_ones() as u16)
    }
}

impl Evaluator for LinearConflict {
    type State = Scored;
    type Begun = u8;

    fn start(&self, tiles: &Tiles, blank: usize) -> Scored {
        let mut state = self.manhattan.start(tiles, blank);
        for (axis, lines) in [self.shape.width, self.shape.height].into_iter().enumerate() {
            state.estimate +=
                (0..lines as u8).map(|line| self.conflicts(&state.tiles, axis, line)).sum::<u16>();
        }
        state
    }

    #[inline]
    fn estimate(&self, state: &Scored) -> u16 {
        state.estimate
    }

    #[inline]
    fn begin(&self, state: &Scored, step: Step) -> u8 {
        self.manhattan.begin(state, step)
    }

    /// Only the tile's home line across the move can change, and only if the tile enters or leaves it.
    #[inline]
    fn finish(&self, state: &mut Scored, step: Step, tile: u8) -> u16 {
        let axis = usize::from(step.direction() < 2);
        let line = self.places[usize::from(tile) % 32][axis];
        if [step.blank(), step.tile_cell()].iter().all(|&cell| self.places[cell][axis] != line) {
            return self.manhattan.finish(state, step, tile);
        }
        let before = self.conflicts(&state.tiles, axis, line);
        let moved = self.manhattan.finish(state, step, tile);
        state.estimate = moved + self.conflicts(&state.tiles, axis, line) - before;
        state.estimate
    }
}
