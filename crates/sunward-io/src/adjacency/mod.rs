//! Adjacency matrices: the cell in row i and column j is the weight of an edge from node i to node j.

mod layout;

use std::collections::HashSet;

use layout::{HEAD_ROWS, Layout, is_comment};
use sunward::graph::{Direction, Names};
use sunward::message;

use crate::columns::has_ends;
use crate::corner::note_numeric_names;
use crate::edges::Edges;
use crate::error::quoted;
use crate::graph_options::ZERO_EDGES;
use crate::graph_options::{ADJACENCY, SOURCE, TARGET};
use crate::lines::Lines;
use crate::number::{Numbers, Weight};
use crate::spellings::{self, unescaped};
use crate::table::{Row, Separator, join_quoted_lines, text};
use crate::{Error, GraphFile, GraphFormat, GraphOptions, edge_table};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    /// Empty, or a dash.
    Blank,
    Infinite,
    Zero,
    /// Anything else, valid or not.
    Weight,
}

impl Cell {
    fn of(field: &str) -> Self {
        match field {
            "" | "-" | "–" | "—" => Self::Blank,
            "0" => Self::Zero,
            _ if ["inf", "infinity", "∞"].iter().any(|word| field.eq_ignore_ascii_case(word)) => {
                Self::Infinite
            }
            _ if field.starts_with(['0', '-', '.']) && field.replace(',', ".").parse() == Ok(0.0) => {
                Self::Zero
            }
            _ => Self::Weight,
        }
    }
}

/// The layout, if the table is a matrix. One that also reads as an edge list is left to be one, with a note.
pub(crate) fn recognise(lines: &mut Lines<'_>, options: &GraphOptions) -> Result<Option<Layout>, Error> {
    if options.source.is_some() || options.target.is_some() || options.weight.is_some() {
        let cause = message!["an adjacency matrix has no columns to choose; leave out those or ", ADJACENCY];
        return if options.adjacency { Err(lines.file_error(cause)) } else { Ok(None) };
    }
    lines.buffer_lines(HEAD_ROWS)?;
    let layout = Layout::of(lines, options.adjacency);
    if options.adjacency {
        let cause = message![
            "there is no matrix here; write a row and a column for each node, with the same names for both, or \
             leave out ",
            ADJACENCY
        ];
        return layout.map(Some).ok_or_else(|| lines.file_error(cause));
    }
    let Some(layout) = layout else { return Ok(None) };
    if !reads_as_edges(&layout, lines, options) {
        return Ok(Some(layout));
    }
    if layout.has_empty_diagonal {
        let text = message![
            "this square table is read as a list of edges; if it is an adjacency matrix, use ",
            ADJACENCY,
            ", and if not, confirm its columns with ",
            SOURCE,
            " and ",
            TARGET
        ];
        lines.note("square_table", layout.first_line, text);
    }
    Ok(None)
}

fn reads_as_edges(layout: &Layout, lines: &Lines<'_>, options: &GraphOptions) -> bool {
    let names_ends = |columns: &Names| {
        has_ends(&Row::of(&Vec::from_iter(columns.iter()).join("\t"), Separator::Byte(b'\t')))
    };
    let may_be_edges =
        if layout.columns.as_ref().is_some_and(names_ends) { !layout.has_labels } else { layout.width <= 3 };
    may_be_edges && edge_table::read(lines.copy_of_buffer(), options).is_ok()
}

