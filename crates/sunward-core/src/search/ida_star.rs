//! Depth-first searches in rounds, with memory in proportion to depth.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::listing::{completed, push_move};
use super::uniform::Uniform;
use crate::cost::{greater, lesser, saturating_sum};
use crate::limits::Meter;
use crate::problem::{ProblemPath, SearchResult};
use crate::query::extend;
use crate::{
    Cost, Error, Event, Goal, Guarantee, Heuristic, Observer, Outcome, Path, Problem, Query, Reason,
};

/// Finds a cheapest path with IDA*, holding only the current path and its siblings in memory.
///
/// It never follows a cycle, and uses no recursion. When raising the threshold to the next cost would gain
/// only a few states, as with real-valued costs, it searches for a threshold that at least doubles the work
/// (budgeted tree search). It does expand a state once for each path to it, so it suits spaces with few
/// duplicates.
///
/// ```
/// use sunward::{Query, problem, search};
///
/// let arithmetic = problem::from_fn(|&n: &u32| [(n + 1, 1.0), (n * 2, 1.5)]);
/// let path = search::ida_star(Query::between(arithmetic, 1, 20))?.found()?;
/// assert_eq!(path.cost, 6.5);
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::Problem`], [`Error::InvalidCost`] or [`Error::Overflow`].
pub fn ida_star<P>(
    query: Query<P, impl Goal<P::State>, impl Heuristic<P::State, P::Cost>, impl Observer<P::State, P::Cost>>,
) -> SearchResult<P>
where
    P: Problem<State: Eq + Hash>,
{
    let guarantee = query.vouch(Guarantee::Optimal);
    let mut search = Deepening::new(query)?;
    let mut proved = P::Cost::ZERO;
    let ended = search.run(&mut proved, |cost, estimate, _| saturating_sum(cost, estimate));
    search.conclude(ended, guarantee, Some(proved))
}

/// Finds a path of fewest moves by iterative deepening: [`ida_star`] on the number of moves, with no
/// heuristic. The answer is vouched optimal if every move that it met costs the same.
///
/// ```
/// use sunward::{Query, problem, search};
///
/// let arithmetic = problem::from_fn(|&n: &u32| [(n + 1, 1), (n * 2, 10)]);
/// let path = search::iterative_deepening(Query::between(arithmetic, 3, 12))?.found()?;
/// assert_eq!((path.nodes, path.cost), (vec![3, 6, 12], 20));
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::Problem`], [`Error::InvalidCost`] or [`Error::Overflow`].
pub fn iterative_deepening<P, H>(
    query: Query<P, impl Goal<P::State>, H, impl Observer<P::State, P::Cost>>,
) -> SearchResult<P>
where
    P: Problem<State: Eq + Hash>,
{
    let mut search = Deepening::new(query.blind())?;
    let ended = search.run(&mut 0, |_, _, depth| depth as u64);
    let guarantee = search.steps.guarantee();
    search.conclude(ended, guarantee, None)
}

/// A state on the current path.
struct Frame<P: Problem> {
    state: P::State,
    label: Option<P::Label>,
    cost: P::Cost,
    hash: u64,
    /// Its untried successors are in `Deepening::untried` from here on.
    first_untried: usize,
}

/// A state, and the cost and label of the move to it; a start has no label.
type Untried<P> = (<P as Problem>::State, <P as Problem>::Cost, Option<<P as Problem>::Label>);

/// What one depth-first round saw, in the measure `M` that the threshold applies to.
struct Round<M> {
    expanded: u64,
    /// Of the states beyond the threshold that might still beat the best solution.
    least_above: Option<M>,
    greatest_within: M,
    /// Whether it covered everything within the threshold before its budget ran out.
    complete: bool,
}

struct Deepening<P: Problem, G, H, O> {
    query: Query<P, G, H, O>,
    meter: Meter,
    path: Vec<Frame<P>>,
    /// Indices into `path`.
    on_path: HashTable<usize>,
    hasher: RandomState,
    untried: Vec<Untried<P>>,
    best: Option<ProblemPath<P>>,
    /// The least estimate so far, and the path to its state.
    nearest: Option<(P::Cost, ProblemPath<P>)>,
    /// How many states of that path are still those of `path`.
    shared_with_nearest: usize,
    least_cut: Option<P::Cost>,
    steps: Uniform<P::Cost>,
}

impl<P, G, H, O> Deepening<P, G, H, O>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    fn new(mut query: Query<P, G, H, O>) -> Result<Self, Error<P::Error>> {
        Ok(Self {
            meter: query.begin()?,
            query,
            path: Vec::new(),
            on_path: HashTable::new(),
            hasher: RandomState::default(),
            untried: Vec::new(),
            best: None,
            nearest: None,
            shared_with_nearest: 0,
            least_cut: None,
            steps: Uniform::default(),
        })
    }

    fn conclude(
        self,
        ended: Result<(), Error<P::Error>>,
        guarantee: Guarantee,
        proved: Option<P::Cost>,
    ) -> SearchResult<P> {
        let (stats, admissible) = (self.meter.stats(), self.query.terms.admissible);
        let stopped = |reason, best, bound: Option<P::Cost>| {
            let partial = || Some(self.nearest.filter(|_| proved.is_some())?.1);
            Outcome::stopped(reason, best, bound.filter(|_| admissible), stats).or_partial(partial)
        };
        match (ended, self.best, self.least_cut) {
            (Ok(()), Some(answer), _) => Ok(Outcome::Found { answer, guarantee, stats }),
            (Ok(()), None, None) => Ok(Outcome::Unreachable { stats }),
            (Ok(()), None, cut) => Ok(stopped(Reason::Cost, None, self.query.ceiling_cut(cut)?)),
            (Err(Error::Stopped(reason)), best, cut) => {
                Ok(stopped(reason, best, proved.map(|proved| cut.map_or(proved, |cut| lesser(cut, proved)))))
            }
            (Err(error), ..) => Err(error),
        }
    }

    /// Runs rounds until `best` is the least in `measure(cost, estimate, depth)`, or there is none.
    /// No solution measures less than `proved`.
    fn run<M: Cost>(
        &mut self,
        proved: &mut M,
        measure: impl Fn(P::Cost, P::Cost, usize) -> M,
    ) -> Result<(), Error<P::Error>> {
        let (mut last_size, mut stride) = (0u64, M::ZERO);
        loop {
            // The first round at each size is plain IDA*. If it grows too little, the threshold gallops
            // up and then is bisected, until a round is two to eight times the last.
            let (mut threshold, mut budget) = (*proved, u64::MAX);
            let mut too_high = None;
            loop {
                let round = self.round(threshold, *proved, budget, &measure)?;
                if !round.complete {
                    (too_high, stride) = (Some(round.greatest_within), M::ZERO);
                } else if let Some(next) = round.least_above {
                    let galloped = if budget == u64::MAX { stride } else { stride.capped_plus(stride) };
                    stride = greater(galloped, next.minus(threshold));
                    *proved = next;
                } else {
                    return Ok(());
                }
                if (round.complete && round.expanded >= 2 * last_size)
                    || too_high.is_some_and(|high| high <= *proved)
                {
                    last_size = if round.complete { round.expanded } else { 0 }.max(2 * last_size);
                    break;
                }
                let gain = too_high.map_or(stride, |high| M::from_f64(high.minus(*proved).to_f64() / 2.0));
                let halfway = saturating_sum(*proved, gain);
                threshold = if too_high.is_some_and(|high| halfway >= high) { *proved } else { halfway };
                budget = last_size.saturating_mul(8);
            }
        }
    }

    fn round<M: Cost>(
        &mut self,
        threshold: M,
        proved: M,
        budget: u64,
        measure: impl Fn(P::Cost, P::Cost, usize) -> M,
    ) -> Result<Round<M>, Error<P::Error>> {
        let mut round = Round { expanded: 0, least_above: None, greatest_within: M::ZERO, complete: true };
        let mut to_beat = self.best.as_ref().map(|best| measure(best.cost, P::Cost::ZERO, best.edges.len()));
        self.untried.clear();
        self.untried
            .extend(self.query.terms.starts.iter().rev().map(|start| (start.clone(), P::Cost::ZERO, None)));
        while let Some((state, step, label)) = self.next_untried() {
            let hash = self.hasher.hash_one(&state);
            if self.on_path.find(hash, |&index| self.path[index].state == state).is_some() {
                continue;
            }
            let parent = self.path.last();
            let Some(cost) =
                extend(parent.map_or(P::Cost::ZERO, |parent| parent.cost), step, &mut self.least_cut)?
            else {
                continue;
            };
            self.meter.poll(|| 0)?;
            let Some(estimate) = self.query.assess(&state, cost, &mut self.least_cut)? else { continue };
            let size = measure(cost, estimate, self.path.len());
            if to_beat.is_some_and(|best| size >= best) {
                continue;
            }
            if size > threshold {
                round.least_above = Some(round.least_above.map_or(size, |least| lesser(least, size)));
                continue;
            }
            round.greatest_within = greater(round.greatest_within, size);
            self.query.observer.observe(Event::Opened {
                state: &state,
                parent: parent.map(|parent| &parent.state),
                cost,
                estimate,
            });
            let frame = Frame { state, label, cost, hash, first_untried: self.untried.len() };
            self.shared_with_nearest = self.shared_with_nearest.min(self.path.len());
            if self.nearest.as_ref().is_none_or(|&(least, _)| estimate < least) {
                self.note_nearest(&frame, estimate);
            }
            if self.query.goal.is_goal(&frame.state) {
                let frames = self.path.iter().chain([&frame]);
                let nodes = frames.clone().map(|frame| frame.state.clone()).collect();
                self.best =
                    Some(Path::new(cost, nodes, frames.filter_map(|frame| frame.label.clone()).collect()));
                to_beat = Some(size);
                if size <= proved {
                    break;
                }
            } else if round.expanded == budget {
                round.complete = false;
                break;
            } else {
                round.expanded += 1;
                self.expand(frame)?;
            }
        }
        round.least_above.take_if(|least| to_beat.is_some_and(|best| best <= *least));
        self.path.clear();
        self.on_path.clear();
        Ok(round)
    }

    /// Copies only what has changed, or a long descent would take quadratic time.
    fn note_nearest(&mut self, last: &Frame<P>, estimate: P::Cost) {
        let mut path = self.nearest.take().map_or(Path::new(last.cost, Vec::new(), Vec::new()), |it| it.1);
        path.cost = last.cost;
        path.nodes.truncate(self.shared_with_nearest);
        path.edges.truncate(self.shared_with_nearest.saturating_sub(1));
        for frame in self.path[self.shared_with_nearest..].iter().chain([last]) {
            path.nodes.push(frame.state.clone());
            path.edges.extend(frame.label.clone());
        }
        self.shared_with_nearest = path.nodes.len();
        self.nearest = Some((estimate, path));
    }

    /// Backs up to the deepest state that has a successor left, and takes that.
    fn next_untried(&mut self) -> Option<Untried<P>> {
        while let Some(done) = self.path.pop_if(|frame| frame.first_untried == self.untried.len()) {
            if let Ok(entry) = self.on_path.find_entry(done.hash, |&index| index == self.path.len()) {
                entry.remove();
            }
        }
        self.untried.pop()
    }

    fn expand(&mut self, frame: Frame<P>) -> Result<(), Error<P::Error>> {
        let held = || size_of_val(&self.path[..]) + self.on_path.allocation_size();
        self.meter.tick(|| held() + size_of_val(&self.untried[..]))?;
        self.query.observer.observe(Event::Expanded { state: &frame.state, cost: frame.cost });
        let collect =
            |next, step, label| push_move(&mut self.untried, (next, step, Some(label)), &self.meter, held);
        let listing = self.query.problem.successors_until(&frame.state, collect);
        let successors = &mut self.untried[frame.first_untried..];
        self.meter.generated += successors.len() as u64;
        completed(listing)?;
        successors.reverse();
        for (_, step, _) in successors {
            self.steps.note(Error::check(*step, "a step's cost")?);
        }
        self.on_path.insert_unique(frame.hash, self.path.len(), |&index| self.path[index].hash);
        self.path.push(frame);
        Ok(())
    }
}
