//! What follows a prepared file's main arrays, from version 2 on: named sections, each some arrays.
//!
//! A reader passes over a section that it does not know, unless the section says that answers would be wrong
//! without it. So later releases can add sections without a new version.

use std::io;

use sunward::Grid;
use sunward::graph::Column;
use sunward::graph::raw::{Entry, HubLabels, Labels};

use super::graph::{Stored, read_weighted, write_weighted};
use super::{Reader, Writer, rules};
use crate::Error;
use crate::error::quoted;

const COLUMN: &str = "column";
const COLUMN_ARRAYS: u32 = 3;
const LABELS: &str = "hub labels";
const OPTIONAL: u32 = 0;
const NEEDED: u32 = 1;

/// What a file's sections hold.
pub(super) struct Sections<'a, W> {
    pub columns: &'a [(&'a str, &'a Column)],
    /// A map that has some.
    pub rules: Option<&'a Grid>,
    pub labels: Option<&'a HubLabels<W>>,
}

impl<W: Stored> Sections<'_, W> {
    pub fn count(&self) -> usize {
        self.columns.len() + usize::from(self.rules.is_some()) + usize::from(self.labels.is_some())
    }

    pub fn write(&self, writer: &mut Writer<'_>) -> io::Result<()> {
        if self.count() > 0 {
            writer.words(&[self.count() as u32])?;
        }
        self.columns.iter().try_for_each(|(name, column)| write_column(writer, name, column))?;
        if let Some(grid) = self.rules {
            writer.text(rules::KIND)?;
            writer.words(&[NEEDED, rules::ARRAYS])?;
            rules::write(writer, grid)?;
        }
        self.labels.map_or(Ok(()), |labels| write_labels(writer, labels))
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

type Columns = Vec<(String, Column)>;

/// Reads to the end of the file. A map's rules go to its `grid`.
pub(super) fn read<W: Stored>(
    reader: &mut Reader<'_>,
    mut grid: Option<&mut Grid>,
) -> Result<(Columns, Option<HubLabels<W>>), Error> {
    let mut labels = None;
    let count = if reader.has_sections { reader.words()? } else { vec![0] };
    let ([count], mut columns) = (&count[..], Vec::new()) else { return Err(unfit(reader)) };
    for _ in 0..*count {
        let (kind, head) = (reader.text()?, reader.words()?);
        match (kind.as_str(), &head[..]) {
            (COLUMN, [_, COLUMN_ARRAYS]) if columns.len() < sunward::graph::MAX_COLUMNS => {
                columns.push(read_column(reader)?);
            }
            (rules::KIND, [_, rules::ARRAYS]) => {
                let grid = grid.take().ok_or_else(|| unfit(reader))?;
                rules::read(reader, grid)?;
            }
            (LABELS, &[_, arrays @ (2 | 4)]) if labels.is_none() => {
                labels =
                    Some(HubLabels((0..arrays / 2).map(|_| read_labels(reader)).collect::<Result<_, _>>()?));
            }
            (COLUMN | LABELS | rules::KIND, _) => return Err(unfit(reader)),
            (_, &[OPTIONAL, arrays]) => (0..arrays).try_for_each(|_| reader.skip_array())?,
            _ => {
                let kind = quoted(kind);
                return Err(
                    reader.error(&format!("this file needs {kind}, from a newer Sunward; upgrade Sunward"))
                );
            }
        }
    }
    reader.end().map(|()| (columns, labels))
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
