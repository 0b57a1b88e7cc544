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

#[test]
fn numbers_that_may_be_costs_are_names_with_a_note() {
    let matrix = |corner: &str, last: u32| format!("{corner},5,3,8\n5,0,2,1\n3,2,0,4\n8,{last},4,0\n");
    for command in ["tour - --json", "route - --from 5 --to 8 --json"] {
        let code = |text: &str, flag: &str| {
            let answer = run(&format!("{command} {flag}"), text).json();
            assert_eq!(answer["status"], "found");
            answer["notes"][0]["code"].clone()
        };
        for corner in ["", "-", "x", "NA"] {
            assert_eq!(code(&matrix(corner, 1), ""), "numeric_names", "{command} {corner:?}");
            assert!(code(&matrix(corner, 1), "--header yes").is_null());
        }
        assert!(code(&matrix("id", 1), "").is_null() && code(&matrix("", 9), "").is_null());
    }
}

#[test]
fn a_typed_name_is_found_in_either_unicode_form() {
    let forms = ["Z\u{fc}rich", "Zu\u{308}rich"];
    let roads = format!("Bern {} 1\n{} Chur 2\n", forms[0], forms[1]);
    for name in forms {
        assert_eq!(
            run(&format!("route - --from {name} --to Chur --json"), &roads).json()["paths"][0]["cost"],
            2
        );
        let points = format!("name,x,y\nBern,0,0\n{},3,4\n", forms[1]);
        assert_eq!(run(&format!("tour - --start {name} --json"), &points).json()["status"], "found");
    }
}

#[test]
fn whole_weights_stay_exact_or_get_a_note() {
    let route =
        |flags: &str, text: &str| run(&format!("route - --from a --to c --json {flags}"), text).json();
    let exact = route("", "a b 1e17\nb c 5\na d 1e17\nd c 1\n");
    assert_eq!(exact["paths"][0]["nodes"], json!(["a", "d", "c"]));
    assert_eq!(exact["paths"][0]["cost"], 100_000_000_000_000_001u64);
    assert!(exact["notes"].is_null());

    let long = "a b 9007199254740992\nb c 1\n";
    assert_eq!(route("--max-cost 9007199254740993.0", long)["paths"][0]["cost"], 9_007_199_254_740_993u64);
    assert_eq!(route("--max-cost 9007199254740992.9", long)["paths"], json!([]));

    let rounded = route("", &format!("a c 2\n{}", "a b 1e18\n".repeat(19)));
    assert_eq!(rounded["notes"][0]["code"], "rounded_costs");
    assert_eq!(rounded["paths"][0]["cost"].as_f64(), Some(2.0));
}
