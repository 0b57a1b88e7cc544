//! Sliding-puzzle boards.

use sunward::puzzle::Board;

use crate::lines::Lines;
use crate::table::{Table, find_column, text};
use crate::{Error, Source};

/// Reads one board, which may span lines; see [`Board::parse`].
///
/// # Errors
/// With the cause, if the text is not a board.
pub fn read_board(source: Source<'_>, size: Option<(usize, usize)>) -> Result<Board, Error> {
    /// Far more than any board takes.
    const LONGEST: usize = 1 << 16;
    let (mut lines, mut whole) = (Lines::open(source)?, String::new());
    while lines.advance()? {
        whole.extend([text(&lines)?.split('#').next().unwrap_or_default(), "\n"]);
        if whole.len() > LONGEST {
            return Err(lines.error("this is too long for one board; read many with --boards"));
        }
    }
    Board::parse(&whole, size).map_err(|error| lines.file_error(error))
}

/// Reads boards of one size: one a line, or from a table's `tiles` column.
///
/// # Errors
/// With the line and the cause, if a row is not a board of `size`, or of the first board's size.
pub fn read_boards(source: Source<'_>, mut size: Option<(usize, usize)>) -> Result<Vec<Board>, Error> {
    let column_in = |header: &_| find_column(header, &["tiles", "board"]);
    let mut table = Table::open(Lines::open(source)?, |row| column_in(row).is_some())?;
    let column = table
        .header
        .as_ref()
        .filter(|header| header.len() > 1)
        .and_then(|header| Some((column_in(header)?, header.len())));
    let mut boards = Vec::new();
    while table.advance()? {
        let typed = match column {
            Some((_, width)) if table.row.len() > width => {
                return Err(table
                    .lines
                    .error("the row has more fields than the header; put the tiles in double quotes"));
            }
            Some((column, _)) => table.row.get(column),
            None => text(&table.lines)?.split('#').next().unwrap_or_default(),
        };
        let board = Board::parse(typed, size).map_err(|error| match table.lines.error(error) {
            error if boards.is_empty() && table.header.is_none() => {
                error.and("each line is one whole board, unless a header has a \"tiles\" column")
            }
            error => error,
        })?;
        size = Some((board.width(), board.height()));
        boards.push(board);
    }
    Ok(boards)
}
