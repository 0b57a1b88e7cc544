//! From a restriction's ways and nodes to the edges that it is about.

use sunward::graph::raw::Restriction;
use sunward::graph::{EdgeId, NodeId};

use super::extract::Relation;
use super::network::{Line, Network};
use super::survey::Reason;

/// The most sequences of edges that one relation may stand for.
const MOST_SEQUENCES: usize = 4096;
/// How many degrees a turn may be off the one that a restriction names.
const MOST_MISFIT: f64 = 80.0;

/// Edges from one node to another. `None` stands for a step against a one-way.
struct Passage {
    ends: [NodeId; 2],
    edges: Vec<Option<EdgeId>>,
}

impl Network {
    fn lines_of(&self, way: i64) -> Option<&[Line]> {
        let at = self.ways.binary_search_by_key(&way, |way| way.0).ok()?;
        Some(&self.lines[self.ways[at].1.clone()])
    }

    /// The sequences that a relation bans or commands.
    pub fn resolve(&self, relation: &Relation) -> Result<Vec<Restriction>, Reason> {
        let [from, to] = [&relation.from, &relation.to]
            .map(|ways| Vec::from_iter(ways.iter().filter_map(|&it| self.lines_of(it))));
        let via = relation.via_ways.iter().map(|&way| self.lines_of(way)).collect::<Option<Vec<_>>>();
        let via = via.filter(|_| !from.is_empty() && !to.is_empty()).ok_or(Reason::RestrictionOffRoads)?;
        let passages = match via.is_empty() {
            true => Vec::from_iter(
                self.points
                    .junction(relation.via_nodes[0])
                    .map(|node| Passage { ends: [node; 2], edges: Vec::new() }),
            ),
            false => via.iter().flat_map(|way| ends_of(way)).filter_map(|start| chain(&via, start)).collect(),
        };
        let (mut sequences, mut is_joined, mut is_unsplit) = (Vec::new(), false, false);
        for Passage { ends, edges } in &passages {
            let (firsts, lasts) = (touching(&from, ends[0], 1), touching(&to, ends[1], 0));
            is_joined |= !firsts.is_empty() && !lasts.is_empty();
            is_unsplit |= edges.is_empty() && (firsts.len() > from.len() || lasts.len() > to.len());
            if firsts.len() * lasts.len() + sequences.len() > MOST_SEQUENCES {
                return Err(Reason::RestrictionMalformed);
            }
            for (first, last) in firsts.iter().flat_map(|first| lasts.iter().map(move |last| (first, last))) {
                let steps = [first.0].into_iter().chain(edges.iter().copied()).chain([last.0]);
                let is_u_turn = edges.is_empty() && first.1 == last.0;
                sequences.extend(steps.collect::<Option<Vec<_>>>().map(|edges| (edges, is_u_turn)));
            }
        }
        // A way that is not split at the node can be followed on, or turned round on.
        let is_meant = |(_, is_u_turn): &(Vec<EdgeId>, bool)| *is_u_turn != (relation.angle == Some(0.0));
        if relation.from == relation.to && sequences.iter().any(is_meant) {
            sequences.retain(is_meant);
        } else if let Some(angle) = relation.angle.filter(|_| is_unsplit && !sequences.is_empty()) {
            // Only the name then says which of the way's halves is meant.
            let misfit = |edges: &[EdgeId]| {
                ((self.angle_between(edges[0], edges[1]) - angle + 180.0).rem_euclid(360.0) - 180.0).abs()
            };
            sequences.retain(|(edges, _)| misfit(edges) < MOST_MISFIT);
            is_joined = false;
        }
        match (sequences.is_empty(), is_joined) {
            (true, true) => Err(Reason::RestrictionOffRoads),
            (true, false) => Err(Reason::RestrictionMalformed),
            _ => Ok(sequences
                .into_iter()
                .map(|(edges, _)| Restriction { edges, is_only: relation.is_only })
                .collect()),
        }
    }
}

fn ends_of(way: &[Line]) -> [NodeId; 2] {
    [way[0].ends[0], way[way.len() - 1].ends[1]]
}

/// The edges of some ways whose tail (0) or head (1) is a node, each with the edge that leads the other way.
fn touching(ways: &[&[Line]], node: NodeId, end: usize) -> Vec<(Option<EdgeId>, Option<EdgeId>)> {
    let sides = ways.iter().copied().flatten().flat_map(|line| [(line, 0), (line, 1)]);
    sides
        .filter(|(line, side)| line.ends[end ^ side] == node)
        .map(|(line, side)| (line.edges[side], line.edges[1 - side]))
        .collect()
}

/// The passage from a node along all of some ways, which may be listed in any order.
fn chain(ways: &[&[Line]], start: NodeId) -> Option<Passage> {
    let (mut left, mut passage) = (ways.to_vec(), Passage { ends: [start; 2], edges: Vec::new() });
    while !left.is_empty() {
        let way = left.remove(left.iter().position(|way| ends_of(way).contains(&passage.ends[1]))?);
        let side = usize::from(ends_of(way)[0] != passage.ends[1]);
        for step in 0..way.len() {
            let line = way[if side == 0 { step } else { way.len() - 1 - step }];
            (line.ends[side] == passage.ends[1]).then_some(())?;
            passage.ends[1] = line.ends[1 - side];
            passage.edges.push(line.edges[side]);
        }
    }
    Some(passage)
}
