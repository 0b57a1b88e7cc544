//! Running A* through its last layer, and keeping the moves that may lie on a cheapest solution.

use std::hash::Hash;

use super::paths::Walk;
use super::{Arc, Dag, Node, PathCount, Round, count_paths};
use crate::cost::{Arithmetic, lesser};
use crate::problem::ProblemPath;
use crate::search::explorer::Explorer;
use crate::{AnyCost, Cost, Error, Goal, Heuristic, Observer, Problem, Query, Reason, Stats};

const NO_NODE: u32 = u32::MAX;

struct Move<P: Problem> {
    /// Its head is an id of the search's.
    arc: Arc<P::Cost, P::Label>,
    tail: u32,
    /// If the tail has become cheaper since, it is expanded again and this record is out of date.
    tail_cost: P::Cost,
}

/// Whether `a` is less than `b` by more than the rounding in a long path's sum. A single `f32` has so few digits that
/// it needs more room than usual.
fn is_cheaper<C: Cost>(a: C, b: C) -> bool {
    if C::NOISE > 1e-9 { a.to_f64() < b.to_f64() * (1.0 - 4e-6) } else { a.clearly_below(b) }
}

pub(super) struct Recorder<P: Problem, G, H, O> {
    search: Explorer<P, G, H, O>,
    start_count: usize,
    moves: Vec<Move<P>>,
    goals: Vec<(u32, Round)>,
    round: Round,
    least_cost: Option<P::Cost>,
    latest_priority: P::Cost,
}

impl<P, G, H, O> Recorder<P, G, H, O>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    pub fn new(query: Query<P, G, H, O>) -> Result<Self, Error<P::Error>> {
        let search = Explorer::new(query)?;
        let (start_count, moves, goals) = (search.state_count(), Vec::new(), Vec::new());
        Ok(Self {
            search,
            start_count,
            moves,
            goals,
            round: 0,
            least_cost: None,
            latest_priority: P::Cost::ZERO,
        })
    }

    pub fn stats(&self) -> Stats {
        self.search.meter().stats()
    }

    pub fn cut(&self) -> Result<Option<P::Cost>, Error<P::Error>> {
        self.search.cut()
    }

    /// No solution costs less.
    pub fn bound(&self) -> P::Cost {
        self.least_cost.unwrap_or(self.latest_priority)
    }

    fn tick(&mut self) -> Result<(), Reason> {
        // The graph may hold the moves again.
        let bytes = self.search.bytes() + 2 * size_of_val(&self.moves[..]);
        // One expansion can write down any number of moves, so memory is checked each time.
        self.search.meter().check_memory(bytes)?;
        self.search.meter_mut().tick(|| 0)
    }

    /// Searches on until every cheapest solution is recorded, or `is_enough`. Says whether it was the former.
    pub fn explore(&mut self, is_enough: impl Fn(&Self) -> bool) -> Result<bool, Error<P::Error>> {
        while let Some((priority, tail)) = self.search.front()
            && !self.least_cost.is_some_and(|least| is_cheaper(least, priority))
        {
            if is_enough(self) {
                return Ok(false);
            }
            self.latest_priority = priority;
            self.tick()?;
            let (tail_cost, since, first) = (self.search.cost(tail), self.round, self.moves.len());
            let record = |head, step, label: &P::Label| {
                self.moves.push(Move {
                    arc: Arc { step, label: label.clone(), head, since },
                    tail,
                    tail_cost,
                });
            };
            let expanded = self.search.expand(tail, record);
            let search = &self.search;
            self.moves.extract_if(first.., |it| !Self::is_tight(search, it)).for_each(drop);
            if expanded? {
                self.least_cost = Some(self.least_cost.map_or(tail_cost, |least| lesser(least, tail_cost)));
                self.goals.push((tail, since));
            }
        }
        Ok(true)
    }

    /// Whether a move ends a cheapest known way to its head.
    fn is_tight(search: &Explorer<P, G, H, O>, Move { arc, tail, tail_cost }: &Move<P>) -> bool {
        // A limit may have come before the head was stored.
        (arc.head as usize) < search.state_count()
            && arc.head != *tail
            && *tail_cost == search.cost(*tail)
            && tail_cost.checked_plus(arc.step).is_some_and(|total| {
                let head_cost = search.cost(arc.head);
                // Room for rounding must not make a cycle of moves that cost something.
                !is_cheaper(head_cost, total) && (*tail_cost < head_cost || total == *tail_cost)
            })
    }

    /// The states from which `moves` lead to one of `goals`, cheapest first.
    fn ancestors(&self, goals: &[(u32, Round)], moves: &[&Move<P>]) -> Vec<u32> {
        // The moves into each state, as a linked list.
        let mut last_into = vec![usize::MAX; self.search.state_count()];
        let earlier = moves
            .iter()
            .enumerate()
            .map(|(at, it)| std::mem::replace(&mut last_into[it.arc.head as usize], at));
        let earlier = Vec::from_iter(earlier);
        let (mut is_found, mut found) = (vec![false; last_into.len()], Vec::new());
        let mut waiting = Vec::from_iter(goals.iter().map(|goal| goal.0));
        while let Some(id) = waiting.pop() {
            if !std::mem::replace(&mut is_found[id as usize], true) {
                found.push(id);
                let mut at = last_into[id as usize];
                while let Some(it) = moves.get(at) {
                    waiting.push(it.tail);
                    at = earlier[at];
                }
            }
        }
        let rank = |&id: &u32| (self.search.cost(id), id);
        found.sort_unstable_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(a.cmp(b)));
        found
    }

    /// The cheapest solutions recorded so far, if any.
    pub fn dag<C: AnyCost<SearchedAs = P::Cost>>(&self) -> Option<Dag<P::State, C, P::Label>> {
        let least = self.least_cost?;
        let goals = Vec::from_iter(
            self.goals.iter().copied().filter(|it| !is_cheaper(least, self.search.cost(it.0))),
        );
        let mut moves = Vec::from_iter(self.moves.iter().filter(|it| Self::is_tight(&self.search, it)));
        let ids = self.ancestors(&goals, &moves);
        let mut numbers = vec![NO_NODE; self.search.state_count()];
        (0..).zip(&ids).for_each(|(number, &id)| numbers[id as usize] = number);
        moves.retain(|it| numbers[it.arc.head as usize] != NO_NODE);
        moves.sort_by_key(|it| numbers[it.tail as usize]);

        let (mut nodes, mut end) = (Vec::with_capacity(ids.len()), 0);
        for &id in &ids {
            let first = end;
            end += moves[first..].iter().take_while(|it| it.tail == id).count();
            nodes.push(Node { arcs: first..end, goal_since: None });
        }
        goals.iter().for_each(|&(id, since)| nodes[numbers[id as usize] as usize].goal_since = Some(since));
        let arcs = Vec::from_iter(
            moves.iter().map(|it| Arc { head: numbers[it.arc.head as usize], ..it.arc.clone() }),
        );
        let starts =
            Vec::from_iter(numbers[..self.start_count].iter().copied().filter(|&number| number != NO_NODE));

        let mut counts = vec![PathCount::Exact(0); nodes.len()];
        starts.iter().for_each(|&start| counts[start as usize] = PathCount::Exact(1));
        count_paths(&mut counts, |tail| arcs[nodes[tail].arcs.clone()].iter().map(|arc| arc.head as usize));
        let at_goals = counts.into_iter().zip(&nodes).filter(|(_, node)| node.goal_since.is_some());
        let count = at_goals.fold(PathCount::Exact(0), |sum, (count, _)| sum + count);
        let states = ids.iter().map(|&id| self.search.state(id).clone()).collect();
        Some(Dag { cost: C::from_inner_cost(least), count, states, nodes, arcs, starts })
    }
}

