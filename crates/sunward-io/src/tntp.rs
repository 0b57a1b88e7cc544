//! The TNTP files of transport research: a network, and the trips on it.
//!
//! Both begin with lines like `<NUMBER OF NODES> 24`, up to `<END OF METADATA>`. A comment begins with `~`.

use std::collections::HashMap;

use sunward::graph::{Names, NodeId};
use sunward::{Cost, Graph, Setting, message};

use crate::edges::{Edges, check_size};
use crate::error::{listed, quoted};
use crate::lines::{Lines, words};
use crate::number::{Numbers, Weight, whole};
use crate::table::{plain, text};
use crate::{AnyGraph, Count, Error, GraphFile, GraphOptions, spellings};

/// A link's fields after its two nodes.
const COLUMNS: [&str; 8] =
    ["capacity", "length", "free_flow_time", "b", "power", "speed", "toll", "link_type"];
const FREE_FLOW_TIME: usize = 2;
const MOST_METADATA: usize = 1000;

/// A line's key, in its plain form, and value.
fn metadata(line: &[u8]) -> Option<(String, &str)> {
    let (key, value) =
        str::from_utf8(line).ok()?.trim_start_matches([' ', '\t', '"']).strip_prefix('<')?.split_once('>')?;
    Some((plain(key), value.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c))))
}

pub(crate) fn recognises(lines: &Lines<'_>) -> bool {
    let is_known =
        |key: &str| ["numberofzones", "numberofnodes", "numberoflinks", "endofmetadata"].contains(&key);
    lines.preview().take(30).filter_map(metadata).any(|(key, _)| is_known(&key))
}

/// The values by key, each with its line. Whatever else stands among them is a title.
fn read_metadata(lines: &mut Lines<'_>) -> Result<HashMap<String, (String, u64)>, Error> {
    let mut values = HashMap::new();
    while lines.number() < MOST_METADATA as u64 && lines.advance()? {
        match metadata(lines.line()) {
            Some((key, _)) if key == "endofmetadata" => return Ok(values),
            Some((key, value)) => _ = values.insert(key, (value.to_owned(), lines.number())),
            None => {}
        }
    }
    Err(lines.file_error("there is no line <END OF METADATA>; put it above the data"))
}

/// The next line that holds data, without its comment.
fn next_row(lines: &mut Lines<'_>) -> Result<Option<String>, Error> {
    while lines.advance()? {
        if !lines.line().trim_ascii_start().starts_with(b"~") {
            let row = text(lines)?.split('~').next().unwrap_or_default();
            if row.contains(char::is_alphanumeric) {
                return Ok(Some(row.to_owned()));
            }
        }
    }
    Ok(None)
}

fn weight_column(lines: &Lines<'_>, options: &GraphOptions) -> Result<usize, Error> {
    let Some(asked) = &options.weight else { return Ok(FREE_FLOW_TIME) };
    let name =
        if ["time", "fftt"].contains(&plain(asked).as_str()) { COLUMNS[FREE_FLOW_TIME] } else { asked };
    let numbered = || asked.parse::<usize>().ok()?.checked_sub(3).filter(|&column| column < COLUMNS.len());
    COLUMNS.iter().position(|own| plain(own) == plain(name)).or_else(numbered).ok_or_else(|| {
        lines.file_error(format_args!(
            "there is no column {}; the columns are {}",
            quoted(asked),
            listed(COLUMNS)
        ))
    })
}

