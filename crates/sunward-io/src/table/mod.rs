//! Tables as people save and type them: any usual separator, quotes, comments, blank rows, and perhaps a
//! header with a title above it.

mod comments;
mod layout;
mod route_output;
mod row;
mod title;

use comments::begins_with_node;
pub(crate) use comments::{MarkedRow, comment};
pub(crate) use layout::MOST_TITLE_ROWS;
use layout::{Layout, SAMPLE_LINES, SampleLine};
pub(crate) use row::{DELIMITERS, Row, Separator};
use sunward::graph::Names;
pub(crate) use title::names_a_node;

use crate::Error;
use crate::error::{listed, quoted};
use crate::lines::{LONGEST_LINE, Lines};
use crate::number::Numbers;
use crate::source::NOT_TEXT;

/// The most lines that one quoted field may span.
pub(crate) const MOST_JOINED_LINES: usize = 100;

pub(crate) struct Table<'a> {
    pub lines: Lines<'a>,
    pub separator: Separator,
    pub header: Option<Row>,
    pub header_line: u64,
    /// The rows above the header, each with its line.
    pub title: Vec<(u64, String)>,
    /// The current row.
    pub row: Row,
    /// Whether `sunward route` wrote the table.
    pub is_route_output: bool,
    /// The nodes that rows may name, if they are known.
    names: Option<&'a Names>,
    /// If this is a list, comments that may be rows are kept in it, to be judged once the nodes are known.
    pub marked_rows: Option<Vec<MarkedRow>>,
}

