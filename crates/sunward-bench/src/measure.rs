//! Timing, and the table that results are printed in.

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use anyhow::Context;

/// The result of `work`, and the seconds it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    let result = black_box(work());
    (result, began.elapsed().as_secs_f64())
}

/// Runs `work` with a rayon pool of this size.
pub fn on_threads<T: Send>(count: usize, work: impl FnOnce() -> T + Send) -> anyhow::Result<T> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(count).build()?.install(work))
}

/// The seconds that each kind of work takes in all, over `turns` turns each. Taking turns shares out the changes in a
/// machine's speed.
pub fn by_turns<const N: usize>(turns: usize, mut works: [&mut dyn FnMut(usize); N]) -> [f64; N] {
    let mut totals = [0.0; N];
    for turn in 0..turns {
        works.iter_mut().zip(&mut totals).for_each(|(work, total)| *total += timed(|| work(turn)).1);
    }
    totals
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

pub enum Target {
    /// The peer's time over ours is at least this.
    Faster(f64),
    /// The peer's time over ours is only reported.
    Speed,
    /// Our time over the peer's is at most this.
    Share(f64),
    /// Our time over the peer's is only reported.
    None,
}

pub fn heading() {
    println!("| work | ours | peer | ratio | target |\n|---|---|---|---|---|");
}

pub fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}

pub fn seconds(seconds: f64) -> String {
    format!("{:.2?}", std::time::Duration::from_secs_f64(seconds))
}

pub fn row(work: &str, ours: f64, peer: f64, target: Target) {
    let share = ours / peer;
    let (ratio, target) = match target {
        Target::Faster(times) => {
            (format!("{:.2}x faster", 1.0 / share), format!("{times}x: {}", verdict(1.0 / share >= times)))
        }
        Target::Speed => (format!("{:.2}x as fast", 1.0 / share), String::new()),
        Target::Share(most) => (format!("{share:.3}"), format!("{most:.3}: {}", verdict(share <= most))),
        Target::None => (format!("{share:.3}"), String::new()),
    };
    println!("| {work} | {} | {} | {ratio} | {target} |", seconds(ours), seconds(peer));
}

/// A row for a quantity that has a bound of its own and no peer.
pub fn amount_row(work: &str, amount: f64, unit: &str, most: f64) {
    println!("| {work} | {amount:.1} {unit} | | | {most} {unit}: {} |", verdict(amount <= most));
}

/// This process's peak resident memory in bytes, where Linux tells it.
pub fn peak_memory() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix("kB")?;
    Some(kibibytes.trim().parse::<f64>().ok()? * 1024.0)
}

/// Runs this program again with `arguments`, for work whose memory must be seen alone, and returns the
/// numbers that it prints.
pub fn in_own_process(arguments: &[&str]) -> anyhow::Result<Vec<f64>> {
    let output = Command::new(std::env::current_exe()?).args(arguments).output()?;
    anyhow::ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = String::from_utf8(output.stdout)?;
    text.split_whitespace()
        .map(|word| word.parse().context("a probe printed something else than numbers"))
        .collect()
}
