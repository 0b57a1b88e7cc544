//! Kinds of terrain on one map, which each kind of unit crosses at costs of its own.

use super::{Cell, Grid, checked_cost};
use crate::Error;

/// A map of kinds of terrain, with a [`Grid`] for each kind of unit. A unit's cost table gives the cost of each kind, by
/// its number, with infinity where it cannot go.
///
/// ```
/// use sunward::grid::World;
///
/// const GRASS: u8 = 0;
/// const WATER: u8 = 1;
/// let river = |(x, _)| if x == 2 { WATER } else { GRASS };
/// let mut world = World::new(5, 3, river, [("tank", [1.0, f64::INFINITY]), ("hovercraft", [2.0, 0.5])])?;
/// assert_eq!(world.grid("hovercraft")?.route((0, 1), (4, 1)).shortest()?.found()?.cost, 6.5);
/// assert!(world.grid("tank")?.route((0, 1), (4, 1)).shortest()?.found().is_err());
///
/// world.set_kind((2, 1), GRASS)?;
/// assert_eq!(world.grid("tank")?.route((0, 1), (4, 1)).shortest()?.found()?.cost, 4.0);
/// # Ok::<(), sunward::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    width: u32,
    kinds: Vec<u8>,
    units: Vec<Unit>,
}

#[derive(Clone, Debug)]
struct Unit {
    name: String,
    costs: Vec<f64>,
    grid: Grid,
}

fn cost_of(kind: u8, cell @ (x, y): Cell, name: &str, costs: &[f64]) -> Result<f64, Error> {
    let cost = costs.get(usize::from(kind)).ok_or_else(|| {
        let remedy = "add one, or infinity if it cannot go there";
        Error::Invalid(format!("cell {x},{y} is of kind {kind}, for which {name:?} has no cost; {remedy}"))
    });
    checked_cost(*cost?, cell)
}

impl World {
    /// A world with these units, each a name and a cost table. `kind` is asked row by row.
    ///
    /// # Errors
    /// As for [`Grid::from_costs`], and [`Error::Invalid`] for no units, two of one name, or a kind that a table lacks.
    pub fn new(
        width: u32,
        height: u32,
        kind: impl FnMut(Cell) -> u8,
        units: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<f64>>)>,
    ) -> Result<Self, Error> {
        Grid::check_size(width.into(), height.into())?;
        let cells = || (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let mut world = Self { width, kinds: cells().map(kind).collect(), units: Vec::new() };
        for (name, costs) in units {
            let (name, costs): (String, Vec<f64>) = (name.into(), costs.into());
            if world.units().any(|other| other == name) {
                return Err(Error::Invalid(format!("two units are named {name:?}; rename one")));
            }
            let grid = Grid::try_from_costs(width, height, |cell @ (x, y)| {
                cost_of(world.kinds[(y * width + x) as usize], cell, &name, &costs)
            })?;
            world.units.push(Unit { name, costs, grid });
        }
        if world.units.is_empty() {
            return Err(Error::Invalid("a world needs at least one unit".into()));
        }
        Ok(world)
    }

    /// The names of the units.
    pub fn units(&self) -> impl Iterator<Item = &str> {
        self.units.iter().map(|unit| unit.name.as_str())
    }

    /// A cell's kind of terrain. `None` off the map.
    pub fn kind(&self, (x, y): Cell) -> Option<u8> {
        self.kinds.get(y as usize * self.width as usize + x as usize).copied().filter(|_| x < self.width)
    }

    /// Changes a cell's kind of terrain, for every unit.
    ///
    /// # Errors
    /// As for [`Grid::set_cost`], and [`Error::Invalid`] for a kind that a table lacks. Nothing has then changed.
    pub fn set_kind(&mut self, cell @ (x, y): Cell, kind: u8) -> Result<(), Error> {
        let costs = self.units.iter().map(|unit| cost_of(kind, cell, &unit.name, &unit.costs));
        for (cost, unit) in costs.collect::<Result<Vec<_>, _>>()?.into_iter().zip(&mut self.units) {
            unit.grid.set_cost(cell, cost)?;
        }
        self.kinds[(y * self.width + x) as usize] = kind;
        Ok(())
    }

    /// Makes an edit for every unit, as in `world.edit(|grid| grid.shut(door))`.
    ///
    /// # Errors
    /// The edit's first.
    pub fn edit(&mut self, mut edit: impl FnMut(&mut Grid) -> Result<(), Error>) -> Result<(), Error> {
        self.units.iter_mut().try_for_each(|unit| edit(&mut unit.grid))
    }

    /// The map as a unit sees it.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such unit.
    pub fn grid(&self, unit: &str) -> Result<&Grid, Error> {
        Ok(&self.units[self.place(unit)?].grid)
    }

    /// [`grid`](Self::grid), for an edit that is for one unit alone, such as a ladder.
    ///
    /// # Errors
    /// As for `grid`.
    pub fn grid_mut(&mut self, unit: &str) -> Result<&mut Grid, Error> {
        let place = self.place(unit)?;
        Ok(&mut self.units[place].grid)
    }

    fn place(&self, unit: &str) -> Result<usize, Error> {
        self.units().position(|name| name == unit).ok_or_else(|| {
            Error::Invalid(format!(
                "there is no unit {unit:?}; choose from {:?}",
                Vec::from_iter(self.units())
            ))
        })
    }
}
