//! Distance matrices that are not plain squares.

use std::io::{self, Read};

use sunward::graph::NodeId;
use sunward_io::{AnyStops, Source, StopsOptions, read_stops};

use crate::stops::{assert_all, assert_refused, open, read, read_with};

fn codes(text: &str) -> Vec<&'static str> {
    open(text, &StopsOptions::new()).unwrap().notes.iter().map(|note| note.code).collect()
}

const NAMED: &str = "a:0,5,7,9 b:5,0,4,- c:7,4,0,6 d:9,-,6,0";
const NUMBERED: &str = "1:0,5,7,9 2:5,0,4,- 3:7,4,0,6 4:9,-,6,0";

#[test]
fn a_triangle_holds_both_ways() {
    assert_all(
        NAMED,
        &[
            ",a,b,c,d\na,0\nb,5,0\nc,7,4,0\nd,9,inf,6,0\n",
            "Km 2024\r\n\r\nfrom/to;a;b;c;d\r\na;0;5;7;9\r\nb;;0;4;inf\r\nc;;;0;6\r\nd;;;;0\r\n",
            ",a,b,c,d\na,-,5,7,9\nb,-,-,4,inf\nc,-,-,-,6\nd,-,-,-,-\n",
            "4\na\nb 5\nc 7 4\nd 9 inf 6\n",
            "  a b c\nb 5\nc 7 4\nd 9 Inf 6\n",
            ",b,c,d\na,5,7,9\nb,,4,inf\nc,,,6\n",
            "a,b,c,d\n0,,,\n5,0,,\n7,4,0,\n9,inf,6,0\n",
            "a\n5 b\n7 4 c\n9 inf 6 d\n",
        ],
    );
    let (without_diagonal, padded) = ("5\n7 4\n9 inf 6\n", "0,5,7,9\n0,0,4,inf\n0,0,0,6\n0,0,0,0\n");
    assert_all(
        NUMBERED,
        &[
            "0\n5 0\n7 4 0\n9 inf 6 0\n",
            "0 5 7 9\n0 4 inf\n0 6\n0\n",
            "4\n5 7 9\n4 inf\n6\n",
            "4\n999\n5 999\n7 4 999\n9 inf 6 999\n",
            ",1,2,3,4\n1,0\n2,5,0\n3,7,4,0\n4,9,inf,6,0\n",
            "1 0 5 7 9\n2 0 4 inf\n3 0 6\n4 0\n",
            "[[0], [5, 0], [7, 4, 0], [9, null, 6, 0]]",
            "[[], [5], [7, 4], [9, null, 6]]",
            without_diagonal,
            padded,
        ],
    );
    assert_eq!(
        [codes(without_diagonal), codes(padded)],
        [["triangle_without_diagonal"], ["mirrored_matrix"]]
    );
    assert_refused(&[
        (",a,b,c,d\na,0\nb,5,0\nc,7,4,0\n", "f:1: a triangle's columns must be"),
        (",a,c,b\na,0\nb,5,0\nc,7,4,0\n", "f:1: a triangle's columns must be"),
        ("4\n0\n5 0\n7 4 0\n", "f: 4 stops are declared, but the costs are for 3"),
        ("b 5\nc 7 4\nd 9 8 6\n", "f:1: one stop has no name"),
    ]);
}

#[test]
fn large_triangles_match_their_squares() {
    for count in [39, 41, 90] {
        let cost = |a: usize, b: usize| if a == b { 0 } else { 1 + (a * b + a + b) % 97 };
        let table = |is_kept: &dyn Fn(usize, usize) -> bool| {
            let row =
                |a| Vec::from_iter((0..count).filter(|&b| is_kept(a, b)).map(|b| cost(a, b).to_string()));
            Vec::from_iter((0..count).map(|a| row(a).join(" "))).join("\n")
        };
        let (square, halves) = (table(&|_, _| true), [usize::lt, usize::le, usize::gt, usize::ge]);
        for text in halves.map(|half| table(&|a, b| half(&a, &b))).iter().chain([&square]) {
            assert_all(&read(&square), &[text, &format!("{count}\n{text}")]);
        }
        let upper = table(&|a, b| a <= b);
        assert!(read(&upper[..upper.len() - 12]).starts_with("f:"));
    }
}

