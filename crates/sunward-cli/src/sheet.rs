//! CSV for spreadsheets.

use std::borrow::Cow;
use std::io::{self, Write};

/// A name as a cell that a spreadsheet neither runs as a formula nor turns into another number or a date.
/// Such a name gets an apostrophe in front, and so does one that has one already.
pub fn text_cell(name: &str) -> Cow<'_, str> {
    let is_plain_integer = name.len() <= 15
        && name.bytes().all(|byte| byte.is_ascii_digit())
        && (name == "0" || !name.starts_with('0'));
    let is_numeric = name.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        && name.chars().all(|c| "0123456789.,-+/:eE% ".contains(c));
    let is_active = name.starts_with(char::is_whitespace) || name.starts_with(['=', '+', '-', '@', '\'']);
    if is_active || (is_numeric && !is_plain_integer) { format!("'{name}").into() } else { name.into() }
}

/// Writes rows of cells.
pub fn write_rows(
    out: &mut impl Write,
    rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        row.into_iter().try_for_each(|cell| writer.write_field(cell.as_ref()))?;
        writer.write_record(None::<&[u8]>)?;
    }
    out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
