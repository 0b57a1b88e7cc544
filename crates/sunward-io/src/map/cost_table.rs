//! A table with a field for each cell.
//!
//! `Table` does not serve here: a row may begin with `#`, and no header is needed to find the columns.

use std::collections::HashSet;

use sunward::Grid;

use super::cells::{Legend, Symbol, uneven_row};
use super::text::Text;
use super::{MapFile, MapFormat, Zero};
use crate::Error;
use crate::error::quoted;
use crate::number::{Numbers, counts_up};
use crate::table::{DELIMITERS, Row, Separator};

const LEGEND: &str = "write a cost, or #, x or inf for a wall";

fn symbol(field: &str, numbers: &mut Numbers, line: u64) -> Option<Symbol> {
    match (field.parse::<char>(), field) {
        (Ok('∞'), _) => Some(Symbol::Wall),
        (Ok(character), _) => Symbol::of(character),
        (_, field) if field.contains('−') => symbol(&field.replace('−', "-"), numbers, line),
        (_, field) => numbers.float(field, line).map(Symbol::Number),
    }
}

fn is_cell(field: &str) -> bool {
    symbol(field, &mut Numbers::default(), 0).is_some()
}

/// Letters such as `x` and `G` may also name a column.
fn is_sure_cell(field: &str) -> bool {
    is_cell(field) && !field.starts_with(char::is_alphabetic)
}

fn split(line: &str, separator: Separator) -> Row {
    match separator {
        // `Row` would take a wall for the start of a remark.
        Separator::Spaces => {
            Row::of(&Vec::from_iter(line.split_whitespace()).join("\t"), Separator::Byte(b'\t'))
        }
        _ => Row::of(line, separator),
    }
}

/// The fields from the first that is filled.
fn filled(row: &Row) -> impl Iterator<Item = &str> + Clone {
    row.iter().skip_while(|field| field.is_empty())
}

/// The separator that splits the most of the first lines into cells, and how many those are.
fn best_separator(text: &Text<'_>) -> (Separator, usize) {
    let has_cells = |row: &Row| row.iter().filter(|field| is_cell(field)).nth(1).is_some();
    let fit =
        |separator| (separator, text.ahead().map(|line| split(line, separator)).filter(has_cells).count());
    if let Some(declared) = text.lines.dialect.separator {
        return fit(declared);
    }
    // The comma loses a tie, since beside another separator it is a decimal mark. `1, 2, 3` is not spaced.
    let is_listed =
        text.ahead().any(|line| line.contains(", ") && has_cells(&split(line, Separator::Byte(b','))));
    let others = DELIMITERS.into_iter().filter(|&byte| byte != b',').map(Separator::Byte);
    let all = others.chain((!is_listed).then_some(Separator::Spaces)).chain([Separator::Byte(b',')]);
    let best = all.rev().map(fit).max_by_key(|&(_, rows)| rows);
    best.filter(|&(_, rows)| rows > 0).unwrap_or((Separator::Byte(b','), 0))
}

/// Whether typed text is a table and not a maze.
pub(super) fn recognises(text: &Text<'_>) -> bool {
    match best_separator(text) {
        _ if matches!(&*text.lines.extension(), "csv" | "tsv") => true,
        (_, 0) => false,
        (Separator::Byte(_), rows) => rows > 1 || text.ahead().count() <= 2,
        (Separator::Spaces, _) => has_spaced_cells(text),
    }
}

/// Spaces are a maze's floor, unless they stand between all the cells of every row.
fn has_spaced_cells(text: &Text<'_>) -> bool {
    let words = str::split_whitespace;
    let is_row = |line: &&str| words(line).count() > 1 && words(line).all(is_cell);
    let is_title = |line: &&str| !is_row(line) && line.contains(|c: char| Symbol::of(c).is_none());
    let rows: Vec<_> = text.ahead().skip_while(is_title).collect();
    let (numbers, symbols): (Vec<_>, Vec<_>) = rows
        .iter()
        .flat_map(|line| words(line))
        .partition(|word| word.contains(|c: char| c.is_ascii_digit()));
    let is_padded = rows.iter().any(|line| line.trim().contains("  "));
    let has_maze_words = symbols.iter().any(|word| !is_cell(word) && word.contains(['#', '.']));
    (rows.len() > 1 || symbols.is_empty())
        && 2 * rows.iter().copied().filter(is_row).count() > rows.len()
        && !has_maze_words
        && (!is_padded || numbers.len() > symbols.len())
}

/// A `#` and then a word. A lone letter is more likely a mistyped cell after a wall.
fn is_comment(line: &str, separator: Separator) -> bool {
    let Some(words) = line.trim_start().strip_prefix('#').map(str::trim_start) else { return false };
    let is_word = |field: &str| field.chars().count() > 1 && !is_cell(field);
    let row = split(words, separator);
    // `#N/A` from a spreadsheet, with cells after it.
    let is_row = !line.trim_start().starts_with("# ") && row.iter().skip(1).any(is_sure_cell);
    words.starts_with(char::is_alphabetic) && is_word(row.get(0)) && !is_row
}