#[test]
fn counts_names_and_notes_may_stand_round_a_square() {
    assert_all(
        "a:0,7,2 b:3,0,4 c:5,6,0",
        &[
            "0,7,2,a\n3,0,4,b\n5,6,0,c\n",
            "c;a;b;name\n2;0;7;a\n4;3;0;b\n0;5;6;c\n",
            "a b c\n0 7 2 a\n3 0 4 b\n5 6 0 c\n",
            ",a,b,c,notes\na,0,7,2,ring 2 times\nb,3,0,4,\nc,5,6,0,\"gate, left\"\n",
            "stop,a,b,c,Comment\na,0,7,2\nb,3,0,4\nc,5,6,0\n",
            "a,b,c,why\n0,7,2,depot\n3,0,4,\n5,6,0,\n",
            "3\na 0 7 2\nb 3 0 4\nc 5 6 0\n",
        ],
    );
    assert_all(
        "1:0,7,2 2:3,0,4 3:5,6,0",
        &["3\n0 7 2\n3 0 4\n5 6 0\n", "# costs\n3 3\n\n0 7 2\n3 0 4\n5 6 0\n"],
    );
    assert_all("New York:0,7 Rome:3,0", &["0 7 New York\n3 0 Rome\n"]);
    assert_all("1:0,7,2 2:3,0,4 depot:5,6,0", &["id,1,2,depot\n1,0,7,2\n2,3,0,4\ndepot,5,6,0\n"]);
    assert_refused(&[
        ("4\n0 1 1 1\n1 0 1 1\n1 1 0 1\n", "f: there are 4 columns but 3 rows"),
        (",a,b,c\na,0,7,2\nb,3,0,4km\nc,5,6,0\n", "f:3: in field 4, the weight \"4km\""),
    ]);
}

const OSRM: &str = r#"{"code":"Ok","distances":[[0,900.5],[850,0]],
"destinations":[{"hint":"x","name":"","location":[13.38,52.51]},{"name":"","location":[13.39,52.52]}],
"durations":[[0,60.1],[null,0]],
"sources":[{"hint":"y","name":"","location":[13.38,52.51]},{"name":"","location":[13.39,52.52]}]}"#;

