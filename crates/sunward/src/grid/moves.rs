//! The ways that an agent may move.

use super::Cell;

/// How an agent may move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moves {
    /// Along rows and columns.
    Four,
    /// Diagonally too, if both cells beside the step are open.
    #[default]
    Eight,
    /// Diagonally too, if one of the cells beside the step is open.
    EightCutting,
    /// Diagonally too, even between two walls.
    EightSqueezing,
    /// In straight lines at any angle, between the top-left corners of cells. A line may run along a wall,
    /// but not between two that touch at a corner. The grid must have no terrain costs.
    Any,
    /// To the six neighbours of a hexagon, each a step of length 1. Odd rows lie half a cell to the right.
    HexOddRows,
    /// The same, where even rows lie half a cell to the right.
    HexEvenRows,
    /// The same, where odd columns lie half a cell lower.
    HexOddColumns,
    /// The same, where even columns lie half a cell lower.
    HexEvenColumns,
}

/// A step costs this many units, and a diagonal one [`DIAGONAL`]. Their ratio is √2 to 15 digits, and as
/// both are whole, paths of the same length tie exactly.
pub(super) const STRAIGHT: f64 = 15_994_428.0;
pub(super) const DIAGONAL: f64 = 22_619_537.0;

/// An index into [`STEPS`]. Diagonal `4 + h` lies between straight heading `h` and the next.
pub(super) type Heading = u8;
/// The heading of a start, and of the far end of a link.
pub(super) const NOWHERE: Heading = 8;
pub(super) const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// A cell, counted from the border that lies around the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Spot {
    pub x: i32,
    pub y: i32,
}

impl From<Cell> for Spot {
    #[inline]
    fn from((x, y): Cell) -> Self {
        Self { x: (x as i32).wrapping_add(1), y: (y as i32).wrapping_add(1) }
    }
}

impl Spot {
    #[inline(always)]
    pub fn cell(self) -> Cell {
        (self.x as u32 - 1, self.y as u32 - 1)
    }

    #[inline(always)]
    pub fn moved(self, heading: Heading, steps: i32) -> Self {
        let (dx, dy) = STEPS[usize::from(heading) % 8];
        Self { x: self.x + dx * steps, y: self.y + dy * steps }
    }

    /// The eight cells around, which may be off the map.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        (0..8).map(move |heading| self.moved(heading, 1))
    }

    /// The heading towards a cell that lies on one of the eight.
    #[inline(always)]
    pub fn heading_to(self, other: Self) -> Heading {
        const BY_SIGNS: [Heading; 9] = [6, 3, 7, 2, NOWHERE, 0, 5, 1, 4];
        BY_SIGNS[(3 * (other.y - self.y).signum() + (other.x - self.x).signum() + 4) as usize]
    }

    #[inline(always)]
    pub fn packed(self) -> u32 {
        (self.y as u32) << 16 | self.x as u32
    }

    #[inline(always)]
    pub fn unpacked(packed: u32) -> Self {
        Self { x: (packed & 0xffff) as i32, y: (packed >> 16) as i32 }
    }

    /// The greater and the lesser of the distances along the two axes.
    #[inline(always)]
    pub fn spans(self, other: Self) -> (i32, i32) {
        let (dx, dy) = ((self.x - other.x).abs(), (self.y - other.y).abs());
        (dx.max(dy), dx.min(dy))
    }

    /// The straight line's length, in cells.
    #[inline(always)]
    pub fn distance(self, other: Self) -> f64 {
        let (dx, dy) = (f64::from(self.x - other.x), f64::from(self.y - other.y));
        (dx * dx + dy * dy).sqrt()
    }
}

#[inline(always)]
pub(super) fn opposite(heading: Heading) -> Heading {
    heading ^ 2
}

/// The places of the bits that are set, such as the headings in a set of them.
#[inline(always)]
pub(super) fn each_bit(mut set: u8) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// By the heading that a cell was reached on, and by the cells around it: the headings that a shortest path
/// may go on in, if among equals it takes diagonal (with four moves, vertical) steps first. After
/// [`NOWHERE`], that is every legal move.
pub(super) type Onward = [[u8; 512]; 9];

