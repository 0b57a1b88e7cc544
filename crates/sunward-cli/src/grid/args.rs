//! The flags of `sunward grid`.

use std::path::PathBuf;

use clap::ValueEnum;
use sunward::grid::{Algorithm, Estimator, Moves};
use sunward::options::{Corners, GridOptions};

use crate::args::Shared;
use crate::choice::{choice, default};
use crate::draw::Draw;
use crate::map::MapFlags;
use crate::map_rules::MapRules;

const EXAMPLES: &str = "Examples:
  sunward grid examples/maze.txt
  sunward grid examples/maze.txt --algo bfs,dijkstra,greedy,astar,jps --draw race.html
  sunward grid arena.map --from 1,11 --to 40,30 --moves any --json
  sunward grid arena.map --scenario arena.map.scen --costs-only
  sunward grid depot.yaml --metres --from 2.5,3 --to 20,9.5 --radius 0.22 --inflation-radius 0.55 --waypoints
  sunward grid examples/maze.txt --moves hex --wrap x --links examples/links.csv --draw hex.png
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

    /// How many ways a step may go, or any angle between the corners of cells; hex has its odd rows shifted
    #[arg(long, value_parser = choice::<Moves>(), ignore_case = true)]
    #[arg(default_value = default::<Moves>())]
    moves: Moves,

    /// What a diagonal step may pass, with eight moves
    #[arg(long, value_name = "RULE", value_parser = choice::<Corners>(), ignore_case = true)]
    #[arg(default_value = default::<Corners>())]
    corners: Corners,

    /// Move a square of this many cells a side, placed by its top-left cell
    #[arg(long, value_name = "CELLS", default_value_t = GridOptions::default().agent_size)]
    pub agent_size: u32,

    /// Print costs without their paths
    #[arg(long)]
    pub costs_only: bool,

    /// List only the cells where the path turns
    #[arg(long)]
    waypoints: bool,

    /// Among the cheapest paths, find one with the fewest turns
    #[arg(long)]
    fewest_turns: bool,

    /// If no goal can be reached, also give the path to the closest cell that can
    #[arg(long)]
    pub closest: bool,

    /// Read and print positions and costs in metres; this needs a ROS map
    #[arg(long, alias = "meters", conflicts_with = "links")]
    pub metres: bool,

    /// Ignore paths that cost more than this
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    max_cost: Option<f64>,

    /// Print CSV of every cell's distance to the nearest goal, or of its first step there
    #[arg(long, value_name = "KIND", value_enum, ignore_case = true)]
    #[arg(conflicts_with_all = ["from", "scenario", "costs_only", "draw"])]
    pub field: Option<FieldKind>,

    /// Print CSV of the cells that can be reached from the start within this cost
    #[arg(long, value_name = "COST", allow_negative_numbers = true)]
    #[arg(conflicts_with_all = ["to", "scenario", "costs_only", "draw", "field", "max_cost"])]
    pub range: Option<f64>,

    /// Write the field or the range to this file instead of standard output
    #[arg(short, long, value_name = "FILE", requires = "field")]
    pub output: Option<PathBuf>,

    /// How to search; several, with commas between, are compared
    #[arg(
        long,
        value_name = "NAME",
        value_parser = choice::<Algorithm>(),
        ignore_case = true,
        value_delimiter = ',',
        default_value = default::<Algorithm>()
    )]
    pub algo: Vec<Algorithm>,

    /// How to estimate the distance that remains
    #[arg(long, value_name = "NAME", value_parser = choice::<Estimator>(), ignore_case = true)]
    #[arg(default_value = default::<Estimator>())]
    heuristic: Estimator,

    #[arg(help = format!(
        "For weighted A*: the most that a path may cost, as a multiple of the shortest [default: {}]",
        GridOptions::DEFAULT_WEIGHT
    ))]
    #[arg(long, value_name = "FACTOR")]
    weight: Option<f64>,

    #[command(flatten)]
    pub reading: MapFlags,

    #[command(flatten)]
    pub rules: MapRules,

    #[command(flatten)]
    pub shared: Shared,

    #[command(flatten)]
    pub draw: Draw,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum FieldKind {
    Distance,
    Flow,
}

impl Args {
    /// The options for each of `algo`.
    pub fn options(&self) -> Result<Vec<GridOptions>, sunward::Error> {
        let mut options = GridOptions::default();
        options.moves = self.moves;
        options.corners = self.corners;
        options.agent_size = self.agent_size;
        options.weight = self.weight;
        options.heuristic = self.heuristic;
        options.max_cost = self.max_cost.or(self.range);
        options.waypoints = self.waypoints;
        options.closest = self.closest;
        options.fewest_turns = self.fewest_turns;
        options.for_each(&self.algo)
    }
}
