//! Recognising an adjacency matrix by its first rows, and finding which of its sides have names.

use std::collections::HashSet;

use sunward::graph::Names;

use super::Cell;
use crate::corner::names_may_be_costs;
use crate::lines::Lines;
use crate::number::{counts_up, is_numeric};
use crate::spellings::{self, unescaped};
use crate::table::{MOST_JOINED_LINES, MOST_TITLE_ROWS, Row, Separator, comment};

/// How many rows are looked at, a title included.
pub(super) const HEAD_ROWS: usize = 40;

pub(crate) struct Layout {
    pub(super) separator: Separator,
    /// The line of the header, or without one of the first row.
    pub(super) first_line: u64,
    /// The names in the header.
    pub(super) columns: Option<Names>,
    /// Whether each row begins with its name.
    pub(super) has_labels: bool,
    /// Whether the first rows say `inf` for no edge, which leaves 0 free to be a weight.
    pub(super) has_infinity: bool,
    /// How many fields the first rows have.
    pub(super) width: usize,
    /// Whether those rows have no edges to themselves.
    pub(super) has_empty_diagonal: bool,
    /// Whether the names could be the first row and column of a larger matrix.
    pub(super) has_doubtful_names: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// Names above and beside the cells, with a field in the corner between them.
    Corner,
    /// The same without that field, as R writes it.
    NoCorner,
    ColumnNames,
    RowNames,
    Bare,
}

impl Shape {
    const ALL: [Self; 5] = [Self::Corner, Self::NoCorner, Self::ColumnNames, Self::RowNames, Self::Bare];

    fn has_header(self) -> bool {
        matches!(self, Self::Corner | Self::NoCorner | Self::ColumnNames)
    }

    fn has_labels(self) -> bool {
        matches!(self, Self::Corner | Self::NoCorner | Self::RowNames)
    }
}

/// Whether a line with a comment mark is no row of cells. `#1,0,5` is one.
pub(super) fn is_comment(line: &str, row: &Row) -> bool {
    let is_row = row.get(0).len() > 1 && row.len() > 1 && row.iter().skip(1).all(is_cell);
    let names_columns = row.len() > 1 && row.iter().all(|name| name.len() > 1 && comment(name).is_some());
    comment(line).is_some() && !is_row && !names_columns
}

fn is_cell(field: &str) -> bool {
    Cell::of(field) != Cell::Weight || is_numeric(field)
}

/// A file's first rows, split one way.
struct Head {
    separator: Separator,
    rows: Vec<Row>,
    line_numbers: Vec<u64>,
    is_whole_file: bool,
}

impl Layout {
    /// `None` unless the rows have the shape of a matrix. If the user `is_sure`, they need only begin like one.
    pub(super) fn of(lines: &Lines<'_>, is_sure: bool) -> Option<Self> {
        let separators = Separator::candidates(lines.dialect.separator);
        let heads = Vec::from_iter(separators.into_iter().map(|separator| Head::of(lines, separator)));
        let is_allowed = |shape: &Shape| lines.dialect.has_header.is_none_or(|has| has == shape.has_header());
        let shapes = Vec::from_iter(Shape::ALL.into_iter().filter(is_allowed));
        let find = |evidence| heads.iter().find_map(|head| head.find_layout(&shapes, evidence));
        find(Evidence::Plain).or_else(|| {
            let weaker = [Evidence::Square, Evidence::Cells];
            if is_sure { weaker.into_iter().find_map(find) } else { None }
        })
    }
}

/// How much must speak for a layout.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    /// It is square, and has an empty diagonal or the same names on both sides.
    Plain,
    Square,
    /// Its names are not numbers and its cells are. Reading it will say what else is wrong.
    Cells,
}

impl Head {
    fn of(lines: &Lines<'_>, separator: Separator) -> Self {
        let mut numbered = (1u64..).zip(lines.preview().map(String::from_utf8_lossy));
        let rows = std::iter::from_fn(|| {
            let (number, line) = numbered.next()?;
            let (mut text, mut row) = (line.into_owned(), Row::default());
            // A quoted name may span lines.
            for _ in 0..MOST_JOINED_LINES {
                if row.split(&text, separator) || comment(&text).is_some() {
                    break;
                }
                text = format!("{text}\n{}", numbered.next()?.1);
            }
            row.ungroup(lines.dialect.decimal);
            Some((row.len() > 0 && !is_comment(&text, &row)).then_some((number, row)))
        });
        let (line_numbers, rows): (_, Vec<_>) = rows.flatten().take(HEAD_ROWS).unzip();
        Self {
            separator,
            is_whole_file: rows.len() < HEAD_ROWS && lines.is_all_buffered(),
            rows,
            line_numbers,
        }
    }

