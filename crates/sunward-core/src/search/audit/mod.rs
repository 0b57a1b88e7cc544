//! Checking a heuristic against the problem itself.

mod moves;

use std::fmt::{self, Debug, Display};
use std::hash::Hash;

use moves::{Backwards, Move};

use super::Searcher;
use super::listing::{completed, push_move};
use super::open_list::OpenList;
use super::storage::{HashedStore, NO_PARENT, Node};
use crate::cost::{Arithmetic, overshoots};
use crate::limits::Meter;
use crate::{Cost, Error, Event, Goal, Heuristic, Observer, Path, Problem, Query, Reason, Stats};

/// What [`audit`] found, and how much it saw. It displays as a short report.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Audit<S, C, L = ()> {
    /// The state nearest a goal whose estimate is too high, if the heuristic is not admissible.
    pub overestimate: Option<Overestimate<S, C, L>>,
    /// The move nearest a goal over which the estimate falls by more than the move costs, if the heuristic is
    /// not consistent.
    pub inconsistency: Option<Inconsistency<S, C, L>>,
    /// How many states were met.
    pub states: usize,
    /// For how many of them a path to a goal was seen. Only those can show an overestimate.
    pub states_with_a_path: usize,
    /// What ended the exploration; `None` if it covered all that can be reached, so that finding nothing is a proof.
    pub stopped: Option<Reason>,
    /// `generated` is the number of moves checked.
    pub stats: Stats,
}

/// Proof that a heuristic is not admissible.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overestimate<S, C, L = ()> {
    /// The estimate for the path's first state; `None` if it was called a dead end.
    pub estimate: Option<C>,
    /// A path to a goal that costs less.
    pub path: Path<S, C, L>,
}

/// Proof that a heuristic is not consistent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inconsistency<S, C, L = ()> {
    /// The estimates before and after the move; `None` for a dead end.
    pub estimates: (Option<C>, C),
    /// The move, as a path of one edge.
    pub step: Path<S, C, L>,
}

/// Explores up to `budget` states from the query's starts (and its goal, for [`Query::between`]), and looks
/// for faults in its heuristic.
///
/// Half the budget goes breadth-first, and half to the states with the least estimates, to find the goals.
/// A counterexample is always real. Finding none is a proof only if the whole space was covered. A limit ends
/// the exploration, and what was seen by then is still judged.
///
/// ```
/// use sunward::puzzle::{Board, Puzzle};
/// use sunward::{Query, search};
///
/// // The classic slip: counting the blank among the misplaced tiles.
/// let goal = Board::ordered(3, 3)?;
/// let misplaced = |board: &Board| board.tiles().iter().zip(goal.tiles()).filter(|(a, b)| a != b).count() as u32;
///
/// let query = Query::between(Puzzle::new(goal.clone()), "413 726 580".parse()?, goal.clone());
/// let report = search::audit(query.heuristic(misplaced), 10_000)?;
///
/// println!("{report}");
/// let slip = report.overestimate.unwrap();
/// assert_eq!((slip.estimate, slip.path.cost), (Some(2), 1));
/// # Ok::<(), sunward::Error>(())
/// ```
///
/// # Errors
/// [`Error::Problem`], [`Error::InvalidCost`] or [`Error::Overflow`].
#[expect(clippy::type_complexity, reason = "an alias would hide the report's type")]
pub fn audit<P>(
    mut query: Query<
        P,
        impl Goal<P::State>,
        impl Heuristic<P::State, P::Cost>,
        impl Observer<P::State, P::Cost>,
    >,
    budget: usize,
) -> Result<Audit<P::State, P::Cost, P::Label>, Error<P::Error>>
where
    P: Problem<State: Eq + Hash>,
{
    let mut meter = query.begin()?;
    let mut sample = Sample::<P> {
        store: HashedStore::default(),
        states: Vec::new(),
        promising: OpenList::default(),
        seen_moves: Vec::new(),
        labels: Vec::new(),
        moves: Vec::new(),
    };
    // Faults show best near a goal, which a far start may never lead to within the budget.
    let known_goal = query.goal.only().cloned();
    for start in std::mem::take(&mut query.terms.starts).into_iter().chain(known_goal) {
        sample.meet(&mut query, &start, P::Cost::ZERO, None)?;
    }
    let mut oldest = 0;
    let stopped = loop {
        let Some(id) = sample.choose(&mut oldest, meter.expanded % 2 == 1) else { break None };
        if meter.expanded >= budget as u64 {
            break Some(Reason::Expansions);
        }
        match sample.expand(&mut query, id, &mut meter) {
            Err(Error::Stopped(reason)) => break Some(reason),
            other => other?,
        }
    };
    let report = sample.judge().map_err(Error::widen)?;
    Ok(Audit { stopped, stats: meter.stats(), ..report })
}

