//! The connected regions within a square of 16 by 16 cells.

use super::bits::Bits;
use super::moves::{Heading, Moves, STEPS};

pub(super) const SIDE: u32 = 16;
const LAST: usize = SIDE as usize - 1;

type Rows = [u16; SIDE as usize];

#[derive(Clone, Copy)]
pub(super) struct Region {
    rows: Rows,
    /// Its cells along the tile's side, for each straight heading.
    sides: [u16; 4],
    pub component: u32,
}

fn widened(bits: u16) -> u16 {
    bits | bits << 1 | bits >> 1
}

/// The cells of the row above or below that these cells of `row` are next to.
fn spread(moves: Moves, bits: u16, row: usize, is_downwards: bool) -> u16 {
    let is_shifted = |cell: (u32, u32)| moves.is_shifted(cell.into());
    match moves {
        Moves::Four => bits,
        Moves::EightSqueezing => widened(bits),
        _ if moves.staggers_columns() => {
            bits | widened(bits & if is_shifted((0, 0)) == is_downwards { 0x5555 } else { 0xaaaa })
        }
        _ if is_shifted((0, row as u32)) => bits | bits << 1,
        _ => bits | bits >> 1,
    }
}

/// The runs of `open` that hold a seed.
fn runs(mut seeds: u16, open: u16) -> u16 {
    let (mut up, mut down) = (open, open);
    for shift in [1, 2, 4, 8] {
        seeds |= up & seeds << shift | down & seeds >> shift;
        (up, down) = (up & up << shift, down & down >> shift);
    }
    seeds
}

/// The cells of `open` that are joined to the lowest one in row `first`.
fn flood(open: &Rows, first: usize, moves: Moves) -> Rows {
    let mut rows = [0; LAST + 1];
    rows[first] = runs(open[first] & open[first].wrapping_neg(), open[first]);
    let mut grown = 1u32 << first;
    while grown != 0 {
        let row = grown.trailing_zeros() as usize;
        grown &= grown - 1;
        for next in [row.wrapping_sub(1), row + 1].into_iter().filter(|&next| next <= LAST) {
            let seeds = spread(moves, rows[row], row, next > row) & open[next] & !rows[next];
            if seeds != 0 {
                rows[next] |= runs(seeds, open[next]);
                grown |= 1 << next;
            }
        }
    }
    rows
}

/// The regions of the tile in this column and row of tiles, each in component 0.
pub(super) fn regions(bits: &Bits, (column, row): (u32, u32), moves: Moves) -> Vec<Region> {
    let (left, top) = (column * SIDE, row * SIDE);
    let inside = u16::MAX >> SIDE.saturating_sub(bits.width - left);
    let mut open: Rows = std::array::from_fn(|row| match top + row as u32 {
        y if y < bits.height => bits.open.window(bits.index((left, y).into())) as u16 & inside,
        _ => 0,
    });
    let mut regions = Vec::with_capacity(1);
    while let Some(first) = open.iter().position(|&row| row != 0) {
        let rows = flood(&open, first, moves);
        open.iter_mut().zip(rows).for_each(|(open, row)| *open &= !row);
        let column = |x: usize| rows.iter().rev().fold(0, |column, row| column << 1 | row >> x & 1);
        regions.push(Region { rows, sides: [column(LAST), rows[LAST], column(0), rows[0]], component: 0 });
    }
    regions
}

impl Region {
    /// The coordinates may be the map's.
    #[inline]
    pub fn holds(&self, (x, y): (u32, u32)) -> bool {
        self.rows[(y % SIDE) as usize] >> (x % SIDE) & 1 != 0
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.rows.iter().zip(other.rows).any(|(own, other)| own & other != 0)
    }

    /// Whether it is joined to a region of the next tile on this heading.
    pub fn touches(&self, other: &Self, heading: Heading, moves: Moves) -> bool {
        let heading = usize::from(heading);
        if let Some(&side) = self.sides.get(heading) {
            let (moves, is_forwards) =
                (if heading % 2 == 0 { moves.transposed() } else { moves }, heading < 2);
            return spread(moves, side, usize::from(is_forwards) * LAST, is_forwards)
                & other.sides[heading ^ 2]
                != 0;
        }
        let corner = |(dx, dy): (i32, i32)| (u32::from(dx > 0) * (SIDE - 1), u32::from(dy > 0) * (SIDE - 1));
        let own = corner(STEPS[heading]);
        moves.headings(own.into()) >> heading & 1 != 0
            && self.holds(own)
            && other.holds(corner(STEPS[heading ^ 2]))
    }

    /// Counted from the tile's top left.
    pub fn cells(&self) -> impl Iterator<Item = (u32, u32)> {
        (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))).filter(|&cell| self.holds(cell))
    }
}
