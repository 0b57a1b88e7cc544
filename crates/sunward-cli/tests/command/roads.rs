//! Every subcommand on roads, and turn rules.

use serde_json::json;

use crate::run;

const VILLAGE: &str = "examples/village.osm --profile car";
/// From High Street to Chapel Road, into which a car may not turn left.
const ENDS: &str = "--from 47.0001,8.005 --to 47.001,8.0061";
const STOPS: &str = "name,lat,lon\nHome,47.0001,8.005\nShop,47.001,8.0061\n";

#[test]
fn all_subcommands_agree_prepared_or_not() {
    let folder = tempfile::tempdir().unwrap();
    let prepared = folder.path().join("village.sunward").display().to_string();
    assert_eq!(run(&format!("prepare {VILLAGE} -o {prepared}"), "").code, 0);
    for graph in [VILLAGE, &prepared] {
        let answer = run(&format!("route {graph} {ENDS} --json"), "").json();
        let (path, cost) = (&answer["paths"][0], answer["paths"][0]["cost"].as_f64().unwrap());
        assert_eq!(path["ways"], json!([102, 104, 106, 105]));
        assert_eq!(path["streets"][1]["name"], "Baker Lane");
        assert!(answer["attribution"].as_str().unwrap().contains("OpenStreetMap"));

        let table = run(&format!("matrix {graph} --stops - --json"), STOPS).json();
        let [there, back] =
            [(0, 1), (1, 0)].map(|(row, column)| table["costs"][row][column].as_f64().unwrap());
        assert!((there - cost).abs() < 1e-9 && back < there / 2.0);
        let tour = run(&format!("tour {graph} --stops - --json"), STOPS).json();
        assert!((tour["cost"].as_f64().unwrap() - there - back).abs() < 1e-9, "{tour}");

        let detour = run(&format!("route {graph} {ENDS} --avoid - --json"), "way 106\n").json();
        assert_eq!(detour["paths"][0]["ways"], json!([102, 104, 107, 105]));
    }
    run(&format!("route {prepared} --profile bike {ENDS}"), "").assert_refused("--profile");
}

#[test]
fn geojson_follows_the_bends() {
    let out = run(&format!("route {VILLAGE} --from 8 --to 13 --geojson"), "").out;
    let line =
        &serde_json::from_str::<serde_json::Value>(&out).unwrap()["features"][0]["geometry"]["coordinates"];
    assert_eq!(*line, json!([[8.006, 47.004], [8.0068, 47.0052], [8.008, 47.0058], [8.0095, 47.0059]]));
    assert!(out.contains("OpenStreetMap"));
}

#[test]
fn a_printed_profile_can_be_edited() {
    let slow = run("profile car", "").out.replace("tertiary = 40", "tertiary = 4");
    let ways = |profile: &str, input: &str| {
        let asked = format!("route examples/village.osm --profile {profile} --from 3 --to 13 --json");
        run(&asked, input).json()["paths"][0]["ways"].clone()
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, slow).unwrap();
    assert_eq!(
        [ways("car", ""), ways(file.path().to_str().unwrap(), "")],
        [json!([105, 109]), json!([103, 110])]
    );
}

#[test]
fn turn_tables_and_no_through_nodes_bind_routes_and_loads() {
    let town = "examples/town.txt --undirected";
    let cost = |flags: &str, input: &str| {
        run(&format!("route {town} --from Harbour --to Castle --json {flags}"), input).json()["paths"][0]["cost"].clone()
    };
    assert_eq!(
        [cost("", ""), cost("--turns examples/turns.csv", ""), cost("--no-through -", "Mill")],
        [15, 17, 17]
    );
    let load =
        run(&format!("load {town} --turns examples/turns.csv --trips - --json"), "Harbour Castle 10").json();
    assert_eq!(load["cost"], 170.0);
    run(&format!("route {town} --from Harbour --to Castle --turns -"), "Harbour Castle Mill")
        .assert_refused(":1");
}

#[test]
fn what_would_pass_silently_is_refused_or_noted() {
    let town = "examples/town.txt --undirected";
    let turns = format!("route {town} --from Harbour --to Castle --turns -");
    run(&turns, "from,via,to,banned\nMarket,Mill,Bridge,1\n").assert_refused("\"banned\" is not understood");
    assert!(run(&turns, "from,via,to,link_id\nMarket,Mill,Bridge,0\n").out.starts_with("cost 16"));
    run(&format!("load {town} --trips -"), "from,to,trip_id\nMill,Castle,1001\n")
        .assert_refused("head it \"trips\"");
    run(&format!("route {VILLAGE} {ENDS} --avoid -"), "way Market Row\n").assert_refused("like way 106");
    let tour = run(&format!("tour {VILLAGE} --stops - --start 2 --end 6 --json"), "2\n3\n6\n").json();
    assert_eq!(tour["notes"][0]["code"], "turns_at_stops");
    let links = "<NUMBER OF NODES> 2\n<NUMBER OF LINKS> 2\n<END OF METADATA>\n2 1 9 9 5.5 ;\n1 2 9 9 12";
    run("route - --from 1 --to 2", links).assert_refused("shorter than the first");
}
