//! Random graphs, changes and options.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use sunward::Graph;
use sunward::graph::{Changes, Coordinates, Direction, Edge, EdgeId, Names, NodeId, Surface};

use crate::oracle::{Arc, Plain};
use crate::weights::Weight;

/// A graph's weights come from one such mix.
pub struct Mix<W>(Vec<W>);

impl<W: Weight> Mix<W> {
    pub fn draw(random: &mut Random) -> Self {
        let mut weights: Vec<W> = (1..=9).map(W::small).collect();
        weights.truncate(*[1, 2, 9].choose(random).unwrap());
        weights = weights.repeat(random.random_range(1..4));
        for magnitude in W::MAGNITUDES {
            weights.extend(std::iter::repeat_n(magnitude, *[0, 1, 1, 4].choose(random).unwrap()));
        }
        Self(weights)
    }

    pub fn weight(&self, random: &mut Random) -> W {
        *self.0.choose(random).unwrap()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// A multigraph.
    Tiny,
    /// Sparse, so that an index has many levels.
    Town,
    /// A ring with one or two hubs, a few chords and dead ends, where most sidetracks lead into loops.
    Wheel,
}

pub fn graph<W: Weight>(random: &mut Random, mix: &Mix<W>, shape: Shape) -> Graph<W> {
    let (count, mut pairs): (u32, Vec<_>);
    if shape == Shape::Wheel {
        let (hubs, ring) = (random.random_range(1..3), random.random_range(40..90));
        count = ring + 12;
        pairs = (0..ring).flat_map(|node| [(node, (node + 1) % ring), (ring + node % hubs, node)]).collect();
        pairs.extend((ring + hubs..count).map(|node| (random.random_range(0..node), node)));
        pairs.extend((0..4).map(|_| (random.random_range(0..count), random.random_range(0..count))));
        pairs.retain(|_| random.random_bool(0.95));
    } else if shape == Shape::Town {
        let width = random.random_range(2..12);
        count = random.random_range(60..240);
        pairs = (0..count)
            .flat_map(|node| [(node, (node + 1) % count), (node, (node + width) % count)])
            .collect();
        pairs.retain(|_| random.random_bool(0.85));
    } else {
        count = random.random_range(1..14);
        let edges = 0..random.random_range(0..=3 * count);
        pairs = edges.map(|_| (random.random_range(0..count), random.random_range(0..count))).collect();
    }
    let edge = |(from, to), weight| Edge { from: NodeId::new(from), to: NodeId::new(to), weight };
    let mut edges: Vec<_> = pairs.iter().map(|&pair| edge(pair, mix.weight(random))).collect();
    // A directed graph that is the same both ways round is prepared differently.
    let kind = random.random_range(0..3);
    for (index, &(from, to)) in pairs.iter().enumerate() {
        match kind {
            0 => edges.push(edge((to, from), edges[index].weight)),
            1 if random.random_bool(0.6) => edges.push(edge((to, from), mix.weight(random))),
            _ => {}
        }
    }
    let direction = if kind == 2 { Direction::Undirected } else { Direction::Directed };
    let graph = Graph::new(Names::numbered(0, count as usize).unwrap(), edges, direction).unwrap();
    if random.random_bool(0.7) {
        return graph;
    }
    let positions = (0..count).map(|_| [(); 2].map(|()| f64::from(random.random_range(0..9))));
    graph.with_coordinates(Coordinates::new(Surface::Plane, positions).unwrap()).unwrap()
}

/// Also says which nodes are closed. `busy` are edges that a change is likely to matter on.
pub fn changes<W: Weight>(
    random: &mut Random,
    mix: &Mix<W>,
    graph: &Graph<W>,
    busy: &[EdgeId],
) -> (Changes<W>, Vec<NodeId>) {
    let (mut changes, mut closed) = (graph.changes(), Vec::new());
    for _ in 0..*[0, 0, 1, 3].choose(random).filter(|_| !graph.edges().is_empty()).unwrap_or(&0) {
        let any = EdgeId::new(random.random_range(0..graph.edges().len() as u32));
        let edge = busy.choose(random).copied().filter(|_| random.random()).unwrap_or(any);
        let (original, raised) = (graph.edges()[edge.index()], mix.weight(random));
        match random.random_range(0..5) {
            0 => closed.push(changes.close_node(original.to).map(|_| original.to).unwrap()),
            1 => _ = changes.close_edge(edge).unwrap(),
            _ if raised >= original.weight => _ = changes.raise(edge, raised).unwrap(),
            _ => {}
        }
    }
    (changes, closed)
}

pub fn plain<W: Weight>(graph: &Graph<W>, changes: &Changes<W>) -> Plain<W::Wide> {
    let mut arcs = vec![Vec::new(); graph.node_count()];
    for (edge, &Edge { from, to, .. }) in graph.edges().iter().enumerate() {
        let Some(weight) = changes.weight(EdgeId::new(edge as u32)).map(W::widen) else { continue };
        arcs[from.index()].push(Arc { head: to.index(), edge, weight });
        if graph.direction() == Direction::Undirected && from != to {
            arcs[to.index()].push(Arc { head: from.index(), edge, weight });
        }
    }
    Plain(arcs)
}
