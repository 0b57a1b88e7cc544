//! Working out from a matrix's first rows whether its rows and columns have names.
//!
//! A row that is wrongly taken for a title is not lost quietly, since the rest is then not square.

use super::names::are_alike;
use super::rows::{Head, is_cell, is_cost, is_data, is_mark, is_remark};
use crate::Error;
use crate::number::counts_up;
use crate::table::{Row, Separator};

pub(in crate::stops) struct Layout {
    pub(super) separator: Separator,
    /// How many empty fields begin each row.
    pub(super) indent: usize,
    /// The columns' names as written, and their line.
    pub(super) header: Option<(u64, Vec<String>)>,
    /// Whether each row begins with its name.
    pub(super) has_labels: bool,
    /// Whether the header begins with an empty field.
    pub has_empty_corner: bool,
    /// The line that the first row of costs ends on.
    pub(super) first_line: u64,
    /// How many stops there are.
    pub count: usize,
    /// How many rows of costs the head has.
    pub rows_seen: usize,
    /// Whether those rows' names are columns' names too.
    pub names_agree: bool,
    /// Whether those rows cost nothing to themselves, and are as many as they should be.
    pub has_empty_diagonal: bool,
}

/// A row without its indent.
struct Line<'a> {
    number: u64,
    fields: Vec<&'a str>,
    is_remark: bool,
    is_data: bool,
}

impl Line<'_> {
    fn get(&self, column: usize) -> &str {
        self.fields.get(column).copied().unwrap_or("")
    }

    fn has_name_of(&self, row: &Self) -> bool {
        !row.get(0).is_empty() && self.fields.iter().any(|field| are_alike(field, row.get(0)))
    }
}

fn is_zero(field: &str) -> bool {
    field.replace(',', ".").parse() == Ok(0.0)
}

/// The commonest length of the rows of costs; of several, the greatest.
fn usual_width(lines: &[Line<'_>]) -> Option<usize> {
    let widths = lines.iter().filter(|line| line.is_data).map(|line| line.fields.len());
    widths.clone().max_by_key(|&width| (widths.clone().filter(|&other| other == width).count(), width))
}

/// If a row that looks like costs names the columns: whether the rows below have names too.
fn labels_below(first: &Line<'_>, second: &Line<'_>) -> Result<Option<bool>, &'static str> {
    let (corner, names_second) = (first.get(0), first.has_name_of(second));
    let is_on_diagonal =
        is_mark(corner) && corner == second.get(1) && first.fields.iter().all(|it| is_cell(it));
    let numbers_columns = (0..2).any(|from| counts_up(first.fields.iter().copied(), from));
    Ok(match () {
        () if is_on_diagonal && corner.is_empty() && names_second => {
            return Err("this row may be costs or the columns' names; write 0 from each stop to itself");
        }
        () if is_on_diagonal => None,
        () if corner.is_empty() || (!is_cost(corner) && names_second) => Some(true),
        () if first.fields.len() + 1 == second.fields.len() && names_second => Some(true),
        () if numbers_columns && is_zero(second.get(0)) && !is_zero(second.get(1)) => Some(false),
        () => None,
    })
}

