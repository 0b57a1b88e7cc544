//! Expanding one state.

use std::ops::ControlFlow;

use super::{BestFirst, Mode};
use crate::cost::Arithmetic;
use crate::search::Strategy;
use crate::search::listing::{after_move, completed};
use crate::search::storage::{Memory, NO_PARENT, Node, Slot, Store};
use crate::{Cost, Error, Event, Goal, Heuristic, Observer, Problem};

/// A successor that is listed, and whose place in the store is being fetched.
pub(super) struct Move<P: Problem> {
    state: P::State,
    step: P::Cost,
    label: P::Label,
    address: u32,
}

/// A way to a state. A start has no label, and `NO_PARENT`.
pub(super) struct Way<P: Problem> {
    pub state: P::State,
    pub cost: P::Cost,
    pub parent: u32,
    pub label: Option<P::Label>,
}

impl<P, G, H, O> BestFirst<P, G, H, O>
where
    P: Problem,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    pub(super) fn open_starts(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        starts: Vec<P::State>,
    ) -> Result<(), Error<P::Error>> {
        for state in starts {
            let slot = memory.store.locate(&self.query.problem, &state)?;
            if slot.id.is_none() {
                self.open_in_order(memory, slot, Way { state, cost: P::Cost::ZERO, parent: NO_PARENT, label: None })?;
            }
        }
        Ok(())
    }

    /// Closes a state and opens its successors. If ids are kept, `each_move` gets the id, cost and label of each.
    ///
    /// A limit may cut this short with [`Error::Stopped`], after which the search cannot go on.
    #[inline(always)]
    pub fn expand(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        mode: Mode,
        id: u32,
        mut each_move: impl FnMut(u32, P::Cost, &P::Label),
    ) -> Result<(), Error<P::Error>> {
        let node = memory.store.tree_mut().node_mut(id);
        node.set_open(false);
        let (cost, order, has_ceiling) = (node.cost, mode.order, !mode.is_bare && self.query.terms.max_cost.is_some());
        if !order.goes_by_age() {
            memory.store.tree().prefetch(memory.open.upcoming().unwrap_or(id));
        }
        self.list_moves(memory, mode, (id, cost), has_ceiling)?;
        let mut moves = std::mem::take(&mut self.moves);
        if order == Strategy::DepthFirst {
            moves.reverse();
        }
        for Move { state, step, label, address } in moves.drain(..) {
            let slot = memory.store.probe(&self.query.problem, address, &state)?;
            let Some(total) = cost.checked_plus(Error::check(step, "a step's cost")?) else {
                self.note_overflow(slot.id.is_none().then_some(state))?;
                continue;
            };
            each_move(slot.id.unwrap_or(memory.store.tree().len() as u32), step, &label);
            let way = Way { state, cost: total, parent: id, label: Some(label) };
            if let Some(known_id) = slot.id {
                let known = memory.store.tree().node(known_id);
                if !order.prefers(total, known, has_ceiling) {
                    continue;
                }
                if order.may_close_early() && !known.is_open() && self.defers(known_id, memory.store.tree().len()) {
                    self.deferred.ways.push(way);
                    continue;
                }
            }
            if !mode.is_bare {
                self.meter.poll(|| memory.bytes() + self.deferred.bytes())?;
            }
            self.open(memory, mode, slot, way)?;
        }
        // What it replaces is empty, which the compiler cannot see.
        std::mem::forget(std::mem::replace(&mut self.moves, moves));
        Ok(())
    }

    /// Puts a state's moves in `moves`, less most of those that improve nothing.
    ///
    /// Which those are is too random to predict. Dropping them without a branch also lets their fetches overlap.
    #[inline(always)]
    fn list_moves(
        &mut self,
        memory: &Memory<impl Store<P>, P::Cost>,
        mode: Mode,
        (id, cost): (u32, P::Cost),
        has_ceiling: bool,
    ) -> Result<(), Error<P::Error>> {
        let (problem, state) = (&self.query.problem, memory.store.state(&self.query.problem, id));
        self.query.observer.observe(Event::Expanded { state: &*state, cost });
        let (moves, mut listed) = (&mut self.moves, 0);
        let listing = problem.successors_until(
            &state,
            #[inline(always)]
            |state, step, label| {
                if mode.order == Strategy::BreadthFirst {
                    self.steps.note(step);
                }
                let address = memory.store.address(problem, &state);
                let is_useless = !mode.keeps_ids
                    && step.is_valid()
                    && cost.checked_plus(step).zip(memory.store.glance(address, &state)).is_some_and(
                        |(total, (known, is_same))| is_same & mode.order.surely_rejects(total, known, has_ceiling),
                    );
                let kept = moves.len() + usize::from(!is_useless);
                moves.push(Move { state, step, label, address });
                moves.truncate(kept);
                listed += 1;
                let held = || memory.bytes() + self.deferred.bytes() + size_of_val(&moves[..]);
                if mode.is_bare { ControlFlow::Continue(()) } else { after_move(listed, &self.meter, held) }
            },
        );
        self.meter.generated += listed as u64;
        completed(listing)
    }

    /// A number too large to hold is no loss if the state has a cost already, or gets one later.
    #[cold]
    fn note_overflow(&mut self, new_state: Option<P::State>) -> Result<(), Error<P::Error>> {
        if !P::Cost::IS_NUMBER {
            return Err(Error::Overflow);
        }
        self.overflowed.extend(new_state);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn open_in_order(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        slot: Slot,
        way: Way<P>,
    ) -> Result<Option<P::Cost>, Error<P::Error>> {
        self.open(memory, Mode::of(self.order), slot, way)
    }

    /// Records a way to a state, and queues the state unless it is hopeless. Returns its estimate if so.
    ///
    /// Equal states may carry different data, from which their successors follow. So the state is stored with its
    /// way, and one that may have successors already gets a new node. Every path is then a true chain.
    #[inline(always)]
    fn open(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        Mode { order, is_bare, keeps_ids }: Mode,
        slot: Slot,
        Way { state, cost, parent, label }: Way<P>,
    ) -> Result<Option<P::Cost>, Error<P::Error>> {
        let estimate = if order.is_blind() { Some(P::Cost::ZERO) } else { self.query.estimate_at(&state, cost)? };
        let estimate = estimate.filter(|&estimate| {
            is_bare
                || (self.query.terms.afford(cost, estimate, &mut self.least_cut).is_some()
                    && self.to_beat.is_none_or(|best| cost.capped_plus(estimate) < best))
        });
        if let Some(estimate) = estimate
            && self.query.observer.wants_events()
        {
            let parent = (parent != NO_PARENT).then(|| memory.store.state(&self.query.problem, parent));
            self.query.observer.observe(Event::opened(&state, parent.as_deref(), cost, estimate));
        }
        let node = Node::new(cost, parent, estimate.is_some());
        let id = match slot.id {
            Some(id) if memory.store.tree().node(id).is_open() || keeps_ids => {
                memory.store.replace(id, state, node, label);
                id
            }
            _ => memory.store.add(slot, state, node, label)?,
        };
        if let Some(estimate) = estimate {
            match order {
                Strategy::BreadthFirst => memory.line.push_back(id),
                Strategy::DepthFirst => memory.line.push_front(id),
                _ => memory.open.push(order.priority(cost, estimate), estimate, id),
            }
            if !is_bare && !order.is_blind() && self.nearest.is_none_or(|(least, _)| estimate < least) {
                self.nearest = Some((estimate, id));
            }
        }
        Ok(estimate)
    }
}
