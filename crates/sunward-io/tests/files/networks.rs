//! Chosen columns, encodings, GraphML, Matrix Market, coordinates and lists of nodes.

use sunward::Graph;
use sunward::graph::{Direction, Names, NodeId, Surface};
use sunward_io::{AnyGraph, GraphOptions, Source, read_closures, read_coordinates, read_graph, read_nodes};

use crate::{assert_refused, read, read_with, source};

fn graph(text: &str) -> Graph<u64> {
    let AnyGraph::Integer(graph) = read_graph(source(text), &GraphOptions::new()).unwrap().graph else {
        panic!()
    };
    graph
}

#[test]
fn columns_can_be_chosen() {
    let text = "Strecken 2024\n\nLinie;Nach;Von;Dauer\n1;b;a;2,5\n2;007;b;3\n";
    let options = GraphOptions::new().source("von").target("Nach").weight("dauer");
    assert_eq!(read_with("f", text, &options), "a>b:2.5 b>007:3");
    assert_eq!(read_with("f", "5,b,a\n", &GraphOptions::new().source("3").target("2")), "a>b:5");
    assert_eq!(read_with("f", "von,nach,zeit\na,b,4\n", &GraphOptions::new().weight("zeit")), "a>b:4");
    assert!(
        read_with("f", text, &options.target("bis"))
            .contains("there is no column \"bis\"; the columns are \"Linie\"")
    );
}

#[test]
fn an_undecodable_file_names_the_flag() {
    let bytes = b"from,to\nZ\xfcrich,Bern\n";
    assert!(read(bytes).starts_with("f:2: this is not UTF-8 text; name its encoding, as in `encoding`"));
    assert!(read(b"<graphml><graph><node id='\xfc'/></graph></graphml>").contains("`encoding`"));
    let file =
        read_graph(Source::new("f", &bytes[..]).encoding("latin1").unwrap(), &GraphOptions::new()).unwrap();
    assert!(file.graph.names().find("Zürich").is_some());
    assert!(source("").encoding("klingon").is_err());
}

const GRAPHML: &str = r#"<?xml version="1.0"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="d0" for="edge" attr.name="weight" attr.type="long"><default>7</default></key>
<key id="d1" for="edge" attr.name="weight" attr.type="double"/>
<key id="x" for="node" attr.name="x"/><key id="y" for="node" attr.name="y"/><key id="c" for="graph" attr.name="crs"/>
<graph edgedefault="undirected">
<edge source="b" target="a &amp; c"><data key="d1"> <![CDATA[2]]>&#48; </data></edge>
<node id="b"><data key="x">8.5</data><data key="y">47.25</data><data key="style"><shape><fill/></shape></data></node>
<node id="alone"/><edge source="b" target="b"/>
<data key="c">epsg:4326</data>
</graph></graphml>"#;

#[test]
fn graphml_has_defaults_direction_and_positions() {
    assert_eq!(read(GRAPHML), "b>a & c:20 b>b:7");
    let graph = graph(GRAPHML);
    assert_eq!((graph.direction(), graph.node_count()), (Direction::Undirected, 3));
    let coordinates = graph.coordinates().unwrap();
    assert_eq!(
        (coordinates.surface(), coordinates.iter().collect()),
        (Surface::Earth, vec![(NodeId::new(0), [8.5, 47.25])])
    );
    assert_refused(&[
        (&GRAPHML.replace("<default>7</default>", ""), "f:9: this edge has no \"weight\""),
        (&GRAPHML.replace(">7<", ">-7<"), "f:9: the weight \"-7\" is negative"),
        (&GRAPHML.replacen("weight", "length", 1), "f: any of the edge attributes \"length\", \"weight\""),
        (&GRAPHML.replace("target=\"b\"", "target='b' directed='true'"), "f:7: this edge is undirected"),
        (&GRAPHML.replace("<node id=\"alone\"/>", "<hyperedge/>"), "f:9: a <hyperedge>"),
        (&format!("<graphml>{}", "<graph>".repeat(100_000)), "f:1: elements nest more than"),
        ("<?xml version='1.0'?><gexf/>", "f:1: this is XML, but not GraphML"),
    ]);
    for length in 30..GRAPHML.len() {
        assert!(read(&GRAPHML[..length]).starts_with("f:"), "{length}");
    }
}

