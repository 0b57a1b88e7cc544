//! Choosing the heuristic for an optimal search, and running it.

use std::sync::atomic::Ordering;

use super::{Algorithm, Estimator, Moves, Puzzle};
use crate::Meter;
use crate::puzzle::evaluate::{Evaluator, LinearConflict, PerTile};
use crate::puzzle::ida::Ida;
use crate::puzzle::tables::Lookup;
use crate::puzzle::watched::{Listener, Watched};
use crate::puzzle::{Board, Move, TableSize, astar};
use crate::{Error, Guarantee, Outcome, Reason, Threads};

/// Expansions that a puzzle's boards may take between them before it fetches tables: about as long as
/// loading them takes.
const SHARED_TRIAL: u64 = 3_000_000;
/// And that each board may take, however many came before.
const OWN_TRIAL: u64 = 20_000;

type Paused = Result<Option<Outcome<Vec<Move>, u32>>, Error>;

impl Puzzle {
    pub(super) fn solve_optimally(
        &self,
        board: &Board,
        meter: &mut Meter,
        listener: Option<Listener<'_>>,
    ) -> Moves {
        let mut attempt = Attempt { puzzle: self, board, bound: self.manhattan(board), meter, listener };
        if self.estimator == Estimator::Misplaced {
            // It must earn its bounds by itself, or the comparison would flatter it.
            attempt.bound %= 2;
        }
        let (frame, no_tables) = (&self.frame, self.table_size == TableSize::None);
        match self.estimator {
            Estimator::Misplaced => return attempt.run(&PerTile::misplaced(frame)),
            Estimator::Manhattan => return attempt.run(&PerTile::manhattan(frame)),
            Estimator::LinearConflict => return attempt.run(&LinearConflict::new(frame)),
            Estimator::Auto if no_tables || self.algorithm == Algorithm::AStar => {
                return attempt.run(&LinearConflict::new(frame));
            }
            Estimator::Patterns if no_tables => self.fetch_tables()?,
            Estimator::Auto if self.tables.get().is_none() => {
                let trial = SHARED_TRIAL
                    .saturating_sub(self.tried_without_tables.load(Ordering::Relaxed))
                    .max(OWN_TRIAL);
                let outcome = attempt.search(&PerTile::manhattan(frame), trial)?;
                self.tried_without_tables.fetch_add(attempt.meter.expanded, Ordering::Relaxed);
                if let Some(outcome) = outcome {
                    return Ok(outcome);
                }
            }
            Estimator::Auto | Estimator::Patterns => {}
        }
        let limits = attempt.meter.remaining();
        match attempt.meter.off_the_clock(|| self.fetched(&limits)) {
            Err(reason) => Ok(attempt.stopped(reason)),
            Ok(tables) => match (tables.pattern_count(), frame.is_symmetric()) {
                (..=2, true) => attempt.run(&Lookup::<2, 2>::new(tables)),
                (3, true) => attempt.run(&Lookup::<3, 2>::new(tables)),
                (4, true) => attempt.run(&Lookup::<4, 2>::new(tables)),
                (_, true) => attempt.run(&Lookup::<5, 2>::new(tables)),
                (..=3, false) => attempt.run(&Lookup::<3, 1>::new(tables)),
                (_, false) => attempt.run(&Lookup::<5, 1>::new(tables)),
            },
        }
    }
}

/// One board's optimal search, which may change heuristic on the way.
struct Attempt<'a> {
    puzzle: &'a Puzzle,
    board: &'a Board,
    bound: u16,
    meter: &'a mut Meter,
    listener: Option<Listener<'a>>,
}

impl Attempt<'_> {
    fn run(&mut self, evaluator: &impl Evaluator) -> Moves {
        Ok(self.search(evaluator, u64::MAX)?.unwrap_or_else(|| self.stopped(Reason::Expansions)))
    }

    /// `None` if `pause_at` expansions of IDA* were not enough.
    fn search(&mut self, evaluator: &impl Evaluator, pause_at: u64) -> Paused {
        let Puzzle { frame, goal, threads, .. } = self.puzzle;
        match self.listener {
            Some(listener) => self.search_on(1, &Watched { evaluator, frame, goal, listener }, pause_at),
            None => self.search_on(threads.unwrap_or_else(Threads::idle), evaluator, pause_at),
        }
    }

    fn search_on(&mut self, threads: usize, evaluator: &impl Evaluator, pause_at: u64) -> Paused {
        let Puzzle { frame, automata, algorithm, max_cost, .. } = self.puzzle;
        let position = frame.position(self.board);
        if *algorithm == Algorithm::AStar {
            return astar::solve(evaluator, frame.shape, position, *max_cost, self.meter.remaining())
                .map(Some);
        }
        let ida = Ida { evaluator, shape: frame.shape, automata, threads };
        let ceiling = u16::try_from(*max_cost).unwrap_or(u16::MAX);
        Ok(match ida.solve(position, &mut self.bound, ceiling, self.meter, pause_at) {
            Ok(moves) => {
                moves.map(|answer| Outcome::answered(answer, Guarantee::Optimal, self.meter.stats()))
            }
            Err(reason) => Some(self.stopped(reason)),
        })
    }

    fn stopped(&self, reason: Reason) -> Outcome<Vec<Move>, u32> {
        Outcome::stopped(reason, None, Some(self.bound.into()), self.meter.stats())
    }
}
