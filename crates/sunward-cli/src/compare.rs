//! `--algo a,b,c`: one query, answered by each algorithm in turn.

use std::io::{self, Write};

use anyhow::ensure;
use sunward::options::Choice;
use sunward::{Guarantee, Note, Path};
use sunward_viz::{Panel, Trace};

use crate::choice::name_of;
use crate::notes;
use crate::report::{Exit, Number, Status, Summary};

/// How one algorithm did.
pub struct Trial<N, C, E = ()> {
    /// What `--algo` calls it.
    pub name: &'static str,
    pub summary: Summary<C>,
    pub path: Option<Path<N, C, E>>,
    pub trace: Option<Trace<N>>,
}

/// Refuses a list that names an algorithm twice, or that goes with a flag which allows only one.
pub fn check(algorithms: &[impl Choice], others: &[(&str, bool)]) -> anyhow::Result<()> {
    let names = Vec::from_iter(algorithms.iter().copied().map(name_of));
    for (index, name) in names.iter().enumerate() {
        ensure!(!names[..index].contains(name), "--algo names {name} twice");
    }
    for (flag, is_given) in others {
        ensure!(
            names.len() == 1 || !is_given,
            "--algo compares searches for one path; name one algorithm, or leave out {flag}"
        );
    }
    Ok(())
}

/// Adds the notes that hold for every algorithm. An option that any one uses has had its effect.
pub fn add_notes(of_each: &[Vec<Note>]) {
    let is_shared = |note: &&Note| of_each.iter().all(|notes| notes.contains(note));
    of_each.first().into_iter().flatten().filter(is_shared).cloned().for_each(notes::add);
}

/// Moves each trial's trace into a panel of its own.
pub fn panels<N: Clone, C: Number, E: Clone>(trials: &mut [Trial<N, C, E>]) -> Vec<Panel<N, C, E>> {
    let is_comparison = trials.len() > 1;
    let panel = |trial: &mut Trial<N, C, E>| {
        let panel = Panel::new(trial.path.clone()).caption(trial.summary.caption()).trace(trial.trace.take());
        if is_comparison || trial.name != "auto" { panel.title(trial.name) } else { panel }
    };
    trials.iter_mut().map(panel).collect()
}

/// Prints a table, or for JSON each trial's usual line, which `write_json` gives, with its algorithm.
pub fn print<N, C: Number, E>(
    trials: &[Trial<N, C, E>],
    is_json: bool,
    write_json: impl Fn(&mut Vec<u8>, usize) -> io::Result<()>,
) -> anyhow::Result<Exit> {
    let mut out = io::stdout().lock();
    if is_json {
        for (index, trial) in trials.iter().enumerate() {
            let mut line = Vec::new();
            write_json(&mut line, index)?;
            write!(out, r#"{{"algorithm":"{}","#, trial.name)?;
            out.write_all(line.strip_prefix(b"{").unwrap_or(&line))?;
        }
    } else {
        write_table(&mut out, trials)?;
    }
    Ok(trials.iter().map(|trial| trial.summary.exit()).max().unwrap_or(Exit::Answered))
}

fn write_table<N, C: Number, E>(out: &mut impl Write, trials: &[Trial<N, C, E>]) -> io::Result<()> {
    let row = |Trial { name, summary, path, .. }: &Trial<N, C, E>| {
        let cost = match (path, summary.status) {
            (None, _) => "-".into(),
            (Some(path), Status::Unreachable) => format!("{} (closest)", path.cost.tidy()),
            (Some(path), _) => path.cost.tidy().to_string(),
        };
        let guarantee = match (summary.status, summary.guarantee) {
            (Status::Found, Guarantee::Within(factor)) => format!("within {factor}"),
            (Status::Found, Guarantee::None) => "none".into(),
            _ => summary.verdict(),
        };
        [name.to_string(), cost, guarantee, summary.expanded.to_string(), format!("{:.1?}", summary.elapsed)]
    };
    let heads = ["algorithm", "cost", "guarantee", "expanded", "time"].map(String::from);
    let rows = Vec::from_iter([heads].into_iter().chain(trials.iter().map(row)));
    let [a, b, c, d] = [0, 1, 2, 3].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    rows.iter().try_for_each(|[name, cost, guarantee, expanded, time]| {
        writeln!(out, "{name:a$}  {cost:b$}  {guarantee:c$}  {expanded:>d$}  {time}")
    })
}
