//! The flags of `sunward tour`.

use std::path::PathBuf;

use sunward::options::TourOptions;
use sunward::tour::{DEFAULT_TIME, Method};
use sunward_io::{StopsFormat, StopsOptions};

use crate::args::Shared;
use crate::choice::{choice, default};
use crate::draw::Draw;
use crate::network::Network;
use crate::places::Snapping;

const EXAMPLES: &str = "Examples:
  sunward tour examples/town-map.csv --start Harbour --draw tour.svg
  sunward tour examples/town.txt --undirected --stops examples/errands.txt --open
  sunward tour cities.tsp --method genetic --time 10s -o cities.tour";

/// Find a short order in which to visit stops
#[derive(clap::Args)]
#[command(
    after_help = EXAMPLES,
    mut_arg("graph", |arg| arg.value_name("FILE").help(
        "TSPLIB, a table of points, a distance matrix, or with --stops a graph; - is standard input"
    )),
    mut_arg("time", |arg| arg.help(format!(
        "Search for this long, such as 500ms or 10s [default: {DEFAULT_TIME:?}, without --steps]"
    ))),
    mut_arg("max_expansions", |arg| arg.visible_alias("steps").help(
        "Search for this many steps; without --time, a seed then always gives the same tour"
    )),
)]
pub struct Args {
    /// Visit these nodes or positions of a graph, one a line, by its shortest paths
    #[arg(long, value_name = "FILE")]
    pub stops: Option<PathBuf>,

    /// Close the nodes and edges in this file, as for route
    #[arg(long, value_name = "FILE", requires = "stops")]
    pub avoid: Option<PathBuf>,

    #[command(flatten)]
    pub snapping: Snapping,

    /// Begin at this stop [default: the first, or any with --open]
    #[arg(long, value_name = "STOP", allow_hyphen_values = true)]
    pub start: Option<String>,

    /// End at this stop, without going back to the start
    #[arg(long, value_name = "STOP", allow_hyphen_values = true)]
    pub end: Option<String>,

    /// Do not go back to the start
    #[arg(long)]
    pub open: bool,

    /// How to search
    #[arg(long, visible_alias = "algo", value_name = "NAME", value_parser = choice::<Method>(), ignore_case = true)]
    #[arg(default_value = default::<Method>())]
    method: Method,

    /// Seed the random choices
    #[arg(long, value_name = "N", default_value_t = TourOptions::default().seed)]
    seed: u64,

    /// Also print each improvement of the best cost
    #[arg(long)]
    pub history: bool,

    /// Print all of a long tour on a terminal too
    #[arg(long)]
    pub full: bool,

    /// Also write the order to this file as a TSPLIB tour; - prints that alone
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Read the stops as this [default: as the content shows]
    #[arg(long, value_parser = choice::<StopsFormat>(), ignore_case = true, conflicts_with = "stops")]
    format: Option<StopsFormat>,

    #[command(flatten)]
    pub network: Network,

    #[command(flatten)]
    pub shared: Shared,

    #[command(flatten)]
    pub draw: Draw,
}

impl Args {
    /// The ends are left out, as only the stops can give their numbers.
    pub(super) fn options(&self) -> TourOptions {
        let mut options = TourOptions::default();
        options.open = self.open;
        options.method = self.method;
        options.seed = self.seed;
        options
    }

    pub(super) fn stops_options(&self) -> anyhow::Result<StopsOptions> {
        Ok(self.format.into_iter().fold(self.network.for_stops()?, StopsOptions::format))
    }
}
