//! The flags that say how to read a graph, which several subcommands share.

use std::path::PathBuf;

use anyhow::{bail, ensure};
use sunward::graph::{Changes, Roads, Surface};
use sunward::{Cost, Graph};
use sunward_io::{
    GraphFile, GraphOptions, Profile, Source, StopsOptions, read_closures, read_coordinates, read_graph,
    read_no_through, read_turns, read_weights,
};

use crate::args::{Files, Shared};
use crate::dialect::yes_or_no;
use crate::notes;

#[derive(clap::Args)]
pub struct Network {
    /// An edge list, CSV, adjacency matrix, GraphML, GML, DOT, node-link JSON, DIMACS, Matrix Market, TNTP, OpenStreetMap or prepared file; - is standard input
    pub graph: PathBuf,

    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "Reading the graph")]
struct Reading {
    /// Who travels on an OpenStreetMap file: car, bike, foot, or a TOML file as `sunward profile` prints
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<PathBuf>,

    /// The column or attribute that holds the weights, by name or by number from 1; on roads, time or length
    #[arg(long, value_name = "NAME")]
    weight: Option<String>,

    /// Keep another column too, which a prepared file stores for --weight to choose; repeatable
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,

    /// Count every edge as 1
    #[arg(long, conflicts_with = "weight")]
    unweighted: bool,

    /// New weights, from rows of source, target and weight, or of edge and weight, or one a line for all edges
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,

    /// Ban or price turns, from rows of from, via, to and perhaps a cost
    #[arg(long, value_name = "FILE")]
    turns: Option<PathBuf>,

    /// Let paths start or end at the nodes in this file, but never pass through them
    #[arg(long, value_name = "FILE")]
    no_through: Option<PathBuf>,

    /// Let every edge be crossed both ways
    #[arg(long)]
    undirected: bool,

    /// The column that edges start from
    #[arg(long, value_name = "NAME")]
    source: Option<String>,

    /// The column that edges lead to
    #[arg(long, value_name = "NAME")]
    target: Option<String>,

    /// The attribute that holds the nodes' names, or the column for a table of points
    #[arg(long, value_name = "NAME")]
    names: Option<String>,

    /// Where the nodes are: DIMACS .co, or a table with lat and lon, or x and y
    #[arg(long, value_name = "FILE")]
    coords: Option<PathBuf>,

    /// Take x and y as longitude and latitude
    #[arg(long)]
    degrees: bool,

    /// Read a table as an adjacency matrix, even if it could be an edge list
    #[arg(long)]
    adjacency: bool,

    /// Whether 0 in an adjacency matrix is an edge [default: only beside inf]
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    zero_edges: Option<bool>,

    /// Whether repeated Matrix Market entries add up [default: no, they are parallel edges]
    #[arg(long, value_name = "yes|no", value_parser = yes_or_no)]
    sum_duplicates: Option<bool>,
}

impl Network {
    pub fn read(&self, shared: &Shared) -> anyhow::Result<GraphFile> {
        self.read_from(shared.files.open(&self.graph)?, &shared.files, shared.graph_options().few_paths(true))
    }

    pub fn read_for_batch(&self, shared: &Shared) -> anyhow::Result<GraphFile> {
        self.read_from(shared.files.open(&self.graph)?, &shared.files, shared.graph_options())
    }