/// Lists the cheapest solutions while it searches, since the last layer may be vast or endless.
///
/// When the solutions recorded run out, it searches for half as long again, and lists those that use anything new.
pub struct OptimalPaths<P: Problem, G, H, O> {
    recorder: Recorder<P, G, H, O>,
    #[expect(clippy::type_complexity, reason = "a place in a graph, and the graph")]
    listing: Option<(Walk<P::State, P::Cost, P::Label>, Dag<P::State, P::Cost, P::Label>)>,
    is_complete: bool,
}

impl<P, G, H, O> OptimalPaths<P, G, H, O>
where
    P: Problem<State: Eq + Hash>,
    G: Goal<P::State>,
    H: Heuristic<P::State, P::Cost>,
    O: Observer<P::State, P::Cost>,
{
    /// Opens the starts.
    pub fn new(query: Query<P, G, H, O>) -> Result<Self, Error<P::Error>> {
        Ok(Self { recorder: Recorder::new(query)?, listing: None, is_complete: false })
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        self.recorder.stats()
    }

    /// The next solution, which counts as an expansion.
    pub fn find_next(&mut self) -> Result<Option<ProblemPath<P>>, Error<P::Error>> {
        let Self { recorder, listing, is_complete } = self;
        loop {
            while let Some((walk, dag)) = listing
                && let Some(since) = walk.advance(dag)
            {
                if since == recorder.round {
                    recorder.search.meter_mut().tick(|| 0)?;
                    return Ok(Some(walk.path()));
                }
                recorder.search.meter_mut().poll(|| 0)?;
            }
            if *is_complete {
                let is_cut_off = recorder.goals.is_empty() && recorder.cut()?.is_some();
                return if is_cut_off { Err(Reason::Cost.into()) } else { Ok(None) };
            }
            let enough = listing.take().map_or(0, |_| recorder.search.meter().expanded * 3 / 2 + 64);
            recorder.round += 1;
            *is_complete =
                recorder.explore(|it| !it.goals.is_empty() && it.search.meter().expanded >= enough)?;
            *listing = recorder.dag().map(|dag| (Walk::new(&dag), dag));
        }
    }
}

impl<P: Problem, G, H, O> std::fmt::Debug for OptimalPaths<P, G, H, O> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OptimalPaths").field("search", &self.recorder.search).finish_non_exhaustive()
    }
}
