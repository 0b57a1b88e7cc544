//! Edge lists: a row for each edge, with two names and perhaps a weight.

mod columns;
mod counts;

use std::collections::HashMap;

use columns::Columns;
use counts::Counts;
use sunward::graph::{Names, NodeId};
use sunward::message;

use crate::columns::{Likeness, has_ends, weight_likeness};
use crate::dialect::{DELIMITER, HEADER};
use crate::directions::Directions;
use crate::edges::Edges;
use crate::error::quoted;
use crate::graph_options::{SOURCE, TARGET, UNWEIGHTED, WEIGHT};
use crate::lines::Lines;
use crate::number::{Numbers, Weight, is_amount, is_numeric};
use crate::table::{MarkedRow, Row, Table, find_column, plain};
use crate::{Error, GraphFile, GraphFormat, GraphOptions, spellings};

pub(crate) fn read(lines: Lines<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let chosen = [&options.source, &options.target, &options.weight];
    let named: Vec<String> =
        chosen.into_iter().flatten().filter(|it| !is_numeric(it)).map(|it| plain(it)).collect();
    let has_named = |row: &Row| row.len() > 1 && named.iter().any(|name| find_column(row, &[name]).is_some());
    let mut table = Table::open(lines, |row| has_ends(row) || has_named(row))?;
    table.marked_rows = Some(Vec::new());
    advance_to_first_edge(&mut table)?;
    let counts = Counts::of(&table);
    if counts.as_ref().is_some_and(|counts| !counts.may_be_edge) {
        advance_to_first_edge(&mut table)?;
    }
    check_for_dictionary(&table, options)?;

    let mut list = EdgeList {
        columns: Columns::of(&table, options)?,
        width: table.width(),
        first_line: table.lines.number(),
        names: Names::new(),
        edges: Edges::default(),
        numbers: table.numbers(),
        directions: Directions::default(),
    };
    // For each marked row, how many edges stand above it.
    let mut places = Vec::new();
    let mut has_row = true;
    loop {
        places.resize(table.marked_rows.as_ref().map_or(0, Vec::len), list.edges.list.len());
        if !has_row {
            break;
        }
        if !list.fits(&table.row, &table) {
            return Err(list.misshapen(&table));
        }
        list.push(&table.row, table.lines.number(), &table)
            .map_err(|error| list.advised(error, &table, options))?;
        has_row = table.advance()?;
    }
    let marked_rows = table.marked_rows.take().unwrap_or_default();
    list.add_marked_rows(marked_rows, &places, &table)?;
    list.merge_unicode_forms(&table.lines)?;

    let EdgeList { columns, width, mut names, mut edges, numbers, directions, .. } = list;
    let file = table.lines.file();
    numbers.check_marks(file)?;
    if let Some(counts) = counts {
        counts.apply(&mut names, &mut edges, &table.lines)?;
    }
    table.check_title(|line| reads_as_edge(line, &names, width))?;
    let direction = directions.of_graph(options.direction(), file)?;
    Ok(GraphFile {
        format: GraphFormat::EdgeList,
        ends: Some([columns.source, columns.target].map(|column| table.column_name(column))),
        weight: columns.weight.map(|column| table.column_name(column)),
        weight_choices: columns.weight_choices,
        ..GraphFile::new(edges.into_graph(names, direction, file)?)
    })
}

fn advance_to_first_edge(table: &mut Table<'_>) -> Result<(), Error> {
    if table.advance()? {
        return Ok(());
    }
    let refusal = table.marked_rows.take().into_iter().flatten().find_map(|marked| marked.refusal);
    let cause = "there are no edges; write one a line, as FROM TO or FROM TO WEIGHT";
    Err(refusal.unwrap_or_else(|| table.lines.file_error(cause)))
}

/// The edges so far, and how rows become edges.
struct EdgeList {
    columns: Columns,
    width: usize,
    first_line: u64,
    names: Names,
    edges: Edges,
    numbers: Numbers,
    directions: Directions,
}

impl EdgeList {
    /// Whether a row has the fields of an edge.
    fn fits(&self, row: &Row, table: &Table<'_>) -> bool {
        (row.len() == self.width || (row.len() < self.width && table.header.is_some()))
            && !row.get(self.columns.source).is_empty()
            && !row.get(self.columns.target).is_empty()
    }

    fn push(&mut self, row: &Row, line: u64, table: &Table<'_>) -> Result<(), Error> {
        let mut node =
            |column| self.names.insert(row.get(column)).map_err(|error| table.lines.error_at(line, error));
        let (from, to) = (node(self.columns.source)?, node(self.columns.target)?);
        if table.is_route_output && table.is_unreachable() {
            return Ok(());
        }
        let weight = match self.columns.weight {
            Some(column) => self.numbers.weight_on(line, row.get(column), &table.lines)?,
            None => Weight::Integer(1),
        };
        self.edges.push(from.index() as u32, to.index() as u32, weight, line);
        if let Some(column) = self.columns.direction {
            self.directions.note(!row.get(column).eq_ignore_ascii_case("undirected"), line);
        }
        Ok(())
    }

