//! The moves that a loopless path, or a walk, may make from a place.

use std::sync::Arc;

use crate::Cost;
use crate::graph::conditions::{Passage, Place, SOURCE, Space, TARGET};
use crate::graph::located::Translation;
use crate::graph::location::Crossing;
use crate::graph::ranked::Mode;
use crate::graph::{EdgeId, NodeId};

#[derive(Clone, Copy, Debug)]
pub(in crate::graph) struct Move<W> {
    pub weight: W,
    pub passage: Passage,
    /// The stage that it leads to.
    pub stage: u32,
}

pub(in crate::graph) struct Moves<W: Cost> {
    pub space: Arc<Space<W>>,
    pub mode: Mode,
    /// The ends that are nodes, and the edges that the others lie on. The first leg of a loopless path does not pass
    /// its start again, nor the last its end.
    pub nodes: [Option<NodeId>; 2],
    pub crossings: [Vec<Crossing>; 2],
    /// The way of a path along one edge, if that passes every waypoint.
    direct: Option<(Crossing, bool)>,
}

impl<W: Cost> Moves<W> {
    pub fn new(space: Space<W>, mode: Mode) -> Self {
        let nodes = space.ends.map(|end| end.along().is_none().then_some(end.node()));
        let crossings = space.ends.map(|end| space.graph.crossings(end).collect());
        let is_enough = |_: &_| space.after(0, Passage { from: SOURCE, to: TARGET, by: 0 }).is_some();
        let direct = space.translation.direct.filter(is_enough).map(|it| (it.crossings[0], it.is_still()));
        Self { space: Arc::new(space), mode, nodes, crossings, direct }
    }

    /// Whether two moves from one node leave a path with the same ways on, and count as the same step.
    #[inline]
    pub fn are_alike(&self, a: Move<W>, b: Move<W>) -> bool {
        let edge = |step: Move<W>| self.space.translation.states.edge_at(EdgeId(step.passage.by));
        (a.passage.to, a.stage) == (b.passage.to, b.stage)
            && (a.passage.to == TARGET || self.mode == Mode::LooplessByNodes || edge(a) == edge(b))
    }

    /// With both ends on one edge, setting out or arriving the way of the direct path would pass the other end.
    fn is_clear(&self, crossing: Option<Crossing>) -> bool {
        self.mode == Mode::Walks
            || !crossing
                .zip(self.direct)
                .is_some_and(|(own, (direct, is_still))| own.goes_as(direct) || is_still)
    }

    /// Whether a transition takes a leg past an end of the whole path that is its own.
    fn passes_end(&self, stage: u32, step: Move<W>) -> bool {
        let (states, last) = (&self.space.translation.states, self.space.last_stage());
        let edge = states.edge_at(EdgeId(step.passage.by));
        let on_edge = |side: usize| self.crossings[side].iter().any(|it| it.edge == edge);
        (step.stage == 0 && (self.nodes[0] == self.space.node_at(step.passage.to) || on_edge(0)))
            || (stage == last && on_edge(1))
    }

    /// Sets `moves` to those from a place.
    pub fn list(&self, Place { stage, state: from }: Place, moves: &mut Vec<Move<W>>) {
        let (space, is_walk) = (&*self.space, self.mode == Mode::Walks);
        let Translation { states, ports, .. } = &space.translation;
        let made =
            |(passage, weight)| Some(Move { weight, passage, stage: space.after(stage, passage)?.stage });
        moves.clear();
        match from {
            TARGET => {}
            SOURCE => {
                let is_clear =
                    |it: &Passage| it.to == TARGET || self.is_clear(ports[0].0[it.by as usize].crossing);
                moves.extend(space.departures().filter(|it| is_clear(&it.0)).filter_map(made));
            }
            _ => {
                let arrivals = ports[1]
                    .range(NodeId(from))
                    .filter(|&at| stage > 0 || self.is_clear(ports[1].0[at].crossing));
                let arrival =
                    |at: usize| (Passage { from, to: TARGET, by: at as u32 }, ports[1].0[at].offset);
                moves.extend(arrivals.map(arrival).filter_map(made));
                if !is_walk && stage == space.last_stage() && self.nodes[1] == space.node_at(from) {
                    return;
                }
                let first = moves.len();
                let links = states
                    .forward()
                    .of(from)
                    .map(|it| (Passage { from, to: it.node, by: it.edge }, it.weight));
                moves.extend(links.filter_map(made).filter(|&step| is_walk || !self.passes_end(stage, step)));
                if self.mode == Mode::LooplessByNodes && moves.len() > first + 1 {
                    self.drop_worse_parallels(moves);
                }
            }
        }
    }

    /// Keeps of parallel transitions those that no other matches in cost and in every budget.
    fn drop_worse_parallels(&self, moves: &mut Vec<Move<W>>) {
        let amounts = |step: Move<W>| {
            (0..=self.space.budgets.len())
                .map(move |criterion| self.space.amount(criterion, step.passage, step.weight))
        };
        let place = |step: &Move<W>| (step.passage.to, step.stage);
        moves.sort_unstable_by(|a, b| {
            place(a)
                .cmp(&place(b))
                .then_with(|| amounts(*a).cmp(amounts(*b)))
                .then(a.passage.by.cmp(&b.passage.by))
        });
        let mut kept = 0;
        for at in 0..moves.len() {
            let step = moves[at];
            let mut rivals = moves[..kept].iter().rev().take_while(|it| place(it) == place(&step));
            if step.passage.to == TARGET
                || !rivals.any(|&it| amounts(it).zip(amounts(step)).all(|(a, b)| a <= b))
            {
                moves[kept] = step;
                kept += 1;
            }
        }
        moves.truncate(kept);
    }
}
