//! Notes on tables, the flags that settle them, and our own CSV read back.

use serde_json::json;
use tempfile::TempDir;

use crate::run;

fn write(folder: &TempDir, name: &str, text: &str) -> String {
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    path.display().to_string()
}

#[test]
fn the_flag_that_a_note_names_settles_it() {
    let duplicates = "%%MatrixMarket matrix coordinate integer general\n3 3 2\n1 3 2\n1 3 5\n";
    for (text, code, flag, [assumed, chosen]) in [
        ("1;2;1.200\n2;3;1.500\n1;3;950\n", "thousands_separator", "--decimal comma", [2.7, 950.0]),
        ("0 1 5\n1 0 2\n0 3 0\n", "square_table", "--adjacency", [2.0, 3.0]),
        (",1,2,3\n1,0,4,0\n2,4,0,1\n3,0,1,0\n", "matrix_zero", "--zero-edges yes", [5.0, 0.0]),
        (duplicates, "duplicate_entries", "--sum-duplicates yes", [2.0, 7.0]),
    ] {
        let first = run("route - --from 1 --to 3 --json", text).json();
        assert_eq!(first["notes"][0]["code"], code);
        assert!(first["notes"][0]["text"].as_str().unwrap().contains(flag), "{first}");
        let second = run(&format!("route - --from 1 --to 3 --json {flag}"), text).json();
        assert_ne!(second["notes"][0]["code"], code);
        assert_eq!([first, second].map(|it| it["paths"][0]["cost"].as_f64().unwrap()), [assumed, chosen]);
    }
}

#[test]
fn a_bare_value_is_for_the_main_input_alone() {
    let folder = TempDir::new().unwrap();
    let graph = write(&folder, "roads.csv", "a,b,1\nb,c,2\n");
    let trips = write(&folder, "trips.csv", "von,nach\na,c\n");
    let route = |flags: &str| run(&format!("route {graph} --queries {trips} --json {flags}"), "");
    let remedy = format!("--header {trips}=yes");
    route("").assert_refused(&remedy);
    route("--header yes").assert_refused(&remedy);
    assert_eq!(route(&remedy).json()["paths"][0]["cost"], 3);
    route("--header nowhere.csv=yes").assert_refused("there is no file");
}

#[test]
fn our_own_csv_is_read_back() {
    let folder = TempDir::new().unwrap();
    let graph = write(&folder, "roads.csv", "007,=x,1\n=x,'007,2\n007,'007,5\n\"#1\",007,1\n");
    let trips = write(&folder, "trips.csv", "007,'007\n'007,007\n#1,=x\n");
    let ask =
        |trips: &str, flags: &str| run(&format!("route {graph} --queries {trips} --csv {flags}"), "").out;
    let paths = write(&folder, "paths.csv", &ask(&trips, "-k 3"));
    assert_eq!(ask(&paths, ""), ask(&trips, ""));

    let cost = |graph: &str, flags: &str| {
        run(&format!("route {graph} --from 007 --to '007 --json {flags}"), "").json()["paths"][0]["cost"]
            .clone()
    };
    let best = write(&folder, "best.csv", &run(&format!("route {graph} --from 007 --to '007 --csv"), "").out);
    assert_eq!(cost(&graph, &format!("--avoid {best}")), 5);
    let along = run(&format!("matrix {graph} --stops {best} --json"), "").json();
    assert_eq!(along["sources"], json!(["007", "=x", "'007"]));
    assert_eq!(cost(&write(&folder, "costs.csv", &ask(&trips, "--costs-only")), ""), 3);

    let matrix = run(&format!("matrix {graph}"), "").out;
    assert_eq!(run("matrix -", &matrix).out, matrix);
}
