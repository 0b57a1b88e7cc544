//! A goal, and the choice of how to reach it.

mod optimal;

use std::convert::Infallible;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::frame::Frame;
use super::ida::Automata;
use super::tables::Tables;
use super::watched::Listener;
use super::{Board, Move, TableSize, TableStore, quick};
use crate::Meter;
use crate::problem::Reversible;
use crate::{
    Error, Event, Guarantee, Limits, Note, Outcome, Path, Problem, Reason, Setting, Threads, message,
};

/// The most cells of a board that is solved optimally.
pub const MAX_OPTIMAL_CELLS: usize = 25;

/// Every board from the start to the goal, and the moves between them.
pub type PuzzlePath = Path<Board, u32, Move>;

/// How a [`Puzzle`] searches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// IDA* up to [`MAX_OPTIMAL_CELLS`], and the quick method beyond.
    #[default]
    Auto,
    /// IDA*: optimal, in almost no memory. Of several optimal solutions it always gives the same one.
    IdaStar,
    /// A*: optimal, with fewer expansions, but it keeps every board that it meets.
    AStar,
    /// A line at a time, as a person would: immediate, with no guarantee.
    Quick,
}

/// How a [`Puzzle`] estimates the moves that remain. None overestimates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Estimator {
    /// Manhattan distance while that is quick enough, and then pattern databases.
    #[default]
    Auto,
    /// The number of tiles out of place.
    Misplaced,
    /// The sum of the tiles' distances from home.
    Manhattan,
    /// Manhattan distance, plus the detours of tiles that block each other in their home row or column.
    LinearConflict,
    /// Pattern databases: exact distances for groups of tiles, added up.
    Patterns,
}

/// A goal board, with settings and tables for reaching it. Keep one for many boards; threads may share it.
///
/// It is also a [`Problem`] over boards, for use with the general searches.
pub struct Puzzle {
    goal: Board,
    frame: Frame,
    algorithm: Algorithm,
    estimator: Estimator,
    table_size: TableSize,
    store: Option<Arc<dyn TableStore>>,
    limits: Limits,
    max_cost: u32,
    threads: Option<usize>,
    automata: Automata,
    tables: OnceLock<Tables>,
    fetching: Mutex<()>,
    tried_without_tables: AtomicU64,
}

type Moves = Result<Outcome<Vec<Move>, u32>, Error>;

impl Puzzle {
    /// A puzzle with this goal. For the usual one, see [`Board::ordered`].
    pub fn new(goal: Board) -> Self {
        Self {
            frame: Frame::new(&goal),
            goal,
            algorithm: Algorithm::Auto,
            estimator: Estimator::Auto,
            table_size: TableSize::Small,
            store: None,
            limits: Limits::new(),
            max_cost: u32::MAX,
            threads: None,
            automata: Automata::default(),
            tables: OnceLock::new(),
            fetching: Mutex::new(()),
            tried_without_tables: AtomicU64::new(0),
        }
    }

