//! Edge lists: a row for each edge, with two names and perhaps a weight.

use sunward::graph::{Edge, Names};

use crate::columns::{Likeness, end_columns, end_pairs, has_ends, has_usual_ends, weight_likeness};
use crate::directions::Directions;
use crate::edges::Edges;
use crate::error::quoted;
use crate::lines::Lines;
use crate::number::{Weight, is_amount, is_numeric};
use crate::table::{Row, Table, find_column, plain};
use crate::{Error, GraphFile, GraphFormat, GraphOptions};

pub(crate) fn read(lines: Lines<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let chosen = [&options.source, &options.target, &options.weight];
    let named: Vec<String> =
        chosen.into_iter().flatten().filter(|it| !is_numeric(it)).map(|it| plain(it)).collect();
    let has_named = |row: &Row| row.len() > 1 && named.iter().any(|name| find_column(row, &[name]).is_some());
    let mut table = Table::open(lines, |row| has_ends(row) || has_named(row))?;
    if !table.advance()? {
        return Err(table
            .lines
            .file_error("there are no edges; write one a line, as FROM TO or FROM TO WEIGHT"));
    }
    check_for_dictionary(&table, options)?;
    let [source, target, weight] =
        chosen.map(|choice| choice.as_ref().map(|choice| table.column(choice)).transpose());
    let (source, target, weight) = (source?, target?, weight?);
    let usual = named_ends(&table, source, target)?;
    let free = |usual: Option<usize>, other: Option<usize>| {
        usual.into_iter().chain(0..).find(|&column| ![other, weight].contains(&Some(column))).unwrap_or(0)
    };
    let source = source.unwrap_or_else(|| free(usual.map(|ends| ends.0), target));
    let target = target.unwrap_or_else(|| free(usual.map(|ends| ends.1), Some(source)));
    if source == target {
        return Err(table.lines.file_error("--source and --target name the same column; choose two"));
    }
    let mut weight_choices = Vec::new();
    let weight = match weight {
        _ if options.unweighted => None,
        Some(column) => Some(column),
        None => match &weight_candidates(&table, [source, target])?[..] {
            several @ [_, _, ..] => {
                let names = several.iter().map(|&column| table.column_name(column)).collect();
                weight_choices = options
                    .unclear_weight("columns", names)
                    .map_err(|cause| table.lines.file_error(cause))?;
                None
            }
            one => one.first().copied(),
        },
    };
    let (width, first_line) = (table.header.as_ref().unwrap_or(&table.row).len(), table.lines.number());

    let (mut names, mut edges, mut numbers) = (Names::new(), Edges::default(), table.numbers());
    // Gephi's `Type` is `Directed` or `Undirected`.
    let type_column =
        table.header.as_ref().and_then(|header| find_column(header, &["type", "edgetype", "direction"]));
    let type_column = type_column.filter(|column| ![source, target].contains(column));
    let mut directions = Directions::default();
    loop {
        let (row, lines) = (&table.row, &table.lines);
        if row.len() > width
            || (row.len() < width && table.header.is_none())
            || row.get(source).is_empty()
            || row.get(target).is_empty()
        {
            return Err(misshapen(&table, width, first_line));
        }
        let [from, to] =
            [source, target].map(|column| names.insert(row.get(column)).map_err(|error| lines.error(error)));
        let weight = match weight {
            Some(column) => numbers.weight(row.get(column), lines).map_err(|error| {
                let may_be_header =
                    table.header.is_none() && lines.number() == first_line && !is_numeric(row.get(column));
                match table.header.as_ref().map(|header| weight_likeness(header.get(column))) {
                    None if may_be_header => error.and(HEADER_ADVICE),
                    Some(likeness) if likeness != Likeness::Clear && options.weight.is_none() => {
                        error.and("if this column is no weight, use --unweighted")
                    }
                    _ => error,
                }
            })?,
            None => Weight::Integer(1),
        };
        edges.push(from?.index() as u32, to?.index() as u32, weight, lines.number());
        if let Some(column) = type_column {
            directions.note(!row.get(column).eq_ignore_ascii_case("undirected"), lines.number());
        }
        if !table.advance()? {
            break;
        }
    }
    numbers.check_marks(table.lines.file())?;
    if table.header.is_none() && width == 2 && begins_with_counts(&names, &edges) {
        return Err(table.lines.error_at(first_line, COUNTS_ADVICE));
    }
    table.check_title(|line| reads_as_edge(line, &names, width))?;
    let direction = directions.of_graph(options.direction(), table.lines.file())?;
    Ok(GraphFile {
        graph: edges.into_graph(names, direction, table.lines.file())?,
        format: GraphFormat::EdgeList,
        notes: Vec::new(),
        weight_choices,
        ends: Some([source, target].map(|column| table.column_name(column))),
        weight: weight.map(|column| table.column_name(column)),
    })
}

