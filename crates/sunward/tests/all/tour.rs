//! Tours, against trying every order.

use proptest::prelude::*;
use sunward::graph::Surface;
use sunward::optimize::rand::Rng;
use sunward::optimize::seeded;
use sunward::tour::{Method, Stops, Tour, TourQuery, Tsplib};
use sunward::{Cancel, Cost, Error, Graph, Guarantee, Limits, Outcome, Reason};

use crate::reference;

const HEURISTICS: [Method; 3] = [Method::Anneal, Method::Ants, Method::Genetic];

#[derive(Clone, Copy, Debug)]
struct Ends {
    start: Option<usize>,
    end: Option<usize>,
    is_open: bool,
}

impl Ends {
    /// One of the six shapes.
    fn new(kind: usize, count: usize) -> Self {
        let end = (kind >= 4 && count > 1).then_some(0);
        Self { start: (kind % 2 == 1).then_some(count / 2), end, is_open: kind >= 2 }
    }

    fn ask<W: Cost>(self, query: TourQuery<W>) -> TourQuery<W> {
        let query = self.start.into_iter().fold(query.open(self.is_open), TourQuery::start);
        self.end.into_iter().fold(query, TourQuery::end)
    }

    fn cost<W: Cost>(self, stops: &Stops<W>, order: &[usize]) -> Option<f64> {
        let fits =
            self.start.is_none_or(|it| it == order[0]) && self.end.is_none_or(|it| order.ends_with(&[it]));
        let legs =
            (0..order.len() - usize::from(self.is_open)).map(|i| (order[i], order[(i + 1) % order.len()]));
        legs.map(|(from, to)| stops.cost(from, to).map(W::to_f64)).sum::<Option<f64>>().filter(|_| fits)
    }

    fn least<W: Cost>(self, stops: &Stops<W>, order: &mut Vec<usize>) -> Option<f64> {
        if order.len() == stops.stop_count() {
            return self.cost(stops, order);
        }
        let rest = Vec::from_iter((0..stops.stop_count()).filter(|stop| !order.contains(stop)));
        let costs = rest.into_iter().filter_map(|stop| {
            order.push(stop);
            let cost = self.least(stops, order);
            order.pop();
            cost
        });
        costs.reduce(f64::min)
    }

    fn check<W: Cost>(self, stops: &Stops<W>, tour: &Tour<W>) {
        let mut sorted = tour.order.clone();
        sorted.sort_unstable();
        assert_eq!(sorted, Vec::from_iter(0..stops.stop_count()));
        assert_eq!(
            (self.cost(stops, &tour.order), tour.is_closed),
            (Some(tour.cost.to_f64()), !self.is_open)
        );
        assert_eq!(tour.history.last().unwrap().cost, tour.cost.to_f64());
    }
}

fn matrix(seed: u64, count: usize, is_symmetric: bool, (top, gaps): (u64, f64)) -> Stops<u64> {
    let cost = |from: usize, to: usize| {
        let (from, to) = if is_symmetric { (from.min(to), from.max(to)) } else { (from, to) };
        let mut random = seeded(seed ^ (from * 1000 + to) as u64);
        (!random.random_bool(gaps)).then(|| random.random_range(0..top))
    };
    Stops::from_fn(count, cost).unwrap()
}

/// On a coarse lattice, so that there are duplicates and straight lines.
fn points(seed: u64, count: usize, side: i32) -> Vec<[f64; 2]> {
    let mut random = seeded(seed);
    (0..count).map(|_| [(); 2].map(|()| f64::from(random.random_range(0..side)))).collect()
}

fn steps(count: u64) -> Limits {
    Limits::new().expansions(count)
}

fn costs() -> impl Strategy<Value = (u64, f64)> {
    prop::sample::select(vec![(100, 0.0), (3, 0.0), (1 << 48, 0.0), (100, 0.4)])
}