struct Seen<C> {
    /// Of the first path that reached it.
    cost: C,
    estimate: Option<C>,
    is_goal: bool,
    expanded: bool,
}

/// The part of the space that has been explored.
struct Sample<P: Problem> {
    store: HashedStore<P::State, (), ()>,
    states: Vec<Seen<P::Cost>>,
    promising: OpenList<P::Cost>,
    seen_moves: Vec<Move<P::Cost>>,
    labels: Vec<P::Label>,
    /// Those of the state that is being expanded.
    moves: Vec<(P::State, P::Cost, P::Label)>,
}

impl<P: Problem<State: Eq + Hash>> Sample<P> {
    fn bytes(&self) -> usize {
        self.store.bytes() + 2 * size_of_val(&self.states[..]) + 2 * size_of_val(&self.seen_moves[..])
    }

    fn expand(
        &mut self,
        query: &mut Query<
            P,
            impl Goal<P::State>,
            impl Heuristic<P::State, P::Cost>,
            impl Observer<P::State, P::Cost>,
        >,
        id: u32,
        meter: &mut Meter,
    ) -> Result<(), Error<P::Error>> {
        meter.tick(|| self.bytes())?;
        self.states[id as usize].expanded = true;
        let (state, cost) = (self.store.tree.key(id).clone(), self.states[id as usize].cost);
        query.observer.observe(Event::Expanded { state: &state, cost });
        let mut moves = std::mem::take(&mut self.moves);
        let collect = |next, step, label| push_move(&mut moves, (next, step, label), meter, || self.bytes());
        completed(query.problem.successors_until(&state, collect))?;
        for (next, step, label) in moves.drain(..) {
            meter.poll(|| self.bytes())?;
            meter.generated += 1;
            let weight = Error::check(step, "a step's cost")?;
            let next = self.meet(query, &next, cost.capped_plus(weight), Some(&state))?;
            self.seen_moves.push(Move { from: id, to: next, cost: weight });
            self.labels.push(label);
        }
        self.moves = moves;
        Ok(())
    }

    fn meet(
        &mut self,
        query: &mut Query<
            P,
            impl Goal<P::State>,
            impl Heuristic<P::State, P::Cost>,
            impl Observer<P::State, P::Cost>,
        >,
        state: &P::State,
        cost: P::Cost,
        parent: Option<&P::State>,
    ) -> Result<u32, Error<P::Error>> {
        let slot = self.store.slot(state);
        if let Some(id) = slot.id {
            return Ok(id);
        }
        let id = self.store.insert(slot, state.clone(), Node::new((), NO_PARENT, false), None)?;
        let estimate = query.estimate(state)?;
        self.states.push(Seen { cost, estimate, is_goal: query.goal.is_goal(state), expanded: false });
        if let Some(estimate) = estimate {
            self.promising.push_behind(estimate, P::Cost::ZERO, id);
            query.observer.observe(Event::Opened { state, parent, cost, estimate });
        }
        Ok(id)
    }

    /// A state not yet expanded: the one with the least estimate, or the oldest.
    fn choose(&mut self, oldest: &mut usize, by_estimate: bool) -> Option<u32> {
        while by_estimate && let Some((_, id)) = self.promising.peek() {
            self.promising.pop();
            if !self.states[id as usize].expanded {
                return Some(id);
            }
        }
        *oldest += self.states[*oldest..].iter().position(|state| !state.expanded)?;
        Some(*oldest as u32)
    }