/// The source and target that the header names, in keeping with any that were chosen.
fn named_ends(
    table: &Table<'_>,
    source: Option<usize>,
    target: Option<usize>,
) -> Result<Option<(usize, usize)>, Error> {
    let Some(header) = &table.header else { return Ok(None) };
    let fault = |message: &str| table.lines.error_at(table.header_line, message);
    // In `src_a dst_a` above `src_b dst_b`, the words are parts of the nodes' names.
    if source.or(target).is_none() && !has_usual_ends(header) && has_ends(header) && has_ends(&table.row) {
        return Err(fault(
            "this line may be a header or an edge; name a header's columns with --source and --target, or put \
             \"source target\" above an edge",
        ));
    }
    let is_chosen = |&(from, to): &(usize, usize)| Some(from) == source || Some(to) == target;
    match end_pairs(header, true).into_iter().find(is_chosen) {
        None if source.is_none() || target.is_none() => end_columns(header)
            .map_err(|doubt| fault(&format!("{doubt}; choose two with --source and --target"))),
        chosen => Ok(chosen),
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
    let is_node = |name: &str| names.find(name).is_some();
    let row = Row::reading_of(line, is_node);
    match row.iter().take(2).filter(|name| is_node(name)).count() {
        0 => false,
        1 => row.len() == width && row.iter().skip(2).any(is_numeric),
        _ => true,
    }
}

const COUNTS_ADVICE: &str = "this line may be an edge, or the counts of nodes and edges; begin counts with #, or put \"source target\" above an edge";

/// Whether the first row reads as `N M` for the rest, as in a programming contest.
fn begins_with_counts(names: &Names, edges: &Edges) -> bool {
    let numbers = |edge: &Edge<u64>| [edge.from, edge.to].map(|end| names.get(end)?.parse::<usize>().ok());
    let Some(([Some(nodes), Some(count)], rest)) =
        edges.list.split_first().map(|(first, rest)| (numbers(first), rest))
    else {
        return false;
    };
    count == rest.len()
        && rest
            .iter()
            .flat_map(numbers)
            .flatten()
            .max()
            .is_some_and(|last| last == nodes || Some(last) == nodes.checked_sub(1))
}

const HEADER_ADVICE: &str = "if this line is a header, name its columns with --source, --target and --weight; if a title, begin it with #";

fn weight_candidates(table: &Table<'_>, ends: [usize; 2]) -> Result<Vec<usize>, Error> {
    let others =
        (0..table.header.as_ref().unwrap_or(&table.row).len()).filter(|column| !ends.contains(column));
    let mut candidates: Vec<usize> = others.collect();
    if let Some(header) = &table.header {
        let (sample, likeness) = (table.sample(), |column| weight_likeness(header.get(column)));
        let has_clear = candidates.iter().any(|&column| likeness(column) == Likeness::Clear);
        // One bad value, or a unit on every one, must not pass for a graph without weights.
        candidates.retain(|&column| {
            likeness(column) == Likeness::Clear
                || (likeness(column) >= Likeness::least_rival(has_clear)
                    && sample.iter().any(|row| is_amount(row.get(column))))
        });
    }
    match candidates.len() {
        count if count <= 1 || table.header.is_some() => Ok(candidates),
        _ => Err(table.lines.error(format_args!(
            "{} has {} fields where FROM TO WEIGHT was expected; choose the weight's column by number with --weight, \
             put names that hold spaces in double quotes, or begin a title with #",
            quoted(table.lines.line()),
            table.row.len(),
        ))),
    }
}

fn misshapen(table: &Table<'_>, width: usize, first_line: u64) -> Error {
    let (found, count) = (quoted(table.lines.line()), table.row.len());
    table.lines.error(match &table.header {
        Some(_) if count > width => {
            format!("{found} has {count} fields, but the header has {width}; put a value that holds the separator in double quotes")
        }
        None if count != width && width > 1 => format!(
            "{found} has {count} fields, but line {first_line} has {width}; is a line cut off? \
             Give every edge a weight or none, and begin a title or a line of counts with #"
        ),
        _ => format!("{found} does not name two nodes; write an edge as FROM TO or FROM TO WEIGHT, and begin a title with #"),
    })
}
