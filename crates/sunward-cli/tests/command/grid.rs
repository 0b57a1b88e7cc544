//! `sunward grid`, and maps in `prepare` and `info`.

use serde_json::{Value, json};

use crate::run;

const MAZE: &str = "grid examples/maze.txt";

fn ask(flags: &str, map: &str) -> Value {
    run(&format!("grid - --json {flags}"), map).json()
}

#[test]
fn moves_and_corners_decide_the_cost() {
    let cost = |flags, map| ask(flags, map)["cost"].as_f64().map(|cost| (cost * 100.0).round());
    let open = ["--moves 4", "", "--moves any"].map(|flags| cost(flags, "S..\n..G"));
    assert_eq!(open, [300.0, 241.0, 224.0].map(Some));
    let rules = ["--corners avoid", "--corners cut", "--corners squeeze"];
    assert_eq!(rules.map(|flags| cost(flags, "S#\n.G")), [200.0, 141.0, 141.0].map(Some));
    assert_eq!(rules.map(|flags| cost(flags, "S#\n#G")), [None, None, Some(141.0)]);
    assert_eq!(cost("--agent-size 2", "S.#G.\n.....\n..#.."), None);
    assert_eq!(cost("--moves 4", "S,9,G\n0.5,0.5,0.5"), Some(250.0));
}

#[test]
fn the_nearest_goal_wins_and_flags_override_marks() {
    assert_eq!(ask("", "G..S.G")["path"], json!([[3, 0], [4, 0], [5, 0]]));
    assert_eq!(ask("--from 4,0 --to 0,0 --to (1,0) --waypoints", "G..S.G")["path"], json!([[4, 0], [1, 0]]));
    assert_eq!(ask("--costs-only", "S.G").get("path"), None);
}

#[test]
fn each_algorithm_says_what_it_guarantees() {
    for (flags, guarantee) in [
        ("--algo A*", "optimal"),
        ("--algo jps", "optimal"),
        ("--algo dijkstra", "optimal"),
        ("--algo bfs --moves 4", "optimal"),
        ("--algo weighted", "within"),
        ("--weight 2", "within"),
        ("--algo dfs", "none"),
        ("--algo greedy", "none"),
        ("--heuristic manhattan", "none"),
    ] {
        assert_eq!(run(&format!("{MAZE} --json {flags}"), "").json()["guarantee"], guarantee, "{flags}");
    }
}

#[test]
fn no_path_and_a_limit_are_told_apart() {
    let ran = run("grid - --json --closest", "S.#G");
    let answer = ran.json();
    assert_eq!((ran.code, &answer["status"]), (1, &json!("unreachable")));
    assert!(answer["cost"].is_null() && answer["path"].is_null());
    assert_eq!(answer["closest"], json!({ "cost": 1.0, "path": [[0, 0], [1, 0]] }));
    assert!(
        run("grid - --closest", "S.#G")
            .out
            .starts_with("S*#G\ncost 1: 0,0 -> 1,0\nNo path from 0,0 to 3,0; the")
    );
    assert_eq!(ask("--closest", "S.G").get("closest"), None);
    for limit in ["--max-expansions 1", "--max-cost 19", "--max-expansions 1 --field flow"] {
        let ran = run(&format!("{MAZE} --json {limit}"), "");
        assert_eq!((ran.code, &ran.json()["status"]), (3, &json!("stopped")), "{limit}");
    }
}

#[test]
fn a_comparison_notes_an_option_only_if_no_algorithm_uses_it() {
    let errors = |algo| run(&format!("{MAZE} --heuristic octile --algo {algo}"), "").err;
    assert!(errors("bfs,dijkstra").contains("--heuristic has no effect"));
    assert_eq!(errors("bfs,astar"), "");
}

