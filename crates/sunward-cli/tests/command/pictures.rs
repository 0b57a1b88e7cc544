//! `--draw`, and comparing algorithms.

use crate::{Ran, command, root, run, run_command};

const TOWN: &str = "route examples/town.txt --undirected --from Harbour --to Castle";

/// The run, and the file that it drew.
fn draw(arguments: &str, extension: &str, input: &str) -> (Ran, Vec<u8>) {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut command) = (folder.path().join(format!("it.{extension}")), command(arguments));
    command.arg("--draw").arg(&file);
    let ran = run_command(command, input);
    let bytes = std::fs::read(file).unwrap_or_else(|_| panic!("{ran:?}"));
    (ran, bytes)
}

#[test]
fn the_manuals_pictures_are_current() {
    let town = format!("{TOWN} -k 3");
    let front = "route examples/tolls.csv --undirected --from Port --to City --pareto toll";
    for (name, arguments) in
        [("rooms", "grid examples/rooms.txt --algo dijkstra,astar,jps"), ("town", &town), ("front", front)]
    {
        let file = format!("docs/pictures/{name}.svg");
        let is_current = draw(arguments, "svg", "").1 == std::fs::read(root().join(&file)).unwrap();
        assert!(is_current, "run: sunward {arguments} --draw {file}");
    }
}

#[test]
fn drawing_changes_no_answer_and_shows_how_it_ended() {
    let cases = [
        (TOWN.into(), 0, "cost 15: Harbour → Market"),
        (format!("{TOWN} -k 200 --walks --costs-only"), 0, "the first 100 of 200"),
        (format!("{TOWN} --alternatives 2 --avoid examples/roadworks.txt"), 0, "avoided"),
        (format!("{TOWN} --max-expansions 2"), 3, "stopped by the expansion limit"),
        ("route examples/town.txt --from Castle --to Mill -k 2".into(), 1, "unreachable"),
        ("grid examples/maze.txt".into(), 0, "cost 20"),
        ("grid examples/maze.txt --algo bfs --max-expansions 5".into(), 3, "stopped"),
        ("puzzle 283104765 --goal 123804765".into(), 0, "4. right"),
        ("puzzle 213456780".into(), 1, "unreachable"),
        ("puzzle 867254301 --max-expansions 9".into(), 3, "stopped"),
        ("tour examples/town-map.csv --method anneal --steps 9".into(), 0, "No later tour"),
        ("tour examples/town.txt --undirected --stops examples/errands.txt".into(), 0, "cost 35"),
        ("tour examples/town.txt --stops examples/errands.txt".into(), 1, "No tour of 4 stops"),
    ];
    let timeless = |ran: Ran| {
        let mut json = ran.json();
        json["stats"]["seconds"].take();
        (ran.code, json)
    };
    for (arguments, code, phrase) in cases {
        let arguments = format!("{arguments} --json");
        let plain = timeless(run(&arguments, ""));
        assert_eq!(plain.0, code, "{arguments}");
        for (extension, sign) in [("svg", phrase), ("HTML", phrase), ("png", "IHDR")] {
            let (ran, bytes) = draw(&arguments, extension, "");
            assert_eq!(timeless(ran), plain, "{arguments}");
            assert!(String::from_utf8_lossy(&bytes).contains(sign), "{arguments}: {extension}");
        }
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_before_the_input_is_read() {
    for subcommand in ["route absent --from a --to b", "grid absent", "puzzle 1", "tour absent"] {
        run(&format!("{subcommand} --draw it.jpg"), "").assert_refused(".svg, .png or .html");
        run(&format!("{subcommand} --draw absent/it.svg"), "").assert_refused("folder does not exist");
    }
    for batch in ["route absent --queries absent", "grid absent --scenario absent", "puzzle --boards absent"]
    {
        run(&format!("{batch} --draw it.svg"), "").assert_refused("cannot be used with");
        run(&format!("{batch} --algo auto,astar"), "").assert_refused("name one algorithm");
    }
    run("grid docs/pictures/town.svg --draw docs/pictures/town.svg", "").assert_refused("is an input");
}

#[test]
fn a_comparison_gives_each_algorithms_own_answer() {
    let queries = [
        ("grid examples/rooms.txt", "bfs,dijkstra,greedy,astar,jps"),
        (TOWN, "bidirectional,dijkstra"),
        ("puzzle 867254301", "idastar,astar,quick"),
    ];
    for (query, algorithms) in queries {
        let lines = run(&format!("{query} --json --algo {algorithms}"), "").json_lines();
        assert_eq!(lines.len(), algorithms.split(',').count());
        for (mut line, algorithm) in lines.into_iter().zip(algorithms.split(',')) {
            let mut alone = run(&format!("{query} --json --algo {algorithm}"), "").json();
            alone["algorithm"] = algorithm.into();
            alone["stats"]["seconds"] = 0.into();
            line["stats"]["seconds"] = 0.into();
            assert_eq!(line, alone);
        }
    }
}

#[test]
fn a_comparison_keeps_weights_limits_and_errors_apart() {
    let ran =
        run("grid examples/rooms.txt --algo astar,weighted,dijkstra --weight 2 --max-expansions 300", "");
    let rows = Vec::from_iter(ran.out.lines());
    assert!(
        rows[1].contains("optimal") && rows[2].contains("within 2") && rows[3].contains("stopped"),
        "{ran:?}"
    );
    assert_eq!(ran.code, 3);
    run("grid examples/rooms.txt --algo astar,bfs --weight 2", "").assert_refused("add weighted");
    run("grid examples/rooms.txt --algo astar,a*", "").assert_refused("twice");
    run("grid - --algo astar,jps", "S5G\n").assert_refused("terrain");
    run(&format!("{TOWN} --algo auto,dijkstra -k 2"), "").assert_refused("-k");
}