/// Whether a row above the first cells is a title, or the columns' names.
fn is_heading(row: &Row, width: usize) -> bool {
    let (fields, count) = (filled(row), filled(row).count());
    let cells = fields.clone().filter(|field| is_cell(field)).count();
    // A row of one unknown symbol for walls must not be lost.
    let is_varied = count == 1 || fields.clone().collect::<HashSet<_>>().len() > 1;
    let has_word = fields.clone().any(|field| !is_cell(field) && field.contains(char::is_alphabetic));
    let is_row = row.len() == width && fields.clone().any(is_sure_cell);
    has_word
        && is_varied
        && !is_row
        && (2 * cells < count || (row.len() != width && !fields.take(1).all(is_cell)))
}

/// What stands round the cells.
struct Margins {
    /// How many rows above them are a title or the columns' names.
    top: usize,
    /// How many fields of each row are empty, or its label.
    left: usize,
}

impl Margins {
    /// Works them out from the first rows, or says which row is in doubt and why.
    fn of(rows: &[Row], has_header: Option<bool>) -> Result<Self, (usize, &'static str)> {
        let width = rows.last().map_or(0, Row::len);
        let top = rows.iter().take_while(|row| is_heading(row, width)).count();
        let top = match has_header {
            Some(true) => top.max(1).min(rows.len()),
            Some(false) => 0,
            None => top,
        };
        let indent = |row: &Row| row.len() - filled(row).count();
        let left = rows[top..].iter().map(indent).min().unwrap_or(0);
        // An empty corner, as pandas and R write, shows that the first row and column are labels.
        let has_corner = |row: &Row| row.len() == width && indent(row) == left + 1;
        let labels = || rows[top..].iter().map(|row| row.get(left));
        let names = rows[..top].last().filter(|row| row.len() == width);
        let lacks_corner = rows[..top].last().is_some_and(|row| row.len() + 1 == width);
        match &rows[top..] {
            _ if names.is_some_and(has_corner) => Ok(Self { top, left: left + 1 }),
            [first, _, ..] if has_corner(first) && (0..2).any(|from| counts_up(filled(first), from)) => {
                Ok(Self { top: top + 1, left: left + 1 })
            }
            [first, _, ..]
                if has_header.is_none() && first.len() > left + 2 && counts_up(filled(first), 0) =>
            {
                Err((
                    top,
                    "this row may number the columns; remove it, or if it is cells, write its 1 as 1.0",
                ))
            }
            [_, _, _, ..] if names.is_some() && (0..2).any(|from| counts_up(labels(), from)) => Err((
                top - 1,
                "the first column may number the rows; empty its heading if so, and otherwise remove this line",
            )),
            [_, _, _, ..] if lacks_corner && (0..2).any(|from| counts_up(labels(), from)) => Err((
                top - 1,
                "the first column may number the rows; begin this line with an empty field if so, and otherwise remove it",
            )),
            [_, _, _, ..] if width > left + 1 && counts_up(labels(), 0) => Err((
                top,
                "the first column may number the rows; remove it, or if it is cells, write its 1 as 1.0",
            )),
            _ => Ok(Self { top, left }),
        }
    }
}

pub(super) fn read(mut text: Text<'_>, zero: Option<Zero>) -> Result<MapFile, Error> {
    let (separator, _) = best_separator(&text);
    let row_of =
        |line: &str| Some(split(line, separator)).filter(|row| row.len() > 0 && !is_comment(line, separator));
    let margins =
        Margins::of(&Vec::from_iter(text.ahead().filter_map(row_of)), text.lines.dialect.has_header);
    let (mut legend, mut numbers) = (Legend::new(zero), Numbers::of_table(&text.lines, separator));
    let (mut costs, mut first, mut height, mut seen) = (Vec::new(), None, 0, 0);
    while let Some((number, line)) = text.next()? {
        let Some(row) = row_of(&line) else { continue };
        seen += 1;
        let left = match margins {
            Ok(Margins { top, left }) if seen > top => left,
            Err((index, doubt)) if seen > index => return Err(text.error(number, doubt)),
            _ => continue,
        };
        let cells = row.len().saturating_sub(left);
        let (_, width) = *first.get_or_insert((number, cells));
        Grid::check_size(width as u64, u64::from(height) + 1).map_err(|error| text.error(number, error))?;
        for (x, field) in (0..).zip(row.iter().skip(left).take(width)) {
            let cost = match symbol(field, &mut numbers, number) {
                Some(symbol) => legend.cost(symbol, (x, height)),
                None if field.is_empty() => Err(format!("cell {x},{height} is empty; {LEGEND}").into()),
                None => Err(format!("cell {x},{height} is {}; {LEGEND}", quoted(field)).into()),
            };
            costs.push(cost.map_err(|cause| text.error(number, cause))?);
        }
        if let Some(first) = first.filter(|_| cells != width) {
            return Err(text.error(number, uneven_row(cells, first)));
        }
        height += 1;
    }
    numbers.check_marks(text.lines.file())?;
    let Some((_, width)) = first else {
        return Err(text
            .lines
            .file_error(format_args!("there is no map here; in each field of a table, {LEGEND}")));
    };
    let grid = Grid::from_costs(width as u32, height, |(x, y)| costs[y as usize * width + x as usize]);
    Ok(legend.finish(grid.map_err(|error| text.lines.file_error(error))?, MapFormat::Table))
}