    #[expect(clippy::type_complexity, reason = "as for `audit`")]
    fn judge(self) -> Result<Audit<P::State, P::Cost, P::Label>, Error> {
        let Self { store, states, seen_moves, labels, .. } = self;
        let graph = Backwards::new(&seen_moves, states.len());
        let goals: Vec<u32> =
            (0..).zip(&states).filter(|(_, state)| state.is_goal).map(|(id, _)| id).collect();
        let from_goals = |target: Option<u32>| {
            Some(
                Query::new(&graph, *goals.first()?, move |&node| Some(node) == target)
                    .also_from(goals.iter().copied()),
            )
        };
        let state_of = |id: u32| store.tree.key(id).clone();

        let scale = states.iter().find_map(|state| state.estimate).unwrap_or(P::Cost::ZERO);
        // The claim of a dead end exceeds every cost.
        let exceeds = |estimate: Option<P::Cost>, cost| estimate.is_none_or(|it| overshoots(it, cost, scale));

        // Dijkstra from the goals meets the smallest overestimate first.
        let (mut searcher, mut distances, mut nearest_fault) =
            (Searcher::dense(), vec![None; states.len()], None);
        if let Some(query) = from_goals(None) {
            let _unreachable = searcher.search(query.observer(|event| {
                if let Event::Expanded { state: &node, cost } = event {
                    distances[node as usize] = Some(cost);
                    nearest_fault =
                        nearest_fault.or(exceeds(states[node as usize].estimate, cost).then_some(node));
                }
            }))?;
        }
        let mut overestimate = None;
        if let Some((node, query)) = nearest_fault.zip(from_goals(nearest_fault)) {
            let Path { cost, nodes, edges, .. } = searcher.search(query)?.found()?;
            let edges = edges.iter().rev().map(|&edge| labels[edge].clone()).collect();
            let path = Path::new(cost, nodes.into_iter().rev().map(state_of).collect(), edges);
            overestimate = Some(Overestimate { estimate: states[node as usize].estimate, path });
        }

        let leaps = seen_moves.iter().zip(&labels).filter_map(|(edge, label)| {
            let (before, after) = (states[edge.from as usize].estimate, states[edge.to as usize].estimate?);
            exceeds(before, after.capped_plus(edge.cost)).then_some((edge, label, (before, after)))
        });
        let distance = |edge: &Move<_>| distances[edge.from as usize].unwrap_or(P::Cost::UNREACHED);
        let nearest =
            leaps.reduce(|best, leap| if distance(leap.0) < distance(best.0) { leap } else { best });
        let inconsistency = nearest.map(|(edge, label, estimates)| Inconsistency {
            estimates,
            step: Path::new(edge.cost, vec![state_of(edge.from), state_of(edge.to)], vec![label.clone()]),
        });
        let states_with_a_path = distances.iter().flatten().count();
        Ok(Audit {
            overestimate,
            inconsistency,
            states: states.len(),
            states_with_a_path,
            stopped: None,
            stats: Stats::default(),
        })
    }
}

impl<S: Debug, C: Display, L> Display for Audit<S, C, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |estimate: &Option<C>| estimate.as_ref().map_or("a dead end".to_owned(), C::to_string);
        let scope = if self.stopped.is_none() { "" } else { " where checked" };
        match &self.overestimate {
            Some(Overestimate { estimate, path }) => {
                let state = path.nodes.first().map(|state| format!("{state:?}")).unwrap_or_default();
                writeln!(
                    f,
                    "Not admissible: {state} is estimated as {}, but reaches a goal for {}.",
                    shown(estimate),
                    path.cost
                )?;
            }
            None if self.states_with_a_path == 0 => {
                writeln!(f, "Admissibility is untested: no goal was met. Start nearer one.")?
            }
            None => writeln!(f, "Admissible{scope}.")?,
        }
        match &self.inconsistency {
            Some(Inconsistency { estimates: (before, after), step }) => {
                writeln!(
                    f,
                    "Not consistent: the move {:?} costs {}, but the estimate falls from {} to {after}.",
                    step.nodes,
                    step.cost,
                    shown(before)
                )?;
            }
            None => writeln!(f, "Consistent{scope}.")?,
        }
        let extent = if self.stopped.is_none() { "the whole reachable space" } else { "part of the space" };
        let (states, moves) = (self.states, self.stats.generated);
        write!(
            f,
            "Covered {extent}: {states} states, {} with a path to a goal, and {moves} moves.",
            self.states_with_a_path
        )
    }
}
