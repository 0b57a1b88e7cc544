//! Drawings of anything are well-formed, and say what they leave out.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use resvg::usvg::roxmltree::Document;
use sunward::graph::{Coordinates, Names, NodeId, Surface};
use sunward::grid::{Algorithm, Moves};
use sunward::puzzle::{Board, Puzzle};
use sunward::search::Searcher;
use sunward::tour::{Method, Stops};
use sunward::{Graph, Grid, Limits, Query, problem};
use sunward_viz::{Drawing, Format, Panel, Trace};

/// The picture's text, which must be sound XML with finite numbers.
fn words(drawing: &Drawing) -> Vec<String> {
    let svg = drawing.svg();
    let document = Document::parse(&svg).unwrap();
    let values = document.descendants().flat_map(|node| node.attributes()).filter(|it| it.name() != "href");
    assert!(values.map(|it| it.value()).all(|value| !value.contains("NaN") && !value.contains("inf")));
    assert_eq!(drawing.html().matches("</script").count(), 2);
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text().map(String::from)).collect()
}

fn says(drawing: &Drawing, phrase: &str) -> bool {
    words(drawing).join(" ").contains(phrase)
}

fn with_paths(graph: &Graph<f64>, ends: [NodeId; 2], count: usize, walks: bool) -> Drawing {
    let route = graph.route(ends[0], ends[1]);
    let list = || if walks { route.clone().walks() } else { route.clone().paths() };
    let panel = Panel::new(list().take(count).map_while(Result::ok)).trace(Trace::listing(list(), count));
    let (outcome, trace) = Trace::record(|observer| route.clone().shortest_observed(observer));
    let panels = Vec::from_iter([panel].into_iter().chain(outcome.map(|it| Panel::from(it).trace(trace))));
    Drawing::graph(graph, ends, None, &panels).unwrap()
}

fn lattice(side: u32) -> Graph<f64> {
    let weight = |node: u32| f64::from(1 + node * node % 7);
    let right =
        (0..side * side).filter(|node| node % side + 1 < side).map(|node| (node, node + 1, weight(node)));
    let down = (0..side * (side - 1)).map(|node| (node, node + side, weight(node + 3)));
    Graph::undirected(right.chain(down)).unwrap()
}

fn extreme() -> impl Strategy<Value = f64> {
    prop_oneof![6 => 0.0..90.0, 2 => Just(0.0), 1 => Just(1e-300), 1 => Just(1e99)]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_graph_draws_the_same_twice(
        edges in prop::collection::vec((0..60_u32, 0..60_u32, extreme()), 1..90),
        (nodes, count, walks) in (1..60_u32, 1..12_usize, any::<bool>()),
        positions in prop::option::of(prop::collection::vec([extreme(), extreme()], 60)),
        suffix in "[<>&\"'\\x00-\\x1f\u{ffff}é道]{0,3}",
    ) {
        let name = |node: u32| format!("{}{suffix}", node % nodes);
        let mut graph = Graph::undirected(edges.iter().map(|&(a, b, weight)| (name(a), name(b), weight))).unwrap();
        if let Some(positions) = positions {
            let coordinates = Coordinates::new(Surface::Plane, positions.into_iter().take(graph.node_count()));
            graph = graph.with_coordinates(coordinates.unwrap()).unwrap();
        }
        let ends = [0, graph.node_count() as u32 - 1].map(NodeId::new);
        let [first, second] = [0; 2].map(|_| with_paths(&graph, ends, count, walks));
        prop_assert!(words(&first).contains(&"S".into()));
        prop_assert_eq!((first.svg(), first.html()), (second.svg(), second.html()));
    }

    #[test]
    fn any_tour_draws(positions in prop::collection::vec([extreme(), extreme()], 1..12), is_open: bool) {
        let query = Stops::at(Surface::Plane, positions.clone()).unwrap().tour().open(is_open);
        let tour = query.method(Method::Anneal).limits(Limits::new().expansions(5)).solve().unwrap().found().unwrap();
        let names = Names::numbered(100, positions.len()).unwrap();
        for coordinates in [None, Coordinates::new(Surface::Plane, positions).ok()] {
            for tour in [None, Some(&tour)] {
                let words = words(&Drawing::tour(&names, coordinates.as_ref(), tour).unwrap());
                prop_assert!(names.iter().all(|name| words.contains(&name.into())));
            }
        }
    }
}

