//! Snapping positions to nodes.

use proptest::prelude::*;
use sunward::graph::{Algorithm, Coordinates, Direction, Names, NodeId, Surface};
use sunward::{Error, Graph};

fn map(surface: Surface, positions: &[[f64; 2]]) -> Graph<u32> {
    let graph = Graph::new(Names::numbered(0, positions.len()).unwrap(), Vec::new(), Direction::Directed);
    graph.unwrap().with_coordinates(Coordinates::new(surface, positions.iter().copied()).unwrap()).unwrap()
}

proptest! {
    /// There are enough positions for both the scan and the tree to answer some.
    #[test]
    fn the_nearest_open_node_is_found_at_any_scale(
        nodes in prop::collection::vec(([0..9i32, 0..9], any::<bool>()), 1..30),
        wanted in prop::collection::vec([0..9i32, 0..9], 60),
        exponent in prop::sample::select(vec![-700, -530, -465, 0, 300]),
    ) {
        let unit = 2f64.powi(exponent);
        let scaled = |point: [i32; 2]| point.map(|it| f64::from(it) * unit);
        let graph = map(Surface::Plane, &Vec::from_iter(nodes.iter().map(|node| scaled(node.0))));
        let mut closures = graph.changes();
        for (index, _) in (0..).zip(&nodes).filter(|(_, node)| !node.1) {
            closures.close_node(NodeId::new(index)).unwrap();
        }
        let snapper = graph.snapper().changes(&closures).max_distance(f64::INFINITY);
        for (&[x, y], snapped) in wanted.iter().zip(snapper.snap_all(wanted.iter().copied().map(scaled))) {
            let square = |[a, b]: [i32; 2]| (a - x).pow(2) + (b - y).pow(2);
            match nodes.iter().filter(|node| node.1).map(|node| square(node.0)).min() {
                None => prop_assert!(snapped.is_err()),
                Some(least) => {
                    let snapped = snapped.unwrap();
                    let (position, is_open) = nodes[snapped.node.index()];
                    prop_assert_eq!((square(position), is_open), (least, true));
                    prop_assert!((snapped.distance / unit - f64::from(least).sqrt()).abs() < 1e-9);
                }
            }
        }
    }
}

#[test]
fn distances_neither_underflow_nor_overflow() {
    for unit in [1e-200, 1e200] {
        assert!((Surface::Plane.distance([0.0, 0.0], [3.0 * unit, 4.0 * unit]) / unit - 5.0).abs() < 1e-12);
    }
    assert!((Surface::Earth.distance([0.0, 0.0], [1e-200, 0.0]) / 1e-200 - 111_195.08).abs() < 0.01);
}

#[test]
fn a_star_is_exact_where_edges_are_tiny() {
    // The squares of the short edges' lengths underflow, and that of the long one does not.
    let steps = (0..2000).map(|node| (node, node + 1, 1.0));
    let graph = Graph::directed(steps.chain([(0, 2000, 3000.0)])).unwrap();
    let places = Coordinates::new(Surface::Plane, (0..=2000).map(|node| [f64::from(node) * 1e-163, 0.0]));
    let graph = graph.with_coordinates(places.unwrap()).unwrap();
    assert_eq!(
        graph.route(0, 2000).algorithm(Algorithm::AStar).shortest().unwrap().found().unwrap().cost,
        2000.0
    );
}

#[test]
fn positions_off_the_map_are_refused_unless_a_distance_allows_them() {
    let refusal = |result: Result<_, Error>| match result {
        Err(Error::Refused(message)) => message.to_string(),
        other => panic!("{other:?}"),
    };
    let zurich = map(Surface::Earth, &[[8.5, 47.3], [8.6, 47.4]]).snapper();
    assert!(refusal(zurich.snap([-74.0, 40.7])).contains("off the map"));
    assert!(refusal(zurich.snap([47.3, 8.5])).contains("swap"));
    for typed in [[47.39, 8.6], [8.6, 47.39]] {
        let snapped = zurich.clone().latitude_first().snap(typed).unwrap();
        assert_eq!(
            (snapped.node.index(), snapped.position, snapped.distance.round()),
            (1, [8.6, 47.39], 1112.0)
        );
    }
    assert!(zurich.clone().max_distance(1e7).snap([-74.0, 40.7]).is_ok());
    assert!(refusal(zurich.clone().max_distance(1000.0).snap([8.6, 47.39])).contains("`max_distance`"));
    assert!(refusal(zurich.max_distance(f64::NAN).snap([8.6, 47.4])).contains("0 or more"));

    let britain = map(Surface::Plane, &[[90e3, 10e3], [400e3, 1200e3]]).snapper();
    assert!(refusal(britain.snap([-0.1, 51.5])).contains("projected"));
    assert_eq!(britain.snap([80e3, 5e3]).unwrap().node.index(), 0);
}
