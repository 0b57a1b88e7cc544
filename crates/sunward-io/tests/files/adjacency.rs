//! Adjacency matrices, and the edge lists that look like them.

use proptest::prelude::*;
use sunward_io::GraphOptions;

use crate::{assert_refused, read, read_noted, read_with, seeded, source};

#[test]
fn named_matrices_read_alike() {
    for text in [
        ",a,b,c\na,0,4,inf\nb,inf,0,2.5\nc,7,inf,0\n",
        "Minutes, 2026\n\nfrom/to;a;b;c\r\na;-;4;\r\n;;;\r\nb;;-;2,5\r\nc;7;;-\r\n",
        "# by bike\n  a b c\na 0 4 0\nb 0 0 2.5\nc 7 0 0\n",
        ",c,b,a\na,,4,\nb,2.5,,\nc,,,7\n",
        "a,b,c\n0,4,0\n0,0,2.5\n7,0,0\n",
        "a 0 4 0\nb 0 0 2.5\nc 7 0 0\n",
        ",A,B,C\na,0,4,0\nb,0,0,2.5\nc,7,0,0\n",
    ] {
        assert_eq!(read(text), "a>b:4 b>c:2.5 c>a:7", "{text:?}");
    }
    assert_eq!(
        read(",'007,#1,'s-H\n'007,0,1,2\n#1,3,0,inf\n's-H,inf,inf,0\n"),
        "007>#1:1 007>'s-H:2 #1>007:3"
    );
    assert_eq!(read(",\"a\nb\",c\n\"a\nb\",0,5\nc,inf,0\n"), "a\nb>c:5");
    assert_eq!(read(",start,end\nstart,0,5\nend,inf,0\n"), "start>end:5");
}

#[test]
fn the_first_row_of_a_symmetric_matrix_is_not_taken_for_names() {
    for text in ["0,5,3,8\n5,0,2,1\n3,2,0,4\n8,1,4,0\n", ",5,3,8\n5,,2,1\n3,2,,4\n8,1,4,\n"] {
        let expected = ("1>2:5 1>3:3 1>4:8 2>3:2 2>4:1 3>4:4".into(), vec!["unnamed_matrix"]);
        assert_eq!(read_noted(source(text), &GraphOptions::new().undirected(true)), expected, "{text:?}");
    }
}

#[test]
fn a_note_says_what_zero_means() {
    let (plain, with_inf) = (",a,b\na,0,0\nb,3,0\n", ",a,b,c\na,0,0,inf\nb,3,0,inf\nc,inf,inf,0\n");
    let options = GraphOptions::new();
    assert_eq!(read_noted(source(plain), &options), ("b>a:3".into(), vec!["matrix_zero"]));
    assert_eq!(read_noted(source(with_inf), &options), ("a>b:0 b>a:3".into(), vec!["matrix_zero"]));
    assert_eq!(read_noted(source(plain), &options.clone().zero_edges(true)), ("a>b:0 b>a:3".into(), vec![]));
    assert_eq!(read_noted(source(with_inf), &options.zero_edges(false)), ("b>a:3".into(), vec![]));
}

#[test]
fn a_small_square_stays_an_edge_list_with_a_note() {
    let (square, options) = ("0 1 5\n1 0 2\n5 2 0\n", GraphOptions::new());
    let edges = String::from("0>1:5 1>0:2 5>2:0");
    assert_eq!(read_noted(source(square), &options), (edges.clone(), vec!["square_table"]));
    assert_eq!(read_noted(source(square), &options.clone().source("1").target("2")), (edges, vec![]));
    let matrix = options.clone().adjacency(true).undirected(true);
    assert_eq!(read_noted(source(square), &matrix), ("1>2:1 1>3:5 2>3:2".into(), vec![]));
    for text in ["1 2 3\n2 3 5\n3 1 4\n", "0 1 5\n1 2 2\n2 0 1\n", "0 1 5\n1 0 2\n5 2 0\n2 1 1\n"] {
        assert_eq!(read_noted(source(text), &options).1, [""; 0], "{text:?}");
    }
}

#[test]
fn faults_are_placed_and_named() {
    assert_refused(&[
        ("a b\na 1 5\nb 2 3\n", "f:2: \"a 1 5\" has 3 fields"),
        (",a,b,c\na,0,1,2\nb,1,0,-1\nc,1,1,0\n", "f:3: the weight \"-1\" is negative"),
        ("1 1 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 1\n", "f:1: \"1 1 1 1\" has 4 fields"),
    ]);
    let matrix = |text| read_with("f", text, &GraphOptions::new().adjacency(true));
    assert_eq!(matrix("1 2\n0 3\n"), "1>1:1 1>2:2 2>2:3");
    assert!(matrix(",a,b,c\na,0,1,2\nb,1,0,3\n").starts_with("f: there are 3 columns but 2 rows"));
    assert!(matrix("0 1 2\n1 0\n2 3 0\n").starts_with("f:2: this row has 2 cells"));
    assert!(
        read_with("f", "a b 1\n", &GraphOptions::new().zero_edges(true)).contains("no use for `zero_edges`")
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_matrix_gives_its_cells(
        size in 4..60usize,
        cells in prop::collection::vec(prop_oneof![4 => Just(0), 1 => 1..9u32], 3600),
        (has_header, has_labels) in any::<(bool, bool)>(),
        separator in prop::sample::select(&[",", ";", "\t", " "][..]),
        prefix in prop::sample::select(&["", "n"][..]),
    ) {
        let prefix = if has_header || has_labels { prefix } else { "" };
        let name = |node: usize| format!("{prefix}{}", node + 1);
        let cell = |from, to| if from == to { 0 } else { cells[from * size + to] };
        let row = |label: String, fields: Vec<String>| {
            Vec::from_iter(has_labels.then_some(label).into_iter().chain(fields)).join(separator) + "\n"
        };
        let mut text = if has_header { row(String::new(), (0..size).map(name).collect()) } else { String::new() };
        let mut edges = Vec::new();
        for from in 0..size {
            text += &row(name(from), (0..size).map(|to| cell(from, to).to_string()).collect());
            let targets = (0..size).filter(|&to| cell(from, to) > 0);
            edges.extend(targets.map(|to| format!("{}>{}:{}", name(from), name(to), cell(from, to))));
        }
        prop_assert_eq!(read(&text), edges.join(" "), "{}", text);
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_gives_edges_or_a_placed_error(text in "([012ab#\"]?[, ]|inf,|[012]?\n){0,24}", is_matrix: bool) {
        let result = read_with("f", &text, &GraphOptions::new().adjacency(is_matrix));
        prop_assert!(result.is_empty() || result.starts_with("f:") || result.contains('>'), "{}", result);
    }
}
