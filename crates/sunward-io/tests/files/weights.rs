//! Tables of new weights.

use sunward_io::{AnyGraph, GraphOptions, read_graph, read_weights};

use crate::source;

const ROADS: &str = "a b 1\nb c 2\nb c 3\nc d 4\n";

fn reweigh(roads: &str, is_undirected: bool, table: &str) -> String {
    let graph = read_graph(source(roads), &GraphOptions::new().undirected(is_undirected)).unwrap().graph;
    match read_weights(source(table), &graph) {
        Ok(AnyGraph::Integer(graph)) => {
            format!("{:?}", Vec::from_iter(graph.edges().iter().map(|it| it.weight)))
        }
        Ok(AnyGraph::Float(graph)) => {
            format!("{:?}", Vec::from_iter(graph.edges().iter().map(|it| it.weight)))
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn each_form_sets_its_edges() {
    for (table, weights) in [
        ("a b 9\n", "[9, 2, 3, 4]"),
        ("Travel time\n\nTo;Minutes;From\r\nd;0,5;c\r\n", "[1.0, 2.0, 3.0, 0.5]"),
        ("source,target,weight\nb,c,7\n", "[1, 7, 7, 4]"),
        ("source,target,weight\nb,c,7\nb,c,8\n", "[1, 7, 8, 4]"),
        ("source,target,weight\n", "[1, 2, 3, 4]"),
        ("edge,weight\n2,9007199254740993\n", "[1, 2, 9007199254740993, 4]"),
        ("edge,from,to,cost\n2,b,c,0\n", "[1, 2, 0, 4]"),
        (",weight\n3,5\n", "[1, 2, 3, 5]"),
        ("5\n6\n7.0\n8\n", "[5, 6, 7, 8]"),
        ("weight\n5\n6\n7\n8.5\n", "[5.0, 6.0, 7.0, 8.5]"),
    ] {
        assert_eq!(reweigh(ROADS, false, table), weights, "{table:?}");
    }
    assert_eq!(reweigh(ROADS, true, "b a 9\n"), "[9, 2, 3, 4]");
    assert_eq!(reweigh("a b 0.5\nb c 1.5\n", false, "1\n2\n"), "[1, 2]");
    assert_eq!(reweigh("a b 0.5\nb c 1.5\n", false, "a b 1\n"), "[1.0, 1.5]");
}

#[test]
fn faults_are_named_with_their_line() {
    for (table, beginning) in [
        ("1\n2\n3\n", "f:3: the list ends after 3 weights, but there are 4 edges"),
        ("1\n2\n3\n4\n5\n", "f:5: there are more weights than the 4 edges"),
        ("1\nNaN\n3\n4\n", "f:2: the weight \"NaN\" is NaN"),
        ("a b -1\n", "f:1: the weight \"-1\" is negative"),
        ("a b 1\nc e 1\n", "f:2: there is no node \"e\""),
        ("b a 1\n", "f:1: there is no edge from \"b\" to \"a\", only one the other way"),
        ("a b 1\na b 2\n", "f:2: the edge from \"a\" to \"b\" has a weight on line 1 too"),
        ("b c 1\nb c 2\nb c 3\n", "f:3: the edge from \"b\" to \"c\" has a weight on line 2 too"),
        ("edge,weight\n4,1\n", "f:2: there is no edge \"4\""),
        ("edge,from,to,weight\n1,a,b,1\n", "f:2: edge 1 is from \"b\" to \"c\", not"),
        ("edge_id,weight\n1,1\n", "f:1: none of the columns"),
        ("from,to,km,minutes\na,b,1,2\n", "f:1: any of the columns"),
        ("from,to,weight\na,b,1,5\n", "f:2: \"a,b,1,5\" has 4 fields"),
        ("0 5\n", "f:1: \"0 5\" has 2 fields and no header"),
        ("a b 9007199254740993\nc d 0.5\n", "f:1: a whole weight is too large"),
    ] {
        let message = reweigh(ROADS, false, table);
        assert!(message.starts_with(beginning), "{table:?} gave: {message}");
    }
    assert!(reweigh(ROADS, true, "a b 1\nb a 1\n").starts_with("f:2: the edge between"));
    assert!(
        reweigh("a b 1\na b 2\na b 3\n", false, "a b 1\na b 1\n")
            .starts_with("f:2: there are 2 rows for the 3")
    );
}
