//! Tables as people save and type them: any usual separator, quotes, comments, blank rows, and perhaps a
//! header with a title above it.

mod layout;
mod row;
mod title;

pub(crate) use layout::comment;
use layout::{Layout, SAMPLE_LINES};
pub(crate) use row::{DELIMITERS, Row, Separator};
pub(crate) use title::names_a_node;

use crate::Error;
use crate::columns::end_columns;
use crate::error::{listed, quoted};
use crate::lines::Lines;
use crate::number::Numbers;
use crate::source::NOT_TEXT;

/// The most lines that one quoted field may span.
const MOST_JOINED_LINES: usize = 100;

pub(crate) struct Table<'a> {
    pub lines: Lines<'a>,
    pub separator: Separator,
    pub header: Option<Row>,
    pub header_line: u64,
    /// The rows above the header, each with its line.
    pub title: Vec<(u64, String)>,
    /// The current row.
    pub row: Row,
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
    pub fn open(mut lines: Lines<'a>, is_header: impl Fn(&Row) -> bool) -> Result<Self, Error> {
        let sample: Vec<String> =
            lines.preview().take(SAMPLE_LINES).map(|line| String::from_utf8_lossy(line).into()).collect();
        let Layout { separator, header } = Layout::of(&sample, is_header);
        for _ in 0..header.as_ref().map_or(0, |(index, _)| index + 1) {
            lines.advance()?;
        }
        if header.is_some() && comment(&String::from_utf8_lossy(lines.line())).is_none() {
            text(&lines)?;
        }
        let header_line = lines.number();
        let above = (1..header_line).zip(sample);
        let title = above.filter(|(_, line)| comment(line).is_none() && !line.trim().is_empty()).collect();
        Ok(Self {
            lines,
            separator,
            header: header.map(|(_, row)| row),
            header_line,
            title,
            row: Row::default(),
        })
    }

    /// The source and target columns, where no flag can choose them.
    pub fn ends(&self) -> Result<Option<(usize, usize)>, Error> {
        self.header.as_ref().map_or(Ok(None), end_columns).map_err(|doubt| {
            self.lines.error_at(self.header_line, format_args!("{doubt}; rename two as source and target"))
        })
    }

    pub fn numbers(&self) -> Numbers {
        Numbers::expecting_decimal_commas(self.separator == Separator::Byte(b';'))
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
            if self.lines.line().trim_ascii_start().first().is_some_and(|first| b"#%".contains(first)) {
                self.check_comment()?;
                continue;
            }
            let line = text(&self.lines)?;
            // Editors turn some tabs into spaces.
            let spaced = self.separator == Separator::Byte(b'\t') && !line.trim().contains('\t');
            let one_column = self.header.as_ref().is_some_and(|header| header.len() == 1);
            let separator = if spaced && !one_column { Separator::Spaces } else { self.separator };
            if !self.row.split(line, separator) {
                join_quoted_lines(&mut self.row, &mut self.lines, self.separator)?;
            }
            // Joining two exports repeats the header.
            let repeats_header = self.header.as_ref().is_some_and(|header| header.iter().eq(self.row.iter()));
            if self.row.len() > 0 && !repeats_header {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// In a spreadsheet's export, `#12,depot,3` may well be data.
    fn check_comment(&self) -> Result<(), Error> {
        let line = String::from_utf8_lossy(self.lines.line());
        if self.separator != Separator::Spaces
            && comment(&line).is_some_and(|remark| remark.starts_with(char::is_alphanumeric))
            && Row::of(&line, self.separator).len() == self.header.as_ref().unwrap_or(&self.row).len()
        {
            let remedy = "put a name in double quotes, or a space after the comment mark";
            return Err(self
                .lines
                .error(format_args!("{} may be a comment or a row; {remedy}", quoted(&*line))));
        }
        Ok(())
    }

    /// The column that `choice` names, or numbers from 1.
    pub fn column(&self, choice: &str) -> Result<usize, Error> {
        let header = self.header.as_ref();
        let named = header.and_then(|header| {
            header.iter().position(|name| name == choice).or_else(|| find_column(header, &[&plain(choice)]))
        });
        let width = header.unwrap_or(&self.row).len();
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
        joined.push('\n');
        joined.push_str(text(lines)?);
        if row.split(&joined, separator) {
            return Ok(());
        }
    }
    Err(lines.error_at(first, "a double quote is never closed; close it, or double it inside a quoted name"))
}

pub(crate) fn text<'a>(lines: &'a Lines<'_>) -> Result<&'a str, Error> {
    let text = str::from_utf8(lines.line()).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| lines.error(NOT_TEXT))
}
