//! Tours.

use std::any::Any;

use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use sunward::Event;
use sunward::graph::{NodeId, Surface};
use sunward::options::{Choice, TourOptions, distinct_stops};
use sunward::tour::{TourQuery, Tsplib};
use sunward_io::{AnyStops, StopsOptions, read_stops};

use crate::convert::{Number, choice, either, numbered};
use crate::draw::Drawing;
use crate::files::{self, Input, NodeNames, Positions};
use crate::interrupt::in_parallel;
use crate::notes::warn;
use crate::options::{self, named};
use crate::outcome::{Raw, history, raise, raw};

/// Threads, progress and the other keywords.
pub type Request = (Option<usize>, Option<Py<PyAny>>, options::Request<TourOptions>);

/// The outcome, and the stops to blame if there is no tour.
pub type Answer<'py> = (Raw<'py>, Vec<usize>);

pub fn solve<W: Number>(py: Python<'_>, request: Request, query: TourQuery<W>) -> PyResult<Answer<'_>> {
    let (threads, progress, keywords) = request;
    let (limits, switch) = keywords.limits.switched();
    let query = keywords.options.apply(query).limits(limits);
    warn(py, &query.notes())?;
    let solved = in_parallel(py, (threads, &switch), progress.as_ref(), |report| {
        let outcome = query.solve_observed(|event| {
            if let Event::Improved { cost, .. } = event {
                report(cost);
            }
        })?;
        let is_unreachable = matches!(outcome, sunward::Outcome::Unreachable { .. });
        Ok((outcome, if is_unreachable { query.unreachable_stops()? } else { Vec::new() }))
    });
    let (outcome, stranded) = solved?.map_err(raise::<std::convert::Infallible>)?;
    let outcome = outcome.map(|tour| {
        let method = tour.method.name();
        let (order, path) = (tour.order.clone(), tour.path.clone().map(numbered));
        let legs = Vec::from_iter(tour.legs.iter().cloned().map(numbered));
        (tour.cost, order, tour.is_closed, method, history(&tour.history), (path, legs), Tour(Box::new(tour)))
    });
    Ok((raw(py, outcome)?, stranded))
}

/// An answer, kept for drawing.
#[pyclass(frozen, module = "sunward._native")]
pub struct Tour(Box<dyn Any + Send + Sync>);

impl Tour {
    /// `None` unless its costs are of this type.
    pub fn get<W: Number>(&self) -> Option<&sunward::tour::Tour<W>> {
        self.0.downcast_ref()
    }
}

#[pymethods]
impl Tour {
    fn draw(
        &self,
        py: Python<'_>,
        names: NodeNames,
        count: usize,
        positions: Option<(PyReadonlyArray2<'_, f64>, bool)>,
    ) -> PyResult<Drawing> {
        let (names, places) = (
            names.of(count)?,
            positions.map(|(array, degrees)| files::coordinates(&array, degrees)).transpose()?,
        );
        Drawing::of(py, || match self.get::<u64>() {
            None => sunward_viz::Drawing::tour(&names, places.as_ref(), self.get::<f64>()),
            tour => sunward_viz::Drawing::tour(&names, places.as_ref(), tour),
        })
    }
}

#[derive(FromPyObject)]
enum Matrix<'py> {
    Integer(PyReadonlyArray2<'py, u64>),
    Float(PyReadonlyArray2<'py, f64>),
}

fn from_matrix<W: Number>(matrix: &PyReadonlyArray2<'_, W>) -> PyResult<sunward::tour::Stops<W>> {
    let cells = matrix.as_array();
    let cost = |from, to| cells.get([from, to]).copied().filter(|&cost| cost != W::NO_PATH);
    sunward::tour::Stops::from_fn(cells.nrows(), cost).map_err(raise)
}

/// The names are in pickles.
const MEASURES: [(&str, Result<Surface, Tsplib>); 6] = [
    ("plane", Ok(Surface::Plane)),
    ("earth", Ok(Surface::Earth)),
    ("EUC_2D", Err(Tsplib::Euclidean)),
    ("CEIL_2D", Err(Tsplib::Ceiling)),
    ("ATT", Err(Tsplib::Att)),
    ("GEO", Err(Tsplib::Geo)),
];

#[pyclass(frozen, module = "sunward._native")]
pub struct Stops(AnyStops);

#[pymethods]
impl Stops {
    #[new]
    fn new(positions: PyReadonlyArray2<'_, f64>, degrees: bool) -> PyResult<Self> {
        let stops = sunward::tour::Stops::at(
            files::surface(degrees),
            positions.as_slice()?.as_chunks().0.iter().copied(),
        );
        Ok(Self(AnyStops::Float(stops.map_err(raise)?)))
    }

    #[staticmethod]
    fn from_matrix(matrix: Matrix<'_>) -> PyResult<Self> {
        Ok(Self(match matrix {
            Matrix::Integer(matrix) => AnyStops::Integer(from_matrix(&matrix)?),
            Matrix::Float(matrix) => AnyStops::Float(from_matrix(&matrix)?),
        }))
    }

    #[staticmethod]
    fn read<'py>(
        py: Python<'py>,
        input: Input,
        format: Option<&str>,
        names: Option<String>,
        weight: Option<String>,
        degrees: bool,
    ) -> PyResult<(Self, Bound<'py, PyAny>, Option<Positions<'py>>)> {
        let mut options = names.into_iter().fold(StopsOptions::new().degrees(degrees), StopsOptions::names);
        options = weight.into_iter().fold(options, StopsOptions::weight);
        if let Some(name) = format {
            options = options.format(named("format", name)?);
        }
        let file = input.read(py, |source| read_stops(source, &options))?;
        let positions = file.coordinates.map(|it| files::positions(py, &it, file.names.len()));
        Ok((Self(file.stops), files::names(py, &file.names)?, positions))
    }

    /// The name of their measure and their positions, or "matrix" and their costs. Both are flat.
    fn parts<'py>(&self, py: Python<'py>) -> (&'static str, Bound<'py, PyAny>) {
        either!(AnyStops, &self.0, stops => {
            let named = stops.given().and_then(|(own, positions)| Some((MEASURES.iter().find(|it| it.1 == own)?.0, positions)));
            if let Some((name, positions)) = named {
                return (name, PyArray1::from_slice(py, positions.as_flattened()).into_any());
            }
            let count = stops.stop_count();
            let costs = (0..count * count).map(|cell| stops.cost(cell / count, cell % count).unwrap_or(Number::NO_PATH));
            ("matrix", PyArray1::from_iter(py, costs).into_any())
        })
    }

    /// From the `parts` of stops that have positions.
    #[staticmethod]
    fn measured(measure: &str, positions: PyReadonlyArray2<'_, f64>) -> PyResult<Self> {
        let positions = positions.as_slice()?.as_chunks().0.iter().copied();
        let stops = match choice("the measure", measure, &MEASURES)? {
            Ok(surface) => sunward::tour::Stops::at(surface, positions).map(AnyStops::Float),
            Err(distance) => sunward::tour::Stops::tsplib(distance, positions).map(AnyStops::Integer),
        };
        stops.map(Self).map_err(raise)
    }

    /// The stops of a tour on a graph. `name` describes a node, given its number.
    #[staticmethod]
    fn distinct(listed: Vec<u32>, ends: Vec<u32>, name: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
        let [listed, ends] = [listed, ends].map(|nodes| nodes.into_iter().map(NodeId::new));
        let describe =
            |node: NodeId| name.call1((node.index(),)).map(|it| it.to_string()).unwrap_or_default();
        let (stops, repeated) = distinct_stops(listed, ends, describe);
        warn(name.py(), repeated.as_slice())?;
        Ok(stops.into_iter().map(NodeId::index).collect())
    }

    fn tour<'py>(&self, py: Python<'py>, request: Request) -> PyResult<Answer<'py>> {
        either!(AnyStops, &self.0, stops => solve(py, request, stops.tour()))
    }
}
