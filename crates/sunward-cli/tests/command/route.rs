//! `sunward route`.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::{command, run};

const GRAPH: &str = "a b 1\nb c 2\na c 5\na b 3\nc d 1\n";
const TOWN: &str = "route examples/town.txt --undirected";

fn costs(result: &Value) -> Vec<u64> {
    result["paths"].as_array().unwrap().iter().map(|path| path["cost"].as_u64().unwrap()).collect()
}

#[test]
fn json_has_the_promised_fields() {
    let ran = run("route - --from a --to c -k 5 --json", GRAPH);
    let result = ran.json();
    assert_eq!((ran.code, &result["status"], &result["guarantee"]), (0, &json!("found"), &json!("optimal")));
    let paths = json!([{"cost": 3, "nodes": ["a", "b", "c"], "edges": [0, 1]}, {"cost": 5, "nodes": ["a", "c"], "edges": [2]}]);
    assert_eq!(result["paths"], paths);
    assert!(result["stats"]["expanded"].as_u64().unwrap() > 0 && result["stats"]["seconds"].is_f64());
    assert_eq!(
        run("route - --from a --to c --costs-only --json", GRAPH).json()["paths"],
        json!([{"cost": 3}])
    );
}

#[test]
fn flags_choose_what_counts_as_a_path() {
    let with = |flags: &str| costs(&run(&format!("route - --from a --to c --json {flags}"), GRAPH).json());
    assert_eq!(with("-k 9 --parallel-edges"), [3, 5, 5]);
    assert_eq!(with("-k 4 --walks --undirected"), [3, 5, 5, 5]);
    assert_eq!(with("-k 9 --max-cost 4.5"), [3]);
    assert_eq!(with("--algo dijkstra"), [3]);
    for algo in ["bidirectional", "dijkstra", "astar"] {
        assert_eq!(with(&format!("-k 9 --parallel-edges --algo {algo}")), [3, 5, 5]);
    }
}

#[test]
fn exit_status_says_how_it_ended() {
    for (flags, code, status) in [
        ("--from a --to a", 0, "found"),
        ("--from d --to a", 1, "unreachable"),
        ("--from d --to a -k 3", 1, "unreachable"),
        ("--from a --to d --max-cost 0", 3, "stopped"),
        ("--from a --to d --max-cost 0 -k 3", 3, "stopped"),
        ("--from a --to d --time 0s", 3, "stopped"),
        ("--from a --to d --max-expansions 1", 3, "stopped"),
    ] {
        let ran = run(&format!("route - --json {flags}"), GRAPH);
        assert_eq!((ran.code, ran.json()["status"].as_str()), (code, Some(status)), "{flags}");
    }
}

#[test]
fn bad_input_and_usage_are_explained() {
    run(&format!("{TOWN} --from harbor --to Castle"), "").assert_refused("did you mean \"Harbour\"?");
    run(&format!("{TOWN} --queries -"), "Mill Castle\nMill Moon\n")
        .assert_refused("standard input:2: there is no node");
    run(&format!("{TOWN} --from Mill"), "").assert_refused("--to");
    run(&format!("{TOWN} --from Mill --to Mill --max-cost -1"), "").assert_refused("zero or more");
    run("route missing.gr --from 1 --to 2", "").assert_refused("missing.gr: cannot open");
    run("route - --from a --to c", "a b 18446744073709551000\nb c 1000\n")
        .assert_refused("from a to c: a path's cost overflows");
}

#[test]
fn an_overflow_after_some_paths_leaves_valid_json() {
    let ran =
        run("route - --from a --to b -k 9 --walks --json", "a b 9007199254740993\nb b 9223372036854775807\n");
    assert_eq!((ran.code, costs(&ran.json())), (2, vec![9007199254740993, 9232379236109516800]));
}

#[test]
fn a_batch_is_in_order_and_the_same_on_any_threads() {
    let places = ["Harbour", "Castle", "Mill", "Market", "Station"];
    let pairs: Vec<_> = (0..200).map(|index| (places[index % 5], places[index / 5 % 5])).collect();
    let input: String = pairs.iter().map(|(from, to)| format!("{from},{to}\n")).collect();
    let [one, many] = [1, 4].map(|threads| {
        let ran =
            run(&format!("route examples/town.txt --queries - -k 5 --json --threads {threads}"), &input);
        assert_eq!(ran.code, 0);
        ran.json_lines()
            .iter()
            .map(|result| json!([result["from"], result["to"], result["paths"]]))
            .collect::<Vec<_>>()
    });
    assert_eq!(one, many);
    assert!(
        one.len() == 200
            && one.iter().zip(pairs).all(|(result, (from, to))| result[0] == from && result[1] == to)
    );

    let long = run(
        &format!("{TOWN} --queries - -k 20000 --walks --costs-only --json --threads 3"),
        &"Mill Castle\n".repeat(7),
    );
    assert_eq!(long.json_lines().iter().map(|result| costs(result).len()).collect::<Vec<_>>(), [20_000; 7]);
}

#[test]
fn a_huge_k_stops_at_the_memory_limit_with_the_paths_so_far() {
    let ran = run(
        &format!(
            "{TOWN} --from Mill --to Castle --walks -k 999999999999 --costs-only --json --max-memory 1MB"
        ),
        "",
    );
    let result = ran.json();
    assert_eq!((ran.code, result["reason"].as_str()), (3, Some("memory")));
    assert!(costs(&result).len() > 1000 && costs(&result).is_sorted());
}

#[test]
fn control_characters_in_names_do_not_reach_the_terminal() {
    assert!(
        run("route - --from a --to c", "a \x1b[2J\n\x1b[2J c\n").out.contains(r#"a -> "\u{1b}[2J" -> c"#)
    );
}

/// A search that has begun to print, and would go on for a long time.
fn endless() -> (Child, BufReader<ChildStdout>) {
    let arguments = format!("{TOWN} --from Mill --to Castle --walks -k 999999999999");
    let mut child = command(&arguments).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    out.read_line(&mut String::new()).unwrap();
    (child, out)
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (child, out) = endless();
    drop(out);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_was_found() {
    let (mut child, mut out) = endless();
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let mut rest = String::new();
    out.read_to_string(&mut rest).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(rest.lines().last().unwrap().contains("stopped by cancellation"));
}
