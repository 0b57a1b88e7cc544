//! Bidirectional heuristic search.

use std::hash::Hash;

use super::listing::{completed, push_move};
use super::open_list::OpenList;
use super::storage::{HashedStore, NO_PARENT, Node, Store};
use crate::cost::{Arithmetic, lesser, overshoots};
use crate::limits::Meter;
use crate::problem::{ProblemPath, Reversible, SearchResult};
use crate::{Cost, Error, Estimate, Event, Exactly, Guarantee, Heuristic, Observer, Outcome, Query, Reason};

/// Searches from the start and from the goal at once (BAE*), which often expands far fewer states than A*.
///
/// The query's heuristic estimates the cost to the goal, and `from_start` the cost from the nearest start.
/// Both must be *consistent*: no move may change an estimate by more than the move costs. A move that shows
/// otherwise ends the search with an error, and [`audit`](super::audit) can look for one beforehand.
///
/// An observer sees both directions, and each [`Event::Turned`]. Backwards, costs are to the goal and estimates from the start.
///
/// ```
/// use sunward::puzzle::{Board, Puzzle};
/// use sunward::{Query, search};
///
/// let (start, goal): (Board, Board) = ("627 143 508".parse()?, "123 804 765".parse()?);
/// let misplaced = |a: &Board, b: &Board| a.tiles().iter().zip(b.tiles()).filter(|(a, b)| a != b && **a != 0).count() as u32;
///
/// let query = Query::between(Puzzle::new(goal.clone()), start.clone(), goal.clone());
/// let query = query.heuristic(|board| misplaced(board, &goal));
/// let path = search::bidirectional(query, |board| misplaced(board, &start))?.found()?;
/// assert_eq!(path.cost, 21);
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::Problem`], [`Error::InvalidCost`], [`Error::Overflow`] (priorities reach twice a path's cost), or
/// [`Error::Invalid`] for an inconsistent heuristic.
pub fn bidirectional<P, E>(
    mut query: Query<
        P,
        Exactly<P::State>,
        impl Heuristic<P::State, P::Cost>,
        impl Observer<P::State, P::Cost>,
    >,
    from_start: impl FnMut(&P::State) -> E,
) -> SearchResult<P>
where
    P: Reversible<State: Eq + Hash>,
    E: Estimate<P::Cost>,
{
    Error::require_number::<P::Cost>("a bidirectional search")?;
    let meter = query.begin()?;
    let sides = [(); 2].map(|()| Side {
        store: HashedStore::default(),
        estimates: Vec::new(),
        open: OpenList::default(),
    });
    let mut search = Bae { query, from_start, meter, sides, best: None, proved: P::Cost::ZERO };
    let ended = search.run();
    let (stats, ceiling) = (search.meter.stats(), search.query.terms.max_cost);
    let best = search.best.map(|meeting| search.path(meeting));
    let affordable = |path: &ProblemPath<P>| ceiling.is_none_or(|ceiling| path.cost <= ceiling);
    let stopped = |reason, best, bound| {
        let lower_bound = Some(bound).filter(|_| search.query.terms.admissible);
        Ok(Outcome::stopped(reason, best, lower_bound, stats).or_partial(|| search.partial()))
    };
    match (ended, best) {
        (Ok(()), None) => Ok(Outcome::Unreachable { stats }),
        (Ok(()), Some(path)) if !affordable(&path) => stopped(Reason::Cost, None, path.cost),
        (Ok(()), Some(path)) if path.cost >= P::Cost::CAP => Err(Error::Overflow),
        (Ok(()), Some(answer)) => {
            Ok(Outcome::Found { answer, guarantee: search.query.vouch(Guarantee::Optimal), stats })
        }
        (Err(Error::Stopped(reason)), best) => stopped(reason, best.filter(affordable), search.proved),
        (Err(error), _) => Err(error),
    }
}

const FORWARD: usize = 0;
const BACKWARD: usize = 1;

struct Side<P: Reversible> {
    store: HashedStore<P::State, P::Cost, P::Label>,
    /// For each state: the estimate to this side's far end, and back to its own.
    estimates: Vec<[P::Cost; 2]>,
    open: OpenList<P::Cost>,
}

impl<P: Reversible<State: Eq + Hash>> Side<P> {
    fn node(&self, id: u32) -> Node<P::Cost> {
        self.store.tree.node(id)
    }

    fn front(&mut self) -> Option<(P::Cost, u32)> {
        while !self.store.tree.node(self.open.peek()?.1).is_open() {
            self.open.pop();
        }
        self.open.peek()
    }

    fn bytes(&self) -> usize {
        self.store.bytes() + size_of_val(&self.estimates[..]) + self.open.bytes()
    }
}

struct Bae<P: Reversible, H, O, B> {
    query: Query<P, Exactly<P::State>, H, O>,
    from_start: B,
    meter: Meter,
    sides: [Side<P>; 2],
    /// The cheapest meeting: its cost, and its id on each side.
    best: Option<(P::Cost, [u32; 2])>,
    proved: P::Cost,
}

impl<P, H, O, B> Bae<P, H, O, B>
where
    P: Reversible<State: Eq + Hash>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
    B: Heuristic<P::State, P::Cost>,
{
    fn run(&mut self) -> Result<(), Error<P::Error>> {
        for start in std::mem::take(&mut self.query.terms.starts) {
            self.reach(FORWARD, &start, None)?;
        }
        let mut last_side = BACKWARD;
        self.query.observer.observe(Event::Turned { is_backward: true });
        self.reach(BACKWARD, &self.query.goal.0.clone(), None)?;
        let mut moves = Vec::new();
        while let [Some(forward), Some(backward)] = self.sides.each_mut().map(Side::front) {
            // The mean of the two least priorities bounds every path that is not yet met.
            let low = lesser(forward.0, backward.0);
            let gap = forward.0.minus(low).capped_plus(backward.0.minus(low));
            self.proved = low.capped_plus(P::Cost::from_key(if P::Cost::INTEGER {
                gap.key().div_ceil(2)
            } else {
                P::Cost::from_f64(gap.to_f64() / 2.0).key()
            }));
            if self.best.is_some_and(|(cost, _)| cost <= self.proved) {
                break;
            }
            // Capped priorities are out of order, so nothing can be proved by expanding one.
            let usable = [forward.0, backward.0].map(|priority| priority < P::Cost::CAP);
            if self.query.terms.admissible
                && self.query.terms.max_cost.is_some_and(|ceiling| self.proved > ceiling)
            {
                return Err(Reason::Cost.into());
            }
            self.meter.tick(|| self.sides.iter().map(Side::bytes).sum())?;
            let side = match usable {
                [true, true] => usize::from(self.sides[BACKWARD].open.len() < self.sides[FORWARD].open.len()),
                [true, false] => FORWARD,
                [false, true] => BACKWARD,
                [false, false] => return Err(Error::Overflow),
            };
            if std::mem::replace(&mut last_side, side) != side {
                self.query.observer.observe(Event::Turned { is_backward: side == BACKWARD });
            }
            let (id, Side { store, open, .. }) = ([forward.1, backward.1][side], &mut self.sides[side]);
            open.pop();
            store.tree.node_mut(id).set_open(false);
            let (state, cost) = (store.tree.key(id).clone(), store.tree.node(id).cost);
            self.query.observer.observe(Event::Expanded { state: &state, cost });

            let held = || self.sides.iter().map(Side::bytes).sum();
            let collect = |other, step, label| push_move(&mut moves, (other, step, label), &self.meter, held);
            let listing = if side == FORWARD {
                self.query.problem.successors_until(&state, collect)
            } else {
                self.query.problem.predecessors_until(&state, collect)
            };
            self.meter.generated += moves.len() as u64;
            completed(listing)?;
            for (other, step, label) in moves.drain(..) {
                self.meter.poll(|| self.sides.iter().map(Side::bytes).sum())?;
                self.reach(side, &other, Some((id, &state, Error::check(step, "a step's cost")?, label)))?;
            }
        }
        Ok(())
    }

    #[expect(clippy::type_complexity, reason = "the parent's id and state, and the move's cost and label")]
    fn reach(
        &mut self,
        side: usize,
        state: &P::State,
        from: Option<(u32, &P::State, P::Cost, P::Label)>,
    ) -> Result<(), Error<P::Error>> {
        let Query { heuristic, observer, terms, .. } = &mut self.query;
        let here = &mut self.sides[side];
        let slot = here.store.slot(state);
        let known = slot.id;
        let [ahead, behind] = match known {
            Some(id) => here.estimates[id as usize],
            None => {
                let Some((to_goal, from_start)) =
                    heuristic.estimate(state).zip(self.from_start.estimate(state))
                else {
                    return Ok(());
                };
                let both = [Error::check(to_goal, "an estimate")?, Error::check(from_start, "an estimate")?];
                [both[side], both[1 - side]]
            }
        };
        let (cost, consistent) = match from {
            None => (P::Cost::ZERO, behind == P::Cost::ZERO),
            Some((parent, _, step, _)) => {
                let [parent_ahead, parent_behind] = here.estimates[parent as usize];
                let scale = ahead.capped_plus(behind);
                let leaps = overshoots(parent_ahead, ahead.capped_plus(step), scale)
                    || overshoots(behind, parent_behind.capped_plus(step), scale);
                (here.node(parent).cost.capped_plus(step), !leaps)
            }
        };
        if terms.admissible && !consistent {
            let advice = "bidirectional search needs consistent heuristics that are zero at their ends; audit them, or use A*";
            return Err(Error::Invalid(advice.into()));
        }
        if known.is_some_and(|id| !here.node(id).is_open() || here.node(id).cost <= cost) {
            return Ok(());
        }

        let (parent_id, parent, label) =
            from.map_or((NO_PARENT, None, None), |(id, parent, _, label)| (id, Some(parent), Some(label)));
        let node = Node::new(cost, parent_id, true);
        let id = if let Some(id) = known {
            here.store.tree.set(id, state.clone(), node, label);
            id
        } else {
            here.estimates.push([ahead, behind]);
            here.store.insert(slot, state.clone(), node, label)?
        };
        // The other side's heuristic is known to fall short here by `cost - behind`.
        here.open.push(cost.capped_plus(ahead).capped_plus(cost.minus(behind)), ahead, id);
        observer.observe(Event::Opened { state, parent, cost, estimate: ahead });

        let there = &self.sides[1 - side];
        if let Some(twin) = there.store.slot(state).id {
            let total = cost.capped_plus(there.node(twin).cost);
            if self.best.is_none_or(|(best, _)| total < best) {
                self.best = Some((total, if side == FORWARD { [id, twin] } else { [twin, id] }));
            }
        }
        Ok(())
    }

    /// The path to the state with the least estimate that the forward side has met within the ceiling.
    fn partial(&self) -> Option<ProblemPath<P>> {
        let side = &self.sides[FORWARD];
        let is_within =
            |id: &u32| self.query.terms.max_cost.is_none_or(|ceiling| side.node(*id).cost <= ceiling);
        let ids = (0..side.store.tree.len() as u32).filter(is_within);
        Some(
            side.store.path(&self.query.problem, ids.min_by_key(|&id| side.estimates[id as usize][0].key())?),
        )
    }

    fn path(&self, (cost, ids): (P::Cost, [u32; 2])) -> ProblemPath<P> {
        let [mut path, rest] =
            [FORWARD, BACKWARD].map(|side| self.sides[side].store.path(&self.query.problem, ids[side]));
        path.nodes.extend(rest.nodes.into_iter().rev().skip(1));
        path.edges.extend(rest.edges.into_iter().rev());
        path.cost = cost;
        path
    }
}
