//! The one loop behind every [`Strategy`].

mod reopen;

use std::time::Duration;

use reopen::{Deferred, Way};

use super::Strategy;
use super::listing::{completed, push_move};
use super::open_list::OpenList;
use super::storage::{NO_PARENT, Node, Store};
use super::uniform::Uniform;
use crate::cost::{Arithmetic, lesser};
use crate::limits::Meter;
use crate::problem::{ProblemPath, SearchResult};
use crate::{Cost, Error, Event, Goal, Heuristic, Limits, Observer, Outcome, Problem, Query, Reason};

/// How long a search that is out of time, or cancelled, may still take to work out its lower bound.
const TIME_FOR_BOUND: Duration = Duration::from_millis(50);

/// The memory that outlives a query.
#[derive(Debug, Default)]
pub(super) struct Memory<St> {
    pub store: St,
    open: OpenList,
}

impl<St> Memory<St> {
    pub fn bytes<P: Problem>(&self) -> usize
    where
        St: Store<P>,
    {
        self.store.bytes() + self.open.bytes()
    }
}

/// One query in progress. Its methods take the [`Memory`] that `begin` was given.
pub(super) struct BestFirst<P: Problem, G, H, O> {
    pub query: Query<P, G, H, O>,
    strategy: Strategy,
    /// The strategy, until a proof calls for an exact one.
    order: Strategy,
    deferred: Deferred<P::Cost, P::Label>,
    /// A goal that is the answer as soon as the queue's bound is high enough.
    incumbent: Option<u32>,
    pub meter: Meter,
    /// The least bound of any path that the cost ceiling or an overflow cut off.
    pub least_cut: Option<P::Cost>,
    /// The cost of a solution in hand. Only cheaper ones are looked for.
    to_beat: Option<P::Cost>,
    steps: Uniform<P::Cost>,
    successors: Vec<(P::State, P::Cost, P::Label)>,
}

type Step<P> = Option<Outcome<ProblemPath<P>, <P as Problem>::Cost>>;

