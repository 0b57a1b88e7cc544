//! A progress bar on standard error, drawn only on a terminal.

use std::sync::OnceLock;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::report::Number;

const STEPS: u64 = 1000;
const TICK: Duration = Duration::from_millis(100);

/// Appears at the first report, and goes when the work is done or it is dropped.
pub struct Progress {
    what: &'static str,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn new(what: &'static str) -> Self {
        Self { what, bar: OnceLock::new() }
    }

    pub fn report(&self, fraction: f64) {
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {elapsed}");
            ProgressBar::new(STEPS)
                .with_message(self.what)
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        });
        bar.set_position((fraction * STEPS as f64) as u64);
        if fraction >= 1.0 {
            bar.finish_and_clear();
        }
    }

    /// Shows the best cost so far, for work that has no known end.
    pub fn report_best(&self, cost: f64) {
        let bar = self.bar.get_or_init(|| {
            let style = ProgressStyle::with_template("{spinner} {prefix}: {msg} {elapsed}");
            let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
            let bar = ProgressBar::new_spinner().with_prefix(self.what).with_style(style);
            if !bar.is_hidden() {
                bar.enable_steady_tick(TICK);
            }
            bar
        });
        if !bar.is_hidden() {
            bar.set_message(format!("best cost {}", cost.tidy()));
        }
    }

    /// Prints a line to standard error without tearing the bar.
    pub fn note(&self, message: std::fmt::Arguments<'_>) {
        let print = || crate::notes::remark(message);
        self.bar.get().map_or_else(print, |bar| bar.suspend(print));
    }
}
