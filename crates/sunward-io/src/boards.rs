//! Sliding-puzzle boards.

use std::ops::Range;

use sunward::puzzle::{Board, MAX_CELLS};
use sunward::{Setting, message};

use crate::lines::Lines;
use crate::table::{Table, find_column, text};
use crate::{Error, Source};

/// Far more than any board takes.
const LONGEST: usize = 1 << 16;

type Size = Option<(usize, usize)>;

/// Reads one board, which may span lines; see [`Board::parse`].
///
/// # Errors
/// With the cause, if the text is not a board.
pub fn read_board(source: Source<'_>, size: Option<(usize, usize)>) -> Result<Board, Error> {
    let (mut lines, mut whole) = (Lines::open(source)?, String::new());
    while lines.advance()? {
        whole.extend([without_comment(text(&lines)?), "\n"]);
        if whole.len() > LONGEST {
            return Err(lines
                .error(message!["this is too long for one board; read many with ", Setting::new("boards")]));
        }
    }
    Board::parse(&whole, size).map_err(|error| lines.file_error(error))
}

fn without_comment(line: &str) -> &str {
    if line.trim_start().starts_with("//") { "" } else { line.split('#').next().unwrap_or_default() }
}

/// Whether the first board spans lines.
fn has_blocks(lines: &Lines<'_>, size: Size) -> bool {
    let first = Vec::from_iter(lines.preview().take(4 * MAX_CELLS).map(String::from_utf8_lossy));
    let mut block = Block::default();
    let text = first.iter().map(|line| &**line).chain([""]).find_map(|line| block.add(line));
    text.is_some_and(|text| {
        Board::parse(&text, size).is_ok() && text.lines().any(|line| Board::parse(line, size).is_err())
    })
}

/// The lines of one board so far.
#[derive(Default)]
struct Block(String);

impl Block {
    /// Returns the board's text at the blank line that ends it. One may follow a size alone.
    fn add(&mut self, line: &str) -> Option<String> {
        if !without_comment(line).trim().is_empty() {
            self.0.extend([without_comment(line), "\n"]);
        }
        let is_size = self.0.trim().len() <= 5
            && self.0.split_whitespace().all(|word| word.len() <= 2)
            && self.0.lines().count() <= 1;
        (line.trim().is_empty() && !is_size).then(|| std::mem::take(&mut self.0))
    }
}

/// Boards that span lines, with blank lines between them.
fn read_blocks(mut lines: Lines<'_>, mut size: Size) -> Result<Vec<Board>, Error> {
    let (mut boards, mut block, mut first_line) = (Vec::new(), Block::default(), 0);
    loop {
        let has_more = lines.advance()?;
        if block.0.is_empty() {
            first_line = lines.number();
        }
        let whole = if has_more {
            block.add(text(&lines)?)
        } else {
            Some(std::mem::take(&mut block.0)).filter(|it| !it.is_empty())
        };
        if let Some(whole) = whole {
            let board = Board::parse(&whole, size).map_err(|error| lines.error_at(first_line, error))?;
            size = Some((board.width(), board.height()));
            boards.push(board);
        }
        if block.0.len() > LONGEST {
            return Err(lines.error("this is too long for one board; put a blank line between boards"));
        }
        if !has_more {
            return Ok(boards);
        }
    }
}

fn numbers(line: &str) -> Vec<&str> {
    let words = without_comment(line).split(|c: char| c.is_whitespace() || ",;:|()[]".contains(c));
    words.filter(|word| !word.is_empty()).take(2 * MAX_CELLS).collect()
}

/// Which of each row's numbers are the tiles, if rows have others too: Korf's have their own number in front, and
/// figures such as the optimal length behind.
fn tiles_among_numbers(table: &Table<'_>, size: Size) -> Option<Range<usize>> {
    let sample = std::iter::once(table.lines.line()).chain(table.lines.preview().take(100));
    let sample = Vec::from_iter(sample.map(String::from_utf8_lossy));
    let rows = Vec::from_iter(sample.iter().map(|line| numbers(line)).filter(|row| !row.is_empty()));
    let width = rows.first()?.len();
    let cells = size.map_or(width.isqrt().pow(2), |(width, height)| width.saturating_mul(height));
    let fit = |tiles: &Range<usize>| {
        let is_board = |row: &&Vec<&str>| {
            row.get(tiles.clone()).is_some_and(|it| Board::parse(&it.join(" "), size).is_ok())
        };
        rows.iter().filter(is_board).count()
    };
    let readings = (0..2).filter(|_| (4..width).contains(&cells)).map(|start| start..start + cells);
    readings.max_by_key(fit).filter(|tiles| 2 * fit(tiles) > rows.len())
}

/// Reads boards of one size: one a line, perhaps among other numbers; a row a line, with blank lines between boards;
/// or from a table's `tiles` column.
///
/// # Errors
/// With the line and the cause, if a row is not a board of `size`, or of the first board's size.
pub fn read_boards(source: Source<'_>, mut size: Option<(usize, usize)>) -> Result<Vec<Board>, Error> {
    let column_in = |header: &_| find_column(header, &["tiles", "board"]);
    let lines = Lines::open(source)?;
    if has_blocks(&lines, size) {
        return read_blocks(lines, size);
    }
    let mut table = Table::open(lines, |row| column_in(row).is_some())?;
    let column = table
        .header
        .as_ref()
        .filter(|header| header.len() > 1)
        .and_then(|header| Some((column_in(header)?, header.len())));
    let (mut boards, mut among) = (Vec::new(), None);
    while table.advance()? {
        let typed = match column {
            Some((_, width)) if table.row.len() > width => {
                return Err(table
                    .lines
                    .error("the row has more fields than the header; put the tiles in double quotes"));
            }
            Some((column, _)) => table.row.get(column),
            None => without_comment(text(&table.lines)?),
        };
        if column.is_none() && typed.trim().is_empty() {
            continue;
        }
        if boards.is_empty() && column.is_none() && Board::parse(typed, size).is_err() {
            among = tiles_among_numbers(&table, size);
        }
        let picked = among.clone().and_then(|tiles| {
            let note = format!("the tiles are numbers {} to {} of each row; if the goal has the blank first, as Korf's has, give it with ", tiles.start + 1, tiles.end);
            table.lines.notes.add("tiles_among_numbers", table.lines.file(), None, message![note, Setting::new("goal")]);
            numbers(typed).get(tiles).map(|tiles| tiles.join(" "))
        });
        let board = Board::parse(picked.as_deref().unwrap_or(typed), size).map_err(|error| {
            match table.lines.error(error) {
                error if boards.is_empty() && table.header.is_none() => {
                    error.and("each line is one whole board, unless a header has a \"tiles\" column")
                }
                error => error,
            }
        })?;
        size = Some((board.width(), board.height()));
        boards.push(board);
    }
    Ok(boards)
}
