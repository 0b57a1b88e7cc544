//! Which tiles form each pattern.

use super::TableSize;
use crate::puzzle::board::Shape;

/// The most tiles in a pattern: their orders must fit 16 bits.
const MOST_TILES: usize = 8;

/// Each pattern's home cells, as a bit set. There are at most five patterns, and every tile is in one.
pub(super) fn of(shape: Shape, blank_home: usize, size: TableSize) -> Vec<u32> {
    // A letter for each cell, with the blank in the corner. 7-8 and 6-6-6-6 are Korf and Felner's.
    let drawn = match (shape.width, shape.height, size) {
        (4, 4, TableSize::Large) => "_aaa aaaa bbbb bbbb",
        (4, 4, _) => "_aaa aaaa cbbb bbbb",
        (5, 5, TableSize::Large) => "_aabb aaabb ccabb ccddd ccddd",
        (5, 5, _) => "_aabb aabbb ccedd cceed ceedd",
        _ => return in_bands(shape, blank_home, size),
    };
    let mut letters: Vec<u8> = drawn.bytes().filter(|&letter| letter != b' ').collect();
    letters.swap(0, blank_home);
    let cells_of =
        |wanted: u8| (0..letters.len()).filter(|&cell| letters[cell] == wanted).map(|cell| 1 << cell).sum();
    (b'a'..=b'e').map(cells_of).filter(|&homes| homes != 0).collect()
}

/// Cuts a path that winds through the board into compact pieces, leaving the smallest beside the blank.
fn in_bands(shape: Shape, blank_home: usize, size: TableSize) -> Vec<u32> {
    let most_arrangements: u64 = if size == TableSize::Large { 600_000_000 } else { 60_000_000 };
    let arrangements =
        |tiles: usize| (0..tiles).map(|placed| shape.cells().saturating_sub(placed) as u64).product::<u64>();
    let tiles = (1..=MOST_TILES).take_while(|&tiles| arrangements(tiles) <= most_arrangements).count();
    let band = if shape.width == 4 { 2 } else { shape.width };
    let mut cells: Vec<usize> = (0..shape.cells()).filter(|&cell| cell != blank_home).collect();
    cells.sort_by_key(|&cell| {
        let (x, y) = shape.xy(cell);
        (x / band, if x < band { y } else { shape.height - y })
    });
    cells.rchunks(tiles).map(|piece| piece.iter().map(|cell| 1 << cell).sum()).collect()
}
