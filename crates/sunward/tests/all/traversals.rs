//! Everything reachable, at once and lazily.

use std::collections::VecDeque;

use proptest::prelude::*;
use sunward::graph::NodeId;
use sunward::search::{self, Order};
use sunward::{Error, Limits, Outcome, Query, Reason, problem};

use crate::reference::{Case, cases, seeded};

/// Each node's least cost from any start.
fn costs_from(case: &Case, starts: &[u32]) -> Vec<Option<u64>> {
    let edges = case.edges.iter().map(|&(from, to, weight)| (to, from, weight)).collect();
    let reversed = Case { edges, ..case.clone() };
    let all = Vec::from_iter(starts.iter().map(|&to| Case { to, ..reversed.clone() }.distances()));
    (0..case.nodes as usize).map(|node| all.iter().filter_map(|costs| costs[node]).min()).collect()
}

/// A node, its depth and its parent.
type Seen = (u32, u32, Option<u32>);

fn preorder(links: &[Vec<(u32, u64)>], (node, depth, parent): Seen, order: &mut Vec<Seen>) {
    if order.iter().all(|seen| seen.0 != node) {
        order.push((node, depth, parent));
        links[node as usize].iter().for_each(|link| preorder(links, (link.0, depth + 1, Some(node)), order));
    }
}

proptest! {
    #![proptest_config(seeded(800))]

    #[test]
    fn reach_has_just_the_cheapest_states(
        case in cases(25, 3),
        more in prop::collection::vec(0..25u32, 0..3),
        ceiling_at in prop::option::of(0..25usize),
        has_goal: bool,
        most in prop::option::of(0..25u64),
    ) {
        let starts = Vec::from_iter([case.from].into_iter().chain(more.iter().map(|start| start % case.nodes)));
        let (graph, costs) = (case.graph(), costs_from(&case, &starts));
        let ceiling = ceiling_at.and_then(|at| costs[at % costs.len()]);
        let query = Query::new(&graph, NodeId::new(case.from), |node| has_goal && node.index() == case.to as usize)
            .also_from(starts.iter().copied().map(NodeId::new))
            .limits(most.into_iter().fold(Limits::new(), Limits::expansions));
        let outcome = search::reach(ceiling.into_iter().fold(query, Query::max_cost)).unwrap();
        let is_stopped = matches!(outcome, Outcome::Stopped { reason: Reason::Expansions, .. });
        let reach = outcome.best_effort().unwrap();

        let listed = Vec::from_iter(reach.iter().map(|visit| visit.cost));
        prop_assert!(listed.is_sorted());
        let is_whole = !is_stopped && reach.goal().is_none();
        let mut count = 0;
        for (node, cost) in (0..case.nodes).map(NodeId::new).zip(costs) {
            let cost = cost.filter(|&cost| ceiling.is_none_or(|ceiling| cost <= ceiling));
            let Some(path) = reach.path(&node) else {
                prop_assert!(cost.is_none() || (!is_whole && cost >= listed.last().copied()));
                prop_assert_eq!((reach.cost(&node), reach.parent(&node)), (None, None));
                continue;
            };
            let ends = Case { from: path.nodes[0].index() as u32, to: node.index() as u32, ..case.clone() };
            prop_assert!(starts.contains(&ends.from));
            prop_assert_eq!([Some(ends.walk(&path)), Some(path.cost), reach.cost(&node)], [cost; 3]);
            prop_assert_eq!(reach.parent(&node), path.nodes.iter().nth_back(1));
            count += 1;
        }
        prop_assert_eq!(reach.len(), count);
    }

    #[test]
    fn iterators_follow_the_textbook_orders(case in cases(25, 3), other in 0..25u32) {
        let (links, starts) = (case.links(), [case.from, other % case.nodes]);
        let neighbours = |&node: &u32| links[node as usize].iter().map(|link| link.0);
        let seen = |visit: Result<search::Visit<u32, u32>, Error>| visit.map(|it| (it.state, it.cost, it.parent)).unwrap();

        let mut expected = Vec::new();
        starts.iter().for_each(|&start| preorder(&links, (start, 0, None), &mut expected));
        prop_assert_eq!(&Vec::from_iter(search::dfs_reach(starts, neighbours).map(seen)), &expected);
        let query = Query::everywhere(problem::from_fn(|node| neighbours(node).map(|next| (next, 1))), starts[0]);
        let general = search::visits(query.also_from([starts[1], starts[0]]), Order::DepthFirst).unwrap();
        prop_assert_eq!(&Vec::from_iter(general.map(seen)), &expected);
        let boxed = search::dfs_reach(starts.map(Box::new), |node| neighbours(node).map(Box::new));
        prop_assert!(boxed.map(|visit| *visit.unwrap().state).eq(expected.iter().map(|seen| seen.0)));

        let (mut queue, mut expected) = (VecDeque::from(starts.map(|start| (start, 0, None))), Vec::<Seen>::new());
        while let Some((node, depth, parent)) = queue.pop_front() {
            if expected.iter().all(|seen| seen.0 != node) {
                expected.push((node, depth, parent));
                queue.extend(neighbours(&node).map(|next| (next, depth + 1, Some(node))));
            }
        }
        prop_assert_eq!(Vec::from_iter(search::bfs_reach(starts, neighbours).map(seen)), expected);

        let hops = Case { edges: case.edges.iter().map(|&(from, to, _)| (from, to, 1)).collect(), ..case.clone() };
        let path = sunward::bfs(case.from, neighbours, |&node| node == case.to).unwrap().found().ok();
        prop_assert_eq!(path.as_ref().map(|path| u64::from(path.cost)), hops.distance());
        prop_assert!(path.is_none_or(|path| path.nodes.windows(2).all(|step| neighbours(&step[0]).any(|it| it == step[1]))));

        let (mut costs, mut last) = (vec![None; links.len()], 0);
        for visit in search::dijkstra_reach(starts, |&node| links[node as usize].iter().copied()).map(Result::unwrap) {
            prop_assert!(costs[visit.state as usize].replace(visit.cost).is_none() && visit.cost >= last);
            last = visit.cost;
        }
        prop_assert_eq!(costs, costs_from(&case, &starts));
    }
}

