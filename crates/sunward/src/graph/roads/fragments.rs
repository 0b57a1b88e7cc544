//! Which roads belong to the main network.

use super::{RoadKind, RoadRules};
use crate::graph::adjacency::Adjacency;
use crate::graph::shapes::Shapes;
use crate::graph::{Direction, EdgeId, Graph};

/// A part of the map with this many edges or states is a network of its own, as on an island.
const LARGE: usize = 2000;
/// A map whose largest part has fewer states is mostly edge, and one-way roads that only enter or leave it still belong.
const SMALL: usize = 100;

/// Whether each of some parts is large, or the largest, and that one's size.
fn main_parts(members: impl Iterator<Item = u32>, count: usize) -> (Vec<bool>, usize) {
    let mut sizes = vec![0; count];
    members.for_each(|part| sizes[part as usize] += 1);
    let largest = sizes.iter().copied().max().unwrap_or(0);
    (sizes.into_iter().map(|size| size >= largest.clamp(1, LARGE)).collect(), largest)
}

/// By edge, whether it is local, or is joined to the main network only by local roads.
pub(super) fn zones(graph: &Graph<f64>, RoadRules { is_local, is_barrier, .. }: &RoadRules) -> Vec<bool> {
    if !is_local.contains(&true) {
        return is_local.clone();
    }
    let mut parents = Vec::from_iter(0..graph.node_count() as u32);
    let root = |parents: &mut [u32], mut node: u32| {
        while parents[node as usize] != node {
            parents[node as usize] = parents[parents[node as usize] as usize];
            node = parents[node as usize];
        }
        node
    };
    // A barrier joins nothing, so an edge to one belongs with its other end.
    let ends =
        graph.edges().iter().map(|edge| match [edge.from, edge.to].map(|end| is_barrier[end.index()]) {
            [true, _] => [edge.to.0; 2],
            [_, true] => [edge.from.0; 2],
            _ => [edge.from.0, edge.to.0],
        });
    for (ends, _) in ends.clone().zip(is_local).filter(|(_, is_local)| !**is_local) {
        let [a, b] = ends.map(|end| root(&mut parents, end));
        parents[a.max(b) as usize] = a.min(b);
    }
    let parts = Vec::from_iter(
        ends.zip(is_local).map(|(ends, &is_local)| (!is_local).then(|| root(&mut parents, ends[0]))),
    );
    let (is_main, _) = main_parts(parts.iter().flatten().copied(), graph.node_count());
    parts.into_iter().map(|part| part.is_none_or(|part| !is_main[part as usize])).collect()
}

/// Adds all that the marked nodes lead to.
fn flood(mut is_marked: Vec<bool>, links: &Adjacency<f64>) -> Vec<bool> {
    let mut stack = Vec::from_iter((0..is_marked.len() as u32).filter(|&node| is_marked[node as usize]));
    while let Some(node) = stack.pop() {
        let onward = links.of(node).iter().map(|link| link.node);
        stack.extend(onward.filter(|&next| !std::mem::replace(&mut is_marked[next as usize], true)));
    }
    is_marked
}

/// Marks as fragments the lines that, under the graph's rules, cannot be both reached from the main network and left for it.
pub(super) fn mark(graph: &Graph<f64>, shapes: &Shapes, kinds: &mut [RoadKind]) {
    let states = graph.states();
    let components = states.components(Direction::Directed);
    let (is_main, largest) = main_parts(components.iter().copied(), states.node_count());
    let is_main = Vec::from_iter(components.into_iter().map(|component| is_main[component as usize]));
    let (is_reached, leads_back) =
        (flood(is_main.clone(), states.forward().links), flood(is_main, states.backward().links));
    let mut uses = vec![[false; 2]; kinds.len()];
    for (transition, ends) in (0..).map(EdgeId).zip(states.edges()) {
        let [can_arrive, can_leave] = &mut uses[shapes.line_of(states.edge_at(transition))];
        *can_arrive |= is_reached[ends.from.index()];
        *can_leave |= ends.from.index() < graph.node_count() && leads_back[ends.to.index()];
    }
    for (kind, uses) in kinds.iter_mut().zip(uses).filter(|(kind, _)| **kind != RoadKind::Ferry) {
        let belongs = if largest < SMALL { uses.contains(&true) } else { uses == [true; 2] };
        *kind = if belongs { RoadKind::Connected } else { RoadKind::Fragment };
    }
}
