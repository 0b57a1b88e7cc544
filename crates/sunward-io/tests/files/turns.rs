//! Tables of turns, and turn rules in prepared files.

use sunward::Graph;
use sunward_io::{AnyGraph, GraphFile, GraphOptions, Source, read_graph, read_no_through, read_turns};

use crate::source;

fn town() -> AnyGraph {
    Graph::undirected([("s", "a", 1u64), ("a", "x", 1), ("x", "b", 1), ("a", "b", 9)]).unwrap().into()
}

fn cost(graph: Result<AnyGraph, sunward_io::Error>) -> String {
    match graph {
        Ok(AnyGraph::Integer(graph)) => graph.route("s", "b").cost().unwrap().found().unwrap().to_string(),
        Ok(AnyGraph::Float(graph)) => graph.route("s", "b").cost().unwrap().found().unwrap().to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn rows_ban_or_price_turns() {
    for (text, expected) in [
        ("a x b", "10"),
        ("b x a", "3"),
        ("a x b 4", "7"),
        ("a,x,b,0.5", "3.5"),
        ("a\tx\tb\tINF", "10"),
        ("\u{feff}Turns\r\n\r\nTo;Via;From;Penalty\r\nb;x;a;1,5\r\n", "4.5"),
        ("from,via,to,cost\na,x,b,\n", "10"),
        ("from,via1,via2,to\ns,a,x,b\nb,x,,a\n", "5"),
        ("a x", "f:1: \"a x\" is not a turn"),
        ("s x b", "f:1: no edge leads from \"s\" to \"x\""),
        ("a x b 1\na x b 2", "f:2: line 1 gives this turn another cost"),
        ("a x b -1", "f:1: the weight \"-1\" is negative"),
    ] {
        let found = cost(read_turns(source(text), &town()));
        assert!(
            found == expected || (expected.starts_with("f:") && found.starts_with(expected)),
            "{text:?} gave {found}"
        );
    }
    assert_eq!(cost(read_no_through(source("x\nb\ns"), &town())), "10");
}

#[test]
fn a_prepared_file_keeps_turn_rules() {
    let AnyGraph::Integer(graph) = read_turns(source("a x b 4"), &town()).unwrap() else { panic!() };
    let mut bytes = Vec::new();
    assert!(GraphFile::new(graph.clone()).write_to(&mut bytes).is_err());
    GraphFile::new(graph.prepare().unwrap()).write_to(&mut bytes).unwrap();
    assert_eq!(
        cost(read_graph(Source::new("f", &bytes[..]), &GraphOptions::new()).map(|file| file.graph)),
        "7"
    );
}
