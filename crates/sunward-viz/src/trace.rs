//! Recording what a search does.

use std::fmt;
use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::quality::FixedState;
use sunward::graph::{GraphPath, NodeId, Paths};
use sunward::{Cost, Event};

/// The most paths that a [`Panel`](crate::Panel) draws. The first seven have colours of their own.
pub const MAX_PATHS: usize = 100;

/// No visit, and a step that never comes.
pub(crate) const NONE: u32 = u32::MAX;
/// A longer candidate is known by its last node alone.
const LONGEST_TRAIL: usize = 64;

/// One stay of a state in the queue. Steps count expansions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit {
    /// Another visit.
    pub parent: u32,
    pub opened: u32,
    /// When it was expanded, or gave way to a cheaper visit.
    pub left: u32,
    pub cost: f64,
    pub estimate: f64,
    pub is_expanded: bool,
    pub is_backward: bool,
}

/// What a search did with its states `S`, as its observer saw it.
///
/// Its memory is bounded: of a search that queues more than about four million states, or a quarter of a
/// million that own memory, it keeps an even sample.
#[derive(Clone)]
pub struct Trace<S> {
    pub(crate) visits: Vec<Visit>,
    /// One for each visit.
    pub(crate) states: Vec<S>,
    /// For a listing, the nodes of each visit's candidate.
    pub(crate) trails: Vec<Vec<S>>,
    /// For a listing, the step at which each path was found.
    pub(crate) arrivals: Vec<u32>,
    pub(crate) steps: u32,
    /// About one state in this many is kept.
    pub(crate) stride: u64,
}

impl<S: Clone + Eq + Hash + Send> Trace<S> {
    /// Runs `search`, which should hand its argument to the engine as the observer. Returns what `search`
    /// does, and the trace.
    ///
    /// ```
    /// use sunward::search::Searcher;
    /// use sunward::{Query, problem};
    /// use sunward_viz::Trace;
    ///
    /// let doubling = problem::from_fn(|&n: &u32| [(n + 1, 1), (n * 2, 1)]);
    /// let query = Query::between(doubling, 1, 20);
    /// let (outcome, trace) = Trace::record(|observer| Searcher::new().search(query.observer(observer)));
    /// assert_eq!(trace.expanded(), outcome?.stats().expanded);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn record<C: Cost, T>(
        search: impl FnOnce(&mut (dyn FnMut(Event<'_, S, C>) + Send)) -> T,
    ) -> (T, Self) {
        let mut recorder = Recorder::new(if std::mem::needs_drop::<S>() { 1 << 18 } else { 1 << 22 });
        (search(&mut |event| recorder.observe(event, S::clone)), recorder.trace)
    }
}

impl Trace<NodeId> {
    /// Records the queue of candidates while `paths` lists its first `count`, up to [`MAX_PATHS`], or until
    /// it ends or is stopped. A listing always runs the same way, so this may follow the one that answered.
    pub fn listing<W: Cost>(mut paths: Paths<W>, count: usize) -> Self {
        let key = |path: &GraphPath<W>| {
            let skipped = if path.nodes.len() > LONGEST_TRAIL { path.nodes.len() - 1 } else { 0 };
            (path.nodes[skipped..].to_vec(), FixedState::default().hash_one(&path.edges))
        };
        let mut recorder = Recorder::new(1 << 18);
        std::iter::from_fn(|| paths.next_observed(|event| recorder.observe(event, key)))
            .take(count.min(MAX_PATHS))
            .for_each(drop);
        let Trace { visits, states, arrivals, steps, stride, .. } = recorder.trace;
        let trails = Vec::from_iter(states.into_iter().map(|(nodes, _)| nodes));
        let states = trails.iter().filter_map(|trail| trail.last().copied()).collect();
        Self { visits, states, trails, arrivals, steps, stride }
    }
}

impl<S> Trace<S> {
    /// How many expansions were seen.
    pub fn expanded(&self) -> u64 {
        self.steps.into()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&S, &Visit)> + Clone {
        self.states.iter().zip(&self.visits)
    }

    /// The visits at these positions. One whose parent is not among them has none.
    pub(crate) fn select(&self, kept: &[usize]) -> Self
    where
        S: Clone,
    {
        let mut renumbered = vec![NONE; self.visits.len()];
        (0..).zip(kept).for_each(|(new, &old)| renumbered[old] = new);
        let visit = |&index: &usize| {
            let visit = self.visits[index];
            Visit { parent: renumbered.get(visit.parent as usize).copied().unwrap_or(NONE), ..visit }
        };
        Self {
            visits: kept.iter().map(visit).collect(),
            states: kept.iter().map(|&index| self.states[index].clone()).collect(),
            trails: kept.iter().filter_map(|&index| self.trails.get(index).cloned()).collect(),
            arrivals: self.arrivals.clone(),
            ..*self
        }
    }
}

impl<S> fmt::Debug for Trace<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trace").field("expansions", &self.steps).finish_non_exhaustive()
    }
}