/// A column's name with case, spaces, punctuation and any unit in brackets taken out.
pub(crate) fn plain(name: &str) -> String {
    let name =
        name.split_once(['(', '[']).map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or(name);
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The column that has the earliest of these plain names.
pub(crate) fn find_column(header: &Row, names: &[&str]) -> Option<usize> {
    let columns: Vec<String> = header.iter().map(plain).collect();
    names.iter().find_map(|name| columns.iter().position(|column| column == name))
}

impl<'a> Table<'a> {
    /// Reads up to the first row of data. `is_header` says whether a row names the columns needed.
    pub fn open(lines: Lines<'a>, is_header: impl Fn(&Row) -> bool) -> Result<Self, Error> {
        Self::of_nodes(lines, None, is_header)
    }

    /// As `open`, for a table in which a line that begins with one of `names` is never a comment.
    pub fn of_nodes(
        mut lines: Lines<'a>,
        names: Option<&'a Names>,
        is_header: impl Fn(&Row) -> bool,
    ) -> Result<Self, Error> {
        let sample_line = |line: &[u8]| {
            let line = String::from_utf8_lossy(line);
            let is_row =
                || names.is_some_and(|names| begins_with_node(&line, lines.dialect.separator, names));
            let remark = comment(&line).filter(|_| !is_row());
            SampleLine { text: remark.unwrap_or(&line).to_owned(), is_comment: remark.is_some() }
        };
        let sample = Vec::from_iter(lines.preview().take(SAMPLE_LINES).map(sample_line));
        let Layout { separator, header } = Layout::of(&sample, lines.dialect, is_header);
        if let Some(header) = &header {
            for _ in 0..=header.index {
                lines.advance()?;
            }
            if !sample[header.index].is_comment {
                text(&lines)?;
            }
        }
        let (header, header_line) = (header.map(|header| header.row), lines.number());
        let above = (1..header_line).zip(sample);
        let title = above.filter(|(_, line)| !line.is_comment && !line.text.trim().is_empty());
        Ok(Self {
            lines,
            separator,
            is_route_output: header.as_ref().is_some_and(route_output::is_header),
            header,
            header_line,
            title: title.map(|(number, line)| (number, line.text)).collect(),
            row: Row::default(),
            names,
            marked_rows: None,
        })
    }

    /// How many columns there are: in the header, or else in the current row.
    pub fn width(&self) -> usize {
        self.header.as_ref().unwrap_or(&self.row).len()
    }

    pub fn numbers(&self) -> Numbers {
        Numbers::of_table(&self.lines, self.separator)
    }

    /// The current row, and some of those after it.
    pub fn sample(&self) -> Vec<Row> {
        let later = self.lines.preview().take(SAMPLE_LINES).map(String::from_utf8_lossy);
        let later = later.filter(|line| comment(line).is_none()).map(|line| Row::of(&line, self.separator));
        std::iter::once(self.row.clone()).chain(later).collect()
    }

    /// Moves to the next row that holds data. Returns whether there is one.
    pub fn advance(&mut self) -> Result<bool, Error> {
        while self.lines.advance()? {
            let has_mark = matches!(self.lines.line().trim_ascii_start(), [b'#' | b'%', ..]);
            if has_mark && !self.is_marked_row()? {
                continue;
            }
            let line = text(&self.lines)?;
            // Editors turn some tabs into spaces.
            let spaced = self.separator == Separator::Byte(b'\t')
                && self.lines.dialect.separator.is_none()
                && !line.trim().contains('\t');
            let one_column = self.header.as_ref().is_some_and(|header| header.len() == 1);
            let separator = if spaced && !one_column { Separator::Spaces } else { self.separator };
            if !self.row.split(line, separator) {
                join_quoted_lines(&mut self.row, &mut self.lines, self.separator)?;
            }
            // Joining two exports repeats the header.
            let repeats_header = self.header.as_ref().is_some_and(|header| header.iter().eq(self.row.iter()));
            if self.row.len() > 0 && !repeats_header {
                if self.is_route_output {
                    self.row.strip_apostrophes();
                }
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The column that `choice` names, or numbers from 1.
    pub fn column(&self, choice: &str) -> Result<usize, Error> {
        let header = self.header.as_ref();
        let named = header.and_then(|header| position_of(&Vec::from_iter(header.iter()), choice));
        let width = self.width();
        let numbered = || choice.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < width);
        named.or_else(numbered).ok_or_else(|| {
            let known = match header {
                Some(_) => {
                    format!("the columns are {}", listed((0..width).map(|column| self.column_name(column))))
                }
                None => format!("no header was found, so give a column's number, from 1 to {width}"),
            };
            self.lines.file_error(format_args!("there is no column {}; {known}", quoted(choice)))
        })
    }

    /// A column's name in the header, or else its number from 1.
    pub fn column_name(&self, column: usize) -> String {
        let named = self.header.as_ref().map(|header| header.get(column)).filter(|name| !name.is_empty());
        named.map_or_else(|| (column + 1).to_string(), str::to_owned)
    }
}

/// Completes a row whose line, the current one, ends inside quotes.
pub(crate) fn join_quoted_lines(
    row: &mut Row,
    lines: &mut Lines<'_>,
    separator: Separator,
) -> Result<(), Error> {
    let (first, mut joined) = (lines.number(), text(lines)?.to_owned());
    for _ in 0..MOST_JOINED_LINES {
        if !lines.advance()? {
            break;
        }
        let line = text(lines)?;
        if joined.len() + line.len() > LONGEST_LINE {
            break;
        }
        joined.extend(["\n", line]);
        if line.contains('"') && row.split(&joined, separator) {
            return Ok(());
        }
    }
    Err(lines.error_at(first, "a double quote is never closed; close it, or double it inside a quoted name"))
}

pub(crate) fn text<'a>(lines: &'a Lines<'_>) -> Result<&'a str, Error> {
    let text = str::from_utf8(lines.line()).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| lines.error(NOT_TEXT))
}

/// The name that the user gave as it stands, or else the only one that it could mean.
pub(crate) fn position_of(names: &[impl AsRef<str>], asked: &str) -> Option<usize> {
    let mut alike = (0..names.len()).filter(|&at| is_called(names[at].as_ref(), asked));
    let exact = names.iter().position(|name| name.as_ref() == asked);
    exact.or_else(|| alike.next().filter(|_| alike.next().is_none()))
}

/// Whether a name that the user gave is a column's. What is in brackets may be left out, but may not differ.
pub(crate) fn is_called(own: &str, asked: &str) -> bool {
    let whole = |name: &str| plain(&name.replace(['(', '['], " "));
    plain(own) == plain(asked)
        && (whole(own) == whole(asked) || [own, asked].iter().any(|it| whole(it) == plain(it)))
}