    /// Reads `#1 c 2` as an edge after all if `#1` is a node. `places` are where such rows belong among the edges.
    fn add_marked_rows(
        &mut self,
        rows: Vec<MarkedRow>,
        places: &[usize],
        table: &Table<'_>,
    ) -> Result<(), Error> {
        let mut waiting: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, MarkedRow { row, .. }) in rows.iter().enumerate() {
            if self.fits(row, table) && self.columns.weight.is_none_or(|column| is_amount(row.get(column))) {
                waiting.entry(row.get(0)).or_default().push(index);
            }
        }
        // Such an edge may bring in a node that makes another row an edge.
        let (unmarked, mut added, mut node) = (self.edges.list.len(), Vec::new(), 0);
        while !waiting.is_empty()
            && let Some(name) = self.names.get(NodeId::new(node))
        {
            for index in waiting.remove(&*name).unwrap_or_default() {
                self.push(&rows[index].row, rows[index].line, table)?;
                added.push(index);
            }
            node += 1;
        }
        let mut added = Vec::from_iter(added.into_iter().zip(self.edges.list.split_off(unmarked)));
        added.sort_unstable_by_key(|&(index, _)| index);
        let is_comment = |index: &usize| added.binary_search_by_key(index, |&(index, _)| index).is_err();
        if let Some(refusal) =
            (0..rows.len()).filter(is_comment).find_map(|index| rows[index].refusal.clone())
        {
            return Err(refusal);
        }
        let Some(&(first, _)) = added.first() else { return Ok(()) };
        table.note_marked_row(rows[first].line);
        let (others, mut taken) = (std::mem::take(&mut self.edges.list), 0);
        for (index, edge) in added {
            self.edges.list.extend(&others[taken..places[index]]);
            self.edges.list.push(edge);
            taken = places[index];
        }
        self.edges.list.extend(&others[taken..]);
        Ok(())
    }

    /// Makes one node of a name that is written both with composed accents (NFC) and with combining ones (NFD).
    fn merge_unicode_forms(&mut self, lines: &Lines<'_>) -> Result<(), Error> {
        let pairs = spellings::equivalent_nodes(&self.names);
        let Some(&(_, example)) = pairs.first() else { return Ok(()) };
        let name_of = |node| self.names.get(node).unwrap_or_default();
        let text = format!(
            "{} is written in two Unicode forms, which are read as one node; if they are two, rename one",
            quoted(&*name_of(example))
        );
        lines.notes.add("unicode_forms", lines.file(), None, text);
        let (kept, mut merged): (HashMap<_, _>, _) = (pairs.into_iter().collect(), Names::new());
        let nodes = (0..self.names.len() as u32).map(NodeId::new);
        let new_ids: Result<Vec<_>, _> =
            nodes.map(|node| merged.insert(&name_of(*kept.get(&node).unwrap_or(&node)))).collect();
        let new_ids = new_ids.map_err(|error| lines.file_error(error))?;
        self.edges.renumber(|node| new_ids[node.index()]);
        self.names = merged;
        Ok(())
    }

    /// Adds to an error in the current row's weight what else the row or the column may be.
    fn advised(&self, error: Error, table: &Table<'_>, options: &GraphOptions) -> Error {
        let Some(column) = self.columns.weight else { return error };
        match &table.header {
            None if table.lines.number() == self.first_line && !is_amount(table.row.get(column)) => error
                .and(message![
                    "if this line is a header, use ",
                    HEADER.to("yes"),
                    ", or name its columns with ",
                    SOURCE,
                    ", ",
                    TARGET,
                    " and ",
                    WEIGHT,
                    "; if a title, begin it with #"
                ]),
            Some(header)
                if options.weight.is_none() && weight_likeness(header.get(column)) != Likeness::Clear =>
            {
                error.and(message!["if this column is no weight, use ", UNWEIGHTED])
            }
            _ => error,
        }
    }

    fn misshapen(&self, table: &Table<'_>) -> Error {
        let Self { width, first_line, .. } = *self;
        let (found, count) = (quoted(table.lines.line()), table.row.len());
        let error = table.lines.error(match &table.header {
            Some(_) if count > width => format!(
                "{found} has {count} fields, but the header has {width}; put a value that holds the separator in double quotes"
            ),
            None if count != width && width > 1 => format!(
                "{found} has {count} fields, but line {first_line} has {width}; give every edge a weight or none, and \
                 begin a title with #"
            ),
            _ => format!(
                "{found} does not name two nodes; write an edge as FROM TO or FROM TO WEIGHT, and begin a title with #"
            ),
        });
        error.and(message!["if it was split at the wrong places, use ", DELIMITER])
    }
}

/// NetworkX's `write_edgelist` ends each row with a Python dictionary, whose commas would pass for separators.
fn check_for_dictionary(table: &Table<'_>, options: &GraphOptions) -> Result<(), Error> {
    let line = table.lines.line().trim_ascii_end();
    let has_dictionary =
        line.ends_with(b"{}") || (line.ends_with(b"}") && line.windows(2).any(|pair| pair == b"{'"));
    let is_ignored = options.unweighted && table.row.get(2).starts_with('{');
    if table.header.is_some() || !has_dictionary || is_ignored {
        return Ok(());
    }
    Err(table.lines.error(format_args!(
        "{} ends with a NetworkX dictionary; save the graph with write_weighted_edgelist, or with \
         write_edgelist(..., data=False) if it has no weights",
        quoted(line)
    )))
}

/// Whether a line joins two nodes, or has a row's width, a node and a weight.
fn reads_as_edge(line: &str, names: &Names, width: usize) -> bool {
    let is_node = |name: &str| spellings::find(names, name).is_some();
    let row = Row::reading_of(line, is_node);
    match row.iter().take(2).filter(|name| is_node(name)).count() {
        0 => false,
        1 => row.len() == width && row.iter().skip(2).any(is_numeric),
        _ => true,
    }
}
