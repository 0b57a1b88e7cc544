//! A graph and its index, in a prepared file.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::Path;

use sunward::graph::raw::{Adjacency, Link, Parts};
use sunward::graph::{Coordinates, Direction, Edge, Names, NodeId, Surface};
use sunward::{Cost, Graph};

use super::sections::{Context, Sections};
use super::{Kind, Reader, Writer, long_word, sections, word};
use crate::{AnyGraph, Error, GraphFile, Source, atomic};

/// A weight type, as 64 bits.
pub(super) trait Stored: Cost {
    const CODE: u32;
    fn to_stored(self) -> u64;
    fn from_stored(bits: u64) -> Self;
}

impl Stored for u64 {
    const CODE: u32 = 0;

    fn to_stored(self) -> u64 {
        self
    }

    fn from_stored(bits: u64) -> Self {
        bits
    }
}

impl Stored for f64 {
    const CODE: u32 = 1;

    fn to_stored(self) -> u64 {
        self.to_bits()
    }

    fn from_stored(bits: u64) -> Self {
        Self::from_bits(bits)
    }
}

impl GraphFile {
    /// Writes the graph, with its names, coordinates, columns and index, as one file that [`read_graph`](crate::read_graph)
    /// opens. The file appears whole or not at all.
    ///
    /// ```
    /// use sunward::Graph;
    /// use sunward_io::{GraphFile, GraphOptions, Source, read_graph};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("town.sunward");
    /// let graph = Graph::<u64>::directed([("a", "b", 4), ("b", "c", 5)])?;
    /// GraphFile::new(graph.prepare()?).save(&path)?;
    /// assert_eq!(read_graph(Source::open(&path)?, &GraphOptions::new())?.graph.names().len(), 3);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the graph is not [prepared](Graph::prepare), or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        atomic::save(path, |out| self.write_to(out))
    }

    /// [`save`](Self::save) to any writer.
    ///
    /// # Errors
    /// As for `save`.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        let index = match &self.graph {
            AnyGraph::Integer(graph) => graph.index_size(),
            AnyGraph::Float(graph) => graph.index_size(),
        };
        index.ok_or_else(|| io::Error::other("the graph has no index; prepare it first"))?;
        self.write_as_it_is(out)
    }

    /// `write_to` for a graph that need not be prepared, as in a pickle.
    #[doc(hidden)]
    pub fn write_as_it_is(&self, out: &mut dyn Write) -> io::Result<()> {
        let weight = self.weight.as_deref().unwrap_or_default();
        match &self.graph {
            AnyGraph::Integer(graph) => write(out, graph, weight),
            AnyGraph::Float(graph) => write(out, graph, weight),
        }
    }
}

fn write<W: Stored>(out: &mut dyn Write, graph: &Graph<W>, weight: &str) -> io::Result<()> {
    let sections = Sections { graph: Some(graph), rules: None, moves: None };
    let mut writer = Writer::new(out, Kind::Graph, sections.count() > 0)?;
    write_arrays(&mut writer, graph, weight)?;
    sections.write(&mut writer)
}