/// The header, whether the rows have names, and how many of `body` are not rows of costs.
fn find_names<'a>(
    above: &'a [Line<'a>],
    body: &[&'a Line<'a>],
    width: usize,
    has_header: Option<bool>,
) -> Result<(Option<&'a Line<'a>>, bool, usize), &'static str> {
    let first = body[0];
    let above = if has_header == Some(false) { &[] } else { above };
    let headers = above.iter().filter(|line| line.fields.len() + 1 >= width && line.has_name_of(first));
    let fit = |line: &&Line<'_>| (body.iter().filter(|row| line.has_name_of(row)).count(), !line.is_remark);
    if let Some(header) = headers.max_by_key(fit) {
        return Ok((Some(header), true, 0));
    }
    if let Some(second) = body.get(1).filter(|_| has_header != Some(false))
        && let Some(has_labels) = labels_below(first, second)?
    {
        return Ok((Some(first), has_labels, 1));
    }
    // Names that are numbers show by pushing the zeros off the diagonal.
    let is_shifted = body
        .get(1)
        .is_some_and(|second| is_zero(first.get(1)) && is_zero(second.get(2)) && !is_zero(second.get(1)));
    let header =
        above.iter().rfind(|line| !line.is_remark).filter(|line| line.fields.len() == width && width > 1);
    let has_corner = header.is_some_and(|header| header.get(0).is_empty());
    let has_words = 2 * body.iter().filter(|line| !is_cell(line.get(0))).count() >= body.len();
    if has_header == Some(true) && header.is_none() && body.len() > 1 {
        return Ok((Some(first), has_words || first.has_name_of(body[1]) && body.len() == width, 1));
    }
    Ok((header, has_corner || has_words || is_shifted, 0))
}

impl Layout {
    /// `None` if no row holds costs.
    pub fn of(head: &Head) -> Result<Option<Self>, Error> {
        let indent_of = |row: &Row| row.iter().take_while(|field| field.is_empty()).count();
        let indent = head.rows().filter(|row| is_data(row.iter())).map(indent_of).min().unwrap_or(0);
        let lines = Vec::from_iter(head.rows.iter().map(|(number, row)| {
            let (fields, is_remark) = (row.iter().skip(indent), is_remark(row));
            Line {
                number: *number,
                is_remark,
                is_data: !is_remark && is_data(fields.clone()),
                fields: fields.collect(),
            }
        }));
        let Some(width) = usual_width(&lines) else { return Ok(None) };
        // `Table 1` is a title.
        let begins_body = |&index: &usize| {
            let line = &lines[index];
            let is_named = lines[..index].iter().any(|above| above.has_name_of(line));
            let is_all_cells = line.fields.len() > 2 && line.fields[1..].iter().all(|field| is_cell(field));
            line.is_data && (is_all_cells || is_cell(line.get(0)) || is_named || line.fields.len() == width)
        };
        let Some(start) = (0..lines.len()).find(begins_body) else { return Ok(None) };
        let body = Vec::from_iter(lines[start..].iter().filter(|line| !line.is_remark));
        let (header, has_labels, skipped) = find_names(&lines[..start], &body, width, head.has_header)
            .map_err(|doubt| Error::new(&head.file, Some(lines[start].number), doubt))?;
        let (body, left) = (&body[skipped..], usize::from(has_labels));

        let names = header.map(|header| {
            let has_corner = has_labels && (header.fields.len() >= width || header.get(0).is_empty());
            &header.fields[usize::from(has_corner)..]
        });
        let count = names.map_or(width - left, <[_]>::len);
        let own_column = |(index, line): (usize, &&Line<'_>)| match names.filter(|_| has_labels) {
            Some(names) => names.iter().position(|name| are_alike(name, line.get(0))),
            None => Some(index),
        };
        let is_empty_at_own = |row: (usize, &&Line<'_>)| {
            own_column(row)
                .map(|column| row.1.get(left + column))
                .is_some_and(|cell| is_zero(cell) || is_mark(cell))
        };
        let rows = body.iter().enumerate();
        Ok(Some(Self {
            separator: head.separator,
            indent,
            header: header
                .zip(names)
                .map(|(line, names)| (line.number, names.iter().map(|&it| it.into()).collect())),
            has_labels,
            has_empty_corner: header.is_some_and(|header| header.get(0).is_empty()),
            first_line: body[0].number,
            count,
            rows_seen: body.len(),
            names_agree: has_labels && header.is_some() && rows.clone().all(|row| own_column(row).is_some()),
            has_empty_diagonal: (body.len() == count || count > 3) && rows.clone().all(is_empty_at_own),
        }))
    }

    /// How many fields a row has, without its indent.
    pub fn width(&self) -> usize {
        self.count + usize::from(self.has_labels)
    }
}
