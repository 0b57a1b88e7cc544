//! Tables of banned and priced turns.

use std::collections::HashMap;

use sunward::graph::{Names, NodeId};
use sunward::{Cost, Graph};

use crate::columns::{Likeness, weight_likeness};
use crate::error::quoted;
use crate::lines::Lines;
use crate::number::Weight;
use crate::table::{Row, Table, find_column, names_a_node, plain};
use crate::{AnyGraph, Error, Source, read_nodes, spellings};

const LAYOUT: &str = "write FROM VIA TO to ban a turn, or FROM VIA TO COST to price it";
const FROM: [&str; 5] = ["from", "fromnode", "source", "u", "i"];
const TO: [&str; 5] = ["to", "tonode", "target", "w", "k"];
const COST: [&str; 7] = ["cost", "penalty", "price", "weight", "delay", "seconds", "time"];
const BANS: [&str; 9] = ["", "inf", "infinity", "ban", "banned", "no", "x", "forbidden", "prohibited"];

struct Turn {
    nodes: Vec<NodeId>,
    /// `None` for a ban.
    cost: Option<Weight>,
    line: u64,
}

/// Reads turn rules, and returns the graph [with them](Graph::with_turns). A row is `from`, `via`, `to` and perhaps a
/// `cost`; without one, or with `inf`, the turn is banned. Under a header, more columns such as `via2` make longer rules.
///
/// ```
/// use sunward_io::{AnyGraph, Source, read_turns};
///
/// let town = AnyGraph::from(sunward::Graph::directed([("a", "x", 1u64), ("x", "b", 1), ("a", "b", 5)])?);
/// let AnyGraph::Integer(town) = read_turns(Source::new("turns", "a x b\n".as_bytes()), &town)? else { unreachable!() };
/// assert_eq!(town.route("a", "b").shortest()?.found()?.cost, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// With the line, if a row is malformed, follows no edges or gives a turn a second cost.
pub fn read_turns(source: Source<'_>, graph: &AnyGraph) -> Result<AnyGraph, Error> {
    let (file, turns) = (source.name.clone(), read_rows(source, graph.names())?);
    let integer = |cost| match cost {
        Weight::Integer(cost) | Weight::Scientific(cost) => Some(cost),
        Weight::Float(_) => None,
    };
    let float = |cost| match cost {
        Weight::Integer(cost) | Weight::Scientific(cost) => cost as f64,
        Weight::Float(cost) => cost,
    };
    match graph {
        AnyGraph::Float(graph) => apply(graph, &turns, float, &file).map(AnyGraph::Float),
        AnyGraph::Integer(graph) => {
            match turns.iter().find(|turn| turn.cost.is_some_and(|it| integer(it).is_none())) {
                None => apply(graph, &turns, |cost| integer(cost).unwrap_or_default(), &file)
                    .map(AnyGraph::Integer),
                Some(turn) if graph.edges().iter().any(|edge| edge.weight >> 53 != 0) => Err(Error::new(
                    &file,
                    Some(turn.line),
                    "the weights are too large to stay exact beside this cost; make it whole",
                )),
                Some(_) => {
                    let weights = Vec::from_iter(graph.edges().iter().map(|edge| edge.weight as f64));
                    let floats = graph
                        .without_index()
                        .with_weights(&weights)
                        .map_err(|error| Error::new(&file, None, error))?;
                    apply(&floats, &turns, float, &file).map(AnyGraph::Float)
                }
            }
        }
    }
}

/// Reads a list of nodes, as [`read_nodes`] does, and returns the graph in which paths [never pass
/// through](sunward::graph::Turns::no_through) them.
///
/// # Errors
/// As for `read_nodes`.
pub fn read_no_through(source: Source<'_>, graph: &AnyGraph) -> Result<AnyGraph, Error> {
    fn ruled<W: Cost>(graph: &Graph<W>, nodes: &[NodeId]) -> Result<Graph<W>, sunward::Error> {
        let mut turns = graph.turns();
        nodes.iter().try_for_each(|node| turns.no_through(node).map(drop))?;
        graph.with_turns(&turns)
    }
    let (file, nodes) = (source.name.clone(), read_nodes(source, graph.names())?);
    let graph = match graph {
        AnyGraph::Integer(graph) => ruled(graph, &nodes).map(AnyGraph::Integer),
        AnyGraph::Float(graph) => ruled(graph, &nodes).map(AnyGraph::Float),
    };
    graph.map_err(|error| Error::new(&file, None, error))
}

