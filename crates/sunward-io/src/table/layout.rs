//! Working out a table's separator and header from its first lines.

use super::row::{DELIMITERS, Row, Separator};
use crate::dialect::Dialect;
use crate::number::is_numeric;

/// How many lines are looked at.
pub(super) const SAMPLE_LINES: usize = 400;
/// How many rows of title may stand above a header.
pub(crate) const MOST_TITLE_ROWS: usize = 20;

const TAB: Separator = Separator::Byte(b'\t');

/// One of a table's first lines.
pub(super) struct SampleLine {
    /// Without its mark, if it is a comment.
    pub text: String,
    pub is_comment: bool,
}

pub(super) struct Header {
    /// Its index among the lines.
    pub index: usize,
    pub row: Row,
}

pub(super) struct Layout {
    pub separator: Separator,
    pub header: Option<Header>,
}

impl Layout {
    /// `names_columns` says whether a row has the column names that the caller needs.
    pub fn of(lines: &[SampleLine], dialect: Dialect, names_columns: impl Fn(&Row) -> bool) -> Self {
        let data_separator = dialect.separator.unwrap_or_else(|| guess_separator(lines));
        if dialect.has_header == Some(false) {
            return Self { separator: data_separator, header: None };
        }
        let is_promised = dialect.has_header == Some(true);
        let search = HeaderSearch { lines, data_separator, is_promised, names_columns: &names_columns };
        let Some((header_separator, header)) = search.with_any(Separator::candidates(dialect.separator))
        else {
            let header = if is_promised { first_full_row(lines, data_separator) } else { None };
            return Self { separator: data_separator, header };
        };
        let separator = if header.row.len() == 1 {
            // The values of a single column may hold spaces and commas.
            dialect.separator.unwrap_or(TAB)
        } else if lines[header.index].is_comment {
            // A comment is often spaced differently from the rows below it.
            data_separator
        } else {
            header_separator
        };
        Self { separator, header: Some(header) }
    }
}

struct HeaderSearch<'a> {
    lines: &'a [SampleLine],
    /// What splits most of the lines.
    data_separator: Separator,
    /// Whether the user says that there is a header.
    is_promised: bool,
    names_columns: &'a dyn Fn(&Row) -> bool,
}

impl HeaderSearch<'_> {
    /// Several separators may each give a header. A delimiter that splits it wins over spaces, then the most
    /// columns win, and then the earlier separator.
    fn with_any(&self, separators: Vec<Separator>) -> Option<(Separator, Header)> {
        let found = separators.into_iter().filter_map(|separator| Some((separator, self.with(separator)?)));
        found.rev().max_by_key(|(separator, header)| {
            let is_delimited = *separator != Separator::Spaces && header.row.len() > 1;
            (is_delimited, header.row.len())
        })
    }

    /// The first row that names the columns, or failing that the first comment that does.
    fn with(&self, separator: Separator) -> Option<Header> {
        let mut title_rows = 0;
        let mut in_comment = None;
        for (index, line) in self.lines.iter().enumerate() {
            let row = Row::of(&line.text, separator);
            if row.len() == 0 {
                continue;
            }
            if !(self.names_columns)(&row) {
                title_rows += usize::from(!line.is_comment);
                if title_rows > MOST_TITLE_ROWS {
                    break;
                }
                continue;
            }
            let above = rows(&self.lines[..index], separator);
            let below = rows(&self.lines[index + 1..], separator);
            if line.is_comment {
                // SNAP and NumPy write the header as a comment, right above the data.
                let fits_data =
                    above.is_empty() && below.first().is_some_and(|first| first.len() == row.len());
                if in_comment.is_none() && fits_data && !self.is_prose(&row, separator) {
                    in_comment = Some(Header { index, row });
                }
                continue;
            }
            let is_data = !self.is_promised && self.is_edge(&row, &above, &below);
            let is_text = separator == Separator::Spaces && self.is_text_with_spaces(line, &row, &below);
            if !is_data && !is_text {
                return Some(Header { index, row });
            }
        }
        in_comment
    }

    /// A sentence may hold the columns' names too, but not as its first two words.
    fn is_prose(&self, row: &Row, separator: Separator) -> bool {
        let first_two = Row::of(&format!("{}\t{}", row.get(0), row.get(1)), TAB);
        let has_words = separator == Separator::Spaces || row.get(0).contains([' ', ':']);
        has_words && !(self.names_columns)(&first_two)
    }

    /// `u v` can be an edge as well as a header. It is an edge if it has a weight, if its names come again as
    /// nodes, or if the rows above it are like it.
    fn is_edge(&self, row: &Row, above: &[Row], below: &[Row]) -> bool {
        let has_weight = row.iter().any(is_numeric);
        let is_own_name = |name: &str| !name.is_empty() && row.iter().any(|own| own == name);
        let names_come_again = row.len() == 2
            && below
                .iter()
                .any(|other| other.iter().take(2).any(is_own_name) && !(self.names_columns)(other));
        let is_alike =
            |other: &Row| other.len() == row.len() && (row.len() == 2 || other.iter().any(is_numeric));
        let follows_edges = row.len() > 1 && !above.is_empty() && above.iter().all(is_alike);
        has_weight || names_come_again || follows_edges
    }

    /// Whether the spaces in a line are between words, and not between columns: in a title that is longer than
    /// every row, or in `Start Point,West End`.
    fn is_text_with_spaces(&self, line: &SampleLine, words: &Row, below: &[Row]) -> bool {
        let is_title = !below.is_empty() && below.iter().all(|row| row.len() < words.len());
        let has_delimiter = match self.data_separator {
            Separator::Spaces | TAB => false,
            Separator::Byte(byte) => line.text.contains(char::from(byte)),
        };
        is_title || has_delimiter
    }
}

