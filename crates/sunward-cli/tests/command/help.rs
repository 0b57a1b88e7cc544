//! Help and completions.

use std::process::Command;

use crate::run_command;

fn printed(arguments: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sunward"));
    command.args(arguments);
    run_command(command, "").out
}

#[test]
fn every_subcommand_has_an_example_and_is_completed() {
    let overview = printed(&["--help"]);
    let listed = overview.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names =
        Vec::from_iter(listed.map_while(|line| line.split_whitespace().next()).filter(|&it| it != "help"));
    assert!(names.contains(&"route"));
    let scripts = ["bash", "zsh", "fish"].map(|shell| printed(&["completions", shell]));
    for name in names {
        let help = printed(&[name, "--help"]);
        assert!(help.split_once("Example").unwrap().1.contains(&format!("sunward {name}")), "{name}");
        assert!(scripts.iter().all(|script| script.contains(name) && script.contains("undirected")));
    }
}
