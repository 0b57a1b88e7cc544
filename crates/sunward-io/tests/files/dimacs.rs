//! DIMACS `.gr`.

use std::io::Write;

use proptest::prelude::*;

use crate::{assert_refused, read, seeded};

#[test]
fn quirks_read_like_the_clean_file() {
    for text in [
        "c roads\np sp 3 2\na 1 2 5\na 2 3 0\n",
        "\u{feff}c roads\r\n\r\nP SP 3 2\r\nA 1 2 5\r\nc between\r\n  a\t2  3 0",
        "p sp 3 2\ra 1 2 5.0\ra 2 3 0\r",
        "Roads of the town\np sp 3 2\na 1 2 5\na 2 3 0\n",
        "a 1 2 5\na 2 3 0\n",
    ] {
        assert_eq!(read(text), "1>2:5 2>3:0", "{text:?}");
    }
    assert_eq!(read("a 0 1 2\na 1 1 0.5\n"), "0>1:2 1>1:0.5");
}

#[test]
fn faults_are_placed_and_named() {
    assert_refused(&[
        ("p sp 2 1\na 1 2 -5\n", "f:2: the weight \"-5\" is negative"),
        ("p sp 2 1\na 1 2 nan\n", "f:2: the weight \"nan\" is NaN"),
        ("p sp 2 1\na 1 2 18446744073709551616\n", "f:2: the weight \"18446744073709551616\" overflows"),
        ("p sp 2 1\na 1 2 1e999\n", "f:2: the weight \"1e999\" is infinite or overflows"),
        ("p sp 2 3\na 1 2 5\n", "f:2: the file ends after 1 of the 3 arcs declared on line 1"),
        ("p sp 2 2\na 1 2 5\na 2", "f:3: expected \"a FROM TO WEIGHT\""),
        ("p sp 2 1\na 1 2 5\na 2 1 5\n", "f:3: there are more arcs than the 1 declared on line 1"),
        ("p sp 2 1\na 1 3 5\n", "f:2: node \"3\" is not a number from 1 to 2, as line 1 declares"),
        ("p sp 2 1\na 0 1 5\n", "f:2: node \"0\" is not a number from 1 to 2"),
        ("p sp 1000000000000 1\n", "f:1: 1000000000000 nodes are more than the limit"),
        ("p sp 2000000000 1\na 1 2 3\n", "f:1: 2000000000 nodes with only 1 edges"),
        ("p sp 2000000000 2000000000\na 1 2 3\n", "f:2: the file ends after 1 of"),
        ("a 1 2000000000 3\n", "f: 2000000000 nodes with only 1 edges"),
        ("a 1 2 3\np sp 2 1\n", "f:2: the \"p\" line must come once"),
    ]);
}

#[test]
fn gzip_is_read_and_a_cut_off_one_refused() {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(b"p sp 2 1\na 1 2 5\n").unwrap();
    let bytes = encoder.finish().unwrap();
    assert_eq!(read(&bytes), "1>2:5");
    for length in 2..bytes.len() {
        assert!(read(&bytes[..length]).starts_with("f: the compressed data is"), "{length}");
    }
}

#[test]
fn line_numbers_survive_the_buffers_edges() {
    for padding in 0..9 {
        let text = format!(
            "c {}\r\np sp 9 40001\r\n{}a 1 2 -1\r\n",
            "x".repeat(padding),
            "a 1 2 3\r\n".repeat(40_000)
        );
        assert!(read(text).starts_with("f:40003: "));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    /// A leading space keeps a line from the fast path.
    #[test]
    fn the_fast_path_agrees_with_the_general_one(arcs in prop::collection::vec("a [0-9]{1,4} [0-9]{1,4} [0-9]{1,11}[./:é ]?[0-9]?\r?\n", 1..4)) {
        let padding = "c so that the last arc has a whole window after it\n";
        let text = |indent: &str| format!("a 1 1 1\n{indent}{}{padding}", arcs.join(indent));
        let [fast, general] = ["", " "].map(|indent| read(text(indent)).replace("\" a", "\"a"));
        prop_assert_eq!(fast, general);
    }
}
