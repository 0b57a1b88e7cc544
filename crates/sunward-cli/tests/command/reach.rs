//! `sunward reach`, new weights, and positions in files.

use serde_json::json;

use crate::run;

const TOWN: &str = "examples/town.txt --undirected --coords examples/town-map.csv";
const DIAMOND: &str = "s a 1\ns b 2\na t 2\nb t 1\n";

#[test]
fn the_ceiling_is_the_normal_end() {
    let ran = run("reach - --from t --from b --backward --max-cost 2 --to s --json", DIAMOND);
    let answer = ran.json();
    assert_eq!((ran.code, &answer["status"]), (0, &json!("found")));
    assert_eq!(answer["nodes"][0], json!({"node": "b", "cost": 0, "source": "b", "parent": null}));
    assert_eq!(answer["nodes"][3], json!({"node": "a", "cost": 2, "source": "t", "parent": "t"}));
    assert_eq!(answer["paths"], json!([{"node": "s", "cost": 2, "nodes": ["s", "b"], "edges": [1]}]));
}

#[test]
fn a_limit_is_a_stop() {
    let ran = run(&format!("reach {TOWN} --from Harbour --max-expansions 2 --bands 1,20 --json"), "");
    assert_eq!((ran.code, &ran.json()["reason"]), (3, &json!("expansions")));
    assert_eq!(ran.json()["bands"].as_array().unwrap().len(), 1);
    assert!(
        run(&format!("reach {TOWN} --from Harbour --max-expansions 2 --csv"), "").err.contains("incomplete")
    );
}

#[test]
fn tables_and_the_dag() {
    let csv = |flags: &str| run(&format!("reach - --from s --csv {flags}"), DIAMOND).out;
    assert_eq!(csv("--bands 2,1"), "node,cost,source,parent,band\ns,0,s,,1\na,1,s,s,1\nb,2,s,s,2\n");
    assert_eq!(csv("--to a t --max-cost 2"), "to,cost,step,node,edge\na,1,0,s,\na,1,1,a,0\nt,,,,\n");
    assert_eq!(csv("--dag --to b"), "from,to,weight,edge,count\ns,b,2,1,1\n");
    assert_eq!(
        run("reach - --from s --dag --json", DIAMOND).json()["dag"]["nodes"][3],
        json!({"node": "t", "count": 2})
    );
}

#[test]
fn geojson_is_areas_or_points() {
    let features = |flags: &str| {
        let ran = run(&format!("reach {TOWN} --from 54.1,10.8 --geojson {flags}"), "");
        serde_json::from_str::<serde_json::Value>(&ran.out).unwrap()["features"].take()
    };
    let areas = features("--bands 10,5");
    assert_eq!(
        (&areas[1]["properties"], &areas[1]["geometry"]["type"]),
        (&json!({"cost": 10}), &json!("MultiPolygon"))
    );
    assert_eq!(features("")[0]["geometry"], json!({"type": "Point", "coordinates": [10.8, 54.1]}));
}

#[test]
fn bad_requests_are_named() {
    for (flags, cause) in [
        ("--from Harbor", "did you mean \"Harbour\""),
        ("--from Mill -33.9,151.2", "latitude -33.9, longitude 151.2 is off the map"),
        ("--from Mill --bands 5,x", "--bands: one is \"x\""),
        ("--from Mill --bands -1,5", "--bands: one is \"-1\""),
        ("--from Mill --bands 2.5", "whole numbers"),
        ("--from Mill --bands 9 --max-cost 5", "above --max-cost"),
        ("--from Mill --weights examples/traffic.csv -o examples/traffic.csv", "is an input"),
    ] {
        run(&format!("reach {TOWN} {flags}"), "").assert_refused(cause);
    }
}

#[test]
fn pictures_show_costs() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |graph: &str, input: &str, name: &str| {
        let file = folder.path().join(name);
        assert_eq!(run(&format!("reach {graph} --draw {}", file.display()), input).code, 0);
        std::fs::read_to_string(file).unwrap()
    };
    assert!(draw(&format!("{TOWN} --from Harbour"), "", "town.svg").contains("Castle (15)"));
    let chain = String::from_iter((0..100).map(|node| format!("n{node} n{} 2\n", node + 1)));
    assert!(draw("- --from n0", &chain, "chain.html").contains("cheapest 40 of the 101"));
}

#[test]
fn positions_in_files_report_their_distance() {
    let stops = "name,lat,lon\nHome,54.1001,10.8\nCastle,,\n";
    for command in ["reach --sources", "matrix --stops", "tour --stops"] {
        let answer = run(&format!("{command} - {TOWN} --json"), stops).json();
        let snapped = &answer["snapped"][0];
        assert_eq!((&snapped["node"], &snapped["name"]), (&json!("Harbour"), &json!("Home")), "{command}");
        assert_eq!(snapped["distance"].as_f64().unwrap().round(), 11.0);
        run(&format!("{command} - {TOWN} --max-distance 5"), stops)
            .assert_refused("input:2: the nearest open node");
    }
    let (route, trips) = (format!("route {TOWN} --queries -"), "from_lat,from_lon,to\n54.1001,10.8,Castle\n");
    let answer = run(&format!("{route} --json"), trips).json();
    assert_eq!(
        (answer["from_distance"].as_f64().unwrap().round(), &answer["to_distance"]),
        (11.0, &json!(0.0))
    );
    let table = run(&format!("{route} --csv --costs-only"), trips).out;
    assert!(
        table.starts_with(
            "from,to,status,path,cost,from_distance,to_distance\nHarbour,Castle,found,1,15,11.1"
        )
    );
}
