//! Grids, and searches on them that are spread over frames.

use std::sync::atomic::{AtomicU64, Ordering};

use sunward::grid::{Cell, GridPath, MAX_SIDE, Route, Wrap};
use sunward::options::{Choice, GridOptions};
use sunward::{Limits, Note, Setting, message};
use wasm_bindgen::prelude::*;

use crate::answer::{Result, Thrown, noted, outcome};
use crate::host;
use crate::settings::{Settings, whole};

/// A larger grid and its search would not fit in WebAssembly's memory.
const MAX_CELLS: u64 = 1 << 24;
/// What a stepped search sets aside for each cell, for up to so many. A larger grid's search takes pages as it goes.
const RUN_BYTES_PER_CELL: u64 = 17;
const MOST_RESERVED_CELLS: u64 = 1 << 21;
/// The most that all stepped searches may set aside together.
const MAX_RUN_BYTES: u64 = 1 << 31;

static RUN_BYTES: AtomicU64 = AtomicU64::new(0);

#[wasm_bindgen]
pub struct Grid(pub(crate) sunward::Grid);

pub fn cell(x: f64, y: f64) -> Result<Cell> {
    Ok((whole(x, "a cell's x")?, whole(y, "a cell's y")?))
}

pub fn cells(numbers: &[f64]) -> Result<Vec<Cell>> {
    numbers.as_chunks().0.iter().map(|&[x, y]| cell(x, y)).collect()
}

pub fn path(path: GridPath) -> Result<JsValue> {
    let cells = Vec::from_iter(path.nodes.into_iter().map(<[u32; 2]>::from));
    Ok(host::grid_path(path.cost, cells.as_flattened()))
}

pub fn check_size(width: u32, height: u32) -> Result<()> {
    if !(1..=MAX_CELLS).contains(&(u64::from(width) * u64::from(height))) || width.max(height) > MAX_SIDE {
        return Err(Thrown::invalid(format!(
            "a grid cannot be {width} by {height}; in WebAssembly it has from 1 to {MAX_SIDE} cells a side, and at most {MAX_CELLS} cells in all"
        )));
    }
    Ok(())
}

fn size(width: f64, height: f64, given: Option<usize>) -> Result<(u32, u32)> {
    let (width, height) = (whole(width, "the width")?, whole(height, "the height")?);
    check_size(width, height)?;
    match given.filter(|&given| given != (width * height) as usize) {
        Some(given) => Err(Thrown::invalid(format!(
            "there are {given} cells, but a grid of {width} by {height} has {}",
            width * height
        ))),
        None => Ok((width, height)),
    }
}

/// A query's options, checked.
pub struct Request {
    pub options: GridOptions,
    pub limits: Limits,
    pub notes: Vec<Note>,
}

impl Request {
    pub fn new(options: &JsValue) -> Result<Self> {
        Settings::read(options, |given| {
            let mut options = GridOptions::default();
            options.moves = given.choice("moves")?.unwrap_or(options.moves);
            options.corners = given.choice("corners")?.unwrap_or(options.corners);
            options.agent_size = given.whole("agent_size")?.unwrap_or(options.agent_size);
            options.algorithm = given.choice("algorithm")?.unwrap_or(options.algorithm);
            options.weight = given.amount("weight")?;
            options.heuristic = given.choice("heuristic")?.unwrap_or(options.heuristic);
            options.max_cost = given.amount("max_cost")?;
            options.waypoints = given.switch("waypoints")?;
            options.closest = given.switch("closest")?;
            options.fewest_turns = given.switch("fewest_turns")?;
            Ok(Self { notes: options.check()?, options, limits: given.limits()? })
        })
    }

    pub fn apply<'a>(&self, route: Route<'a>) -> Route<'a> {
        self.options.apply(route).limits(self.limits.clone())
    }

    fn answer(&self, route: Route<'_>) -> Result<JsValue> {
        Ok(noted(outcome(self.apply(route).shortest()?, path)?, &self.notes))
    }
}

#[wasm_bindgen]
impl Grid {
    pub fn empty(width: f64, height: f64) -> Result<Self> {
        let (width, height) = size(width, height, None)?;
        Ok(Self(sunward::Grid::new(width, height)?))
    }

    #[wasm_bindgen(js_name = fromWalls)]
    pub fn from_walls(width: f64, height: f64, walls: &[u8]) -> Result<Self> {
        let (width, height) = size(width, height, Some(walls.len()))?;
        Ok(Self(sunward::Grid::from_walls(width, height, |(x, y)| walls[(y * width + x) as usize] != 0)?))
    }

    #[wasm_bindgen(js_name = fromCosts)]
    pub fn from_costs(width: f64, height: f64, costs: &[f64], options: &JsValue) -> Result<Self> {
        const ZERO: Setting = Setting::new("zero");
        let (width, height) = size(width, height, Some(costs.len()))?;
        let zero = match Settings::read(options, |given| given.text("zero"))?.as_deref() {
            Some("wall") => f64::INFINITY,
            Some("cost") => 0.0,
            None if !costs.contains(&0.0) => 0.0,
            _ => {
                let [wall, cost] = ["wall", "cost"].map(|meaning| ZERO.to(meaning));
                let floor = "; where 0 is open and 1 is a wall, use `Grid.fromWalls`";
                return Err(Thrown::invalid(message![
                    "say what a cost of 0 is, with ",
                    wall,
                    " or ",
                    cost,
                    floor
                ]));
            }
        };
        let cost =
            |(x, y): Cell| Some(costs[(y * width + x) as usize]).filter(|&it| it != 0.0).unwrap_or(zero);
        Ok(Self(sunward::Grid::from_costs(width, height, cost)?))
    }

