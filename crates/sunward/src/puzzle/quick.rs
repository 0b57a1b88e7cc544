//! A solution for any solvable board, in milliseconds, that may be far from the shortest.
//!
//! As a person would, it completes an outer row or column and never touches it again, until at most 3x3
//! cells are left. Each stage is a small search that follows the blank and one or two tiles.

use std::ops::Range;

use super::board::{Board, Move, Shape};
use crate::search::{Searcher, Strategy};
use crate::{Error, Query, problem};

/// The cells of the blank and of up to eight tiles.
type Tracked = [u8; 9];

struct Solver<'a> {
    board: Board,
    goal: &'a Board,
    locked: Vec<bool>,
    moves: Vec<Move>,
}

pub(super) fn solve(board: &Board, goal: &Board) -> Result<Vec<Move>, Error> {
    let shape = goal.shape;
    let mut solver =
        Solver { board: board.clone(), goal, locked: vec![false; shape.cells()], moves: Vec::new() };
    let (blank_x, blank_y) = shape.xy(goal.cell_of(0));
    let (mut columns, mut rows) = (0..shape.width, 0..shape.height);
    let is_line = shape.width == 1 || shape.height == 1;
    while !is_line && columns.len().max(rows.len()) > 3 {
        let line: Vec<usize> = if rows.len() >= columns.len() {
            let y = peel(&mut rows, blank_y);
            columns.clone().map(|x| y * shape.width + x).collect()
        } else {
            let x = peel(&mut columns, blank_x);
            rows.clone().map(|y| y * shape.width + x).collect()
        };
        // The last tile of a line cannot go in without moving the one before it.
        let (singles, pair) = line.split_at(line.len() - 2);
        singles.chunks(1).chain([pair]).try_for_each(|cells| solver.fill(cells))?;
    }
    let rest = (0..shape.cells()).filter(|&cell| !is_line && !solver.locked[cell] && cell != goal.cell_of(0));
    solver.finish(&rest.collect::<Vec<_>>())?;
    Ok(solver.moves)
}

/// Takes off the end of `lines` that is further from the blank's home.
fn peel(lines: &mut Range<usize>, blank: usize) -> usize {
    let taken = if blank - lines.start >= lines.end - 1 - blank { lines.next() } else { lines.next_back() };
    taken.unwrap_or_default()
}

impl Solver<'_> {
    /// Brings the right tiles to one or two cells, and locks them.
    fn fill(&mut self, cells: &[usize]) -> Result<(), Error> {
        let shape = self.goal.shape;
        self.search(cells, Strategy::Weighted(1.5), |tracked| {
            let astray = cells.iter().zip(&tracked[1..]).filter(|&(&home, &cell)| home != usize::from(cell));
            let to_reach =
                astray.clone().map(|(_, &cell)| shape.distance(tracked[0].into(), cell.into())).min();
            // A tile's step takes about four moves of the blank.
            to_reach.unwrap_or(0)
                + 4 * astray.map(|(&home, &cell)| shape.distance(home, cell.into())).sum::<usize>()
        })?;
        cells.iter().for_each(|&cell| self.locked[cell] = true);
        Ok(())
    }

    /// Brings the last tiles and the blank home.
    fn finish(&mut self, cells: &[usize]) -> Result<(), Error> {
        let (shape, blank_home) = (self.goal.shape, self.goal.cell_of(0));
        self.search(cells, Strategy::AStar, |tracked| {
            let tiles =
                cells.iter().zip(&tracked[1..]).map(|(&home, &cell)| shape.distance(home, cell.into()));
            tiles.sum::<usize>().max(shape.distance(blank_home, tracked[0].into()))
        })
    }

    /// Makes the moves that take `remaining` to zero, following the tiles whose homes are `cells`.
    fn search(
        &mut self,
        cells: &[usize],
        strategy: Strategy,
        remaining: impl Fn(&Tracked) -> usize,
    ) -> Result<(), Error> {
        let (shape, locked): (Shape, _) = (self.goal.shape, &self.locked);
        let mut start: Tracked = [u8::MAX; 9];
        let tiles = [0].into_iter().chain(cells.iter().map(|&cell| self.goal.tiles()[cell]));
        start.iter_mut().zip(tiles).for_each(|(slot, tile)| *slot = self.board.cell_of(tile) as u8);

        let sliding = problem::from_fn(|&tracked: &Tracked| {
            shape.neighbours(tracked[0].into()).filter(|&(_, cell)| !locked[cell]).map(move |(_, cell)| {
                let mut next =
                    tracked.map(|other| if usize::from(other) == cell { tracked[0] } else { other });
                next[0] = cell as u8;
                (next, 1)
            })
        });
        let query = Query::new(sliding, start, |tracked| remaining(tracked) == 0).heuristic(&remaining);
        for pair in Searcher::new().strategy(strategy).search(query)?.found()?.nodes.windows(2) {
            let towards =
                shape.neighbours(pair[0][0].into()).find(|&(_, cell)| cell == usize::from(pair[1][0]));
            if let Some((towards, next)) =
                towards.and_then(|(towards, _)| Some((towards, self.board.after(towards)?)))
            {
                self.board = next;
                if self.moves.pop_if(|last| *last == towards.opposite()).is_none() {
                    self.moves.push(towards);
                }
            }
        }
        Ok(())
    }
}
