//! Preparing a grid: a contraction hierarchy over its [subgoals](super::subgoals), or on terrain over all its cells.

use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::blocks::Landmarks;
use super::layer::Layer;
use super::moves::{Moves, Spot};
use super::path::Trail;
use super::plan::stops_for_jumps;
use super::subgoals::SubgoalIndex;
use super::{Cell, Grid};
use crate::graph::{Direction, Edge, IndexSize, Names, NodeId};
use crate::{Error, Graph, Limits, Meter, Reason, Setting, message};

/// Open spaces make these graphs denser than roads, but being flat they do have a hierarchy to find.
pub(super) const EFFORT: usize = 8;
/// A hierarchy with more nodes left uncontracted is slower than a search by blocks.
const MOST_CORE_NODES: usize = 2000;
/// An edge, and its link at each end.
pub(super) const BYTES_PER_EDGE: usize = 3 * size_of::<Edge<u64>>();
/// A map with terrain and more cells gets no index, which would take many gigabytes.
const MOST_CELLS: usize = 1 << 22;
/// Visits to blocks between checks of the limits.
const VISITS_PER_CHECK: u64 = 1024;

pub(super) struct Index {
    /// Four or eight.
    pub moves: Moves,
    nodes: Nodes,
}

enum Nodes {
    Subgoals(SubgoalIndex),
    /// A node for each cell, row by row.
    Cells(Graph<f64>),
}

pub(super) fn damaged() -> Error {
    Error::Invalid("the index does not fit its map; prepare it again".into())
}

fn node(layer: &Layer, (x, y): Cell) -> NodeId {
    NodeId::new(y * layer.bits.width + x)
}

fn cell_edges(layer: &Layer, moves: Moves, meter: &mut Meter) -> Result<Vec<Edge<f64>>, Reason> {
    let mut edges = Vec::new();
    for y in 0..layer.bits.height {
        meter.check(edges.len() * BYTES_PER_EDGE)?;
        for cell in (0..layer.bits.width).map(|x| (x, y)).filter(|&cell| layer.bits.is_open(cell.into())) {
            layer.each_step(cell.into(), moves, false, |step| {
                edges.push(Edge {
                    from: node(layer, cell),
                    to: node(layer, step.to.cell()),
                    weight: step.units(),
                });
            });
        }
    }
    Ok(edges)
}

/// A grid holds its index through this, so that a program which prepares none is linked without the hierarchy's code.
pub(super) trait AnyIndex: Send + Sync + RefUnwindSafe {
    fn whole(&self) -> &Index;

    /// A shortest path to the nearest of `goals`, of which one at least is reachable.
    fn trail(&self, layer: &Layer, from: Cell, goals: &[Cell], meter: &mut Meter) -> Result<Trail, Error>;
}

impl AnyIndex for Index {
    fn whole(&self) -> &Index {
        self
    }

    fn trail(&self, layer: &Layer, from: Cell, goals: &[Cell], meter: &mut Meter) -> Result<Trail, Error> {
        let trail = match &self.nodes {
            Nodes::Subgoals(index) => {
                Trail::with_bends(&index.points(&layer.bits, from, goals, meter)?, self.moves)
            }
            Nodes::Cells(graph) => {
                let (width, from) = (layer.bits.width, [from]);
                let ends = [&from[..], goals].map(|cells| cells.iter().map(|&cell| (node(layer, cell), 0.0)));
                let nodes = graph.path_between_any(ends, meter)?.ok_or_else(damaged)?.nodes;
                let cells =
                    nodes.iter().map(|id| Spot::from((id.index() as u32 % width, id.index() as u32 / width)));
                Trail::of_cells(cells, layer, self.moves)
            }
        };
        trail.ok_or_else(damaged)
    }
}

impl Grid {
    /// The same grid with an index, built on all threads of the current rayon pool. It makes routes with the
    /// default moves, agent size, algorithm and heuristic faster, and is dropped by the first edit. For a map that will
    /// change, see [`warm_up`](Self::warm_up).
    ///
    /// With terrain costs, links or edges that wrap, the index covers every cell. That takes some 500 bytes for each,
    /// and on wide, even ground a minute or so. A grid of more than 2048 by 2048 cells gets none, and nor does one where it would
    /// be slower than landmarks.
    ///
    /// ```
    /// let grid = sunward::Grid::from_walls(100, 100, |(x, y)| x % 10 == 5 && y % 50 != 7)?.prepare()?;
    /// assert!(grid.index_size().is_some());
    /// assert_eq!(grid.route((0, 0), (99, 7)).shortest()?.found()?.nodes.len(), 103);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Graph::prepare`].
    pub fn prepare(&self) -> Result<Self, Error> {
        self.prepare_within(Limits::new(), |_| ())
    }

    /// [`prepare`](Self::prepare) under limits. `progress` hears of the share done, from 0 up to 1.
    ///
    /// # Errors
    /// Also [`Error::Stopped`].
    pub fn prepare_within(&self, limits: Limits, progress: impl FnMut(f64)) -> Result<Self, Error> {
        self.prepare_for(Moves::Eight, limits, progress)
    }

