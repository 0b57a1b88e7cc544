//! Query tables, the contest form, and what all formats share.

use sunward::graph::Names;
use sunward_io::{Source, read_contest, read_queries};

use crate::read;

fn queries(text: &str) -> Result<Vec<(usize, usize)>, String> {
    let pairs = read_queries(Source::new("q", text.as_bytes()), &Names::numbered(1, 5).unwrap());
    Ok(pairs
        .map_err(|error| error.to_string())?
        .iter()
        .map(|(from, to)| (from.index(), to.index()))
        .collect())
}

#[test]
fn queries_may_have_a_header_and_more_columns() {
    for text in [
        "1 2\n3 4",
        "source\ttarget\tdistance\n1\t2\tinf\n3\t4\t7\n",
        "Trips\nTo;From\n2;1\n\n4;3\n",
        "1,2,9\n3,4,9\n",
    ] {
        assert_eq!(queries(text), Ok(vec![(0, 1), (2, 3)]), "{text:?}");
    }
    assert_eq!(queries("1 2\n3 9\n").unwrap_err(), "q:2: there is no node \"9\"; nodes are numbered 1 to 5");
    assert_eq!(queries("1 2\n3\n").unwrap_err(), "q:2: \"3\" does not name a source and a target");
}

#[test]
fn contest_faults_are_placed_and_named() {
    for (text, beginning) in [
        ("", "c:1: the input ends before N"),
        ("2 1\n1 2 5\n1 2", "c:3: the input ends before K"),
        ("2 1\n1 3 5\n1 2 1", "c:2: B, an edge's end, is \"3\", but must be a whole number from 1 to 2"),
        ("2 1\n1 2 -5\n1 2 1", "c:2: the weight \"-5\" is negative"),
        ("2 1\n1 2 5\n1 2 0", "c:3: K, which walk, is \"0\""),
        ("2 1\n1 2 5\n2 1 4\n1 2 1", "c:4: there is more after 1 edges"),
        ("1000000000000 0\n1 1 1", "c:1: 1000000000000 nodes are more than the limit"),
    ] {
        let message = read_contest(Source::new("c", text.as_bytes())).unwrap_err().to_string();
        assert!(message.starts_with(beginning), "{text:?} gave: {message}");
    }
}

#[test]
fn any_kind_of_space_separates() {
    for text in
        ["%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 5\n", "p sp 2 1\na 1 2 5\n", "1 2 5\n"]
    {
        for space in ["\u{a0}", "\u{a0} ", "\u{202f}", "\u{3000}"] {
            assert_eq!(read(text.replace(' ', space)), "1>2:5", "{text:?} {space:?}");
        }
    }
    assert!(
        read(b"%%MatrixMarket\xa0matrix coordinate real general\n2 2 1\n1 2 5\n")
            .starts_with("f:1: expected")
    );
}