pub(crate) fn read_network(mut lines: Lines<'_>, options: &GraphOptions) -> Result<GraphFile, Error> {
    let values = read_metadata(&mut lines)?;
    if !values.contains_key("numberofnodes") && values.contains_key("totalodflow") {
        return Err(lines
            .file_error(message!["these are trips, not a network; give them as ", Setting::new("trips")]));
    }
    let count = |key: &str, usual: Option<u64>| match values.get(&plain(key)) {
        Some((value, line)) => {
            value.parse().map_err(|_| lines.error_at(*line, format_args!("<{key}> must be a whole number")))
        }
        None => usual.ok_or_else(|| lines.file_error(format_args!("there is no line <{key}>; add it"))),
    };
    let (nodes, links) = (count("NUMBER OF NODES", None)?, count("NUMBER OF LINKS", None)?);
    let zones = count("FIRST THRU NODE", Some(1))?.saturating_sub(1).min(nodes);
    check_size(nodes, links).map_err(|cause| lines.file_error(cause))?;
    let (column, mut edges, mut numbers) =
        (weight_column(&lines, options)?, Edges::default(), Numbers::default());
    let mut first_shape = None;
    while let Some(row) = next_row(&mut lines)? {
        let fields =
            Vec::from_iter(words(row.trim_end().trim_end_matches(';').as_bytes()).take(2 + COLUMNS.len()));
        // Columns go by position, so an empty cell or a cut would shift or shorten the weight.
        let shape = (fields.len(), row.trim_end().ends_with(';'));
        if shape < *first_shape.get_or_insert(shape) && fields.len() > 2 + column {
            return Err(lines.error("this link is shorter than the first; fill in its empty cells and its semicolon. Is the file cut off?"));
        }
        let (&[from, to, ..], Some(weight)) = (&fields[..], fields.get(2 + column)) else {
            let cause = format!("{} is no link with a {}", quoted(row.trim()), COLUMNS[column]);
            return Err(lines.error(format_args!(
                "{cause}; write its two nodes and then {}, with tabs or spaces",
                COLUMNS.join(", ")
            )));
        };
        let [from, to] = [from, to].map(|end| {
            let fault = || {
                lines.error(format_args!(
                    "node {} is not a number from 1 to {nodes}; correct <NUMBER OF NODES>",
                    quoted(end)
                ))
            };
            whole(end).filter(|id| (1..=nodes).contains(id)).map(|id| id as u32 - 1).ok_or_else(fault)
        });
        let weight = if options.unweighted {
            Weight::Integer(1)
        } else {
            numbers.weight(&String::from_utf8_lossy(weight), &lines)?
        };
        edges.push(from?, to?, weight, lines.number());
    }
    if edges.list.len() as u64 != links {
        let found = edges.list.len();
        return Err(lines.error(format_args!(
            "there are {found} links, but <NUMBER OF LINKS> is {links}; is the file cut off?"
        )));
    }
    numbers.check_marks(lines.file())?;
    let names = Names::numbered(1, nodes as usize).map_err(|error| lines.file_error(error))?;
    let graph = match edges.into_graph(names, options.direction(), lines.file())? {
        AnyGraph::Integer(graph) => with_zones(&graph, zones).map(AnyGraph::Integer),
        AnyGraph::Float(graph) => with_zones(&graph, zones).map(AnyGraph::Float),
    };
    Ok(GraphFile {
        weight: (!options.unweighted).then(|| COLUMNS[column].into()),
        counts: vec![Count {
            code: "zones",
            text: "zones that are never passed through",
            count: zones,
            is_skipped: false,
        }],
        ..GraphFile::new(graph.map_err(|error| lines.file_error(error))?)
    })
}

fn with_zones<W: Cost>(graph: &Graph<W>, zones: u64) -> Result<Graph<W>, sunward::Error> {
    let mut turns = graph.turns();
    (0..zones as u32).try_for_each(|zone| turns.no_through(NodeId::new(zone)).map(drop))?;
    graph.with_turns(&turns)
}

/// After a line `Origin 1` come entries like `2 : 100.0;`.
pub(crate) fn read_trips(mut lines: Lines<'_>, names: &Names) -> Result<Vec<(NodeId, NodeId, f64)>, Error> {
    let (values, mut trips, mut origin, mut numbers) =
        (read_metadata(&mut lines)?, Vec::new(), None, Numbers::default());
    while let Some(row) = next_row(&mut lines)? {
        let node = |name: &str| spellings::resolve(names, name.trim()).map_err(|error| lines.error(error));
        if let Some((_, name)) =
            row.trim().split_at_checked(6).filter(|(word, _)| word.eq_ignore_ascii_case("origin"))
        {
            origin = Some(node(name)?);
            continue;
        }
        for entry in row.split(';').filter(|entry| !entry.trim().is_empty()) {
            let fault = || {
                lines.error(format_args!(
                    "{} is no trip; below a line like \"Origin 1\", write them like \"2 : 100.0;\"",
                    quoted(entry.trim())
                ))
            };
            let (origin, (destination, amount)) = origin.zip(entry.split_once(':')).ok_or_else(fault)?;
            trips.push((origin, node(destination)?, numbers.amount(amount.trim(), &lines)?));
        }
    }
    let sum: f64 = trips.iter().map(|trip| trip.2).sum();
    if let Some((total, line)) = values.get("totalodflow")
        && total.parse().is_ok_and(|total: f64| (total - sum).abs() > 1e-5 * total)
    {
        lines.note(
            "trips_total",
            *line,
            format!("the trips add up to {sum:.2}, not {total}; is the file cut off?"),
        );
    }
    numbers.check_marks(lines.file()).map(|()| trips)
}
