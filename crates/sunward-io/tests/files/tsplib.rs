//! TSPLIB problems and tours.

use sunward::graph::{NodeId, Surface};
use sunward::tour::Stops;
use sunward_io::{StopsOptions, write_tour};

use crate::stops::{assert_all, assert_refused, open, read};

fn explicit(layout: &str, weights: &str) -> String {
    format!(
        "DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {layout}\nEDGE_WEIGHT_SECTION\n{weights}\n"
    )
}

fn placed(distance: &str, nodes: &str) -> String {
    format!("TYPE: TSP\nDIMENSION: 2\nEDGE_WEIGHT_TYPE: {distance}\nNODE_COORD_SECTION\n{nodes}\nEOF\n")
}

#[test]
fn every_layout_gives_the_same_matrix() {
    for (layout, weights) in [
        ("FULL_MATRIX", "-1 1 2 3 1\n9999 4 5 2 4 99999999999999999999999 6 3 5 6\n0"),
        ("UPPER_ROW", "1 2 3 4 5 6"),
        ("LOWER_ROW", "1 2 4 3 5 6"),
        ("UPPER_DIAG_ROW", "0 1 2 3 0 4 5 0 6 0"),
        ("LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"),
        ("UPPER_COL", "1 2 4 3 5 6"),
        ("LOWER_COL", "1 2 3 4 5 6"),
        ("UPPER_DIAG_COL", "0 1 0 2 4 0 3 5 6 0"),
        ("LOWER_DIAG_COL", "0 1 2 3 0 4 5 0 6 0"),
    ] {
        assert_all("1:0,1,2,3 2:1,0,4,5 3:2,4,0,6 4:3,5,6,0", &[&explicit(layout, weights)]);
    }
}

#[test]
fn headers_and_nodes_as_files_spell_them() {
    assert_all(
        "1:0,5 2:5,0",
        &[
            &placed("EUC_2D", "1 0 0\n2 3 4.2"),
            &placed("CEIL_2D", "0002\t3.0e+00\t3\n\n0001 0 0"),
            &placed("ATT", "1 0 0\n2 0 15"),
            &placed("EUC_2D", "1 0 0\n2 3 4,2").to_lowercase().replace('\n', "\r\n"),
            "My towns\nNAME : a\nCOMMENT: b\nCOMMENT: c\nTYPE :\tTSP (me)\nDIMENSION 2\nEDGE_WEIGHT_TYPE:EUC_2D\n\
             EDGE_WEIGHT_FORMAT: FUNCTION\nNODE_COORD_SECTION :\n 1 0 0\n 2 3 4",
        ],
    );
    assert_eq!(read(&placed("EUC_2D", "0 0 0\n1 3 4")), "0:0,5 1:5,0");
}

#[test]
fn positions_are_kept_for_drawing() {
    let second = |text: &str| {
        let places = open(text, &StopsOptions::new()).unwrap().coordinates?;
        Some((places.surface(), places.get(NodeId::new(1))?))
    };
    let (surface, [longitude, latitude]) = second(&placed("GEO", "1 0 0\n2 10.30 -20.15")).unwrap();
    assert!(surface == Surface::Earth && (longitude + 20.25).abs() + (latitude - 10.5).abs() < 1e-9);
    let matrix = explicit("UPPER_ROW", "1 2 3 4 5 6");
    assert_eq!(second(&matrix), None);
    let shown = matrix + "DISPLAY_DATA_SECTION\n1 0 0\n2 7 8\n3 0 0\n4 0 0\n EOF";
    assert_eq!(second(&shown), Some((Surface::Plane, [7.0, 8.0])));
}

#[test]
fn faults_are_named() {
    let plane = placed("EUC_2D", "1 0 0\n2 3 4");
    assert_refused(&[
        (&plane.replace("TSP", "CVRP"), "f:1: the TYPE \"CVRP\" is not supported"),
        (&plane.replace("2D", "3D"), "f:3: the EDGE_WEIGHT_TYPE \"EUC_3D\" is not supported"),
        (&plane.replace("EOF", "FIXED_EDGES_SECTION\n1 2\n-1"), "f:7: FIXED_EDGES_SECTION is not supported"),
        (&plane.replace("EOF", "DIMENSION: 3"), "f:7: DIMENSION is given twice"),
        (&plane.replace("DIMENSION: 2\n", ""), "f:3: NODE_COORD_SECTION needs DIMENSION"),
        (&plane.replace(": 2", ": 2000000"), "f:7: the section ends after 2 of 2000000 nodes"),
        (&plane.replace(": 2", ": 2000001"), "f:2: DIMENSION is \"2000001\""),
        (&plane.replace(": 2", ": 1"), "f:6: expected a keyword"),
        (&placed("EUC_2D", "1 0 0\n1 3 4"), "f:6: node 1 is on line 5 too"),
        (&placed("EUC_2D", "1 0 0\n3 3 4"), "f:6: node 3 is beyond DIMENSION"),
        (&placed("EUC_2D", "1 0 0\n2 3 4 5"), "f:6: expected a node's number, x and y"),
        (&placed("EUC_2D", "1 0 0\n2 1e20 4"), "f:6: a coordinate is 1e20"),
        (&explicit("UPPER_ROW", "1 2 3 4 5\nEOF"), "f:6: the section ends after 5 of 6 weights"),
        (&explicit("UPPER_ROW", "1 2 3 4 5 6 7"), "f:5: there are more than the 6 weights"),
        (&explicit("UPPER_ROW", "1 2 3 4 5 -6"), "f:5: the weight \"-6\" is negative"),
        (&explicit("UPPER_ROW", "1").replace('4', "10001"), "f:4: 10001 stops are more than"),
    ]);
}

#[test]
fn no_part_of_a_file_causes_a_panic() {
    for text in [explicit("LOWER_DIAG_ROW", "0 1 0 2 4 0 3 5 6 0"), placed("GEO", "1 0 0\n2 3 4")] {
        for cut in 0..text.len() {
            read(&text[..cut]);
            read(&[&text[..cut], &text[cut + 1..]].concat());
        }
    }
}

#[test]
fn a_tours_name_stays_text() {
    let stops = Stops::from_fn(2, |_, _| Some(3u64)).unwrap();
    let mut written = Vec::new();
    write_tour(&mut written, "a\nEOF", &stops.tour().start(1).solve().unwrap().found().unwrap()).unwrap();
    let expected =
        "NAME : a EOF\nCOMMENT : Length = 6\nTYPE : TOUR\nDIMENSION : 2\nTOUR_SECTION\n2\n1\n-1\nEOF\n";
    assert_eq!(String::from_utf8(written).unwrap(), expected);
}
