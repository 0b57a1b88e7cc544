//! Rows and names that can be read two ways, lines of counts, and DIMACS queries.

use sunward::graph::{Names, NodeId};
use sunward_io::{GraphOptions, read_coordinates, read_graph, read_nodes, read_queries};

use crate::{assert_refused, read, read_noted, source};

fn noted(text: &str) -> (String, Vec<&'static str>) {
    read_noted(source(text), &GraphOptions::new())
}

fn names_of(list: &[&str]) -> Names {
    let mut names = Names::new();
    list.iter().for_each(|name| _ = names.insert(name));
    names
}

#[test]
fn a_row_that_begins_with_a_node_is_no_comment() {
    for text in ["%2 c 3\na #1 1\n#1 %2 2\nc d 4\n#1 is closed\n", "%2,c,3\na,#1,1\n#1,%2,2\nc,d,4\n"] {
        assert_eq!(noted(text), ("%2>c:3 a>#1:1 #1>%2:2 c>d:4".into(), vec!["marked_row"]), "{text:?}");
    }
    assert_eq!(noted("1 2 1\n#1 3 2\n"), ("1>2:1".into(), vec![]));
    assert_eq!(noted("a #1 1\n\"#1\" c 2\n# #1 d 2\n"), ("a>#1:1 #1>c:2".into(), vec![]));

    let (names, [a, marked]) = (names_of(&["a", "#1"]), [0, 1].map(NodeId::new));
    assert_eq!(read_nodes(source("# on Monday\n#1\n#a\na\n"), &names), Ok(vec![marked, a]));
    for text in ["#1 a\n", "#1,a\n", "from;to\n#1;a\n"] {
        assert_eq!(read_queries(source(text), &names), Ok(vec![(marked, a)]), "{text:?}");
    }
    assert_eq!(
        read_coordinates(source("a 1 2\n#1 3 4\n"), &names, false).unwrap().get(marked),
        Some([3.0, 4.0])
    );
}

#[test]
fn a_name_is_the_same_in_either_unicode_form() {
    let (composed, combining) = ("Z\u{fc}rich", "Zu\u{308}rich");
    let edges = format!("a>{composed}:1 {composed}>b:2");
    assert_eq!(noted(&format!("a {combining} 1\n{composed} b 2\n")), (edges, vec!["unicode_forms"]));
    assert_eq!(noted(&format!("a {combining} 1\n")), (format!("a>{combining}:1"), vec![]));
    let graphml =
        format!("<graphml><graph><edge source='{composed}' target='{combining}'/></graph></graphml>");
    assert_eq!(noted(&graphml).1, ["unicode_forms"]);

    let node = NodeId::new(0);
    for (known, written) in [(composed, combining), (combining, composed), ("007", "'007")] {
        let names = names_of(&[known]);
        assert_eq!(read_nodes(source(written), &names), Ok(vec![node]));
        assert_eq!(read_queries(source(&format!("{written},{known}")), &names), Ok(vec![(node, node)]));
        let coordinates = read_coordinates(source(&format!("{written},1,2")), &names, false).unwrap();
        assert_eq!(coordinates.get(node), Some([1.0, 2.0]));
    }
}

#[test]
fn repeated_matrix_market_entries_are_parallel_or_summed() {
    let file = |kind: &str, body: &str| format!("%%MatrixMarket matrix coordinate {kind}\n3 3 3\n{body}");
    let sum = |text: &str, sum| read_noted(source(text), &GraphOptions::new().sum_duplicates(sum));
    let general = file("real general", "1 2 3\n2 1 1\n1 2 0.5\n");
    assert_eq!(noted(&general), ("1>2:3 2>1:1 1>2:0.5".into(), vec!["duplicate_entries"]));
    assert_eq!(sum(&general, false), ("1>2:3 2>1:1 1>2:0.5".into(), vec![]));
    assert_eq!(sum(&general, true), ("1>2:3.5 2>1:1".into(), vec![]));
    assert_eq!(sum(&file("integer symmetric", "2 1 3\n3 1 1\n1 2 4\n"), true).0, "2>1:7 3>1:1");
    assert_eq!(noted(&file("integer general", "2 1 3\n3 2 1\n1 2 4\n")).1, [""; 0]);
    let huge = file("integer general", "1 2 18446744073709551613\n1 2 1\n2 1 1\n");
    assert!(sum(&huge, true).0.contains("overflows"));
}

#[test]
fn an_edge_list_may_begin_with_its_counts() {
    let names = |text| {
        let file = read_graph(source(text), &GraphOptions::new()).unwrap();
        Vec::from_iter(file.graph.names().iter()).join(" ")
    };
    for text in ["4 2\n3 1 5\n1 2 7\n", "# roads\n4 2\n\n3,1,5\n1,2,7\n", "4;2;\n3;1;5\n1;2;7\n"] {
        assert_eq!(
            (noted(text), names(text)),
            (("3>1:5 1>2:7".into(), vec![]), "1 2 3 4".into()),
            "{text:?}"
        );
    }
    assert_eq!(names("3 1\n0 1 5\n"), "0 1 2");
    assert_eq!(read("2 1\na b 5\n"), "a>b:5");
    assert_refused(&[(
        "4 3\n1 2 5\n2 3 5\n",
        "f:1: this line reads as the counts of nodes and edges, but there are 2",
    )]);

    let (likely, unlikely) = ("4 2\n1 2\n3 4\n", "9 2\n1 2\n3 4\n");
    assert_eq!(noted(likely), ("1>2:1 3>4:1".into(), vec!["counts_line"]));
    assert_eq!(noted(unlikely), ("9>2:1 1>2:1 3>4:1".into(), vec!["counts_line"]));
    let declared = |text, has_header| read_noted(source(text).header(has_header), &GraphOptions::new());
    assert_eq!(declared("4 2\n3 1 5\n1 2 7\n", true), ("3>1:5 1>2:7".into(), vec![]));
    assert_eq!(read("1\t2\n3 4\n5\t6\n7\t8\n"), "1>2:1 3>4:1 5>6:1 7>8:1");
    assert_eq!(declared(likely, false), ("4>2:1 1>2:1 3>4:1".into(), vec![]));
    assert_eq!(declared(unlikely, true), ("1>2:1 3>4:1".into(), vec![]));
    assert_eq!(noted("1 2\n2 3\n3 4\n"), ("1>2:1 2>3:1 3>4:1".into(), vec![]));
}

#[test]
fn dimacs_queries_must_match_their_header() {
    let (names, [first, second]) = (Names::numbered(1, 2).unwrap(), [0, 1].map(NodeId::new));
    let (pairs, sources) = ("c pairs\np aux sp p2p 2\nq 1 2\nc\nq 2 1\n", "p aux sp ss 2\r\ns 2\r\ns 1\r\n");
    assert_eq!(read_queries(source(pairs), &names), Ok(vec![(first, second), (second, first)]));
    assert_eq!(read_nodes(source(sources), &names), Ok(vec![second, first]));
    for (text, beginning) in [
        ("p aux sp p2p 2\nq 1 2\n", "f:1: 2 queries are declared, but 1 follow"),
        ("p aux sp p2p 1\nq 1\n", "f:2: expected \"q FROM TO\""),
        ("p aux sp p2p 1\nq 1 3\n", "f:2: there is no node \"3\""),
        (sources, "f: a DIMACS .ss file has sources but no targets"),
    ] {
        let message = read_queries(source(text), &names).unwrap_err().to_string();
        assert!(message.starts_with(beginning), "{message}");
    }
}