fn apply<W: Cost>(
    graph: &Graph<W>,
    turns: &[Turn],
    convert: impl Fn(Weight) -> W,
    file: &str,
) -> Result<Graph<W>, Error> {
    let mut rules = graph.turns();
    for Turn { nodes, cost, line } in turns {
        let added = match *cost {
            Some(cost) => rules.price(nodes, convert(cost)),
            None => rules.ban(nodes),
        };
        added.map_err(|error| Error::new(file, Some(*line), error).and(LAYOUT))?;
    }
    graph.with_turns(&rules).map_err(|error| Error::new(file, None, error))
}

fn via_columns(header: &Row) -> impl Iterator<Item = usize> {
    let is_via = |name: &str| {
        name.starts_with("via") || ["at", "through", "node", "junction", "v", "j"].contains(&name)
    };
    (0..header.len()).filter(move |&column| is_via(&plain(header.get(column))))
}

fn read_rows(source: Source<'_>, names: &Names) -> Result<Vec<Turn>, Error> {
    let columns_of = |header: &Row| {
        let mut via = Some(Vec::from_iter(via_columns(header))).filter(|via| !via.is_empty())?;
        via.sort_by_key(|&column| {
            plain(header.get(column)).trim_start_matches("via").parse().unwrap_or(0u32)
        });
        Some([vec![find_column(header, &FROM)?], via, vec![find_column(header, &TO)?]].concat())
    };
    let is_header = |row: &Row| {
        columns_of(row).is_some_and(|all| all.iter().any(|&it| spellings::find(names, row.get(it)).is_none()))
    };
    let mut table = Table::of_nodes(Lines::open(source)?, Some(names), is_header)?;
    table.check_title(|line| names_a_node(line, names))?;
    let (columns, cost) = match &table.header {
        None => (vec![0, 1, 2], 3),
        Some(header) => {
            let columns = columns_of(header).unwrap_or_else(|| vec![0, 1, 2]);
            let is_open = |column: &usize| {
                !columns.contains(column) && weight_likeness(header.get(*column)) != Likeness::Identifier
            };
            match (find_column(header, &COST), &Vec::from_iter((0..header.len()).filter(is_open))[..]) {
                (Some(cost), _) => (columns, cost),
                (None, &[cost]) if weight_likeness(header.get(cost)) >= Likeness::Possible => (columns, cost),
                (None, []) => (columns, header.len()),
                (None, &[first, ..]) => {
                    let cause = format!(
                        "the column {} is not understood; head the costs \"cost\", with inf for a ban",
                        quoted(header.get(first))
                    );
                    return Err(table.lines.error_at(table.header_line, cause));
                }
            }
        }
    };
    let (mut turns, mut numbers, mut known) = (Vec::new(), table.numbers(), HashMap::new());
    while table.advance()? {
        let (lines, row) = (&table.lines, &table.row);
        let named =
            Vec::from_iter(columns.iter().map(|&column| row.get(column)).filter(|name| !name.is_empty()));
        let has_ends = [columns[0], columns[columns.len() - 1]].iter().all(|&end| !row.get(end).is_empty());
        if named.len() < 3 || !has_ends || row.len() > table.header.as_ref().map_or(4, Row::len) {
            return Err(lines.error(format_args!("{} is not a turn; {LAYOUT}", quoted(lines.line()))));
        }
        let nodes =
            named.into_iter().map(|name| spellings::resolve(names, name).map_err(|error| lines.error(error)));
        let nodes = nodes.collect::<Result<Vec<_>, _>>()?;
        let is_ban = BANS.contains(&row.get(cost).to_lowercase().as_str());
        let cost = (!is_ban)
            .then(|| {
                numbers.weight(row.get(cost), lines).map_err(|error| error.and("to ban a turn, write inf"))
            })
            .transpose()?;
        if let Some((line, _)) =
            known.insert(nodes.clone(), (lines.number(), cost)).filter(|&(_, other)| other != cost)
        {
            return Err(
                lines.error(format_args!("line {line} gives this turn another cost; keep one of the two"))
            );
        }
        turns.push(Turn { nodes, cost, line: lines.number() });
    }
    numbers.check_marks(table.lines.file()).map(|()| turns)
}