    /// Chooses the search.
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { algorithm, ..self }
    }

    /// Chooses the heuristic.
    #[must_use]
    pub fn heuristic(self, estimator: Estimator) -> Self {
        Self { estimator, ..self }
    }

    /// Chooses the pattern databases. They are built in memory on first need, unless the store has them.
    #[must_use]
    pub fn tables(self, table_size: TableSize) -> Self {
        Self { table_size, tables: OnceLock::new(), ..self }
    }

    /// Keeps tables from one run to the next, as `sunward_io::TableCache` does.
    #[must_use]
    pub fn store(self, store: Arc<dyn TableStore>) -> Self {
        Self { store: Some(store), ..self }
    }

    /// Limits each `solve`. Fetching tables can be cancelled, but counts towards no other limit.
    #[must_use]
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Ignores solutions of more moves than this.
    #[must_use]
    pub fn max_cost(self, max_cost: u32) -> Self {
        Self { max_cost, ..self }
    }

    /// How many threads one hard board may use.
    ///
    /// By default that is as many as rayon has, or one when `solve` is called from a rayon thread, where
    /// other boards are likely keeping the rest busy.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Says which of the options have no effect on this puzzle, if any.
    pub fn notes(&self) -> Vec<Note> {
        let (is_quick, mut notes) = (self.algorithm == Algorithm::Quick, Vec::new());
        if is_quick && self.estimator != Estimator::Auto {
            notes.push(message![
                Setting::new("heuristic"),
                " has no effect: the quick method makes no estimates"
            ]);
        }
        let may_use_tables = match self.estimator {
            _ if is_quick || !self.is_searchable() => false,
            Estimator::Auto => self.algorithm != Algorithm::AStar,
            other => other == Estimator::Patterns,
        };
        if self.table_size == TableSize::Large && !may_use_tables {
            notes.push(message![
                Setting::new("tables"),
                format!(
                    " has no effect: tables serve optimal searches of up to {MAX_OPTIMAL_CELLS} cells, with "
                ),
                Setting::new("heuristic").to("patterns"),
                " or by IDA* with the default heuristic"
            ]);
        }
        notes.into_iter().map(|text| Note::new("option_not_used", text)).collect()
    }

    /// The goal.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// Loads or builds the tables now, so that no later board waits for them.
    ///
    /// # Errors
    /// [`Error::Stopped`] if cancelled, and [`Error::Invalid`] if the board or the settings have no tables.
    pub fn fetch_tables(&self) -> Result<(), Error> {
        if self.table_size == TableSize::None || !self.is_searchable() {
            return Err(Error::Invalid(format!(
                "pattern databases need small or large tables, and a board of 2x2 to {MAX_OPTIMAL_CELLS} cells"
            )));
        }
        Ok(self.fetched(&self.limits).map(drop)?)
    }

    fn is_searchable(&self) -> bool {
        self.frame.shape.cells() <= MAX_OPTIMAL_CELLS && self.frame.shape.width > 1
    }

    fn fetched(&self, limits: &Limits) -> Result<&Tables, Reason> {
        let _one_at_a_time = self.fetching.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tables) = self.tables.get() {
            return Ok(tables);
        }
        let fetch = || Tables::fetch(&self.frame, self.table_size, self.store.as_deref(), limits);
        // Other jobs of the caller's pool may be waiting for the lock.
        let threads = Threads::new(Some(rayon::current_num_threads().min(Threads::MAX)));
        let tables = threads.map_or_else(|_| fetch(), |threads| threads.run(fetch))?;
        Ok(self.tables.get_or_init(|| tables))
    }

    /// Finds the moves from `board` to the goal. A board that cannot reach it is known at once.
    ///
    /// When a limit stops an optimal search, the outcome has the quick method's solution and a lower bound.
    ///
    /// # Errors
    /// [`Error::Invalid`] if the sizes differ, or if the settings do not suit the size.
    pub fn solve(&self, board: &Board) -> Result<Outcome<PuzzlePath, u32>, Error> {
        self.solve_within(board, self.limits.clone())
    }

    /// [`solve`](Self::solve), with these limits in place of the puzzle's own.
    ///
    /// # Errors
    /// As for `solve`.
    pub fn solve_within(&self, board: &Board, limits: Limits) -> Result<Outcome<PuzzlePath, u32>, Error> {
        self.solve_with(board, limits, None)
    }

    /// [`solve_within`](Self::solve_within) on one thread, calling `observer` with each [`Event`]. That is many
    /// times slower. IDA* opens the start again for each bound, and the quick method has no events.
    ///
    /// # Errors
    /// As for `solve`.
    pub fn solve_observed(
        &self,
        board: &Board,
        limits: Limits,
        mut observer: impl FnMut(Event<'_, Board, u32>) + Send,
    ) -> Result<Outcome<PuzzlePath, u32>, Error> {
        let observer = Mutex::new(&mut observer as &mut (dyn FnMut(Event<'_, Board, u32>) + Send));
        let listener =
            |event: Event<'_, _, _>| observer.lock().unwrap_or_else(PoisonError::into_inner)(event);
        self.solve_with(board, limits, Some(&listener))
    }

    fn solve_with(
        &self,
        board: &Board,
        limits: Limits,
        listener: Option<Listener<'_>>,
    ) -> Result<Outcome<PuzzlePath, u32>, Error> {
        let size = |board: &Board| format!("{}x{}", board.width(), board.height());
        if board.shape != self.goal.shape {
            return Err(Error::Invalid(format!(
                "the board is {}, but the goal is {}",
                size(board),
                size(&self.goal)
            )));
        }
        let insists = matches!(self.algorithm, Algorithm::AStar | Algorithm::IdaStar)
            || self.estimator != Estimator::Auto;
        if insists && board.shape.cells() > MAX_OPTIMAL_CELLS {
            let size = size(board);
            return Err(Error::Invalid(format!(
                "a {size} board is too large to search optimally; leave the algorithm and heuristic on auto"
            )));
        }
        let mut meter = Meter::start(limits);
        if !board.can_reach(&self.goal) {
            return Ok(Outcome::unreachable(meter.stats()));
        }
        let mut outcome = if self.algorithm == Algorithm::Quick || !self.is_searchable() {
            self.solve_quickly(board, &meter)?
        } else {
            self.solve_optimally(board, &mut meter, listener)?
                .map(|moves| moves.iter().map(|&inner| self.frame.outer_move(inner)).collect())
        };
        if let Outcome::Stopped { best, reason, .. } = &mut outcome
            && !matches!(reason, Reason::Cost | Reason::GaveUp)
        {
            *best =
                Some(quick::solve(board, &self.goal)?).filter(|moves| moves.len() <= self.max_cost as usize);
        }
        Ok(outcome.map(|moves| {
            let mut rest = moves.iter();
            let nodes =
                std::iter::successors(Some(board.clone()), |last| last.after(*rest.next()?)).collect();
            Path::new(moves.len() as u32, nodes, moves)
        }))
    }

    fn manhattan(&self, board: &Board) -> u16 {
        let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles.map(|(cell, &tile)| board.shape.distance(cell, self.goal.cell_of(tile)) as u16).sum()
    }

    fn solve_quickly(&self, board: &Board, meter: &Meter) -> Moves {
        let answer = quick::solve(board, &self.goal)?;
        let bound = u32::from(self.manhattan(board));
        if answer.len() > self.max_cost as usize {
            let reason = if bound > self.max_cost { Reason::Cost } else { Reason::GaveUp };
            return Ok(Outcome::stopped(reason, None, Some(bound), meter.stats()));
        }
        let guarantee = if answer.len() == bound as usize { Guarantee::Optimal } else { Guarantee::None };
        Ok(Outcome::answered(answer, guarantee, meter.stats()))
    }
}

impl std::fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Puzzle").field("goal", &self.goal).finish_non_exhaustive()
    }
}

impl Problem for Puzzle {
    type State = Board;
    type Cost = u32;
    type Label = Move;
    type Error = Infallible;

    fn successors(&self, board: &Board, mut emit: impl FnMut(Board, u32, Move)) -> Result<(), Infallible> {
        for towards in Move::ALL {
            board.after(towards).into_iter().for_each(|next| emit(next, 1, towards));
        }
        Ok(())
    }
}

impl Reversible for Puzzle {
    fn predecessors(&self, board: &Board, mut emit: impl FnMut(Board, u32, Move)) -> Result<(), Infallible> {
        self.successors(board, |before, cost, towards| emit(before, cost, towards.opposite()))
    }
}
