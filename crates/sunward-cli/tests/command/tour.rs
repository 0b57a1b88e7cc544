//! `sunward tour`.

use serde_json::{Value, json};

use crate::run;

const ERRANDS: &str = "tour examples/town.txt --stops examples/errands.txt";

/// Points scattered with no pattern.
fn scattered(count: u64) -> String {
    let row = |index: u64| format!("{},{}\n", index.pow(2) * 7919 % 10_007, index.pow(3) % 9973);
    "x,y\n".to_owned() + &(1..=count).map(row).collect::<String>()
}

#[test]
fn ends_can_be_fixed_or_free() {
    let line = "name,x,y\nb,1,0\nd,6,0\na,0,0\nc,3,0\n";
    for (flags, cost, order) in [
        ("--open", 6.0, ["d", "c", "b", "a"]),
        ("--open --start b", 7.0, ["b", "a", "c", "d"]),
        ("--end d", 6.0, ["a", "b", "c", "d"]),
        ("--start b --end c", 10.0, ["b", "a", "d", "c"]),
    ] {
        let answer = run(&format!("tour - --json {flags}"), line).json();
        assert_eq!(
            [&answer["cost"], &answer["order"], &answer["closed"]],
            [&json!(cost), &json!(order), &json!(false)]
        );
    }
    let round = run("tour - --json --start c", line).json();
    assert_eq!([&round["order"][0], &round["method"], &round["guarantee"]], ["c", "exact", "optimal"]);
    assert_eq!((&round["closed"], round.get("history")), (&json!(true), None));
}

#[test]
fn a_seed_and_steps_give_one_tour_on_any_threads() {
    for method in ["anneal", "ants", "genetic"] {
        let [one, three] = [1, 3].map(|threads| {
            let flags = format!("--algo {method} --steps 200 --seed 5 --threads {threads} --history --json");
            run(&format!("tour - {flags}"), &scattered(150)).json()
        });
        assert_eq!(one["order"], three["order"]);
        assert_eq!([&one["method"], &one["status"], &one["guarantee"]], [method, "found", "none"]);
        assert_eq!(one["history"].as_array().unwrap().last().unwrap()["cost"].as_f64(), one["cost"].as_f64());
    }
}

#[test]
fn using_up_the_time_is_the_normal_end() {
    let ran = run("tour - --method anneal --time 500ms", &scattered(300));
    assert!(ran.code == 0 && ran.out.contains("not proved optimal (anneal"), "{ran:?}");
    assert_eq!(ran.out.matches("->").count(), 300);
    assert!(ran.out.lines().rev().skip(1).all(|line| line.len() <= 80));
}

#[test]
fn stops_on_a_graph_give_the_whole_path() {
    let answer = run(&format!("{ERRANDS} --undirected --json"), "").json();
    let length = |list: &Value| list.as_array().unwrap().len();
    let path = &answer["path"];
    assert_eq!((length(&answer["order"]), &path["cost"]), (4, &answer["cost"]));
    assert_eq!([&path["nodes"][0], &path["nodes"][length(&path["edges"])]], ["Harbour"; 2]);

    let again = run("tour examples/town.txt --undirected --stops - --json", "Mill\nCastle\nMill\n");
    assert!(
        again.json()["order"] == json!(["Mill", "Castle"])
            && again.json()["notes"][0]["code"] == "repeated_stop"
    );
}

#[test]
fn unreachable_stops_are_named() {
    let apart = ",a,b,c\na,0,1,inf\nb,1,0,inf\nc,1,1,0\n";
    let ran = run("tour - --json", apart);
    assert_eq!(
        (ran.code, &ran.json()["status"], &ran.json()["unreachable"]),
        (1, &json!("unreachable"), &json!(["c"]))
    );
    let ran = run(ERRANDS, "");
    assert!(
        ran.code == 1 && ran.out.contains("unreachable: ") && ran.out.contains("--undirected"),
        "{ran:?}"
    );
}

#[test]
fn what_matrix_writes_is_read_back() {
    let names = [
        "007",
        "=1+1",
        "'q",
        "a,b;c",
        "#1",
        "% x",
        "say \"hi\"",
        "two\nlines",
        "x",
        "y",
        "TRUE",
        "MAR1",
        "inf",
        "5",
    ];
    for shift in 0..names.len() {
        let quoted =
            |index: usize| format!("\"{}\"", names[(index + shift) % names.len()].replace('"', "\"\""));
        let ring = (0..names.len()).map(|index| format!("{},{},2\n", quoted(index), quoted(index + 1)));
        let table = run("matrix -", &("from,to,cost\n".to_owned() + &ring.collect::<String>()));
        let answer = run("tour - --json", &table.out).json();
        assert_eq!(answer["order"], json!([&names[shift..], &names[..shift]].concat()));
        assert_eq!(answer["cost"], 2 * names.len());
    }
}

#[test]
fn a_tour_is_saved_but_never_over_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("round.tour").display().to_string();
    assert_eq!(run(&format!("tour examples/minutes.csv -o {file}"), "").code, 0);
    let saved = std::fs::read_to_string(&file).unwrap();
    assert!(saved.ends_with("TOUR_SECTION\n1\n2\n3\n5\n4\n-1\nEOF\n"), "{saved}");
    assert_eq!(run("tour examples/minutes.csv -o -", "").out, saved);
    run(&format!("tour {file} -o {file}"), "").assert_refused("is an input");
    run(&format!("tour examples/town.txt --stops {file} -o {file}"), "").assert_refused("is an input");
}

#[test]
fn mistakes_are_explained() {
    run("tour examples/minutes.csv --start depo", "")
        .assert_refused("no stop \"depo\"; did you mean \"Depot\"?");
    run("tour examples/town.txt", "").assert_refused("--stops");
    run("tour examples/minutes.csv --undirected", "").assert_refused("--stops");
    run("tour examples/minutes.csv --json -o -", "").assert_refused("cannot both");
    run("tour - --method exact", &scattered(100)).assert_refused("at most");
}

#[test]
fn info_describes_stops() {
    let facts = run("info examples/minutes.csv --json", "").json();
    assert_eq!(
        [&facts["format"], &facts["stops"], &facts["costs"]["symmetric"]],
        [&json!("matrix"), &json!(5), &json!(false)]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_and_saves_the_best_so_far() {
    let folder = tempfile::tempdir().unwrap();
    let [input, output] = ["points.csv", "best.tour"].map(|name| folder.path().join(name));
    std::fs::write(&input, scattered(100)).unwrap();
    let mut search = crate::command("tour --method anneal --time 60s --json -o");
    let child = search.args([&output, &input]).stdout(std::process::Stdio::piped()).spawn().unwrap();
    // Unlike a sleep, the processor time that it has used shows on a busy machine too that it is searching.
    let ticks = || {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        assert!(!status.contains(") Z "), "the search ended early");
        status.split(' ').nth(13).unwrap().parse::<u32>().unwrap()
    };
    while ticks() < 30 {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let ended = child.wait_with_output().unwrap();
    let answer: Value = serde_json::from_slice(&ended.stdout).unwrap();
    assert_eq!((ended.status.code(), &answer["reason"]), (Some(130), &json!("cancelled")));
    assert!(answer["order"].as_array().unwrap().len() == 100 && output.exists());
}
