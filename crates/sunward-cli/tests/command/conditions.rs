//! Waypoints, limits, fronts and disjoint paths.

use serde_json::{Value, json};

use crate::run;

const TRIP: &str = "--undirected --from Port --to City";
const TRAP: &str = "s a 1\na b 1\nb t 1\ns b 3\na t 3\n";

fn points(answer: &Value, column: &str) -> Vec<[u64; 2]> {
    let paths = answer["paths"].as_array().unwrap().iter();
    paths.map(|path| [&path["cost"], &path["totals"][column]].map(|it| it.as_u64().unwrap())).collect()
}

#[test]
fn limits_and_fronts_agree_prepared_or_not() {
    let folder = tempfile::tempdir().unwrap();
    let prepared = folder.path().join("tolls.sunward").display().to_string();
    assert_eq!(
        run(&format!("prepare examples/tolls.csv --undirected --keep toll -o {prepared}"), "").code,
        0
    );
    for graph in ["examples/tolls.csv", &prepared] {
        let ask = |flags: &str| run(&format!("route {graph} {TRIP} --json {flags}"), "");
        let front = [[27, 12], [31, 11], [39, 8], [40, 8], [42, 4], [46, 3], [55, 0]];
        assert_eq!(points(&ask("--pareto toll").json(), "toll"), [&front[..3], &front[4..]].concat());
        assert_eq!(points(&ask("--limit Toll=8.5 -k 3 --costs-only").json(), "Toll"), front[2..5]);
        assert_eq!(
            points(&ask("--pareto toll --limit minutes=45 --via Village").json(), "minutes"),
            [[37, 37], [39, 39], [42, 42]]
        );
        let thinned = ask("--pareto toll --thin 2").json();
        assert_eq!(
            (points(&thinned, "toll"), &thinned["factor"]),
            (vec![[27, 12], [42, 4], [55, 0]], &json!(2))
        );
        let unfit = ask("--limit toll=2 --limit hops=3");
        assert_eq!((unfit.code, &unfit.json()["least_totals"]), (1, &json!({ "toll": 0, "hops": 3 })));
        let stopped = ask("--pareto toll --max-cost 20");
        assert_eq!((stopped.code, &stopped.json()["reason"]), (3, &json!("cost")));
    }
}

#[test]
fn the_trap_has_a_disjoint_pair_and_a_cut() {
    let pair = run("route - --from s --to t --disjoint edges --json", TRAP).json();
    assert_eq!(
        (&pair["total_cost"], &pair["paths"][0]["cost"], &pair["cut"]),
        (&json!(8), &json!(4), &Value::Null)
    );
    let all = run("route - --from s --to t --disjoint nodes -k 3 --json", TRAP);
    assert_eq!((all.code, &all.json()["cut"]["nodes"]), (0, &json!(["a", "b"])));
    let table = run("route - --from s --to t --disjoint edges -k 3 --csv", TRAP);
    assert!(
        table.err.contains("every path passes the edge from s to a or the edge from s to b"),
        "{table:?}"
    );
}

#[test]
fn a_limit_on_a_roads_time_counts_its_turns() {
    let trip = "route examples/village.osm --profile car --from 47.0001,8.005 --to 47.001,8.0061 --json";
    let seconds = run(trip, "").json()["paths"][0]["seconds"].as_f64().unwrap();
    let ask = |most: f64| run(&format!("{trip} --weight length --limit time={most}"), "").json();
    assert!((ask(seconds + 0.01)["paths"][0]["totals"]["time"].as_f64().unwrap() - seconds).abs() < 1e-6);
    assert!((ask(seconds - 0.01)["least_totals"]["time"].as_f64().unwrap() - seconds).abs() < 1e-6);
}

#[test]
fn what_cannot_be_combined_is_refused_by_name() {
    for (flags, cause) in [
        ("--disjoint edges --via Pass", "--via cannot be combined with --disjoint"),
        ("--disjoint edges --limit hops=3", "--limit cannot be combined with --disjoint"),
        ("--pareto toll --walks", "--walks cannot be combined with --pareto"),
        ("--via Pass --alternatives 2", "--via cannot be combined with --alternatives"),
        ("--thin 2", "add --pareto"),
        ("--pareto toll --thin 0.5", "--thin is 0.5"),
        ("--limit toll", "like toll=5"),
        ("--limit toll>=4", "the most that it may total"),
        ("--limit tol=3", "\"tol\""),
    ] {
        run(&format!("route examples/tolls.csv {TRIP} {flags}"), "").assert_refused(cause);
    }
    run("route - --from 1 --to 2 --limit toll=3", "p sp 2 1\na 1 2 3\n")
        .assert_refused("one number for each edge");
}

#[test]
fn a_prepared_file_does_not_take_one_column_for_another() {
    let folder = tempfile::tempdir().unwrap();
    let prepared = folder.path().join("it.sunward").display().to_string();
    let table = "from,to,time(min),time(peak)\na,b,1,9\n";
    assert_eq!(run(&format!("prepare - --weight time(min) -o {prepared}"), table).code, 0);
    run(&format!("route {prepared} --from a --to b --limit time(peak)=5"), "")
        .assert_refused("keeps no column");
}

#[test]
fn a_least_total_as_it_is_shown_is_a_limit_that_fits() {
    let (ask, table) =
        ("route - --from a --to b --weight cost --limit km=", "from,to,cost,km\na,b,1,1.00000000000049\n");
    assert!(run(&format!("{ask}0.5"), table).out.contains("the least possible is km 1 ("));
    assert_eq!(run(&format!("{ask}1"), table).code, 0);
}
