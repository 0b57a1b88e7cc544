//! Paths are true chains of successors, even when equal states carry different data; and so are partial ones.

use std::hash::{Hash, Hasher};

use proptest::prelude::*;
use sunward::search::{self, Searcher, Strategy};
use sunward::{Event, Limits, Outcome, Path, Query, problem};

use crate::reference::{cases, seeded};

/// Equal by node. The rest sums up the whole way there.
#[derive(Clone, Debug)]
struct Tagged {
    node: u32,
    history: u64,
    cost: u64,
}

impl PartialEq for Tagged {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl Eq for Tagged {}

impl Hash for Tagged {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.node.hash(hasher);
    }
}

fn after(state: &Tagged, node: u32, step: u64) -> Tagged {
    let history =
        (state.history ^ u64::from(node) ^ step << 8).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(17);
    Tagged { node, history, cost: state.cost + step }
}

fn is_chain(path: &Path<Tagged, u64>) -> bool {
    let follows = |[a, b]: &[Tagged; 2]| after(a, b.node, b.cost - a.cost).history == b.history;
    path.nodes[0].history == 1
        && path.nodes.array_windows().all(follows)
        && (path.nodes[path.edges.len()].cost, path.nodes.len()) == (path.cost, path.edges.len() + 1)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_search_gives_true_chains(
        case in cases(25, 4),
        shares in prop::collection::vec(0..=4u64, 25),
        most in prop_oneof![0..20u64, Just(3_000)],
        has_ceiling: bool,
    ) {
        let (links, distances) = (case.links(), case.distances());
        let estimate = |state: &Tagged| distances[state.node as usize].map(|it| it * shares[state.node as usize] / 4);
        let space = problem::from_fn(|state: &Tagged| {
            Vec::from_iter(links[state.node as usize].iter().map(|&(next, step)| (after(state, next, step), step)))
        });
        let least_opened = std::cell::Cell::new(None::<u64>);
        let query = || {
            least_opened.set(None);
            let query = Query::new(&space, Tagged { node: case.from, history: 1, cost: 0 }, |it| it.node == case.to);
            let query = query.heuristic(estimate).limits(Limits::new().expansions(most)).observer(|event| {
                if let Event::Opened { estimate, .. } = event {
                    least_opened.set(least_opened.get().into_iter().chain([estimate]).min());
                }
            });
            case.distance().filter(|_| has_ceiling).into_iter().fold(query, Query::max_cost)
        };
        let check = |outcome: Outcome<Path<Tagged, u64>, u64>, is_guided: bool| {
            if let Outcome::Stopped { best: None, partial, .. } = &outcome {
                let reached = partial.as_ref().and_then(|path| estimate(path.nodes.last()?));
                assert_eq!(reached, least_opened.get().filter(|_| is_guided));
            }
            assert!(outcome.best_effort().is_none_or(|path| is_chain(&path)));
        };
        for strategy in [Strategy::AStar, Strategy::Weighted(3.0), Strategy::Greedy] {
            check(Searcher::new().strategy(strategy).search(query()).unwrap(), true);
        }
        for strategy in [Strategy::Dijkstra, Strategy::BreadthFirst, Strategy::DepthFirst] {
            check(Searcher::new().strategy(strategy).search(query()).unwrap(), false);
        }
        search::anytime(query(), 4.0).unwrap().for_each(|outcome| check(outcome.unwrap(), true));
        check(search::beam(query(), 3).unwrap(), true);
        check(search::ida_star(query()).unwrap(), true);
    }
}

#[test]
fn reopened_states_survive_the_tables_growth() {
    // Every other state is first reached the dear way, and reopened.
    let moves = |&n: &u32| if n % 2 == 0 { vec![(n + 2, 3), (n + 1, 1)] } else { vec![(n + 1, 1)] };
    let query = Query::between(problem::from_fn(moves), 0, 2_000)
        .heuristic(|&n| if n % 2 == 1 && n < 1_990 { 3 } else { 0 });
    let mut searcher = Searcher::new();
    let outcome = searcher.search(query).unwrap();
    assert!(outcome.stats().expanded > 2_500);
    assert_eq!((outcome.found().unwrap().cost, searcher.states_held()), (2_000, 2_001));
}

#[test]
fn a_paused_run_and_a_search_from_both_ends_have_partial_paths() {
    let steps = |&x: &i32| [(x - 1, 1), (x + 1, 1)];
    let query =
        || Query::between(problem::from_fn(steps).backwards(steps), 0, 100).heuristic(|&x| (100 - x).abs());
    let mut run = Searcher::new().start(query()).unwrap();
    assert_eq!((run.step(2), run.partial().map(|path| path.nodes)), (Ok(None), Some(vec![0, 1, 2])));
    let outcome =
        search::bidirectional(query().limits(Limits::new().expansions(9)), |&x: &i32| x.abs()).unwrap();
    assert!(
        outcome.best_effort().is_some_and(|path| path.cost > 0 && path.nodes.into_iter().eq(0..=path.cost))
    );
}
