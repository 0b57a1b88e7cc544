//! Distances from many nodes to many.

use rayon::prelude::*;
use sunward_core::raw::lesser;

use super::adjacency::Side;
use super::ends::Ends;
use super::hierarchy::Heading;
use super::planner::Work;
use super::ports::Located;
use super::wave::{Unguided, Wave};
use super::{Changes, Graph, NodeId, NodeRef};
use crate::Meter;
use crate::{Cost, Error, Limits, Reason, Stats};

/// The most cells in a [`Matrix`].
pub const MAX_MATRIX_CELLS: usize = 1 << 30;

/// A request for a [`Matrix`]; see [`Graph::matrix`].
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `solve` is called"]
pub struct MatrixQuery<W: Cost> {
    graph: Graph<W>,
    ends: Result<[Vec<Located<W>>; 2], Error>,
    limits: Limits,
}

/// The costs of shortest paths, with a row for each source and a column for each target.
#[derive(Clone, Debug)]
pub struct Matrix<W> {
    cells: Vec<W>,
    size: (usize, usize),
    is_transposed: bool,
    stats: Stats,
}

impl<W: Cost> Matrix<W> {
    /// The numbers of rows and of columns.
    pub fn size(&self) -> (usize, usize) {
        self.size
    }

    /// The cost from one source to one target. `None` if there is no path, or no such cell.
    pub fn get(&self, row: usize, column: usize) -> Option<W> {
        let index =
            || if self.is_transposed { column * self.size.0 + row } else { row * self.size.1 + column };
        let cell = (row < self.size.0 && column < self.size.1).then(|| self.cells[index()]);
        cell.filter(|&cost| cost != W::UNREACHED)
    }

    /// The work done. `generated` is not counted.
    pub fn stats(&self) -> Stats {
        self.stats
    }
}

/// As rows, with none for no path.
#[cfg(feature = "serde")]
impl<W: Cost + serde::Serialize> serde::Serialize for Matrix<W> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |row| Vec::from_iter((0..self.size.1).map(|column| self.get(row, column)));
        serializer.collect_seq((0..self.size.0).map(row))
    }
}

impl<W: Cost> Graph<W> {
    /// Begins a request for the cost from each source to each target. That takes one search for each source
    /// or for each target, whichever are fewer; on a [prepared](Self::prepare) road graph, far less.
    ///
    /// ```
    /// use sunward::Graph;
    ///
    /// let graph = Graph::directed([("a", "b", 4), ("b", "c", 5)])?;
    /// let matrix = graph.matrix(["a", "c"], ["b", "c"]).solve()?;
    /// assert_eq!([matrix.get(0, 1), matrix.get(1, 0)], [Some(9), None]);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn matrix(
        &self,
        sources: impl IntoIterator<Item: NodeRef>,
        targets: impl IntoIterator<Item: NodeRef>,
    ) -> MatrixQuery<W> {
        let (sources, targets) = (self.located(sources), self.located(targets));
        MatrixQuery {
            graph: self.clone(),
            ends: sources.and_then(|sources| Ok([sources, targets?])),
            limits: Limits::new(),
        }
    }
}

impl<W: Cost> MatrixQuery<W> {
    /// Gives up at these limits. Time covers the whole matrix, and expansions each of its searches.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Answers for the graph with these changes. The index is then of no help.
    pub fn changes(mut self, changes: &Changes<W>) -> Self {
        self.ends = self.graph.apply(changes).and(self.ends);
        self
    }

