//! Sliding puzzles.

use std::sync::Arc;

use pyo3::prelude::*;
use sunward::options::PuzzleOptions;
use sunward::puzzle::{Board, Move};
use sunward_io::TableCache;
use sunward_viz::{Panel, Trace};

use crate::draw::Drawing;
use crate::interrupt::quietly_in_parallel;
use crate::limits::Keywords;
use crate::notes::warn;
use crate::options::Request;
use crate::outcome::{Raw, raise, raw};

/// Width, height and tiles.
type Tiles = (usize, usize, Vec<u8>);

fn board((width, height, tiles): Tiles) -> PyResult<Board> {
    Board::new(width, height, &tiles).map_err(raise)
}

#[pyfunction]
pub fn parse_board(text: &str, size: Option<(usize, usize)>) -> PyResult<Tiles> {
    let board = Board::parse(text, size).map_err(raise)?;
    Ok((board.width(), board.height(), board.tiles().to_vec()))
}

#[pyclass(frozen, module = "sunward._native")]
pub struct Puzzle(sunward::puzzle::Puzzle, Option<usize>);

#[pymethods]
impl Puzzle {
    #[new]
    fn new(
        py: Python<'_>,
        goal: Tiles,
        keywords: Request<PuzzleOptions>,
        threads: Option<usize>,
    ) -> PyResult<Self> {
        let puzzle = keywords.options.apply(sunward::puzzle::Puzzle::new(board(goal)?));
        warn(py, &puzzle.notes())?;
        let count = threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
        Ok(Self(puzzle.store(Arc::new(TableCache::for_user())).threads(count), threads))
    }

    /// The answer is the cost, the boards' tiles and the moves.
    fn solve<'py>(&self, py: Python<'py>, start: Tiles, limits: Keywords) -> PyResult<Raw<'py>> {
        let (start, (limits, switch)) = (board(start)?, limits.switched());
        let outcome = quietly_in_parallel(py, (self.1, &switch), || self.0.solve_within(&start, limits))?
            .map_err(raise)?;
        let outcome = outcome.map(|path| {
            let moves: String = path.edges.iter().map(ToString::to_string).collect();
            (path.cost, Vec::from_iter(path.nodes.iter().map(|board| board.tiles().to_vec())), moves)
        });
        raw(py, outcome)
    }

    /// A replay solves the board again, with an observer.
    fn draw(&self, py: Python<'_>, start: Tiles, moves: &str, is_replay: bool) -> PyResult<Drawing> {
        let (start, limits) = (board(start)?, Keywords::default().watched());
        let all = [Move::Up, Move::Down, Move::Left, Move::Right];
        let moves = Vec::from_iter(
            moves.chars().filter_map(|letter| all.into_iter().find(|it| it.to_string().starts_with(letter))),
        );
        let mut rest = moves.iter();
        let boards = std::iter::successors(Some(start.clone()), |board| board.after(*rest.next()?)).collect();
        let panel = Panel::new([sunward::Path::new(moves.len() as u32, boards, moves)]);
        Drawing::of(py, || {
            let trace = is_replay
                .then(|| Trace::record(|observer| self.0.solve_observed(&start, limits, observer)).1);
            Ok(sunward_viz::Drawing::puzzle(&start, &[panel.trace(trace)]))
        })
    }
}
