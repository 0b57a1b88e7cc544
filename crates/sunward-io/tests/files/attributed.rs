//! GML, DOT and node-link JSON.

use sunward::graph::{Direction, NodeId, Surface};
use sunward_io::{GraphOptions, is_map, is_stops, read_graph};

use crate::{read, read_noted, read_with, source};

const ZOO: &str = r#"Creator "a tool"
# A comment
graph [
  label "Net" multigraph 1
  node [ id 0 label "Z&uuml;ri&#99;h" Longitude 8.5 Latitude 47.4 graphics [ x 1 inner [ y 2 ] ] ]
  edge [ source 0 target 1 LinkSpeedRaw 1.E+10 ]
  node [ id 1 label "None" ]
  node [ id 2 label "None" ]
  edge [ source 2 target 1 LinkSpeedRaw 2.5e9 LinkLabel "AT&T [old]" ]
]"#;

#[test]
fn gml_goes_by_labels_and_takes_no_bandwidth_for_a_cost() {
    let (edges, notes) = read_noted(source(ZOO), &GraphOptions::new());
    assert_eq!((&*edges, notes), ("Zürich>None#1:1 None#2>None#1:1", vec!["hops_counted", "repeated_names"]));
    let options = GraphOptions::new().names("id").weight("linkspeedraw");
    assert_eq!(read_noted(source(ZOO), &options), ("0>1:10000000000 2>1:2500000000".into(), vec![]));
    let graph = read_graph(source(ZOO), &options).unwrap().graph;
    let places = graph.coordinates().unwrap();
    assert_eq!((graph.direction(), places.surface()), (Direction::Undirected, Surface::Earth));
    assert_eq!([0, 1].map(|node| places.get(NodeId::new(node))), [Some([8.5, 47.4]), None]);
}

#[test]
fn dot_has_chains_subgraphs_defaults_and_every_kind_of_name() {
    for (body, edges) in [
        ("a -> b -> c [weight=2]", "a>b:2 b>c:2"),
        ("a -> {b c}; {d, e} -> f", "a>b:1 a>c:1 d>f:1 e>f:1"),
        ("edge [len=2] a -> b { EDGE [len=3] c -> d } e -> f [len=\"4.5\"]", "a>b:2 c>d:3 e>f:4.5"),
        ("subgraph s { a } subgraph s { b a } c -> subgraph s {}", "c>a:1 c>b:1"),
        ("Zürich:n -> \"a \\\"b\\\"\" + \"c\":p:sw -> <<b>x</b>>", "Zürich>a \"b\"c:1 a \"b\"c><b>x</b>:1"),
        ("007->-1.5->10.0.0.1 [cost=1e-3]", "007>-1.5:0.001 -1.5>10.0.0.1:0.001"),
        (
            "rankdir=LR; graph [weight=9] /* a -> x */ node [weight=7] // a -> y\n a -> b [penwidth=3]",
            "a>b:1",
        ),
        ("a -> b [label=5]; b -> c [label=\"7\"]", "a>b:5 b>c:7"),
    ] {
        assert_eq!(read(format!("/* top */ DiGraph \"a name\" {{ {body} }}\n")), edges);
    }
    assert_eq!(read("strict graph { a -- b [weight=1]; b -- a [weight=4]; a--c [weight=2] }"), "a>b:4 a>c:2");
    assert_eq!(
        read_noted(source("digraph { a -> b [dir=both] }"), &GraphOptions::new()).1,
        ["drawn_undirected"]
    );
}

#[test]
fn node_link_json_has_ids_of_any_type() {
    let json = r#"{"directed": true, "multigraph": true, "graph": {}, "nodes": [{"id": [0, 1], "pos": [3, 4]}, {"id": "b", "size": NaN}, {"id": 7}],
        "edges": [{"source": [0, 1], "target": "b", "key": 0, "weight": 9007199254740993}, {"source": 7, "target": "b", "weight": 2}]}"#;
    assert_eq!(read(json), "[0,1]>b:9007199254740993 7>b:2");
    let graph = read_graph(source(json), &GraphOptions::new()).unwrap().graph;
    assert_eq!(graph.coordinates().unwrap().get(NodeId::new(0)), Some([3.0, 4.0]));
    let by_position =
        r#"{"nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 1, "target": 0, "value": 3}]}"#;
    assert_eq!(read_with("f", by_position, &GraphOptions::new().names("name").weight("value")), "b>a:3");
    for text in [json, ZOO, "graph { a -- b }"] {
        assert!(!is_stops(&mut source(text)).unwrap() && !is_map(&mut source(text)).unwrap());
    }
}

#[test]
fn faults_are_named_with_their_lines() {
    let wide = format!("{{{}}}", Vec::from_iter((0..4000).map(|node| node.to_string())).join(" "));
    for (text, cause) in [
        (
            "graph [\rnode [ id 1 ]\r\nedge [ source 1 target 2 ] ]",
            "f:3: this edge names \"2\", which is no node's id",
        ),
        ("graph [ node [ id 1 ]\nnode [ id 1 ] ]", "f:2: the node \"1\" is on line 1 too"),
        ("graph [ node [ id 1 ]\nedge [ source 1", "f:2: the file ends where"),
        ("graph [ node [ label \"a\" ] ]", "f:1: this node has no id"),
        ("graph [ ] graph [ ]", "second graph"),
        (&format!("graph [ {}", "a [ ".repeat(1000)), "limit of 100"),
        ("digraph {\n a -> b [weight=1]\n b -> c }", "f:3: this edge has no \"weight\""),
        ("digraph {\n a -> b [weight=-1] }", "f:2: the weight \"-1\" is negative"),
        ("digraph { a -> b [len=1 weight=2] }", "could be the weight"),
        ("digraph {\n a -- b }", "f:2: a digraph's edges are written ->"),
        ("digraph { a -> \"b }", "no closing quote"),
        ("digraph { a -> new-york }", "put it in quotes"),
        ("graph { a -- r.1 }", "put it in quotes"),
        ("graph { a -- b [weight=1,5] }", "where \"=\" should"),
        ("digraph { a -> b", "is it cut off?"),
        (&format!("digraph {}", "{".repeat(100_000)), "limit of 100"),
        (&format!("digraph {{ {wide} -> {wide} }}"), "list the edges"),
        ("{\"nodes\": [{\"id\": 1}],\n\"links\": [\n{\"source\": 1}]}", "f:3: edge 0 has no target"),
        ("{\"nodes\": [{\"id\": 1}],\n\"links\": [", "f:2: this is not node-link JSON"),
    ] {
        assert!(read(text).contains(cause), "{}", read(text));
    }
}
