//! A maze typed as text, with a character for each cell.

use sunward::Grid;

use super::cells::{Legend, Symbol, uneven_row};
use super::text::Text;
use super::{MapFile, MapFormat, Zero};
use crate::Error;

const LEGEND: &str = "write # for a wall, . or a space for floor, S, G, or a digit for a cost";

/// A row's line and its symbols, which are all ASCII. A blank row has none but spaces.
type Row = (u64, Vec<u8>);

/// Whether a line has a word in it, as a title does and a row with a slip in it does not.
fn is_prose(line: &str) -> bool {
    line.split(|c: char| !c.is_alphabetic()).any(|word| {
        let mut foreign = word.chars().filter(|&c| Symbol::of(c).is_none());
        word.len() >= 3 && foreign.next().is_some_and(|first| foreign.any(|other| other != first))
    })
}

/// Whether these first lines are a maze, and could not be comments and edges such as `1 2 0.5`.
pub(super) fn is_no_edge_list(lines: &[String]) -> bool {
    let is_comment = |line: &&String| line.trim_start().starts_with('#');
    let is_edge = |line: &String| {
        let is_name = |word: &&str| word.contains(char::is_alphanumeric) && !word.contains('#');
        line.split_whitespace().take(2).filter(is_name).count() == 2
    };
    let rows = lines.iter().skip_while(|line| is_prose(line));
    let is_walled = |line: &String| line.trim_end().ends_with('#');
    let mut data = rows.clone().filter(|line| !is_comment(line)).peekable();
    // Where every line could be a comment, it takes a way through the walls to make a maze.
    let is_drawn = match data.peek() {
        Some(_) => !data.any(is_edge),
        None => rows.clone().any(is_walled) && rows.clone().any(|line| line.trim().contains(|c| c != '#')),
    };
    is_drawn && rows.flat_map(|line| line.trim().chars()).all(|c| Symbol::of(c).is_some())
}

pub(super) fn read(mut text: Text<'_>, zero: Option<Zero>) -> Result<MapFile, Error> {
    let rows = read_rows(&mut text)?;
    let rows = squared(rows).map_err(|(line, cause)| text.error(line, cause))?;
    let Some(width) = rows.first().map(|(_, row)| row.len()) else {
        return Err(text.lines.file_error(format_args!("there is no map here; in a maze, {LEGEND}")));
    };
    let (mut legend, mut fault) = (Legend::new(zero), None);
    let grid = Grid::from_costs(width as u32, rows.len() as u32, |cell @ (x, y)| {
        let (line, row) = &rows[y as usize];
        let symbol = Symbol::of(row[x as usize].into()).unwrap_or(Symbol::Wall);
        // NaN ends the grid's building.
        legend.cost(symbol, cell).map_err(|cause| fault = Some(text.error(*line, cause))).unwrap_or(f64::NAN)
    });
    let grid = grid.map_err(|error| fault.unwrap_or_else(|| text.lines.file_error(error)))?;
    Ok(legend.finish(grid, MapFormat::Maze))
}

fn is_blank(row: &[u8]) -> bool {
    row.trim_ascii().is_empty()
}

/// The rows from the first filled one to the last.
fn read_rows(text: &mut Text<'_>) -> Result<Vec<Row>, Error> {
    let (mut rows, mut widest) = (Vec::<Row>::new(), 1);
    while let Some((number, line)) = text.next()? {
        // A row with unknown symbols in it must not pass for a title.
        let is_like_next =
            || text.ahead().next().is_some_and(|next| next.chars().count() == line.chars().count());
        let is_title = || is_prose(&line) && !(line.matches(['#', '.']).count() > 1 && is_like_next());
        if rows.is_empty() && (line.trim().is_empty() || is_title()) {
            continue;
        }
        let line = line.trim_end_matches(['\t', '\u{1a}']);
        if let Some((column, other)) = (1..).zip(line.chars()).find(|&(_, c)| Symbol::of(c).is_none()) {
            return Err(text.error(number, format_args!("{other:?} in column {column} is no cell; {LEGEND}")));
        }
        let row = line.replace('\u{a0}', " ").into_bytes();
        widest = widest.max(row.len());
        Grid::check_size(widest as u64, rows.len() as u64 + 1).map_err(|error| text.error(number, error))?;
        rows.push((number, row));
    }
    while rows.pop_if(|(_, row)| is_blank(row)).is_some() {}
    Ok(rows)
}

/// Cuts off the margins that all rows share, and sees that what is left is a rectangle.
fn squared(mut rows: Vec<Row>) -> Result<Vec<Row>, (u64, String)> {
    let filled = || rows.iter().filter(|(_, row)| !is_blank(row));
    let left = filled().map(|(_, row)| row.len() - row.trim_ascii_start().len()).min().unwrap_or(0);
    let ends = filled().map(|(line, row)| (*line, row.trim_ascii_end().len()));
    let (longest_line, right) = ends.rev().max_by_key(|&(_, end)| end).unwrap_or_default();
    // Only a maze with spaces for floor, and no wall round it, could mean anything by a blank line.
    let blank_may_be_floor = filled().any(|(_, row)| row.iter().take(right).skip(left).any(|&c| c == b' '))
        && !filled().all(|(_, row)| row[left] == b'#');
    rows.retain(|(_, row)| blank_may_be_floor || !is_blank(row));
    for (line, row) in &mut rows {
        if is_blank(row) && row.len() < right {
            return Err((
                *line,
                "this blank line may be a row of floor; fill it with dots, or remove it".into(),
            ));
        }
        if row.len() < right {
            let uneven = uneven_row(row.len() - left, (longest_line, right - left));
            return Err((*line, format!("{uneven}, with . for floor at the end of a row")));
        }
        row.truncate(right);
        row.drain(..left);
    }
    Ok(rows)
}