/// The lines that are neither comments nor empty, as rows.
fn rows(lines: &[SampleLine], separator: Separator) -> Vec<Row> {
    let data = lines.iter().filter(|line| !line.is_comment);
    data.map(|line| Row::of(&line.text, separator)).filter(|row| row.len() > 0).collect()
}

/// The header of a table whose columns have unknown names: the first row that is as wide as the data.
fn first_full_row(lines: &[SampleLine], separator: Separator) -> Option<Header> {
    let rows = rows(lines, separator);
    let mut widths = Vec::from_iter(rows.iter().map(Row::len));
    widths.sort_unstable();
    let median = *widths.get(widths.len() / 2)?;
    // A line of counts, `N M`, is all the header that such a file has. The row below it is data.
    let words = Row::reading_of(&Vec::from_iter(rows[0].iter()).join(" "), is_numeric);
    if median > rows[0].len() && words.len() == 2 && words.iter().all(is_numeric) {
        return None;
    }
    // A title has any number of words, but seldom many delimiters.
    let is_full = |row: &Row| row.len() == median || (row.len() > median && separator != Separator::Spaces);
    let data = lines.iter().enumerate().filter(|(_, line)| !line.is_comment);
    data.map(|(index, line)| Header { index, row: Row::of(&line.text, separator) })
        .find(|header| is_full(&header.row))
}

/// The first delimiter that splits most lines, or else spaces.
fn guess_separator(lines: &[SampleLine]) -> Separator {
    let data = lines.iter().filter(|line| !line.is_comment).map(|line| line.text.trim());
    let data = Vec::from_iter(data.filter(|line| !line.is_empty()));
    let splits_most = |&separator: &Separator| {
        let split = data.iter().filter(|line| Row::of(line, separator).len() > 1);
        2 * split.count() > data.len()
    };
    let Some(delimiter) = DELIMITERS.map(Separator::Byte).into_iter().find(splits_most) else {
        return Separator::Spaces;
    };
    // In `a b 1,5` and `a b<TAB>2`, it is the spaces that make two names and a weight.
    let is_spaced_edge = |line: &&str| {
        let words = Row::of(line, Separator::Spaces);
        let has_plain_names = !words.iter().take(2).any(|name| name.contains([';', ',', '|']));
        words.len() == 3 && has_plain_names && is_numeric(words.get(2))
    };
    // But `Depot<TAB>Gate 2` is two names.
    let is_two_names = |line: &&str| {
        let row = Row::of(line, delimiter);
        row.len() == 2 && !is_numeric(row.get(1))
    };
    if data.iter().all(is_spaced_edge) && !data.iter().all(is_two_names) {
        Separator::Spaces
    } else {
        delimiter
    }
}