pub(crate) fn read(mut lines: Lines<'_>, layout: Layout, options: &GraphOptions) -> Result<GraphFile, Error> {
    let mut matrix = Matrix {
        edges: Edges::default(),
        numbers: Numbers::of_table(&lines, layout.separator),
        zero_is_edge: options.zero_edges.unwrap_or(layout.has_infinity),
        first_zero: None,
        unweighted: options.unweighted,
    };
    let (mut row, mut labels, mut rows) = (Row::default(), Names::new(), 0);
    let left = usize::from(layout.has_labels);
    // The most cells that a row fills, and the fewest that one has, each with its line.
    let (mut longest, mut shortest) = ((0, 0), (usize::MAX, 0));
    while lines.advance()? {
        if lines.number() < layout.first_line {
            continue;
        }
        let line = text(&lines)?;
        let is_closed = row.split(line, layout.separator);
        let is_header = lines.number() == layout.first_line && layout.columns.is_some();
        if is_comment(line, &row) {
            continue;
        }
        if !is_closed {
            join_quoted_lines(&mut row, &mut lines, layout.separator)?;
        }
        if is_header || row.len() == 0 {
            continue;
        }
        let from = if layout.has_labels { node_of(row.get(0), &mut labels, &layout, &lines)? } else { rows };
        matrix.push_row(from, row.iter().skip(left), &lines)?;
        longest = longest.max((row.len() - left, lines.number()));
        shortest = shortest.min((row.written_len() - left, lines.number()));
        rows += 1;
    }
    let size = layout.columns.as_ref().map_or(rows, Names::len);
    let remedy = "a matrix has a row and a column for each node";
    if rows != size {
        return Err(lines.file_error(format_args!("there are {size} columns but {rows} rows; {remedy}")));
    }
    if let Some((cells, line)) = [(longest, longest.0 > size), (shortest, shortest.0 < size)]
        .into_iter()
        .find_map(|(row, is_wrong)| is_wrong.then_some(row))
    {
        return Err(lines.error_at(
            line,
            format_args!("this row has {cells} cells, but there are {size} rows; {remedy}"),
        ));
    }

    if layout.has_doubtful_names {
        note_numeric_names(&lines, layout.first_line);
    }
    let names = match layout.columns {
        Some(columns) => columns,
        None if layout.has_labels => labels,
        None => {
            if !options.adjacency {
                let text =
                    "this is read as an adjacency matrix, with nodes numbered from 1; confirm that with ";
                lines.note(
                    "unnamed_matrix",
                    layout.first_line,
                    message![text, ADJACENCY, ", or name the nodes in a first row"],
                );
            }
            Names::numbered(1, size).map_err(|error| lines.file_error(error))?
        }
    };
    let graph = matrix.finish(&lines, options)?.into_graph(names, options.direction(), lines.file())?;
    Ok(GraphFile { format: GraphFormat::AdjacencyMatrix, ..GraphFile::new(graph) })
}

/// The node that a row is for. `labels` are those of the rows so far.
fn node_of(label: &str, labels: &mut Names, layout: &Layout, lines: &Lines<'_>) -> Result<usize, Error> {
    let refuse = |fault: &str| lines.error(format_args!("the row {} {fault}", quoted(label)));
    let name = unescaped(label);
    let column =
        match &layout.columns {
            Some(columns) => {
                let column =
                    spellings::find(columns, name).and_then(|node| Some((node.index(), columns.get(node)?)));
                Some(column.ok_or_else(|| {
                    refuse("has no column of its own; give rows and columns the same names")
                })?)
            }
            None => None,
        };
    let earlier = labels.len();
    let row =
        labels.insert(column.as_ref().map_or(name, |(_, name)| name)).map_err(|error| lines.error(error))?;
    if row.index() < earlier || name.is_empty() {
        return Err(refuse("needs a name of its own; rename or remove it"));
    }
    Ok(column.map_or(earlier, |(index, _)| index))
}

struct Matrix {
    edges: Edges,
    numbers: Numbers,
    zero_is_edge: bool,
    /// The line of the first 0 off the diagonal.
    first_zero: Option<u64>,
    unweighted: bool,
}

impl Matrix {
    fn push_row<'a>(
        &mut self,
        from: usize,
        cells: impl Iterator<Item = &'a str>,
        lines: &Lines<'_>,
    ) -> Result<(), Error> {
        for (to, field) in cells.enumerate() {
            let is_edge = match Cell::of(field) {
                Cell::Weight => true,
                Cell::Zero if to != from => {
                    self.first_zero.get_or_insert(lines.number());
                    self.zero_is_edge
                }
                _ => false,
            };
            if is_edge {
                let advice = || format!("this is cell {} of the row, and inf means no edge", to + 1);
                let weight = self.numbers.weight(field, lines).map_err(|error| error.and(advice()))?;
                let weight = if self.unweighted { Weight::Integer(1) } else { weight };
                self.edges.push(from as u32, to as u32, weight, lines.number());
            }
        }
        Ok(())
    }

    fn finish(mut self, lines: &Lines<'_>, options: &GraphOptions) -> Result<Edges, Error> {
        self.numbers.check_marks(lines.file())?;
        if let Some(line) = self.first_zero.filter(|_| options.zero_edges.is_none()) {
            let text = if self.zero_is_edge {
                message![
                    "0 is read as an edge that costs nothing; if it means no edge, use ",
                    ZERO_EDGES.to("no")
                ]
            } else {
                message![
                    "0 is read as no edge; if it is an edge that costs nothing, use ",
                    ZERO_EDGES.to("yes")
                ]
            };
            lines.note("matrix_zero", line, text);
        }
        if options.direction() == Direction::Undirected {
            // A symmetric matrix has each two-way edge twice.
            let mut seen = HashSet::new();
            self.edges
                .list
                .retain(|edge| seen.insert((edge.from.min(edge.to), edge.from.max(edge.to), edge.weight)));
        }
        Ok(self.edges)
    }
}
