//! Further columns, in files of edges and in prepared files' sections.

use sunward::graph::Column;
use sunward_io::{AnyGraph, GraphFile, GraphOptions, Source, read_graph};

const ROADS: &str = "from,to,km,Travel Time,toll\na,b,4,6.5,0\nb,c,5,7,0\na,c,10,8,3\n";

fn read(bytes: &[u8], options: &GraphOptions) -> Result<GraphFile, String> {
    read_graph(Source::new("f", bytes), options).map_err(|error| error.to_string())
}

fn prepared_roads() -> Vec<u8> {
    let mut file =
        read(ROADS.as_bytes(), &GraphOptions::new().weight("km").keep("travel_time").keep("5")).unwrap();
    let AnyGraph::Integer(graph) = &file.graph else { panic!() };
    file.graph = graph.prepare().unwrap().into();
    let mut bytes = Vec::new();
    file.write_to(&mut bytes).unwrap();
    bytes
}

#[test]
fn columns_are_kept_with_their_own_types_through_a_prepared_file() {
    let fixture = include_bytes!("../fixtures/columns-v2.sunward");
    for bytes in [&prepared_roads()[..], fixture] {
        let file = read(bytes, &GraphOptions::new()).unwrap();
        let (times, tolls) = (Column::from(vec![6.5, 7.0, 8.0]), Column::from(vec![0u64, 0, 3]));
        assert_eq!(file.graph.columns(), [("Travel Time", &times), ("toll", &tolls)]);

        let by_time = read(bytes, &GraphOptions::new().weight("travel time")).unwrap();
        let AnyGraph::Float(graph) = by_time.graph else { panic!() };
        assert_eq!(graph.route("a", "c").shortest().unwrap().found().unwrap().cost, 8.0);
        assert!(graph.index_size().is_some() && by_time.weight.as_deref() == Some("Travel Time"));
        assert!(read(bytes, &GraphOptions::new().keep("height")).unwrap_err().contains("\"height\""));
    }
}

#[test]
fn a_bad_column_is_named_with_its_line() {
    let options = GraphOptions::new().weight("km").keep("toll");
    assert!(read(ROADS.replace("7,0", "7,-1").as_bytes(), &options).unwrap_err().starts_with("f:3: "));
    assert!(
        read(ROADS.as_bytes(), &options.clone().keep("height")).unwrap_err().contains("no column \"height\"")
    );
    assert!(
        read(b"p sp 2 1\na 1 2 5\n", &GraphOptions::new().keep("toll")).unwrap_err().contains("no use for")
    );
}

/// The file with the kind of its last section renamed, and that section marked as needed or not.
fn with_unknown_section(mut bytes: Vec<u8>, is_needed: bool) -> Vec<u8> {
    let kind = bytes.windows(6).rposition(|text| text == b"column").unwrap();
    bytes[kind..kind + 6].copy_from_slice(b"future");
    bytes[kind + 6 + 4 + 16] = u8::from(is_needed);
    let (mut sum, mut at) = (crc32fast::Hasher::new(), 0);
    let mut seal = |bytes: &mut [u8], at: &mut usize, length: usize| {
        sum.update(&bytes[*at..][..length]);
        bytes[*at + length..][..4].copy_from_slice(&sum.clone().finalize().to_le_bytes());
        *at += length + 4;
    };
    seal(&mut bytes, &mut at, 16);
    while at < bytes.len() {
        let length = usize::from(bytes[at]) * usize::from(bytes[at + 8]);
        seal(&mut bytes, &mut at, 12);
        seal(&mut bytes, &mut at, length);
    }
    bytes
}

#[test]
fn a_section_of_a_later_release_is_passed_over_unless_it_is_needed() {
    let file = read(&with_unknown_section(prepared_roads(), false), &GraphOptions::new()).unwrap();
    assert_eq!(file.graph.columns().len(), 1);
    let refusal = read(&with_unknown_section(prepared_roads(), true), &GraphOptions::new()).unwrap_err();
    assert!(refusal.contains("needs \"future\", from a newer Sunward"), "{refusal}");
}
