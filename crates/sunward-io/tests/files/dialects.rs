//! Delimiters, decimal marks and headers: the doubts about them, and the settings that settle those.

use sunward::graph::{Names, NodeId};
use sunward_io::{
    AnyStops, GraphOptions, MapFormat, MapOptions, Source, StopsOptions, read_coordinates, read_map,
    read_nodes, read_queries, read_stops,
};

use crate::{read, read_noted, source};

fn edges(source: Source<'_>) -> (String, Vec<&'static str>) {
    read_noted(source, &GraphOptions::new())
}

#[test]
fn a_mark_that_may_separate_thousands_gets_a_note() {
    for (text, decimal, other) in
        [("a;b;1.200\nb;c;1.500\na;c;950\n", ".", ","), ("a;b;1,200\nb;c;1,500\na;c;950\n", "comma", "point")]
    {
        let small = String::from("a>b:1.2 b>c:1.5 a>c:950");
        assert_eq!(edges(source(text)), (small.clone(), vec!["thousands_separator"]));
        assert_eq!(edges(source(text).decimal(decimal).unwrap()), (small, vec![]));
        assert_eq!(edges(source(text).decimal(other).unwrap()), ("a>b:1200 b>c:1500 a>c:950".into(), vec![]));
    }
    for text in ["a b 1.200\nb c 1.5\n", "a b 0.125\n", "a b 1234.567\n", "p sp 2 1\na 1 2 1.200\n"] {
        assert_eq!(edges(source(text)).1, [""; 0], "{text:?}");
    }
}

#[test]
fn thousands_separators_need_the_decimal_mark() {
    let german = |text| edges(source(text).decimal(",").unwrap()).0;
    assert_eq!(german("a;b;1.234,5\nb;c;1.000.000\n"), "a>b:1234.5 b>c:1000000");
    assert_eq!(german("a;b;9.007.199.254.740.993,00\n"), "a>b:9007199254740993");
    assert!(german("a;b;1.200\nb;c;1.5\n").starts_with("f:2: \"1.5\" has a point that does not separate"));
    assert!(read("a;b;1.234,5\n").ends_with("are read with `decimal` = \"comma\""));
    assert!(source("").decimal(";").is_err() && source("").delimiter("\"").is_err());
}

#[test]
fn an_edge_list_obeys_the_delimiter_and_the_header() {
    assert_eq!(edges(source("a:b:1\n").delimiter(":").unwrap()).0, "a>b:1");
    assert_eq!(edges(source("a|1,b|2\n").delimiter("|").unwrap()).0, "a>1,b:2");
    assert_eq!(edges(source("0,0 0,1\n").delimiter("space").unwrap()).0, "0,0>0,1:1");
    assert_eq!(edges(source("Wege\nvon;nach\na;b\nb;c\n").header(true)).0, "a>b:1 b>c:1");
    assert_eq!(edges(source("0,1,2\na,b,5\n").header(true)).0, "a>b:5");
    assert_eq!(edges(source("start end\na b\n").header(false)).0, "start>end:1 a>b:1");
    assert_eq!(edges(source("src_a dst_a\nsrc_b dst_b\n").header(true)).0, "src_b>dst_b:1");
    assert!(edges(source("p sp 2 1\na 1 2 1\n").header(true)).0.contains("no use for `header`"));
}

#[test]
fn every_other_table_obeys_them_too() {
    let declared = |text| source(text).delimiter(":").unwrap().decimal(",").unwrap().header(true);
    let (names, [first, second]) = (Names::numbered(1, 2).unwrap(), [0, 1].map(NodeId::new));
    assert_eq!(read_queries(declared("von:nach\n2:1\n"), &names), Ok(vec![(second, first)]));
    assert_eq!(read_nodes(declared("Ort\n2\n"), &names), Ok(vec![second]));
    let coordinates = read_coordinates(declared("Ort:Ost:Nord\n2:1.200:3,5\n"), &names, false).unwrap();
    assert_eq!(coordinates.get(second), Some([1200.0, 3.5]));

    let stops = |text| read_stops(declared(text), &StopsOptions::new()).unwrap().stops;
    let AnyStops::Integer(matrix) = stops("7:9\n0:1.200\n950:0\n") else { panic!() };
    assert_eq!(matrix.cost(0, 1), Some(1200));
    let AnyStops::Float(points) = stops("Ost:Nord\n0:0\n0:1.200\n5:5\n7:7\n") else { panic!() };
    assert_eq!(points.cost(0, 1), Some(1200.0));
    let map = read_map(declared("7:9\n1:1.200\n"), &MapOptions::new().format(MapFormat::Table)).unwrap();
    assert_eq!((map.grid.height(), map.grid.cost((1, 0))), (1, Some(1200.0)));
}

#[test]
fn every_other_table_notes_thousands_unless_it_holds_degrees() {
    let names = Names::numbered(1, 2).unwrap();
    for (text, count) in [("id;x;y\n1;1.200;950\n", 1), ("id;lat;lon\n1;47.200;8.500\n", 0)] {
        let file = source(text);
        let notes = file.notes();
        read_coordinates(file, &names, false).unwrap();
        assert_eq!(notes.to_vec().len(), count, "{text:?}");
        assert_eq!(read_stops(source(text), &StopsOptions::new()).unwrap().notes.len(), count, "{text:?}");
    }
    let matrix = read_stops(source(";a;b\na;0;1.200\nb;950;0\n"), &StopsOptions::new()).unwrap();
    let map = read_map(source("1;1.200\n950;1\n"), &MapOptions::new()).unwrap();
    assert_eq!([matrix.notes[0].code, map.notes[0].code], ["thousands_separator"; 2]);
}
