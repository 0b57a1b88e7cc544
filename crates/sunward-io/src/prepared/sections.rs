//! What follows a prepared file's main arrays, from version 2 on: named sections, each some arrays.
//!
//! A reader passes over a section that it does not know, unless the section says that answers would be wrong
//! without it. So later releases can add sections without a new version.

use std::io;

use sunward::graph::Column;
use sunward::graph::raw::{Entry, HubLabels, Labels, RoadParts, Shapes, TurnParts};
use sunward::grid::Moves;
use sunward::{Graph, Grid};

use super::graph::{Stored, read_graph, read_weighted, write_arrays, write_weighted};
use super::{Reader, Writer, roads, rules};
use crate::Error;
use crate::error::quoted;

const COLUMN: &str = "column";
const COLUMN_ARRAYS: u32 = 3;
const LABELS: &str = "hub labels";
/// It has no arrays. Without it, a map's index is for eight moves.
const FOUR_MOVES: &str = "four moves";
const TURNS: &str = "turns";
/// The graph of states comes after these, with sections of its own.
const TURN_ARRAYS: u32 = 3;
const OPTIONAL: u32 = 0;
const NEEDED: u32 = 1;

/// What a file's sections are written from.
pub(super) struct Sections<'a, W: Stored> {
    pub graph: Option<&'a Graph<W>>,
    /// A map that has some.
    pub rules: Option<&'a Grid>,
    /// Those of a map's index.
    pub moves: Option<Moves>,
}

impl<W: Stored> Sections<'_, W> {
    pub fn count(&self) -> usize {
        let of_graph = |graph: &Graph<W>| {
            let has = [
                graph.index_labels().is_some(),
                graph.has_shapes(),
                graph.roads().is_some(),
                graph.has_turns(),
            ];
            graph.columns().count() + has.into_iter().filter(|&has| has).count()
        };
        self.graph.map_or(0, of_graph)
            + usize::from(self.rules.is_some())
            + usize::from(self.moves == Some(Moves::Four))
    }

    pub fn write(&self, writer: &mut Writer<'_>) -> io::Result<()> {
        if self.count() > 0 { self.write_counted(writer) } else { Ok(()) }
    }

    fn write_counted(&self, writer: &mut Writer<'_>) -> io::Result<()> {
        let begin = |writer: &mut Writer<'_>, kind, head: [u32; 2]| {
            writer.text(kind).and_then(|()| writer.words(&head))
        };
        writer.words(&[self.count() as u32])?;
        if let Some(grid) = self.rules {
            begin(writer, rules::KIND, [NEEDED, rules::ARRAYS])?;
            rules::write(writer, grid)?;
        }
        if self.moves == Some(Moves::Four) {
            begin(writer, FOUR_MOVES, [NEEDED, 0])?;
        }
        let Some(graph) = self.graph else { return Ok(()) };
        graph.columns().try_for_each(|(name, column)| write_column(writer, name, column))?;
        graph.index_labels().into_iter().try_for_each(|labels| write_labels(writer, labels))?;
        if let Some(shapes) = graph.shapes() {
            begin(writer, roads::SHAPES, [OPTIONAL, roads::SHAPE_ARRAYS])?;
            roads::write_shapes(writer, shapes)?;
        }
        if let Some(roads) = graph.roads() {
            begin(writer, roads::ROADS, [NEEDED, roads::ROAD_ARRAYS])?;
            roads::write_roads(writer, roads.parts())?;
        }
        let Some(TurnParts { states, nodes, edges, prices }) = graph.turn_parts() else { return Ok(()) };
        begin(writer, TURNS, [NEEDED, TURN_ARRAYS])?;
        writer.words(nodes)?;
        writer.words(edges)?;
        writer.array(prices.iter().map(|price| price.to_stored().to_le_bytes()))?;
        write_arrays(writer, states, "")?;
        Sections { graph: Some(states), rules: None, moves: None }.write_counted(writer)
    }
}

fn write_column(writer: &mut Writer<'_>, name: &str, column: &Column) -> io::Result<()> {
    writer.text(COLUMN)?;
    writer.words(&[OPTIONAL, COLUMN_ARRAYS])?;
    writer.text(name)?;
    writer.words(&[u32::from(matches!(column, Column::Float(_)))])?;
    match column {
        Column::Integer(weights) => writer.array(weights.iter().map(|weight| weight.to_le_bytes())),
        Column::Float(weights) => writer.array(weights.iter().map(|weight| weight.to_le_bytes())),
    }
}

fn write_labels<W: Stored>(writer: &mut Writer<'_>, labels: &HubLabels<W>) -> io::Result<()> {
    writer.text(LABELS)?;
    writer.words(&[OPTIONAL, 2 * labels.0.len() as u32])?;
    for Labels { starts, entries } in &labels.0 {
        writer.words(starts)?;
        let record = |it: &Entry<W>| (u32::from(it.parent) << 16 | u32::from(it.hub), it.piece, it.distance);
        write_weighted(writer, entries.iter().map(record))?;
    }
    Ok(())
}

fn read_labels<W: Stored>(reader: &mut Reader<'_>) -> Result<Labels<W>, Error> {
    let entry =
        |both: u32, piece, distance| Entry { distance, piece, hub: both as u16, parent: (both >> 16) as u16 };
    Ok(Labels { starts: reader.words()?, entries: read_weighted(reader, entry)? })
}