impl<P, G, H, O> BestFirst<P, G, H, O>
where
    P: Problem,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    pub fn begin(
        mut query: Query<P, G, H, O>,
        strategy: Strategy,
        memory: &mut Memory<impl Store<P>>,
    ) -> Result<Self, Error<P::Error>> {
        let meter = query.begin()?;
        if let Strategy::Weighted(weight) = strategy
            && !(1.0..f64::INFINITY).contains(&weight)
        {
            return Err(Error::Invalid(format!("the weight is {weight}, but must be finite and at least 1")));
        }
        query.terms.admissible |= strategy.is_blind();
        memory.store.reset(&query.problem)?;
        memory.open.clear();
        let starts = std::mem::take(&mut query.terms.starts);
        let mut search = Self {
            query,
            strategy,
            order: strategy,
            deferred: Deferred::default(),
            incumbent: None,
            meter,
            least_cut: None,
            to_beat: None,
            steps: Uniform::default(),
            successors: Vec::new(),
        };
        for start in &starts {
            let (id, new) = memory.store.intern(&search.query.problem, start)?;
            if new {
                search.open(memory, (id, start), P::Cost::ZERO, None)?;
            }
        }
        Ok(search)
    }

    /// The next state to expand, and its priority.
    #[inline]
    pub fn front(&self, memory: &mut Memory<impl Store<P>>) -> Option<(P::Cost, u32)> {
        loop {
            let (priority, id) = memory.open.peek()?;
            if memory.store.node(id).is_open() {
                return Some((priority, id));
            }
            memory.open.pop();
        }
    }

    pub fn finish(&mut self, memory: &mut Memory<impl Store<P>>) -> SearchResult<P> {
        loop {
            if let Some(outcome) = self.advance(memory, u64::MAX)? {
                return Ok(outcome);
            }
        }
    }

    /// Expands at most `budget` states. `None` means that there is more to do.
    pub fn advance(
        &mut self,
        memory: &mut Memory<impl Store<P>>,
        budget: u64,
    ) -> Result<Step<P>, Error<P::Error>> {
        let pause_at = self.meter.expanded.saturating_add(budget);
        loop {
            let Some((priority, id)) = self.front(memory) else {
                match self.revives(memory) {
                    Ok(true) => continue,
                    Ok(false) => break,
                    Err(error) => return self.stopped_while_reordering(error),
                }
            };
            if let Some(goal) = self.incumbent
                && self.strategy.is_content(memory.store.node(goal).cost, priority)
            {
                return self.found(memory, goal);
            }
            let state = memory.store.state(&self.query.problem, id);
            if self.query.goal.is_goal(&state) {
                match self.accepts(memory, id) {
                    Ok(true) => return self.found(memory, id),
                    Ok(false) => continue,
                    Err(error) => return self.stopped_while_reordering(error),
                }
            }
            if self.meter.expanded >= pause_at {
                return Ok(None);
            }
            let allowed = self.meter.tick(|| memory.bytes() + self.deferred.bytes()).map_err(Error::from);
            match allowed.and_then(|()| {
                memory.open.pop();
                self.expand(memory, id, &state, |_, _, _| ())
            }) {
                Err(Error::Stopped(reason)) => {
                    let bound = self.bound_at_stop(memory, reason, priority)?;
                    return Ok(Some(self.stopped(reason, bound)));
                }
                other => other?,
            }
        }
        Ok(Some(match self.query.ceiling_cut(self.least_cut.filter(|_| self.to_beat.is_none()))? {
            Some(cut) => self.stopped(Reason::Cost, Some(cut)),
            None => Outcome::Unreachable { stats: self.meter.stats() },
        }))
    }

    fn found(&mut self, memory: &mut Memory<impl Store<P>>, goal: u32) -> Result<Step<P>, Error<P::Error>> {
        let by_moves = self.strategy == Strategy::BreadthFirst;
        let guarantee =
            self.query.vouch(if by_moves { self.steps.guarantee() } else { self.strategy.guarantee() });
        self.order = self.order.exact();
        // The answer is in hand, so no limit may lose it.
        let limits = self.meter.replace_limits(Limits::new());
        let answer = self.path_to(memory, goal)?;
        _ = self.meter.replace_limits(limits);
        Ok(Some(Outcome::Found { answer, guarantee, stats: self.meter.stats() }))
    }

    /// A cost that no solution is below. `priority` is that of the state whose expansion was refused or cut
    /// short: it still bounds every path through the successors that were left out.
    #[cold]
    fn bound_at_stop(
        &mut self,
        memory: &mut Memory<impl Store<P>>,
        reason: Reason,
        priority: P::Cost,
    ) -> Result<Option<P::Cost>, Error<P::Error>> {
        let Some(queued) = self.order.lower_bound(priority) else { return Ok(None) };
        _ = self.meter.replace_limits(match reason {
            Reason::Time | Reason::Cancelled => {
                Limits::new().time(self.meter.stats().elapsed + TIME_FOR_BOUND)
            }
            _ => Limits::new(),
        });
        match self.reopen_deferred(memory) {
            Ok(deferred) => Ok(Some([deferred, self.least_cut].into_iter().flatten().fold(queued, lesser))),
            Err(Error::Stopped(_)) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Part of the queue is missing then, so there is no bound.
    fn stopped_while_reordering(&self, error: Error<P::Error>) -> Result<Step<P>, Error<P::Error>> {
        match error {
            Error::Stopped(reason) => Ok(Some(self.stopped(reason, None))),
            error => Err(error),
        }
    }

    fn stopped(&self, reason: Reason, bound: Option<P::Cost>) -> Outcome<ProblemPath<P>, P::Cost> {
        let lower_bound = bound.filter(|_| self.query.terms.admissible);
        Outcome::Stopped { reason, best: None, lower_bound, stats: self.meter.stats() }
    }

    /// Closes a state and opens its successors. `each_move` gets the id, cost and label of each.
    ///
    /// A limit may cut this short with [`Error::Stopped`], after which the search cannot go on.
    #[inline]
    pub fn expand(
        &mut self,
        memory: &mut Memory<impl Store<P>>,
        id: u32,
        state: &P::State,
        mut each_move: impl FnMut(u32, P::Cost, &P::Label),
    ) -> Result<(), Error<P::Error>> {
        let node = memory.store.node_mut(id);
        node.close();
        let (cost, parent) = (node.cost, node.parent());
        // The parent is usually among the successors.
        parent.into_iter().chain(memory.open.upcoming()).for_each(|soon| memory.store.prefetch_node(soon));
        self.query.observer.observe(Event::Expanded { state, cost });

        let mut successors = std::mem::take(&mut self.successors);
        let problem = &self.query.problem;
        let collect = |next, step, label| {
            memory.store.prefetch(problem, &next);
            let held = || memory.bytes() + self.deferred.bytes();
            push_move(&mut successors, (next, step, label), &self.meter, held)
        };
        let listing = problem.successors_until(state, collect);
        self.meter.generated += successors.len() as u64;
        completed(listing)?;
        match self.order {
            Strategy::DepthFirst => successors.reverse(),
            Strategy::BreadthFirst => successors.iter().for_each(|(_, step, _)| self.steps.note(*step)),
            _ => {}
        }
        for (next, step, label) in successors.drain(..) {
            let Some(total) = cost.checked_plus(Error::check(step, "a step's cost")?) else {
                // A sum too large to hold is no loss if the state has a cost already.
                if memory.store.find(&self.query.problem, &next).is_none() {
                    self.least_cut.get_or_insert(P::Cost::CAP);
                }
                continue;
            };
            let (next_id, new) = memory.store.intern(&self.query.problem, &next)?;
            each_move(next_id, step, &label);
            if !new {
                let known = memory.store.node(next_id);
                if !self.order.prefers(total, known, self.query.terms.max_cost.is_some()) {
                    continue;
                }
                if !known.is_open() && self.defers(next_id) {
                    self.deferred.ways.push(Way { label, cost: total, id: next_id, parent: id });
                    continue;
                }
            }
            self.meter.poll(|| memory.bytes() + self.deferred.bytes())?;
            self.open(memory, (next_id, &next), total, Some((id, state, label)))?;
        }
        self.successors = successors;
        Ok(())
    }

    /// Records a way to a state, and queues the state unless it is hopeless. Returns its estimate if so.
    #[inline(always)]
    fn open(
        &mut self,
        memory: &mut Memory<impl Store<P>>,
        (id, state): (u32, &P::State),
        cost: P::Cost,
        from: Option<(u32, &P::State, P::Label)>,
    ) -> Result<Option<P::Cost>, Error<P::Error>> {
        let estimate = match self.order.is_blind() {
            true => self.query.terms.afford(cost, P::Cost::ZERO, &mut self.least_cut),
            false => self.query.assess(state, cost, &mut self.least_cut)?,
        };
        let estimate =
            estimate.filter(|&estimate| self.to_beat.is_none_or(|best| cost.capped_plus(estimate) < best));
        let (parent_id, parent, label) =
            from.map_or((NO_PARENT, None, None), |(id, from, by)| (id, Some(from), Some(by)));
        *memory.store.node_mut(id) = Node::new(cost, parent_id, estimate.is_some());
        memory.store.set_label(id, label);
        if let Some(estimate) = estimate {
            match self.order {
                Strategy::BreadthFirst => memory.open.push_last(id),
                Strategy::DepthFirst => memory.open.push_first(id),
                strategy => memory.open.push(strategy.priority(cost, estimate), estimate, id),
            }
            self.query.observer.observe(Event::Opened { state, parent, cost, estimate });
        }
        Ok(estimate)
    }

    fn path_to(
        &mut self,
        memory: &mut Memory<impl Store<P>>,
        goal: u32,
    ) -> Result<ProblemPath<P>, Error<P::Error>> {
        // An ancestor that was reopened has become cheaper than the goal's cost reflects. Expanding it
        // passes the saving down, so that the cost reported is the cost of the path.
        let mut settled = false;
        while !std::mem::replace(&mut settled, true) {
            for id in memory.store.ancestry(goal) {
                if id != goal && memory.store.node(id).is_open() {
                    settled = false;
                    let state = memory.store.state(&self.query.problem, id);
                    self.expand(memory, id, &state, |_, _, _| ())?;
                }
            }
        }
        Ok(memory.store.path(&self.query.problem, goal))
    }
}