#[test]
fn matrix_market_in_each_layout() {
    let file = |kind: &str, body: &str| format!("%%MatrixMarket matrix {kind}\n% a remark\n\n{body}");
    assert_eq!(read(file("coordinate real general", "3 3 2\n1 2 0.5\n3 1 0\n")), "1>2:0.5 3>1:0");
    assert_eq!(
        graph(&file("Coordinate Pattern Symmetric", "2 2 1\n2 1\n")).direction(),
        Direction::Undirected
    );
    assert_eq!(read(file("array integer general", "2 2\n0\n4\n5\n0\n")), "2>1:4 1>2:5");
    assert_eq!(read(file("array real symmetric", "3 3\n0\n1\n2\n0\n3\n0\n")), "2>1:1 3>1:2 3>2:3");
    assert_refused(&[
        (&file("coordinate real general", "2 2 1\n1 2 -1\n"), "f:5: the weight \"-1\" is negative"),
        (&file("coordinate real general", "2 2 2\n1 2 1\n"), "f:4: 2 entries are declared, but only 1"),
        (&file("coordinate real general", "2 2 1\n0 2 1\n"), "f:5: \"0\" is not a row"),
        (&file("coordinate real general", "2 3 1\n"), "f:4: the matrix is 2 by 3"),
        (&file("coordinate real general", "2000000000 2000000000 1\n"), "f:4: 2000000000 nodes with only"),
        (&file("coordinate complex general", ""), "f:1: complex"),
    ]);
}

#[test]
fn coordinates_in_each_form() {
    let names = Names::numbered(1, 2).unwrap();
    let second = |text: &str| {
        let read = read_coordinates(source(text), &names, false).map_err(|error| error.to_string());
        read.map(|it| (it.surface(), it.get(NodeId::new(1))))
    };
    for text in [
        "c\np aux sp co 2\nv 1 -122000000 37000000\nv 2 -121500000 37250000\n",
        "name,id,Latitude,Longitude\n\"Up, there\",2,37.25,-121.5\nElsewhere,9,0,0\nUnknown,1,,\n",
        "Places\n\nlon;lat;node\n-121,500;37,250;2\n",
    ] {
        assert_eq!(second(text), Ok((Surface::Earth, Some([-121.5, 37.25]))), "{text}");
    }
    for text in ["2 30 40\n", "id,y,x\n2,40,30\n", "v 2 30 40\n"] {
        assert_eq!(second(text), Ok((Surface::Plane, Some([30.0, 40.0]))), "{text}");
    }
    for (text, cause) in [
        ("id,lat,lon\n2,121,37\n", "f:2: the latitude is 121"),
        ("2 1 1\n2 1 2\n", "f:2: \"2\" has another position on line 1"),
        ("7 1 1\n", "f: no row names a node"),
        ("p aux sp co 2\nv 1 5 5\n", "f:1: 2 nodes are declared"),
    ] {
        assert!(second(text).unwrap_err().starts_with(cause), "{:?}", second(text));
    }
}

#[test]
fn lists_of_nodes_and_closures() {
    let graph = graph("a,New York,1\nNew York,c,1\na,c,5\na,d,4\nd,c,4\n");
    for text in
        ["New York\nc\n", "Stop\r\n\"New York\"\r\n\r\nc", "id,name\n1,New York\n2,c\n", "New York;;\nc;;\n"]
    {
        assert_eq!(
            read_nodes(source(text), graph.names()),
            Ok(vec![NodeId::new(1), NodeId::new(2)]),
            "{text}"
        );
    }
    let cost = |text: &str| {
        let changes = read_closures(source(text), &graph).map_err(|error| error.to_string());
        changes
            .map(|changes| graph.route("a", "c").changes(&changes).shortest().unwrap().found().unwrap().cost)
    };
    for text in [
        "New York\na c\n",
        "a,c\nNew York\n",
        "from;to;why\nNew York;;flood\na;c;works\n",
        "node,u,v\nNew York,,\n,a,c\n",
    ] {
        assert_eq!(cost(text), Ok(8), "{text}");
    }
    assert_eq!(cost(""), Ok(2));
    assert_eq!(cost("c a\n"), Err("f:1: no edge leads from \"c\" to \"a\"".into()));
    assert!(cost("d\nNew Yrok\n").unwrap_err().contains("f:2: there is no node \"New Yrok\"; did you mean"));
}
