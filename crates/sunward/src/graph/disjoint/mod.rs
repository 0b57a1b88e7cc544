//! Disjoint paths of least total cost, as a minimum-cost [`flow`] (Suurballe; Bhandari).
//!
//! Under turn rules the flow is one of states, and two of its paths may still use one edge or node in different states.
//! Such [`conflicts`] are branched on, since the problem is then NP-hard.

mod conflicts;
mod flow;
mod residual;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use conflicts::{Bans, Unit};
use flow::{Flow, Problem};
pub(super) use residual::Vertices;

use super::conditions::{Passage, Space};
use super::ranked::{Estimates, Mode, Moves};
use super::{EdgeId, GraphPath, NodeId, Route};
use crate::{Cost, Error, Guarantee, Meter, Outcome, Reason};

/// Each takes a search.
const MOST_CUTS_TRIED: usize = 32;

/// What the paths of [`Route::disjoint`] do not share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Disjoint {
    /// Any edge. Parallel edges are different ones, and an undirected edge is one in both directions.
    #[default]
    Edges,
    /// Any edge, or any node but their ends.
    Nodes,
}

/// The answer of [`Route::disjoint`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct DisjointPaths<W> {
    /// Cheapest first. The shortest path need not be among them.
    pub paths: Vec<GraphPath<W>>,
    /// The sum of their costs.
    pub cost: W,
    /// What prevents more, if there are fewer than were asked for. `None` if that is the ceiling, turn rules alone, or
    /// that the two ends are one.
    pub cut: Option<Cut>,
}

/// Nodes and edges without which there is no path. There are as many in all as there are disjoint paths.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cut {
    /// Only for [`Disjoint::Nodes`].
    pub nodes: Vec<NodeId>,
    /// For `Disjoint::Nodes`, only those that join the two ends.
    pub edges: Vec<EdgeId>,
}

/// A flow under some bans.
struct Solution<W> {
    bans: Bans,
    paths: Vec<Vec<Passage>>,
    cost: W,
    /// Why it has no more paths, if more are wanted: a cut, or what one more would bring the cost to.
    obstacle: Option<Result<Vec<Unit>, W>>,
}

struct Search<W: Cost> {
    problem: Problem<W>,
    meter: Meter,
    lower_bound: W,
    /// The best set of fewer paths, for a search that is stopped.
    best: Option<(Vec<Vec<Passage>>, W)>,
}

impl<W: Cost> Search<W> {
    fn solve(
        &mut self,
        bans: Bans,
        count: usize,
        estimates: &mut Estimates<W>,
        held: usize,
    ) -> Result<Solution<W>, Reason> {
        let mut flow = Flow::new(&self.problem, &bans, estimates);
        let mut ended = Ok(None);
        while flow.count < count && matches!(ended, Ok(None)) {
            ended = flow.augment(&mut self.meter, held);
        }
        let (paths, cost) = (flow.paths(), flow.cost);
        drop(flow);
        let is_better = self.best.as_ref().is_none_or(|best| best.0.len() < paths.len());
        if ended.is_err()
            && is_better
            && !paths.is_empty()
            && conflicts::first(&self.problem, &paths).is_none()
        {
            self.best = Some((paths.clone(), cost));
        }
        Ok(Solution { bans, paths, cost, obstacle: ended? })
    }

    /// The most paths that do not conflict, and of those the cheapest: best-first branch and bound.
    fn run(&mut self, count: usize) -> Result<Solution<W>, Reason> {
        let Problem { moves, ceiling, .. } = &self.problem;
        let mut estimates = Estimates::connected(moves, *ceiling, &mut self.lower_bound, &mut self.meter)?;
        let mut best = self.solve(Bans::default(), count, &mut estimates, 0)?;
        let (mut waiting, mut queue, mut held) = (Vec::new(), BinaryHeap::new(), 0);
        let (most, cut) = (best.paths.len(), best.obstacle.clone());
        let mut contested = Vec::new();
        while let Some(conflict) = conflicts::first(&self.problem, &best.paths) {
            contested.extend(Some(conflict.0).filter(|unit| !contested.contains(unit)));
            for more in conflicts::branches(&self.problem, conflict) {
                let solution = self.solve(best.bans.with(more), count, &mut estimates, held)?;
                held += solution.bans.bytes()
                    + solution.paths.iter().map(|path| size_of_val(&path[..])).sum::<usize>();
                queue.push((solution.paths.len(), Reverse(solution.cost.key()), waiting.len()));
                waiting.push(Some(solution));
            }
            let Some(next) = queue.pop().and_then(|(.., at)| waiting[at].take()) else { break };
            best = next;
        }
        if best.paths.len() == most {
            best.obstacle = cut;
        } else if let Some(Ok(own)) = best.obstacle.take_if(|it| it.is_ok()) {
            // A branch's cut may hold only under its bans, or have one of them in place of what was contested.
            let swaps = contested.iter().flat_map(|&unit| (0..own.len()).map(move |at| (at, unit)));
            let swapped = swaps.map(|(at, unit)| [&own[..at], &[unit], &own[at + 1..]].concat());
            let firsts = contested.get(..own.len()).map(<[_]>::to_vec);
            self.problem.ceiling = None;
            for cut in [own.clone()].into_iter().chain(firsts).chain(swapped).take(MOST_CUTS_TRIED) {
                if self.solve(Bans::of_units(&self.problem, &cut), 1, &mut estimates, held)?.paths.is_empty()
                {
                    best.obstacle = Some(Ok(cut));
                    break;
                }
            }
        }
        Ok(best)
    }

