//! Boards and moves.

use std::fmt;

use crate::Error;

/// The most cells that a board has.
pub const MAX_CELLS: usize = 100;

/// The way that the blank moves. It displays as `U`, `D`, `L` or `R`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Move {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Move {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The move that undoes this one.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["U", "D", "L", "R"][*self as usize])
    }
}

/// A board's width and height. Cells are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    pub fn cells(self) -> usize {
        self.width * self.height
    }

    /// The column and row.
    pub fn xy(self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width)
    }

    pub fn neighbour(self, cell: usize, towards: Move) -> Option<usize> {
        let (x, y) = self.xy(cell);
        match towards {
            Move::Up => cell.checked_sub(self.width),
            Move::Down => (y + 1 < self.height).then_some(cell + self.width),
            Move::Left => (x > 0).then(|| cell - 1),
            Move::Right => (x + 1 < self.width).then_some(cell + 1),
        }
    }

    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = (Move, usize)> {
        Move::ALL.into_iter().filter_map(move |towards| Some((towards, self.neighbour(cell, towards)?)))
    }

    pub fn distance(self, a: usize, b: usize) -> usize {
        let ((ax, ay), (bx, by)) = (self.xy(a), self.xy(b));
        ax.abs_diff(bx) + ay.abs_diff(by)
    }

    /// The cell with column and row exchanged, in the shape with width and height exchanged.
    pub fn transposed(self, cell: usize) -> usize {
        let (x, y) = self.xy(cell);
        x * self.height + y
    }
}

/// An arrangement of the tiles 1, 2, … and one blank, which is tile 0.
///
/// Make one from numbers with [`new`](Self::new), or from text with [`parse`](Self::parse) or `str::parse`.
/// It displays as rows.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) shape: Shape,
    tiles: Box<[u8]>,
}

/// As its width, height and tiles.
#[cfg(feature = "serde")]
impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.width(), self.height(), &self.tiles).serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Board {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (width, height, tiles) = <(usize, usize, Vec<u8>)>::deserialize(deserializer)?;
        Self::new(width, height, &tiles).map_err(serde::de::Error::custom)
    }
}

impl Board {
    /// A board with these tiles, row by row.
    ///
    /// # Errors
    /// [`Error::Invalid`], naming a repeated, missing or stray tile, or a size past [`MAX_CELLS`].
    pub fn new(width: usize, height: usize, tiles: &[u8]) -> Result<Self, Error> {
        let shape = checked_shape(width, height)?;
        let cells = shape.cells();
        if tiles.len() != cells {
            return Err(Error::Invalid(format!(
                "a {width}x{height} board has {cells} cells, not {}",
                tiles.len()
            )));
        }
        let Some(missing) = (0..cells as u8).find(|tile| !tiles.contains(tile)) else {
            return Ok(Self { shape, tiles: tiles.into() });
        };
        let name = |tile: u8| if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") };
        let faults = tiles.iter().enumerate().filter_map(|(cell, &tile)| match tile {
            _ if usize::from(tile) >= cells => Some(format!("tile {tile} is too high")),
            _ => tiles[..cell].contains(&tile).then(|| format!("{} is repeated", name(tile))),
        });
        Err(Error::Invalid(format!(
            "{} and {} is missing; a {width}x{height} board has a blank and each tile from 1 to {} once",
            faults.take(1).collect::<String>(),
            name(missing),
            cells - 1
        )))
    }

    /// `tiles` must be an arrangement of this board's.
    pub(super) fn with_tiles(&self, tiles: Box<[u8]>) -> Self {
        Self { shape: self.shape, tiles }
    }

    /// The usual goal: 1, 2, … and the blank last.
    ///
    /// # Errors
    /// [`Error::Invalid`] for a size of zero or past [`MAX_CELLS`].
    pub fn ordered(width: usize, height: usize) -> Result<Self, Error> {
        let shape = checked_shape(width, height)?;
        Ok(Self { shape, tiles: (1..shape.cells() as u8).chain([0]).collect() })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.shape.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.shape.height
    }

    /// The tiles, row by row.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The board after a move, unless that would take the blank off the edge.
    pub fn after(&self, towards: Move) -> Option<Self> {
        let blank = self.cell_of(0);
        let (other, mut next) = (self.shape.neighbour(blank, towards)?, self.clone());
        next.tiles.swap(blank, other);
        Some(next)
    }

    pub(super) fn cell_of(&self, tile: u8) -> usize {
        self.tiles.iter().position(|&other| other == tile).unwrap_or_default()
    }

    /// Whether moves can turn this board into `goal`, which is decided at once, by parity.
    pub fn can_reach(&self, goal: &Self) -> bool {
        if self.shape != goal.shape {
            return false;
        }
        if self.width() == 1 || self.height() == 1 {
            // In a line, tiles cannot pass one another.
            return self
                .tiles
                .iter()
                .filter(|&&tile| tile != 0)
                .eq(goal.tiles.iter().filter(|&&tile| tile != 0));
        }
        // Each move swaps two cells and takes the blank one step.
        let homes: Vec<usize> = self.tiles.iter().map(|&tile| goal.cell_of(tile)).collect();
        let inversions =
            (0..homes.len()).map(|cell| homes[..cell].iter().filter(|&&home| home > homes[cell]).count());
        (inversions.sum::<usize>() + self.shape.distance(self.cell_of(0), goal.cell_of(0))).is_multiple_of(2)
    }
}

fn checked_shape(width: usize, height: usize) -> Result<Shape, Error> {
    if (1..=MAX_CELLS).contains(&width.saturating_mul(height)) {
        return Ok(Shape { width, height });
    }
    Err(Error::Invalid(format!("a board has 1 to {MAX_CELLS} cells, so it cannot be {width}x{height}")))
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = if self.tiles.len() > 10 { 2 } else { 1 };
        for (cell, &tile) in self.tiles.iter().enumerate() {
            if cell > 0 {
                f.write_str(if cell.is_multiple_of(self.width()) { "\n" } else { " " })?;
            }
            if tile == 0 { write!(f, "{:>digits$}", "_") } else { write!(f, "{tile:>digits$}") }?;
        }
        Ok(())
    }
}

/// One line that [`Board::parse`] reads back.
impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |tiles: &[u8]| tiles.iter().map(u8::to_string).collect::<Vec<_>>().join(" ");
        write!(f, "[{}]", self.tiles.chunks(self.shape.width).map(row).collect::<Vec<_>>().join(" / "))
    }
}
