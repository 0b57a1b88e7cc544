//! Files from other tools, and our own output read back.

use serde_json::json;

use crate::run;

#[test]
fn names_come_from_a_graphml_attribute() {
    let graph = "<graphml><key id='v_name' for='node' attr.name='name'/><graph><node id='n0'><data key='v_name'>Bern\
                 </data></node><node id='n1'><data key='v_name'>Chur</data></node><edge source='n0' target='n1'/>\
                 </graph></graphml>";
    let by_ids = run("route - --from n0 --to n1 --json", graph).json();
    assert_eq!((&by_ids["status"], &by_ids["notes"][0]["code"]), (&json!("found"), &json!("unused_names")));
    run("route - --from Bern --to Chur", graph).assert_refused("use --names name");
    let by_names = run("route - --from Bern --to Chur --names name", graph);
    assert!(by_names.out.contains("Bern -> Chur") && by_names.err.is_empty(), "{by_names:?}");
}

#[test]
fn a_tour_reads_what_matrix_prints() {
    let names = ["007", "=A1", "'s-Hertogenbosch", "MAR1", "true", "New York", "x", "inf", "12", "notes"];
    for first in 0..names.len() {
        let name = |stop: usize| names[(first + stop) % names.len()];
        let ring = (0..names.len()).map(|stop| format!("{},{},1.5\n", name(stop), name(stop + 1)));
        let graph = format!("from,to,km\n{}", String::from_iter(ring));
        for flag in ["--csv", "--json"] {
            let matrix = run(&format!("matrix - {flag}"), &graph).out;
            let tour = run("tour - --json", &matrix).json();
            let order =
                Vec::from_iter(tour["order"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
            assert_eq!(
                (&order[..10], &tour["cost"]),
                (&Vec::from_iter((0..10).map(name))[..], &json!(15.0)),
                "{matrix}"
            );
        }
    }
}

#[test]
fn weight_chooses_among_json_matrices() {
    let table = r#"{"durations":[[0,1],[2,0]],"distances":[[0,10],[20,0]]}"#;
    assert!(run("tour -", table).err.contains("use --weight distances"));
    assert_eq!(run("tour - --weight distances --json", table).json()["cost"], 30);
    run("tour - --weight km", "a b 1\nb c 2\n").assert_refused("--stops");
}
