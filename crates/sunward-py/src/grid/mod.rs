//! Grids, with cells as `[row, column]`.

mod cells;
mod field;

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use cells::cell_of;
use cells::{Goals, Place};
pub use field::Field;
use numpy::ndarray::Array2;
use numpy::{PyArray1, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sunward::grid::{Cell, GridPath, Robot};
use sunward::options::{Choice, GridOptions};
use sunward::{Error, Guarantee, Outcome};
use sunward_io::{MapFile, MapOptions, Zero, read_links, read_map};
use sunward_viz::{Panel, Trace};

use crate::draw::Drawing;
use crate::files::{self, Input};
use crate::interrupt::{detached, in_parallel};
use crate::limits::Keywords;
use crate::options::{Request, named};
use crate::outcome::{self, InputError, Raw, raw};

/// The engine writes a cell as `x,y`.
fn raise(error: Error) -> PyErr {
    let (Error::Invalid(_) | Error::InvalidCost { .. }) = error else { return outcome::raise(error) };
    let in_rows = |word: &str| {
        let (pair, rest) = word.split_at(word.trim_end_matches(|c: char| !c.is_ascii_digit()).len());
        let numbers = pair.split_once(',').filter(|(x, y)| [x, y].iter().all(|it| it.parse::<u32>().is_ok()));
        numbers.map_or_else(|| word.to_owned(), |(x, y)| format!("({y}, {x}){rest}"))
    };
    InputError::new_err(Vec::from_iter(error.to_string().split(' ').map(in_rows)).join(" "))
}

/// A path's cost, and its rows and columns by turns.
fn flat(py: Python<'_>, path: GridPath) -> (f64, Bound<'_, PyArray1<i64>>) {
    let mut numbers = vec![0; 2 * path.nodes.len()];
    numbers
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip(path.nodes)
        .for_each(|(pair, (x, y))| *pair = [y.into(), x.into()]);
    (path.cost, PyArray1::from_vec(py, numbers))
}

/// A stopped outcome gets an eighth item, its partial path, if it has one.
fn raw_path(py: Python<'_>, mut outcome: Outcome<GridPath, f64>) -> PyResult<Raw<'_>> {
    let partial = if let Outcome::Stopped { partial, .. } = &mut outcome { partial.take() } else { None };
    let items = raw(py, outcome.map(|path| flat(py, path)))?;
    match partial {
        Some(path) => Ok(items.add((flat(py, path),))?.cast_into()?),
        None => Ok(items),
    }
}

/// A query keeps the map as it was when it began, so an edit meanwhile goes to a copy and nothing waits.
#[pyclass(frozen, module = "sunward._native")]
pub struct Grid(Mutex<Arc<MapFile>>);

impl From<MapFile> for Grid {
    fn from(map: MapFile) -> Self {
        Self(Mutex::new(Arc::new(map)))
    }
}

impl Grid {
    fn lock(&self) -> MutexGuard<'_, Arc<MapFile>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn map(&self) -> Arc<MapFile> {
        self.lock().clone()
    }
}

#[pyfunction]
pub fn check_grid_size(rows: u64, columns: u64) -> PyResult<()> {
    sunward::Grid::check_size(columns, rows).map_err(raise)
}

#[pymethods]
impl Grid {
    /// Infinity is a wall.
    #[new]
    fn new(costs: PyReadonlyArray2<'_, f64>) -> PyResult<Self> {
        let costs = costs.as_array();
        let (height, width) = costs.dim();
        check_grid_size(height as u64, width as u64)?;
        let grid =
            sunward::Grid::from_costs(width as u32, height as u32, |(x, y)| costs[[y as usize, x as usize]]);
        Ok(MapFile::new(grid.map_err(raise)?).into())
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        input: Input,
        format: Option<&str>,
        zero: Option<&str>,
        unknown: Option<&str>,
    ) -> PyResult<Self> {
        let mut options = MapOptions::new();
        if let Some(name) = format {
            options = options.format(named("format", name)?);
        }
        if let Some(name) = zero {
            options = options.zero(named("zero", name)?);
        }
        if let Some(name) = unknown {
            options = options.unknown(named("unknown", name)?);
        }
        input.read(py, |source| read_map(source, &options)).map(Self::from)
    }

    /// The usual name of a meaning of 0.
    #[staticmethod]
    fn zero_name(zero: &str) -> PyResult<Option<&'static str>> {
        named("zero", zero).map(Zero::name)
    }

    fn write<'py>(&self, py: Python<'py>, path: Option<PathBuf>) -> PyResult<Bound<'py, PyBytes>> {
        let map = self.map();
        files::write(py, path, |out| map.write_to(out))
    }

    fn copy(&self) -> Self {
        Self(Mutex::new(self.map()))
    }

    /// The numbers of rows and of columns, and whether it is prepared.
    fn size(&self) -> (u32, u32, bool) {
        let map = self.lock();
        (map.grid.height(), map.grid.width(), map.grid.index_size().is_some())
    }

    /// The start and the goals that the file marked.
    fn marks(&self) -> (Option<Cell>, Vec<Cell>) {
        let (map, swapped) = (self.map(), |&(x, y): &Cell| (y, x));
        (map.start.as_ref().map(swapped), map.goals.iter().map(swapped).collect())
    }

    /// A ROS map's cell at a position in metres.
    fn cell_at(&self, position: [f64; 2]) -> PyResult<Option<Cell>> {
        Ok(self.frame()?.cell(position).map(|(x, y)| (y, x)))
    }

    fn position_of(&self, row: f64, column: f64) -> PyResult<[f64; 2]> {
        Ok(self.frame()?.position([column, row]))
    }

    /// The costs where these rows and columns cross.
    fn costs<'py>(&self, py: Python<'py>, rows: Vec<u32>, columns: Vec<u32>) -> Bound<'py, PyArray2<f64>> {
        let map = self.map();
        let cost = |(row, column): (usize, usize)| {
            map.grid.cost((columns[column], rows[row])).unwrap_or(f64::INFINITY)
        };
        PyArray2::from_owned_array(py, Array2::from_shape_fn((rows.len(), columns.len()), cost))
    }

    /// The caller has checked the cells and the costs, so that an edit is whole or not at all.
    fn set_costs(&self, rows: Vec<u32>, columns: Vec<u32>, costs: PyReadonlyArray2<'_, f64>) -> PyResult<()> {
        let cells = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (column, row)));
        self.edit(|grid| cells.zip(costs.as_array()).try_for_each(|(cell, &cost)| grid.set_cost(cell, cost)))
    }

    /// As for `set_costs`.
    fn set_doors(&self, rows: Vec<u32>, columns: Vec<u32>, is_shut: bool) -> PyResult<()> {
        let mut cells = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (column, row)));
        self.edit(|grid| cells.try_for_each(|cell| if is_shut { grid.shut(cell) } else { grid.open(cell) }))
    }

    fn is_shut(&self, cell: Place) -> bool {
        self.lock().grid.is_shut(cell.0)
    }

    /// Without a cost, it removes the link.
    fn set_link(&self, start: Place, end: Place, cost: Option<f64>) -> PyResult<()> {
        self.edit(|grid| match cost {
            Some(cost) => grid.link(start.0, end.0, cost),
            None => grid.unlink(start.0, end.0),
        })
    }

    fn read_links(&self, py: Python<'_>, input: Input) -> PyResult<()> {
        // On a copy, so that a bad row leaves the grid as it was.
        let mut linked = self.map().grid.clone();
        input.read(py, |source| read_links(source, &mut linked))?;
        self.edit(|grid| linked.links().try_for_each(|link| grid.link(link.from, link.to, link.cost)))
    }

    fn links(&self) -> Vec<(Cell, Cell, f64)> {
        self.map()
            .grid
            .links()
            .map(|link| ((link.from.1, link.from.0), (link.to.1, link.to.0), link.cost))
            .collect()
    }

    fn is_leap(&self, start: Place, end: Place, keywords: Request<GridOptions>) -> bool {
        self.lock().grid.is_leap(start.0, end.0, keywords.options.movement())
    }

    fn wrap(&self) -> Option<&'static str> {
        self.lock().grid.wrap().name()
    }

    fn set_wrap(&self, wrap: &str) -> PyResult<()> {
        let wrap = named("wrap", wrap)?;
        self.edit(|grid| grid.set_wrap(wrap))
    }

    /// `inflation` is its radius, scaling and cost, and the resolution, where they are given.
    fn inflated(
        &self,
        py: Python<'_>,
        radius: f64,
        inflation: [Option<f64>; 4],
        limits: Keywords,
    ) -> PyResult<Self> {
        let (mut map, mut robot, [outer, scaling, cost, resolution]) =
            (MapFile::clone(&self.map()), Robot::new(radius), inflation);
        robot.inflation_radius = outer;
        robot.cost_scaling = scaling.unwrap_or(robot.cost_scaling);
        robot.inflation_cost = cost.unwrap_or(robot.inflation_cost);
        robot.resolution = resolution.or(map.frame.map(|frame| frame.resolution())).unwrap_or(1.0);
        let limits = limits.watched();
        map.grid = detached(py, || map.grid.inflated_within(robot, limits))?.map_err(raise)?;
        Ok(map.into())
    }

    fn warm_up(&self, py: Python<'_>, keywords: Request<GridOptions>) -> PyResult<()> {
        let (map, options, limits) = (self.map(), keywords.options, keywords.limits.watched());
        detached(py, || map.grid.warm_up(options.movement(), options.agent_size, limits))?.map_err(raise)
    }

    fn prepare(
        &self,
        py: Python<'_>,
        moves: &Bound<'_, PyAny>,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
        limits: Keywords,
    ) -> PyResult<Self> {
        let moves = crate::options::choice("moves", moves)?;
        let (mut map, (limits, switch)) = (MapFile::clone(&self.map()), limits.switched());
        let prepared = in_parallel(py, (threads, &switch), progress.as_ref(), |report| {
            map.grid.prepare_for(moves, limits, report)
        });
        map.grid = prepared?.map_err(raise)?;
        Ok(map.into())
    }

    fn path<'py>(
        &self,
        py: Python<'py>,
        start: Place,
        goals: Goals,
        keywords: Request<GridOptions>,
    ) -> PyResult<Raw<'py>> {
        let map = self.map();
        let route =
            keywords.options.apply(map.grid.route_to_any(start.0, goals.0)).limits(keywords.limits.watched());
        raw_path(py, detached(py, || route.shortest())?.map_err(raise)?)
    }

    /// If `is_traced`, it searches again to show what was explored.
    fn draw(
        &self,
        py: Python<'_>,
        path: (f64, Vec<Place>),
        goals: Goals,
        keywords: &Bound<'_, PyAny>,
        is_traced: bool,
    ) -> PyResult<Drawing> {
        let (map, cost, cells) = (self.map(), path.0, Vec::from_iter(path.1.into_iter().map(|cell| cell.0)));
        let (Some(&(x, y)), Some(&(last_x, last_y))) = (cells.first(), cells.last()) else {
            return Err(InputError::new_err("there is no path to draw"));
        };
        let options = Request::<GridOptions>::again(keywords)?.options;
        let route = options
            .apply(map.grid.route_to_any((x, y), goals.0.clone()))
            .limits(Keywords::default().watched());
        Drawing::of(py, || {
            let trace = is_traced.then(|| Trace::record(|observer| route.shortest_observed(observer)).1);
            let edges = vec![(); cells.len() - 1];
            let panel = Panel::new([GridPath::new(cost, cells, edges)]).trace(trace);
            let drawing =
                sunward_viz::Drawing::grid(&map.grid, (x, y), &goals.0, options.movement(), &[panel]);
            Ok(drawing.title(format!("From ({y}, {x}) to ({last_y}, {last_x})")))
        })
    }

    fn start(&self, start: Place, goals: Goals, keywords: Request<GridOptions>) -> PyResult<Run> {
        let map = self.map();
        let route =
            keywords.options.apply(map.grid.route_to_any(start.0, goals.0)).limits(keywords.limits.watched());
        Ok(Run(crate::interrupt::guarded(|| route.start())?.map_err(raise)?))
    }

    /// Each row of `trips` has a start and a goal.
    fn batch<'py>(
        &self,
        trips: PyReadonlyArray2<'py, u32>,
        build: bool,
        threads: Option<usize>,
        keywords: Request<GridOptions>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, map, Request { options, limits }) = (trips.py(), self.map(), keywords);
        let ask = |[a, b, c, d]: [u32; 4], limits| {
            options.apply(map.grid.route((b, a), (d, c))).limits(limits).shortest()
        };
        let trips = trips.as_slice()?.as_chunks().0;
        if build {
            crate::batch::paths(py, trips, (threads, limits), ask, |path| flat(py, path), raise)
        } else {
            let cost = |trip, limits| Ok(ask(trip, limits)?.map(|path| path.cost));
            crate::batch::costs(py, trips, (threads, limits), cost, raise)
        }
    }

    /// Each cell, with its cost.
    fn movement_range(
        &self,
        py: Python<'_>,
        start: Place,
        keywords: Request<GridOptions>,
    ) -> PyResult<Vec<(Cell, f64)>> {
        let map = self.map();
        let query = map.grid.range(start.0).limits(keywords.limits.watched());
        let query = keywords.options.apply_to_field(query).map_err(raise)?;
        let cells = detached(py, || query.solve().map(|range| range.cells()))?.map_err(raise)?;
        Ok(cells.into_iter().map(|((x, y), cost)| ((y, x), cost)).collect())
    }

    /// A field that has yet to be spread.
    fn field(&self, py: Python<'_>, goals: Goals, keywords: Request<GridOptions>) -> PyResult<Field> {
        let map = self.map();
        let query = map.grid.field(goals.0).limits(keywords.limits.watched());
        let query = keywords.options.apply_to_field(query).map_err(raise)?;
        Ok(Field::new(detached(py, || query.start())?.map_err(raise)?))
    }
}

