//! The one loop behind every [`Strategy`].

mod expand;
mod reopen;

use std::time::Duration;

use expand::Move;
use reopen::Deferred;

use super::Strategy;
use super::storage::{Memory, Store};
use super::uniform::Uniform;
use crate::cost::{Arithmetic, lesser};
use crate::limits::Meter;
use crate::problem::{ProblemPath, SearchResult};
use crate::{Cost, Error, Goal, Heuristic, Limits, Observer, Outcome, Problem, Query, Reason};

/// How long a search that is out of time, or cancelled, may still take to work out its lower bound.
const TIME_FOR_BOUND: Duration = Duration::from_millis(50);

/// How the loop runs. An optimised build inlines its hot methods, so a caller that passes a constant gets a loop with no
/// other mode's branches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mode {
    pub order: Strategy,
    /// Whether the query is known to have no limits and no ceiling, and breadth-first, moves that all cost the same.
    pub is_bare: bool,
    /// Whether a state keeps its id when it is reopened, and every move is reported. Paths from the store are then of
    /// no use.
    pub keeps_ids: bool,
}

impl Mode {
    #[inline(always)]
    pub const fn of(order: Strategy) -> Self {
        Self { order, is_bare: false, keeps_ids: false }
    }

    #[inline(always)]
    pub const fn bare(order: Strategy) -> Self {
        Self { order, is_bare: true, keeps_ids: false }
    }
}

/// One query in progress. Its methods take the [`Memory`] that `begin` was given.
pub(super) struct BestFirst<P: Problem, G, H, O> {
    pub query: Query<P, G, H, O>,
    strategy: Strategy,
    /// The strategy, until a proof calls for an exact one.
    pub order: Strategy,
    deferred: Deferred<P>,
    /// A goal that is the answer as soon as the queue's bound is high enough.
    incumbent: Option<u32>,
    pub meter: Meter,
    /// The least bound of any path that the cost ceiling cut off.
    least_cut: Option<P::Cost>,
    /// States that were first met by a sum too large to hold.
    pub overflowed: Vec<P::State>,
    /// The cost of a solution in hand. Only cheaper ones are looked for.
    to_beat: Option<P::Cost>,
    /// The least estimate so far, and its state.
    nearest: Option<(P::Cost, u32)>,
    steps: Uniform<P::Cost>,
    moves: Vec<Move<P>>,
}

type Step<P> = Option<Outcome<ProblemPath<P>, <P as Problem>::Cost>>;

