//! Showing a puzzle's search to an observer.

use super::Board;
use super::automaton::Step;
use super::evaluate::Evaluator;
use super::frame::{Frame, Tiles};
use crate::Event;

pub(super) type Listener<'a> = &'a (dyn Fn(Event<'_, Board, u32>) + Sync);

/// Another evaluator with the tiles carried along, since its own states need not tell them.
pub(super) struct Watched<'a, E> {
    pub evaluator: &'a E,
    pub frame: &'a Frame,
    pub goal: &'a Board,
    pub listener: Listener<'a>,
}

impl<E: Evaluator> Evaluator for Watched<'_, E> {
    type State = (E::State, Tiles);
    type Begun = E::Begun;

    fn start(&self, tiles: &Tiles, blank: usize) -> Self::State {
        (self.evaluator.start(tiles, blank), *tiles)
    }

    fn estimate(&self, (state, _): &Self::State) -> u16 {
        self.evaluator.estimate(state)
    }

    fn begin(&self, (state, _): &Self::State, step: Step) -> E::Begun {
        self.evaluator.begin(state, step)
    }

    fn finish(&self, (state, tiles): &mut Self::State, step: Step, begun: E::Begun) -> u16 {
        tiles.swap(step.blank(), step.tile_cell());
        self.evaluator.finish(state, step, begun)
    }

    fn opened(&self, state: &Self::State, parent: Option<&Self::State>, cost: u32) {
        let board = |(_, tiles): &Self::State| self.frame.outer_board(tiles, self.goal);
        let estimate = self.estimate(state).into();
        (self.listener)(Event::opened(&board(state), parent.map(board).as_ref(), cost, estimate));
    }

    fn expanded(&self, (_, tiles): &Self::State, cost: u32) {
        (self.listener)(Event::expanded(&self.frame.outer_board(tiles, self.goal), cost));
    }
}
