//! Waypoints, limits, fronts and tests on prefixes, against a list of all walks.

use std::collections::HashSet;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use sunward::graph::{GraphPath, Route, Total};
use sunward::{Cost, Error, Limits, Outcome, Reason};

use super::oracle::{Place, Walk};
use super::{Case, Random, walk_of, whole};
use crate::draw::Shape;

const COLUMNS: [&str; 3] = ["toll", "risk", "hops"];

struct Question<'a, W: Cost> {
    case: &'a Case<W>,
    /// By edge, multiples of 4. The first is a column of integers, and the second of floats.
    amounts: &'a [Vec<u64>; 2],
    ends: [Place; 2],
    waypoints: Vec<Place>,
    /// By column.
    limits: [Option<u64>; 3],
    ceiling: Option<u64>,
}

impl<W: Cost> Question<'_, W> {
    fn total(&self, walk: &Walk, column: usize) -> u64 {
        let quarters = |step: usize| {
            4 - walk.skipped[0] * u64::from(step == 0)
                - walk.skipped[1] * u64::from(step + 1 == walk.edges.len())
        };
        let amount = |(step, &edge): (usize, &usize)| {
            self.amounts.get(column).map_or(1, |it| it[edge] / 4 * quarters(step))
        };
        walk.edges.iter().enumerate().map(amount).sum()
    }

    fn fits(&self, walk: &Walk) -> bool {
        (0..3).all(|column| self.limits[column].is_none_or(|most| self.total(walk, column) <= most))
            && self.ceiling.is_none_or(|most| walk.cost <= most)
    }

    /// For each waypoint that the walk passes, the position of the node at or after it.
    fn passed(&self, walk: &Walk) -> Vec<usize> {
        let mut passed = Vec::new();
        for at in 0..walk.nodes.len() {
            let mut share = if at == 1 { walk.skipped[0] } else { 0 };
            while let Some(&Place::Point(edge, quarters)) =
                self.waypoints.get(passed.len()).filter(|_| at > 0)
            {
                let own =
                    if self.case.ruled.tails[edge] == walk.nodes[at - 1] { quarters } else { 4 - quarters };
                let last = if at == walk.edges.len() { 4 - walk.skipped[1] } else { 4 };
                if edge != walk.edges[at - 1] || !(share..=last).contains(&own) {
                    break;
                }
                share = own;
                passed.push(at);
            }
            while walk.visited().contains(&at)
                && self.waypoints.get(passed.len()) == Some(&Place::Node(walk.nodes[at]))
            {
                passed.push(at);
            }
        }
        passed
    }

    fn route(&self, random: &mut Random) -> Route<W> {
        let route = self
            .case
            .route(random, self.ends)
            .algorithm(*[Default::default(), sunward::graph::Algorithm::Dijkstra].choose(random).unwrap());
        let route = self.waypoints.iter().fold(route, |route, &place| route.via(self.case.location(place)));
        let limits = COLUMNS.into_iter().zip(self.limits).filter_map(|(column, most)| Some((column, most?)));
        let route = limits.fold(route, |route, (column, most)| route.limit(column, most));
        self.ceiling.map(self.case.convert).into_iter().fold(route, Route::max_cost)
    }

    fn checked(&self, path: &GraphPath<W>) -> Walk {
        let walk = self.case.checked(path, self.ends);
        assert!(self.fits(&walk) && self.passed(&walk).len() == self.waypoints.len(), "{walk:?}");
        for (number, column) in COLUMNS.into_iter().enumerate() {
            assert_eq!(
                self.case.graph.total(path, column).map(Total::to_f64),
                Ok(self.total(&walk, number) as f64)
            );
        }
        walk
    }

    /// In the order given. Under a ceiling, an empty listing may say that it was stopped.
    fn listed(&self, paths: impl Iterator<Item = Result<GraphPath<W>, Error>>) -> Vec<Walk> {
        let paths = paths.filter(|it| self.ceiling.is_none() || *it != Err(Error::Stopped(Reason::Cost)));
        let walks = Vec::from_iter(paths.take(4000).map(|path| self.checked(&path.unwrap())));
        assert!(walks.is_sorted_by_key(|walk| walk.cost));
        walks
    }

    fn sorted(&self, paths: impl Iterator<Item = Result<GraphPath<W>, Error>>) -> Vec<Walk> {
        let mut walks = self.listed(paths);
        walks.sort();
        walks
    }

    fn ask_shortest(&self, random: &mut Random, least: Option<u64>) {
        match self.route(random).shortest().unwrap() {
            Outcome::Stopped { reason, .. } => {
                assert!(reason == Reason::Cost && least.is_none() && self.ceiling.is_some())
            }
            outcome => assert_eq!(outcome.found().ok().map(|path| self.checked(&path).cost), least),
        }
        match self.route(random).limits(Limits::new().expansions(random.random_range(0..20))).cost().unwrap()
        {
            Outcome::Stopped { lower_bound, .. } => {
                assert!(lower_bound.zip(least).is_none_or(|(bound, least)| whole(bound) <= least))
            }
            outcome => assert_eq!(outcome.found().ok().map(whole), least),
        }
        let first = self.listed(self.route(random).paths().take(1));
        assert_eq!(first.first().map(|walk| walk.cost), least);
    }

    fn ask_front(&self, random: &mut Random, all: &[Walk]) {
        let column = random.random_range(0..3);
        let point = |walk: &Walk| (walk.cost, self.total(walk, column));
        let mut front = Vec::from_iter(all.iter().map(point));
        front.sort_unstable();
        front.dedup_by(|later, earlier| later.1 >= earlier.1);
        assert_eq!(
            Vec::from_iter(self.listed(self.route(random).pareto(COLUMNS[column])).iter().map(point)),
            front
        );
        front.dedup_by(|later, earlier| 3 * later.1 >= 2 * earlier.1);
        let thinned = self.listed(self.route(random).thinned_pareto(COLUMNS[column], 1.5));
        assert_eq!(Vec::from_iter(thinned.iter().map(point)), front);
    }

    /// Each leg must be loopless on its own.
    fn ask_loopless(&self, random: &mut Random, all: &[Walk]) {
        let ruled = &self.case.ruled;
        let are_nodes = self.waypoints.iter().chain(&self.ends).all(|it| matches!(it, Place::Node(_)));
        let is_loopless = |walk: &&Walk| match self.waypoints.len() {
            0 => ruled.passes_no_end(walk, self.ends, true) && ruled.has_no_needless_loop(walk),
            _ => [&[0][..], &self.passed(walk), &[walk.edges.len()]].concat().windows(2).all(|leg| {
                HashSet::<_>::from_iter(&walk.nodes[leg[0]..=leg[1]]).len() == leg[1] - leg[0] + 1
            }),
        };
        let listed = self.sorted(self.route(random).parallel_edges(true).paths());
        assert!(listed.is_sorted_by(|a, b| a < b));
        let is_plain = !self.case.graph.has_turns();
        if (self.waypoints.is_empty() && ruled.rules.iter().all(|(rule, _)| rule.len() == 3))
            || (is_plain && are_nodes)
        {
            assert_eq!(listed, Vec::from_iter(all.iter().filter(is_loopless).cloned()));
        }
        // Without telling parallel edges apart, each path has one as good among the rest.
        let fewer = self.listed(self.route(random).paths());
        let stands_for = |own: &Walk, other: &Walk| {
            own.nodes == other.nodes
                && own.cost <= other.cost
                && (0..3).all(|at| self.limits[at].is_none() || self.total(own, at) <= self.total(other, at))
        };
        assert!(
            !(is_plain && are_nodes)
                || listed.iter().all(|walk| fewer.iter().any(|own| stands_for(own, walk)))
        );
    }

    fn ask_pruned(&self, random: &mut Random, all: &[Walk]) {
        let salt = random.random_range(0..100);
        let passes = |edges: &[usize]| {
            edges.is_empty() || edges.iter().fold(salt, |hash, edge| (hash * 31 + edge) % 1009) % 5 != 0
        };
        let mut tested = HashSet::new();
        let pruned = self.sorted(self.route(random).walks_where(|prefix| {
            let walk = walk_of(prefix);
            assert!(
                (0..walk.edges.len()).all(|end| passes(&walk.edges[..end])),
                "a refused prefix was followed"
            );
            assert_eq!(self.case.ruled.costs_along(&walk).unwrap().last(), Some(&walk.cost));
            assert!(tested.insert(walk.clone()));
            passes(&walk.edges)
        }));
        let wanted = all.iter().filter(|walk| (0..=walk.edges.len()).all(|end| passes(&walk.edges[..end])));
        assert_eq!(pruned, Vec::from_iter(wanted.cloned()));
    }

    /// Returns how many walks fit, if they could be listed.
    fn ask(&self, random: &mut Random) -> Option<usize> {
        let mut all = self.case.ruled.all(self.ends, |walk, _| walk.edges.len() < 14 && self.fits(walk))?;
        all.retain(|walk| self.passed(walk).len() == self.waypoints.len());
        self.ask_shortest(random, all.first().map(|walk| walk.cost));
        assert_eq!(self.sorted(self.route(random).walks()), all);
        self.ask_front(random, &all);
        self.ask_loopless(random, &all);
        self.ask_pruned(random, &all);
        // The last point of a front without limits has the least total.
        let free = Question { limits: [None; 3], ceiling: None, waypoints: self.waypoints.clone(), ..*self };
        match self.route(random).least_totals() {
            Ok(least) => least.iter().for_each(|(column, total)| {
                let last = free.route(random).pareto(column).last().unwrap().unwrap();
                assert_eq!(self.case.graph.total(&last, column), Ok(total));
            }),
            Err(error) => assert_eq!(free.route(random).cost().unwrap().found(), Err(error)),
        }
        Some(all.len())
    }
}

