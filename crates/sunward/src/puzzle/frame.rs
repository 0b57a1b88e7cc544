//! The board as the solvers see it.
//!
//! It is turned so that it is no wider than tall and the goal's blank is towards the top left, and each
//! tile is renamed after its home cell. Goals that differ by symmetry or in the tiles' names so share tables.

use super::board::{Board, Move, Shape};

/// The tile in each cell, by its home cell. The blank too goes by its home.
pub(super) type Tiles = [u8; 25];

#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub shape: Shape,
    /// The blank's cell in the goal.
    pub blank_home: usize,
    /// The frame's cell for each of the user's.
    cells: Vec<usize>,
    /// The home of each of the user's tiles.
    homes: Vec<u8>,
    /// The user's move for each of the frame's.
    moves: [Move; 4],
}

impl Frame {
    pub fn new(goal: &Board) -> Self {
        let outer = goal.shape;
        let (x, y) = outer.xy(goal.cell_of(0));
        let (flip_x, flip_y) = (2 * x >= outer.width, 2 * y >= outer.height);
        let flip = |cell: usize| {
            let (x, y) = outer.xy(cell);
            (if flip_y { outer.height - 1 - y } else { y }) * outer.width
                + if flip_x { outer.width - 1 - x } else { x }
        };
        let (x, y) = outer.xy(flip(goal.cell_of(0)));
        let transpose = outer.width > outer.height || (outer.width == outer.height && x < y);

        let cells: Vec<usize> = (0..outer.cells())
            .map(flip)
            .map(|cell| if transpose { outer.transposed(cell) } else { cell })
            .collect();
        let homes: Vec<u8> = (0..outer.cells() as u8).map(|tile| cells[goal.cell_of(tile)] as u8).collect();
        let moves = Move::ALL.map(|inner| {
            let turned = Move::ALL[inner as usize ^ if transpose { 2 } else { 0 }];
            let flipped = if matches!(turned, Move::Up | Move::Down) { flip_y } else { flip_x };
            if flipped { turned.opposite() } else { turned }
        });
        let shape = if transpose { Shape { width: outer.height, height: outer.width } } else { outer };
        Self { shape, blank_home: homes[0].into(), cells, homes, moves }
    }

    /// The tiles of a board of up to 25 cells, and the blank's cell.
    pub fn position(&self, board: &Board) -> (Tiles, usize) {
        let mut tiles = Tiles::default();
        for (&cell, &tile) in self.cells.iter().zip(board.tiles()) {
            tiles[cell] = self.homes[usize::from(tile)];
        }
        (tiles, self.cells[board.cell_of(0)])
    }

    /// The user's board for a [`position`](Self::position).
    pub fn outer_board(&self, tiles: &Tiles, goal: &Board) -> Board {
        let mut names = Tiles::default();
        (0..).zip(&self.homes).for_each(|(tile, &home)| names[usize::from(home)] = tile);
        goal.with_tiles(self.cells.iter().map(|&cell| names[usize::from(tiles[cell])]).collect())
    }

    pub fn outer_move(&self, inner: Move) -> Move {
        self.moves[inner as usize]
    }

    /// Whether the goal is its own mirror image in the main diagonal.
    pub fn is_symmetric(&self) -> bool {
        self.shape.width == self.shape.height && self.shape.transposed(self.blank_home) == self.blank_home
    }
}
