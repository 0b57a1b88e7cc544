//! A field that can be stepped and repaired.

use numpy::ndarray::{Array2, Array3};
use numpy::{PyArray2, PyArray3};
use pyo3::prelude::*;
use sunward::grid::Cell;

use super::cells::Place;
use super::{Grid, raise};
use crate::interrupt::{detached, is_interrupted};

#[pyclass(module = "sunward._native")]
pub struct Field(sunward::grid::Field);

impl Field {
    pub fn new(field: sunward::grid::Field) -> Self {
        Self(field)
    }

    fn fill(&self, (rows, columns): (usize, usize), mut set: impl FnMut([usize; 2], Cell)) {
        for row in (0..rows).take_while(|_| !is_interrupted()) {
            (0..columns).for_each(|column| set([row, column], (column as u32, row as u32)));
        }
    }
}

#[pymethods]
impl Field {
    fn step(&mut self, py: Python<'_>, grid: &Grid, expansions: u64) -> PyResult<bool> {
        let map = grid.map();
        detached(py, || self.0.step(&map.grid, expansions))?.map_err(raise)
    }

    fn is_ready(&self) -> bool {
        self.0.is_ready()
    }

    fn distance(&self, cell: Place) -> f64 {
        self.0.distance(cell.0).unwrap_or(f64::INFINITY)
    }

    fn next(&self, cell: Place) -> Option<Cell> {
        self.0.next(cell.0).map(|(x, y)| (y, x))
    }

    fn distances<'py>(&self, py: Python<'py>, shape: (usize, usize)) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let mut distances = Array2::zeros(shape);
        detached(py, || self.fill(shape, |at, cell| distances[at] = self.distance(Place(cell))))?;
        Ok(PyArray2::from_owned_array(py, distances))
    }

    fn steps<'py>(&self, py: Python<'py>, shape: (usize, usize)) -> PyResult<Bound<'py, PyArray3<i32>>> {
        let mut steps = Array3::zeros((shape.0, shape.1, 2));
        let set = |[row, column]: [usize; 2], cell @ (x, y): Cell| {
            let (next_x, next_y) = self.0.next(cell).unwrap_or(cell);
            steps[[row, column, 0]] = next_y.wrapping_sub(y) as i32;
            steps[[row, column, 1]] = next_x.wrapping_sub(x) as i32;
        };
        detached(py, || self.fill(shape, set))?;
        Ok(PyArray3::from_owned_array(py, steps))
    }
}
