//! Working out a table's separator and header from its first lines.

use super::row::{DELIMITERS, Row, Separator};
use crate::number::is_numeric;

/// How many lines are looked at.
pub(super) const SAMPLE_LINES: usize = 400;
/// How many rows of title may stand above a header.
const MOST_TITLE_ROWS: usize = 20;

pub(super) struct Layout {
    pub separator: Separator,
    /// The header, and its index among the lines.
    pub header: Option<(usize, Row)>,
}

/// The text of a comment line.
pub(crate) fn comment(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix(['#', '%'])
}

impl Layout {
    /// `is_header` says whether a row has the column names that the caller needs.
    pub fn of(lines: &[String], is_header: impl Fn(&Row) -> bool) -> Self {
        let separators = DELIMITERS.map(Separator::Byte).into_iter().chain([Separator::Spaces]);
        let headed =
            separators.filter_map(|separator| Some((separator, find_header(lines, separator, &is_header)?)));
        // A header of one column fits every separator, so the widest reading wins.
        match headed
            .rev()
            .max_by_key(|(separator, (_, row))| (row.len() > 1 && *separator != Separator::Spaces, row.len()))
        {
            Some((separator, header)) if header.1.len() > 1 && comment(&lines[header.0]).is_none() => {
                Self { separator, header: Some(header) }
            }
            Some((_, header)) if header.1.len() == 1 => {
                Self { separator: Separator::Byte(b'\t'), header: Some(header) }
            }
            Some((_, header)) => Self { separator: guess_separator(lines), header: Some(header) },
            None => Self { separator: guess_separator(lines), header: None },
        }
    }
}

fn find_header(
    lines: &[String],
    separator: Separator,
    is_header: impl Fn(&Row) -> bool,
) -> Option<(usize, Row)> {
    let rows = |lines: &[String]| -> Vec<Row> {
        let data = lines.iter().filter(|line| comment(line).is_none());
        data.map(|line| Row::of(line, separator)).filter(|row| row.len() > 0).collect()
    };
    let mut title_rows = 0;
    let mut commented = None;
    for (index, line) in lines.iter().enumerate() {
        let remark = comment(line);
        let row = Row::of(remark.unwrap_or(line), separator);
        if row.len() == 0 || !is_header(&row) {
            title_rows += usize::from(row.len() > 0 && remark.is_none());
            if title_rows > MOST_TITLE_ROWS {
                break;
            }
            continue;
        }
        let (above, below) = (rows(&lines[..index]), rows(&lines[index + 1..]));
        if remark.is_some() {
            // SNAP and NumPy write the header as a comment. Prose may hold the same words, but not first.
            let leads = is_header(&Row::of(
                &row.iter().take(2).collect::<Vec<_>>().join("\t"),
                Separator::Byte(b'\t'),
            ));
            let is_prose = !leads && (separator == Separator::Spaces || row.get(0).contains([' ', ':']));
            let fits =
                !is_prose && above.is_empty() && below.first().is_some_and(|first| first.len() == row.len());
            commented = commented.or(fits.then_some((index, row)));
            continue;
        }
        // `u v` can be an edge as well as a header. It is an edge if it has a weight, if it stands among
        // rows like itself, or if its names come again as nodes. A title can also name the columns.
        let names_return = below.iter().any(|other| {
            other.iter().take(2).any(|name| row.iter().take(2).any(|own| own == name && !own.is_empty()))
                && !is_header(other)
        });
        let like_data =
            |other: &Row| other.len() == row.len() && (row.len() <= 2 || other.iter().any(is_numeric));
        let is_edge = row.iter().any(is_numeric)
            || (row.len() == 2 && names_return)
            || (!above.is_empty() && above.iter().all(like_data) && row.len() > 1);
        let is_title = separator == Separator::Spaces
            && !below.is_empty()
            && below.iter().all(|other| other.len() < row.len());
        // The words of `Start Point,West End` are no columns.
        let is_delimited = separator == Separator::Spaces
            && matches!(guess_separator(lines), Separator::Byte(byte) if byte != b'\t' && line.contains(char::from(byte)));
        if !is_edge && !is_title && !is_delimited {
            return Some((index, row));
        }
    }
    commented
}

/// The separator that splits most lines of a table with no header.
fn guess_separator(lines: &[String]) -> Separator {
    let data: Vec<&str> = lines
        .iter()
        .map(|line| line.trim())
        .filter(|line| !line.is_empty() && comment(line).is_none())
        .collect();
    let splits_most = |&separator: &Separator| {
        2 * data.iter().filter(|line| Row::of(line, separator).len() > 1).count() > data.len()
    };
    let Some(separator) = DELIMITERS.map(Separator::Byte).into_iter().find(splits_most) else {
        return Separator::Spaces;
    };
    // In `a b 1,5` and `a b<TAB>2` it is the spaces that make two names and a weight.
    let spaced_edge = |line: &&str| {
        let row = Row::of(line, Separator::Spaces);
        row.len() == 3
            && is_numeric(row.get(2))
            && !row.iter().take(2).any(|name| name.contains([';', ',', '|']))
    };
    let is_edge_with_spaced_name =
        |line: &&str| Row::of(line, separator).len() == 2 && !is_numeric(Row::of(line, separator).get(1));
    if data.iter().all(spaced_edge) && !data.iter().all(is_edge_with_spaced_name) {
        Separator::Spaces
    } else {
        separator
    }
}