/// What the sections are read for.
pub(super) struct Context<'a> {
    /// It takes a map's rules.
    pub grid: Option<&'a mut Grid>,
    /// It takes the moves of a map's index.
    pub moves: Option<&'a mut Moves>,
    pub is_for_many_paths: bool,
    /// Whether they follow a graph of states, which has no turn rules of its own.
    pub is_of_states: bool,
}

struct StoredTurns<W: Stored> {
    nodes: Vec<u32>,
    edges: Vec<u32>,
    prices: Vec<W>,
    states: Graph<W>,
}

pub(super) struct Contents<W: Stored> {
    pub labels: Option<HubLabels<W>>,
    columns: Vec<(String, Column)>,
    shapes: Option<Shapes>,
    roads: Option<RoadParts>,
    turns: Option<StoredTurns<W>>,
}

impl<W: Stored> Contents<W> {
    /// Adds all but the labels, or says what does not fit.
    pub fn add_to(self, graph: Graph<W>) -> Result<Graph<W>, &'static str> {
        let graph = self
            .columns
            .into_iter()
            .try_fold(graph, |graph, (name, column)| graph.with_column(&name, column));
        let mut graph = graph.map_err(|_| "a column does not fit")?;
        if self.shapes.is_some() || self.roads.is_some() {
            graph = self
                .shapes
                .and_then(|it| graph.with_lines(it, self.roads).ok())
                .ok_or("its roads do not fit")?;
        }
        let Some(StoredTurns { nodes, edges, prices, states }) = self.turns else { return Ok(graph) };
        graph.with_turn_parts(states, nodes, edges, prices).ok_or("its turns do not fit")
    }
}

pub(super) fn read<W: Stored>(
    reader: &mut Reader<'_>,
    mut context: Context<'_>,
) -> Result<Contents<W>, Error> {
    let mut all = Contents { labels: None, columns: Vec::new(), shapes: None, roads: None, turns: None };
    let count = if reader.has_sections { reader.words()? } else { vec![0] };
    let [count] = count[..] else { return Err(unfit(reader)) };
    let is_plain_graph = context.grid.is_none() && !context.is_of_states;
    for _ in 0..count {
        let (kind, head) = (reader.text()?, reader.words()?);
        match (kind.as_str(), &head[..]) {
            (COLUMN, [_, COLUMN_ARRAYS]) if all.columns.len() < sunward::graph::MAX_COLUMNS => {
                all.columns.push(read_column(reader)?);
            }
            (rules::KIND, [_, rules::ARRAYS]) => {
                let grid = context.grid.take().ok_or_else(|| unfit(reader))?;
                rules::read(reader, grid)?;
            }
            (FOUR_MOVES, [_, 0]) => *context.moves.take().ok_or_else(|| unfit(reader))? = Moves::Four,
            (LABELS, &[_, arrays @ (2 | 4)]) if all.labels.is_none() => {
                all.labels =
                    Some(HubLabels((0..arrays / 2).map(|_| read_labels(reader)).collect::<Result<_, _>>()?));
            }
            (roads::SHAPES, [_, roads::SHAPE_ARRAYS]) if is_plain_graph => {
                all.shapes = Some(roads::read_shapes(reader)?)
            }
            (roads::ROADS, [_, roads::ROAD_ARRAYS]) if is_plain_graph => {
                all.roads = Some(roads::read_roads(reader)?)
            }
            (TURNS, [_, TURN_ARRAYS]) if is_plain_graph => {
                all.turns = Some(read_turns(reader, context.is_for_many_paths)?)
            }
            (COLUMN | FOUR_MOVES | LABELS | TURNS | roads::SHAPES | roads::ROADS | rules::KIND, _) => {
                return Err(unfit(reader));
            }
            (_, &[OPTIONAL, arrays]) => (0..arrays).try_for_each(|_| reader.skip_array())?,
            _ => {
                let kind = quoted(kind);
                return Err(
                    reader.error(&format!("this file needs {kind}, from a newer Sunward; upgrade Sunward"))
                );
            }
        }
    }
    Ok(all)
}

fn read_turns<W: Stored>(reader: &mut Reader<'_>, is_for_many_paths: bool) -> Result<StoredTurns<W>, Error> {
    let (nodes, edges) = (reader.words()?, reader.words()?);
    let prices = reader.array(|&record| W::from_stored(u64::from_le_bytes(record)))?;
    let (settings, _) = (reader.words()?, reader.text()?);
    let states = read_graph(
        reader,
        &settings,
        Context { grid: None, moves: None, is_for_many_paths, is_of_states: true },
    )?;
    Ok(StoredTurns { nodes, edges, prices, states })
}

fn read_column(reader: &mut Reader<'_>) -> Result<(String, Column), Error> {
    let (name, is_float) = (reader.text()?, reader.words()?);
    let column = match is_float[..] {
        [0] => reader.array(|&record| u64::from_le_bytes(record))?.into(),
        [1] => reader.array(|&record| f64::from_le_bytes(record))?.into(),
        _ => return Err(unfit(reader)),
    };
    Ok((name, column))
}

fn unfit(reader: &Reader<'_>) -> Error {
    reader.damaged("its sections do not fit")
}
