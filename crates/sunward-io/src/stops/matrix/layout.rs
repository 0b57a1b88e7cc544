//! Working out from a matrix's first rows whether its rows and columns have names.
//!
//! A row that is wrongly taken for a title is not lost quietly, since the rest is then not square.

use super::names::{are_alike, last_label};
use super::rows::{Head, is_cell, is_cost, is_data, is_mark, is_remark, is_zero, stated_count};
use crate::Error;
use crate::corner::names_may_be_costs;
use crate::number::counts_up;
use crate::table::{Row, Separator, plain};

pub(in crate::stops) struct Layout {
    pub(super) separator: Separator,
    /// How many empty fields begin each row.
    pub(super) indent: usize,
    /// The columns' names as written, and their line.
    pub(super) header: Option<(u64, Vec<String>)>,
    /// Whether each row begins with its name.
    pub(super) has_labels: bool,
    /// Whether each row ends with its name instead.
    pub(super) has_last_labels: bool,
    /// Whether text may follow a row's costs.
    pub(super) has_tail: bool,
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
    /// Whether the names could be the first row and column of a larger matrix.
    pub(super) has_doubtful_names: bool,
}

/// A row without its indent.
struct Line<'a> {
    number: u64,
    fields: Vec<&'a str>,
    /// The text after its costs, which is not among the fields.
    tail: Vec<&'a str>,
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

/// Where the text that follows a row's costs begins: a name, or a note.
fn tail_start(fields: &[&str]) -> Option<usize> {
    let start = (1..fields.len()).find(|&column| !is_cell(fields[column]))?;
    (fields[..start].iter().filter(|field| is_cost(field)).count() > 1).then_some(start)
}

fn is_about_notes(heading: &str) -> bool {
    ["note", "comment", "remark", "description"].contains(&plain(heading).trim_end_matches('s'))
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
    let has_tail = body.iter().any(|line| !line.tail.is_empty());
    let header = above.iter().rfind(|line| !line.is_remark).filter(|line| {
        width > 1
            && (line.fields.len() == width
                || (line.fields.len() == width + 1 && (has_tail || is_about_notes(line.get(width)))))
    });
    let has_corner = header.is_some_and(|header| header.get(0).is_empty());
    let has_words = 2 * body.iter().filter(|line| !is_cell(line.get(0))).count() >= body.len();
    if has_header == Some(true) && header.is_none() && body.len() > 1 {
        return Ok((Some(first), has_words || first.has_name_of(body[1]) && body.len() == width, 1));
    }
    let ends_with_name = header
        .zip(first.tail.first())
        .is_some_and(|(header, last)| header.fields.iter().any(|name| are_alike(name, last)));
    Ok((header, has_corner || has_words || (is_shifted && !ends_with_name), 0))
}

impl Layout {
    /// `None` if no row holds costs.
    pub fn of(head: &Head) -> Result<Option<Self>, Error> {
        // Course files begin with the number of stops.
        let first = head.rows.iter().position(|(_, row)| !is_remark(row) && row.iter().all(is_cost));
        if let Some(first) = first
            && let Some(count) = stated_count(&head.rows[first].1)
            && !head.rows[..first].iter().any(|(_, row)| row.iter().filter(|it| is_cost(it)).count() > 1)
            && let Ok(Some(layout)) = Self::of_rows(head, &head.rows[first + 1..])
            && layout.count == count
            && (layout.rows_seen == count || count > 3)
        {
            return Ok(Some(layout));
        }
        Self::of_rows(head, &head.rows)
    }

    fn of_rows(head: &Head, rows: &[(u64, Row)]) -> Result<Option<Self>, Error> {
        let indent_of = |row: &Row| row.iter().take_while(|field| field.is_empty()).count();
        let indent = rows
            .iter()
            .map(|(_, row)| row)
            .filter(|row| !is_remark(row) && is_data(row.iter()))
            .map(indent_of)
            .min()
            .unwrap_or(0);
        // Text also follows numbers in a header such as `id,1,2,depot`. A row of costs has a zero, or is not the first.
        let all = rows
            .iter()
            .filter(|(_, row)| !is_remark(row))
            .map(|(_, row)| Vec::from_iter(row.iter().skip(indent)));
        let numeric = all.filter(|fields| fields.iter().filter(|field| is_cost(field)).count() > 1);
        let has_tails = numeric.enumerate().any(|(index, fields)| {
            let is_header = || {
                fields.first().is_some_and(|corner| {
                    corner.is_empty() || counts_up(fields.iter().copied().filter(|it| is_cost(it)), 0)
                })
            };
            tail_start(&fields).is_some()
                && (index > 0 || (fields.iter().any(|it| is_zero(it)) && !is_header()))
        });
        let lines = Vec::from_iter(rows.iter().map(|(number, row)| {
            let (mut fields, is_remark) = (Vec::from_iter(row.iter().skip(indent)), is_remark(row));
            let tail =
                tail_start(&fields).filter(|_| has_tails).map_or(Vec::new(), |start| fields.split_off(start));
            let is_data = !is_remark && is_data(fields.iter().copied());
            Line { number: *number, is_remark, is_data, fields, tail }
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

        let has_tail = body.iter().any(|line| !line.tail.is_empty());
        let names = header.map(|header| {
            let has_corner = has_labels && (header.fields.len() >= width || header.get(0).is_empty());
            let mut names = [&header.fields[usize::from(has_corner)..], &header.tail].concat();
            let is_surplus =
                names.len() > width - left && (has_tail || names.last().is_some_and(|it| is_about_notes(it)));
            names.truncate(if is_surplus { width - left } else { names.len() });
            (names, is_surplus)
        });
        let has_tail = has_tail || names.as_ref().is_some_and(|(_, is_surplus)| *is_surplus);
        let names = names.as_ref().map(|(names, _)| &names[..]);
        let last_labels =
            Vec::from_iter(body.iter().map(|line| last_label(line.tail.iter().copied(), head.separator)));
        let is_last_label = |(index, label): (usize, &String)| match names {
            Some(names) => names.iter().any(|name| are_alike(name, label)),
            None => !label.is_empty() && !last_labels[..index].contains(label),
        };
        let has_last_labels = !has_labels && last_labels.iter().enumerate().all(is_last_label);
        let count = names.map_or(width - left, <[_]>::len);
        let own_column =
            |(index, line): (usize, &&Line<'_>)| match names.filter(|_| has_labels || has_last_labels) {
                Some(names) => {
                    let label = if has_labels { line.get(0) } else { &last_labels[index] };
                    names.iter().position(|name| are_alike(name, label))
                }
                None => Some(index),
            };
        let is_empty_at_own = |row: (usize, &&Line<'_>)| {
            own_column(row)
                .map(|column| row.1.get(left + column))
                .is_some_and(|cell| is_zero(cell) || is_mark(cell))
        };
        let has_doubtful_names = header.zip(names).filter(|_| has_labels).is_some_and(|(header, names)| {
            let corner = if header.fields.len() > names.len() { header.get(0) } else { "" };
            names_may_be_costs(corner, names, &Vec::from_iter(body.iter().map(|line| line.fields.clone())))
        });
        let rows = body.iter().enumerate();
        Ok(Some(Self {
            separator: head.separator,
            indent,
            header: header
                .zip(names)
                .map(|(line, names)| (line.number, names.iter().map(|&it| it.into()).collect())),
            has_labels,
            has_last_labels,
            has_tail,
            has_doubtful_names,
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
