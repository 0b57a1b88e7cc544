//! `prepare`, `matrix`, `info`, and the parts of `route` that use positions, closures and other outputs.

use serde_json::{Value, json};

use crate::run;

const TOWN: &str = "examples/town.txt --undirected --coords examples/town-map.csv";

#[test]
fn a_prepared_file_stands_in_for_the_graph() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("town").display().to_string();
    assert_eq!(run(&format!("prepare {TOWN} -o {file} --json"), "").json()["nodes"], 7);
    for flags in
        ["", "-k 4", "-k 4 --walks", "--algo astar", "--alternatives 3", "--avoid examples/roadworks.txt"]
    {
        let [plain, prepared] = [TOWN, &file].map(|graph| {
            run(&format!("route {graph} --from 54.1,10.8 --to Castle --json --costs-only {flags}"), "").json()
        });
        assert_eq!((&plain["paths"], &prepared["from"]), (&prepared["paths"], &json!("Harbour")), "{flags}");
    }
    run(&format!("prepare {file} -o {file}"), "").assert_refused("would be lost");
    let before = std::fs::read(&file).unwrap();
    assert_eq!(run(&format!("prepare {TOWN} -o {file} --time 0"), "").code, 3);
    assert_eq!(std::fs::read(&file).unwrap(), before);
    std::fs::write(&file, &before[..200]).unwrap();
    run(&format!("route {file} --from Mill --to Castle"), "").assert_refused("cut off");
}

#[test]
fn a_kept_column_can_be_chosen_from_the_prepared_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("roads").display().to_string();
    let roads = "source,target,km,toll\na,b,1,9\nb,c,1,9\na,c,5,3\n";
    assert_eq!(run(&format!("prepare - --weight km --keep toll -o {file}"), roads).code, 0);
    for (flags, cost) in [("", 2), ("--weight toll", 3)] {
        let answer = run(&format!("route {file} --from a --to c --json {flags}"), "").json();
        assert_eq!(answer["paths"][0]["cost"], cost, "{flags}");
    }
    run(&format!("prepare - --weight km --keep height -o {file}"), roads).assert_refused("height");
}

#[test]
fn a_position_is_understood_in_either_order_where_only_one_fits() {
    let ran = run(&format!("route {TOWN} --from 10.8051,54.1013 --to 54.105,10.81349 --json"), "");
    assert_eq!((&ran.json()["from"], &ran.json()["to"]), (&json!("Mill"), &json!("Castle")));
    assert!(ran.json()["notes"][0]["text"].to_string().contains("from latitude 54.1013, longitude 10.8051"));
    run("route examples/town.txt --from 54,10 --to Mill", "").assert_refused("add --coords");
    run("route examples/town.txt --from Mill --to Castle --algo astar", "").assert_refused("add --coords");
}

#[test]
fn names_stay_text_in_csv() {
    let graph = "=1+1,007,2\n007,\"a,\"\"b\",3\n";
    let rows = run("route - --from =1+1 --to 007 --csv", graph).out;
    assert_eq!(
        rows,
        "from,to,status,path,cost,step,node,edge\n'=1+1,'007,found,1,2,0,'=1+1,\n'=1+1,'007,found,1,2,1,'007,0\n"
    );
    assert_eq!(
        run("route - --from 007 --to =1+1 --csv --costs-only", graph).out.lines().nth(1),
        Some("'007,'=1+1,unreachable,,")
    );
    assert_eq!(
        run("matrix -", graph).out,
        ",'=1+1,'007,\"a,\"\"b\"\n'=1+1,0,2,5\n'007,inf,0,3\n\"a,\"\"b\",inf,inf,0\n"
    );
    assert_eq!(run("matrix - --json", graph).json()["costs"][1], json!([null, 0, 3]));
}

#[test]
fn geojson_is_one_collection_for_a_batch() {
    let flags = "--coords examples/town-map.csv --queries - -k 2 --geojson";
    let ran = run(&format!("route examples/town.txt {flags}"), "Castle,Mill\nHarbour,Mill\nMill,Mill\n");
    let features = serde_json::from_str::<Value>(&ran.out).unwrap()["features"].take();
    let kinds: Vec<_> =
        features.as_array().unwrap().iter().map(|feature| feature["geometry"]["type"].as_str()).collect();
    assert_eq!(kinds, [None, Some("LineString"), Some("LineString"), Some("Point")]);
    assert_eq!(features[2]["geometry"]["coordinates"], json!([[10.8, 54.1], [10.8052, 54.1012]]));

    let pacific = run(
        "route examples/town.txt --coords - --from Market --to Mill --geojson",
        "id,lon,lat\nMarket,170,0\nMill,-170,10\n",
    );
    assert!(pacific.out.contains("[[[170.0,0.0],[180.0,5.0]],[[-180.0,5.0],[-170.0,10.0]]]"), "{pacific:?}");
    run("route examples/town.txt --coords - --from Market --to Mill --geojson", "Mill 1 2\n")
        .assert_refused("--degrees");
}