fn run<W: Cost>(convert: fn(u64) -> W) {
    let (rounds, mut walks) =
        (std::env::var("SUNWARD_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap()), 0);
    for seed in 0..150 * rounds {
        println!("seed {seed}");
        let random = &mut Random::seed_from_u64(seed);
        let mut case = Case::draw(random, Shape::Tiny, convert);
        let amounts = [(); 2].map(|()| {
            Vec::from_iter(case.graph.edges().iter().map(|_| *[0, 0, 4, 8, 12, 40].choose(random).unwrap()))
        });
        let floats = Vec::from_iter(amounts[1].iter().map(|&it| it as f64));
        case.graph =
            case.graph.with_column("toll", amounts[0].clone()).unwrap().with_column("risk", floats).unwrap();
        let are_positive = case.ruled.arcs.iter().flatten().all(|arc| arc.2 > 0);
        let are_small = case.ruled.arcs.iter().flatten().all(|arc| arc.2 < 1000);
        for _ in 0..4 {
            let mut places = vec![case.place(random, None)];
            (0..*[1, 1, 2, 2, 3, 4].choose(random).unwrap())
                .for_each(|last| places.push(case.place(random, Some(places[last]))));
            let ends = [places.remove(0), places.pop().unwrap()];
            let mut limits =
                [(); 2].map(|()| random.random_bool(0.4).then(|| random.random_range(0..60))).to_vec();
            // Either the ceiling or the limit on hops keeps walks short.
            let ceiling =
                (are_positive && are_small && random.random_bool(0.6)).then(|| random.random_range(0..44));
            limits.push((ceiling.is_none() || random.random_bool(0.2)).then(|| random.random_range(0..7)));
            // A float's rounding would hide the small weights beside the large.
            if W::INTEGER || are_small {
                let limits = limits.try_into().unwrap();
                walks +=
                    Question { case: &case, amounts: &amounts, ends, waypoints: places, limits, ceiling }
                        .ask(random)
                        .unwrap_or(0);
            }
        }
    }
    assert!(walks > 500);
}

#[test]
fn integers_keep_conditions() {
    run(|weight| weight);
}

#[test]
fn floats_keep_conditions() {
    run(|weight| weight as f64);
}
