//! Listing paths for as long as they are wanted.

use std::io::Write;
use std::time::{Duration, Instant};

use sunward::graph::{GraphPath, Paths};
use sunward::{Error, Guarantee};

use super::Args;
use super::print::{Item, Printer};
use crate::report::{Number, Status, Summary};

/// Prints paths as they are found, in chunks, so that the clock is read seldom and leaves printing out.
pub fn stream<W: Number>(
    mut paths: Paths<W>,
    args: &Args,
    printer: &mut Printer<'_, W, impl Write>,
) -> anyhow::Result<Summary<W>> {
    /// The most nodes, or costs, in a chunk.
    const CHUNK: usize = 1 << 14;
    let mut chunk: Vec<(W, Option<GraphPath<W>>)> = Vec::new();
    let (wanted, mut count, mut elapsed) = (args.wanted(), 0, paths.stats().elapsed);
    let mut end: Option<Result<(), Error>> = None;
    // Chunks begin small, so that the first paths show while a slow search goes on.
    let mut chunk_paths = 1;
    while end.is_none() {
        let (began, mut size) = (Instant::now(), 0);
        while end.is_none() && size < CHUNK && chunk.len() < chunk_paths {
            match paths.next_cost() {
                Ok(Some(cost)) => {
                    let path = if printer.needs_paths() { paths.current() } else { None };
                    printer.keep(|| paths.current());
                    size += path.as_ref().map_or(1, |path| path.nodes.len());
                    chunk.push((cost, path));
                    count += 1;
                    end = (count == wanted).then_some(Ok(()));
                }
                other => end = Some(other.map(drop)),
            }
        }
        let spent = began.elapsed();
        elapsed += spent;
        let is_slow = spent > Duration::from_millis(20);
        paths.off_the_clock(|| {
            chunk.drain(..).try_for_each(|(cost, path)| {
                printer.path(Item { cost, path: path.as_ref(), figures: None })
            })?;
            if is_slow { printer.flush() } else { Ok(()) }
        })?;
        if !is_slow {
            chunk_paths = (2 * chunk_paths).min(CHUNK);
        }
    }

    let guarantee = if count > 0 { Guarantee::Optimal } else { Guarantee::None };
    let summary = |status| Summary { status, guarantee, expanded: paths.stats().expanded, elapsed };
    match end {
        Some(Err(Error::Stopped(reason))) => {
            Ok(summary(Status::Stopped { reason, lower_bound: Some(paths.lower_bound()) }))
        }
        Some(Err(error)) => {
            if count > 0 {
                printer.finish(&summary(Status::Failed))?;
            }
            Err(error.into())
        }
        _ => Ok(summary(if count > 0 { Status::Found } else { Status::Unreachable })),
    }
}