/// A graph without an index of its own has zeros for ranks, and no sets of links.
pub(super) fn write_arrays<W: Stored>(
    writer: &mut Writer<'_>,
    graph: &Graph<W>,
    weight_name: &str,
) -> io::Result<()> {
    let (names, coordinates, parts) = (graph.names(), graph.coordinates(), graph.index_parts());
    let first_number = names.first_number();
    writer.words(&[
        W::CODE,
        u32::from(graph.direction() == Direction::Undirected),
        coordinates.map_or(0, |it| if it.surface() == Surface::Earth { 2 } else { 1 }),
        u32::from(first_number.is_some()),
        first_number.unwrap_or(0),
        parts.map_or(0, |parts| parts.core_start),
        parts.map_or(0, |parts| 1 + u32::from(parts.backward.is_some())),
    ])?;
    writer.text(weight_name)?;
    writer.array((0..names.len()).map(|node| parts.map_or(0, |parts| parts.ranks[node]).to_le_bytes()))?;

    write_names(writer, names.iter().take_while(|_| first_number.is_none()))?;
    let position = |node| coordinates.and_then(|it| it.get(NodeId::new(node))).unwrap_or([f64::NAN; 2]);
    write_positions(writer, (0..if coordinates.is_some() { names.len() as u32 } else { 0 }).map(position))?;
    write_weighted(
        writer,
        graph.edges().iter().map(|edge| (edge.from.index() as u32, edge.to.index() as u32, edge.weight)),
    )?;
    let Some(parts) = parts else { return Ok(()) };
    writer.words(&parts.twins)?;
    writer.array(
        parts
            .shortcuts
            .iter()
            .map(|&[first, second]| (u64::from(second) << 32 | u64::from(first)).to_le_bytes()),
    )?;
    for links in std::iter::once(&parts.forward).chain(&parts.backward) {
        writer.words(links.starts())?;
        write_weighted(writer, links.all().iter().map(|link| (link.node, link.edge, link.weight)))?;
    }
    Ok(())
}

pub(super) fn write_names<'a>(
    writer: &mut Writer<'_>,
    names: impl Iterator<Item = Cow<'a, str>>,
) -> io::Result<()> {
    let names = Vec::from_iter(names);
    writer.array(names.iter().map(|name| (name.len() as u64).to_le_bytes()))?;
    writer.text(&names.concat())
}

pub(super) fn read_names(reader: &mut Reader<'_>) -> Result<Names, Error> {
    let (lengths, text) = (reader.array(|&record| u64::from_le_bytes(record))?, reader.text()?);
    split_names(&text, &lengths).ok_or_else(|| reader.damaged("its names do not fit"))
}

pub(super) fn write_positions(
    writer: &mut Writer<'_>,
    positions: impl ExactSizeIterator<Item = [f64; 2]>,
) -> io::Result<()> {
    writer.array(
        positions.map(|[x, y]| (u128::from(y.to_bits()) << 64 | u128::from(x.to_bits())).to_le_bytes()),
    )
}

pub(super) fn read_positions(reader: &mut Reader<'_>) -> Result<Vec<[f64; 2]>, Error> {
    reader.array(|record: &[u8; 16]| [0, 8].map(|offset| f64::from_bits(long_word(record, offset))))
}

/// Two words and a weight, which takes 4 bytes if every one fits, and otherwise 8.
pub(super) fn write_weighted<W: Stored>(
    writer: &mut Writer<'_>,
    records: impl ExactSizeIterator<Item = (u32, u32, W)> + Clone,
) -> io::Result<()> {
    let wide = records.map(|(a, b, weight)| {
        (u128::from(weight.to_stored()) << 64 | u128::from(b) << 32 | u128::from(a)).to_le_bytes()
    });
    if wide.clone().all(|record| word(&record, 12) == 0) {
        writer.array::<12>(wide.map(|record| std::array::from_fn(|byte| record[byte])))
    } else {
        writer.array(wide)
    }
}

pub(super) fn read_weighted<W: Stored, T>(
    reader: &mut Reader<'_>,
    make: impl Fn(u32, u32, W) -> T,
) -> Result<Vec<T>, Error> {
    let (head, decode) = (reader.head()?, |record: &[u8]| {
        make(word(record, 0), word(record, 4), W::from_stored(long_word(record, 8)))
    });
    match head.record_size {
        12 => reader.records::<12, T>(head, |record| decode(record)),
        _ => reader.records::<16, T>(head, |record| decode(record)),
    }
}

pub(crate) fn read(source: Source<'_>, is_for_many_paths: bool) -> Result<GraphFile, Error> {
    let mut reader = Reader::open(source, Kind::Graph)?;
    read_to_end(&mut reader, Context { grid: None, moves: None, is_for_many_paths, is_of_states: false })
}