#[test]
fn a_large_graph_without_positions_shows_its_paths_alone() {
    let graph = lattice(30);
    let drawing = with_paths(&graph, [0, 899].map(|node| graph.node(node).unwrap()), 9, false);
    assert!(["of 900 nodes", "edges", "7. cost", "8–9. cost"].iter().all(|phrase| says(&drawing, phrase)));
    assert!(drawing.svg().matches("<circle").count() < 200);
}

#[test]
fn what_belongs_to_another_graph_is_refused() {
    let (small, large) = (lattice(2), lattice(5));
    let panel = Panel::from(large.route(0, 24).shortest().unwrap());
    assert!(Drawing::graph(&small, [0, 1].map(NodeId::new), None, &[panel]).is_err());
    assert!(Drawing::graph(&small, [0, 9].map(NodeId::new), None, &[]).is_err());
    let tour = large.tour([0, 7, 24]).solve().unwrap().found().unwrap();
    assert!(Drawing::tour(small.names(), None, Some(&tour)).is_err());
    assert!(Drawing::graph_tour(&small, &[0, 1, 2].map(NodeId::new), None, Some(&tour)).is_err());
}

#[test]
fn a_huge_map_is_cut_to_the_search() {
    let grid = Grid::new(3_000, 1_100).unwrap();
    let route = grid.route((2_000, 500), (2_020, 500)).algorithm(Algorithm::AStar);
    let (outcome, trace) = Trace::record(|observer| route.shortest_observed(observer));
    let panels = [Panel::from(outcome.unwrap()).trace(trace)];
    let drawing = Drawing::grid(&grid, (2_000, 500), &[(2_020, 500)], Moves::Eight, &panels);
    assert!(
        says(&drawing, "cost 20, optimal; 20 expanded") && says(&drawing, "part of the map from 1981,481")
    );
    let stray = Drawing::grid(&grid, (u32::MAX, u32::MAX), &[], Moves::Any, &panels);
    assert!(stray.render(Format::Png).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn a_long_solution_loses_its_middle() {
    let mut tiles = Vec::from_iter((0..36).rev());
    tiles.swap(0, 1);
    let (start, goal) = (Board::ordered(6, 6).unwrap(), Board::new(6, 6, &tiles).unwrap());
    let outcome = Puzzle::new(goal).solve(&start).unwrap();
    let moves = outcome.clone().found().unwrap().cost;
    let drawing = Drawing::puzzle(&start, &[outcome.into()]);
    assert!(says(&drawing, "are left out") && says(&drawing, &format!("{moves}. ")));
}

#[test]
fn a_long_trace_of_your_own_states_is_thinned_and_says_so() {
    let counting = problem::from_fn(|&n: &u32| [(n + 1, 1.5)]);
    let query = Query::between(counting, 0, 50_000);
    let (outcome, trace) = Trace::record(|observer| Searcher::new().search(query.observer(observer)));
    let path = outcome.unwrap().found().unwrap();
    let drawing = Drawing::states(&path.nodes, &["cost 1.5"], Some(&trace), |n| format!("<{n}>"));
    assert!(says(&drawing, "<1> 1. cost 1.5") && says(&drawing, "<50000>"));
    assert!(drawing.html().contains("cap of 20,000 states: about 1 in 3") && !drawing.html().contains("<0>"));
    assert!(says(&Drawing::states::<u8>(&[], &[0; 0], None, u8::to_string), "No path"));
}

#[test]
fn a_png_has_its_text() {
    let png = |label: &str| {
        Drawing::states(&[label], &[0; 0], None, |it| it.to_string()).render(Format::Png).unwrap()
    };
    assert!(png("a東") != png("b東"), "a script that needs another font must not cost the other text");
    assert!(png("Köln") != png("Γάδ") && png("Γάδ") != png("Уфа") && png("Уфа") == png("Уфа"));
}

#[test]
fn a_path_to_the_closest_cell_says_so() {
    let grid = sunward::Grid::from_walls(4, 2, |(x, _)| x == 2).unwrap();
    let outcome = grid.route((0, 0), (3, 1)).or_closest(true).shortest().unwrap();
    let drawing = Drawing::grid(&grid, (0, 0), &[(3, 1)], sunward::grid::Moves::Eight, &[outcome.into()]);
    assert!(says(&drawing, "no goal is reached"));
}
