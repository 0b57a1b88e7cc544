//! OpenStreetMap files as they come, and roads in prepared files.

use sunward::Graph;
use sunward_io::{AnyGraph, GraphFile, GraphOptions, Profile, Source, read_graph};

use crate::roads::{Map, between, floats};
use crate::{read, read_with};

const VILLAGE: &str = include_str!("../../../../examples/village.osm");
/// The same map, as osmium writes it.
const VILLAGE_PBF: &[u8] = include_bytes!("../fixtures/village.osm.pbf");

#[test]
fn both_forms_give_the_same_roads_on_any_number_of_threads() {
    let expected = read(VILLAGE);
    assert_eq!(expected.split(' ').count(), 25);
    for threads in [1, 3] {
        assert_eq!(read_with("f", VILLAGE_PBF, &GraphOptions::new().threads(threads)), expected);
    }
    assert_eq!(read(format!("\u{feff}{}", VILLAGE.replace('\n', "\r\n").replace('"', "'"))), expected);
}

#[test]
fn a_file_that_is_cut_off_or_damaged_anywhere_is_refused() {
    let whole = read(VILLAGE_PBF);
    let mut between_blocks = 0;
    for length in 15..VILLAGE_PBF.len() {
        // The format has no mark at its end, so a cut between two blocks shows only if no road is left.
        between_blocks += usize::from(!read(&VILLAGE_PBF[..length]).contains("cut off"));
        let mut damaged = VILLAGE_PBF.to_vec();
        damaged[length] ^= 0x55;
        let message = read(damaged);
        assert!(
            message == whole || message.contains("damaged") || message.contains("cut off"),
            "{length}: {message}"
        );
    }
    assert_eq!(between_blocks, 1);
    for length in (100..VILLAGE.len() - 2).step_by(37) {
        assert!(read(&VILLAGE[..length]).contains("cut off"), "{length}");
    }
}

#[test]
fn editors_and_servers_write_maps_in_their_own_ways() {
    let road = r#"<tag k="highway" v="residential"/></way>"#;
    let nodes = r#"<node id="-1" lat="0" lon="0"/><node id="-2" lat="0" lon="0.001"/>"#;
    let way = format!(r#"<way id="-5"><nd ref="-1"/><nd ref="-1"/><nd ref="-2"/>{road}"#);
    let expected = read(format!("<osm>{nodes}{way}</osm>"));
    assert!(expected.starts_with("-1>-2:16.0"), "{expected}");
    for body in [
        format!("{way}{nodes}"),
        format!("{nodes}{way}{nodes}{way}"),
        format!(r#"{nodes}{way}<way id="6" action="delete"><nd ref="-1"/><nd ref="-2"/>{road}"#),
        format!(
            r#"<note>Overpass</note><way id="-5"><nd ref="-1" lat="0" lon="0"/><nd ref="-2" lat="0" lon="0.001"/>{road}"#
        ),
    ] {
        assert_eq!(read(format!("<osm>{body}</osm>")), expected, "{body}");
    }
    for (text, cause) in [
        (format!("<osm>{way}</osm>"), "f: its roads name nodes that it lacks"),
        (format!("<osm>{nodes}</osm>"), "f: it has no roads for the profile"),
        (
            format!("<osm>{nodes}{way}\n<remark>runtime error: timed out</remark></osm>"),
            "f:2: the server stopped",
        ),
        (format!("<osmChange>{nodes}</osmChange>"), "f:1: this is no map"),
        (
            format!("<osm>\n{}</osm>", nodes.replace(r#"lat="0""#, r#"lat="91""#)),
            "f:2: this <node> needs a lat",
        ),
    ] {
        assert!(read(&text).starts_with(cause), "{}", read(&text));
    }
    assert!(read_with("f", VILLAGE, &GraphOptions::new().undirected(true)).contains("no use for"));
    assert!(
        read_with("f", "a b 1", &GraphOptions::new().profile(Profile::open("car").unwrap()))
            .contains("no use for")
    );
}

fn saved(file: GraphFile) -> Vec<u8> {
    let (mut bytes, mut file) = (Vec::new(), file);
    file.graph = floats(file.clone()).prepare().unwrap().into();
    file.write_to(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_prepared_file_keeps_roads_and_their_rules() {
    let map = Map::default().way(1, &[11, 21, 22], "name=Mill Lane").way(2, &[22, 12, 11], "").way(
        3,
        &[22, 32],
        "",
    );
    let map = map.restriction("from w1 via n22 to w3", "restriction=no_right_turn");
    for profile in ["car", "foot"] {
        let bytes = saved(map.file(profile).unwrap());
        let open = |options| read_graph(Source::new("f", &bytes[..]), &options).map(floats);
        let describe = |graph: Graph<f64>| {
            let path = between(&graph, [2.0, 1.5], [2.5, 2.0]);
            (graph.line_along(&path), graph.itinerary([&path]), path)
        };
        let opened =
            open(GraphOptions::new().profile(Profile::open(profile).unwrap()).weight("seconds")).unwrap();
        assert!(opened.index_size().is_some());
        assert_eq!(describe(opened), describe(map.graph(profile)));
        for options in [
            GraphOptions::new().profile(Profile::open("bike").unwrap()),
            GraphOptions::new().weight("length"),
        ] {
            assert!(open(options).unwrap_err().to_string().starts_with("f: this was prepared with the"));
        }
    }
}

fn line(graphml: &str) -> Vec<[f64; 2]> {
    let AnyGraph::Integer(graph) = read_graph(crate::source(graphml), &GraphOptions::new()).unwrap().graph
    else {
        panic!()
    };
    let line = graph.line_along(&graph.route("a", "b").shortest().unwrap().found().unwrap()).unwrap();
    line.into_iter().map(|position| position.map(|it| (it * 1e6).round() / 1e6)).collect()
}

#[test]
fn graphml_edges_follow_their_geometry() {
    let file = |has_degrees: bool, geometry: &str| {
        let keys = ["x", "y", "lon", "lat"]
            .map(|name| format!(r#"<key id="{name}" for="node" attr.name="{name}"/>"#))
            .concat();
        let node = |(id, x, y): (&str, f64, f64)| {
            let degrees = format!(
                r#"<data key="lon">{}</data><data key="lat">{}</data>"#,
                8.0 + x / 1e5,
                47.0 + y / 2e5
            );
            let degrees = if has_degrees { degrees } else { String::new() };
            format!(r#"<node id="{id}"><data key="x">{x}</data><data key="y">{y}</data>{degrees}</node>"#)
        };
        format!(
            r#"<graphml>{keys}<key id="g" for="edge" attr.name="geometry"/><graph>{}
            <edge source="a" target="b"><data key="g">{geometry}</data></edge><edge source="a" target="c"/></graph></graphml>"#,
            [("a", 0.0, 0.0), ("b", 400.0, 0.0), ("c", 0.0, 300.0)].map(node).concat()
        )
    };
    let bent = [[0.0, 0.0], [100.0, 200.0], [300.0, 200.0], [400.0, 0.0]];
    assert_eq!(line(&file(false, "LINESTRING (0 0, 100 200, 300 200, 400 0)")), bent);
    assert_eq!(line(&file(false, "LINESTRING Z (400 0 1, 300 200 1, 100 200 1, 0 0 1)")), bent);
    assert_eq!(line(&file(false, "POINT (1 2)")), [bent[0], bent[3]]);
    assert_eq!(
        line(&file(true, "LINESTRING (0 0, 100 200, 300 200, 400 0)")),
        [[8.0, 47.0], [8.001, 47.001], [8.003, 47.001], [8.004, 47.0]]
    );
}