impl<P, G, H, O> BestFirst<P, G, H, O>
where
    P: Problem,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    #[inline]
    pub fn begin(
        mut query: Query<P, G, H, O>,
        strategy: Strategy,
        memory: &mut Memory<impl Store<P>, P::Cost>,
    ) -> Result<Self, Error<P::Error>> {
        let meter = query.begin()?;
        strategy.check::<P::Cost, _>()?;
        query.terms.admissible |= strategy.is_blind();
        memory.store.reset(&query.problem)?;
        memory.open.clear();
        memory.line.clear();
        let starts = std::mem::take(&mut query.terms.starts);
        let mut search = Self {
            query,
            strategy,
            order: strategy,
            deferred: Deferred::default(),
            incumbent: None,
            meter,
            least_cut: None,
            overflowed: Vec::new(),
            to_beat: None,
            nearest: None,
            steps: Uniform::default(),
            moves: Vec::with_capacity(8),
        };
        search.open_starts(memory, starts)?;
        Ok(search)
    }

    /// The next state to expand, and its priority.
    #[inline(always)]
    pub fn front(memory: &mut Memory<impl Store<P>, P::Cost>, order: Strategy) -> Option<(P::Cost, u32)> {
        loop {
            let (priority, id) = if order.goes_by_age() {
                (P::Cost::ZERO, *memory.line.front()?)
            } else {
                memory.open.peek()?
            };
            if memory.store.tree().node(id).is_open() {
                return Some((priority, id));
            }
            Self::pop(memory, order);
        }
    }

    /// Removes what `front` has just returned.
    #[inline(always)]
    pub fn pop(memory: &mut Memory<impl Store<P>, P::Cost>, order: Strategy) {
        if order.goes_by_age() { _ = memory.line.pop_front() } else { memory.open.pop() }
    }

    /// Counts one expansion, or returns the limit that forbids it.
    #[inline(always)]
    pub fn tick(&mut self, memory: &Memory<impl Store<P>, P::Cost>, mode: Mode) -> Result<(), Reason> {
        if mode.is_bare {
            self.meter.expanded += 1;
            return Ok(());
        }
        self.meter.tick(|| memory.bytes() + self.deferred.bytes() + size_of_val(&self.overflowed[..]))
    }

    pub fn finish(&mut self, memory: &mut Memory<impl Store<P>, P::Cost>) -> SearchResult<P> {
        loop {
            if let Some(outcome) = self.advance(memory, u64::MAX)? {
                return Ok(outcome);
            }
        }
    }

    /// [`finish`](Self::finish) for a strategy that is known to be the mode's, and exact.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn finish_as(&mut self, memory: &mut Memory<impl Store<P>, P::Cost>, mode: Mode) -> SearchResult<P> {
        loop {
            if let Some(outcome) = self.advance_as(memory, Some(mode), u64::MAX)? {
                return Ok(outcome);
            }
        }
    }

    /// Expands at most `budget` states. `None` means that there is more to do.
    pub fn advance(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        budget: u64,
    ) -> Result<Step<P>, Error<P::Error>> {
        match self.strategy {
            Strategy::AStar => self.advance_as(memory, Some(Mode::of(Strategy::AStar)), budget),
            _ => self.advance_as(memory, None, budget),
        }
    }

    /// `exact` is the mode of an exact strategy, which never defers and never changes its order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn advance_as(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        exact: Option<Mode>,
        budget: u64,
    ) -> Result<Step<P>, Error<P::Error>> {
        let pause_at = self.meter.expanded.saturating_add(budget);
        loop {
            let mode = exact.unwrap_or(Mode::of(self.order));
            let Some((priority, id)) = Self::front(memory, mode.order) else {
                match if exact.is_some() { Ok(false) } else { self.revives(memory) } {
                    Ok(true) => continue,
                    Ok(false) => break,
                    Err(error) => return self.stopped_while_reordering(memory, error),
                }
            };
            if exact.is_none()
                && let Some(goal) = self.incumbent
                && self.strategy.is_content(memory.store.tree().node(goal).cost, priority)
            {
                return Ok(Some(self.found(memory, goal)));
            }
            if self.query.goal.is_goal(&memory.store.state(&self.query.problem, id)) {
                match if exact.is_some() { Ok(true) } else { self.accepts(memory, id) } {
                    Ok(true) => return Ok(Some(self.found(memory, id))),
                    Ok(false) => continue,
                    Err(error) => return self.stopped_while_reordering(memory, error),
                }
            }
            if !mode.is_bare && self.meter.expanded >= pause_at {
                return Ok(None);
            }
            if let Err(reason) = self.tick(memory, mode) {
                return self.stopped_at(memory, reason.into(), priority);
            }
            Self::pop(memory, mode.order);
            if let Err(error) = self.expand(memory, mode, id, |_, _, _| ()) {
                return self.stopped_at(memory, error, priority);
            }
        }
        let cut = if self.to_beat.is_some() { None } else { self.cut(memory)? };
        Ok(Some(match cut {
            Some(cut) => self.stopped(memory, Reason::Cost, Some(cut)),
            None => Outcome::Unreachable { stats: self.meter.stats() },
        }))
    }

    /// The least bound of what was cut off, or `CAP` for a state that only overflowing sums have reached.
    fn least_lost(&self, memory: &Memory<impl Store<P>, P::Cost>) -> Option<P::Cost> {
        let is_lost =
            |state| !memory.store.locate(&self.query.problem, state).is_ok_and(|slot| slot.id.is_some());
        self.least_cut.or_else(|| self.overflowed.iter().any(is_lost).then_some(P::Cost::CAP))
    }

    /// With the queue empty: the least bound of any path that the ceiling cut off. Without a ceiling only an
    /// overflow cuts, and that is an error.
    pub fn cut(&self, memory: &Memory<impl Store<P>, P::Cost>) -> Result<Option<P::Cost>, Error<P::Error>> {
        self.query.ceiling_cut(self.least_lost(memory))
    }

    pub fn found(
        &self,
        memory: &Memory<impl Store<P>, P::Cost>,
        goal: u32,
    ) -> Outcome<ProblemPath<P>, P::Cost> {
        let by_moves = self.strategy == Strategy::BreadthFirst;
        let guarantee =
            self.query.vouch(if by_moves { self.steps.guarantee() } else { self.strategy.guarantee() });
        Outcome::answered(memory.store.path(&self.query.problem, goal), guarantee, self.meter.stats())
    }

    /// The path to the state with the least estimate.
    pub fn partial(&self, memory: &Memory<impl Store<P>, P::Cost>) -> Option<ProblemPath<P>> {
        self.nearest.map(|(_, id)| memory.store.path(&self.query.problem, id))
    }

    /// Turns a limit into an outcome, with a cost that no solution is below. `priority` is that of the state whose
    /// expansion was refused or cut short: it still bounds every path through the successors that were left out.
    #[cold]
    fn stopped_at(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        error: Error<P::Error>,
        priority: P::Cost,
    ) -> Result<Step<P>, Error<P::Error>> {
        let Error::Stopped(reason) = error else { return Err(error) };
        let Some(queued) = self.order.lower_bound(priority) else {
            return Ok(Some(self.stopped(memory, reason, None)));
        };
        _ = self.meter.replace_limits(match reason {
            Reason::Time | Reason::Cancelled => {
                Limits::new().time(self.meter.stats().elapsed + TIME_FOR_BOUND)
            }
            _ => Limits::new(),
        });
        let bound = match self.reopen_deferred(memory) {
            Ok(deferred) => Some([deferred, self.least_cut].into_iter().flatten().fold(queued, lesser)),
            Err(Error::Stopped(_)) => None,
            Err(error) => return Err(error),
        };
        Ok(Some(self.stopped(memory, reason, bound)))
    }

    /// Part of the queue is missing then, so there is no bound.
    #[cold]
    fn stopped_while_reordering(
        &self,
        memory: &Memory<impl Store<P>, P::Cost>,
        error: Error<P::Error>,
    ) -> Result<Step<P>, Error<P::Error>> {
        match error {
            Error::Stopped(reason) => Ok(Some(self.stopped(memory, reason, None))),
            error => Err(error),
        }
    }

    fn stopped(
        &self,
        memory: &Memory<impl Store<P>, P::Cost>,
        reason: Reason,
        bound: Option<P::Cost>,
    ) -> Outcome<ProblemPath<P>, P::Cost> {
        let lower_bound = bound.filter(|_| self.query.terms.admissible);
        Outcome::stopped(reason, None, lower_bound, self.meter.stats()).or_partial(|| self.partial(memory))
    }
}