    /// [`prepare_within`](Self::prepare_within), for routes with these moves. A grid holds one index.
    ///
    /// ```
    /// use sunward::Limits;
    /// use sunward::grid::{Grid, Moves};
    ///
    /// let grid = Grid::from_walls(9, 9, |(x, y)| x == 4 && y > 2)?.prepare_for(Moves::Four, Limits::new(), |_| ())?;
    /// assert_eq!(grid.route((0, 8), (8, 8)).moves(Moves::Four).shortest()?.found()?.cost, 20.0);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// Also [`Error::Refused`] unless the moves are [`Moves::Four`] or [`Moves::Eight`].
    pub fn prepare_for(
        &self,
        moves: Moves,
        limits: Limits,
        progress: impl FnMut(f64),
    ) -> Result<Self, Error> {
        if !matches!(moves, Moves::Four | Moves::Eight) {
            return Err(Error::Refused(message![Setting::new("moves"), " must be 4 or 8 for an index"]));
        }
        let (mut meter, area) = (Meter::start(limits), self.area());
        let nodes = if self.has_subgoals() {
            Nodes::Subgoals(SubgoalIndex::new(&self.cells.bits, moves, &mut meter, progress)?)
        } else if area <= MOST_CELLS {
            let edges = cell_edges(&self.cells, moves, &mut meter)?;
            let memory_left = meter.max_memory().saturating_sub(edges.len() * BYTES_PER_EDGE);
            let graph = Graph::new(Names::numbered(0, area)?, edges, Direction::Directed)?;
            let graph = graph.prepare_with_effort(EFFORT, meter.remaining().memory(memory_left), progress)?;
            if graph.index_size().is_none_or(|size| size.core_nodes > MOST_CORE_NODES) {
                self.warm_up(moves, 1, meter.remaining())?;
                return Ok(self.clone());
            }
            Nodes::Cells(graph)
        } else {
            return Ok(self.clone());
        };
        Ok(self.clone().with_index(moves, nodes))
    }

    fn with_index(self, moves: Moves, nodes: Nodes) -> Self {
        Self { index: Some(Arc::new(Index { moves, nodes })), ..self }
    }

    fn area(&self) -> usize {
        self.width() as usize * self.height() as usize
    }

    fn has_subgoals(&self) -> bool {
        !self.has_terrain() && !self.cells.links.has_leaps()
    }

    /// Does now what searches on terrain would otherwise do a little at a time: it measures the map from a few landmarks,
    /// for agents with these moves and this size. That takes as long as some eighty searches without them, and 45 bytes a cell.
    ///
    /// Landmarks change only the time of a search. They last while costs rise and doors swing, and are built again if a
    /// cell gets cheaper than it has been or a link or edge opens.
    ///
    /// # Errors
    /// [`Error::Stopped`], and as for a route with these moves and this size.
    pub fn warm_up(&self, moves: Moves, agent_size: u32, limits: Limits) -> Result<(), Error> {
        let mut meter = Meter::start(limits);
        self.build_layer(agent_size, moves, &meter)?;
        let layer = self.layer(agent_size, moves)?;
        self.build_components(layer, moves, &meter)?;
        let mut is_wanted = stops_for_jumps(layer, moves).is_none() && moves != Moves::Any;
        while is_wanted {
            meter.check(Landmarks::bytes(layer))?;
            let visits = meter.reserve(VISITS_PER_CHECK)?;
            is_wanted = layer.landmarks.build(layer, moves, visits);
        }
        Ok(())
    }

    /// The size of the index, if the grid has one.
    pub fn index_size(&self) -> Option<IndexSize> {
        self.index_graph().map_or_else(|| self.cell_graph()?.index_size(), Graph::index_size)
    }

    /// The moves that the index is for, if the grid has one.
    pub fn index_moves(&self) -> Option<Moves> {
        self.index.as_ref().map(|index| index.whole().moves)
    }

    #[doc(hidden)]
    pub fn index_graph(&self) -> Option<&Graph<u64>> {
        if let Nodes::Subgoals(index) = &self.index.as_ref()?.whole().nodes {
            Some(&index.graph)
        } else {
            None
        }
    }

    #[doc(hidden)]
    pub fn cell_graph(&self) -> Option<&Graph<f64>> {
        if let Nodes::Cells(graph) = &self.index.as_ref()?.whole().nodes { Some(graph) } else { None }
    }

    #[doc(hidden)]
    pub fn with_index_graph(self, graph: Graph<u64>) -> Result<Self, Error> {
        self.with_subgoal_graph(graph, Moves::Eight)
    }

    /// The grid with the index that a file held, if each of its edges is a real way.
    #[doc(hidden)]
    pub fn with_subgoal_graph(self, graph: Graph<u64>, moves: Moves) -> Result<Self, Error> {
        let index = SubgoalIndex::from_graph(&self.cells.bits, moves, graph).filter(|_| self.has_subgoals());
        Ok(self.with_index(moves, Nodes::Subgoals(index.ok_or_else(damaged)?)))
    }

    /// As `with_subgoal_graph`, for an index of cells.
    #[doc(hidden)]
    pub fn with_cell_graph(self, graph: Graph<f64>, moves: Moves) -> Result<Self, Error> {
        let fits = (graph.node_count(), graph.direction()) == (self.area(), Direction::Directed)
            && graph.edges() == cell_edges(&self.cells, moves, &mut Meter::start(Limits::new()))?;
        if fits { Ok(self.with_index(moves, Nodes::Cells(graph))) } else { Err(damaged()) }
    }
}
