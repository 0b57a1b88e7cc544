//! Moving AI `.scen` files: trips across one map, each with its shortest length.

use sunward::Grid;
use sunward::grid::Cell;

use crate::error::quoted;
use crate::lines::Lines;
use crate::number::{Numbers, is_numeric};
use crate::table::{Row, Table, plain};
use crate::{Error, Source};

const COLUMNS: &str = "write bucket, map, width, height, start x, start y, goal x, goal y and length";
/// Each bad row's error is kept, and is far larger than the row.
const MOST_BAD_ROWS: usize = 1_000_000;

/// One row of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// The start, which may be blocked or off the map.
    pub from: Cell,
    /// The goal, likewise.
    pub to: Cell,
    /// The shortest path's cost, according to the file.
    pub length: f64,
    /// The row's line, counting from 1.
    pub line: u64,
}

impl Trip {
    /// Whether a cost is within 0.0051 of the file's length. Published files round to two decimals.
    pub fn matches(&self, cost: f64) -> bool {
        (cost - self.length).abs() <= 0.0051
    }
}

/// Reads a scenario for `grid`. The map that its rows name is ignored. A row that is malformed, or is for a
/// map of another size, is an error in its place in the list.
///
/// # Errors
/// If the file cannot be read, or has no good row, or over a million bad ones.
pub fn read_scenario(source: Source<'_>, grid: &Grid) -> Result<Vec<Result<Trip, Error>>, Error> {
    let mut lines = Lines::open(source)?;
    skip_heading(&mut lines)?;
    let mut table = Table::open(lines, |row| row.len() >= 9 && plain(row.get(0)) == "bucket")?;
    let (mut trips, mut numbers, mut bad_rows) = (Vec::new(), table.numbers(), 0);
    while table.advance()? {
        // Joining two scenarios repeats it.
        if is_version(table.row.get(0)) {
            continue;
        }
        let trip = parse(&table.row, table.lines.number(), grid, &mut numbers);
        bad_rows += usize::from(trip.is_err());
        if bad_rows > MOST_BAD_ROWS {
            return Err(table
                .lines
                .error(format_args!("more rows are bad than the limit of {MOST_BAD_ROWS}; {COLUMNS}")));
        }
        trips.push(trip.map_err(|cause| table.lines.error(cause)));
    }
    numbers.check_marks(table.lines.file())?;
    match trips.first() {
        Some(Err(first)) if trips.iter().all(Result::is_err) => Err(first.clone()),
        None => Err(table.lines.file_error(format_args!("there are no trips; on each line, {COLUMNS}"))),
        _ => Ok(trips),
    }
}

fn is_version(text: &str) -> bool {
    plain(text).strip_prefix("version").is_some_and(|number| number.bytes().all(|it| it.is_ascii_digit()))
}

/// Passes any title, header and `version` line, which would hide the separator of a short file.
fn skip_heading(lines: &mut Lines<'_>) -> Result<(), Error> {
    let numbers = |line: &str| Row::reading_of(line, is_numeric).iter().filter(|it| is_numeric(it)).count();
    let first = || lines.preview().map(String::from_utf8_lossy);
    let version = first().take_while(|line| numbers(line) < 4).position(|line| is_version(&line));
    let title = first().take_while(|line| numbers(line) < 2).count();
    (0..version.map_or(title, |index| index + 1)).try_for_each(|_| lines.advance().map(drop))
}

fn parse(row: &Row, line: u64, grid: &Grid, numbers: &mut Numbers) -> Result<Trip, String> {
    // The numbers are counted from the end, since the map's name may have spaces in it.
    let Some(first @ 2..) = row.len().checked_sub(7) else {
        return Err(format!("this row has {} of a scenario's 9 fields; {COLUMNS}", row.len()));
    };
    let whole = |offset: usize| {
        let field = row.get(first + offset);
        let digits = field.split_once('.').filter(|(_, zeros)| zeros.bytes().all(|digit| digit == b'0'));
        let number = digits.map_or(field, |(digits, _)| digits).parse::<u32>();
        number
            .map_err(|_| format!("{} is not a whole number of cells, zero or more; {COLUMNS}", quoted(field)))
    };
    let (size, from, to) = ((whole(0)?, whole(1)?), (whole(2)?, whole(3)?), (whole(4)?, whole(5)?));
    if size != (grid.width(), grid.height()) {
        return Err(format!(
            "this row is for a map of {} by {}, but the map is {} by {}; is it the right scenario?",
            size.0,
            size.1,
            grid.width(),
            grid.height()
        ));
    }
    let field = row.get(first + 6);
    let length = numbers.float(field, line).filter(|length| length.is_finite());
    Ok(Trip {
        from,
        to,
        length: length.ok_or_else(|| format!("{} is not a length; {COLUMNS}", quoted(field)))?,
        line,
    })
}