struct Recorder<S> {
    trace: Trace<S>,
    capacity: usize,
    /// Each state's last visit, forwards and backwards.
    latest: [HashMap<S, u32>; 2],
    is_backward: bool,
    /// The first of the latest expansions that came with no other event between them.
    batch_began: u32,
    is_in_batch: bool,
}

impl<S: Clone + Eq + Hash> Recorder<S> {
    fn new(capacity: usize) -> Self {
        let (visits, states, trails, arrivals) = Default::default();
        let trace = Trace { visits, states, trails, arrivals, steps: 0, stride: 1 };
        Self {
            trace,
            capacity,
            latest: Default::default(),
            is_backward: false,
            batch_began: 0,
            is_in_batch: false,
        }
    }

    fn observe<T, C: Cost>(&mut self, event: Event<'_, T, C>, key: impl Fn(&T) -> S) {
        let was_in_batch = std::mem::replace(&mut self.is_in_batch, matches!(event, Event::Expanded { .. }));
        match event {
            Event::Opened { state, parent, cost, estimate, .. } => {
                let state = key(state);
                if self.is_sampled(&state) {
                    let parent = parent.and_then(|parent| self.latest_of(&key(parent)));
                    self.open(state, parent, cost.to_f64(), estimate.to_f64());
                }
            }
            Event::Expanded { state, cost, .. } => {
                self.trace.steps = (self.trace.steps + 1).min(NONE - 2);
                if !was_in_batch {
                    self.batch_began = self.trace.steps;
                }
                self.expand(key(state), cost.to_f64());
            }
            Event::Turned { is_backward, .. } => self.is_backward = is_backward,
            Event::Arrived { .. } if self.trace.arrivals.len() < MAX_PATHS => {
                self.trace.arrivals.push(self.trace.steps);
            }
            _ => {}
        }
        if self.trace.visits.len() >= self.capacity {
            self.halve();
        }
    }

    fn is_sampled(&self, state: &S) -> bool {
        self.trace.stride == 1 || FixedState::default().hash_one(state).is_multiple_of(self.trace.stride)
    }

    fn latest_of(&self, state: &S) -> Option<usize> {
        self.latest[usize::from(self.is_backward)].get(state).map(|&visit| visit as usize)
    }

    fn open(&mut self, state: S, parent: Option<usize>, cost: f64, estimate: f64) -> usize {
        let Trace { visits, states, steps, .. } = &mut self.trace;
        // Some searches expand a batch and then queue all its successors. Each belongs to its parent's step.
        let opened = parent
            .map(|parent| visits[parent].left)
            .filter(|left| (self.batch_began..=*steps).contains(left));
        let (opened, is_backward) = (opened.unwrap_or(*steps), self.is_backward);
        if let Some(earlier) =
            self.latest[usize::from(is_backward)].insert(state.clone(), visits.len() as u32)
            && let earlier @ Visit { left: NONE, .. } = &mut visits[earlier as usize]
        {
            earlier.left = opened;
        }
        let parent = parent.map_or(NONE, |parent| parent as u32);
        visits.push(Visit { parent, opened, left: NONE, cost, estimate, is_expanded: false, is_backward });
        states.push(state);
        visits.len() - 1
    }

    fn expand(&mut self, state: S, cost: f64) {
        if !self.is_sampled(&state) {
            return;
        }
        let index = match self.latest_of(&state) {
            Some(index) if self.trace.visits[index].left == NONE => index,
            // A depth-first search can hold a state twice.
            known => {
                self.open(state, None, cost, known.map_or(0.0, |index| self.trace.visits[index].estimate))
            }
        };
        let visit = &mut self.trace.visits[index];
        (visit.left, visit.is_expanded, visit.cost) = (self.trace.steps, true, cost);
    }

    fn halve(&mut self) {
        self.trace.stride = self.trace.stride.saturating_mul(2);
        let kept = (0..self.trace.visits.len()).filter(|&index| self.is_sampled(&self.trace.states[index]));
        self.trace = self.trace.select(&Vec::from_iter(kept));
        self.latest.iter_mut().for_each(HashMap::clear);
        for (index, (state, visit)) in (0..).zip(self.trace.iter()) {
            self.latest[usize::from(visit.is_backward)].insert(state.clone(), index);
        }
    }
}

#[cfg(test)]
mod tests {
    use sunward::Grid;
    use sunward::grid::Algorithm;

    use super::*;

    #[test]
    fn a_full_recorder_keeps_an_even_sample() {
        let (grid, mut recorder) = (Grid::new(100, 100).unwrap(), Recorder::new(1_000));
        let route = grid.route((0, 0), (99, 99)).algorithm(Algorithm::Dijkstra);
        let outcome = route.shortest_observed(|event| recorder.observe(event, Clone::clone)).unwrap();
        let trace = recorder.trace;
        assert_eq!(trace.expanded(), outcome.stats().expanded);
        assert!((400..1_000).contains(&trace.visits.len()) && trace.stride > 1);
        let upper = trace.states.iter().filter(|(_, y)| *y < 50).count();
        assert!((35..65).contains(&(100 * upper / trace.states.len())));
    }
}
