//! A grid as a [`Problem`], for the general searches.

use std::convert::Infallible;
use std::fmt;

use super::layer::Layer;
use super::{Cell, Grid, Moves};
use crate::{Error, Indexed, Problem, Reversible};

/// A [`Grid`] as one agent moves on it; see [`Grid::problem`].
#[derive(Clone, Copy)]
pub struct GridProblem<'a> {
    layer: &'a Layer,
    moves: Moves,
}

impl Grid {
    /// The grid as a [`Problem`] for an agent with these moves and this size, for the general searches. A `Grid` is
    /// one itself, with the default moves. A cell where the agent cannot stand has no moves.
    ///
    /// ```
    /// use sunward::grid::{Grid, Moves};
    /// use sunward::{Query, search};
    ///
    /// let grid = Grid::new(3, 3)?;
    /// let ways = search::optimal_dag(Query::between(grid.problem(Moves::Four, 1)?, (0, 0), (2, 2)))?.found()?;
    /// assert_eq!((ways.cost(), ways.paths().count()), (4.0, 6));
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] for [`Moves::Any`], or a size out of range.
    pub fn problem(&self, moves: Moves, agent_size: u32) -> Result<GridProblem<'_>, Error> {
        if moves == Moves::Any {
            return Err(Error::Invalid("a grid as a problem needs four or eight moves".into()));
        }
        Ok(GridProblem { layer: self.layer(agent_size, moves)?, moves })
    }

    fn default_problem(&self) -> GridProblem<'_> {
        GridProblem { layer: &self.cells, moves: Moves::default() }
    }
}

impl GridProblem<'_> {
    #[inline]
    fn each_step(
        &self,
        cell: Cell,
        is_reversed: bool,
        mut emit: impl FnMut(Cell, f64, ()),
    ) -> Result<(), Infallible> {
        if self.layer.bits.contains(cell) && self.layer.bits.is_open(cell.into()) {
            self.layer.each_step(cell.into(), self.moves, is_reversed, |step| {
                emit(step.to.cell(), step.cost(), ())
            });
        }
        Ok(())
    }
}

impl Problem for GridProblem<'_> {
    type State = Cell;
    type Cost = f64;
    type Label = ();
    type Error = Infallible;

    #[inline]
    fn successors(&self, &cell: &Cell, emit: impl FnMut(Cell, f64, ())) -> Result<(), Infallible> {
        self.each_step(cell, false, emit)
    }
}

impl Reversible for GridProblem<'_> {
    #[inline]
    fn predecessors(&self, &cell: &Cell, emit: impl FnMut(Cell, f64, ())) -> Result<(), Infallible> {
        self.each_step(cell, true, emit)
    }
}

impl Indexed for GridProblem<'_> {
    #[inline]
    fn state_count(&self) -> usize {
        self.layer.bits.width as usize * self.layer.bits.height as usize
    }

    #[inline]
    fn index_of(&self, &cell @ (x, y): &Cell) -> usize {
        let bits = &self.layer.bits;
        if bits.contains(cell) { (y * bits.width + x) as usize } else { self.state_count() }
    }

    #[inline]
    fn state_at(&self, index: usize) -> Cell {
        (index as u32 % self.layer.bits.width, index as u32 / self.layer.bits.width)
    }
}

impl fmt::Debug for GridProblem<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridProblem").field("moves", &self.moves).finish_non_exhaustive()
    }
}

impl Problem for Grid {
    type State = Cell;
    type Cost = f64;
    type Label = ();
    type Error = Infallible;

    #[inline]
    fn successors(&self, cell: &Cell, emit: impl FnMut(Cell, f64, ())) -> Result<(), Infallible> {
        self.default_problem().successors(cell, emit)
    }
}

impl Reversible for Grid {
    #[inline]
    fn predecessors(&self, cell: &Cell, emit: impl FnMut(Cell, f64, ())) -> Result<(), Infallible> {
        self.default_problem().predecessors(cell, emit)
    }
}

impl Indexed for Grid {
    #[inline]
    fn state_count(&self) -> usize {
        self.default_problem().state_count()
    }

    #[inline]
    fn index_of(&self, cell: &Cell) -> usize {
        self.default_problem().index_of(cell)
    }

    #[inline]
    fn state_at(&self, index: usize) -> Cell {
        self.default_problem().state_at(index)
    }
}
