//! Matrix Market: entry (i, j) of a square matrix is the weight of an edge from node i to node j.

use sunward::graph::{Direction, Edge, Names, NodeId};
use sunward::message;

use crate::edges::{Edges, check_size};
use crate::error::quoted;
use crate::graph_options::SUM_DUPLICATES;
use crate::lines::{Lines, words};
use crate::number::{Numbers, Weight, whole};
use crate::{AnyGraph, Error, GraphOptions};

fn is_banner(line: &[u8]) -> bool {
    words(line)
        .next()
        .is_some_and(|word| memchr::memmem::find(&word.to_ascii_lowercase(), b"%matrixmarket").is_some())
}

pub(crate) fn recognises(lines: &Lines<'_>) -> bool {
    lines.preview().take(20).any(is_banner)
}

struct Banner {
    /// Every cell is listed, column by column, and a zero is no edge.
    dense: bool,
    has_values: bool,
    /// Only one triangle is listed.
    symmetric: bool,
}

fn read_banner(lines: &mut Lines<'_>) -> Result<Banner, Error> {
    while lines.advance()? && !is_banner(lines.line()) {}
    let line = String::from_utf8_lossy(lines.line()).to_lowercase();
    match line.split_whitespace().skip(1).take(5).collect::<Vec<_>>()[..] {
        [_, _, "complex", _] => {
            Err(lines.error("complex entries cannot be weights; save their magnitudes instead"))
        }
        [_, _, _, "skew-symmetric"] => Err(lines.error(
            "a skew-symmetric matrix has negative entries; shortest paths need weights of zero or more",
        )),
        [
            "matrix",
            layout @ ("coordinate" | "array"),
            field @ ("real" | "double" | "integer" | "unsigned-integer" | "pattern"),
            symmetry @ ("general" | "symmetric" | "hermitian"),
        ] => Ok(Banner {
            dense: layout == "array",
            has_values: field != "pattern" || layout == "array",
            symmetric: symmetry != "general",
        }),
        _ => Err(lines.error(format_args!(
            "expected a line like \"%%MatrixMarket matrix coordinate real general\" but found {}",
            quoted(lines.line())
        ))),
    }
}

