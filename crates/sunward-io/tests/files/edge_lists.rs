//! Edge lists and tables.

use proptest::prelude::*;
use sunward_io::GraphOptions;

use crate::{assert_refused, read, read_with, seeded};

#[test]
fn files_as_people_save_them_read_alike() {
    for text in [
        "a b 1.5\nb c 2\n",
        "# a comment\n% another\n\na\tb\t1.5\r\n\r\nb   c 2 # a remark",
        "a b\t1.5\nb c\t2\n",
        "a b 1,5\nb c 2\n",
        "a,b,1.5\nb,c,2\n",
        "# edges from to\na b 1.5\nb c 2\n",
        "# Format: source target\na b 1.5\nb c 2e0\n",
        "a, b, 1.5\nb, c, 2,\n",
        "a|b|1.5\nb|c|2\n",
        "\u{feff}Source,Target,Weight\na,b,1.5\n,,\nb,c,2\n",
        "Our roads, 2026\n\nFROM;TO;COST\na;b;1,5\nb;c;2,000\n",
        "Roads from here to there\nfrom to length\na b 1.5\nb c 2\n",
        "sep=;\nu;v;km\n\"a\"; \"b\" ;\"1.5\"\nb;c;2\n",
        "id,weight,note,target,source\n7,1.5,\"one, \"\"two\"\"\nthree\",b,a\n8,2,,c,b\n",
        ",source,target,toll\n0,a,b,1.5\n1,b,c,2\n",
        "# weight,source,target\n1.5,a,b\n2,b,c\n",
        "source,target,weight\na,b,1.5\nsource,target,weight\nb,c,2\n",
    ] {
        assert_eq!(read(text), "a>b:1.5 b>c:2", "{text:?}");
    }
    let utf16: Vec<u8> = "\u{feff}a\tb\t1.5\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), "a>b:1.5");
}

#[test]
fn names_stay_as_written() {
    assert_eq!(read("007 7\n7 c\n"), "007>7:1 7>c:1");
    assert_eq!(read("New York,Los Angeles,4\n"), "New York>Los Angeles:4");
    assert_eq!(read("New York\tBoston\t4\n"), "New York>Boston:4");
    assert_eq!(read("\"New York\" Boston 4\n"), "New York>Boston:4");
    assert_eq!(read("from,to\n\"#1\",#2\n"), "#1>#2:1");
}

#[test]
fn edges_that_look_like_headers_or_dimacs_are_edges() {
    assert_eq!(read("u v\nv w\n"), "u>v:1 v>w:1");
    assert_eq!(read("s t\nu v\n"), "s>t:1 u>v:1");
    assert_eq!(read("source target 3\n"), "source>target:3");
    assert_eq!(read("start a\nstart end\na end\n"), "start>a:1 start>end:1 a>end:1");
    assert_eq!(read("c a 1\na p 2\np c 3\n"), "c>a:1 a>p:2 p>c:3");
}

#[test]
fn the_weight_is_chosen_by_name_or_number() {
    let text = "from,to,Length,travel_time\na,b,10,2\n";
    assert!(
        read(text)
            .contains(r#"columns "Length", "travel_time" could be the weight; choose one with `weight`"#)
    );
    for (column, expected) in
        [("length", "a>b:10"), ("4", "a>b:2"), ("toll", "f: there is no column \"toll\"")]
    {
        assert!(read_with("f", text, &GraphOptions::new().weight(column)).starts_with(expected));
    }
}

#[test]
fn faults_and_doubts_are_placed_and_named() {
    assert_refused(&[
        ("", "f: there are no edges"),
        ("a b 1\nb c\n", "f:2: \"b c\" has 2 fields, but line 1 has 3"),
        ("a b\nb c 1\n", "f:2: \"b c 1\" has 3 fields, but line 1 has 2"),
        ("a b 1\n\nb c -2\n", "f:3: the weight \"-2\" is negative"),
        ("a b 1\nb c 2km\n", "f:2: the weight \"2km\" is not a number"),
        ("New York Boston 4\n", "f:1: \"New York Boston 4\" has 4 fields"),
        ("from,to,latency\na,b,NaN\nb,c,3\n", "f:2: the weight \"NaN\" is NaN"),
        ("from,to,Fare (one way)\na,b,$5\n", "f:2: the weight \"$5\" is not a number"),
        ("from,to,Length (m),time\na,b,1,2\n", "f: any of the columns"),
        ("a,b,1\n#1,c,1\n", "f:2: \"#1,c,1\" may be a comment or a row"),
        ("from,to,cost\na,b,\n", "f:2: the weight is missing"),
        ("from,to,toll\na,b,\nb,c,5\n", "f:2: the weight is missing"),
        ("from,to,cost\na,b,1,5\n", "f:2: \"a,b,1,5\" has 4 fields, but the header has 3"),
        ("from,to,cost\n#1,b,1\n", "f:2: \"#1,b,1\" may be a comment or a row"),
        ("from,to\n\"a,b\nc,d\n", "f:2: a double quote is never closed"),
        ("a\tb\t1,234\n", "f:1: \"1,234\" may have a decimal comma or a thousands separator"),
        ("a;b;1,5\nb;c;1.234\n", "f:1: \"1,5\" has a comma, but a number on line 2 has a point"),
        ("a b 9007199254740993\nb c 0.5\n", "f:1: this weight is too large to stay exact"),
    ]);
    assert!(read(b"a b\nK\xf6ln b\n").starts_with("f:2: this is not UTF-8 text"));
}

#[test]
fn a_networkx_dictionary_gets_advice() {
    for text in ["a b {'weight': 3}\n", "a b {'weight': 3, 'lanes': 2}\n", "a,b,{'weight': 3}\n", "a b {}\n"]
    {
        let message = read(text);
        assert!(message.starts_with("f:1: ") && message.contains("write_weighted_edgelist"), "{message}");
    }
    assert_eq!(read_with("f", "a b {}\n", &GraphOptions::new().unweighted(true)), "a>b:1");
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_gives_edges_or_a_placed_error(text in "(from|to|_id|\u{a0}|a|p sp|é|[0-9]|[-., ;\t\"#]|\n|\r){0,40}") {
        let result = read(&text);
        prop_assert!(result.is_empty() || result.starts_with("f:") || result.contains('>'), "{}", result);
    }
}
