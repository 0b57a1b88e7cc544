//! Nodes as the user gives them: by name, or by a position that is snapped to one.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde_json::{Value, json};
use sunward::graph::{Changes, Snapper};
use sunward::{Cost, Graph, Note};
use sunward_io::{Place, parse_position, read_place_pairs, read_places, resolve_name};

use crate::args::Files;
use crate::notes;
use crate::report::Printable;

#[derive(clap::Args)]
pub struct Snapping {
    /// How far a position may be from its node or road, in metres or the map's unit [default: anywhere on the map]
    #[arg(long, value_name = "DISTANCE", allow_negative_numbers = true)]
    max_distance: Option<f64>,
}

impl Snapping {
    pub fn is_set(&self) -> bool {
        self.max_distance.is_some()
    }

    pub fn snapper<W: Cost>(&self, graph: &Graph<W>, closures: &Changes<W>) -> Snapper<W> {
        self.max_distance.into_iter().fold(graph.snapper().changes(closures), Snapper::max_distance)
    }

    pub fn on<'a, W: Cost>(&self, graph: &'a Graph<W>, closures: &Changes<W>) -> Places<'a, W> {
        Places { graph, snapper: self.snapper(graph, closures) }
    }
}

pub struct Places<'a, W: Cost> {
    graph: &'a Graph<W>,
    snapper: Snapper<W>,
}

impl<W: Cost> Places<'_, W> {
    /// A flag's value. A name comes first. A position is snapped, with a note that says so.
    pub fn typed(&self, flag: &'static str, text: &str) -> anyhow::Result<Place> {
        let typed =
            match (resolve_name(self.graph.names(), text), parse_position(text), self.graph.coordinates()) {
                (Ok(node), ..) => return Ok(node.into()),
                (Err(_), None, _) if self.graph.roads().is_some() => {
                    bail!("{flag}: {text:?} is no junction's id; on roads, give a position as LAT,LON")
                }
                (Err(error), None, _) => bail!("{flag}: {error}"),
                (Err(error), Some(_), None) => bail!("{flag}: {error}; to give a position, add --coords"),
                (Err(_), Some(typed), Some(_)) => typed,
            };
        let snapped = self.snapper.clone().latitude_first().snap(typed).context(flag)?;
        let name = self.graph.names().get(snapped.node).unwrap_or_default();
        let what = if self.graph.roads().is_some() {
            "on a road".into()
        } else {
            format!("node {}", Printable(&name))
        };
        notes::add(Note::new("snapped", format!("{flag} is {what}, {}", snapped.describe())));
        Ok(snapped.into())
    }

    /// Reads a list that may not be empty.
    pub fn list(&self, files: &Files, path: &Path) -> anyhow::Result<Vec<Place>> {
        let places = read_places(files.open(path)?, self.graph, &self.snapper)?;
        ensure!(!places.is_empty(), "{}: there are no nodes; write one a line", path.display());
        Ok(places)
    }

    pub fn pairs(&self, files: &Files, path: &Path) -> anyhow::Result<Vec<[Place; 2]>> {
        Ok(read_place_pairs(files.open(path)?, self.graph, &self.snapper)?)
    }
}

/// Writes the field `snapped` and a comma, if any of the places is a position.
pub fn write_snapped<'a, W: Cost>(
    out: &mut impl Write,
    graph: &Graph<W>,
    places: impl IntoIterator<Item = &'a Place>,
) -> io::Result<()> {
    let entry = |place: &Place| {
        let (snapped, node) = (place.snapped?, graph.names().get(place.node));
        let mut entry = json!({ "node": node, "position": snapped.position, "distance": snapped.distance, "name": place.label });
        if graph.roads().is_some() {
            entry["on_road"] = json!(graph.position_of(place.location));
        }
        Some(entry)
    };
    let entries = Vec::from_iter(places.into_iter().filter_map(entry));
    if entries.is_empty() { Ok(()) } else { write!(out, r#""snapped":{},"#, Value::Array(entries)) }
}