#[test]
fn json_and_lists_of_lists() {
    assert_all(
        "1:0,7,- 2:3,0,4 3:5,9007199254740993,0",
        &[
            "[[0,7,null],[3,0,4],[5,9007199254740993,0]]",
            "\u{feff}[\r\n [0, 7.0, Infinity],\r\n [3, 0, 4],\r\n [5, 9007199254740993, 0]\r\n]",
            "data[\"distance_matrix\"] = [\n  # fmt: off\n  [0, 7, math.inf],\n  [3, 0, 4],\n  [5, 9007199254740993, 0],\n]\n",
            "[[ 0.  7. inf]\n [ 3.  0.  4.]\n [ 5. 9007199254740993. 0.]]",
            r#"{"distance_matrix": [[0,7,null],[3,0,4],[5,9007199254740993,0]], "num_vehicles": 1, "depot": 0}"#,
        ],
    );
    assert_all(
        "'a:0,1 007:2,0",
        &[
            r#"{"sources":["'a","007"],"targets":["007","'a"],"costs":[[1,0],[0,2]],"status":"found"}"#,
            r#"{"Matrix":[[0,1],[2,0]],"names":["'a","007"]}"#,
        ],
    );
    assert_eq!((&*read(OSRM), codes(OSRM)), ("1:0,60.1 2:-,0", vec!["several_matrices"]));
    assert_eq!(read_with(OSRM, &StopsOptions::new().weight("distances")), "1:0,900.5 2:850,0");
    let places = open(OSRM, &StopsOptions::new()).unwrap().coordinates.unwrap();
    assert_eq!(places.get(NodeId::new(1)), Some([13.39, 52.52]));
    assert_eq!(codes(r#"{"time_matrix": [[0,1],[2,0]], "num_vehicles": 4}"#), ["ignored_fields"]);
    assert_refused(&[
        (&OSRM.replacen("13.39", "13.4", 1), "f: \"sources\" and \"destinations\" differ"),
        (&OSRM.replace("null", "-1"), "f:3: at cost 1 of row 2, the weight \"-1\" is negative"),
        (&OSRM[..40], "f:1: the JSON is cut off"),
        (r#"{"type":"FeatureCollection"}"#, "f: this JSON has no matrix"),
        ("[[0,1,2],[1,0,3]]", "f: there are 2 rows of up to 3 costs"),
        ("[[1,1],[4,5]]", "f: this could be points or a distance matrix"),
        ("[[0,1,2],[1,0,3],[1,2]]", "f:1: row 3 has 2 costs after a row of 3"),
        ("[[0,1],[1,0]", "f:1: the list is never closed"),
        ("[[]]", "f: there are 1 rows"),
        ("[[[0]]]", "f:1: lists nest three deep"),
    ]);
}

#[test]
fn endless_json_is_refused() {
    for (start, byte) in [("{\"", b'a'), ("{\"other\":", b'['), ("{\"names\":[\"", b'a')] {
        let source = Source::new("f", start.as_bytes().chain(io::repeat(byte)));
        let error = read_stops(source, &StopsOptions::new()).unwrap_err().to_string();
        assert!(error.contains("longer than the limit of 16 MiB"), "{error}");
    }
}

proptest::proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn no_ragged_rows_cause_a_panic(rows in r"(((a|b|c|1|2|-|),)?((0|3|-),){0,3}(a|b|c)?\n){1,5}", lists in r"(\[(0,|3,){0,3}\],){0,4}") {
        read(&rows);
        read(&format!("[{lists}]"));
        read(&format!("{{\"costs\":[{}]}}", lists.replace(",]", "]").trim_end_matches(',')));
    }
}

#[test]
fn a_triangle_heeds_what_the_user_says() {
    let read = |text: &str, say: fn(Source<'_>) -> Source<'_>| {
        let file = read_stops(say(Source::new("f", text.as_bytes())), &StopsOptions::new()).unwrap();
        let cost = match &file.stops {
            AnyStops::Integer(stops) => stops.cost(0, 1).map(|cost| cost as f64),
            AnyStops::Float(stops) => stops.cost(0, 1),
        };
        (Vec::from_iter(file.names.iter()).join(" "), cost.unwrap())
    };
    assert_eq!(read("a:0\nb:5:0\nc:7:4:0\n", |it| it.delimiter(":").unwrap()), ("a b c".into(), 5.0));
    for grouped in
        ["0\n1.234,5;0\n2.000,5;1.000.000;0\n", "0;1.234,5;1.000,5\n1.000,5;0;2.000,5\n1.000,5;3.000,5;0\n"]
    {
        assert_eq!(read(grouped, |it| it.decimal(",").unwrap()), ("1 2 3".into(), 1234.5));
    }
    assert_eq!(read("10 20 30 40\n5 7 9\n4 8\n6\n", |it| it.header(true)), ("10 20 30 40".into(), 5.0));
    assert_eq!(read("Km by road\n0\n5 0\n7 4 0\n", |it| it.header(false)), ("1 2 3".into(), 5.0));
}

#[test]
fn json_has_no_dialect() {
    for text in ["[[0, 5], [5, 0]]", r#"{"matrix": [[0, 5], [5, 0]]}"#] {
        let source = Source::new("f", text.as_bytes()).decimal(",").unwrap();
        let error = read_stops(source, &StopsOptions::new()).unwrap_err();
        assert!(error.to_string().contains("has no use for"), "{error}");
    }
}

#[test]
fn a_quote_that_is_never_closed_is_refused_within_one_line_limit() {
    let line = || io::repeat(b'x').take(30 << 20).chain(&b"\n"[..]);
    let mut rest = line().chain(line()).chain(line()).chain(line()).chain(line()).take(u64::MAX);
    let source = Source::new("f", (&b"a,b,1\nb,c,2\nc,d,3\n\"d"[..]).chain(&mut rest));
    let error = sunward_io::read_graph(source, &sunward_io::GraphOptions::new()).unwrap_err();
    assert!(error.to_string().starts_with("f:4: a double quote is never closed"), "{error}");
    assert!(u64::MAX - rest.limit() < 140 << 20);
}

#[test]
fn a_number_in_a_column_name_does_not_make_spaces_the_separator() {
    for [a, b, c] in [["Gate 1", "B", "C"], ["A", "B", "Pier 3 West"], ["Gate 1", "Gate 2", "Gate 3"]] {
        let text = format!("{a}\t{b}\t{c}\n0\t1\t2\n1\t0\t3\n2\t3\t0\n");
        assert_eq!(read(&text), format!("{a}:0,1,2 {b}:1,0,3 {c}:2,3,0"));
    }
}