#[test]
fn info_describes_even_a_file_whose_weight_is_unclear() {
    let table = "from,to,length,time\na,b,1,2.5\nc,b,3,4\n";
    let facts = run("info - --weight time --json", table).json();
    assert_eq!(facts["weights"], json!({"type": "float", "min": 2.5, "max": 4.0}));
    assert_eq!((&facts["components"]["weak"], &facts["components"]["strong"]), (&json!(1), &json!(3)));
    assert!(run("info -", table).out.contains("\"length\", \"time\"; choose one with --weight"));
}

#[test]
fn a_position_far_off_the_map_is_refused() {
    run(&format!("route {TOWN} --from 54.2,10.8 --to Mill"), "").assert_refused("off the map, 10 km from");
    assert_eq!(
        run(&format!("route {TOWN} --from 54.095,10.8 --to Mill --json"), "").json()["from"],
        "Harbour"
    );
    let from = |position: &str, map: &str| {
        run(&format!("route examples/town.txt --coords - --from {position} --to Mill --json"), map)
    };
    let (city, country) =
        ("Harbour 463000 5239000\nMill 465000 5241000\n", "Harbour 90000 10000\nMill 400000 1200000\n");
    for map in [city, country] {
        from("47.31,8.52", map).assert_refused("coordinates are projected");
    }
    from("5239000,463000", city).assert_refused("X,Y within x 463000 to 465000, y 5239000 to 5241000");
    assert_eq!(from("462900,5238900", city).json()["from"], "Harbour");
    from("47.3,8.5", "Harbour 8.5 47.3\nMill 8.6 47.4\n").assert_refused("--degrees");
    assert_eq!(from("0,-179.9", "id,lon,lat\nHarbour,179.9,0\nMill,175,0\n").json()["from"], "Harbour");
}

#[test]
fn a_position_snaps_to_an_open_node_within_the_distance_allowed() {
    let from = |flags: &str, closed| run(&format!("route {TOWN} --to Mill --avoid - --json {flags}"), closed);
    assert_eq!(from("--from 54.1,10.8", "Harbour\n").json()["from"], "Market");
    from("--from 54.1,10.8 --max-distance 5", "Harbour\n").assert_refused("more than --max-distance allows");
    assert_eq!(from("--from 53,10.8 --max-distance inf", "Library\n").json()["status"], "found");
}

#[test]
fn a_prepared_file_honours_or_refuses_each_reading_flag() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("town").display().to_string();
    let prepare =
        |map| assert_eq!(run(&format!("prepare examples/town.txt --coords - -o {file}"), map).code, 0);
    let route = |flags: &str, input| run(&format!("route {file} --from Harbour --to Market {flags}"), input);
    let in_degrees = "Harbour 8.5 47.3\nMarket 8.6 47.4\n";
    prepare(in_degrees);
    route("--geojson", "").assert_refused("--degrees");
    assert!(route("--geojson --degrees", "").out.contains("[[8.5,47.3],[8.6,47.4]]"));
    for flags in ["--source 2", "--target 1"] {
        route(flags, "").assert_refused("a prepared file has no columns");
    }
    prepare("Harbour 463000 5239000\nMarket 465000 5241000\n");
    route("--geojson", "").assert_refused("coordinates are projected");
    route("--degrees", "").assert_refused("x and y are not degrees");
    assert_eq!(route("--geojson --degrees --coords -", in_degrees).code, 0);
    run("info examples/town.txt --degrees", "").assert_refused("add --coords");
}

#[test]
fn dates_and_truth_values_stay_text_in_csv() {
    let heading = |name: &str| run("matrix - --csv", &format!("from,to\n\"{name}\",z\n")).out;
    for name in ["TRUE", "false", "MAR1", "Jan-5", "SEPT2", "5 June 2020", "9 pm", "$5", "(5)", "#N/A"] {
        assert!(heading(name).starts_with(&format!(",'{name},z")), "{name}");
    }
    for name in ["May", "Market 1", "A1", "12a", "T1", "Truro", "12"] {
        assert!(heading(name).starts_with(&format!(",{name},z")), "{name}");
    }
}

#[test]
fn a_stretch_is_a_factor() {
    for stretch in ["30%", "0.3", "inf"] {
        run(&format!("route {TOWN} --from Mill --to Castle --alternatives 2 --max-stretch {stretch}"), "")
            .assert_refused("such as 1.3 for up to 30% longer");
    }
}
