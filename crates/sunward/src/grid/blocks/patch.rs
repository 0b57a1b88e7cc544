//! The least costs within one block, by sweeping whole rows and columns at once until nothing improves.

use super::block::Block;
use super::lanes::{Lanes, Row, Vectorised, dispatch};
use crate::grid::bits::transposed;
use crate::grid::layer::Layer;
use crate::grid::moves::{Moves, STRAIGHT, Spot};
use crate::grid::terrain::ONE;

pub(super) const UNREACHED: Row = [f64::INFINITY; 8];
/// The squares of 2 by 2 cells in a block, by the bits of their top-left cells.
const SQUARES: u64 = 0x007f_7f7f_7f7f_7f7f;

#[repr(align(64))]
struct Bars([Row; 256]);

static BARS: Bars = {
    let (mut bars, mut entry) = ([[0.0; 8]; 256], 0);
    while entry < 256 * 8 {
        if (entry / 8) >> (entry % 8) & 1 == 0 {
            bars[entry / 8][entry % 8] = f64::INFINITY;
        }
        entry += 1;
    }
    Bars(bars)
};

/// The costs in the lanes whose bits are set, and infinity in the others.
#[inline(always)]
pub(super) fn only<L: Lanes>(costs: L, bits: u8) -> L {
    costs.max(L::load(BARS.0[usize::from(bits)]))
}

/// A block's part of the map.
#[derive(Clone)]
pub(super) struct Patch {
    costs: [Row; 8],
    /// Row by row from the lowest bit.
    open: u64,
    first: Spot,
    moves: Moves,
    is_reversed: bool,
}

/// The least costs to a block's cells.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Labels {
    pub rows: [Row; 8],
    /// By the straight heading that each faces.
    pub sides: [Row; 4],
}

impl Labels {
    #[inline(always)]
    pub fn from_sides(sides: [Row; 4]) -> Self {
        Self { rows: [UNREACHED; 8], sides }
    }
}

/// A patch as one direction of sweeps sees it.
struct View<L> {
    costs: [L; 8],
    open: [u8; 8],
    /// For each square, whether its diagonal from the top left may be taken, and that from the top right.
    falling: [u8; 8],
    rising: [u8; 8],
    diagonal: L,
}

impl Patch {
    #[inline(always)]
    pub fn new(layer: &Layer, block: Block, moves: Moves, is_reversed: bool) -> Self {
        let (bits, first) = (&layer.bits, block.cell(0, 0));
        let inside = u8::MAX >> (first.x + 7 - bits.width as i32).max(0);
        let (mut costs, mut open) = ([[0.0; 8]; 8], 0);
        for (row, costs) in costs.iter_mut().enumerate() {
            // Beyond the map, the border's row of walls stands in.
            let y = first.y + row as i32;
            let index = bits.index(Spot { y: if y > bits.height as i32 { 0 } else { y }, ..first });
            open |= u64::from(bits.open.window(index) as u8 & inside) << (8 * row);
            let stored = layer.terrain.stored(index).first_chunk().unwrap_or(&[0; 8]);
            for (cost, bits) in costs.iter_mut().zip(stored) {
                *cost = f64::from_bits(bits ^ ONE);
            }
        }
        Self { costs, open, first, moves, is_reversed }
    }

    #[inline(always)]
    pub fn prefetch(layer: &Layer, block: Block) {
        for index in (0..8).map(|row| layer.bits.index(block.cell(0, row))) {
            layer.terrain.prefetch(index);
            layer.terrain.prefetch(index + 7);
        }
    }

    /// Opens a cell, at no more than this cost.
    pub fn lower(&mut self, (row, column): (usize, usize), cost: f64) {
        let (bit, own) = (1 << (8 * row + column), &mut self.costs[row][column]);
        *own = if self.open & bit == 0 { cost } else { own.min(cost) };
        self.open |= bit;
    }

    #[inline(always)]
    fn diagonals(&self) -> [u64; 2] {
        let (open, moves) = (self.open, self.moves);
        let (falling, rising) = match moves {
            Moves::Eight => (open >> 1 & open >> 8, open & open >> 9),
            Moves::EightCutting => (open >> 1 | open >> 8, open | open >> 9),
            Moves::EightSqueezing => (u64::MAX, u64::MAX),
            _ if moves.is_hexagonal() => {
                let even: u64 =
                    if moves.staggers_columns() { 0x5555_5555_5555_5555 } else { 0x00ff_00ff_00ff_00ff };
                if moves.is_shifted(self.first) { (even, !even) } else { (!even, even) }
            }
            _ => (0, 0),
        };
        [falling & SQUARES, rising & SQUARES]
    }

    /// Spreads the labels, from the lesser of the rows and the sides.
    #[inline(always)]
    pub fn relax<L: Lanes>(&self, labels: &mut Labels) {
        if self.is_reversed { self.settle::<L, true>(labels) } else { self.settle::<L, false>(labels) }
    }

