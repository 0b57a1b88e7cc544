//! Which columns of a table of new weights say the edge, and which the weight.

use sunward::graph::Names;

use crate::columns::{Likeness, end_pairs, weight_likeness};
use crate::error::{listed, quoted};
use crate::lines::Lines;
use crate::number::is_numeric;
use crate::table::{MOST_TITLE_ROWS, Row, Separator, Table, find_column, names_a_node};
use crate::{Error, spellings};

/// `edge_id` is not among them, since it is as often the user's own numbering.
const EDGE_NAMES: &[&str] = &["edge", "edgeindex", "edgenumber"];
const FORMS: &str =
    "head the columns source, target and weight, or edge and weight, or write one weight a line";

/// With neither `ends` nor `edge`, each row is the next edge.
pub(super) struct Layout {
    pub ends: Option<(usize, usize)>,
    pub edge: Option<usize>,
    pub weight: usize,
    pub width: usize,
}

pub(super) fn open<'a>(lines: Lines<'a>, names: &'a Names) -> Result<Table<'a>, Error> {
    let is_node = |name: &str| spellings::find(names, name).is_some();
    let names_edges = |row: &Row| {
        let is_edge = |&(from, to): &(usize, usize)| {
            is_node(row.get(from)) && is_node(row.get(to)) && row.iter().any(is_numeric)
        };
        end_pairs(row, false).first().is_some_and(|pair| !is_edge(pair))
            || (row.len() > 1 && find_column(row, EDGE_NAMES).is_some() && !row.iter().any(is_numeric))
    };
    let names_weights = |row: &Row| row.iter().any(|name| weight_likeness(name) == Likeness::Clear);
    // A title such as `Travel time` must not pass for the header of a plain list.
    let separators = Separator::candidates(lines.dialect.separator);
    let is_keyed = lines
        .preview()
        .take(2 * MOST_TITLE_ROWS)
        .map(String::from_utf8_lossy)
        .any(|line| separators.iter().any(|&separator| names_edges(&Row::of(&line, separator))));
    let is_header = |row: &Row| if is_keyed { names_edges(row) } else { names_weights(row) };
    let table = Table::of_nodes(lines, Some(names), is_header)?;
    table.check_title(|line| names_a_node(line, names))?;
    if let Some((line, text)) = table.title.iter().find(|(_, text)| is_numeric(text.trim())) {
        let fault = format!("{} stands above the header; move the header to the top", quoted(text));
        return Err(table.lines.error_at(*line, fault));
    }
    Ok(table)
}

impl Layout {
    /// From the header, or else from the current row, which is the first.
    pub fn of(table: &Table<'_>) -> Result<Self, Error> {
        let Some(header) = &table.header else {
            return match table.row.len() {
                0 | 1 => Ok(Self { ends: None, edge: None, weight: 0, width: 1 }),
                3 => Ok(Self { ends: Some((0, 1)), edge: None, weight: 2, width: 3 }),
                count => {
                    let row = quoted(table.lines.line());
                    Err(table.lines.error(format_args!("{row} has {count} fields and no header; {FORMS}")))
                }
            };
        };
        let refuse = |cause: String| table.lines.error_at(table.header_line, cause);
        let (ends, width) = (table.ends()?, header.len());
        // A data frame's index has no name, and counts from 0 as edges do.
        let index = (ends.is_none() && width == 2 && header.get(0).is_empty()).then_some(0);
        let edge = find_column(header, EDGE_NAMES).or(index);
        if ends.is_none() && edge.is_none() && width > 1 {
            return Err(refuse(format!(
                "none of the columns {} says which edge a row is; {FORMS}",
                listed(header.iter())
            )));
        }
        let is_key =
            |column| edge == Some(column) || ends.is_some_and(|(from, to)| column == from || column == to);
        let likeness = |column| weight_likeness(header.get(column));
        let others =
            Vec::from_iter((0..width).filter(|&it| !is_key(it) && likeness(it) != Likeness::Identifier));
        let named = Vec::from_iter(others.iter().copied().filter(|&it| likeness(it) >= Likeness::Possible));
        let weight = match (find_column(header, &["weight"]), &others[..], &named[..]) {
            (Some(weight), ..) | (_, &[weight], _) | (.., &[weight]) => weight,
            (_, [], _) => return Err(refuse("there is no column of weights; add one, headed weight".into())),
            _ => {
                let names = listed(others.iter().map(|&column| header.get(column)));
                return Err(refuse(format!(
                    "any of the columns {names} could hold the weights; head one weight"
                )));
            }
        };
        Ok(Self { ends, edge, weight, width })
    }
}
