//! Queries whose ends are sets with offsets: `reach`, its DAG, and `route_between`.

use rand::Rng;
use rand::seq::IndexedRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use sunward::graph::{End, GraphPath, NodeId, PathCount, Reach};
use sunward::{Error, Graph, Limits, Outcome, Reason};

use crate::draw::{self, Mix};
use crate::oracle::{Arc, Plain};
use crate::weights::Weight;
use crate::{at_most, is_rounded, sum_along};

type Ends<W> = Vec<(NodeId, W)>;

fn draw_ends<W: Weight>(random: &mut Random, mix: &Mix<W>, graph: &Graph<W>) -> Ends<W> {
    let has_offsets = random.random();
    let end = |random: &mut Random| {
        let node = NodeId::new(random.random_range(0..graph.node_count() as u32));
        (node, if has_offsets { mix.weight(random) } else { W::ZERO })
    };
    (0..random.random_range(1..4)).map(|_| end(random)).collect()
}

fn as_ends<W: Weight>(ends: &Ends<W>) -> impl Iterator<Item = End<NodeId, W>> {
    ends.iter().map(|&(node, offset)| End::new(node, offset))
}

fn least<W: Weight>(costs: impl Iterator<Item = W::Wide>) -> Option<W::Wide> {
    costs.reduce(|a, b| if b < a { b } else { a })
}

fn offset_at<W: Weight>(ends: &Ends<W>, node: NodeId) -> W::Wide {
    least::<W>(ends.iter().filter(|end| end.0 == node).map(|end| end.1.widen())).expect("one of the ends")
}

/// The graph with one more node, which leads to each source.
fn rooted<W: Weight>(mut plain: Plain<W::Wide>, sources: &Ends<W>, closed: &[NodeId]) -> Plain<W::Wide> {
    let mut open: Vec<_> = sources.iter().map(|end| end.0).filter(|node| !closed.contains(node)).collect();
    open.sort();
    open.dedup();
    let arc = |node: NodeId| Arc { head: node.index(), edge: usize::MAX, weight: offset_at(sources, node) };
    plain.0.push(open.into_iter().map(arc).collect());
    plain
}

pub fn ask<W: Weight>(random: &mut Random, mix: &Mix<W>, graph: &Graph<W>) {
    let (changes, closed) = draw::changes(random, mix, graph, &[]);
    let (sources, count) = (draw_ends(random, mix, graph), graph.node_count());
    let (plain, is_backward) = (draw::plain(graph, &changes), random.random());
    let rooted =
        rooted(if is_backward { plain.reversed() } else { draw::plain(graph, &changes) }, &sources, &closed);
    let costs = &rooted.distances(count)[..count];

    let ceiling = costs.choose(random).filter(|_| random.random_bool(0.4)).and_then(|&cost| W::narrow(cost?));
    let expansions = random.random_bool(0.15).then(|| random.random_range(0..count as u64));
    let query = graph.reach(as_ends(&sources)).backward(is_backward).changes(&changes);
    let query = query.limits(expansions.into_iter().fold(Limits::new(), Limits::expansions));
    let check =
        |reach: &Reach<W>, bound, is_whole| check_reach(reach, &plain, &sources, costs, bound, is_whole);
    match ceiling.into_iter().fold(query, |query, ceiling| query.max_cost(ceiling)).solve() {
        Ok(Outcome::Found { answer, .. }) => {
            check(&answer, ceiling, true);
            if count < 20 && W::MAGNITUDES[1] == W::small(1) {
                check_dag(&answer, &rooted, costs);
            }
        }
        Ok(Outcome::Stopped { reason, best, lower_bound, .. }) => {
            assert!(reason == Reason::Expansions && expansions.is_some());
            best.inspect(|reach| check(reach, lower_bound, false));
        }
        other => {
            assert_eq!((other.err(), ceiling), (Some(Error::Overflow), None));
            assert!(costs.iter().flatten().any(|&cost| W::narrow(cost).is_none()));
        }
    }

    if !is_backward {
        let targets = draw_ends(random, mix, graph);
        let cheapest =
            least::<W>(targets.iter().filter_map(|end| Some(costs[end.0.index()]? + end.1.widen())));
        let check = |path: GraphPath<W>| {
            let offsets =
                offset_at(&sources, path.nodes[0]) + offset_at(&targets, path.nodes[path.edges.len()]);
            assert!(W::agrees(sum_along(&plain, &path, false) + offsets, path.cost.widen()));
            assert!(W::agrees(path.cost.widen(), cheapest.unwrap()));
        };
        let route = graph.route_between(as_ends(&sources), as_ends(&targets)).changes(&changes);
        match route.shortest().and_then(Outcome::found) {
            Ok(path) => check(path),
            Err(Error::Unreachable) => assert_eq!(cheapest, None),
            Err(error) => assert_eq!((error, cheapest.map(W::narrow)), (Error::Overflow, Some(None))),
        }
    }
}