    /// [`relax`](Self::relax), for a caller that is not vectorised.
    #[inline(never)]
    pub fn relaxed(&self, labels: Labels) -> Labels {
        dispatch((self, labels))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn settle<L: Lanes, const IS_REVERSED: bool>(&self, labels: &mut Labels) {
        let ([falling, rising], open) = (self.diagonals(), self.open.to_le_bytes());
        let (mut costs, mut rows) = ([L::load(UNREACHED); 8], [L::load(UNREACHED); 8]);
        for row in 0..8 {
            (costs[row], rows[row]) = (only(L::load(self.costs[row]), open[row]), L::load(labels.rows[row]));
        }
        let diagonal = L::load([self.moves.diagonal(); 8]);
        let by_rows =
            View { costs, open, falling: falling.to_le_bytes(), rising: rising.to_le_bytes(), diagonal };
        let by_columns = View {
            costs: L::transposed(costs),
            open: transposed(self.open).to_le_bytes(),
            falling: transposed(falling).to_le_bytes(),
            rising: transposed(rising).to_le_bytes(),
            diagonal,
        };
        let [east, south, west, north] = labels.sides;
        (rows[0], rows[7]) = (rows[0].min(L::load(north)), rows[7].min(L::load(south)));
        let mut columns = L::transposed(rows);
        (columns[0], columns[7]) = (columns[0].min(L::load(west)), columns[7].min(L::load(east)));
        by_columns.sweep::<IS_REVERSED>(&mut columns);
        // A sweep that changes nothing proves every step settled, bar the straight ones that the last sweep took. Those
        // could be beaten only by way of a neighbour in the same line, which has just been ruled out.
        loop {
            rows = L::transposed(columns);
            if !by_rows.sweep::<IS_REVERSED>(&mut rows) {
                break;
            }
            columns = L::transposed(rows);
            if !by_columns.sweep::<IS_REVERSED>(&mut columns) {
                break;
            }
        }
        labels.sides = [columns[7].store(), rows[7].store(), columns[0].store(), rows[0].store()];
        for (stored, row) in labels.rows.iter_mut().zip(rows) {
            *stored = row.store();
        }
    }
}

impl Vectorised for (&Patch, Labels) {
    type Output = Labels;

    #[inline(always)]
    fn run<L: Lanes>(mut self) -> Labels {
        self.0.relax::<L>(&mut self.1);
        self.1
    }
}

impl<L: Lanes> View<L> {
    /// Down and up at once, since each waits on its own last row. Returns whether anything improved.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn sweep<const IS_REVERSED: bool>(&self, rows: &mut [L; 8]) -> bool {
        let mut improved = 0;
        // Written out, so that the rows stay in registers.
        macro_rules! pairs {
            ($($upper:literal)*) => {$(
                let (down, up) = ($upper, 6 - $upper);
                improved |= self.step::<IS_REVERSED>(rows, [down, down + 1], [self.falling[down], self.rising[down]]);
                improved |= self.step::<IS_REVERSED>(rows, [up + 1, up], [self.rising[up], self.falling[up]]);
            )*};
        }
        pairs!(0 1 2 3 4 5 6);
        improved != 0
    }

    /// Takes every step from one row into the next. Returns the lanes that improved.
    // Without vectors each copy is long, and WebAssembly is downloaded.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    #[cfg_attr(target_family = "wasm", inline(never))]
    fn step<const IS_REVERSED: bool>(
        &self,
        rows: &mut [L; 8],
        [from, to]: [usize; 2],
        [right, left]: [u8; 2],
    ) -> u8 {
        let costs = self.costs[if IS_REVERSED { from } else { to }];
        let (straight, slanting) =
            (rows[from].add(costs.mul(L::load([STRAIGHT; 8]))), costs.mul(self.diagonal));
        let best = if IS_REVERSED {
            let [before, after] = rows[from].add(slanting).neighbours();
            only(straight.min(only(before, right << 1).min(only(after, left))), self.open[to])
        } else {
            let [before, after] = rows[from].neighbours();
            straight.min(before.add(only(slanting, right << 1))).min(after.add(only(slanting, left)))
        };
        let improved = best.less(rows[to]);
        rows[to] = rows[to].min(best);
        improved
    }
}

#[cfg(test)]
mod tests {
    use rand::Rng;

    use super::*;
    use crate::grid::blocks::lanes::with_each;

    #[test]
    fn every_kind_of_lanes_settles_a_block_as_single_steps_do() {
        let rules = [Moves::Four, Moves::Eight, Moves::EightCutting, Moves::HexOddRows, Moves::HexOddColumns];
        let mut random = crate::optimize::seeded(0);
        for round in 0..300 {
            let costs = [f64::INFINITY, 0.3, 1.0, 1.0, 7.0, 1e9];
            let cost =
                |cell| Ok::<_, ()>(if cell == (9, 3) { 1.0 } else { costs[random.random_range(0..6)] });
            let (layer, block) = (Layer::new(15, 8, cost).unwrap(), Block { row: 0, column: 1 });
            let (moves, is_reversed) = (rules[round % 5], round % 2 == 0);
            let mut labels = Labels::from_sides([UNREACHED; 4]);
            labels.rows[3][2] = 0.0;
            let mut plain = labels.rows;
            for (row, column) in (0..64 * 64).map(|at| (at / 8 % 8, at % 8)) {
                let cost = plain[row][column];
                layer.each_step(block.cell(column, row), moves, is_reversed, |step| {
                    if let Some((row, column)) = block.place(step.to) {
                        plain[row][column] = plain[row][column].min(cost + step.units());
                    }
                });
            }
            let sides = [plain.map(|row| row[7]), plain[7], plain.map(|row| row[0]), plain[0]];
            for labels in with_each((&Patch::new(&layer, block, moves, is_reversed), labels)) {
                assert_eq!(labels, Labels { rows: plain, sides });
            }
        }
    }
}
