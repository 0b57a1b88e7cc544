//! A square of 8 by 8 cells, which shares its outer rows and columns with its neighbours. So every step lies within one.

use crate::grid::bits::Bits;
use crate::grid::moves::{Heading, Spot};

/// From one block's first row or column to the next one's.
const PITCH: i32 = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::grid) struct Block {
    pub row: u16,
    pub column: u16,
}

impl Block {
    /// The block that owns a cell: of those that hold it, the last.
    #[inline(always)]
    pub fn of(spot: Spot) -> Self {
        let place = |at: i32| ((at - 1) as u32 / PITCH as u32) as u16;
        Self { row: place(spot.y), column: place(spot.x) }
    }

    /// The last block of a map.
    #[inline(always)]
    pub fn last(bits: &Bits) -> Self {
        Self::of(Spot { x: bits.width as i32, y: bits.height as i32 })
    }

    /// The blocks that hold a cell.
    pub fn holding(spot: Spot) -> impl Iterator<Item = Self> {
        let (first, last) =
            (Self::of(Spot { x: (spot.x - 1).max(1), y: (spot.y - 1).max(1) }), Self::of(spot));
        (first.row..=last.row)
            .flat_map(move |row| (first.column..=last.column).map(move |column| Self { row, column }))
    }

    #[inline(always)]
    pub fn packed(self) -> u32 {
        u32::from(self.row) << 16 | u32::from(self.column)
    }

    /// Its place among a map's blocks, with a spare column and row for the far sides of the last.
    #[inline(always)]
    pub fn index(self, last: Self) -> usize {
        usize::from(self.row) * (usize::from(last.column) + 2) + usize::from(self.column)
    }

    /// The number of places, for the last block.
    pub fn count(self) -> usize {
        (usize::from(self.row) + 2) * (usize::from(self.column) + 2)
    }

    #[inline(always)]
    pub fn cell(self, column: usize, row: usize) -> Spot {
        Spot {
            x: i32::from(self.column) * PITCH + 1 + column as i32,
            y: i32::from(self.row) * PITCH + 1 + row as i32,
        }
    }

    /// A cell's row and column within it.
    #[inline(always)]
    pub fn place(self, spot: Spot) -> Option<(usize, usize)> {
        let first = self.cell(0, 0);
        let (row, column) = ((spot.y - first.y) as usize, (spot.x - first.x) as usize);
        (row < 8 && column < 8).then_some((row, column))
    }

    /// A cell of the side that faces a straight heading, counted from the top or the left.
    #[inline(always)]
    pub fn on_side(self, side: Heading, lane: usize) -> Spot {
        let across = if side < 2 { 7 } else { 0 };
        if side.is_multiple_of(2) { self.cell(across, lane) } else { self.cell(lane, across) }
    }

    #[inline(always)]
    pub fn beyond(self, side: Heading, last: Self) -> Option<Self> {
        let (row, column) = match side {
            0 => (self.row, self.column + 1),
            1 => (self.row + 1, self.column),
            2 => (self.row, self.column.wrapping_sub(1)),
            _ => (self.row.wrapping_sub(1), self.column),
        };
        (row <= last.row && column <= last.column).then_some(Self { row, column })
    }
}
