//! Limits, fronts, waypoints and disjoint paths, with weights and columns of mixed magnitudes.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use sunward::graph::{Disjoint, NodeId};
use sunward::{Error, Graph, Outcome};

use crate::draw::{self, Mix, Shape};
use crate::oracle::Plain;
use crate::weights::Weight;
use crate::{Random, at_most, sum_along};

struct Way<C> {
    cost: C,
    total: f64,
    nodes: Vec<usize>,
    edges: Vec<usize>,
}

/// Every loopless path. `None` if they are too many.
fn every_way<W: Weight>(
    plain: &Plain<W::Wide>,
    column: &[f64],
    [from, to]: [usize; 2],
) -> Option<Vec<Way<W::Wide>>> {
    let (mut open, mut found) =
        (vec![Way { cost: W::Wide::default(), total: 0.0, nodes: vec![from], edges: vec![] }], Vec::new());
    for _ in 0..2000 {
        let Some(way) = open.pop() else { return Some(found) };
        let at = way.nodes[way.edges.len()];
        open.extend(plain.0[at].iter().filter(|arc| at != to && !way.nodes.contains(&arc.head)).map(|arc| {
            Way {
                cost: way.cost + arc.weight,
                total: way.total + column[arc.edge],
                nodes: [&way.nodes[..], &[arc.head]].concat(),
                edges: [&way.edges[..], &[arc.edge]].concat(),
            }
        }));
        found.extend((at == to).then_some(way));
    }
    None
}

fn least<W: Weight>(costs: impl Iterator<Item = W::Wide>) -> Option<W::Wide> {
    costs.reduce(|a, b| if b < a { b } else { a })
}

/// The answer must lie between two costs, of which `None` is no path.
fn check_cost<W: Weight>(result: Result<Outcome<W, W>, Error>, [low, high]: [Option<W::Wide>; 2]) {
    match result.and_then(Outcome::found) {
        Ok(cost) => assert!(
            at_most::<W>(low.unwrap(), cost.widen()) && high.is_none_or(|it| at_most::<W>(cost.widen(), it))
        ),
        Err(Error::Unreachable) => assert_eq!(high, None),
        Err(error) => assert!(error == Error::Overflow && high.and_then(W::narrow).is_none()),
    }
}

fn ask<W: Weight>(random: &mut Random, mix: &Mix<W>, graph: &Graph<W>, column: &[f64]) -> Option<()> {
    let [from, via, to] = [(); 3].map(|()| NodeId::new(random.random_range(0..graph.node_count() as u32)));
    let (changes, closed) = draw::changes(random, mix, graph, &[]);
    let plain = Some(draw::plain(graph, &changes))
        .filter(|_| [from, via, to].iter().all(|it| !closed.contains(it)))?;
    let (ways, route) = (
        every_way::<W>(&plain, column, [from.index(), to.index()])?,
        graph.route(from, to).changes(&changes),
    );

    let legs = plain.distances(from.index())[via.index()].zip(plain.distances(via.index())[to.index()]);
    for route in [route.clone(), route.clone().limit("hops", 99)] {
        check_cost(route.via(via).cost(), [legs.map(|(a, b)| a + b); 2]);
    }

    let most = ways.choose(random).map_or(1.0, |way| way.total) * [1.0, 1.0, 0.5].choose(random).unwrap();
    let within = |most: f64| ways.iter().filter(move |way| way.total <= most).map(|way| way.cost);
    let mut range = [most * (1.0 + 1e-12), most].map(|most| Vec::from_iter(within(most)));
    range.iter_mut().for_each(|costs| costs.sort_by(|a, b| a.partial_cmp(b).unwrap()));
    check_cost(route.clone().limit("risk", most).cost(), range.each_ref().map(|it| it.first().copied()));
    let mut paths = route.clone().limit("risk", most).parallel_edges(true).paths();
    for rank in 0..8 {
        let next = paths
            .next()
            .unwrap_or(Err(Error::Unreachable))
            .inspect(|path| _ = sum_along(&plain, path, false));
        let (is_last, outcome) = (
            next.is_err(),
            next.map(|it| Outcome::answered(it.cost, sunward::Guarantee::Optimal, Default::default())),
        );
        check_cost(outcome, range.each_ref().map(|it| it.get(rank).copied()));
        if is_last {
            break;
        }
    }

    if let Ok(front) = route.clone().pareto("risk").collect::<Result<Vec<_>, _>>() {
        let points = Vec::from_iter(
            front.iter().map(|it| (sum_along(&plain, it, false), graph.total(it, "risk").unwrap().to_f64())),
        );
        assert!(
            front.windows(2).all(|it| it[0].cost < it[1].cost) && points.is_sorted_by(|a, b| a.1 > b.1),
            "{points:?}"
        );
        let is_matched = |way: &Way<_>| {
            points.iter().any(|it| at_most::<W>(it.0, way.cost) && at_most::<f64>(it.1, way.total))
        };
        assert!(ways.iter().all(is_matched), "{points:?}");
    } else {
        assert!(ways.iter().any(|way| W::narrow(way.cost).is_none()));
    }

    let kind = *[Disjoint::Edges, Disjoint::Nodes].choose(random).unwrap();
    let are_apart = |a: &Way<_>, b: &Way<_>| {
        let inner = a.nodes.iter().skip(1).take(a.edges.len().saturating_sub(1));
        a.edges.iter().all(|it| !b.edges.contains(it))
            && (kind == Disjoint::Edges || inner.clone().all(|it| !b.nodes.contains(it)))
    };
    let pairs = ways
        .iter()
        .flat_map(|a| ways.iter().filter(|b| from != to && are_apart(a, b)).map(|b| a.cost + b.cost));
    let expected = least::<W>(pairs).or(least::<W>(ways.iter().map(|way| way.cost)));
    check_cost(route.disjoint(kind, 2).map(|outcome| outcome.map(|set| set.cost)), [expected; 2]);
    Some(())
}

fn run<W: Weight>(rounds: u64) {
    let factor = std::env::var("SUNWARD_ROUNDS").map_or(1, |factor| factor.parse().unwrap());
    for seed in 0..rounds * factor {
        println!("seed {seed}");
        let random = &mut Random::seed_from_u64(seed);
        let (mix, amounts) = (Mix::<W>::draw(random), Mix::<f64>::draw(random));
        let graph = draw::graph(random, &mix, Shape::Tiny);
        let column = Vec::from_iter(graph.edges().iter().map(|_| amounts.weight(random) / 10.0));
        let graph = graph.with_column("risk", column.clone()).unwrap();
        for graph in [graph.prepare().unwrap(), graph] {
            (0..2).for_each(|_| _ = ask(random, &mix, &graph, &column));
        }
    }
}

#[test]
fn conditions_with_floats() {
    run::<f64>(300);
    run::<f32>(100);
}

#[test]
fn conditions_with_integers() {
    run::<u64>(150);
    run::<u8>(150);
}