    pub fn read_from(
        &self,
        graph: Source<'_>,
        files: &Files,
        base: GraphOptions,
    ) -> anyhow::Result<GraphFile> {
        let Reading { weight, unweighted, undirected, source, target, names, coords, degrees, .. } =
            &self.reading;
        // With --coords, the graph's own x and y are replaced, and need not be degrees.
        let mut options =
            base.undirected(*undirected).unweighted(*unweighted).degrees(*degrees && coords.is_none());
        options = options.adjacency(self.reading.adjacency);
        options = self.reading.zero_edges.into_iter().fold(options, GraphOptions::zero_edges);
        options = self.reading.sum_duplicates.into_iter().fold(options, GraphOptions::sum_duplicates);
        options = weight.iter().fold(options, GraphOptions::weight);
        options = self.reading.keep.iter().fold(options, GraphOptions::keep);
        options = source.iter().fold(options, GraphOptions::source);
        options = target.iter().fold(options, GraphOptions::target);
        options = names.iter().fold(options, GraphOptions::names);
        options = self
            .reading
            .profile
            .as_ref()
            .map(Profile::open)
            .transpose()?
            .into_iter()
            .fold(options, GraphOptions::profile);
        let mut file = read_graph(graph, &options)?;
        file.graph.roads().iter().for_each(|_| notes::credit(Roads::ATTRIBUTION));
        if let Some(coords) = coords {
            file.graph = file.graph.with_coordinates(read_coordinates(
                files.open(coords)?,
                file.graph.names(),
                *degrees,
            )?)?;
        }
        // These come before the weights, which would otherwise adapt an index that they drop.
        if let Some(turns) = &self.reading.turns {
            file.graph = read_turns(files.open(turns)?, &file.graph)?;
        }
        if let Some(nodes) = &self.reading.no_through {
            file.graph = read_no_through(files.open(nodes)?, &file.graph)?;
        }
        if let Some(weights) = &self.reading.weights {
            file.graph = read_weights(files.open(weights)?, &file.graph)?;
            // The weights are no longer that column's.
            file.weight = None;
        }
        ensure!(
            !degrees || file.graph.coordinates().is_some(),
            "{}: --degrees is about coordinates, but there are none; add --coords, or leave it out",
            self.graph.display()
        );
        Ok(file)
    }

    pub fn is_adjacency(&self) -> bool {
        self.reading.adjacency
    }

    pub fn has_new_weights(&self) -> bool {
        self.reading.weights.is_some() || self.reading.turns.is_some()
    }

    pub fn has_flags(&self) -> bool {
        self.reading != Reading::default()
    }

    /// Whether a flag says that the file is a graph, unless it is a JSON table of stops.
    pub fn has_weight(&self) -> bool {
        self.reading.weight.is_some()
    }

    /// The options for a file of stops, to which only `--degrees`, `--names` and `--weight` apply.
    pub fn for_stops(&self) -> anyhow::Result<StopsOptions> {
        let (degrees, names, weight) =
            (self.reading.degrees, self.reading.names.clone(), self.reading.weight.clone());
        let options = names.iter().fold(StopsOptions::new().degrees(degrees), StopsOptions::names);
        let options = weight.iter().fold(options, StopsOptions::weight);
        ensure!(
            self.reading == Reading { degrees, names, weight, ..Reading::default() },
            "{}: flags such as --source and --undirected are for a graph, whose tour needs --stops",
            self.graph.display()
        );
        Ok(options)
    }

    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        let Reading { coords, weights, turns, no_through, profile, .. } = &self.reading;
        std::iter::once(&self.graph)
            .chain([coords, weights, turns, no_through, profile].into_iter().flatten())
    }
}

/// What `--avoid` closes.
pub fn closures<W: Cost>(
    graph: &Graph<W>,
    avoid: Option<&PathBuf>,
    files: &Files,
) -> anyhow::Result<Changes<W>> {
    avoid.map_or_else(|| Ok(graph.changes()), |file| Ok(read_closures(files.open(file)?, graph)?))
}

/// Whether a user who finds no path may have forgotten `--undirected`.
pub fn may_be_two_way<W: Cost>(graph: &Graph<W>) -> bool {
    graph.direction() == sunward::graph::Direction::Directed && graph.roads().is_none()
}

/// Refuses a graph whose positions are not longitudes and latitudes.
pub fn check_geojson<W: Cost>(graph: &Graph<W>) -> anyhow::Result<()> {
    match graph.coordinates() {
        None => bail!("--geojson needs longitudes and latitudes; give them with --coords"),
        Some(coordinates) if coordinates.surface() == Surface::Earth => Ok(()),
        Some(coordinates) if coordinates.is_projected() => bail!(
            "--geojson needs longitudes and latitudes, but this map's coordinates are projected; give others with --coords"
        ),
        Some(_) => bail!(
            "--geojson needs longitudes and latitudes, but this graph has x and y; give others with --coords, or add \
             --degrees if that is what they are"
        ),
    }
}