/// Each heuristic gives a valid tour, and the optimum.
fn compare_with_exact<W: Cost>(stops: &Stops<W>, ends: Ends) {
    let exact = ends.ask(stops.tour()).solve().unwrap().found().ok();
    for method in HEURISTICS {
        match (ends.ask(stops.tour()).method(method).limits(steps(1_500)).solve().unwrap(), &exact) {
            (Outcome::Found { answer, .. }, Some(exact)) => {
                ends.check(stops, &answer);
                assert!(
                    answer.cost.to_f64() <= exact.cost.to_f64() * (1.0 + 1e-9),
                    "{answer:?} against {exact:?}"
                );
            }
            (Outcome::Unreachable { .. } | Outcome::Stopped { best: None, .. }, None) => {}
            other => panic!("{method:?}: {other:?}"),
        }
    }
}

proptest! {
    #![proptest_config(reference::seeded(96))]

    #[test]
    fn the_exact_method_matches_brute_force(seed: u64, count in 1..8usize, symmetric: bool, costs in costs(), kind in 0..6usize) {
        let (stops, ends) = (matrix(seed, count, symmetric, costs), Ends::new(kind, count));
        match (ends.ask(stops.tour()).solve()?, ends.least(&stops, &mut Vec::new())) {
            (Outcome::Found { answer, guarantee: Guarantee::Optimal, .. }, Some(least)) => {
                ends.check(&stops, &answer);
                prop_assert_eq!(answer.cost as f64, least);
            }
            (Outcome::Unreachable { .. }, None) => {}
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn heuristics_solve_small_matrices(seed: u64, count in 1..11usize, symmetric: bool, costs in costs(), kind in 0..6usize) {
        compare_with_exact(&matrix(seed, count, symmetric, costs), Ends::new(kind, count));
    }

    #[test]
    fn heuristics_solve_a_few_points(seed: u64, count in 1..13usize, side in 1..9, kind in 0..6usize, metric in 0..6usize) {
        let (points, ends) = (points(seed, count, side * side), Ends::new(kind, count));
        match [Tsplib::Euclidean, Tsplib::Ceiling, Tsplib::Att, Tsplib::Geo].get(metric) {
            Some(&distance) => compare_with_exact(&Stops::tsplib(distance, points)?, ends),
            None => compare_with_exact(&Stops::at([Surface::Plane, Surface::Earth][metric - 4], points)?, ends),
        }
    }

    #[test]
    fn the_running_cost_is_the_true_one(seed: u64, count in 20..120usize, form in 0..3usize, kind in 0..6usize, method in 0..3usize) {
        let stops = match form {
            0 => Stops::tsplib(Tsplib::Euclidean, points(seed, count, 40))?,
            _ => matrix(seed, count, form == 1, (1000, 0.1)),
        };
        let (ends, mut last) = (Ends::new(kind, count), f64::NAN);
        let query = ends.ask(stops.tour()).method(HEURISTICS[method]).limits(steps(100));
        let outcome = query.solve_observed(|event| {
            if let sunward::Event::Improved { cost, .. } = event {
                last = cost;
            }
        });
        let tour = outcome?.found()?;
        ends.check(&stops, &tour);
        prop_assert_eq!(last, tour.cost as f64);
    }

    #[test]
    fn a_graph_has_a_tour_unless_stops_are_named(seed: u64, count in 1..7usize, kind in 0..6usize) {
        let mut random = seeded(seed);
        let edges = Vec::from_iter((0..24).map(|i| (i % 9, random.random_range(0..9), random.random_range(0..9u32))));
        let graph = Graph::directed(edges.into_iter().take(9 + seed as usize % 15))?;
        let leg = |from: usize, to: usize| graph.route(from, to).shortest().unwrap().found().ok().map(|it| it.cost);
        let (stops, ends) = (Stops::from_fn(count, leg)?, Ends::new(kind, count));
        let query = ends.ask(graph.tour(0..count));
        let tour = query.solve()?.found().ok();
        prop_assert_eq!(tour.as_ref().map(|it| f64::from(it.cost)), ends.least(&stops, &mut Vec::new()));
        prop_assert_eq!(query.unreachable_stops()?.is_empty(), tour.is_some());
        let Some(Tour { path: Some(path), order, cost, .. }) = tour else { return Ok(()) };
        prop_assert_eq!(path.edges.iter().map(|edge| graph.edges()[edge.index()].weight).sum::<u32>(), cost);
        let mut along = path.nodes.iter();
        prop_assert!(order.into_iter().all(|stop| along.any(|&node| Ok(node) == graph.node(stop))));
    }
}

#[test]
fn the_stops_to_blame_are_the_fewer() {
    let graph = Graph::directed([("island", "a", 1), ("a", "b", 1), ("b", "a", 1), ("b", "pit", 1)]).unwrap();
    let query = graph.tour(["island", "a", "b", "pit"]);
    assert_eq!(query.unreachable_stops().unwrap(), [0, 3]);
    assert_eq!(query.clone().start(1).open(true).unreachable_stops().unwrap(), [0]);
    assert_eq!(query.open(true).solve().unwrap().found().unwrap().order, [0, 1, 2, 3]);
}

#[test]
fn awkward_layouts_get_their_known_optimum() {
    let line = Vec::from_iter((0..500).map(|i| [f64::from(i * 7 % 500), 0.0]));
    let heaps = Vec::from_iter((0..400).map(|i| [f64::from(i % 2 * 10), f64::from(i % 4 / 2 * 10)]));
    for (points, optimum) in [(line, 998.0), (heaps, 40.0), (vec![[3.0, 3.0]; 100], 0.0)] {
        for method in HEURISTICS {
            let query = Stops::at(Surface::Plane, points.clone()).unwrap().tour().method(method);
            assert_eq!(
                query.limits(steps(300)).solve().unwrap().found().unwrap().cost,
                optimum,
                "{method:?}"
            );
        }
    }
}

#[test]
fn a_seed_gives_one_tour_on_any_threads() {
    let stops = Stops::at(Surface::Plane, points(1, 400, 1000)).unwrap();
    for method in HEURISTICS {
        let [one, three] = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let query = stops.tour().method(method).seed(4).limits(steps(60));
            pool.install(|| query.solve()).unwrap().found().unwrap().order
        });
        assert_eq!(one, three);
    }
}

