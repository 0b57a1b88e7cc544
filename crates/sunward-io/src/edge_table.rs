//! Edge lists: a row for each edge, with two names and perhaps a weight.

use sunward::graph::{Edge, Names};

use crate::columns::{IDENTIFIER_NAMES, WEIGHT_NAMES, end_columns};
use crate::edges::Edges;
use crate::error::quoted;
use crate::lines::Lines;
use crate::number::{Weight, is_numeric};
use crate::table::{Row, Table, find_column, plain};
use crate::{Error, Format, GraphFile, GraphOptions};

pub(crate) fn read(lines: Lines<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let chosen = [&options.source, &options.target, &options.weight];
    let named: Vec<String> =
        chosen.into_iter().flatten().filter(|it| !is_numeric(it)).map(|it| plain(it)).collect();
    let has_named = |row: &Row| row.len() > 1 && named.iter().any(|name| find_column(row, &[name]).is_some());
    let mut table = Table::open(lines, |row| end_columns(row).is_some() || has_named(row))?;
    if !table.advance()? {
        return Err(table
            .lines
            .file_error("there are no edges; write one a line, as FROM TO or FROM TO WEIGHT"));
    }
    let [source, target, weight] =
        chosen.map(|choice| choice.as_ref().map(|choice| table.column(choice)).transpose());
    let (source, target, weight) = (source?, target?, weight?);
    let usual = table.header.as_ref().and_then(end_columns);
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
                match table.header.as_ref().map(|header| plain(header.get(column))) {
                    None if may_be_header => error.and(HEADER_ADVICE),
                    Some(name) if !WEIGHT_NAMES.contains(&name.as_str()) && options.weight.is_none() => {
                        error.and("if this column is no weight, use --unweighted")
                    }
                    _ => error,
                }
            })?,
            None => Weight::Integer(1),
        };
        edges.push(from?.index() as u32, to?.index() as u32, weight, lines.number());
        if !table.advance()? {
            break;
        }
    }
    numbers.check_marks(table.lines.file())?;
    if table.header.is_none() && width == 2 && begins_with_counts(&names, &edges) {
        return Err(table.lines.error_at(first_line, COUNTS_ADVICE));
    }
    Ok(GraphFile {
        graph: edges.into_graph(names, options.direction(), table.lines.file())?,
        format: Format::EdgeList,
        weight_choices,
        ends: Some([source, target].map(|column| table.column_name(column))),
        weight: weight.map(|column| table.column_name(column)),
    })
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
    let named_in = |names: &[&str], column: usize| {
        table.header.as_ref().is_some_and(|header| names.contains(&plain(header.get(column)).as_str()))
    };
    let mut candidates: Vec<usize> =
        others.clone().filter(|&column| named_in(WEIGHT_NAMES, column)).collect();
    if candidates.is_empty() {
        // One bad value, or a unit on every one, must not pass for a graph without weights.
        let is_amount = |value: &str| {
            value.trim_start_matches(['$', '€', '£']).starts_with(|c: char| c.is_ascii_digit())
                || is_numeric(value)
        };
        let sample = table.sample();
        let is_measure = |column| {
            !named_in(IDENTIFIER_NAMES, column) && sample.iter().any(|row| is_amount(row.get(column)))
        };
        candidates.extend(others.filter(|&column| table.header.is_none() || is_measure(column)));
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
