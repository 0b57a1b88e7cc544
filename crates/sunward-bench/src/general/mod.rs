//! The one-call searches against those of the `pathfinding` crate, with the same closures.

mod rows;
mod spaces;

use std::fmt::Debug;
use std::path::Path;

use anyhow::{Context, ensure};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rows::ROWS;

use crate::measure::{in_own_process, mean, median, peak_memory, seconds, timed, verdict};

pub const MEMORY_PROBE: &str = "probe-general-memory";
const ROUNDS: usize = 5;
const LEAST_RATIO: f64 = 1.1;
const MEAN_RATIO: f64 = 2.0;

type Random = Xoshiro256PlusPlus;

/// What a row is run for.
#[derive(Clone, Copy)]
enum Measure {
    Times,
    OurMemory,
    TheirMemory,
}

impl Measure {
    /// Our seconds for a query and the peer's; or the bytes by which one side raises the peak memory, and 0.
    ///
    /// For times the sides take turns: one round to warm up, and then the median of the rest.
    fn compare<Q, A: PartialEq + Debug>(
        self,
        queries: &[Q],
        ours: impl Fn(&Q) -> Option<A>,
        theirs: impl Fn(&Q) -> Option<A>,
    ) -> anyhow::Result<[f64; 2]> {
        let (ours, theirs) =
            (|| Vec::from_iter(queries.iter().map(&ours)), || Vec::from_iter(queries.iter().map(&theirs)));
        if !matches!(self, Self::Times) {
            let before = peak_memory().unwrap_or(0.0);
            timed(|| if matches!(self, Self::OurMemory) { ours() } else { theirs() });
            return Ok([peak_memory().unwrap_or(0.0) - before, 0.0]);
        }
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..=ROUNDS {
            let ((our_answers, our_time), (their_answers, their_time)) = (timed(ours), timed(theirs));
            let fault = our_answers.iter().zip(&their_answers).find(|(a, b)| a != b || a.is_none());
            ensure!(fault.is_none(), "the answers are {fault:?}");
            times[0].push(our_time);
            times[1].push(their_time);
        }
        Ok(times.map(|times| median(times[1..].to_vec()) / queries.len() as f64))
    }
}

fn measure(row: usize, what: Measure) -> anyhow::Result<[f64; 2]> {
    let (name, run) = ROWS.get(row).context("no such row")?;
    run(what, &mut Random::seed_from_u64(row as u64)).context(*name)
}

pub fn run(_: &Path) -> anyhow::Result<()> {
    println!("| work | ours | peer | times as fast | our memory | the peer's |\n|---|---|---|---|---|---|");
    let mut ratios = Vec::new();
    for (row, (name, _)) in ROWS.iter().enumerate() {
        let [ours, theirs] = measure(row, Measure::Times)?;
        let megabytes = |side| anyhow::Ok(in_own_process(&[MEMORY_PROBE, &row.to_string(), side])?[0] / 1e6);
        let (our_memory, their_memory, ratio) = (megabytes("ours")?, megabytes("theirs")?, theirs / ours);
        println!(
            "| {name} | {} | {} | {ratio:.2} | {our_memory:.1} MB | {their_memory:.1} MB |",
            seconds(ours),
            seconds(theirs)
        );
        ratios.push(ratio);
    }
    let least = ratios.iter().copied().fold(f64::INFINITY, f64::min);
    let overall = mean(&Vec::from_iter(ratios.iter().map(|ratio| ratio.ln()))).exp();
    println!(
        "| the geometric mean (target {MEAN_RATIO}: {}) | | | {overall:.2} | | |",
        verdict(overall >= MEAN_RATIO)
    );
    println!("| the least (target {LEAST_RATIO}: {}) | | | {least:.2} | | |", verdict(least >= LEAST_RATIO));
    Ok(())
}

pub fn memory_probe(row: &str, side: &str) -> anyhow::Result<()> {
    let what = if side == "ours" { Measure::OurMemory } else { Measure::TheirMemory };
    println!("{}", measure(row.parse()?, what)?[0]);
    Ok(())
}
