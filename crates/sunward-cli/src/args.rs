//! Flags that several subcommands share.

use std::num::NonZeroUsize;
use std::time::Duration;

use bytesize::ByteSize;
use sunward::Limits;

use crate::interrupt;

#[derive(clap::Args)]
#[command(next_help_heading = "Output and limits")]
pub struct Shared {
    /// Print one JSON object a line for each query
    #[arg(long)]
    pub json: bool,

    /// How many threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Stop a query after this long, such as 500ms or 2s
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    time: Option<Duration>,

    /// Stop a query that holds this much memory, such as 500MB
    #[arg(long, value_name = "SIZE", default_value = "2GiB")]
    max_memory: ByteSize,

    /// Stop a query after this many expansions
    #[arg(long, value_name = "N")]
    max_expansions: Option<u64>,
}

/// A bare number is seconds.
fn duration(text: &str) -> Result<Duration, String> {
    match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string()),
        Err(_) => humantime::parse_duration(text).map_err(|error| error.to_string()),
    }
}

impl Shared {
    /// From this call on, Ctrl-C stops searches instead of ending the process, so make it after loading.
    pub fn limits(&self) -> Limits {
        let memory = usize::try_from(self.max_memory.as_u64()).unwrap_or(usize::MAX);
        let mut limits = Limits::new().memory(memory).cancel(interrupt::watch());
        if let Some(time) = self.time {
            limits = limits.time(time);
        }
        if let Some(expansions) = self.max_expansions {
            limits = limits.expansions(expansions);
        }
        limits
    }

    /// Sizes the pool that the library's parallel work runs on.
    pub fn start_pool(&self) -> anyhow::Result<()> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.threads()).build_global()?)
    }

    pub fn threads(&self) -> usize {
        /// More would only use up the system's threads.
        const MOST: usize = 1024;
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(MOST)
    }
}
