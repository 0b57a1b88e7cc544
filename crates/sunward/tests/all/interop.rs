//! The features `petgraph` and `serde`.

use petgraph::graph::NodeIndex;
use petgraph::graphmap::DiGraphMap;
use petgraph::stable_graph::StableGraph;
use petgraph::{Directed, EdgeType, Undirected};
use proptest::prelude::*;
use serde_json::{from_str, json, to_string, to_value};
use sunward::graph::{GraphPath, NodeId};
use sunward::puzzle::{Board, Puzzle, PuzzlePath};
use sunward::search::{self, Searcher};
use sunward::{Graph, Outcome, Query, problem};

use crate::reference::{Case, cases, seeded};

fn check<Kind: EdgeType>(case: &Case) {
    let mut graph = StableGraph::<(), u64, Kind>::default();
    // A removed node leaves a hole in the indices.
    let nodes = Vec::from_iter((0..=case.nodes).map(|_| graph.add_node(())));
    graph.remove_node(nodes[0]);
    let node = |node: u32| NodeIndex::new(node as usize + 1);
    case.edges.iter().for_each(|&(from, to, weight)| _ = graph.add_edge(node(from), node(to), weight));

    let query = || {
        Query::between(problem::from_petgraph(&graph, |edge| *edge.weight()), node(case.from), node(case.to))
    };
    for outcome in [Searcher::dense().search(query()), search::bidirectional(query(), |_| 0)] {
        let path = outcome.unwrap().found().ok();
        assert_eq!(
            path.as_ref().map(|path| path.edges.iter().map(|&edge| graph[edge]).sum()),
            case.distance()
        );
    }
    let copy = Graph::from_petgraph(&graph, |edge| *edge.weight()).unwrap();
    let outcome = copy.route(NodeId::new(case.from + 1), NodeId::new(case.to + 1)).shortest().unwrap();
    assert_eq!(outcome.found().ok().map(|path| path.cost), case.distance());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn petgraph_graphs_are_searched_and_copied(case in cases(15, 3)) {
        if case.undirected { check::<Undirected>(&case) } else { check::<Directed>(&case) }
    }
}

#[test]
fn a_graph_map_is_searched_by_its_own_nodes() {
    let graph = DiGraphMap::<_, u32>::from_edges([("a", "b", 1), ("b", "c", 1), ("a", "c", 3)]);
    let query = Query::between(problem::from_petgraph(&graph, |edge| *edge.2), "a", "c");
    assert_eq!(search::bidirectional(query, |_| 0).unwrap().found().unwrap().edges, [("a", "b"), ("b", "c")]);
}

#[test]
fn answers_survive_serde() {
    let graph = Graph::directed([("a", "b", 4), ("b", "c", 5)]).unwrap();
    let outcome = graph.route("a", "c").shortest().unwrap();
    let value = to_value(&outcome).unwrap();
    assert_eq!(value["found"]["answer"], json!({"cost": 9, "nodes": [0, 1, 2], "edges": [0, 1]}));
    assert_eq!(from_str::<Outcome<GraphPath<i32>, i32>>(&value.to_string()).unwrap(), outcome);
    assert_eq!(to_value(graph.matrix(["b"], ["a", "c"]).solve().unwrap()).unwrap(), json!([[null, 5]]));

    let (start, goal): (Board, Board) = ("123 456 078".parse().unwrap(), "123 456 780".parse().unwrap());
    let path = Puzzle::new(goal).solve(&start).unwrap().found().unwrap();
    assert_eq!(from_str::<PuzzlePath>(&to_string(&path).unwrap()).unwrap(), path);
    assert!(from_str::<Board>("[2, 2, [0, 1, 1, 3]]").is_err());

    let vast = search::PathCount::About(f64::INFINITY);
    assert_eq!(from_str::<search::PathCount>(&to_string(&vast).unwrap()).unwrap(), vast);

    let near = search::dijkstra_within([0], |&n| [(n + 1, 2)], 2).unwrap();
    let visits = json!([{"state": 0, "cost": 0, "parent": null}, {"state": 1, "cost": 2, "parent": 0}]);
    assert_eq!(to_value(near).unwrap(), visits);
}
