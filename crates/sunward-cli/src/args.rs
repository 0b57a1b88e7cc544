//! Flags that several subcommands share.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::ensure;
use bytesize::ByteSize;
use sunward::Limits;
use sunward_io::{GraphOptions, Source};

use crate::dialect::Dialect;
use crate::{interrupt, notes};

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

    /// Stop a query that holds this much memory, such as 500MB [default: 2GiB]
    #[arg(long, value_name = "SIZE")]
    max_memory: Option<ByteSize>,

    /// Stop a query after this many expansions
    #[arg(long, value_name = "N")]
    max_expansions: Option<u64>,

    #[command(flatten)]
    pub files: Files,
}

#[derive(clap::Args)]
pub struct Files {
    /// The encoding of input files that are not UTF-8, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,

    #[command(flatten)]
    dialect: Dialect,
}

impl Files {
    /// The first file that is opened is the main input.
    pub fn open(&self, path: impl AsRef<Path>) -> anyhow::Result<Source<'static>> {
        static INPUT_IS_TAKEN: AtomicBool = AtomicBool::new(false);
        let is_taken = path.as_ref() == Path::new("-") && INPUT_IS_TAKEN.swap(true, Ordering::Relaxed);
        ensure!(!is_taken, "two files cannot both be standard input");
        let source =
            self.encoding.iter().try_fold(Source::open(&path)?, |source, label| source.encoding(label))?;
        notes::follow(source.notes());
        self.dialect.apply(source, path.as_ref())
    }
}

/// Refuses, before any work is done, an output that would replace an input or has no folder.
pub fn check_output<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a PathBuf>) -> anyhow::Result<()> {
    let (shown, target) = (output.display(), output.canonicalize().ok());
    let replaces = target.is_some() && inputs.into_iter().any(|input| input.canonicalize().ok() == target);
    ensure!(!replaces, "{shown} is an input, and would be lost; write to another file");
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty());
    ensure!(folder.is_none_or(Path::is_dir), "{shown}: cannot write: its folder does not exist");
    Ok(())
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
        let limits = self.limits_on_request();
        if self.max_memory.is_none() { limits.memory(2 << 30) } else { limits }
    }

    /// `limits` with no default for memory, for work that takes memory in proportion to its input.
    pub fn limits_on_request(&self) -> Limits {
        // The input is read by now, and the search may be long.
        notes::tell();
        let mut limits = Limits::new().cancel(interrupt::watch());
        if let Some(memory) = self.max_memory {
            limits = limits.memory(usize::try_from(memory.as_u64()).unwrap_or(usize::MAX));
        }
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
        Ok(sunward::Threads::set_global(Some(self.threads()))?)
    }

    pub fn graph_options(&self) -> GraphOptions {
        GraphOptions::new().threads(self.threads())
    }

    pub fn threads(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
            .min(sunward::Threads::MAX)
    }
}
