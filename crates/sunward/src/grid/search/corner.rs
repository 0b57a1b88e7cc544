//! The four cells that meet at a corner.
//!
//! ```text
//!   0 │ 1      x grows to the right, and y downwards.
//!   ──┼──      A corner has the coordinates of its cell 3.
//!   2 │ 3
//! ```

use crate::grid::bits::Bits;
use crate::grid::moves::Spot;

/// One of the four cells, by its number in the diagram.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Quadrant(u32);

impl Quadrant {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];
    /// The cell that has the corner's coordinates.
    pub const OWN: Self = Self(3);

    /// −1 on the left of the corner, and 1 on its right.
    #[inline(always)]
    pub fn x_sign(self) -> i32 {
        if self.0 & 1 == 0 { -1 } else { 1 }
    }

    /// −1 above the corner, and 1 below it.
    #[inline(always)]
    pub fn y_sign(self) -> i32 {
        if self.0 & 2 == 0 { -1 } else { 1 }
    }

    /// The product of the two signs: 1 on the diagonal that falls to the right, and −1 on the other.
    #[inline(always)]
    pub fn diagonal(self) -> i32 {
        if self.0.is_multiple_of(3) { 1 } else { -1 }
    }
}

/// Which of the four cells are open: a bit for each.
#[derive(Clone, Copy)]
pub(super) struct CornerCells(u64);

impl CornerCells {
    #[inline(always)]
    pub fn at(bits: &Bits, corner: Spot) -> Self {
        let left = bits.index(corner) - 1;
        let (above, below) = (bits.open.window(left - bits.strides[0]), bits.open.window(left));
        Self(above & 0b11 | (below & 0b11) << 2)
    }

    #[inline(always)]
    pub fn is_open(self, quadrant: Quadrant) -> bool {
        self.0 >> quadrant.0 & 1 != 0
    }

    /// The first cell that is a wall. A convex corner has only one.
    #[inline(always)]
    pub fn wall(self) -> Quadrant {
        Quadrant(self.0.trailing_ones())
    }

    /// Whether cells 1 and 2 are walls, which touch here. No path passes between them, so one that starts or ends
    /// at this corner does so in [`Quadrant::OWN`].
    #[inline(always)]
    pub fn is_pinched(self) -> bool {
        self.0 == 0b1001
    }
}
