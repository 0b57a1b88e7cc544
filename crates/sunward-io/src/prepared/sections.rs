//! What follows a prepared file's main arrays, from version 2 on: named sections, each some arrays.
//!
//! A reader passes over a section that it does not know, unless the section says that answers would be wrong
//! without it. So later releases can add sections without a new version.

use std::io;

use sunward::Grid;
use sunward::graph::Column;

use super::{Reader, Writer, rules};
use crate::Error;
use crate::error::quoted;

const COLUMN: &str = "column";
const COLUMN_ARRAYS: u32 = 3;
const OPTIONAL: u32 = 0;
const NEEDED: u32 = 1;

pub(super) fn write(writer: &mut Writer<'_>, columns: &[(&str, &Column)]) -> io::Result<()> {
    writer.words(&[columns.len() as u32])?;
    for (name, column) in columns {
        writer.text(COLUMN)?;
        writer.words(&[OPTIONAL, COLUMN_ARRAYS])?;
        writer.text(name)?;
        writer.words(&[u32::from(matches!(column, Column::Float(_)))])?;
        match column {
            Column::Integer(weights) => writer.array(weights.iter().map(|weight| weight.to_le_bytes())),
            Column::Float(weights) => writer.array(weights.iter().map(|weight| weight.to_le_bytes())),
        }?;
    }
    Ok(())
}

pub(super) fn write_rules(writer: &mut Writer<'_>, grid: &Grid) -> io::Result<()> {
    writer.words(&[1])?;
    writer.text(rules::KIND)?;
    writer.words(&[NEEDED, rules::ARRAYS])?;
    rules::write(writer, grid)
}

/// Reads to the end of the file, and returns the columns. A map's rules go to its `grid`.
pub(super) fn read(
    reader: &mut Reader<'_>,
    mut grid: Option<&mut Grid>,
) -> Result<Vec<(String, Column)>, Error> {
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
            (COLUMN | rules::KIND, _) => return Err(unfit(reader)),
            (_, &[OPTIONAL, arrays]) => (0..arrays).try_for_each(|_| reader.skip_array())?,
            _ => {
                let kind = quoted(kind);
                return Err(
                    reader.error(&format!("this file needs {kind}, from a newer Sunward; upgrade Sunward"))
                );
            }
        }
    }
    reader.end().map(|()| columns)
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
