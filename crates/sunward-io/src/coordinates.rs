//! Where a graph's nodes are: DIMACS `.co`, or a table.

use sunward::graph::{Coordinates, Names, Surface};

use crate::columns::{NODE_NAMES, position_columns};
use crate::error::quoted;
use crate::lines::{Lines, words};
use crate::number::{Numbers, is_numeric};
use crate::table::{Row, Table, find_column, text};
use crate::{Error, Source, spellings};

/// Positions as they are read, each with its line.
struct Placing<'a> {
    names: &'a Names,
    positions: Vec<Option<([f64; 2], u64)>>,
    numbers: Numbers,
}

/// Reads the positions of the nodes in `names`, and ignores other rows.
///
/// Columns called `lon` and `lat` are degrees. So are `x` and `y` if `degrees` is set.
///
/// # Errors
/// With the line, if a position is malformed, out of range or contradicted, or if no row names a node.
pub fn read_coordinates(source: Source<'_>, names: &Names, degrees: bool) -> Result<Coordinates, Error> {
    let lines = Lines::open(source)?;
    let file = lines.file().to_owned();
    let mut placing = Placing { names, positions: vec![None; names.len()], numbers: Numbers::default() };
    let is_vertex = |line: &[u8]| {
        let fields: Vec<_> = words(line).take(5).map(String::from_utf8_lossy).collect();
        matches!(&fields[..], [mark, rest @ ..] if mark.eq_ignore_ascii_case("v") && rest.len() == 3 && rest.iter().all(|it| is_numeric(it)))
    };
    let in_degrees = if lines.preview().any(is_vertex) {
        placing.read_dimacs(lines)?
    } else {
        placing.read_table(lines, degrees)?
    };
    placing.numbers.check_marks(&file)?;

    let surface = if in_degrees || degrees { Surface::Earth } else { Surface::Plane };
    for &(position, line) in placing.positions.iter().flatten() {
        surface.check(position).map_err(|error| {
            Error::new(&file, Some(line), format_args!("{error}; are the columns swapped?"))
        })?;
    }
    if placing.positions.iter().all(Option::is_none) {
        let example = names.iter().next().unwrap_or_default();
        return Err(Error::new(
            &file,
            None,
            format_args!("no row names a node of the graph, such as {}", quoted(&*example)),
        ));
    }
    let positions = placing.positions.into_iter().map(|entry| entry.map(|(position, _)| position));
    Coordinates::new(surface, positions).map_err(|error| Error::new(&file, None, error))
}

impl Placing<'_> {
    fn place(&mut self, name: &str, position: [&str; 2], lines: &Lines<'_>) -> Result<(), Error> {
        let Some(node) = spellings::find(self.names, name).filter(|_| position != ["", ""]) else {
            return Ok(());
        };
        match (&mut self.positions[node.index()], self.numbers.position(position, lines)?) {
            (Some((earlier, line)), position) if *earlier != position => {
                Err(lines
                    .error(format_args!("{} has another position on line {line}; remove one", quoted(name))))
            }
            (entry, position) => {
                *entry = Some((position, lines.number()));
                Ok(())
            }
        }
    }

    /// Returns whether the positions are degrees.
    fn read_dimacs(&mut self, mut lines: Lines<'_>) -> Result<bool, Error> {
        let (mut declared, mut seen) = (None, 0);
        while lines.advance()? {
            match text(&lines)?.split_whitespace().take(6).collect::<Vec<_>>()[..] {
                ["v" | "V", name, x, y] => {
                    self.place(name, [x, y], &lines)?;
                    seen += 1;
                }
                ["p" | "P", .., count] => {
                    declared = count.parse::<u64>().ok().map(|count| (count, lines.number()))
                }
                [] | ["c" | "C", ..] => {}
                [mark, ..] if seen == 0 && !mark.eq_ignore_ascii_case("v") => {}
                _ => {
                    return Err(lines.error(format_args!(
                        "expected \"v NODE X Y\" but found {}; is it cut off?",
                        quoted(lines.line())
                    )));
                }
            }
        }
        if let Some((count, line)) = declared.filter(|&(count, _)| count != seen) {
            return Err(lines.error_at(
                line,
                format_args!("{count} nodes are declared, but {seen} follow; is the file cut off?"),
            ));
        }
        // The challenge's road maps are in millionths of a degree. Projected metres stay below 10 million.
        let largest = |axis: usize| {
            self.positions.iter().flatten().map(|(position, _)| position[axis].abs()).fold(0.0, f64::max)
        };
        let in_degrees = largest(0) <= 180e6 && largest(1) <= 90e6 && largest(0).max(largest(1)) > 10e6;
        for (position, _) in self.positions.iter_mut().flatten().filter(|_| in_degrees) {
            *position = position.map(|millionths| millionths / 1e6);
        }
        Ok(in_degrees)
    }

    /// Returns whether the positions are degrees.
    fn read_table(&mut self, lines: Lines<'_>, degrees: bool) -> Result<bool, Error> {
        let mut table = Table::of_nodes(lines, Some(self.names), |row| position_columns(row).is_some())?;
        table.check_title(|line| {
            let is_node = |name: &str| spellings::find(self.names, name).is_some();
            let row = Row::reading_of(line, is_node);
            row.iter().any(is_node) && row.iter().filter(|field| is_numeric(field)).count() >= 2
        })?;
        let ([x, y], surface) =
            table.header.as_ref().and_then(position_columns).unwrap_or(([1, 2], Surface::Plane));
        let name = self.name_column(&table, [x, y]);
        self.numbers = table.numbers();
        if degrees || surface == Surface::Earth {
            self.numbers.expect_degrees();
        }
        while table.advance()? {
            let width = table.header.as_ref().map_or(3, |header| header.len());
            if table.row.len() > width || (table.header.is_none() && table.row.len() < width) {
                return Err(table.lines.error(format_args!(
                    "{} has {} fields where {width} were expected; write NODE X Y, or head the columns id, lat and lon, and put a \
                     value that holds the separator in double quotes",
                    quoted(table.lines.line()),
                    table.row.len()
                )));
            }
            self.place(table.row.get(name), [table.row.get(x), table.row.get(y)], &table.lines)?;
        }
        Ok(surface == Surface::Earth)
    }

    /// A table may have both an id and a name, and the graph may use either.
    fn name_column(&self, table: &Table<'_>, position: [usize; 2]) -> usize {
        let Some(header) = &table.header else { return 0 };
        let (sample, usual) = (table.sample(), find_column(header, NODE_NAMES));
        let fit = |&column: &usize| {
            let known =
                sample.iter().filter(|row| spellings::find(self.names, row.get(column)).is_some()).count();
            let is_usual = NODE_NAMES.contains(&crate::table::plain(header.get(column)).as_str());
            (is_usual && known > 0, known, Some(column) == usual)
        };
        (0..header.len()).rev().filter(|column| !position.contains(column)).max_by_key(fit).unwrap_or(0)
    }
}
