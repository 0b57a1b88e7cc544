//! Putting off the reopening of states, in orders where it would cascade.
//!
//! A greedy order keeps finding slightly cheaper ways to states that it has closed, and passing each one on
//! at once can cost many times a whole A*. They are set aside instead, until an answer depends on them.

use foldhash::HashSet;

use super::BestFirst;
use super::expand::Way;
use crate::cost::{lesser, saturating_sum};
use crate::search::Strategy;
use crate::search::storage::{Memory, Store};
use crate::{Cost, Error, Goal, Heuristic, Observer, Problem};

/// Cheaper ways to closed states.
pub(super) struct Deferred<P: Problem> {
    pub ways: Vec<Way<P>>,
    /// The nodes of states that have had their one prompt reopening under the current weight.
    reopened: Option<HashSet<u32>>,
}

impl<P: Problem> Default for Deferred<P> {
    fn default() -> Self {
        Self { ways: Vec::new(), reopened: None }
    }
}

impl<P: Problem> Deferred<P> {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.ways[..])
    }
}

type Bound<P> = Result<Option<<P as Problem>::Cost>, Error<<P as Problem>::Error>>;

impl<P, G, H, O> BestFirst<P, G, H, O>
where
    P: Problem,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    /// Whether a cheaper way to this closed state should wait. If not, its node will be number `new_id`.
    pub(super) fn defers(&mut self, id: u32, new_id: usize) -> bool {
        // Under a bound, a closed state may only have been pruned, so each gets one more chance.
        if self.to_beat.is_none() && self.query.terms.max_cost.is_none() {
            return true;
        }
        let reopened = self.deferred.reopened.get_or_insert_default();
        reopened.contains(&id) || !reopened.insert(new_id as u32)
    }

    /// Takes up every deferred way. Returns the least *g* + *h* among them.
    pub(super) fn reopen_deferred(&mut self, memory: &mut Memory<impl Store<P>, P::Cost>) -> Bound<P> {
        let mut least = None;
        for way in std::mem::take(&mut self.deferred.ways) {
            let (slot, cost) = (memory.store.locate(&self.query.problem, &way.state)?, way.cost);
            if slot.id.is_none_or(|id| cost < memory.store.tree().node(id).cost) {
                self.meter.poll(|| 0)?;
                if let Some(estimate) = self.open_in_order(memory, slot, way)? {
                    least = lower(least, saturating_sum(cost, estimate));
                }
            }
        }
        Ok(least)
    }

    /// Whether the goal at the front is as good as the strategy promises. If that is still to be proved, the
    /// search goes on as A*, with the goal as its incumbent.
    pub(super) fn accepts(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        goal: u32,
    ) -> Result<bool, Error<P::Error>> {
        let least = self.reopen_deferred(memory)?.filter(|_| self.query.terms.admissible);
        if least.is_none_or(|bound| self.strategy.is_content(memory.store.tree().node(goal).cost, bound)) {
            return Ok(true);
        }
        self.incumbent = Some(goal);
        self.reorder(memory, Strategy::AStar)?;
        Ok(false)
    }

    /// With the queue empty: goes on in an exact order if a deferred way might lead under a bound.
    pub(super) fn revives(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
    ) -> Result<bool, Error<P::Error>> {
        if self.deferred.ways.is_empty() || (self.to_beat.is_none() && self.least_lost(memory).is_none()) {
            return Ok(false);
        }
        self.order = self.order.exact();
        self.reopen_deferred(memory).map(|_| true)
    }

    /// Goes on with another weight, looking only for solutions cheaper than `to_beat`. Returns the least
    /// *g* + *h* left in the queue.
    pub fn reweigh(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        weight: f64,
        to_beat: P::Cost,
    ) -> Bound<P> {
        (self.strategy, self.to_beat, self.incumbent) = (Strategy::Weighted(weight), Some(to_beat), None);
        self.deferred.reopened = None;
        self.reorder(memory, self.strategy)
    }

    fn reorder(&mut self, memory: &mut Memory<impl Store<P>, P::Cost>, order: Strategy) -> Bound<P> {
        let mut waiting = Vec::new();
        while let Some((_, id)) = Self::front(memory, self.order) {
            memory.store.tree_mut().node_mut(id).set_open(false);
            waiting.push(id);
        }
        self.order = order;
        let mut least = None;
        for id in waiting {
            self.meter.poll(|| 0)?;
            let (state, node) = (memory.store.state(&self.query.problem, id), memory.store.tree().node(id));
            let Some(estimate) = self.query.assess(&state, node.cost, &mut self.least_cut)? else { continue };
            drop(state);
            let bound = saturating_sum(node.cost, estimate);
            if self.to_beat.is_none_or(|best| bound < best) {
                memory.store.tree_mut().node_mut(id).set_open(true);
                memory.open.push(order.priority(node.cost, estimate), estimate, id);
                least = lower(least, bound);
            }
        }
        Ok(least)
    }
}

fn lower<C: Cost>(least: Option<C>, bound: C) -> Option<C> {
    Some(least.map_or(bound, |least| lesser(least, bound)))
}
