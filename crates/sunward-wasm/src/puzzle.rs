//! Sliding puzzles.

use sunward::options::PuzzleOptions;
use sunward::puzzle::{Board, PuzzlePath};
use wasm_bindgen::prelude::*;

use crate::answer::{Result, Thrown, noted, outcome};
use crate::host;
use crate::settings::Settings;

/// It keeps a solver, with any tables that it has built, for each size of board.
#[wasm_bindgen]
pub struct Puzzle {
    options: PuzzleOptions,
    size: Option<(usize, usize)>,
    goal: Option<Board>,
    solvers: Vec<sunward::puzzle::Puzzle>,
}

pub fn solution(path: PuzzlePath) -> Result<JsValue> {
    Ok(host::solution(path.cost, &path.edges.iter().map(ToString::to_string).collect::<String>()))
}

#[wasm_bindgen]
impl Puzzle {
    #[wasm_bindgen(constructor)]
    pub fn new(goal: Option<String>, options: &JsValue) -> Result<Self> {
        Settings::read(options, |given| {
            let mut options = PuzzleOptions::default();
            options.algorithm = given.choice("algorithm")?.unwrap_or(options.algorithm);
            options.heuristic = given.choice("heuristic")?.unwrap_or(options.heuristic);
            options.tables = given.choice("tables")?.unwrap_or(options.tables);
            options.max_cost = given.amount("max_cost")?.map(|most| most as u32);
            let size = match (given.whole("width")?, given.whole("height")?) {
                (Some(width), Some(height)) => Some((width, height)),
                (None, None) => None,
                _ => return Err(Thrown::invalid("give both `width` and `height`, or neither")),
            };
            let goal = goal.map(|goal| Board::parse(&goal, size)).transpose()?;
            let size = goal.as_ref().map(|goal| (goal.width(), goal.height())).or(size);
            Ok(Self { options, size, goal, solvers: Vec::new() })
        })
    }

    pub fn solve(&mut self, board: &str, options: &JsValue) -> Result<JsValue> {
        let limits = Settings::read(options, Settings::limits)?;
        let (solver, board) = self.solver_for(board)?;
        Ok(noted(outcome(solver.solve_within(&board, limits)?, solution)?, &solver.notes()))
    }
}

impl Puzzle {
    pub(crate) fn solver_for(&mut self, board: &str) -> Result<(&sunward::puzzle::Puzzle, Board)> {
        let board = Board::parse(board, self.size)?;
        let goal = self.goal.clone().map_or_else(|| Board::ordered(board.width(), board.height()), Ok)?;
        let at = self.solvers.iter().position(|solver| *solver.goal() == goal).unwrap_or(self.solvers.len());
        if at == self.solvers.len() {
            self.solvers.push(self.options.apply(sunward::puzzle::Puzzle::new(goal)).threads(1));
        }
        Ok((&self.solvers[at], board))
    }
}
