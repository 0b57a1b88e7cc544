//! The flags of `sunward grid`.

use std::path::PathBuf;

use anyhow::bail;
use clap::ValueEnum;
use sunward::grid::{Algorithm, Estimator, MAX_AGENT_SIZE, Moves};

use crate::args::Shared;
use crate::draw::Draw;
use crate::map::MapFlags;
use crate::report::Number;

const EXAMPLES: &str = "Examples:
  sunward grid examples/maze.txt
  sunward grid examples/maze.txt --algo bfs,dijkstra,greedy,astar,jps --draw race.html
  sunward grid arena.map --from 1,11 --to 40,30 --moves any --json
  sunward grid arena.map --scenario arena.map.scen --costs-only
  sunward grid depot.yaml --metres --from 2.5,3 --to 20,9.5 --agent-size 9 --waypoints
  sunward grid examples/maze.txt --field flow";

/// Find the shortest path across a grid map or a maze
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A Moving AI map, text maze, CSV of costs, PNG, PGM, ROS YAML or prepared file; - is standard input
    pub map: PathBuf,

    /// The cell to start from; 0,0 is the top left [default: the map's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub from: Option<String>,

    /// The cell to reach; of several, the nearest wins [default: the map's Gs]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub to: Vec<String>,

    /// Answer each row of this Moving AI scenario, and compare with its lengths
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to", "metres", "draw"])]
    pub scenario: Option<PathBuf>,

    /// How many ways a step may go, or any angle between the corners of cells
    #[arg(long, value_enum, ignore_case = true, default_value_t = Ways::Eight)]
    moves: Ways,

    /// What a diagonal step may pass, with eight moves
    #[arg(long, value_name = "RULE", value_enum, ignore_case = true, default_value_t = Corners::Avoid)]
    corners: Corners,

    /// Move a square of this many cells a side, placed by its top-left cell
    #[arg(long, value_name = "CELLS", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_AGENT_SIZE)))]
    pub agent_size: u32,

    /// Print costs without their paths
    #[arg(long)]
    pub costs_only: bool,

    /// List only the cells where the path turns
    #[arg(long)]
    pub waypoints: bool,

    /// If no goal can be reached, also give the path to the closest cell that can
    #[arg(long)]
    pub closest: bool,

    /// Read and print positions and costs in metres; this needs a ROS map
    #[arg(long, alias = "meters")]
    pub metres: bool,

    /// Ignore paths that cost more than this
    #[arg(long, value_name = "COST", allow_negative_numbers = true, value_parser = ceiling)]
    pub max_cost: Option<f64>,

    /// Print CSV of every cell's distance to the nearest goal, or of its first step there
    #[arg(long, value_name = "KIND", value_enum, ignore_case = true)]
    #[arg(conflicts_with_all = ["from", "scenario", "costs_only", "waypoints", "closest", "algo", "heuristic", "weight", "draw"])]
    pub field: Option<FieldKind>,

    /// Write the field to this file instead of standard output
    #[arg(short, long, value_name = "FILE", requires = "field")]
    pub output: Option<PathBuf>,

    /// How to search; several, with commas between, are compared
    #[arg(
        long,
        value_name = "NAME",
        value_enum,
        ignore_case = true,
        value_delimiter = ',',
        default_value = "auto"
    )]
    pub algo: Vec<Algo>,

    /// How to estimate the distance that remains
    #[arg(long, value_name = "NAME", value_enum, ignore_case = true, default_value_t = Heuristic::Auto)]
    heuristic: Heuristic,

    /// For weighted A*: the most that a path may cost, as a multiple of the shortest [default: 1.5]
    #[arg(long, value_name = "FACTOR", value_parser = weight)]
    weight: Option<f64>,

    #[command(flatten)]
    pub reading: MapFlags,

    #[command(flatten)]
    pub shared: Shared,

    #[command(flatten)]
    pub draw: Draw,
}

#[derive(Clone, Copy, ValueEnum)]
enum Ways {
    #[value(name = "4", alias = "four")]
    Four,
    #[value(name = "8", alias = "eight")]
    Eight,
    Any,
}

#[derive(Clone, Copy, ValueEnum)]
enum Corners {
    /// No wall
    Avoid,
    /// The corner of one wall
    Cut,
    /// Even two walls that touch
    Squeeze,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FieldKind {
    Distance,
    Flow,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Algo {
    Auto,
    #[value(alias = "breadth-first")]
    Bfs,
    #[value(alias = "depth-first")]
    Dfs,
    Dijkstra,
    Greedy,
    #[value(aliases = ["a*", "a-star"])]
    Astar,
    #[value(aliases = ["weighted-astar", "wastar"])]
    Weighted,
    #[value(alias = "jump-point")]
    Jps,
}

#[derive(Clone, Copy, ValueEnum)]
enum Heuristic {
    Auto,
    Manhattan,
    #[value(alias = "diagonal")]
    Octile,
    Euclidean,
    Chebyshev,
    #[value(alias = "none")]
    Zero,
}

fn ceiling(text: &str) -> Result<f64, &'static str> {
    f64::parse_ceiling(text).ok_or("write a number of zero or more")
}

fn weight(text: &str) -> Result<f64, &'static str> {
    let factor = text.trim().parse().ok().filter(|factor| (1.0..f64::INFINITY).contains(factor));
    factor.ok_or("write a number of 1 or more, such as 1.5")
}

impl Args {
    pub fn moves(&self) -> anyhow::Result<Moves> {
        Ok(match (self.moves, self.corners) {
            (Ways::Four, Corners::Avoid) => Moves::Four,
            (Ways::Any, Corners::Avoid) => Moves::Any,
            (Ways::Eight, Corners::Avoid) => Moves::Eight,
            (Ways::Eight, Corners::Cut) => Moves::EightCutting,
            (Ways::Eight, Corners::Squeeze) => Moves::EightSqueezing,
            _ => bail!("--corners is about diagonal steps; leave it out, or use --moves 8"),
        })
    }

    pub fn algorithm(&self, algo: Algo) -> anyhow::Result<Algorithm> {
        let is_comparison = self.algo.len() > 1;
        if is_comparison && self.weight.is_some() && !self.algo.contains(&Algo::Weighted) {
            bail!("--weight is for weighted A*; leave it out, or add weighted to --algo");
        }
        Ok(match (algo, self.weight.filter(|_| !is_comparison || algo == Algo::Weighted)) {
            (Algo::Auto | Algo::Astar | Algo::Weighted, Some(weight)) => Algorithm::Weighted(weight),
            (_, Some(_)) => bail!("--weight is for weighted A*; leave out either it or --algo"),
            (Algo::Auto, _) => Algorithm::Auto,
            (Algo::Bfs, _) => Algorithm::BreadthFirst,
            (Algo::Dfs, _) => Algorithm::DepthFirst,
            (Algo::Dijkstra, _) => Algorithm::Dijkstra,
            (Algo::Greedy, _) => Algorithm::Greedy,
            (Algo::Astar, _) => Algorithm::AStar,
            (Algo::Weighted, _) => Algorithm::Weighted(1.5),
            (Algo::Jps, _) => Algorithm::JumpPoint,
        })
    }

    pub fn estimator(&self) -> Estimator {
        match self.heuristic {
            Heuristic::Auto => Estimator::Auto,
            Heuristic::Manhattan => Estimator::Manhattan,
            Heuristic::Octile => Estimator::Octile,
            Heuristic::Euclidean => Estimator::Euclidean,
            Heuristic::Chebyshev => Estimator::Chebyshev,
            Heuristic::Zero => Estimator::Zero,
        }
    }
}
