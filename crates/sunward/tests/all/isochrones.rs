//! Isochrones against plain geometry.

use std::collections::HashSet;

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use sunward::graph::{Coordinates, Direction, Edge, Graph, Isochrone, Names, NodeId, Surface};
use sunward::{Error, Limits, Outcome, Reason};

type Point = [f64; 2];

fn graph(surface: Surface, places: &[Point], edges: &[(u32, u32, u32)]) -> Graph<u32> {
    let edges =
        edges.iter().map(|&(from, to, weight)| Edge { from: NodeId::new(from), to: NodeId::new(to), weight });
    let graph = Graph::new(Names::numbered(0, places.len()).unwrap(), edges.collect(), Direction::Directed);
    graph.unwrap().with_coordinates(Coordinates::new(surface, places.iter().copied()).unwrap()).unwrap()
}

fn areas(graph: &Graph<u32>, bands: &[u32]) -> Vec<Isochrone<u32>> {
    let areas = graph.reach([NodeId::new(0)]).solve().unwrap().found().unwrap().isochrones(bands).unwrap();
    areas.iter().for_each(assert_valid);
    areas
}

fn turn(a: Point, b: Point, c: Point) -> f64 {
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

fn lies_on(side: &[Point], point: Point) -> bool {
    (0..2).all(|axis| (side[0][axis] - point[axis]) * (side[1][axis] - point[axis]) <= 0.0)
        && turn(side[0], side[1], point) == 0.0
}

fn encloses(ring: &[Point], point: Point) -> bool {
    let crosses = |side: &&[Point]| {
        (side[0][1] > point[1]) != (side[1][1] > point[1])
            && (turn(side[0], side[1], point) > 0.0) == (side[1][1] > side[0][1])
    };
    ring.windows(2).filter(crosses).count() % 2 == 1
}

fn covers(area: &Isochrone<u32>, point: Point) -> bool {
    let holds = |rings: &Vec<Vec<Point>>| {
        encloses(&rings[0], point) && !rings[1..].iter().any(|hole| encloses(hole, point))
    };
    area.polygons.iter().any(holds)
        || area.polygons.iter().flatten().flat_map(|ring| ring.windows(2)).any(|side| lies_on(side, point))
}

fn assert_valid(area: &Isochrone<u32>) {
    let mut corners = HashSet::new();
    for rings in &area.polygons {
        for (index, ring) in rings.iter().enumerate() {
            assert!(ring.len() >= 4 && ring.first() == ring.last());
            assert!(ring[1..].iter().all(|corner| corners.insert(corner.map(f64::to_bits))));
            let twice_area: f64 = ring.windows(2).map(|side| turn(ring[0], side[0], side[1])).sum();
            assert_eq!(twice_area > 0.0, index == 0);
            assert!(index == 0 || encloses(&rings[0], ring[0]));
        }
    }
    let mut sides = Vec::from_iter(area.polygons.iter().flatten().flat_map(|ring| ring.windows(2)));
    let left = |side: &[Point]| side[0][0].min(side[1][0]);
    sides.sort_by(|a, b| left(a).total_cmp(&left(b)));
    for (index, a) in sides.iter().enumerate() {
        let near = sides[index + 1..].iter().take_while(|b| left(b) <= a[0][0].max(a[1][0]));
        for b in near.filter(|b| a[1] != b[0] && a[0] != b[1]) {
            let parts = |a: &[Point], b: &[Point]| turn(a[0], a[1], b[0]) * turn(a[0], a[1], b[1]) < 0.0;
            assert!(
                !(parts(a, b) && parts(b, a) || lies_on(a, b[0]) || lies_on(b, a[0])),
                "{a:?} meets {b:?}"
            );
        }
    }
}

#[test]
fn areas_are_valid_and_nested_and_hold_what_is_reached() {
    for seed in 0..12 {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (surface, origin, size) = [
            (Surface::Plane, [0.0, 0.0], 1.0),
            (Surface::Plane, [4.6e5, -5.2e6], 3000.0),
            (Surface::Earth, [10.8, 54.1], 0.1),
            (Surface::Earth, [179.95, -17.0], 0.1),
        ][seed as usize % 4];
        let places =
            Vec::from_iter((0..14).map(|_| origin.map(|at: f64| at + size * random.random::<f64>())));
        let edges = Vec::from_iter(
            (0..24).map(|edge| (edge % 14, random.random_range(0..14), random.random_range(0..9))),
        );
        let graph = graph(surface, &places, &edges);
        let (reach, areas) =
            (graph.reach([NodeId::new(0)]).solve().unwrap().found().unwrap(), areas(&graph, &[0, 5, 14]));
        for area in &areas {
            for &(from, to, weight) in &edges {
                let Some(left) = reach.cost(NodeId::new(from)).and_then(|cost| area.cost.checked_sub(cost))
                else {
                    continue;
                };
                let share = if weight <= left { 1.0 } else { f64::from(left) / f64::from(weight) };
                for share in [0.0, share / 2.0, share] {
                    let (a, b) = (places[from as usize], places[to as usize]);
                    let [x, y] = [0, 1].map(|axis| a[axis] + share * (b[axis] - a[axis]));
                    let x = if surface == Surface::Earth && x > 180.0 { x - 360.0 } else { x };
                    assert!(covers(area, [x, y]), "seed {seed}, band {}", area.cost);
                }
            }
        }
        for pair in areas.windows(2) {
            assert!(
                pair[0].polygons.iter().flatten().flatten().all(|&corner| covers(&pair[1], corner)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_straight_road_is_cut_part_way() {
    let road = graph(Surface::Plane, &[[0.0, 0.0], [100.0, 0.0], [200.0, 0.0]], &[(0, 1, 10), (1, 2, 10)]);
    let area = &areas(&road, &[15])[0];
    assert!(covers(area, [150.0, 0.0]) && !covers(area, [165.0, 0.0]) && !covers(area, [50.0, 15.0]));
}

#[test]
fn a_lone_node_has_an_area() {
    for (surface, place) in [
        (Surface::Plane, [0.0; 2]),
        (Surface::Plane, [1e100, -1e100]),
        (Surface::Earth, [180.0, 3.0]),
        (Surface::Earth, [0.0, -90.0]),
    ] {
        assert!(covers(&areas(&graph(surface, &[place], &[]), &[7])[0], place), "{place:?}");
    }
}

#[test]
fn a_ring_road_has_a_hole_and_the_antimeridian_cuts() {
    let places = Vec::from_iter((0..40).map(|node| f64::from(node * 9).to_radians().sin_cos().into()));
    let edges = Vec::from_iter((0..40).map(|node| (node, (node + 1) % 40, 1)));
    let ring = &areas(&graph(Surface::Plane, &places, &edges), &[40])[0];
    assert_eq!(Vec::from_iter(ring.polygons.iter().map(Vec::len)), [2]);

    let ferry = &areas(&graph(Surface::Earth, &[[179.9, 0.0], [-179.9, 0.0]], &[(0, 1, 2)]), &[2])[0];
    assert_eq!(ferry.polygons.len(), 2);
    assert!(ferry.polygons.iter().flatten().flatten().all(|[x, _]| (179.8..=180.0).contains(&x.abs())));
}

#[test]
fn bands_must_have_been_searched_and_limits_hold() {
    let places = Vec::from_iter((0..600).map(|node| [f64::from(node), 0.0]));
    let road = graph(Surface::Plane, &places, &Vec::from_iter((0..599).map(|node| (node, node + 1, 1))));
    let query = road.reach([NodeId::new(0)]);
    let reach = query.clone().max_cost(5).solve().unwrap().found().unwrap();
    assert!(matches!(reach.isochrones(&[6]), Err(Error::Refused(_))));
    assert_eq!(reach.isochrones_within(&[5], Limits::new().memory(1)), Err(Error::Stopped(Reason::Memory)));
    let Outcome::Stopped { best: Some(part), .. } =
        query.limits(Limits::new().expansions(100)).solve().unwrap()
    else {
        panic!("100 expansions cannot reach 600 nodes")
    };
    assert!(part.isochrones(&[3]).is_ok() && part.isochrones(&[500]).is_err());
}