impl Grid {
    fn edit(&self, edit: impl FnOnce(&mut sunward::Grid) -> Result<(), Error>) -> PyResult<()> {
        let edited = edit(&mut Arc::make_mut(&mut self.lock()).grid);
        edited.map_err(raise)
    }

    fn frame(&self) -> PyResult<sunward_io::Frame> {
        self.map().frame.ok_or_else(|| InputError::new_err("only a ROS map has positions in metres"))
    }
}

#[pyclass(module = "sunward._native")]
pub struct Run(sunward::grid::Run);

#[pymethods]
impl Run {
    fn step<'py>(&mut self, py: Python<'py>, grid: &Grid, expansions: u64) -> PyResult<Option<Raw<'py>>> {
        let map = grid.map();
        let outcome = detached(py, || self.0.step(&map.grid, expansions))?.map_err(raise)?;
        outcome.map(|outcome| raw_path(py, outcome)).transpose()
    }

    fn partial<'py>(&self, py: Python<'py>, grid: &Grid) -> PyResult<Option<Raw<'py>>> {
        let path = self.0.partial(&grid.map().grid).map(|path| flat(py, path));
        path.map(|path| raw(py, Outcome::<_, f64>::answered(path, Guarantee::None, self.0.stats())))
            .transpose()
    }
}