impl Moves {
    #[inline(always)]
    pub(super) fn onward(self) -> &'static Onward {
        static TABLES: [Onward; 4] = [
            table(Moves::Four),
            table(Moves::Eight),
            table(Moves::EightCutting),
            table(Moves::EightSqueezing),
        ];
        &TABLES[(self as usize).min(3)]
    }

    /// The headings that a step from `spot` may take, given the cells around.
    #[inline(always)]
    pub(super) fn legal(self, spot: Spot, around: usize) -> u8 {
        let legal = self.onward()[usize::from(NOWHERE)][around];
        if self.is_hexagonal() { legal & self.headings(spot) } else { legal }
    }

    /// Whether the cells are hexagons.
    #[inline(always)]
    pub fn is_hexagonal(self) -> bool {
        matches!(self, Self::HexOddRows | Self::HexEvenRows) || self.staggers_columns()
    }

    #[inline(always)]
    pub(super) fn staggers_columns(self) -> bool {
        matches!(self, Self::HexOddColumns | Self::HexEvenColumns)
    }

    /// Whether a hexagon is in a row or column that lies half a cell further on.
    #[inline(always)]
    pub(super) fn is_shifted(self, spot: Spot) -> bool {
        let is_odd = (if self.staggers_columns() { spot.x } else { spot.y }) & 1 == 0;
        is_odd == matches!(self, Self::HexOddRows | Self::HexOddColumns)
    }

    /// The headings of a cell's neighbours, whether they are open or not.
    #[inline(always)]
    pub(super) fn headings(self, spot: Spot) -> u8 {
        match (self.is_hexagonal(), self.staggers_columns(), self.is_shifted(spot)) {
            (false, ..) if self == Self::Four => 0x0f,
            (false, ..) => 0xff,
            (true, false, true) => 0x9f,
            (true, false, false) => 0x6f,
            (true, true, true) => 0x3f,
            (true, true, false) => 0xcf,
        }
    }

    /// The length of a step to the next row and column at once, in the units of [`STRAIGHT`].
    #[inline(always)]
    pub(super) fn diagonal(self) -> f64 {
        if self.is_hexagonal() { STRAIGHT } else { DIAGONAL }
    }

    /// Coordinates in which equal steps are equal offsets. For a hexagon they are its place along its row or column,
    /// in half cells, and the number of that row or column.
    #[inline(always)]
    pub(super) fn unstaggered(self, spot: Spot) -> Spot {
        if !self.is_hexagonal() {
            return spot;
        }
        let (along, across) = if self.staggers_columns() { (spot.y, spot.x) } else { (spot.x, spot.y) };
        Spot { x: 2 * along + i32::from(self.is_shifted(spot)), y: across }
    }

    /// The square of twice the straight line between two cells' centres, which is a whole number.
    #[inline]
    pub(super) fn gap(self, from: Spot, to: Spot) -> u64 {
        let [from, to] = [from, to].map(|spot| self.unstaggered(spot));
        let [along, across] =
            [from.x.abs_diff(to.x), from.y.abs_diff(to.y)].map(|span| u64::from(span).pow(2));
        if self.is_hexagonal() { along + 3 * across } else { 4 * (along + across) }
    }

    /// The same moves with rows and columns swapped.
    pub(super) fn transposed(self) -> Self {
        match self {
            Self::HexOddRows => Self::HexOddColumns,
            Self::HexEvenRows => Self::HexEvenColumns,
            Self::HexOddColumns => Self::HexOddRows,
            Self::HexEvenColumns => Self::HexEvenRows,
            square => square,
        }
    }

    /// The plainest moves that reach the same cells, where any two open neighbours are joined.
    pub(super) fn joining(self) -> Self {
        if self.is_hexagonal() || self == Self::EightSqueezing { self } else { Self::Four }
    }

    /// Where a cell's centre lies, where that of cell 0,0 on a square grid is at 0,0 and neighbours are 1 apart.
    pub fn centre(self, cell @ (x, y): Cell) -> (f64, f64) {
        let (x, y, pitch) = (f64::from(x), f64::from(y), 0.75f64.sqrt());
        let shift = if self.is_shifted(cell.into()) { 0.5 } else { 0.0 };
        match (self.is_hexagonal(), self.staggers_columns()) {
            (false, _) => (x, y),
            (true, false) => (x + shift, y * pitch),
            (true, true) => (x * pitch, y + shift),
        }
    }
}

const fn is_open(around: usize, (dx, dy): (i32, i32)) -> bool {
    around >> (3 * dy + dx + 4) & 1 != 0
}

const fn is_legal(moves: Moves, around: usize, (dx, dy): (i32, i32)) -> bool {
    let open_sides = is_open(around, (dx, 0)) as u8 + is_open(around, (0, dy)) as u8;
    let needed = match moves {
        Moves::Eight => 2,
        Moves::EightCutting => 1,
        Moves::EightSqueezing => 0,
        _ => 3,
    };
    is_open(around, (dx, dy)) && (dx * dy == 0 || open_sides >= needed)
}

/// Whether no other way from the cell before is preferred to the step `(ax, ay)` and then `(bx, by)`.
const fn is_needed(moves: Moves, around: usize, (ax, ay): (i32, i32), (bx, by): (i32, i32)) -> bool {
    let (agreement, cuts) = (ax * bx + ay * by, matches!(moves, Moves::EightCutting | Moves::EightSqueezing));
    if ax * ay != 0 {
        let is_square_turn = agreement == 0;
        return agreement > 0 || (cuts && is_square_turn && !is_open(around, ((bx - ax) / 2, (by - ay) / 2)));
    }
    let (sx, sy) = (bx - agreement * ax, by - agreement * ay);
    match moves {
        _ if agreement < 0 => false,
        _ if sx == 0 && sy == 0 => true,
        Moves::Four if ax == 0 => true,
        _ if cuts => agreement > 0 && !is_open(around, (sx, sy)),
        _ => !is_open(around, (sx - ax, sy - ay)),
    }
}

const fn table(moves: Moves) -> Onward {
    let (mut table, mut entry) = ([[0; 512]; 9], 0);
    while entry < 9 * 512 * 8 {
        let (arrival, around, heading) = (entry / 8 / 512, entry / 8 % 512, entry % 8);
        if is_legal(moves, around, STEPS[heading])
            && (arrival == NOWHERE as usize || is_needed(moves, around, STEPS[arrival], STEPS[heading]))
        {
            table[arrival][around] |= 1 << heading;
        }
        entry += 1;
    }
    table
}