    pub fn width(&self) -> u32 {
        self.0.width()
    }

    pub fn height(&self) -> u32 {
        self.0.height()
    }

    pub fn cost(&self, x: f64, y: f64) -> f64 {
        let cell = Some((x as u32, y as u32)).filter(|it| (f64::from(it.0), f64::from(it.1)) == (x, y));
        cell.and_then(|cell| self.0.cost(cell)).unwrap_or(f64::INFINITY)
    }

    pub fn costs(&self) -> Vec<f64> {
        let cells = (0..self.height()).flat_map(|y| (0..self.width()).map(move |x| (x, y)));
        cells.map(|cell| self.0.cost(cell).unwrap_or(f64::INFINITY)).collect()
    }

    #[wasm_bindgen(js_name = setCost)]
    pub fn set_cost(&mut self, x: f64, y: f64, cost: f64) -> Result<()> {
        Ok(self.0.set_cost(cell(x, y)?, cost)?)
    }

    pub fn door(&mut self, x: f64, y: f64, is_shut: bool) -> Result<()> {
        let cell = cell(x, y)?;
        Ok(if is_shut { self.0.shut(cell) } else { self.0.open(cell) }?)
    }

    /// Without a cost, it removes the link.
    pub fn link(&mut self, x: f64, y: f64, to_x: f64, to_y: f64, cost: Option<f64>) -> Result<()> {
        let (from, to) = (cell(x, y)?, cell(to_x, to_y)?);
        Ok(match cost {
            Some(cost) => self.0.link(from, to, cost),
            None => self.0.unlink(from, to),
        }?)
    }

    #[wasm_bindgen(js_name = setWrap)]
    pub fn set_wrap(&mut self, wrap: &str) -> Result<()> {
        Ok(self.0.set_wrap(Wrap::parse(Setting::new("wrap"), wrap)?)?)
    }

    pub fn path(&self, x: f64, y: f64, to_x: f64, to_y: f64, options: &JsValue) -> Result<JsValue> {
        Request::new(options)?.answer(self.0.route(cell(x, y)?, cell(to_x, to_y)?))
    }

    #[wasm_bindgen(js_name = pathToAny)]
    pub fn path_to_any(&self, x: f64, y: f64, goals: &[f64], options: &JsValue) -> Result<JsValue> {
        Request::new(options)?.answer(self.0.route_to_any(cell(x, y)?, cells(goals)?))
    }

    pub fn start(&self, x: f64, y: f64, goals: &[f64], options: &JsValue) -> Result<Run> {
        let request = Request::new(options)?;
        let reservation = Reservation::new(&self.0)?;
        let run = request.apply(self.0.route_to_any(cell(x, y)?, cells(goals)?)).start()?;
        Ok(Run { run, notes: request.notes, _reservation: reservation })
    }
}

/// The module for grids alone has no room for these.
#[cfg(feature = "full")]
#[wasm_bindgen]
impl Grid {
    #[wasm_bindgen(js_name = isPrepared)]
    pub fn is_prepared(&self) -> bool {
        self.0.index_size().is_some()
    }

    pub fn prepare(&self, options: &JsValue) -> Result<Self> {
        let (moves, limits) = Settings::read(options, |given| Ok((given.choice("moves")?, given.limits()?)))?;
        Ok(Self(self.0.prepare_for(moves.unwrap_or_default(), limits, |_| ())?))
    }

    /// Row by row, each cell's distance to the nearest goal.
    pub fn distances(&self, goals: &[f64], options: &JsValue) -> Result<Vec<f64>> {
        let Request { options, limits, .. } = Request::new(options)?;
        let field = options.apply_to_field(self.0.field(cells(goals)?))?.limits(limits).solve()?;
        let cells = (0..self.height()).flat_map(|y| (0..self.width()).map(move |x| (x, y)));
        Ok(cells.map(|cell| field.distance(cell).unwrap_or(f64::INFINITY)).collect())
    }
}

/// A stepped search's part of `RUN_BYTES`.
struct Reservation(u64);

impl Reservation {
    fn new(grid: &sunward::Grid) -> Result<Self> {
        let bytes = RUN_BYTES_PER_CELL
            * (u64::from(grid.width()) * u64::from(grid.height())).min(MOST_RESERVED_CELLS);
        let (before, reservation) = (RUN_BYTES.fetch_add(bytes, Ordering::Relaxed), Self(bytes));
        if before + bytes > MAX_RUN_BYTES {
            return Err(Thrown::invalid(
                "too many stepped searches are under way for 2 GiB; finish some, or `free` them",
            ));
        }
        Ok(reservation)
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        RUN_BYTES.fetch_sub(self.0, Ordering::Relaxed);
    }
}

#[wasm_bindgen]
pub struct Run {
    run: sunward::grid::Run,
    notes: Vec<Note>,
    _reservation: Reservation,
}

#[wasm_bindgen]
impl Run {
    pub fn step(&mut self, grid: &Grid, expansions: f64) -> Result<JsValue> {
        if expansions.is_nan() || expansions < 1.0 {
            return Err(Thrown::invalid("a step needs a number of expansions, 1 or more"));
        }
        match self.run.step(&grid.0, expansions as u64)? {
            Some(ended) => Ok(noted(outcome(ended, path)?, &self.notes)),
            None => Ok(JsValue::UNDEFINED),
        }
    }

    pub fn partial(&self, grid: &Grid) -> Result<JsValue> {
        self.run.partial(&grid.0).map_or(Ok(JsValue::UNDEFINED), path)
    }
}
