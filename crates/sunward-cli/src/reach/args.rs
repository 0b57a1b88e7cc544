//! The flags of `sunward reach`.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use clap::ArgGroup;
use sunward_io::parse_position;

use crate::args::Shared;
use crate::draw::Draw;
use crate::network::Network;
use crate::places::Snapping;
use crate::report::Number;

const EXAMPLES: &str = "Examples:
  sunward reach examples/town.txt --undirected --from Harbour --max-cost 10 --draw reach.svg
  sunward reach city.sunward --sources clinics.csv --backward --csv -o nearest.csv
  sunward reach city.sunward --from 47.31,8.52 --bands 300,600,900 --geojson";

/// Find all that some sources reach: costs, nearest sources and isochrones
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("origin").required(true).args(["from", "sources"]))]
pub struct Args {
    /// The nodes to start from; with coordinates also positions, as LAT,LON or X,Y
    #[arg(long, value_name = "NODE", num_args = 1.., allow_negative_numbers = true, value_parser = unshielded)]
    pub from: Vec<String>,

    /// Start from the nodes or positions in this file
    #[arg(long, value_name = "FILE")]
    pub sources: Option<PathBuf>,

    /// Leave out what costs more than this [default: the largest band]
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    pub max_cost: Option<String>,

    /// Follow edges backwards, and so find what reaches the sources
    #[arg(long)]
    pub backward: bool,

    /// Group what is reached by these costs; with coordinates, --geojson and --json give their isochrones
    #[arg(long, value_name = "C1,C2,...", value_delimiter = ',', allow_negative_numbers = true)]
    pub bands: Vec<String>,

    /// Give the paths to these nodes or positions
    #[arg(long, value_name = "NODE", num_args = 1.., allow_negative_numbers = true, value_parser = unshielded)]
    pub to: Vec<String>,

    /// Give the edges of all shortest paths, and count those paths; with --to, only to those nodes
    #[arg(long)]
    pub dag: bool,

    /// Close what this file lists: a node, or FROM TO, on each line
    #[arg(long, value_name = "FILE")]
    pub avoid: Option<PathBuf>,

    /// Print CSV, with a row for each node; with --to for each step, and with --dag for each edge
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,

    /// Print GeoJSON: isochrones with --bands, or else points; the graph needs longitudes and latitudes
    #[arg(long, conflicts_with_all = ["json", "csv", "to", "dag"])]
    pub geojson: bool,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    #[command(flatten)]
    pub snapping: Snapping,

    #[command(flatten)]
    pub network: Network,

    #[command(flatten)]
    pub shared: Shared,

    #[command(flatten)]
    pub draw: Draw,
}

/// Puts a space before each position of `sunward reach` that begins with a minus sign. In a list of values, clap
/// would take it for a flag.
pub fn shield_positions(arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments = Vec::from_iter(arguments);
    if arguments.get(1).is_some_and(|subcommand| subcommand == "reach") {
        for argument in &mut arguments {
            if let Some(text) = argument.to_str().filter(|text| is_negative_position(text)) {
                *argument = format!(" {text}").into();
            }
        }
    }
    arguments
}

fn is_negative_position(text: &str) -> bool {
    text.starts_with('-') && parse_position(text).is_some()
}

fn unshielded(text: &str) -> Result<String, std::convert::Infallible> {
    Ok(text.strip_prefix(' ').filter(|rest| is_negative_position(rest)).unwrap_or(text).to_owned())
}

fn cost<W: Number>(what: &str, text: &str) -> anyhow::Result<W> {
    W::parse_ceiling(text).with_context(|| format!("{what} {text:?}, but must be a number of zero or more"))
}

impl Args {
    /// The bands in ascending order, and the ceiling.
    pub fn costs<W: Number>(&self) -> anyhow::Result<(Vec<W>, Option<W>)> {
        let ceiling = self.max_cost.as_ref().map(|text| cost::<W>("--max-cost is", text)).transpose()?;
        let mut bands = Vec::new();
        for text in self.bands.iter().map(|text| text.trim()) {
            let band: W = cost("--bands: one is", text)?;
            // Rounding a band down would move the point at which it cuts an edge.
            ensure!(
                f64::parse_ceiling(text) == Some(band.to_f64()),
                "--bands has {text}, but this graph's costs are 64-bit whole numbers; give such bands"
            );
            ensure!(ceiling.is_none_or(|most| band <= most), "--bands has {text}, which is above --max-cost");
            bands.push(band);
        }
        bands.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
        bands.dedup();
        let ceiling = ceiling.or(bands.last().copied());
        Ok((bands, ceiling))
    }

    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        self.network.inputs().chain(&self.sources).chain(&self.avoid)
    }
}
