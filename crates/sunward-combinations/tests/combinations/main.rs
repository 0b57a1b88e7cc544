//! Every option of a graph query, drawn in combination, for each cost type and with weights of mixed magnitudes.
//!
//! `SUNWARD_ROUNDS=100` makes the run a hundred times as long.

mod conditions;
mod draw;
mod oracle;
mod sets;
mod turns;
mod weights;

use std::collections::HashSet;

use draw::Shape;
use oracle::Plain;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use sunward::graph::{Algorithm, GraphPath, NodeId, Route, Variety};
use sunward::{Error, Graph, Limits, Outcome, Reason};
use weights::Weight;

struct Question<'a, W: Weight> {
    plain: &'a Plain<W::Wide>,
    ends: [NodeId; 2],
    ceiling: Option<W>,
    is_limited: bool,
}

impl<W: Weight> Question<'_, W> {
    /// The path must join the ends by open edges, and cost what they do.
    fn check_path(&self, path: &GraphPath<W>, may_loop: bool) {
        assert_eq!([path.nodes[0], path.nodes[path.edges.len()]], self.ends);
        let sum = sum_along(self.plain, path, may_loop);
        assert!(W::agrees(sum, path.cost.widen()), "{path:?} sums to {sum:?}");
        assert!(self.ceiling.is_none_or(|ceiling| at_most::<W>(path.cost.widen(), ceiling.widen())));
    }

    /// Whether the ceiling may rule this cost out. One that only rounding separates from it may go either way.
    fn may_cut(&self, cost: W::Wide) -> bool {
        self.ceiling.is_some_and(|ceiling| cost > ceiling.widen() || is_rounded::<W>(cost, ceiling.widen()))
    }

    fn check_stop(&self, reason: Reason, lower_bound: Option<W>, next: Option<W::Wide>) {
        match reason {
            Reason::Cost => assert!(self.ceiling.is_some() && next.is_none_or(|cost| self.may_cut(cost))),
            _ => assert!(reason == Reason::Expansions && self.is_limited),
        }
        let holds = lower_bound.zip(next).is_none_or(|(bound, cost)| at_most::<W>(bound.widen(), cost));
        assert!(holds, "{lower_bound:?} is above {next:?}");
    }

    fn check_shortest(&self, result: Result<Outcome<GraphPath<W>, W>, Error>, least: Option<W::Wide>) {
        match result {
            Ok(Outcome::Found { answer, .. }) => {
                self.check_path(&answer, false);
                assert!(W::agrees(answer.cost.widen(), least.unwrap()), "{answer:?}, not {least:?}");
            }
            Ok(Outcome::Unreachable { .. }) => assert_eq!(least, None),
            Ok(Outcome::Stopped { reason, best, lower_bound, .. }) => {
                best.inspect(|path| self.check_path(path, false));
                self.check_stop(reason, lower_bound, least);
            }
            Err(error) => assert_eq!((error, least.map(W::narrow)), (Error::Overflow, Some(None))),
        }
    }

    fn check_listing(&self, route: Route<W>, kind: Listing, costs: &[W::Wide], k: usize) {
        let mut paths = match kind {
            Listing::Walks => route.walks(),
            Listing::Loopless { parallel_edges } => route.parallel_edges(parallel_edges).paths(),
        };
        let mut seen = HashSet::new();
        for cost in (0..k).map(|rank| costs.get(rank).copied()) {
            match paths.next() {
                Some(Ok(path)) => {
                    self.check_path(&path, kind == Listing::Walks);
                    assert!(W::agrees(path.cost.widen(), cost.unwrap()), "{path:?}, not one of {costs:?}");
                    let by_nodes = kind == Listing::Loopless { parallel_edges: false };
                    assert!(
                        seen.insert((path.nodes, (!by_nodes).then_some(path.edges))),
                        "a path came twice"
                    );
                }
                None => return assert!(cost.is_none_or(|cost| self.may_cut(cost)), "{cost:?} is missing"),
                Some(Err(Error::Stopped(reason))) => {
                    return self.check_stop(reason, Some(paths.lower_bound()), cost);
                }
                Some(Err(error)) => {
                    return assert_eq!((error, cost.map(W::narrow)), (Error::Overflow, Some(None)));
                }
            }
        }
    }

    fn check_alternatives(&self, route: Route<W>, random: &mut Random, least: Option<W::Wide>) {
        let (overlap, stretch) =
            (*[0.0, 0.6, 1.0].choose(random).unwrap(), *[1.0, 1.3, 1e30].choose(random).unwrap());
        let outcome = route.alternatives(Variety::new(4).max_overlap(overlap).max_stretch(stretch));
        let first = |routes: Vec<sunward::graph::Alternative<W>>| {
            for route in &routes {
                self.check_path(&route.path, false);
                assert!(route.overlap <= overlap && route.stretch <= stretch * (1.0 + 1e-6));
            }
            assert!(routes.is_sorted_by(|a, b| at_most::<W>(a.path.cost.widen(), b.path.cost.widen())));
            assert_eq!(
                HashSet::<_>::from_iter(routes.iter().map(|route| &route.path.nodes)).len(),
                routes.len()
            );
            routes[0].path.clone()
        };
        self.check_shortest(outcome.map(|outcome| outcome.map(first)), least);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Listing {
    Walks,
    Loopless { parallel_edges: bool },
}

/// The weight of a path's edges, which must be open and join its nodes.
fn sum_along<W: Weight>(plain: &Plain<W::Wide>, path: &GraphPath<W>, may_loop: bool) -> W::Wide {
    assert_eq!(path.nodes.len(), path.edges.len() + 1);
    assert!(may_loop || HashSet::<_>::from_iter(&path.nodes).len() == path.nodes.len(), "{path:?} loops");
    let steps = path.nodes.windows(2).zip(&path.edges).map(|(step, edge)| {
        let mut arcs = plain.0[step[0].index()].iter();
        arcs.find(|arc| (arc.head, arc.edge) == (step[1].index(), edge.index())).expect("an open edge").weight
    });
    steps.fold(W::Wide::default(), |sum, weight| sum + weight)
}

fn at_most<W: Weight>(a: W::Wide, b: W::Wide) -> bool {
    a <= b || W::agrees(a, b)
}

/// Whether two costs are of a float type, and as good as equal.
fn is_rounded<W: Weight>(a: W::Wide, b: W::Wide) -> bool {
    W::MAGNITUDES[1] < W::small(1) && a > W::Wide::default() && W::agrees(a, b)
}

fn ask<W: Weight>(random: &mut Random, mix: &draw::Mix<W>, graph: &Graph<W>, shape: Shape) {
    let nodes: Vec<_> = (0..graph.node_count() as u32).map(NodeId::new).collect();
    let ends @ [from, to] = [(); 2].map(|()| *nodes.choose(random).unwrap());
    let usual =
        graph.route(from, to).shortest().and_then(Outcome::found).map_or(Vec::new(), |path| path.edges);
    let (changes, closed) = draw::changes(random, mix, graph, &usual);
    let (plain, is_shut) = (draw::plain(graph, &changes), closed.contains(&from) || closed.contains(&to));

    let (kind, k) = match random.random_range(0..3) {
        0 => (Listing::Walks, 6),
        other => {
            (Listing::Loopless { parallel_edges: other == 1 }, if shape == Shape::Town { 4 } else { 20 })
        }
    };
    let costs = match kind {
        _ if is_shut => Vec::new(),
        Listing::Walks => plain.walks(from.index(), to.index(), k),
        Listing::Loopless { parallel_edges } => plain.loopless(from.index(), to.index(), k, parallel_edges),
    };
    let ceiling = match random.random_range(0..7) {
        0 => costs.choose(random).and_then(|&cost| W::narrow(cost)),
        1 => Some(W::small(random.random_range(0..20))),
        2 => W::MAGNITUDES.choose(random).copied(),
        3 => Some(W::HIGHEST),
        _ => None,
    };
    let expansions = random.random_bool(0.15).then(|| random.random_range(0..2 * nodes.len() as u64));
    let route = graph.route(from, to).changes(&changes);
    let route = route.limits(expansions.into_iter().fold(Limits::new(), Limits::expansions));
    let route = ceiling.into_iter().fold(route, Route::max_cost);

    let question = Question { plain: &plain, ends, ceiling, is_limited: expansions.is_some() };
    let least = costs.first().copied();
    let has_guide = graph.index_size().is_some() || graph.coordinates().is_some();
    let algorithms = [Algorithm::Auto, Algorithm::Bidirectional, Algorithm::Dijkstra, Algorithm::AStar];
    for algorithm in algorithms.into_iter().filter(|&algorithm| has_guide || algorithm != Algorithm::AStar) {
        question.check_shortest(route.clone().algorithm(algorithm).shortest(), least);
    }
    match (route.clone().cost(), route.clone().shortest()) {
        (Ok(Outcome::Found { answer, .. }), _) => assert!(W::agrees(answer.widen(), least.unwrap())),
        (Ok(Outcome::Stopped { reason, lower_bound, .. }), _) => {
            question.check_stop(reason, lower_bound, least)
        }
        (cost, path) => assert_eq!(cost.and_then(Outcome::found).err(), path.and_then(Outcome::found).err()),
    }
    let route = route.algorithm(*algorithms[..3].choose(random).unwrap());
    question.check_listing(route.clone(), kind, &costs, k);
    question.check_alternatives(route, random, least);

    // A large table is filled with vector instructions.
    let width = if graph.index_size().is_some() { *[5, 5, 33].choose(random).unwrap() } else { 5 };
    let targets: Vec<_> = (0..width).map(|_| *nodes.choose(random).unwrap()).collect();
    let distances = plain.distances(from.index());
    let row = targets.iter().map(|target| distances[target.index()].filter(|_| !closed.contains(&from)));
    match graph.matrix(vec![from; if width > 5 { width } else { 2 }], &targets).changes(&changes).solve() {
        Ok(matrix) => row.enumerate().for_each(|(column, cost)| match (matrix.get(1, column), cost) {
            (Some(cell), Some(cost)) => assert!(W::agrees(cell.widen(), cost)),
            (cell, cost) => assert!(cell.is_none() && cost.is_none()),
        }),
        Err(error) => {
            assert!(error == Error::Overflow && row.flatten().any(|cost| W::narrow(cost).is_none()))
        }
    }
}

fn agree_with_the_oracle<W: Weight>(rounds: u64) {
    let factor = std::env::var("SUNWARD_ROUNDS").map_or(1, |factor| factor.parse().unwrap());
    for seed in 0..rounds * factor {
        let mut random = Random::seed_from_u64(seed);
        let mix = draw::Mix::<W>::draw(&mut random);
        let shape = match seed % 16 {
            0 => Shape::Town,
            8 => Shape::Wheel,
            _ => Shape::Tiny,
        };
        let graph = draw::graph(&mut random, &mix, shape);
        let prepared = graph.prepare().unwrap();
        let weights: Vec<W> = graph.edges().iter().map(|_| mix.weight(&mut random)).collect();
        let reweighted = [&prepared, &graph][seed as usize / 16 % 2].with_weights(&weights).unwrap();
        assert!(reweighted.edges().iter().zip(weights).all(|(edge, weight)| edge.weight == weight));
        for graph in [prepared, graph, reweighted] {
            let ask_some = std::panic::AssertUnwindSafe(|| {
                (0..3).for_each(|_| ask(&mut random, &mix, &graph, shape));
                sets::ask(&mut random, &mix, &graph);
            });
            assert!(
                std::panic::catch_unwind(ask_some).is_ok(),
                "seed {seed}, index {:?}",
                graph.index_size()
            );
        }
    }
}

macro_rules! for_each_type {
    ($($name:ident: $cost:ty, $rounds:expr;)*) => {$(
        #[test]
        fn $name() {
            agree_with_the_oracle::<$cost>($rounds);
        }
    )*};
}

for_each_type! {
    with_f64: f64, 1000;
    with_f32: f32, 300;
    with_u64: u64, 300;
    with_u8: u8, 200;
    with_u16: u16, 60;
    with_u32: u32, 60;
    with_usize: usize, 60;
    with_i8: i8, 60;
    with_i16: i16, 60;
    with_i32: i32, 60;
    with_i64: i64, 60;
    with_isize: isize, 60;
}
