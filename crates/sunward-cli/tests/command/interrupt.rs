//! Ctrl-C while a table is written.
#![cfg(unix)]

use std::io::Read;
use std::process::{Command, Stdio};

#[test]
fn ctrl_c_stops_the_writing_of_a_matrix_or_a_field() {
    let folder = tempfile::tempdir().unwrap();
    let [chain, map] = ["chain.txt", "open.map"].map(|name| folder.path().join(name));
    std::fs::write(&chain, String::from_iter((0..1000).map(|n| format!("{n} {} 1000\n", n + 1)))).unwrap();
    let rows = format!("{}\n", ".".repeat(800)).repeat(800);
    std::fs::write(&map, format!("type octile\nheight 800\nwidth 800\nmap\n{rows}")).unwrap();

    for (arguments, input) in [("matrix --undirected", chain), ("grid --field distance --to 0,0", map)] {
        let mut command = crate::command(arguments);
        let mut child = command.arg(input).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The table is far larger than a pipe, so the command is still writing after this.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        // The signal is handled on another thread.
        std::thread::sleep(std::time::Duration::from_millis(300));
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(130), "{arguments}");
        assert!(ended.stdout.len() < 2_000_000, "{arguments}");
        assert!(String::from_utf8_lossy(&ended.stderr).contains("the output is incomplete"), "{arguments}");
    }
}
