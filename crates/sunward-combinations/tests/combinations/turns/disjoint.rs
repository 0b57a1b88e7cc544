//! Disjoint paths under turn rules and between points on edges, against every set of loopless paths.

use std::collections::HashSet;

use rand::{Rng, SeedableRng};
use sunward::Cost;
use sunward::graph::{Disjoint, DisjointPaths, Route};

use super::oracle::{Place, Walk};
use super::{Case, Random, whole};
use crate::draw::Shape;

/// What a walk uses up: an edge, with 0, or the end of one beside a point; or an inner node.
fn units(walk: &Walk, ends: [Place; 2], kind: Disjoint) -> Vec<[usize; 3]> {
    let edges = walk.edges.iter().enumerate().map(|(step, &edge)| {
        let is_last = step + 1 == walk.edges.len() && walk.skipped[1] > 0;
        let is_part = is_last || (step == 0 && walk.skipped[0] > 0);
        if is_part { [edge, 1 + usize::from(is_last), walk.nodes[step]] } else { [edge, 0, 0] }
    });
    let nodes = walk
        .visited()
        .map(|at| walk.nodes[at])
        .filter(|&it| kind == Disjoint::Nodes && !ends.contains(&Place::Node(it)));
    edges.chain(nodes.map(|node| [node, 3, 0])).collect()
}

/// The most paths, up to `count` and within `budget`, and their least cost.
fn best(paths: &[(u64, Vec<[usize; 3]>)], count: usize, budget: u64) -> (usize, u64) {
    let sets =
        paths.iter().enumerate().filter(|(_, it)| count > 0 && it.0 <= budget).map(|(at, (cost, own))| {
            let apart = paths[at + 1..].iter().filter(|it| it.1.iter().all(|unit| !own.contains(unit)));
            let (more, rest) = best(&Vec::from_iter(apart.cloned()), count - 1, budget - cost);
            (more + 1, cost + rest)
        });
    sets.max_by_key(|&(count, cost)| (count, std::cmp::Reverse(cost))).unwrap_or((0, 0))
}

fn ask<W: Cost>(case: &Case<W>, random: &mut Random, ends: [Place; 2]) -> Option<usize> {
    let (kind, count) =
        ([Disjoint::Edges, Disjoint::Nodes][random.random_range(0..2)], random.random_range(1..5));
    let is_distinct = |units: &[[usize; 3]]| HashSet::<_>::from_iter(units).len() == units.len();
    let is_wanted = |walk: &Walk, is_whole| {
        case.ruled.passes_no_end(walk, ends, is_whole) && is_distinct(&units(walk, ends, kind))
    };
    let all = case.ruled.all(ends, is_wanted).filter(|all| all.len() < 100 && ends[0] != ends[1])?;
    let ceiling = random.random_bool(0.3).then(|| random.random_range(0..80));
    let expected = best(
        &Vec::from_iter(all.iter().map(|it| (it.cost, units(it, ends, kind)))),
        count,
        ceiling.unwrap_or(u64::MAX),
    );
    let route = ceiling.map(case.convert).into_iter().fold(case.route(random, ends), Route::max_cost);
    let Ok(DisjointPaths { paths, cost, cut, .. }) = route.disjoint(kind, count).unwrap().found() else {
        assert_eq!(expected.0, 0);
        return None;
    };
    let walks = Vec::from_iter(paths.iter().map(|path| case.checked(path, ends)));
    let used = Vec::from_iter(walks.iter().map(|walk| units(walk, ends, kind)));
    assert!(
        is_distinct(&Vec::from_iter(used.iter().flat_map(|own| HashSet::<_>::from_iter(own.clone())))),
        "{walks:?}"
    );
    assert!(
        walks.is_sorted_by_key(|walk| walk.cost)
            && walks.iter().map(|walk| walk.cost).sum::<u64>() == whole(cost)
    );
    if used.iter().all(|own| is_distinct(own)) {
        assert_eq!((walks.len(), whole(cost)), expected, "{walks:?}");
    } else {
        assert!(case.graph.has_turns() && (walks.len(), expected.1) >= (expected.0, whole(cost)));
    }
    assert!(
        cut.is_some() == (walks.len() < count)
            || (cut.is_none() && (ceiling.is_some() || case.graph.has_turns()))
    );
    if let Some(cut) = cut {
        assert_eq!(cut.nodes.len() + cut.edges.len(), walks.len());
        let mut changes = case.changes.clone();
        cut.nodes.iter().for_each(|&node| _ = changes.close_node(node).unwrap());
        cut.edges.iter().for_each(|&edge| _ = changes.close_edge(edge).unwrap());
        assert_eq!(
            case.route(random, ends).changes(&changes).cost().unwrap().found(),
            Err(sunward::Error::Unreachable)
        );
    }
    Some(walks.len())
}

#[test]
fn disjoint_paths_are_the_best_set() {
    let (rounds, mut pairs) =
        (std::env::var("SUNWARD_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap()), 0);
    for seed in 0..400 * rounds {
        println!("seed {seed}");
        let random = &mut Random::seed_from_u64(seed);
        let case = Case::draw(random, Shape::Tiny, |weight| weight);
        for _ in 0..4 {
            let from = case.place(random, None);
            let to = case.place(random, Some(from));
            pairs += usize::from(ask(&case, random, [from, to]) > Some(1));
        }
    }
    assert!(pairs > 50);
}