    /// Fills the matrix, on all threads of the current rayon pool.
    ///
    /// # Errors
    /// [`Error::UnknownNode`], [`Error::Overflow`], [`Error::Stopped`], or [`Error::Invalid`] past
    /// [`MAX_MATRIX_CELLS`].
    pub fn solve(self) -> Result<Matrix<W>, Error> {
        let (graph, [from, to]) = (self.graph.states(), self.ends?);
        let size = (from.len(), to.len());
        let Some(count) = size.0.checked_mul(size.1).filter(|&count| count <= MAX_MATRIX_CELLS) else {
            let (rows, columns) = size;
            return Err(Error::Invalid(format!(
                "{rows} by {columns} is more than the limit of {MAX_MATRIX_CELLS} cells"
            )));
        };
        let needs_ports = self.graph.needs_ports(from.iter().chain(&to).map(|end| end.0));
        let [sources, targets] = match needs_ports {
            true => [
                Vec::from_iter(from.iter().map(|&end| self.graph.departures(&graph, &[end]).ends())),
                Vec::from_iter(to.iter().map(|&end| self.graph.arrivals(&graph, &[end]).ends())),
            ],
            false => [&from, &to].map(|ends| Vec::from_iter(ends.iter().map(|end| Ends::Node(end.0.node())))),
        };
        let hierarchy = graph.plan(Work::Matrix { rows: size.0, columns: size.1 });
        // Plain searches start from the smaller side, and buckets hold it.
        let is_transposed = if hierarchy.is_some() { size.0 < size.1 } else { size.0 > size.1 };
        let (rows, columns, heading) = match is_transposed {
            false => (&sources, &targets, Heading::Forward),
            true => (&targets, &sources, Heading::Backward),
        };
        let (mut meter, held) = (Meter::start(self.limits), count.saturating_mul(size_of::<W>()));
        meter.check(held)?;
        let mut cells = crate::memory::large_vec(count);
        while cells.len() < count {
            meter.interruption()?;
            cells.resize(count.min(cells.len() + (1 << 22)), W::UNREACHED);
        }
        let expanded = if let Some(hierarchy) = hierarchy {
            let (buckets, expanded) = hierarchy.buckets(columns, heading.opposite(), held, &mut meter)?;
            let fill = |origin: &Ends<W>, row: &mut [W], meter: &mut Meter| {
                hierarchy.fill_row(origin, heading, &buckets, row, meter)
            };
            expanded + each_row(&mut cells, rows, &meter, fill)?
        } else {
            let fill = |origin: &Ends<W>, row: &mut [W], meter: &mut Meter| {
                graph.search_row(origin, heading, columns, row, meter)
            };
            each_row(&mut cells, rows, &meter, fill)?
        };
        self.graph.each_direct(&from, &to, |[row, column], direct| {
            let cell = &mut cells[if is_transposed { column * size.0 + row } else { row * size.1 + column }];
            *cell = lesser(*cell, direct.cost);
        });
        if cells.contains(&W::CAP) {
            return Err(Error::Overflow);
        }
        Ok(Matrix { cells, size, is_transposed, stats: Stats::new(expanded, 0, meter.stats().elapsed) })
    }
}

/// Returns how many nodes the rows expanded.
fn each_row<W: Cost>(
    cells: &mut [W],
    origins: &[Ends<W>],
    meter: &Meter,
    fill: impl Fn(&Ends<W>, &mut [W], &mut Meter) -> Result<(), Reason> + Sync,
) -> Result<u64, Reason> {
    let width = (cells.len() / origins.len().max(1)).max(1);
    let row = |(row, origin): (&mut [W], &Ends<W>)| {
        let mut meter = Meter::start(meter.remaining());
        fill(origin, row, &mut meter).map(|()| meter.expanded)
    };
    cells.par_chunks_mut(width).zip(origins).map(row).sum()
}

impl<W: Cost> Graph<W> {
    /// Spreads a wave until it is known which of some ends is the cheapest, with its offset. Returns it and that cost.
    #[inline]
    pub(super) fn settle_nearest(
        &self,
        wave: &mut Wave<W>,
        side: Side<'_, W>,
        ends: &Ends<W>,
        meter: &mut Meter,
    ) -> Result<Option<(NodeId, W)>, Reason> {
        let open = ends.iter().filter(|&(node, _)| !self.is_closed(node));
        while open.clone().next().is_some() {
            let reached = open.clone().filter(|(node, _)| wave.distance(node.0) != W::UNREACHED);
            let totals = reached.map(|(node, offset)| (node, wave.distance(node.0).capped_plus(offset)));
            let best = totals.min_by_key(|(_, cost)| cost.key());
            if best.map_or(W::UNREACHED, |(_, cost)| cost) <= wave.radius() {
                return Ok(best);
            }
            wave.advance(side, &mut Unguided, meter, 0)?;
        }
        Ok(None)
    }

    /// Spreads a wave until it has settled all of `others`.
    fn search_row(
        &self,
        origin: &Ends<W>,
        heading: Heading,
        others: &[Ends<W>],
        row: &mut [W],
        meter: &mut Meter,
    ) -> Result<(), Reason> {
        let (mut wave, side) = (self.wave_from(origin), self.side(heading));
        for (cell, other) in row.iter_mut().zip(others) {
            *cell =
                self.settle_nearest(&mut wave, side, other, meter)?.map_or(W::UNREACHED, |(_, cost)| cost);
        }
        Ok(())
    }
}
