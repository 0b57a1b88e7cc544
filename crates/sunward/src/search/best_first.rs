//! The one loop behind A*, Dijkstra, greedy search and weighted A*.

use super::open_list::OpenList;
use super::storage::{NO_PARENT, Node, Store};
use crate::cost::{Arithmetic, lesser};
use crate::limits::Meter;
use crate::problem::Solution;
use crate::{Cost, Error, Event, Guarantee, Heuristic, Observer, Outcome, Path, Problem, Query, Reason};

/// The order in which a [`Searcher`](super::Searcher) expands states, given the cost so far *g* and the
/// estimate *h*.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Strategy {
    /// Least *g* + *h*. Optimal.
    #[default]
    AStar,
    /// Least *g*; the heuristic is never called. Optimal.
    Dijkstra,
    /// Least *h*. Often quickest, with no guarantee.
    Greedy,
    /// Least *g* + *w* · *h*, for a weight *w* of at least 1. Within *w* times the optimum.
    Weighted(f64),
}

impl Strategy {
    #[inline]
    fn priority<C: Cost>(self, cost: C, estimate: C) -> C {
        match self {
            Self::AStar | Self::Dijkstra => cost.capped_plus(estimate),
            Self::Greedy => estimate,
            // Only the surplus goes through a float, so a weight of 1 stays exact.
            Self::Weighted(weight) => {
                cost.capped_plus(estimate).capped_plus(C::from_f64(estimate.to_f64() * (weight - 1.0)))
            }
        }
    }

    fn guarantee(self) -> Guarantee {
        match self {
            Self::Weighted(weight) if weight > 1.0 => Guarantee::Within(weight),
            Self::Greedy => Guarantee::None,
            _ => Guarantee::Optimal,
        }
    }

    /// What the least priority in the queue says of the cheapest solution.
    fn lower_bound<C: Cost>(self, priority: C) -> Option<C> {
        match self {
            Self::Weighted(weight) if weight > 1.0 => Some(C::from_f64(priority.to_f64() / weight)),
            Self::Greedy => None,
            _ => Some(priority),
        }
    }
}

/// The memory that outlives a query.
#[derive(Debug, Default)]
pub(super) struct Memory<St> {
    store: St,
    open: OpenList,
}

/// One query in progress. Its methods take the [`Memory`] that `begin` was given.
pub(super) struct BestFirst<P: Problem, G, H, O> {
    query: Query<P, G, H, O>,
    strategy: Strategy,
    pub meter: Meter,
    /// The least bound of any path that the cost ceiling cut off.
    least_cut: Option<P::Cost>,
    successors: Vec<(P::State, P::Cost, P::Label)>,
}

type Step<P> = Option<Outcome<Solution<P>, <P as Problem>::Cost>>;

