//! `sunward kth`: the contest form of the k-th shortest walk.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use sunward::{Error, Graph, Guarantee};
use sunward_io::{AnyGraph, Contest, read_contest};

use crate::args::Shared;
use crate::report::{Exit, Number, Status, StoppedBy, Summary};

/// Print the length of the K-th shortest walk, or -1, as programming contests ask
///
/// The input is "N M", then M one-way edges "A B L" between nodes numbered from 1, then "S T K". A walk may
/// repeat nodes and edges, and has at least one edge.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo '2 2  1 2 5  2 1 4  1 2 2' | sunward kth")]
pub struct Args {
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    #[command(flatten)]
    shared: Shared,
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let contest = read_contest(args.shared.files.open(&args.file)?)?;
    match &contest.graph {
        AnyGraph::Integer(graph) => answer(graph, &contest, &args.shared),
        AnyGraph::Float(graph) => answer(graph, &contest, &args.shared),
    }
}

fn answer<W: Number>(graph: &Graph<W>, contest: &Contest, shared: &Shared) -> anyhow::Result<Exit> {
    let began = Instant::now();
    let mut walks = graph.route(contest.from, contest.to).limits(shared.limits()).walks();
    // From a node to itself the empty walk comes first, and does not count here.
    let skipped = contest.k - u64::from(contest.from != contest.to);
    let (status, cost) = match walks.nth(usize::try_from(skipped).unwrap_or(usize::MAX)) {
        Some(Ok(walk)) => (Status::Found, Some(walk.cost)),
        None => (Status::Unreachable, None),
        Some(Err(Error::Stopped(reason))) => {
            (Status::Stopped { reason, lower_bound: Some(walks.lower_bound()) }, None)
        }
        Some(Err(error)) => return Err(error.into()),
    };
    let guarantee = if cost.is_some() { Guarantee::Optimal } else { Guarantee::None };
    let summary = Summary { status, guarantee, expanded: walks.stats().expanded, elapsed: began.elapsed() };

    let out = &mut io::stdout().lock();
    match (status, cost) {
        _ if shared.json => {
            write!(out, r#"{{"cost":"#)?;
            match cost {
                Some(cost) => cost.write_exactly(out)?,
                None => write!(out, "null")?,
            }
            write!(out, ",")?;
            summary.finish_json(out)?;
        }
        (Status::Stopped { reason, .. }, _) => {
            let bound = walks.lower_bound().tidy();
            writeln!(
                io::stderr(),
                "{}; the walk, if there is one, is at least {bound} long",
                StoppedBy(reason)
            )?;
        }
        (_, Some(cost)) => writeln!(out, "{}", cost.tidy())?,
        (_, None) => writeln!(out, "-1")?,
    }
    Ok(if summary.exit() == Exit::NoSolution { Exit::Answered } else { summary.exit() })
}
