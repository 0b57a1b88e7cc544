//! Files, which come and go as bytes.

use sunward_io::{GraphOptions, MapFile, MapOptions, Source, read_graph, read_map};
use wasm_bindgen::prelude::*;

use crate::answer::{Result, Thrown, noted};
use crate::graph::{self, Graph};
use crate::grid::{self, Grid};
use crate::settings::Settings;

impl From<sunward_io::Error> for Thrown {
    fn from(error: sunward_io::Error) -> Self {
        Self::new("file", &error.message())
    }
}

fn source<'a>(bytes: &'a [u8], given: &mut Settings) -> Result<Source<'a>> {
    let mut source = Source::new(given.text("name")?.unwrap_or("input".into()), bytes);
    source = given.text("encoding")?.iter().try_fold(source, |source, label| source.encoding(label))?;
    source = given.text("delimiter")?.iter().try_fold(source, |source, mark| source.delimiter(mark))?;
    source = given.text("decimal")?.iter().try_fold(source, |source, mark| source.decimal(mark))?;
    Ok(given.flag("header")?.into_iter().fold(source, Source::header))
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes).map_err(|error| Thrown::new("file", &error.to_string().into()))?;
    Ok(bytes)
}

/// Whether a file is plainly a map, and not a graph.
#[wasm_bindgen(js_name = isMap)]
pub fn is_map(bytes: &[u8], name: &str) -> Result<bool> {
    Ok(sunward_io::is_map(&mut Source::new(name, bytes))?)
}

/// Adds the file's notes to `report`.
#[wasm_bindgen(js_name = readGraph)]
pub fn graph_of(bytes: &[u8], options: &JsValue, report: JsValue) -> Result<Graph> {
    let (source, options) = Settings::read(options, |given| {
        let mut options = GraphOptions::new();
        options = given.flag("undirected")?.into_iter().fold(options, GraphOptions::undirected);
        options = given.flag("unweighted")?.into_iter().fold(options, GraphOptions::unweighted);
        options = given.flag("adjacency")?.into_iter().fold(options, GraphOptions::adjacency);
        options = given.flag("zero_edges")?.into_iter().fold(options, GraphOptions::zero_edges);
        options = given.flag("sum_duplicates")?.into_iter().fold(options, GraphOptions::sum_duplicates);
        options = given.flag("degrees")?.into_iter().fold(options, GraphOptions::degrees);
        options = given.text("source")?.into_iter().fold(options, GraphOptions::source);
        options = given.text("target")?.into_iter().fold(options, GraphOptions::target);
        options = given.text("weight")?.into_iter().fold(options, GraphOptions::weight);
        options = given.text("names")?.into_iter().fold(options, GraphOptions::names);
        Ok((source(bytes, given)?, options))
    })?;
    let graph = Graph(read_graph(source, &options)?);
    graph::check_size(graph.node_count(), graph.edge_count())?;
    noted(report, &graph.0.notes);
    Ok(graph)
}

/// A map, and what its file marked on it.
#[wasm_bindgen]
pub struct Map(MapFile);

#[wasm_bindgen]
impl Map {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], options: &JsValue, report: JsValue) -> Result<Self> {
        let (source, options) = Settings::read(options, |given| {
            let mut options = given.choice("format")?.into_iter().fold(MapOptions::new(), MapOptions::format);
            options = given.choice("zero")?.into_iter().fold(options, MapOptions::zero);
            Ok((source(bytes, given)?, options))
        })?;
        let map = read_map(source, &options)?;
        grid::check_size(map.grid.width(), map.grid.height())?;
        noted(report, &map.notes);
        Ok(Self(map))
    }

    pub fn start(&self) -> Vec<u32> {
        self.0.start.into_iter().flat_map(<[u32; 2]>::from).collect()
    }

    pub fn goals(&self) -> Vec<u32> {
        self.0.goals.iter().copied().flat_map(<[u32; 2]>::from).collect()
    }

    /// Whether its cells' costs are all there is to it.
    #[wasm_bindgen(js_name = isPlain)]
    pub fn is_plain(&self) -> bool {
        self.0.grid.links().next().is_none() && self.0.grid.wrap() == sunward::grid::Wrap::None
    }

    #[wasm_bindgen(js_name = intoGrid)]
    pub fn into_grid(self) -> Grid {
        Grid(self.0.grid)
    }
}

#[wasm_bindgen(js_name = saveGraph)]
pub fn save_graph(graph: &Graph) -> Result<Vec<u8>> {
    written(|bytes| graph.0.write_to(bytes))
}

#[wasm_bindgen(js_name = saveGrid)]
pub fn save_grid(grid: &Grid) -> Result<Vec<u8>> {
    written(|bytes| MapFile::new(grid.0.clone()).write_to(bytes))
}
