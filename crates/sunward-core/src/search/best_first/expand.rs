//! Expanding one state.

use std::ops::ControlFlow;

use super::{BestFirst, Mode};
use crate::cost::{Arithmetic, saturating_sum};
use crate::search::Strategy;
use crate::search::listing::{completed, push_move};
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
    /// Whether its last move, if any, added nothing to the cost.
    pub is_free: bool,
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
                self.open_in_order(
                    memory,
                    slot,
                    Way { state, cost: P::Cost::ZERO, parent: NO_PARENT, label: None, is_free: true },
                )?;
            }
        }
        Ok(())
    }

    /// Closes a state and opens its successors. If ids are kept, `each_move` gets the id, cost and label of each.
    ///
    /// A limit may cut this short with [`Error::Stopped`], after which the search cannot go on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn expand(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        mode: Mode,
        id: u32,
        mut each_move: impl FnMut(u32, P::Cost, &P::Label),
    ) -> Result<(), Error<P::Error>> {
        let node = memory.store.tree_mut().node_mut(id);
        node.set_open(false);
        let (cost, order, has_ceiling) =
            (node.cost, mode.order, !mode.is_bare && self.query.terms.max_cost.is_some());
        if !order.goes_by_age() {
            memory.store.tree().prefetch(memory.open.upcoming().unwrap_or(id));
        }
        let useful = self.list_moves(memory, mode, (id, cost), has_ceiling)?;
        if !std::mem::needs_drop::<Move<P>>() && self.moves.len() <= u64::BITS as usize {
            let mut left = useful;
            while left != 0 {
                let at = if order == Strategy::DepthFirst { left.ilog2() } else { left.trailing_zeros() };
                left ^= 1 << at;
                let Move { state, step, label, address } = &self.moves[at as usize];
                let next =
                    Move { state: state.clone(), step: *step, label: label.clone(), address: *address };
                self.relax(memory, mode, (id, cost), next, &mut each_move)?;
            }
            Ok(())
        } else if std::mem::needs_drop::<Move<P>>() {
            self.relax_all(memory, mode, (id, cost), each_move)
        } else {
            self.relax_very_many(memory, mode, (id, cost), each_move)
        }
    }

    /// Puts a state's moves in `moves`. Returns a bit for each of the first 64, which is clear if the move is seen at
    /// a glance to improve nothing.
    ///
    /// Which those are is too random to predict. Telling them without a branch also lets their fetches overlap.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn list_moves(
        &mut self,
        memory: &Memory<impl Store<P>, P::Cost>,
        mode: Mode,
        (id, cost): (u32, P::Cost),
        has_ceiling: bool,
    ) -> Result<u64, Error<P::Error>> {
        let (problem, state) = (&self.query.problem, memory.store.state(&self.query.problem, id));
        self.query.observer.observe(Event::Expanded { state: &*state, cost });
        let (moves, mut useful) = (&mut self.moves, 0);
        moves.clear();
        let listing = problem.successors_until(
            &state,
            #[inline(always)]
            |state, step, label| {
                if mode.order == Strategy::BreadthFirst && !mode.is_bare {
                    self.steps.note(step);
                }
                let address = memory.store.address(problem, &state);
                let is_useless = !mode.keeps_ids
                    && step.is_valid()
                    && memory.store.glance(address, &state).is_some_and(|(known, is_same)| {
                        let rejects = |total| is_same & mode.order.surely_rejects(total, known, has_ceiling);
                        cost.checked_plus(step).is_some_and(rejects)
                    });
                useful |= u64::from(!is_useless).wrapping_shl(moves.len() as u32);
                let next = Move { state, step, label, address };
                if mode.is_bare {
                    moves.push(next);
                    return ControlFlow::Continue(());
                }
                push_move(moves, next, &self.meter, || memory.bytes() + self.deferred.bytes())
            },
        );
        self.meter.generated += moves.len() as u64;
        completed(listing).map(|()| useful)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn relax_all(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        mode: Mode,
        from: (u32, P::Cost),
        mut each_move: impl FnMut(u32, P::Cost, &P::Label),
    ) -> Result<(), Error<P::Error>> {
        if mode.order != Strategy::DepthFirst {
            self.moves.reverse();
        }
        while let Some(next) = self.moves.pop() {
            self.relax(memory, mode, from, next, &mut each_move)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn relax_very_many(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        mode: Mode,
        from: (u32, P::Cost),
        each_move: impl FnMut(u32, P::Cost, &P::Label),
    ) -> Result<(), Error<P::Error>> {
        self.relax_all(memory, mode, from, each_move)
    }

    /// Takes a move from the state `id`, if it is the better way to where it leads.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn relax(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        mode: Mode,
        (id, cost): (u32, P::Cost),
        Move { state, step, label, address }: Move<P>,
        each_move: &mut impl FnMut(u32, P::Cost, &P::Label),
    ) -> Result<(), Error<P::Error>> {
        let slot = memory.store.probe(&self.query.problem, address, &state)?;
        let Some(total) = cost.checked_plus(Error::check(step, "a step's cost")?) else {
            return self.note_overflow(slot.id.is_none().then_some(state));
        };
        each_move(slot.id.unwrap_or(memory.store.tree().len() as u32), step, &label);
        let way = Way { state, cost: total, parent: id, label: Some(label), is_free: total == cost };
        if let Some(known_id) = slot.id {
            let known = memory.store.tree().node(known_id);
            if !mode.order.prefers(total, known, !mode.is_bare && self.query.terms.max_cost.is_some()) {
                return Ok(());
            }
            if mode.order.may_close_early()
                && !known.is_open()
                && self.defers(known_id, memory.store.tree().len())
            {
                self.deferred.ways.push(way);
                return Ok(());
            }
        }
        if !mode.is_bare {
            self.meter.poll(|| memory.bytes() + self.deferred.bytes())?;
        }
        self.open(memory, mode, slot, way).map(drop)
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
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(
        &mut self,
        memory: &mut Memory<impl Store<P>, P::Cost>,
        Mode { order, is_bare, keeps_ids }: Mode,
        slot: Slot,
        Way { state, cost, parent, label, is_free }: Way<P>,
    ) -> Result<Option<P::Cost>, Error<P::Error>> {
        let estimate =
            if order.is_blind() { Some(P::Cost::ZERO) } else { self.query.estimate_at(&state, cost)? };
        let estimate = estimate.filter(|&estimate| {
            is_bare
                || (self.query.terms.afford(cost, estimate, &mut self.least_cut).is_some()
                    && self.to_beat.is_none_or(|best| saturating_sum(cost, estimate) < best))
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
                // With float estimates a greedy search takes its plateaus in turn too.
                _ if is_free || (order == Strategy::Greedy && !P::Cost::INTEGER) => {
                    memory.open.push_behind(order.priority(cost, estimate), estimate, id);
                }
                _ => memory.open.push(order.priority(cost, estimate), estimate, id),
            }
            if !is_bare && !order.is_blind() && self.nearest.is_none_or(|(least, _)| estimate < least) {
                self.nearest = Some((estimate, id));
            }
        }
        Ok(estimate)
    }
}