#[test]
fn bad_requests_are_named() {
    for (flags, cause) in [
        ("--to 6,1", "the goal 6,1 is blocked"),
        ("--from -1,2", "--from: -1,2 is off the map, which runs from 0,0 to 14,6"),
        ("--to 3", "is not a position"),
        ("--to 1.5,1", "add --metres"),
        ("--metres", "needs a ROS map"),
        ("--moves 4 --corners cut", "--corners is about diagonal steps"),
        ("--algo bfs --weight 2", "--weight is for weighted A*"),
        ("--moves any --algo jps", "four or eight moves"),
        ("--unknown floor", "leave out --unknown"),
        ("--field flow -o examples/maze.txt", "is an input"),
    ] {
        run(&format!("{MAZE} {flags}"), "").assert_refused(cause);
    }
    run("grid -", "...").assert_refused("give --from and --to");
    run("grid -", "..G").assert_refused("give --from");
}

#[test]
fn a_scenario_goes_on_past_bad_rows_in_order() {
    let rows = "0 m 15 7 1 1 13 5 20\n0 m 15 7 0 0 1 1 1\n0 m 15\n0 m 15 7 1 1 2 1 7\n".repeat(50);
    let ran = run(&format!("{MAZE} --scenario - --json --threads 3"), &rows);
    let answers = ran.json_lines();
    assert_eq!((ran.code, answers.len()), (2, 200));
    for four in answers.chunks(4) {
        assert_eq!((&four[0]["matches"], &four[3]["matches"]), (&json!(true), &json!(false)));
        assert!(four[1]["error"].as_str().unwrap().ends_with("the start 0,0 is blocked"));
        assert_eq!((&four[2]["reason"], &four[3]["cost"]), (&json!("error"), &json!(1.0)));
    }
    assert!(ran.err.contains("50 of 200 rows match the scenario's lengths; 100 could not"));
    assert_eq!(run(&format!("{MAZE} --scenario -"), "0 m 15 7 1 1 2 1 7").code, 0);
    run(&format!("{MAZE} --scenario - --moves any --algo jps"), &rows).assert_refused("four or eight moves");
}

#[test]
fn fields_are_csv_or_json() {
    assert_eq!(run("grid - --field flow", "G.#\n..#").out, "G,W,\nN,NW,\n");
    assert_eq!(ask("--field distance --max-cost 1", "#G..")["distance"], json!([[null, 0.0, 1.0, null]]));
    assert_eq!(ask("--field flow", "G\n.")["flow"], json!([["G"], ["N"]]));
}

#[test]
fn metres_survive_preparing() {
    let folder = tempfile::tempdir().unwrap();
    let [yaml, image, prepared] =
        ["m.yaml", "m.pgm", "m.sunward"].map(|name| folder.path().join(name).display().to_string());
    let description = "image: m.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2";
    std::fs::write(&yaml, description).unwrap();
    std::fs::write(&image, format!("P2 5 4 1{}", " 1".repeat(20))).unwrap();
    run(&format!("prepare {yaml} -o {image}"), "").assert_refused("is an input");
    assert_eq!(run(&format!("prepare {yaml} -o {prepared} --json"), "").json()["indexed"], true);
    for (map, size) in [(&yaml, 1), (&prepared, 1), (&prepared, 3)] {
        let flags = "--metres --from -0.4,2.6 --to 0.9,2.6 --waypoints --json";
        let answer = run(&format!("grid {map} {flags} --agent-size {size}"), "").json();
        assert_eq!((&answer["cost"], &answer["path"]), (&json!(1.0), &json!([[-0.25, 2.75], [0.75, 2.75]])));
    }
    for flags in ["--agent-size 2", "--agent-size 2 --moves any", "--moves any"] {
        let start = |from: &str| {
            let answer =
                run(&format!("grid {yaml} --metres --from {from} --to 0,3.2 {flags} --json"), "").json();
            format!("{},{}", answer["path"][0][0], answer["path"][0][1])
        };
        let printed = start("0.1,3.1");
        assert_eq!(start(&printed), printed, "{flags}");
    }
    run(&format!("grid {yaml} --metres --from 0,0 --to 0,3"), "")
        .assert_refused("from -1,2 to 1.5,4 in metres");
    run(&format!("route {prepared} --from a --to b"), "").assert_refused("use `sunward grid`");
    assert_eq!(run(&format!("info {prepared} --json"), "").json()["frame"]["resolution"], 0.5);
}

