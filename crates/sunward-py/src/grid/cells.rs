//! From Python's `(row, column)` to the engine's `(x, y)`.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};
use sunward::grid::Cell;

use crate::interrupt::collect;
use crate::outcome::InputError;

pub struct Place(pub Cell);

impl FromPyObject<'_, '_> for Place {
    type Error = PyErr;

    fn extract(cell: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let numbers = cell.extract().or_else(|_| cell.extract::<[i64; 2]>().map(<(i64, i64)>::from));
        let (row, column) = numbers.map_err(|_| {
            InputError::new_err(format!(
                "a cell is {:?}, but must be two whole numbers: (row, column)",
                *cell
            ))
        })?;
        match (column.try_into(), row.try_into()) {
            (Ok(x), Ok(y)) => Ok(Self((x, y))),
            _ => Err(InputError::new_err(format!("the cell ({row}, {column}) is off the map"))),
        }
    }
}

/// One cell, or several.
pub struct Goals(pub Vec<Cell>);

impl FromPyObject<'_, '_> for Goals {
    type Error = PyErr;

    fn extract(goals: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let items = match goals.cast::<PyTuple>() {
            Ok(tuple) => tuple.to_owned(),
            Err(_) => match goals.try_iter() {
                Ok(items) => PyTuple::new(goals.py(), collect(goals.py(), items)?)?,
                Err(_) => PyTuple::new(goals.py(), [goals])?,
            },
        };
        if items.iter().next().is_some_and(|first| first.is_instance_of::<PyInt>() || first.len().is_err()) {
            return Ok(Self(vec![items.extract::<Place>()?.0]));
        }
        items.iter().map(|item| Ok(item.extract::<Place>()?.0)).collect::<PyResult<_>>().map(Self)
    }
}

/// The cell as two integers.
#[pyfunction]
pub fn cell_of(cell: Place) -> (u32, u32) {
    let Place((x, y)) = cell;
    (y, x)
}