    fn find_layout(&self, shapes: &[Shape], evidence: Evidence) -> Option<Layout> {
        // Above three columns, `a b 1` is an edge and no title.
        let is_wide = self.rows.last()?.written_len() > 3;
        let is_title = |row: &&Row| {
            row.iter().filter(|field| is_numeric(field)).count() <= usize::from(is_wide || row.len() == 1)
        };
        let titles = self.rows.iter().take(MOST_TITLE_ROWS).take_while(is_title).count();
        (0..=titles).find_map(|top| shapes.iter().find_map(|&shape| self.layout(top, shape, evidence)))
    }

    /// The layout in which the matrix has this shape and begins at row `top`, if the rows fit that.
    fn layout(&self, top: usize, shape: Shape, evidence: Evidence) -> Option<Layout> {
        let first = self.rows.get(top)?;
        let body = &self.rows[top + usize::from(shape.has_header())..];
        let left = usize::from(shape.has_labels());
        let cells = || body.iter().flat_map(|row| row.iter().skip(left));
        let has_cells = body.iter().all(|row| row.written_len() >= left + 2)
            && 4 * cells().filter(|field| !is_cell(field)).count() < cells().count();
        if body.len() < 2 || !has_cells || (shape == Shape::Corner && is_corner_a_cell(first, &body[0])) {
            return None;
        }

        let header = first.iter().skip(usize::from(shape == Shape::Corner));
        let columns = if shape.has_header() { Some(distinct_names(header)?) } else { None };
        let labels = || body.iter().map(|row| row.get(0));
        let own_columns: Vec<usize> = match &columns {
            Some(columns) if shape.has_labels() => labels()
                .map(|label| Some(spellings::find(columns, unescaped(label))?.index()))
                .collect::<Option<_>>()?,
            _ => (0..body.len()).collect(),
        };
        if shape.has_labels() {
            distinct_names(labels())?;
        }
        if shape == Shape::RowNames && top > 0 && orders_differently(&self.rows[top - 1], body) {
            return None;
        }

        let width = body.iter().map(Row::len).max()?;
        let least_size = body.len().max(width - left);
        let size = columns.as_ref().map_or(least_size, Names::len);
        let is_square = least_size <= size
            && (size == body.len() || !self.is_whole_file)
            && body.iter().all(|row| row.written_len() >= left + size);
        let has_empty_diagonal =
            body.iter().zip(own_columns).all(|(row, own)| Cell::of(row.get(left + own)) != Cell::Weight);
        let is_named = match shape {
            Shape::Corner | Shape::NoCorner => !is_numeric(first.get(0)),
            Shape::ColumnNames | Shape::RowNames => !is_cell(first.get(0)),
            Shape::Bare => true,
        };
        // In three columns, an edge list with a slip could agree by chance.
        let names_agree =
            is_named && columns.is_some() && shape.has_labels() && (width > 3 || first.get(0).is_empty());
        let fits = match evidence {
            Evidence::Plain => is_square && (has_empty_diagonal || names_agree),
            Evidence::Square => is_square && (is_named || self.is_whole_file),
            Evidence::Cells => is_named,
        };
        fits.then(|| Layout {
            separator: self.separator,
            first_line: self.line_numbers[top],
            columns,
            has_labels: shape.has_labels(),
            has_infinity: cells().any(|field| Cell::of(field) == Cell::Infinite),
            width,
            has_empty_diagonal,
            has_doubtful_names: shape.has_header() && shape.has_labels() && {
                let fields = Vec::from_iter(first.iter());
                let (corner, names) = fields.split_at(usize::from(shape == Shape::Corner));
                let rows = Vec::from_iter(body.iter().map(|row| Vec::from_iter(row.iter())));
                names_may_be_costs(&corner.concat(), names, &rows)
            },
        })
    }
}

/// A symmetric matrix without names has the same numbers along its top and its side, as if they were names. Its
/// corner is then on the diagonal.
fn is_corner_a_cell(first: &Row, second: &Row) -> bool {
    let numbers_columns = (0..2).any(|from| counts_up(first.iter().skip(1), from));
    let is_on_diagonal = first.get(0) == second.get(1) && first.iter().all(is_cell) && !numbers_columns;
    is_numeric(first.get(0)) || is_on_diagonal || Cell::of(first.get(0)) == Cell::Infinite
}

/// `None` if one is empty or repeated.
fn distinct_names<'a>(fields: impl Iterator<Item = &'a str>) -> Option<Names> {
    let mut names = Names::new();
    for (index, field) in fields.enumerate() {
        names.insert(unescaped(field)).ok().filter(|node| node.index() == index && !field.is_empty())?;
    }
    Some(names)
}

/// Whether a heading that does not match the rows' names in full has some of them in other places.
fn orders_differently(heading: &Row, body: &[Row]) -> bool {
    let labels = Vec::from_iter(body.iter().map(|row| row.get(0).to_lowercase()));
    let known: HashSet<&String> = labels.iter().collect();
    let Some(corner) = heading.len().checked_sub(body[0].written_len() - 1) else { return false };
    let columns = heading.iter().skip(corner).map(str::to_lowercase).enumerate();
    columns.into_iter().any(|(index, name)| known.contains(&name) && labels.get(index) != Some(&name))
}
