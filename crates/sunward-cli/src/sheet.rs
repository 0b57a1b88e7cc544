//! CSV for spreadsheets.

use std::borrow::Cow;
use std::io::{self, Write};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// A name as a cell that a spreadsheet neither runs as a formula nor turns into another number, a date or a
/// truth value. Such a name gets an apostrophe in front, and so does one that has one already.
pub fn text_cell(name: &str) -> Cow<'_, str> {
    let is_plain_integer = name.len() <= 15
        && name.bytes().all(|byte| byte.is_ascii_digit())
        && (name == "0" || !name.starts_with('0'));
    let is_active = name.starts_with(char::is_whitespace) || name.starts_with(['=', '+', '-', '@', '\'']);
    let is_converted = !is_plain_integer && (is_number(name) || is_date_or_time(name) || is_constant(name));
    if is_active || is_converted { format!("'{name}").into() } else { name.into() }
}

/// Such as `007`, `1-2`, `1e5`, `$5` or the accountant's `(5)`.
fn is_number(name: &str) -> bool {
    let bare = name.trim_matches(['$', '€', '£', '¥', '(', ')', ' ']);
    bare.starts_with(|c: char| c.is_ascii_digit() || c == '.')
        && bare.chars().all(|c| "0123456789.,-+/:eE% ".contains(c))
}

/// Such as `MAR1`, `5-Jan`, `Sept 2`, `9 pm` or `2024-01-05T10:00`.
fn is_date_or_time(name: &str) -> bool {
    let begins_with_digit = name.starts_with(|c: char| c.is_ascii_digit());
    let is_calendar_word = |word: &str| match word.to_ascii_lowercase().as_str() {
        "" => true,
        "am" | "pm" => begins_with_digit,
        "a" | "p" => begins_with_digit && name.contains(' '),
        "t" | "z" => begins_with_digit && name.contains(':'),
        word => word.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(word)),
    };
    name.contains(|c: char| c.is_ascii_digit())
        && name.split(|c: char| c.is_ascii_digit() || " .,-/:".contains(c)).all(is_calendar_word)
}

/// A truth value, or an error such as `#N/A` or `#REF!`.
fn is_constant(name: &str) -> bool {
    ["true", "false", "#n/a"].iter().any(|constant| name.trim_end().eq_ignore_ascii_case(constant))
        || (name.starts_with('#') && name.ends_with(['!', '?']))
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
