//! Tours and assignments: the gap to the known optimum within a time, on one thread.

#[allow(dead_code, reason = "only annealing has a target")]
#[path = "../../sunward/examples/assignment/problem.rs"]
mod assignment;

use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use sunward::Limits;
use sunward::optimize::operators::permutations;
use sunward::optimize::seeded;
use sunward::tour::{Method, Stops, Tsplib};
use sunward_io::{AnyStops, Source, StopsOptions, read_stops};

use crate::measure::{in_own_process, median, on_threads, peak_memory, verdict};

pub const MEMORY_PROBE: &str = "tour-memory-probe";
const SEEDS: u64 = 5;
const FOUR: [&str; 4] = ["pcb442.tsp", "rat783.tsp", "pr1002.tsp", "pr2392.tsp"];

/// Reads a matrix and a time, and prints the cost of fast-tsp's tour.
const PEER: &str = "
import sys, fast_tsp
dists = [list(map(int, line.split())) for line in sys.stdin]
print(fast_tsp.compute_cost(fast_tsp.find_tour(dists, float(sys.argv[1]), max_threads=1), dists))";

fn best_known(table: &Path, file: &str) -> anyhow::Result<f64> {
    let (text, stem) =
        (std::fs::read_to_string(table)?, |name: &str| name.split(['.', '\t']).next().map(str::to_owned));
    let row =
        text.lines().find(|row| stem(row) == stem(file)).with_context(|| format!("no optimum for {file}"))?;
    Ok(row.split('\t').nth(2).context("a row has no optimum")?.parse()?)
}

/// An instance with its cities in a random order, since some files list them in the best one.
fn shuffled(data: &Path, file: &str, seed: u64) -> anyhow::Result<Stops<u64>> {
    let read = read_stops(Source::open(data.join("tours/tsplib").join(file))?, &StopsOptions::new())?;
    let AnyStops::Integer(stops) = read.stops else { bail!("{file} has fractions") };
    let order = permutations::random(stops.stop_count(), &mut seeded(seed));
    let Some(coordinates) = read.coordinates else {
        return Ok(Stops::from_fn(order.len(), |from, to| stops.cost(order[from], order[to]))?);
    };
    let positions: Vec<_> = coordinates.iter().map(|(_, position)| position).collect();
    for distance in [Tsplib::Euclidean, Tsplib::Ceiling] {
        let shuffled = Stops::tsplib(distance, order.iter().map(|&stop| positions[stop]))?;
        if (0..order.len()).all(|to| shuffled.cost(0, to) == stops.cost(order[0], order[to])) {
            return Ok(shuffled);
        }
    }
    bail!("{file} has another distance than EUC_2D or CEIL_2D")
}

fn ours(stops: &Stops<u64>, method: Method, seconds: u64, seed: u64) -> anyhow::Result<f64> {
    let query =
        stops.tour().method(method).seed(seed).limits(Limits::new().time(Duration::from_secs(seconds)));
    Ok(on_threads(1, || query.solve())??.found()?.cost as f64)
}

fn fast_tsp(stops: &Stops<u64>, seconds: u64) -> anyhow::Result<f64> {
    let mut python = Command::new("python3");
    let mut peer = python
        .args(["-c", PEER, &seconds.to_string()])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = BufWriter::new(peer.stdin.take().context("no pipe")?);
    for from in 0..stops.stop_count() {
        (0..stops.stop_count()).try_for_each(|to| write!(input, "{} ", stops.cost(from, to).unwrap_or(0)))?;
        writeln!(input)?;
    }
    drop(input);
    let output = peer.wait_with_output()?;
    ensure!(output.status.success(), "fast-tsp failed");
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}

/// The median over the seeds, in percent.
fn gap(optimum: f64, cost: impl FnMut(u64) -> anyhow::Result<f64>) -> anyhow::Result<f64> {
    Ok(100.0 * (median((0..SEEDS).map(cost).collect::<Result<_, _>>()?) / optimum - 1.0))
}

fn heading() {
    println!("| work | our gap | fast-tsp's | target |\n|---|---|---|---|");
}

