//! `sunward puzzle`.

use serde_json::json;

use crate::{Ran, command, run_command};

/// Also returns how many tables the run cached.
fn run(arguments: &str, input: &str) -> (Ran, usize) {
    let (mut command, cache) = (command(&format!("puzzle {arguments}")), tempfile::tempdir().unwrap());
    command.env("SUNWARD_CACHE", cache.path());
    (run_command(command, input), std::fs::read_dir(&cache).unwrap().count())
}

#[test]
fn a_board_is_typed_in_many_ways_and_needs_no_tables() {
    for (arguments, input) in [
        ("283104765", ""),
        ("2 8 3 1 x 4 7 6 5", ""),
        ("-", "2 8 3\n1 _ 4\n7 6 5\n"),
        ("--boards -", "283/104/765"),
    ] {
        let (ran, tables) = run(&format!("{arguments} --goal 123804765 --json"), input);
        let result = ran.json();
        assert_eq!((ran.code, tables), (0, 0));
        assert_eq!(
            [&result["cost"], &result["moves"], &result["guarantee"]],
            [&json!(4), &json!("ULDR"), &json!("optimal")]
        );
    }
    assert_eq!(run("123405 --size 3x2 --json", "").0.json()["moves"], "R");
    assert_eq!(run("123405 --goal 12/34/50 --json", "").0.json()["moves"], "R");
    let flat: Vec<String> = (1..16).chain([0]).map(|tile| tile.to_string()).collect();
    let wide = format!("1,2,3,4,5,6,7,8/9,10,11,12,13,14,0,15 --goal {} --json", flat.join(","));
    assert_eq!(run(&wide, "").0.json()["moves"], "R");
    assert_eq!(run("--boards - --json", "123456708 # one move\n").0.json()["moves"], "R");
}

#[test]
fn better_heuristics_expand_less() {
    for algo in ["astar", "idastar"] {
        let expanded = ["misplaced", "manhattan", "linear-conflict", "patterns"].map(|heuristic| {
            let result = run(&format!("867254301 --algo {algo} --heuristic {heuristic} --json"), "").0.json();
            assert_eq!(result["cost"], 31);
            result["stats"]["expanded"].as_u64().unwrap()
        });
        assert!(expanded.is_sorted_by(|a, b| a > b), "{algo}: {expanded:?}");
    }
}

#[test]
fn exit_status_says_how_it_ended() {
    for (arguments, code, status) in [
        ("213456780", 1, "unreachable"),
        ("867254301 --max-expansions 5", 3, "stopped"),
        ("867254301 --max-cost 30", 3, "stopped"),
    ] {
        let (ran, _) = run(&format!("{arguments} --json"), "");
        assert_eq!((ran.code, ran.json()["status"].as_str()), (code, Some(status)));
    }
    run("123456788", "").0.assert_refused("tile 8 is repeated and the blank is missing");
    run("1230 --goal 123456780", "").0.assert_refused("--goal: a 2x2 board has 4 cells, not 9");
    run("1230 --heuristic patterns --tables none", "").0.assert_refused("need small or large tables");

    let (batch, _) = run("--boards - --json --threads 2", &"123456708\n213456780\n".repeat(10));
    assert_eq!(
        (batch.code, batch.json_lines().iter().filter(|result| result["status"] == "unreachable").count()),
        (0, 10)
    );
}

#[test]
fn a_large_board_is_labelled_as_not_optimal() {
    let tiles: Vec<String> =
        [2, 3, 1].into_iter().chain(4..100).chain([0]).map(|tile| tile.to_string()).collect();
    assert!(run(&tiles.join(","), "").0.out.contains("moves, not proved optimal"));
    run(&format!("{} --algo idastar", tiles.join(",")), "").0.assert_refused("too large to search optimally");
}
