//! The flags that say how to read a grid map, which several subcommands share.

use anyhow::{anyhow, ensure};
use sunward_io::{
    GraphFile, GraphOptions, MapFile, MapFormat, MapOptions, Source, Unknown, Zero, is_map, read_map,
};

use crate::args::Files;
use crate::choice::choice;
use crate::network::Network;
use crate::notes;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading a map")]
pub struct MapFlags {
    /// Read typed text as this kind of map [default: as its content shows]
    #[arg(long, value_parser = choice::<MapFormat>(), ignore_case = true)]
    format: Option<MapFormat>,

    /// What 0 means in a maze or a table
    #[arg(long, value_name = "MEANING", value_parser = choice::<Zero>(), ignore_case = true)]
    zero: Option<Zero>,

    /// What a ROS map's unexplored cells are [default: wall]
    #[arg(long, value_name = "MEANING", value_parser = choice::<Unknown>(), ignore_case = true)]
    unknown: Option<Unknown>,
}

/// What a subcommand that takes either was given.
pub enum GraphOrMap {
    Graph(Box<GraphFile>),
    Map(Box<MapFile>),
}

/// Rewords the input of a subcommand that takes either.
pub fn graph_or_map(input: clap::Arg) -> clap::Arg {
    input.value_name("GRAPH|MAP").help(
        "A graph as for route, or a map as for grid; a table of costs needs --format table; - is standard input",
    )
}

impl MapFlags {
    pub fn read(&self, source: Source<'_>) -> anyhow::Result<MapFile> {
        let mut options = self.format.into_iter().fold(MapOptions::new(), MapOptions::format);
        options = self.zero.into_iter().fold(options, MapOptions::zero);
        options = self.unknown.into_iter().fold(options, MapOptions::unknown);
        Ok(read_map(source, &options)?)
    }

    pub fn has_flags(&self) -> bool {
        self.format.is_some() || self.zero.is_some() || self.unknown.is_some()
    }

    /// Any of these flags makes the file a map.
    pub fn read_either(
        &self,
        mut source: Source<'_>,
        network: &Network,
        files: &Files,
        base: GraphOptions,
    ) -> anyhow::Result<GraphOrMap> {
        if !self.has_flags() && (network.is_adjacency() || !is_map(&mut source)?) {
            let graph =
                network.read_from(source, files, base).map_err(|error| match notes::describe(&error) {
                    doubt if doubt.contains("--source") => {
                        anyhow!("{doubt}; for a map of costs, add --format table")
                    }
                    _ => error,
                });
            return graph.map(|file| GraphOrMap::Graph(Box::new(file)));
        }
        ensure!(
            !network.has_flags(),
            "{}: this is read as a map; leave out the flags for graphs, such as --weight and --undirected",
            network.graph.display()
        );
        Ok(GraphOrMap::Map(Box::new(self.read(source)?)))
    }
}