impl<P, G, H, O> BestFirst<P, G, H, O>
where
    P: Problem,
    G: FnMut(&P::State) -> bool,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    pub fn begin(
        mut query: Query<P, G, H, O>,
        strategy: Strategy,
        memory: &mut Memory<impl Store<P>>,
    ) -> Result<Self, Error<P::Error>> {
        let meter = Meter::start(std::mem::take(&mut query.terms.limits));
        query.check_ceiling()?;
        if let Strategy::Weighted(weight) = strategy
            && !(1.0..f64::INFINITY).contains(&weight)
        {
            return Err(Error::Invalid(format!("the weight is {weight}, but must be finite and at least 1")));
        }
        query.terms.admissible |= strategy == Strategy::Dijkstra;
        memory.store.reset(&query.problem)?;
        memory.open.clear();
        let starts = std::mem::take(&mut query.terms.starts);
        let mut search = Self { query, strategy, meter, least_cut: None, successors: Vec::new() };
        for start in &starts {
            search.reach(memory, start, P::Cost::ZERO, None)?;
        }
        Ok(search)
    }

    /// Expands at most `budget` states. `None` means that there is more to do.
    pub fn advance(
        &mut self,
        memory: &mut Memory<impl Store<P>>,
        budget: u64,
    ) -> Result<Step<P>, Error<P::Error>> {
        let pause_at = self.meter.expanded.saturating_add(budget);
        while let Some((priority, id)) = memory.open.peek::<P::Cost>() {
            if !memory.store.node(id).is_open() {
                memory.open.pop();
                continue;
            }
            let state = memory.store.state(&self.query.problem, id);
            if (self.query.is_goal)(&state) {
                let answer = self.path_to(memory, id)?;
                let guarantee = self.query.vouch(self.strategy.guarantee());
                return Ok(Some(Outcome::Found { answer, guarantee, stats: self.meter.stats() }));
            }
            if self.meter.expanded >= pause_at {
                return Ok(None);
            }
            let expanded =
                self.meter.tick(|| memory.store.bytes() + memory.open.bytes()).map_err(Error::from);
            match expanded.and_then(|()| {
                memory.open.pop();
                self.expand(memory, id, &state)
            }) {
                Err(Error::Stopped(reason)) => {
                    let queued = self.strategy.lower_bound(priority);
                    let bound = queued.map(|queued| self.least_cut.map_or(queued, |cut| lesser(cut, queued)));
                    return Ok(Some(self.stopped(reason, bound)));
                }
                other => other?,
            }
        }
        Ok(Some(match self.least_cut {
            Some(cut) => self.stopped(Reason::Cost, Some(cut)),
            None => Outcome::Unreachable { stats: self.meter.stats() },
        }))
    }

    fn stopped(&self, reason: Reason, bound: Option<P::Cost>) -> Outcome<Solution<P>, P::Cost> {
        let lower_bound = bound.filter(|_| self.query.terms.admissible);
        Outcome::Stopped { reason, best: None, lower_bound, stats: self.meter.stats() }
    }

    #[inline]
    fn expand(
        &mut self,
        memory: &mut Memory<impl Store<P>>,
        id: u32,
        state: &P::State,
    ) -> Result<(), Error<P::Error>> {
        let node = memory.store.node_mut(id);
        node.close();
        let cost = node.cost;
        self.query.observer.observe(Event::Expanded { state, cost });

        let mut successors = std::mem::take(&mut self.successors);
        let collect = |next, step, label| successors.push((next, step, label));
        self.query.problem.successors(state, collect).map_err(Error::Problem)?;
        self.meter.generated += successors.len() as u64;
        for (next, step, label) in successors.drain(..) {
            match cost.checked_plus(Error::check(step, "a step's cost")?) {
                Some(total) => self.reach(memory, &next, total, Some((id, state, label)))?,
                // A sum too large to hold is no improvement on a state that has a cost already.
                None if memory.store.find(&self.query.problem, &next).is_some() => {}
                None => return Err(Error::Overflow),
            }
        }
        self.successors = successors;
        Ok(())
    }

    /// Records a way to `state` if it is the cheapest so far, and queues the state.
    #[inline]
    fn reach(
        &mut self,
        memory: &mut Memory<impl Store<P>>,
        state: &P::State,
        cost: P::Cost,
        from: Option<(u32, &P::State, P::Label)>,
    ) -> Result<(), Error<P::Error>> {
        let Query { problem, heuristic, observer, terms, .. } = &mut self.query;
        let (id, new) = memory.store.intern(problem, state)?;
        if !new {
            let known = memory.store.node(id);
            // Greedy search promises nothing that reopening would buy, unless a ceiling may hide a path.
            let reopens = self.strategy != Strategy::Greedy || terms.max_cost.is_some();
            let better =
                if known.is_open() { cost < known.cost } else { reopens && cost.clearly_below(known.cost) };
            if !better {
                return Ok(());
            }
        }

        let estimate =
            if self.strategy == Strategy::Dijkstra { Some(P::Cost::ZERO) } else { heuristic.estimate(state) };
        let mut estimate = estimate.map(|estimate| Error::check(estimate, "an estimate")).transpose()?;
        if let (Some(ceiling), Some(remaining)) = (terms.max_cost, estimate) {
            let bound = if terms.admissible { cost.checked_plus(remaining) } else { Some(cost) };
            if bound.is_none_or(|bound| bound > ceiling) {
                let bound = bound.unwrap_or(P::Cost::CAP);
                self.least_cut = Some(self.least_cut.map_or(bound, |cut| lesser(cut, bound)));
                estimate = None;
            }
        }

        let (parent_id, parent, label) =
            from.map_or((NO_PARENT, None, None), |(id, from, by)| (id, Some(from), Some(by)));
        *memory.store.node_mut(id) = Node::new(cost, parent_id, estimate.is_some());
        memory.store.set_label(id, label);
        if let Some(estimate) = estimate {
            memory.open.push(self.strategy.priority(cost, estimate), estimate, id);
            observer.observe(Event::Opened { state, parent, cost, estimate });
        }
        Ok(())
    }

    fn path_to(
        &mut self,
        memory: &mut Memory<impl Store<P>>,
        goal: u32,
    ) -> Result<Solution<P>, Error<P::Error>> {
        loop {
            let mut ids: Vec<u32> =
                std::iter::successors(Some(goal), |&id| memory.store.node(id).parent()).collect();
            ids.reverse();
            // An ancestor that was reopened has become cheaper than the goal's cost reflects. Expanding
            // it passes the saving down, so that the cost reported is the cost of the path.
            let mut settled = true;
            for &id in &ids[..ids.len() - 1] {
                if memory.store.node(id).is_open() {
                    settled = false;
                    let state = memory.store.state(&self.query.problem, id);
                    self.expand(memory, id, &state)?;
                }
            }
            if settled {
                return Ok(Path {
                    cost: memory.store.node(goal).cost,
                    nodes: ids.iter().map(|&id| memory.store.state(&self.query.problem, id)).collect(),
                    edges: ids.iter().filter_map(|&id| memory.store.label(id).cloned()).collect(),
                });
            }
        }
    }
}
