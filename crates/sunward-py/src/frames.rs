//! The columns of data frames.

use pyo3::prelude::*;
use sunward::graph::Surface;
use sunward_io::NamedColumns;

/// The columns of an edge's ends; of x and y; whether those are degrees; and the column of names.
type Columns = (Option<(usize, usize)>, Option<[usize; 2]>, bool, Option<usize>);

#[pyfunction]
pub fn named_columns(labels: Vec<String>) -> Columns {
    let NamedColumns { ends, position, name, .. } = NamedColumns::of(labels.iter().map(String::as_str));
    let are_degrees = position.is_some_and(|(_, surface)| surface == Surface::Earth);
    (ends, position.map(|(columns, _)| columns), are_degrees, name)
}
