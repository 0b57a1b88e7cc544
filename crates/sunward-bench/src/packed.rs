//! The 15-puzzle as a user of a general search would write it.

/// A 15-puzzle board in four bits a cell, with its blank's cell and its Manhattan distance kept up to date.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(C, packed(2))]
pub struct Packed {
    tiles: u64,
    blank: u8,
    manhattan: u8,
}

const fn distance(a: usize, b: usize) -> u8 {
    ((a % 4).abs_diff(b % 4) + (a / 4).abs_diff(b / 4)) as u8
}

impl Packed {
    pub fn new(tiles: &[u8]) -> Self {
        let mut packed = Self { tiles: 0, blank: 0, manhattan: 0 };
        for (cell, &tile) in tiles.iter().enumerate() {
            packed.tiles |= u64::from(tile) << (4 * cell);
            if tile == 0 {
                packed.blank = cell as u8
            } else {
                packed.manhattan += distance(cell, tile.into())
            }
        }
        packed
    }

    /// Allocates nothing.
    pub fn successors(&self) -> impl Iterator<Item = (Self, u32)> + use<> {
        let (Self { tiles, manhattan, .. }, blank) = (*self, usize::from(self.blank));
        let cells = [
            (blank >= 4, blank.wrapping_sub(4)),
            (blank < 12, blank + 4),
            (blank % 4 > 0, blank.wrapping_sub(1)),
            (blank % 4 < 3, blank + 1),
        ];
        cells.into_iter().filter(|&(inside, _)| inside).map(move |(_, cell)| {
            let tile = tiles >> (4 * cell) & 15;
            let manhattan = manhattan + distance(blank, tile as usize) - distance(cell, tile as usize);
            (
                Self {
                    tiles: tiles ^ tile << (4 * cell) ^ tile << (4 * blank),
                    blank: cell as u8,
                    manhattan,
                },
                1,
            )
        })
    }

    pub fn estimate(&self) -> u32 {
        self.manhattan.into()
    }

    pub fn is_goal(&self) -> bool {
        self.manhattan == 0
    }
}
