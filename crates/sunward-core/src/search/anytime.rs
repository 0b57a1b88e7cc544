//! Anytime A*.

use std::hash::Hash;
use std::iter::FusedIterator;

use super::Strategy;
use super::best_first::BestFirst;
use super::storage::{HashedMemory, Memory};
use crate::cost::lesser;
use crate::problem::{ProblemPath, SearchResult};
use crate::{Cost, Error, Goal, Guarantee, Heuristic, Observer, Outcome, Problem, Query, Reason};

/// Finds a path quickly with weighted A*, then better and better ones as the weight falls to 1, reusing its
/// work (as ARA* does).
///
/// Each item is [`Outcome::Found`] with its proved factor. The last is [`Guarantee::Optimal`], perhaps for the
/// same path as the one before; or it is [`Outcome::Stopped`], with the best path so far; or the only item is
/// [`Outcome::Unreachable`].
///
/// ```
/// use sunward::{Guarantee, Query, problem, search};
///
/// let hops = problem::from_fn(|&n: &u32| [(n + 1, 1), (n + 5, 7)]);
/// let query = Query::between(hops, 0, 10).heuristic(|&n| 10u32.checked_sub(n));
///
/// let mut found = Vec::new();
/// for outcome in search::anytime(query, 3.0)? {
///     let outcome = outcome?;
///     found.push((outcome.guarantee(), outcome.found()?.cost));
/// }
/// assert_eq!(found, [(Guarantee::Within(1.4), 14), (Guarantee::Within(1.2), 12), (Guarantee::Optimal, 10)]);
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::Invalid`] for a `first_weight` below 1. This and the items fail as [`Searcher::search`](super::Searcher::search) does.
pub fn anytime<P, G, H, O>(
    query: Query<P, G, H, O>,
    first_weight: f64,
) -> Result<Anytime<P, G, H, O>, Error<P::Error>>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    let mut memory = Memory::default();
    let search = BestFirst::begin(query, Strategy::Weighted(first_weight), &mut memory)?;
    Ok(Anytime { search, memory, weight: first_weight, best: None, ended: false })
}

/// The iterator that [`anytime`] returns.
#[must_use = "iterators are lazy"]
pub struct Anytime<P: Problem, G, H = (), O = ()> {
    search: BestFirst<P, G, H, O>,
    memory: HashedMemory<P::State, P::Cost, P::Label>,
    weight: f64,
    /// With a cost that no solution is below.
    best: Option<(ProblemPath<P>, P::Cost)>,
    ended: bool,
}

impl<P, G, H, O> Anytime<P, G, H, O>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    fn improve(&mut self) -> SearchResult<P> {
        let outcome = self.search.finish(&mut self.memory)?;
        let stats = outcome.stats();
        let (answer, guarantee) = match (outcome, self.best.take()) {
            (Outcome::Found { answer, .. }, _) => {
                let proved_by_weight = self.weight;
                self.weight = if self.weight < 1.1 { 1.0 } else { f64::midpoint(1.0, self.weight.min(8.0)) };
                let bound = if proved_by_weight > 1.0 {
                    self.search.reweigh(&mut self.memory, self.weight, answer.cost)
                } else {
                    Ok(None)
                };
                if let Err(Error::Stopped(reason)) = bound {
                    let lower_bound = Strategy::Weighted(proved_by_weight)
                        .lower_bound(answer.cost)
                        .filter(|_| self.search.query.terms.admissible);
                    let stats = self.search.meter.stats();
                    return Ok(Outcome::stopped(reason, Some(answer), lower_bound, stats));
                }
                match bound? {
                    Some(bound) => {
                        self.best = Some((answer.clone(), bound));
                        let factor = lesser(proved_by_weight, answer.cost.to_f64() / bound.to_f64());
                        (answer, Guarantee::Within(factor))
                    }
                    None => (answer, Guarantee::Optimal),
                }
            }
            (
                Outcome::Unreachable { .. } | Outcome::Stopped { reason: Reason::Cost, .. },
                Some((best, _)),
            ) => (best, Guarantee::Optimal),
            (Outcome::Stopped { reason, .. }, Some((best, bound))) => {
                let lower_bound = Some(bound).filter(|_| self.search.query.terms.admissible);
                return Ok(Outcome::stopped(reason, Some(best), lower_bound, stats));
            }
            (outcome, None) => return Ok(outcome),
        };
        Ok(Outcome::Found { answer, guarantee: self.search.query.vouch(guarantee), stats })
    }
}

impl<P, G, H, O> Iterator for Anytime<P, G, H, O>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    type Item = SearchResult<P>;

    fn next(&mut self) -> Option<SearchResult<P>> {
        let item = (!self.ended).then(|| self.improve())?;
        self.ended = item.is_err() || self.best.is_none();
        Some(item)
    }
}

impl<P: Problem, G, H, O> FusedIterator for Anytime<P, G, H, O> where Self: Iterator {}

impl<P: Problem, G, H, O> std::fmt::Debug for Anytime<P, G, H, O> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Anytime").field("weight", &self.weight).finish_non_exhaustive()
    }
}