/// Reads a graph's arrays and the sections after them.
pub(super) fn read_to_end(reader: &mut Reader<'_>, context: Context<'_>) -> Result<GraphFile, Error> {
    let (settings, weight) = (reader.words()?, reader.text()?);
    let graph = match settings.first() {
        Some(&u64::CODE) => AnyGraph::Integer(read_graph(reader, &settings, context)?),
        _ => AnyGraph::Float(read_graph(reader, &settings, context)?),
    };
    reader.end()?;
    Ok(GraphFile { weight: Some(weight).filter(|name| !name.is_empty()), ..GraphFile::new(graph) })
}

pub(super) fn read_graph<W: Stored>(
    reader: &mut Reader<'_>,
    settings: &[u32],
    context: Context<'_>,
) -> Result<Graph<W>, Error> {
    let &[
        code,
        undirected @ 0..=1,
        surface @ 0..=2,
        numbered @ 0..=1,
        first_number,
        core_start,
        sides @ 0..=2,
    ] = settings
    else {
        return Err(reader.damaged("its settings are out of range"));
    };
    if code != W::CODE {
        return Err(reader.damaged("its weights are of no known type"));
    }
    let (ranks, mut names) = (reader.words()?, read_names(reader)?);
    if numbered == 1 {
        names =
            Names::numbered(first_number, ranks.len()).map_err(|_| reader.damaged("its names do not fit"))?;
    }
    let positions = read_positions(reader)?;
    let edges = read_weighted(reader, |from, to, weight| Edge {
        from: NodeId::new(from),
        to: NodeId::new(to),
        weight,
    })?;
    if sides == 0 && context.grid.is_some() {
        return Err(reader.damaged("its index is missing"));
    }
    let parts = (sides > 0).then(|| read_index(reader, ranks, core_start, sides)).transpose()?;

    let direction = if undirected == 1 { Direction::Undirected } else { Direction::Directed };
    let is_for_many_paths = context.is_for_many_paths;
    let mut contents = sections::read(reader, context)?;
    let graph = match parts {
        Some(parts) => Graph::from_labelled_parts(
            names,
            edges,
            direction,
            parts,
            contents.labels.take(),
            is_for_many_paths,
        ),
        None => Graph::new(names, edges, direction),
    };
    let graph = graph.and_then(|graph| match surface {
        0 => Ok(graph),
        _ => {
            let surface = if surface == 2 { Surface::Earth } else { Surface::Plane };
            let known = positions.into_iter().map(|position| Some(position).filter(|[x, _]| !x.is_nan()));
            graph.with_coordinates(Coordinates::new(surface, known)?)
        }
    });
    let graph = graph.map_err(|_| reader.damaged("its parts do not fit together"))?;
    contents.add_to(graph).map_err(|sign| reader.damaged(sign))
}

fn read_index<W: Stored>(
    reader: &mut Reader<'_>,
    ranks: Vec<u32>,
    core_start: u32,
    sides: u32,
) -> Result<Parts<W>, Error> {
    let (twins, shortcuts) =
        (reader.words()?, reader.array(|record: &[u8; 8]| [word(record, 0), word(record, 4)])?);
    let mut read_links = || {
        let (starts, links) =
            (reader.words()?, read_weighted(reader, |node, edge, weight| Link { weight, node, edge })?);
        Adjacency::checked(starts, links).ok_or_else(|| reader.damaged("its links are out of order"))
    };
    let (forward, backward) = (read_links()?, (sides == 2).then(read_links).transpose()?);
    Ok(Parts { ranks, core_start, forward, backward, shortcuts, twins })
}

fn split_names(mut text: &str, lengths: &[u64]) -> Option<Names> {
    let mut names = Names::new();
    for &length in lengths {
        let name;
        (name, text) = text.split_at_checked(usize::try_from(length).ok()?)?;
        names.insert(name).ok()?;
    }
    (names.len() == lengths.len()).then_some(names)
}
