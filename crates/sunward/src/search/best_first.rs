//! The one loop behind every [`Strategy`].

use super::Strategy;
use super::open_list::OpenList;
use super::storage::{NO_PARENT, Node, Store};
use super::uniform::Uniform;
use crate::cost::{Arithmetic, lesser};
use crate::limits::Meter;
use crate::problem::{SearchResult, Solution};
use crate::{Cost, Error, Event, Goal, Heuristic, Observer, Outcome, Problem, Query, Reason};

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
    pub meter: Meter,
    /// The least bound of any path that the cost ceiling or an overflow cut off.
    pub least_cut: Option<P::Cost>,
    /// The cost of a solution in hand. Only cheaper ones are looked for.
    to_beat: Option<P::Cost>,
    steps: Uniform<P::Cost>,
    successors: Vec<(P::State, P::Cost, P::Label)>,
}

type Step<P> = Option<Outcome<Solution<P>, <P as Problem>::Cost>>;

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
        while let Some((priority, id)) = self.front(memory) {
            let state = memory.store.state(&self.query.problem, id);
            if self.query.goal.is_goal(&state) {
                let answer = self.path_to(memory, id)?;
                let by_moves = self.strategy == Strategy::BreadthFirst;
                let guarantee = self.query.vouch(if by_moves {
                    self.steps.guarantee()
                } else {
                    self.strategy.guarantee()
                });
                return Ok(Some(Outcome::Found { answer, guarantee, stats: self.meter.stats() }));
            }
            if self.meter.expanded >= pause_at {
                return Ok(None);
            }
            let allowed = self.meter.tick(|| memory.bytes()).map_err(Error::from);
            match allowed.and_then(|()| {
                memory.open.pop();
                self.expand(memory, id, &state, |_, _, _| ())
            }) {
                Err(Error::Stopped(reason)) => {
                    let queued = self.strategy.lower_bound(priority);
                    let bound = queued.map(|queued| self.least_cut.map_or(queued, |cut| lesser(cut, queued)));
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

    fn stopped(&self, reason: Reason, bound: Option<P::Cost>) -> Outcome<Solution<P>, P::Cost> {
        let lower_bound = bound.filter(|_| self.query.terms.admissible);
        Outcome::Stopped { reason, best: None, lower_bound, stats: self.meter.stats() }
    }

    /// Closes a state and opens its successors. `each_move` gets the id, cost and label of each.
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
            successors.push((next, step, label));
        };
        problem.successors(state, collect).map_err(Error::Problem)?;
        self.meter.generated += successors.len() as u64;
        match self.strategy {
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
            if new
                || self.strategy.prefers(
                    total,
                    memory.store.node(next_id),
                    self.query.terms.max_cost.is_some(),
                )
            {
                self.open(memory, (next_id, &next), total, Some((id, state, label)))?;
            }
        }
        self.successors = successors;
        Ok(())
    }

    /// Records a way to a state, and queues the state unless it is hopeless.
    #[inline(always)]
    fn open(
        &mut self,
        memory: &mut Memory<impl Store<P>>,
        (id, state): (u32, &P::State),
        cost: P::Cost,
        from: Option<(u32, &P::State, P::Label)>,
    ) -> Result<(), Error<P::Error>> {
        let estimate = match self.strategy.is_blind() {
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
            match self.strategy {
                Strategy::BreadthFirst => memory.open.push_last(id),
                Strategy::DepthFirst => memory.open.push_first(id),
                strategy => memory.open.push(strategy.priority(cost, estimate), estimate, id),
            }
            self.query.observer.observe(Event::Opened { state, parent, cost, estimate });
        }
        Ok(())
    }

    /// Goes on with another weight, looking only for solutions cheaper than `to_beat`. Returns the least
    /// *g* + *h* left in the queue.
    pub fn reweigh(
        &mut self,
        memory: &mut Memory<impl Store<P>>,
        weight: f64,
        to_beat: P::Cost,
    ) -> Result<Option<P::Cost>, Error<P::Error>> {
        (self.strategy, self.to_beat) = (Strategy::Weighted(weight), Some(to_beat));
        let mut waiting = Vec::new();
        while let Some((_, id)) = self.front(memory) {
            memory.store.node_mut(id).close();
            waiting.push(id);
        }
        let mut least = None;
        for id in waiting {
            let (state, node) = (memory.store.state(&self.query.problem, id), memory.store.node(id));
            let Some(estimate) = self.query.assess(&state, node.cost, &mut self.least_cut)? else { continue };
            let bound = node.cost.capped_plus(estimate);
            if bound < to_beat {
                *memory.store.node_mut(id) = Node::new(node.cost, node.parent().unwrap_or(NO_PARENT), true);
                memory.open.push(self.strategy.priority(node.cost, estimate), estimate, id);
                least = Some(least.map_or(bound, |least| lesser(least, bound)));
            }
        }
        Ok(least)
    }

    fn path_to(
        &mut self,
        memory: &mut Memory<impl Store<P>>,
        goal: u32,
    ) -> Result<Solution<P>, Error<P::Error>> {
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