#[test]
fn iterators_are_lazy_and_end_with_their_error() {
    let mut listed = 0;
    let count_up = |&n: &u32| {
        listed += 1;
        [n + 1]
    };
    assert_eq!(search::bfs_reach([0], count_up).take(3).count(), 3);
    assert_eq!(listed, 2);

    assert_eq!(search::dijkstra_reach([0], |&n| [(n + 1, 100u8)]).nth(9), Some(Err(Error::Overflow)));
    let query = || Query::everywhere(problem::from_fn(|&n: &u32| [(n + 1, 1)]), 0);
    let mut visits = search::visits(query().limits(Limits::new().expansions(2)), Order::DepthFirst).unwrap();
    assert_eq!((visits.nth(9), visits.next()), (Some(Err(Error::Stopped(Reason::Expansions))), None));
    assert!(matches!(search::visits(query().max_cost(3), Order::BreadthFirst), Err(Error::Invalid(_))));
    assert!(search::dijkstra_all([], |&n: &u32| [(n, 1)]).unwrap().is_empty());
}

#[test]
fn an_overflow_is_an_error_only_if_it_loses_a_state() {
    let edges = [(0, 1, 100u8), (1, 3, 200), (0, 2, 150), (2, 3, 1)];
    let over = |count| {
        let edges = &edges[..count];
        search::dijkstra_all([0], |&node| {
            edges.iter().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2))
        })
    };
    assert_eq!(over(4).unwrap().cost(&3), Some(151));
    assert_eq!(over(3).err(), Some(Error::Overflow));

    // Breadth-first, the way that overflows is the one that is promised.
    let moves = problem::from_fn(|&node| {
        edges.iter().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2))
    });
    let mut visits = search::visits(Query::everywhere(moves, 0), Order::BreadthFirst).unwrap();
    assert_eq!(visits.nth(3), Some(Err(Error::Overflow)));
}

/// Large enough for the table to grow many times, and for every part of the queue.
#[test]
fn large_searches_agree_with_the_graph_search() {
    let mix = |n: u64| n.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 20;
    for (least, spread) in [(1, 9), (0, 3), (1, 5_000), (1 << 40, 1 << 42)] {
        let edges = crate::reference::lattice(220)
            .zip(0..)
            .map(|((from, to, _), n)| (from, to, least + mix(n) % spread));
        let case = Case { nodes: 220 * 220, edges: edges.collect(), undirected: true, from: 777, to: 0 };
        let (links, expected) =
            (case.links(), case.graph().reach([NodeId::new(777)]).solve().unwrap().found().unwrap());
        let integers = search::dijkstra_all([777], |&node| links[node as usize].iter().copied()).unwrap();
        let as_boxed_floats = |&(next, cost): &(u32, u64)| (Box::new(next), cost as f64);
        let floats =
            search::dijkstra_all([Box::new(777)], |node| links[**node as usize].iter().map(as_boxed_floats));
        let floats = floats.unwrap();
        for node in 0..case.nodes {
            let cost = expected.cost(NodeId::new(node));
            assert_eq!(
                (integers.cost(&node), floats.cost(&Box::new(node)).map(|cost| cost as u64)),
                (cost, cost)
            );
        }
    }
}