#[test]
fn a_table_is_a_map_on_request() {
    let (folder, table) = (tempfile::tempdir().unwrap(), "1,2,3\n4,5,6\n");
    let prepared = folder.path().join("t.sunward").display().to_string();
    assert_eq!(run("info - --json", table).json()["format"], "edge_list");
    let ran = run(&format!("prepare - --format table -o {prepared}"), table);
    assert!(ran.code == 0 && ran.out.contains("an index of 6 cells"), "{ran:?}");
    assert_eq!(run(&format!("grid {prepared} --from 0,0 --to 2,0 --json"), "").json()["cost"], 5.0);
    run(&format!("grid {prepared} --from 0,0 --to 2,0 --terrain 2=1"), "").assert_refused("not kinds");
    let range = folder.path().join("range.csv");
    run(&format!("grid {prepared} --from 0,0 --range 2 -o {}", range.display()), "");
    assert_eq!(std::fs::read_to_string(range).unwrap(), "x,y,cost\n0,0,0\n1,0,2\n");
    run("info examples/maze.txt --undirected", "").assert_refused("leave out the flags for graphs");
}

#[test]
fn fewest_turns_and_ranges() {
    let path = ask("--moves 4 --fewest-turns --waypoints", "G###\n..##\n...#\n...S");
    assert_eq!(path["path"], json!([[3, 3], [0, 3], [0, 0]]));
    let cells = json!([{"cell": [1, 0], "cost": 0.0}, {"cell": [2, 0], "cost": 1.0}]);
    assert_eq!(ask("--range 1.5", "3,S,1,1")["cells"], cells);
}

#[test]
fn a_unit_has_its_own_costs_for_kinds_of_terrain() {
    assert_eq!(ask("--terrain 2=0.5,3=wall --moves 4", "S3G\n222")["cost"], 2.5);
    run("grid - --terrain 2=0.5", "S3G\n222").assert_refused("add 3=COST");
    run("grid - --terrain 2=1,2=3", "S2G").assert_refused("two costs");
}

#[test]
fn links_wrapping_and_hexagons_change_the_way() {
    let linked = run(&format!("{MAZE} --links examples/links.csv --from 13,1 --json"), "").json();
    assert_eq!(linked["path"], json!([[13, 1], [13, 5]]));
    let flow = run(&format!("{MAZE} --links - --field flow --json"), "1 1 13 5 0").json();
    assert_eq!(flow["flow"][1][1], "to 13 5");
    assert_eq!(ask("--wrap x --field flow", "G#..")["flow"], json!([["G", null, "E", "E"]]));
    let costs = ["hex", "hex-even-r", "hex-odd-q", "hex-even-q"]
        .map(|moves| ask(&format!("--moves {moves}"), "S.\n.G")["cost"].clone());
    assert_eq!(costs, [2.0, 1.0, 2.0, 1.0]);
    run("grid - --wrap x --agent-size 2", "S..G\n....").assert_refused("--agent-size cannot go with --wrap");
    run(&format!("{MAZE} --links - --moves any"), "1 1 13 5 0")
        .assert_refused("--moves any cannot go with --links");
}

#[test]
fn a_round_robot_needs_room_and_keeps_away_from_walls() {
    let hall = ".........\n.S.....G.\n.........\n.........\n.........";
    assert_eq!(ask("--radius 1.5", hall)["notes"][0]["code"], "radius_in_cells");
    assert_eq!(ask("--radius 1.5 --inflation-radius 2.5", hall)["path"][3], json!([4, 2]));
    run("grid - --radius 1.6", hall).assert_refused("no room for a robot");
    run("grid - --radius 1 --inflation-radius 0.5", hall).assert_refused("--inflation-radius is 0.5");
}

#[test]
fn a_stopped_search_gives_its_partial_path() {
    assert_eq!(
        ask("--algo astar --max-expansions 3", "S.....G")["partial"],
        json!({"cost": 2.0, "path": [[0, 0], [1, 0], [2, 0]]})
    );
}