fn gap_row(work: &str, gap: f64, peer: Option<f64>, most: f64) {
    let peer = peer.map_or(String::new(), |peer| format!("{peer:.3}%"));
    println!("| {work} | {gap:.3}% | {peer} | {most:.2}%: {} |", verdict(gap <= most));
}

/// Without a target of its own, a row's is the peer's gap.
fn tour_row(
    data: &Path,
    file: &str,
    (method, seconds): (Method, u64),
    most: Option<f64>,
) -> anyhow::Result<()> {
    let optimum = best_known(&data.join("tours/tsplib/optima.tsv"), file)?;
    let our_gap = gap(optimum, |seed| ours(&shuffled(data, file, seed)?, method, seconds, seed))?;
    let peer = most.is_none().then(|| gap(optimum, |seed| fast_tsp(&shuffled(data, file, seed)?, seconds)));
    let peer = peer.transpose().context("the peer is installed with `python3 -m pip install fast-tsp`")?;
    let called = if method == Method::Auto { "default".into() } else { format!("{method:?}").to_lowercase() };
    gap_row(&format!("{called}, {seconds} s: {file}"), our_gap, peer, most.or(peer).unwrap_or(0.0));
    Ok(())
}

pub fn run(data: &Path) -> anyhow::Result<()> {
    heading();
    FOUR.iter().try_for_each(|file| tour_row(data, file, (Method::Auto, 2), None))?;
    for name in ["br17", "p43", "ft53", "ftv70", "kro124p", "ftv170", "rbg323"] {
        tour_row(data, &format!("{name}.atsp"), (Method::Auto, 2), Some(0.0))?;
    }
    Ok(())
}

pub fn methods(data: &Path) -> anyhow::Result<()> {
    heading();
    FOUR.iter().try_for_each(|file| tour_row(data, file, (Method::Genetic, 10), Some(0.0)))?;
    for (method, file, most) in [
        (Method::Ants, "pr1002.tsp", 0.5),
        (Method::Ants, "pr2392.tsp", 1.5),
        (Method::Anneal, "kroA100.tsp", 0.0),
        (Method::Anneal, "pr1002.tsp", 1.0),
    ] {
        tour_row(data, file, (method, 10), Some(most))?;
    }
    let folder = data.join("tours/qaplib");
    for file in ["nug12.dat", "had20.dat", "tai20b.dat", "bur26a.dat", "nug30.dat"] {
        let problem =
            assignment::Assignment::parse(&std::fs::read_to_string(folder.join(file))?).context(file)?;
        let cost = |seed| Ok(problem.solve("anneal", Limits::new().time(Duration::from_secs(2)), seed)?.cost);
        let gap = gap(best_known(&folder.join("best.tsv"), file)?, cost)?;
        gap_row(&format!("the assignment example, anneal, 2 s: {file}"), gap, None, 0.5);
    }
    Ok(())
}

pub fn large(data: &Path) -> anyhow::Result<()> {
    heading();
    for (file, most) in [("usa13509.tsp", 0.5), ("pla85900.tsp", 1.5)] {
        let mut peak = 0.0f64;
        let gap = gap(best_known(&data.join("tours/tsplib/optima.tsv"), file)?, |seed| {
            let [cost, bytes] = in_own_process(&[MEMORY_PROBE, file, &seed.to_string()])?[..] else {
                bail!("the probe must print a cost and a size");
            };
            peak = peak.max(bytes);
            Ok(cost)
        })?;
        gap_row(&format!("default, 60 s: {file}"), gap, None, most);
        println!("| its peak memory | {:.0} MB | | 500 MB: {} |", peak / 1e6, verdict(peak <= 500e6));
    }
    Ok(())
}

pub fn memory_probe(data: &Path, file: &str, seed: &str) -> anyhow::Result<()> {
    let cost = ours(&shuffled(data, file, seed.parse()?)?, Method::Auto, 60, seed.parse()?)?;
    println!("{cost} {}", peak_memory().unwrap_or(f64::NAN));
    Ok(())
}