    fn answer(&self, paths: &[Vec<Passage>], cut: Option<Vec<Unit>>) -> DisjointPaths<W> {
        let mut paths = Vec::from_iter(paths.iter().map(|path| self.problem.moves.space.summed_path(path)));
        paths.sort_by_key(|path| path.cost.key());
        let cost = paths.iter().fold(W::ZERO, |sum, path| sum.capped_plus(path.cost));
        let cut = cut.map(|mut units| {
            units.sort_unstable();
            units.into_iter().fold(Cut::default(), |mut cut, unit| {
                match unit {
                    Unit::Node(node) => cut.nodes.push(node),
                    Unit::Edge(edge) | Unit::EndOf { edge, .. } => cut.edges.push(edge),
                }
                cut
            })
        });
        DisjointPaths { paths, cost, cut }
    }
}

impl<W: Cost> Route<W> {
    /// `count` paths that share no edge, or no inner node, at the least total cost. If there are not so many, it gives as
    /// many as there are, and the cut that prevents more. [`max_cost`](Self::max_cost) is a ceiling on the total.
    ///
    /// It takes one search for each path. Under [turn rules](super::Graph::with_turns) the worst case is exponential, and the
    /// set is only proved best among those whose paths each use a node, or an edge, once.
    ///
    /// ```
    /// use sunward::graph::{Disjoint, Graph};
    ///
    /// // Taking the shortest path, s a b t, would leave no other.
    /// let trap = Graph::directed([("s", "a", 1), ("a", "b", 1), ("b", "t", 1), ("s", "b", 3), ("a", "t", 3)])?;
    /// let pair = trap.route("s", "t").disjoint(Disjoint::Edges, 2)?.found()?;
    /// assert_eq!((pair.paths.len(), pair.cost, pair.cut), (2, 8, None));
    ///
    /// let all = trap.route("s", "t").disjoint(Disjoint::Nodes, 3)?.found()?;
    /// assert_eq!(all.cut.unwrap().nodes, [trap.node("a")?, trap.node("b")?]);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`shortest`](Self::shortest), where the total must not overflow. [`Error::Refused`] with waypoints or limits
    /// on columns, and [`Error::Invalid`] for a count of 0.
    pub fn disjoint(self, kind: Disjoint, count: usize) -> Result<Outcome<DisjointPaths<W>, W>, Error> {
        self.refuse_conditions("disjoint")?;
        if count == 0 {
            return Err(Error::Invalid("the number of disjoint paths must be 1 or more".into()));
        }
        let moves = Moves::new(Space::new(&self)?, Mode::LooplessByEdges);
        let count = if moves.space.ends[0] == moves.space.ends[1] { 1 } else { count };
        let problem = Problem { moves, kind, ceiling: self.max_cost };
        let mut search =
            Search { problem, meter: Meter::start(self.limits), lower_bound: W::ZERO, best: None };
        let (solved, stats) = (search.run(count), search.meter.stats());
        match solved {
            Ok(Solution { paths, obstacle: Some(Err(least)), .. }) if paths.is_empty() => {
                Ok(Outcome::stopped(Reason::Cost, None, Some(least), stats))
            }
            Ok(Solution { paths, .. }) if paths.is_empty() => Ok(Outcome::unreachable(stats)),
            Ok(Solution { paths, obstacle, .. }) => {
                match search.answer(&paths, obstacle.and_then(Result::ok)) {
                    answer if answer.cost >= W::CAP => Err(Error::Overflow),
                    answer => Ok(Outcome::answered(answer, Guarantee::Optimal, stats)),
                }
            }
            Err(reason) => {
                let best = search
                    .best
                    .as_ref()
                    .map(|best| search.answer(&best.0, None))
                    .filter(|it| it.cost < W::CAP);
                Ok(Outcome::stopped(reason, best, Some(search.lower_bound), stats))
            }
        }
    }
}