#[test]
fn cancelling_keeps_the_best_tour() {
    let stops = Stops::at(Surface::Plane, points(1, 200, 1000)).unwrap();
    for method in HEURISTICS {
        let cancel = Cancel::new();
        let query = stops.tour().method(method).limits(steps(u64::MAX).cancel(&cancel));
        let Ok(Outcome::Stopped { reason: Reason::Cancelled, best: Some(tour), .. }) =
            query.solve_observed(|_| cancel.cancel())
        else {
            panic!("{method:?}")
        };
        Ends::new(0, 200).check(&stops, &tour);
    }
}

#[test]
fn bad_requests_are_errors() {
    let stops = Stops::from_fn(30, |_, _| Some(10u8)).unwrap();
    assert_eq!(stops.tour().limits(steps(1)).solve(), Err(Error::Overflow));
    for query in
        [stops.tour().start(30), stops.tour().start(1).end(1).open(true), stops.tour().method(Method::Exact)]
    {
        assert!(matches!(query.solve(), Err(Error::Invalid(_))));
    }
    assert_eq!(Stops::from_fn(4, |_, _| Some(100u8)).unwrap().tour().solve(), Err(Error::Overflow));
    assert!(Stops::from_fn(2, |_, _| Some(-1)).is_err() && Stops::from_fn(2, |_, _| Some(f64::NAN)).is_err());
    assert!(
        Stops::from_fn(0, |_, _| Some(1)).is_err() && Stops::from_fn(usize::MAX, |_, _| Some(1)).is_err()
    );
    assert!(
        Stops::at(Surface::Earth, [[0.0, 91.0]]).is_err()
            && Stops::tsplib(Tsplib::Att, [[f64::NAN; 2]]).is_err()
    );
}

#[test]
fn a_tour_goes_round_closures() {
    let graph = Graph::undirected([("a", "b", 1), ("a", "x", 2), ("x", "b", 2)]).unwrap();
    let mut changes = graph.changes();
    changes.close_between("a", "b").unwrap();
    let tour = graph.tour(["a", "b"]).changes(&changes).solve().unwrap().found().unwrap();
    assert_eq!(tour.cost, 8);
    assert_eq!(graph.names_along(&tour.path.unwrap()), ["a", "x", "b", "x", "a"]);
}

