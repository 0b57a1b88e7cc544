//! Boards as people type them.

use std::str::FromStr;

use super::{Board, MAX_CELLS};
use crate::Error;

/// Boards whose tiles all have one digit may be typed without separators.
const MOST_UNSEPARATED: usize = 10;

impl Board {
    /// Reads a board such as `283104765`, `283/1_4/765`, `2 8 3, 1 x 4, 7 6 5`, `[[1, 2], [3, 0]]` or rows
    /// on lines of their own. The blank is `0`, `_`, `x`, `b`, `.`, `*` or `-`. A line with the size may come first,
    /// and comments and ruled lines are skipped.
    ///
    /// `size` is the width and height. Without it they are those of the rows, or else of a square.
    ///
    /// # Errors
    /// [`Error::Invalid`], which names what is wrong.
    pub fn parse(text: &str, size: Option<(usize, usize)>) -> Result<Self, Error> {
        let lines = text.split(['\n', '\r']).filter_map(content);
        let lines = Vec::from_iter(lines.take(4 * MAX_CELLS));
        let whole = Self::parse_rows(&lines.join("\n"), size);
        match lines.split_first().filter(|(_, rest)| whole.is_err() && !rest.is_empty()) {
            Some((first, rest)) => Self::parse_sized(first, &rest.join("\n"), size).unwrap_or(whole),
            None => whole,
        }
    }

    /// The board in `rest`, if `first` gives its side, or its rows and columns.
    fn parse_sized(first: &str, rest: &str, size: Option<(usize, usize)>) -> Option<Result<Self, Error>> {
        let sides =
            first.split([' ', '\t', ',', 'x']).filter(|word| !word.is_empty()).map(|word| word.parse().ok());
        let (height, width): (usize, usize) = match sides.take(3).collect::<Option<Vec<_>>>()?[..] {
            [side] => (side, side),
            [height, width] => (height, width),
            _ => return None,
        };
        let rows = rows_of(rest).ok().filter(|_| width.min(height) > 1)?;
        // Rows that are laid out show which of the two numbers is which.
        let stated =
            if (rows[0].len(), rows.len()) == (height, width) { (height, width) } else { (width, height) };
        (Some(rows.concat().len()) == width.checked_mul(height)).then(|| match size {
            Some((width, height)) if (width, height) != stated => invalid(format!(
                "the first line makes a {}x{} board, not {width}x{height}",
                stated.0, stated.1
            )),
            _ => Self::parse_rows(rest, Some(stated)),
        })
    }

    fn parse_rows(text: &str, size: Option<(usize, usize)>) -> Result<Self, Error> {
        let rows = rows_of(text)?;
        let tiles = rows.concat().into_iter().map(tile).collect::<Result<Vec<u8>, _>>()?;
        let side = tiles.len().isqrt();
        let by_rows = (rows[0].len(), rows.len());
        let (width, height) = match size {
            // A column is rarely meant: slashes or line ends may just as well separate single tiles.
            Some(size) if by_rows.0 == 1 || by_rows.1 == 1 || size == by_rows => size,
            Some((width, height)) => {
                return invalid(format!(
                    "the rows make a {}x{} board, not {width}x{height}",
                    by_rows.0, by_rows.1
                ));
            }
            None if by_rows.0 > 1 && by_rows.1 > 1 => by_rows,
            None if side * side == tiles.len() => (side, side),
            None => return invalid(not_square(&tiles)),
        };
        Self::new(width, height, &tiles)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, None)
    }
}

fn invalid<T>(message: String) -> Result<T, Error> {
    Err(Error::Invalid(message))
}

/// A line without its comment, unless nothing is left or it is a rule such as `+---+---+`.
fn content(line: &str) -> Option<&str> {
    let line = line.split('#').next()?.trim();
    let is_rule = line.len() > 2 && line.chars().all(|c| "+-=".contains(c));
    let is_comment =
        line.strip_prefix("//").is_some_and(|rest| rest.contains(|c: char| c.is_alphabetic() && c != 'x'));
    (!line.is_empty() && !is_rule && !is_comment).then_some(line)
}

/// At least one row, all of one length, each as the text of its tiles.
fn rows_of(text: &str) -> Result<Vec<Vec<&str>>, Error> {
    let is_gap = |c: char| c.is_whitespace() || ",|[({\"'\u{feff}".contains(c);
    let words = |row| str::split(row, is_gap).filter(|word| !word.is_empty());
    let count =
        text.split(|c| is_gap(c) || ends_row(c)).filter(|word| !word.is_empty()).take(MAX_CELLS + 1).count();
    if !(1..=MAX_CELLS).contains(&count) {
        let fault = if count == 0 { "no tiles".to_owned() } else { format!("more than {MAX_CELLS} tiles") };
        return invalid(format!("the board has {fault}; type one like \"283 104 765\""));
    }
    let split_at = |ends: fn(char) -> bool| -> Vec<Vec<&str>> {
        text.split(ends).map(|row| words(row).collect::<Vec<_>>()).filter(|row| !row.is_empty()).collect()
    };
    let mut rows = split_at(ends_row);
    if rows.len() == 1 {
        // `1 2 3, 4 5 0` has its rows between the commas.
        let by_commas = split_at(|c| ends_row(c) || c == ',' || c == '|');
        if by_commas.iter().all(|row| row.len() == by_commas[0].len()) {
            rows = by_commas;
        }
    }

    let all = rows.concat();
    let characters: usize = all.iter().map(|word| word.len()).sum();
    let zero_padded = all.len() > 2 && all.iter().all(|word| word.starts_with('0'));
    if characters <= MOST_UNSEPARATED
        && !zero_padded
        && all.iter().all(|word| word.len() > 1 && word.is_ascii())
    {
        rows = all.iter().map(|word| (0..word.len()).map(|index| &word[index..=index]).collect()).collect();
    }
    match rows.iter().position(|row| row.len() != rows[0].len()) {
        Some(odd) => {
            invalid(format!("row {} has {} tiles, but row 1 has {}", odd + 1, rows[odd].len(), rows[0].len()))
        }
        None => Ok(rows),
    }
}

fn ends_row(c: char) -> bool {
    "\n\r/;])}".contains(c)
}

fn tile(word: &str) -> Result<u8, Error> {
    if ["x", "X", "b", "B", ".", "*", "-"].contains(&word) || word.bytes().all(|byte| byte == b'_') {
        return Ok(0);
    }
    word.parse().or_else(|_| {
        let shown: String = word.chars().take(40).collect();
        invalid(format!(
            "{shown:?} is not a tile; write numbers, with 0, _ or x for the blank, and separate them if there are \
             more than {MOST_UNSEPARATED}"
        ))
    })
}

/// Explains a count of tiles that is no square, naming the tile that would make it one.
fn not_square(tiles: &[u8]) -> String {
    let count = tiles.len();
    let is_square = |count: usize| count.isqrt().pow(2) == count;
    let missing = (0..=count as u8).find(|tile| !tiles.contains(tile)).filter(|_| is_square(count + 1));
    let repeated = tiles.iter().enumerate().find(|&(cell, tile)| tiles[..cell].contains(tile));
    let guess = match (missing, repeated) {
        (_, Some((_, 0))) => "the blank is repeated; ".to_owned(),
        (_, Some((_, tile))) => format!("tile {tile} is repeated; "),
        (Some(0), _) => "the blank is missing; ".to_owned(),
        (Some(tile), _) => format!("tile {tile} may be missing; "),
        _ => String::new(),
    };
    format!("{guess}{count} cells make no square, so separate the rows with / or give the size")
}
