//! The rules of the road, as one automaton: turn restrictions, U-turns, barriers, and roads that are not for through traffic.

use super::{RoadParts, Roads, TurnTimes, fragments};
use crate::Error;
use crate::graph::shapes::Shapes;
use crate::graph::turns::{Sequences, Step};
use crate::graph::{EdgeId, Graph};

/// A turn restriction.
#[derive(Clone, Debug)]
pub struct Restriction {
    /// Two or more in a row.
    pub edges: Vec<EdgeId>,
    /// Whether whoever takes the first edge must take the rest. Otherwise nobody may take them all.
    pub is_only: bool,
}

/// What a map says beside its roads.
#[derive(Clone, Debug)]
pub struct RoadRules {
    /// Those that apply.
    pub restrictions: Vec<Restriction>,
    /// By edge, whether it is only for trips that start or end near it.
    pub is_local: Vec<bool>,
    /// By node, whether it cannot be passed.
    pub is_barrier: Vec<bool>,
    /// Whether a U-turn needs a dead end.
    pub restricts_u_turns: bool,
    /// Whether the weights are seconds, to which turns add.
    pub prices_turns: bool,
}

/// How a path stands to the *zones*, which are local roads and those that only they lead to.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// It has been in a zone from its start, or is on a through road that no zone leaves from.
    Free,
    Through,
    /// It has come into a zone from outside, and so must end there.
    Entered,
}

/// What the automaton remembers.
struct Memory {
    last: Option<EdgeId>,
    phase: Phase,
    /// The state of the restrictions' own automaton.
    matched: u64,
}

impl Memory {
    fn of(bits: u64) -> Self {
        let phase = [Phase::Free, Phase::Through, Phase::Entered][(bits >> 62) as usize];
        Self { last: (bits as u32).checked_sub(1).map(EdgeId), phase, matched: bits << 2 >> 34 }
    }

    fn bits(&self) -> u64 {
        (self.phase as u64) << 62 | self.matched << 32 | self.last.map_or(0, |edge| u64::from(edge.0) + 1)
    }
}

impl Graph<f64> {
    /// The graph as a road network under these rules. `parts` need not know which lines are fragments.
    #[doc(hidden)]
    pub fn with_roads(&self, shapes: Shapes, parts: RoadParts, rules: &RoadRules) -> Result<Self, Error> {
        let steps: usize = rules.restrictions.iter().map(|it| it.edges.len()).sum();
        if steps >= 1 << 30
            || rules.is_local.len() != self.edges().len()
            || rules.is_barrier.len() != self.node_count()
        {
            return Err(Error::Invalid("the rules do not fit the roads".into()));
        }
        shapes.check(self.edges().len(), crate::graph::Surface::Earth)?;
        let roads = Roads::new(self, &shapes, parts)?;
        let ruled = self.under_road_rules(&roads, &shapes, rules)?;
        let mut parts = roads.parts;
        fragments::mark(&ruled, &shapes, &mut parts.kinds);
        ruled.with_lines(shapes, Some(parts))
    }

    fn under_road_rules(&self, roads: &Roads, shapes: &Shapes, rules: &RoadRules) -> Result<Self, Error> {
        let is_u_turn = |from: EdgeId, to: EdgeId| shapes.lines[from.index()] ^ 1 == shapes.lines[to.index()];
        let (mut sequences, mut must_turn_round) = (Sequences::<f64>::new(), foldhash::HashSet::default());
        for Restriction { edges, is_only } in &rules.restrictions {
            let symbols = edges.iter().map(|edge| edge.0.into());
            if *is_only {
                sequences.command(symbols);
                must_turn_round.extend(edges.windows(2).filter(|it| is_u_turn(it[0], it[1])).map(|it| it[0]));
            } else {
                sequences.price(symbols, None);
            }
        }
        let (matcher, is_zone) = (sequences.matcher(), fragments::zones(self, rules));
        let ways_on = |node: usize| self.forward().links.of(node as u32);
        // A limit on time counts the turns even where the weights do not, so then too a state must know its edge.
        let times_turns = roads.parts.turn_times != TurnTimes::default();
        let prices_turns = rules.prices_turns && times_turns;
        self.under_rule(|bits, Step { edge, tail, head }| {
            let (memory, mut price) = (Memory::of(bits), 0.0);
            if let Some(last) = memory.last {
                let is_dead_end = rules.is_barrier[tail.index()] || ways_on(tail.index()).len() == 1;
                let is_allowed = match is_u_turn(last, edge) {
                    true => is_dead_end || !rules.restricts_u_turns || must_turn_round.contains(&last),
                    false => !rules.is_barrier[tail.index()],
                };
                is_allowed.then_some(())?;
                price = if prices_turns { roads.turn_seconds(shapes, [last, edge], tail) } else { 0.0 };
            }
            let phase = match (memory.phase, is_zone[edge.index()]) {
                (Phase::Free, true) => Phase::Free,
                (_, true) => Phase::Entered,
                (Phase::Entered, false) => return None,
                _ if ways_on(head.index()).iter().any(|link| is_zone[link.edge as usize]) => Phase::Through,
                _ => Phase::Free,
            };
            let (matched, _) = matcher(memory.matched, edge.0.into())?;
            let last =
                (times_turns || rules.restricts_u_turns || rules.is_barrier[head.index()]).then_some(edge);
            Some((Memory { last, phase, matched }.bits(), price))
        })
    }
}
