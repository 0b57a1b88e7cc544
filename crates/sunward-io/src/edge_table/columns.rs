//! Choosing the columns that an edge list is read from.

use sunward::{Message, message};

use crate::columns::{Likeness, end_columns, end_pairs, has_ends, has_usual_ends, weight_likeness};
use crate::dialect::{DELIMITER, HEADER};
use crate::error::quoted;
use crate::graph_options::{ADJACENCY, SOURCE, TARGET, WEIGHT};
use crate::number::is_amount;
use crate::table::{Table, find_column};
use crate::{Error, GraphOptions};

pub(super) struct Columns {
    pub source: usize,
    pub target: usize,
    pub weight: Option<usize>,
    /// What could be the weight, if that was left open.
    pub weight_choices: Vec<String>,
    /// Gephi's `Type`, which is `Directed` or `Undirected`.
    pub direction: Option<usize>,
}

impl Columns {
    /// The table is at its first edge.
    pub fn of(table: &Table<'_>, options: &GraphOptions) -> Result<Self, Error> {
        let [source, target, weight] = [&options.source, &options.target, &options.weight]
            .map(|choice| choice.as_ref().map(|choice| table.column(choice)).transpose());
        let (source, target, weight) = (source?, target?, weight?);
        let usual = named_ends(table, source, target)?;
        let free = |usual: Option<usize>, other: Option<usize>| {
            usual.into_iter().chain(0..).find(|&column| ![other, weight].contains(&Some(column))).unwrap_or(0)
        };
        let source = source.unwrap_or_else(|| free(usual.map(|ends| ends.0), target));
        let target = target.unwrap_or_else(|| free(usual.map(|ends| ends.1), Some(source)));
        if source == target {
            return Err(table.lines.file_error(message![
                SOURCE,
                " and ",
                TARGET,
                " name the same column; choose two"
            ]));
        }
        let mut weight_choices = Vec::new();
        let weight = match weight {
            _ if options.unweighted => None,
            Some(column) => Some(column),
            None => match &weight_candidates(table, [source, target])?[..] {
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
        let direction =
            table.header.as_ref().and_then(|header| find_column(header, &["type", "edgetype", "direction"]));
        let direction = direction.filter(|column| ![source, target].contains(column));
        Ok(Self { source, target, weight, weight_choices, direction })
    }
}

/// The source and target that the header names, in keeping with any that were chosen.
fn named_ends(
    table: &Table<'_>,
    source: Option<usize>,
    target: Option<usize>,
) -> Result<Option<(usize, usize)>, Error> {
    let Some(header) = &table.header else { return Ok(None) };
    let fault = |message: Message| table.lines.error_at(table.header_line, message);
    // In `src_a dst_a` above `src_b dst_b`, the words are parts of the nodes' names.
    let is_open = source.or(target).is_none() && table.lines.dialect.has_header.is_none();
    if is_open && !has_usual_ends(header) && has_ends(header) && has_ends(&table.row) {
        let doubt = "this line may be a header or an edge; say which with ";
        return Err(fault(message![doubt, HEADER.to("yes"), " or ", HEADER.to("no")]));
    }
    let is_chosen = |&(from, to): &(usize, usize)| Some(from) == source || Some(to) == target;
    match end_pairs(header, true).into_iter().find(is_chosen) {
        None if source.is_none() || target.is_none() => end_columns(header)
            .map_err(|doubt| fault(message![doubt, "; choose two with ", SOURCE, " and ", TARGET])),
        chosen => Ok(chosen),
    }
}

fn weight_candidates(table: &Table<'_>, ends: [usize; 2]) -> Result<Vec<usize>, Error> {
    let others = (0..table.width()).filter(|column| !ends.contains(column));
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
        _ => Err(table.lines.error(message![
            format!("{} has {} fields where FROM TO WEIGHT was expected; ", quoted(table.lines.line()), table.row.len()),
            "choose the weight's column by number with ",
            WEIGHT,
            ", put names that hold spaces in double quotes, or begin a title with #; another separator needs ",
            DELIMITER,
            ", and a matrix ",
            ADJACENCY
        ])),
    }
}