/// Moves to the next line that is neither blank nor a comment.
fn advance(lines: &mut Lines<'_>) -> Result<bool, Error> {
    while lines.advance()? {
        if words(lines.line()).next().is_some_and(|word| !word.starts_with(b"%")) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The number of nodes, and of lines to come.
fn read_size(lines: &mut Lines<'_>, banner: &Banner) -> Result<(u64, u64), Error> {
    let numbers: Vec<_> =
        if advance(lines)? { words(lines.line()).take(4).map(whole).collect() } else { Vec::new() };
    let (nodes, entries) = match (&numbers[..], banner.dense) {
        (&[Some(rows), Some(columns), ..], _) if rows != columns => {
            return Err(
                lines.error(format_args!("the matrix is {rows} by {columns}, but a graph's must be square"))
            );
        }
        (&[Some(rows), Some(_), Some(entries)], false) => (rows, entries),
        (&[Some(rows), Some(_)], true) if banner.symmetric => {
            (rows, rows.saturating_mul(rows.saturating_add(1)) / 2)
        }
        (&[Some(rows), Some(_)], true) => (rows, rows.saturating_mul(rows)),
        (_, dense) => {
            let expected = if dense { "ROWS COLUMNS" } else { "ROWS COLUMNS ENTRIES" };
            return Err(lines.error(format_args!("expected the size, as {expected}; is the file cut off?")));
        }
    };
    check_size(nodes, entries).map_err(|cause| lines.error(cause))?;
    Ok((nodes, entries))
}

/// A cell that is listed twice is two parallel edges to a graph, but one sum to SciPy.
fn settle_duplicates(
    edges: &mut Edges,
    banner: &Banner,
    options: &GraphOptions,
    lines: &Lines<'_>,
) -> Result<(), Error> {
    let pack = |high: NodeId, low: NodeId| (high.index() as u64) << 32 | low.index() as u64;
    let cell = |&Edge { from, to, .. }: &Edge<u64>| {
        if banner.symmetric { pack(from.max(to), from.min(to)) } else { pack(from, to) }
    };
    match options.sum_duplicates {
        Some(true) => return edges.sum_by(cell, lines.file()),
        Some(false) => return Ok(()),
        None => {}
    }
    // Most files are written in order, by row or by column, which rules duplicates out without a sort.
    let ascends =
        |turn: u32| edges.list.is_sorted_by(|a, b| cell(a).rotate_left(turn) < cell(b).rotate_left(turn));
    if ascends(0) || ascends(32) {
        return Ok(());
    }
    let mut cells = Vec::from_iter(edges.list.iter().map(cell));
    cells.sort_unstable();
    if let Some(&[repeated, _]) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
        let (row, column) = ((repeated >> 32) + 1, u64::from(repeated as u32) + 1);
        let text = message![
            format!("entry ({row}, {column}) is listed more than once, and is read as parallel edges; "),
            "to add such entries up, as SciPy does, use ",
            SUM_DUPLICATES.to("yes")
        ];
        lines.notes.add("duplicate_entries", lines.file(), None, text);
    }
    Ok(())
}

pub(crate) fn read(mut lines: Lines<'_>, options: &GraphOptions) -> Result<AnyGraph, Error> {
    let banner = read_banner(&mut lines)?;
    let ((nodes, entries), size_line) = (read_size(&mut lines, &banner)?, lines.number());
    let (mut edges, mut numbers, mut seen, mut cell) = (Edges::default(), Numbers::default(), 0, [0, 0]);
    while advance(&mut lines)? {
        seen += 1;
        if seen > entries {
            return Err(lines.error(format_args!(
                "there are more entries than the {entries} declared on line {size_line}; correct the count"
            )));
        }
        let index = |text: &[u8]| {
            let index = whole(text).filter(|index| (1..=nodes).contains(index));
            index.map(|index| index - 1).ok_or_else(|| {
                lines.error(format_args!("{} is not a row or column from 1 to {nodes}", quoted(text)))
            })
        };
        let ([from, to], value) =
            match (&words(lines.line()).take(4).collect::<Vec<_>>()[..], banner.dense, banner.has_values) {
                (&[value], true, _) => {
                    let [row, column] = cell;
                    cell = if row + 1 < nodes {
                        [row + 1, column]
                    } else {
                        [if banner.symmetric { column + 1 } else { 0 }, column + 1]
                    };
                    ([row, column], String::from_utf8_lossy(value))
                }
                (&[from, to, value], false, true) => {
                    ([index(from)?, index(to)?], String::from_utf8_lossy(value))
                }
                (&[from, to], false, false) => ([index(from)?, index(to)?], "1".into()),
                (_, dense, has_values) => {
                    let expected = if dense {
                        "one value"
                    } else if has_values {
                        "ROW COLUMN VALUE"
                    } else {
                        "ROW COLUMN"
                    };
                    return Err(lines.error(format_args!(
                        "expected {expected} but found {}; is it cut off?",
                        quoted(lines.line())
                    )));
                }
            };
        if !banner.dense || value.parse() != Ok(0.0) {
            let weight =
                if options.unweighted { Weight::Integer(1) } else { numbers.weight(&value, &lines)? };
            edges.push(from as u32, to as u32, weight, lines.number());
        }
    }
    if seen < entries {
        return Err(lines.error_at(
            size_line,
            format_args!("{entries} entries are declared, but only {seen} follow; is the file cut off?"),
        ));
    }
    numbers.check_marks(lines.file())?;
    if !banner.dense && !options.unweighted {
        settle_duplicates(&mut edges, &banner, options, &lines)?;
    }
    let names = Names::numbered(1, nodes as usize).map_err(|error| lines.file_error(error))?;
    edges.into_graph(
        names,
        if banner.symmetric { Direction::Undirected } else { options.direction() },
        lines.file(),
    )
}
