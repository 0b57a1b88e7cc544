//! A map and its index, in a prepared file.

use std::io::{self, Write};
use std::path::Path;

use sunward::grid::Moves;
use sunward::{Graph, Grid};

use super::graph::Stored;
use super::sections::Sections;
use super::{Kind, Reader, Writer, graph, rules, sections};
use crate::{AnyGraph, Error, Frame, MapFile, Source, Unknown, Zero, atomic};

/// Each is stored as its place in the list.
const ZEROS: [Option<Zero>; 4] = [None, Some(Zero::Wall), Some(Zero::Floor), Some(Zero::Cost)];
const UNKNOWNS: [Option<Unknown>; 3] = [None, Some(Unknown::Wall), Some(Unknown::Floor)];

fn code<T: PartialEq>(all: &[T], one: T) -> u32 {
    all.iter().position(|it| *it == one).unwrap_or(0) as u32
}

impl MapFile {
    /// Writes the map, with its marks, frame, links, doors, robot and any [index](Grid::prepare), as one file that
    /// [`read_map`](crate::read_map) opens. The file appears whole or not at all.
    ///
    /// ```
    /// use sunward::Grid;
    /// use sunward_io::{MapFile, MapOptions, Source, read_map};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("level.sunward");
    /// let grid = Grid::from_walls(40, 30, |(x, y)| x == 20 && y > 3)?;
    /// MapFile::new(grid.prepare()?).save(&path)?;
    /// assert!(read_map(Source::open(&path)?, &MapOptions::new())?.grid.index_size().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a mark is off the map, or the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        atomic::save(path, |out| self.write_to(out))
    }

    /// [`save`](Self::save) to any writer.
    ///
    /// # Errors
    /// As for `save`.
    pub fn write_to(&self, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_consistent() {
            return Err(io::Error::other("the start, a goal or the frame does not fit the grid"));
        }
        match self.grid.cell_graph() {
            // To a release that knows no index of cells, the rules say that it needs a newer one.
            Some(index) => self.write_with(out, Some(index), true),
            None => self.write_with(out, self.grid.index_graph(), rules::has_any(&self.grid)),
        }
    }

    fn write_with<W: Stored>(
        &self,
        out: &mut dyn Write,
        index: Option<&Graph<W>>,
        has_rules: bool,
    ) -> io::Result<()> {
        let (grid, sections) = (
            &self.grid,
            Sections { graph: index, rules: has_rules.then_some(&self.grid), moves: self.grid.index_moves() },
        );
        let mut writer = Writer::new(out, Kind::Grid, sections.count() > 0)?;
        let (width, height) = (grid.width(), grid.height());
        let (zero, unknown) = (code(&ZEROS, self.zero), code(&UNKNOWNS, self.unknown));
        writer.words(&[width, height, u32::from(index.is_some()), zero, unknown])?;

        let (area, cost) = (width * height, |at: u32| grid.terrain_cost((at % width, at / width)));
        let eight_cells = |byte: u32| (0..8).map(|bit| u8::from(cost(8 * byte + bit).is_some()) << bit).sum();
        writer.array((0..area.div_ceil(8)).map(|byte| [eight_cells(byte)]))?;
        let costed = if (0..area).filter_map(cost).any(|cost| cost != 1.0) { area } else { 0 };
        writer.array((0..costed).map(|at| cost(at).unwrap_or(f64::INFINITY).to_le_bytes()))?;

        let frame = self.frame.map(|frame| [&[frame.resolution()][..], &frame.origin()].concat());
        writer.array(frame.unwrap_or_default().into_iter().map(f64::to_le_bytes))?;
        for marks in [self.start.as_slice(), &self.goals] {
            writer.array(marks.iter().copied().map(rules::cell_record))?;
        }
        index.map_or(Ok(()), |index| graph::write_arrays(&mut writer, index, ""))?;
        sections.write(&mut writer)
    }

    fn is_consistent(&self) -> bool {
        let size = (self.grid.width(), self.grid.height());
        self.start.iter().chain(&self.goals).all(|&(x, y)| x < size.0 && y < size.1)
            && self.frame.is_none_or(|frame| frame.size == size)
    }
}

pub(crate) fn read(source: Source<'_>) -> Result<MapFile, Error> {
    let mut reader = Reader::open(source, Kind::Grid)?;
    let [width, height, indexed @ 0..=1, zero @ 0..=3, unknown @ 0..=2] = reader.words()?[..] else {
        return Err(reader.damaged("its settings are out of range"));
    };
    let mut grid = read_cells(&mut reader, width, height)?;
    let frame = match reader.array(|&record| f64::from_le_bytes(record))?[..] {
        [] => Some(None),
        [resolution, x, y, yaw] => Frame::new(resolution, [x, y, yaw], (width, height)).map(Some),
        _ => None,
    };
    let frame = frame.ok_or_else(|| reader.damaged("its frame is out of range"))?;
    let cell = |record: &[u8; 8]| rules::cell(record, 0);
    let (starts, goals) = (reader.array(cell)?, reader.array(cell)?);
    let mut moves = Moves::Eight;
    let context = sections::Context {
        grid: Some(&mut grid),
        moves: Some(&mut moves),
        is_for_many_paths: true,
        is_of_states: false,
    };
    let index = match indexed {
        1 => Some(graph::read_to_end(&mut reader, context)?),
        _ => sections::read::<u64>(&mut reader, context).and_then(|_| reader.end()).map(|()| None)?,
    };
    let grid = match index.map(|index| index.graph) {
        Some(AnyGraph::Integer(index)) => grid.with_subgoal_graph(index, moves),
        Some(AnyGraph::Float(index)) => grid.with_cell_graph(index, moves),
        None => Ok(grid),
    };
    let grid = grid.map_err(|_| reader.damaged("its index does not fit its map"))?;
    let (zero, unknown) = (ZEROS[zero as usize], UNKNOWNS[unknown as usize]);
    let map = MapFile { start: starts.first().copied(), goals, frame, zero, unknown, ..MapFile::new(grid) };
    if starts.len() > 1 || !map.is_consistent() {
        return Err(reader.damaged("its start and goals do not fit"));
    }
    Ok(map)
}

fn read_cells(reader: &mut Reader<'_>, width: u32, height: u32) -> Result<Grid, Error> {
    let (open, costs) = (reader.array(|&[byte]| byte)?, reader.array(|&record| f64::from_le_bytes(record))?);
    let area = u64::from(width) * u64::from(height);
    if open.len() as u64 != area.div_ceil(8) || ![0, area].contains(&(costs.len() as u64)) {
        return Err(reader.damaged("its cells do not fill its size"));
    }
    let grid = Grid::from_costs(width, height, |(x, y)| {
        let at = (y * width + x) as usize;
        if open[at / 8] >> (at % 8) & 1 == 0 { f64::INFINITY } else { costs.get(at).copied().unwrap_or(1.0) }
    });
    grid.map_err(|_| reader.damaged("its size or a cost is out of range"))
}
