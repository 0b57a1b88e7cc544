//! New weights on a prepared graph, against the same weights with no index.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use sunward::graph::raw::{Adjacency, Parts};
use sunward::graph::{Direction, Edge, Names, NodeId};
use sunward::{Cancel, Cost, Error, Graph, Limits, Reason};

fn graph(pairs: impl IntoIterator<Item = (u32, u32)>, direction: Direction) -> Graph<u64> {
    let mut random = Random::seed_from_u64(1);
    let mut edges = Vec::new();
    for (from, to) in pairs {
        let (from, to, weight) = (NodeId::new(from), NodeId::new(to), random.random_range(10..100));
        edges.push(Edge { from, to, weight });
        if direction == Direction::Directed {
            edges.push(Edge { from: to, to: from, weight });
        }
    }
    let count = edges.iter().map(|edge| edge.from.max(edge.to).index() + 1).max().unwrap();
    Graph::new(Names::numbered(0, count).unwrap(), edges, direction).unwrap()
}

fn streets(side: u32, direction: Direction) -> Graph<u64> {
    let across = (0..side * side).filter(|node| node % side + 1 < side).map(|node| (node, node + 1));
    graph(across.chain((0..side * side - side).map(|node| (node, node + side))), direction)
}

fn weights<W>(graph: &Graph<u64>, mut weight: impl FnMut(u64, &mut Random) -> W) -> Vec<W> {
    let mut random = Random::seed_from_u64(2);
    graph.edges().iter().map(|edge| weight(edge.weight, &mut random)).collect()
}

fn traffic(weight: u64, random: &mut Random) -> u64 {
    weight * random.random_range(50..200) / 100
}

/// The graph as a file would give it back, after `edit`.
fn stored<W: Cost>(graph: &Graph<W>, edit: impl FnOnce(&mut Parts<W>)) -> Graph<W> {
    let copy =
        |links: &Adjacency<W>| Adjacency::checked(links.starts().to_vec(), links.all().to_vec()).unwrap();
    let parts = graph.index_parts().unwrap();
    let mut parts = Parts {
        ranks: parts.ranks.clone(),
        core_start: parts.core_start,
        forward: copy(&parts.forward),
        backward: parts.backward.as_ref().map(copy),
        shortcuts: parts.shortcuts.clone(),
        twins: parts.twins.clone(),
    };
    edit(&mut parts);
    let names = Names::numbered(0, graph.node_count()).unwrap();
    Graph::from_parts(names, graph.edges().to_vec(), graph.direction(), parts).unwrap()
}

fn exactly_reweighted<W: Cost>(prepared: &Graph<u64>, weights: &[W]) -> Graph<W> {
    let reweighted = stored(&prepared.with_weights(weights).unwrap(), |_| ());
    let (plain, mut random) = (reweighted.without_index(), Random::seed_from_u64(3));
    for _ in 0..40 {
        let [from, to] = [(); 2].map(|()| NodeId::new(random.random_range(0..plain.node_count() as u32)));
        let cost = |graph: &Graph<W>| Some(graph.route(from, to).shortest().ok()?.found().unwrap().cost);
        assert_eq!(cost(&reweighted), cost(&plain));
    }
    reweighted
}

fn ranks<W: Cost>(graph: &Graph<W>) -> &[u32] {
    &graph.index_parts().unwrap().ranks
}

#[test]
fn similar_weights_keep_the_order_and_about_the_size() {
    for direction in [Direction::Directed, Direction::Undirected] {
        let prepared = stored(&streets(30, direction).prepare().unwrap(), |_| ());
        let weights = weights(&prepared, traffic);
        let reweighted = exactly_reweighted(&prepared, &weights);
        assert_eq!(ranks(&reweighted), ranks(&prepared));
        let shortcuts = |graph: &Graph<u64>| graph.index_size().unwrap().shortcuts;
        assert!(shortcuts(&reweighted) < 2 * shortcuts(&reweighted.prepare().unwrap()));
        let again = prepared.with_weights(&weights).unwrap();
        assert_eq!(format!("{:?}", again.index_parts()), format!("{:?}", reweighted.index_parts()));
    }
}

#[test]
fn any_weights_of_any_type_are_exact() {
    for direction in [Direction::Directed, Direction::Undirected] {
        let prepared = streets(24, direction).prepare().unwrap();
        let halved = exactly_reweighted(&prepared, &weights(&prepared, |weight, _| weight as f32 / 2.0));
        assert!(halved.index_parts().unwrap().backward.is_none());
        exactly_reweighted(&prepared, &weights(&prepared, |_, _| 0));
        exactly_reweighted(&prepared, &weights(&prepared, |_, _| 1));
        exactly_reweighted(&prepared, &weights(&prepared, |_, random| random.random_range(0..2)));
        exactly_reweighted(&prepared, &weights(&prepared, |_, random| 1u64 << random.random_range(0..64)));
        exactly_reweighted(
            &prepared,
            &weights(&prepared, |_, random| [0, 9, 40, u8::MAX][random.random_range(0..4)]),
        );
    }
}

#[test]
fn hubs_and_cores_are_reweighted_in_bounded_work() {
    let wheel = graph((1..20_000).flat_map(|rim| [(0, rim), (rim, rim + 1)]), Direction::Directed);
    let mut random = Random::seed_from_u64(4);
    let tangle = (0..20_000).map(|edge| (edge % 400, random.random_range(0..400)));
    let tangle = graph(tangle.chain((399..600).map(|node| (node, node + 1))), Direction::Directed);
    let [wheel, tangle] = [wheel, tangle].map(|graph| graph.prepare().unwrap());
    let with_core =
        stored(&streets(20, Direction::Directed).prepare().unwrap(), |parts| parts.core_start = 300);
    for prepared in [wheel, tangle, with_core] {
        let size = exactly_reweighted(&prepared, &weights(&prepared, traffic)).index_size().unwrap();
        assert!(size.shortcuts < 200_000);
    }
}

#[test]
fn an_unfit_order_is_given_up() {
    let star = graph((1..3000).map(|leaf| (0, leaf)), Direction::Undirected).prepare().unwrap();
    let hub_first = stored(&star, |parts| parts.ranks = (0..3000).collect());
    let one_rank = stored(&star, |parts| parts.ranks.fill(0));
    for prepared in [hub_first, one_rank] {
        let reweighted = exactly_reweighted(&prepared, &weights(&prepared, traffic));
        assert_eq!(reweighted.index_size().unwrap().shortcuts, 0);
    }
}

#[test]
fn limits_stop_it() {
    let (prepared, cancel) = (streets(20, Direction::Directed).prepare().unwrap(), Cancel::new());
    cancel.cancel();
    let weights = weights(&prepared, traffic);
    for (limits, reason) in [
        (Limits::new().cancel(&cancel), Some(Reason::Cancelled)),
        (Limits::new().time(std::time::Duration::ZERO), Some(Reason::Time)),
        (Limits::new().memory(20_000), Some(Reason::Memory)),
        (Limits::new().expansions(399), Some(Reason::Expansions)),
        (Limits::new().expansions(400).memory(2 << 20), None),
    ] {
        assert_eq!(prepared.with_weights_within(&weights, limits).err(), reason.map(Error::Stopped));
    }
}
