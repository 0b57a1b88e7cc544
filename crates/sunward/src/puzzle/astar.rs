//! Puzzles through the general A*, for comparison with IDA*.

use std::convert::Infallible;

use super::automaton::Step;
use super::board::{Move, Shape};
use super::evaluate::Evaluator;
use super::frame::Tiles;
use crate::search::Searcher;
use crate::{Error, Event, Limits, Outcome, Problem, Query};

struct Sliding<'a, E> {
    evaluator: &'a E,
    shape: Shape,
}

impl<E: Evaluator> Problem for Sliding<'_, E> {
    /// With the blank's cell.
    type State = (E::State, u8);
    type Cost = u32;
    type Label = Move;
    type Error = Infallible;

    fn successors(
        &self,
        &(state, blank): &Self::State,
        mut emit: impl FnMut(Self::State, u32, Move),
    ) -> Result<(), Infallible> {
        for (towards, cell) in self.shape.neighbours(blank.into()) {
            let (step, mut next) = (Step::new(blank.into(), towards, cell, 0), state);
            self.evaluator.finish(&mut next, step, self.evaluator.begin(&state, step));
            emit((next, cell as u8), 1, towards);
        }
        Ok(())
    }
}

pub(super) fn solve<E: Evaluator>(
    evaluator: &E,
    shape: Shape,
    (tiles, blank): (Tiles, usize),
    ceiling: u32,
    limits: Limits,
) -> Result<Outcome<Vec<Move>, u32>, Error> {
    let estimate = |(state, _): &(E::State, u8)| u32::from(evaluator.estimate(state));
    let start = (evaluator.start(&tiles, blank), blank as u8);
    let query = Query::new(Sliding { evaluator, shape }, start, |state| estimate(state) == 0);
    let query = query.observer(|event| match event {
        Event::Opened { state, parent, cost, .. } => evaluator.opened(&state.0, parent.map(|it| &it.0), cost),
        Event::Expanded { state, cost, .. } => evaluator.expanded(&state.0, cost),
        _ => {}
    });
    let outcome = Searcher::new().search(query.heuristic(estimate).limits(limits).max_cost(ceiling))?;
    Ok(outcome.map(|path| path.edges))
}
