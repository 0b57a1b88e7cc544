//! The manual's `console` blocks are true.

use std::path::Path;
use std::process::Command;

use crate::{root, run_command};

/// Blanks out times, which differ from run to run.
fn timeless(text: &str) -> String {
    regex_lite::Regex::new(r#"[0-9.]+(ns|µs|ms|s)\b|"seconds":[0-9.]+"#)
        .unwrap()
        .replace_all(text, "TIME")
        .into()
}

#[cfg(unix)]
#[test]
fn commands_print_what_the_manual_shows() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_sunward")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let scratch = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(root().join("examples"), scratch.path().join("examples")).unwrap();
    let pages = std::fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut checked = 0;
    for page in pages.filter(|page| page.is_file()).chain([root().join("README.md")]) {
        let text = std::fs::read_to_string(&page).unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = Command::new("sh");
            shell.args(["-c", &line.replace("cargo run --release --", "sunward")]);
            shell.current_dir(&scratch).env("PATH", &path).env("SUNWARD_CACHE", scratch.path());
            let ran = run_command(shell, "");
            assert_eq!(
                timeless((ran.out + &ran.err).trim_end()),
                timeless(expected.trim_end()),
                "{page:?}: {line}"
            );
            checked += 1;
        }
    }
    assert!(checked > 5);
}
