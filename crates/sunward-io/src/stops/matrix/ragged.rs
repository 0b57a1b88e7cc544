//! Rows of costs whose shape shows only at the end: a square, or the triangle above or below its diagonal.

use sunward::Message;

use crate::stops::AnyStops;
use crate::stops::cells::{Cells, check_size, means_no_way};
use crate::{Error, Notes};

use super::rows::is_zero;

const SHAPES: &str = "give a square of costs, or a triangle whose rows each grow or shrink by one";

#[derive(Default)]
pub(super) struct Ragged {
    cells: Cells,
    /// Where each row begins among the cells, and its length.
    rows: Vec<(usize, usize)>,
    /// Whether some row begins, or ends, with a cost that would be odd on the diagonal.
    has_costly_first: bool,
    has_costly_last: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// How many stops there are.
    pub count: usize,
    /// Which rows grow by how much: -1 above the diagonal, 1 below it, and 0 in a square.
    pub step: isize,
    has_diagonal: bool,
}

impl Ragged {
    pub fn new(cells: Cells) -> Self {
        Self { cells, ..Self::default() }
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    pub fn longest_row(&self) -> usize {
        self.rows.iter().map(|&(_, length)| length).max().unwrap_or(0)
    }

    fn step(&self) -> isize {
        match self.rows[..] {
            [(_, first), (_, second), ..] => (second as isize - first as isize).signum(),
            _ => 0,
        }
    }

    /// Returns the cause of a fault.
    pub fn push_row(&mut self, costs: &[impl AsRef<str>], line: u64) -> Result<(), Message> {
        let (number, last) = (self.rows.len() + 1, self.rows.last().copied());
        check_size(costs.len().max(number))?;
        self.rows.push((last.map_or(0, |(start, length)| start + length), costs.len()));
        if let Some((_, length)) =
            last.filter(|&(_, length)| costs.len() as isize != length as isize + self.step())
        {
            return Err(
                format!("row {number} has {} costs after a row of {length}; {SHAPES}", costs.len()).into()
            );
        }
        let is_costly = |cost: Option<&str>| cost.is_some_and(|cost| !is_zero(cost) && !means_no_way(cost));
        self.has_costly_first |= is_costly(costs.first().map(AsRef::as_ref));
        self.has_costly_last |= is_costly(costs.last().map(AsRef::as_ref));
        for (place, cost) in (1..).zip(costs) {
            let at = |cause| format!("at cost {place} of row {number}, {cause}");
            self.cells.push(cost.as_ref(), line).map_err(at)?;
        }
        Ok(())
    }

    /// `declared` is the number of stops, if the file gives it. Returns the cause of a fault.
    pub fn shape(&self, declared: Option<usize>) -> Result<Shape, String> {
        let (rows, longest, step) = (self.rows.len(), self.longest_row(), self.step());
        let shortest = self.rows.iter().map(|&(_, length)| length).min().unwrap_or(0);
        if (step == 0 && rows != longest) || (step != 0 && shortest > 1) {
            return Err(format!(
                "there are {rows} rows of up to {longest} costs; is it cut off? If not, {SHAPES}"
            ));
        }
        let is_costly = if step < 0 { self.has_costly_first } else { self.has_costly_last };
        let has_diagonal = step == 0 || (shortest == 1 && (!is_costly || declared == Some(longest)));
        let count = longest + usize::from(!has_diagonal);
        match declared {
            Some(declared) if declared != count => Err(format!(
                "{declared} stops are declared, but the costs are for {count}; is the file cut off?"
            )),
            _ => Ok(Shape { count, step, has_diagonal }),
        }
    }

    /// Says so if the number of stops rests on taking the triangle to lack its diagonal.
    pub fn note_guess(&self, shape: Shape, notes: &Notes, file: &str) {
        if shape.count > self.rows.len() {
            let text = format!(
                "this triangle has no zeros along its edge, so it is read as {} stops without the diagonal; if it has \
                 one, write 0 there",
                shape.count
            );
            notes.add("triangle_without_diagonal", file, None, text);
        }
    }

    /// `column(stop)` is where a square has that stop's costs.
    pub fn into_stops(
        self,
        shape: Shape,
        column: impl Fn(usize) -> usize,
        file: &str,
    ) -> Result<AnyStops, Error> {
        let (rows, missing) = (self.rows, usize::from(!shape.has_diagonal));
        let place = |from: usize, to: usize| {
            let (low, high) = (from.min(to), from.max(to));
            match shape.step {
                0 => rows[from].0 + column(to),
                ..0 => rows[low].0 + high - low - missing,
                _ => rows[high + rows.len() - shape.count].0 + low,
            }
        };
        self.cells.into_stops(shape.count, place, file)
    }
}