#[test]
fn a_huge_cost_for_no_way_hides_no_other() {
    let plain = matrix(1, 12, true, (100, 0.2));
    let optimum = plain.tour().solve().unwrap().found().unwrap().cost as f64;
    let stops =
        Stops::from_fn(12, |from, to| Some(plain.cost(from, to).map_or(1e30, |cost| cost as f64))).unwrap();
    for method in HEURISTICS {
        assert_eq!(
            stops.tour().method(method).limits(steps(500)).solve().unwrap().found().unwrap().cost,
            optimum
        );
    }
}

#[test]
fn a_one_way_chain_has_its_tour() {
    let graph = Graph::directed((0..100).flat_map(|i| [(i, i + 1, 9), (i, i + 7, 1)])).unwrap();
    for method in HEURISTICS {
        let query = graph.tour((0..100).map(|i| i * 37 % 100)).open(true).method(method).limits(steps(20));
        assert_eq!(query.solve().unwrap().found().unwrap().cost, 99 * 9);
    }
}

#[test]
fn copies_of_a_point_cost_nothing() {
    let lattice = (0..5_000).map(|i| [f64::from(i % 6), f64::from(i / 6 % 6)]);
    let stops = Stops::at(Surface::Plane, lattice).unwrap();
    let tour = stops.tour().limits(steps(300)).solve().unwrap().found().unwrap();
    Ends::new(0, 5_000).check(&stops, &tour);
    assert_eq!(tour.cost, 36.0);
}

#[test]
fn limits_too_tight_for_the_exact_method_still_give_a_tour() {
    for (count, limits) in [(16, Limits::new().memory(1 << 20).expansions(1 << 16)), (3, steps(1))] {
        assert!(matrix(1, count, true, (100, 0.0)).tour().limits(limits).solve().unwrap().found().is_ok());
    }
}

#[test]
fn points_of_any_size_make_the_same_tour() {
    // Corners of a regular polygon out of order, on which every local optimum is the best tour.
    let corner = |stop: u32| (f64::from(stop * 17 % 60) * std::f64::consts::TAU / 60.0).sin_cos();
    let length = |surface, size: f64| {
        let stops = Stops::at(surface, (0..60).map(corner).map(|(x, y)| [x * size, y * size])).unwrap();
        let query = stops.tour().method(Method::Anneal).limits(Limits::new().expansions(2000));
        query.solve().unwrap().found().unwrap().cost / size
    };
    let perimeter = 120.0 * (std::f64::consts::PI / 60.0).sin();
    for size in [1e100, 1.0, 1e-160, 1e-200, 1e-300, 1e-315] {
        assert!((length(Surface::Plane, size) / perimeter - 1.0).abs() < 1e-6, "{size}");
    }
    assert!((length(Surface::Earth, 1e-200) / perimeter / 111_195.08 - 1.0).abs() < 1e-6);

    let corners = Vec::from_iter((0..60).map(corner));
    let gap = |a: usize, b: usize| (corners[a].0 - corners[b].0).hypot(corners[a].1 - corners[b].1);
    for size in [1e300, 1e-305] {
        let stops = Stops::from_fn(60, |a, b| Some(gap(a, b) * size)).unwrap();
        let query = stops.tour().method(Method::Anneal).limits(Limits::new().expansions(2000));
        assert!(
            (query.solve().unwrap().found().unwrap().cost / size / perimeter - 1.0).abs() < 1e-6,
            "{size}"
        );
    }

    let close = [[0.0, 0.0], [1e-200, 0.0], [1e100, 0.0]];
    let stops = Stops::at(Surface::Plane, close).unwrap();
    assert_eq!((stops.cost(0, 1), stops.cost(0, 2)), (Some(1e-200), Some(1e100)));
    assert_eq!(Surface::Plane.distance(close[0], close[1]), 1e-200);
    assert_eq!(Stops::tsplib(Tsplib::Ceiling, [close[0], close[1]]).unwrap().cost(0, 1), Some(1));
}
