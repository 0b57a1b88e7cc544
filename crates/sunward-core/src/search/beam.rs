//! Beam search.

use std::cmp::Ordering;
use std::hash::Hash;

use super::listing::{completed, push_move};
use super::storage::{HashedStore, NO_PARENT, Node};
use crate::cost::Arithmetic;
use crate::limits::Meter;
use crate::problem::SearchResult;
use crate::query::extend;
use crate::{Cost, Error, Event, Goal, Guarantee, Heuristic, Observer, Outcome, Problem, Query, Reason};

/// A successor that may get a place in the next layer.
struct Candidate<S, C, L> {
    state: S,
    label: Option<L>,
    parent: u32,
    cost: C,
    estimate: C,
}

/// Searches a layer of moves at a time, keeping only the `width` states with the least *g* + *h*.
///
/// Time and memory are in proportion to width times depth. The answer has no guarantee. If the beam dies
/// out after states were dropped, the outcome is stopped by [`Reason::Width`]: a path may still exist.
///
/// ```
/// use sunward::{Query, problem, search};
///
/// let arithmetic = problem::from_fn(|&n: &u32| [(n + 1, 1), (n * 2, 1)]);
/// let query = Query::between(arithmetic, 1, 1_000).heuristic(|&n| 1_000u32.checked_sub(n));
/// assert_eq!(search::beam(query, 50)?.found()?.nodes.last(), Some(&1_000));
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::Problem`], [`Error::InvalidCost`], [`Error::Overflow`], or [`Error::Invalid`] for a width of 0.
pub fn beam<P>(
    mut query: Query<
        P,
        impl Goal<P::State>,
        impl Heuristic<P::State, P::Cost>,
        impl Observer<P::State, P::Cost>,
    >,
    width: usize,
) -> SearchResult<P>
where
    P: Problem<State: Eq + Hash>,
{
    if width == 0 {
        return Err(Error::Invalid("a beam's width must be at least 1".into()));
    }
    let mut meter = query.begin()?;
    let (mut store, mut nearest) = (HashedStore::default(), None);
    let (ended, stats) = (search_layers(query, width, &mut meter, &mut store, &mut nearest), meter.stats());
    let path_to = |id| store.tree.path(id, |id| store.tree.key(id).clone());
    match ended {
        Ok(Some(goal)) => Ok(Outcome::answered(path_to(goal), Guarantee::None, stats)),
        Ok(None) => Ok(Outcome::Unreachable { stats }),
        Err(Error::Stopped(reason)) => {
            Ok(Outcome::stopped(reason, None, None, stats).or_partial(|| Some(path_to(nearest?.1))))
        }
        Err(error) => Err(error),
    }
}

/// The goal's id, or `None` if there is no path. `nearest` follows the least estimate and its state.
fn search_layers<P: Problem<State: Eq + Hash>>(
    mut query: Query<
        P,
        impl Goal<P::State>,
        impl Heuristic<P::State, P::Cost>,
        impl Observer<P::State, P::Cost>,
    >,
    width: usize,
    meter: &mut Meter,
    store: &mut HashedStore<P::State, P::Cost, P::Label>,
    nearest: &mut Option<(P::Cost, u32)>,
) -> Result<Option<u32>, Error<P::Error>> {
    let (mut least_cut, mut dropped) = (None, false);
    let starts = std::mem::take(&mut query.terms.starts);
    let mut arrivals: Vec<_> =
        starts.into_iter().map(|start| (start, P::Cost::ZERO, None, NO_PARENT)).collect();

    while !arrivals.is_empty() {
        let mut candidates = Vec::with_capacity(arrivals.len());
        for (state, step, label, parent) in arrivals.drain(..) {
            meter.poll(|| 0)?;
            let before = if parent == NO_PARENT { P::Cost::ZERO } else { store.tree.node(parent).cost };
            let Some(cost) = extend(before, Error::check(step, "a step's cost")?, &mut least_cut)? else {
                continue;
            };
            if let Some(known) = store.slot(&state).id {
                // States are never reopened, and under a ceiling the cheaper way may be the only one.
                dropped |= query.terms.max_cost.is_some() && cost < store.tree.node(known).cost;
            } else if let Some(estimate) = query.assess(&state, cost, &mut least_cut)? {
                candidates.push(Candidate { state, label, parent, cost, estimate });
            }
        }
        let rank = |it: &Candidate<_, P::Cost, _>| (it.cost.capped_plus(it.estimate), it.estimate);
        candidates.sort_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal));

        let mut layer = Vec::new();
        for Candidate { state, label, parent, cost, estimate } in candidates {
            meter.poll(|| 0)?;
            let is_goal = query.goal.is_goal(&state);
            let slot = store.slot(&state);
            if layer.len() == width && !is_goal {
                dropped |= slot.id.is_none();
            } else if slot.id.is_none() {
                let from = (parent != NO_PARENT).then(|| store.tree.key(parent));
                query.observer.observe(Event::opened(&state, from, cost, estimate));
                let id = store.insert(slot, state, Node::new(cost, parent, false), label)?;
                if nearest.is_none_or(|(least, _)| estimate < least) {
                    *nearest = Some((estimate, id));
                }
                if is_goal {
                    return Ok(Some(id));
                }
                layer.push((id, cost));
            }
        }

        for (id, cost) in layer {
            let state = store.tree.key(id);
            // Each arrival will be copied to a candidate.
            let (held, before) = (store.bytes() + size_of_val(&arrivals[..]), arrivals.len());
            meter.tick(|| held + size_of_val(&arrivals[..]))?;
            query.observer.observe(Event::Expanded { state, cost });
            let collect =
                |next, step, label| push_move(&mut arrivals, (next, step, Some(label), id), meter, || held);
            let listing = query.problem.successors_until(state, collect);
            meter.generated += (arrivals.len() - before) as u64;
            completed(listing)?;
        }
    }
    match query.ceiling_cut(least_cut)? {
        _ if dropped => Err(Reason::Width.into()),
        Some(_) => Err(Reason::Cost.into()),
        None => Ok(None),
    }
}