/// It must hold all nodes up to `bound`, and no others. Unless it `is_whole`, it may lack some at the bound.
fn check_reach<W: Weight>(
    reach: &Reach<W>,
    plain: &Plain<W::Wide>,
    sources: &Ends<W>,
    costs: &[Option<W::Wide>],
    bound: Option<W>,
    is_whole: bool,
) {
    let (by_node, mut reached) = (reach.costs_by_node(W::HIGHEST), 0);
    for (node, &cost) in (0..).map(NodeId::new).zip(costs) {
        let Some(found) = reach.cost(node) else {
            let is_out = |(cost, bound): (W::Wide, W)| {
                cost > bound.widen()
                    || (!is_whole && cost == bound.widen())
                    || is_rounded::<W>(cost, bound.widen())
            };
            assert!(cost.is_none() || cost.zip(bound).is_some_and(is_out), "{node:?} is missing");
            assert!(
                reach.path(node).is_none()
                    && reach.source(node).is_none()
                    && by_node[node.index()] == W::HIGHEST
            );
            continue;
        };
        reached += 1;
        assert!(W::agrees(found.widen(), cost.unwrap()) && by_node[node.index()] == found);
        assert!(bound.is_none_or(|bound| at_most::<W>(found.widen(), bound.widen())));
        let (path, source) = (reach.path(node).unwrap(), reach.source(node).unwrap());
        let ends = if reach.is_backward() { [node, source] } else { [source, node] };
        assert_eq!([path.nodes[0], path.nodes[path.edges.len()]], ends);
        assert!(W::agrees(sum_along(plain, &path, false) + offset_at(sources, source), path.cost.widen()));
        assert_eq!(reach.parent(node).is_none(), node == source);
    }
    assert_eq!(reach.nodes().len(), reached);
    assert!(reach.nodes().is_sorted_by(|&a, &b| (reach.cost(a), a) < (reach.cost(b), b)));
}

/// Counts the shortest walks of each number of edges. One with more edges than there are nodes passes a cycle.
fn check_dag<W: Weight>(reach: &Reach<W>, rooted: &Plain<W::Wide>, costs: &[Option<W::Wide>]) {
    let root = costs.len();
    let cost = |node: usize| if node == root { Some(W::Wide::default()) } else { costs[node] };
    let is_tight = |tail: usize, arc: &Arc<W::Wide>| {
        tail != arc.head && cost(tail).is_some_and(|before| Some(before + arc.weight) == cost(arc.head))
    };
    let (mut walks, mut totals, mut is_endless) =
        (vec![0u128; root + 1], vec![0; root + 1], vec![false; root + 1]);
    walks[root] = 1;
    for length in 1..3 * root + 3 {
        let mut longer = vec![0u128; root + 1];
        for (tail, arcs) in rooted.0.iter().enumerate() {
            for arc in arcs.iter().filter(|arc| is_tight(tail, arc)) {
                longer[arc.head] = longer[arc.head].saturating_add(walks[tail]);
            }
        }
        walks = longer;
        for node in 0..root {
            totals[node] = walks[node].saturating_add(totals[node]);
            is_endless[node] |= length > root && walks[node] > 0;
        }
    }
    let dag = reach.dag();
    for &node in reach.nodes() {
        let count = if is_endless[node.index()] {
            PathCount::Endless
        } else {
            PathCount::Exact(totals[node.index()])
        };
        let own = reach.dag_to([node]).unwrap();
        assert_eq!([dag.count(node), own.count(node)], [count; 2]);
        assert!(own.edges().iter().all(|edge| dag.edges().contains(edge)));
    }
    let tight_edges = reach.nodes().iter().map(|node| {
        let is_kept =
            |arc: &&Arc<_>| is_tight(node.index(), arc) && reach.cost(NodeId::new(arc.head as u32)).is_some();
        rooted.0[node.index()].iter().filter(is_kept).count()
    });
    assert_eq!(dag.edges().len(), tight_edges.sum::<usize>());
}

#[test]
fn a_stopped_reach_holds_no_cost_that_overflows() {
    let graph = Graph::directed([(0, 1, 1u8), (1, 2, 1), (2, 3, 253)]).unwrap();
    let outcome = graph.reach([0]).limits(Limits::new().expansions(3)).solve().unwrap();
    let Outcome::Stopped { best: Some(reach), .. } = outcome else { panic!("{outcome:?}") };
    assert_eq!([2, 3].map(|node| reach.cost(NodeId::new(node))), [Some(2), None]);
}
