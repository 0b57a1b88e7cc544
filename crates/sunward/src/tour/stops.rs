//! Stops, and what it costs to go between them.

use std::sync::Arc;

use super::metric::{Metric, Point, Tsplib};
use crate::graph::Surface;
use crate::{Cost, Error};

/// The most stops that are given by their positions.
pub const MAX_STOPS: usize = 2_000_000;
/// The most stops whose costs are given one by one, or come from a graph.
pub const MAX_MATRIX_STOPS: usize = 10_000;
/// Beyond this, an `f64` cannot round a distance.
const LARGEST_TSPLIB_COORDINATE: f64 = 1e14;

/// Places to visit, numbered from 0, and the cost from each to each. Clones share them.
#[derive(Clone, Debug)]
pub struct Stops<W> {
    count: usize,
    is_symmetric: bool,
    pub(super) costs: Arc<Costs<W>>,
    /// The measure and the positions as they were given.
    given: Option<(Metric, Arc<[[f64; 2]]>)>,
}

#[derive(Debug)]
pub(super) enum Costs<W> {
    /// Row by row, with `UNREACHED` where there is no way.
    Matrix(Vec<W>),
    Points(Metric, Vec<Point>),
}

type Given<'a> = (Result<Surface, Tsplib>, &'a [[f64; 2]]);

pub(super) fn check_count(count: usize, most: usize) -> Result<(), Error> {
    match count {
        0 => Err(Error::Invalid("a tour needs at least one stop".into())),
        _ if count > most => Err(Error::Invalid(format!("there are more stops than the limit of {most}"))),
        _ => Ok(()),
    }
}

impl Stops<f64> {
    /// Stops at positions, with straight lines or great circles between them. No matrix is built.
    ///
    /// # Errors
    /// [`Error::Invalid`] for no stops, more than [`MAX_STOPS`], or as for [`Surface::check`].
    pub fn at(surface: Surface, positions: impl IntoIterator<Item = [f64; 2]>) -> Result<Self, Error> {
        Self::from_points(Metric::On(surface), positions.into_iter().map(|it| surface.check(it)))
    }
}

impl Stops<u64> {
    /// Stops at positions, with one of TSPLIB's distances. No matrix is built.
    ///
    /// # Errors
    /// [`Error::Invalid`] for no stops, more than [`MAX_STOPS`], or a coordinate beyond ±10¹⁴.
    pub fn tsplib(distance: Tsplib, positions: impl IntoIterator<Item = [f64; 2]>) -> Result<Self, Error> {
        let range = -LARGEST_TSPLIB_COORDINATE..=LARGEST_TSPLIB_COORDINATE;
        let check = |position: [f64; 2]| match position.iter().find(|it| !range.contains(it)) {
            Some(value) => {
                Err(Error::Invalid(format!("a coordinate is {value:?}, but must be from -1e14 to 1e14")))
            }
            None => Ok(position),
        };
        Self::from_points(Metric::Tsplib(distance), positions.into_iter().map(check))
    }
}

impl<W: Cost> Stops<W> {
    fn from_points(
        metric: Metric,
        positions: impl Iterator<Item = Result<[f64; 2], Error>>,
    ) -> Result<Self, Error> {
        let positions = positions.take(MAX_STOPS + 1).collect::<Result<Arc<[_]>, Error>>()?;
        let (points, given) =
            (Vec::from_iter(positions.iter().map(|&it| metric.point(it))), Some((metric, positions)));
        check_count(points.len(), MAX_STOPS)?;
        let metric = metric.fit_for(&points);
        Ok(Self {
            count: points.len(),
            is_symmetric: true,
            costs: Arc::new(Costs::Points(metric, points)),
            given,
        })
    }

    /// What [`at`](Stops::at) or [`tsplib`](Stops::tsplib) was given, if one of them made these stops.
    #[doc(hidden)]
    pub fn given(&self) -> Option<Given<'_>> {
        match self.given.as_ref()? {
            (Metric::On(surface), positions) => Some((Ok(*surface), positions)),
            (Metric::Tsplib(distance), positions) => Some((Err(*distance), positions)),
            _ => None,
        }
    }

    /// Stops with any costs, which may differ by direction. `cost(from, to)` is `None` where there is no way,
    /// and is not asked from a stop to itself.
    ///
    /// ```
    /// let minutes = [[0, 1, 9], [9, 0, 1], [1, 9, 0]];
    /// let stops = sunward::tour::Stops::from_fn(3, |from, to| Some(minutes[from][to]))?;
    /// assert_eq!(stops.tour().solve()?.found()?.cost, 3);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidCost`], [`Error::Overflow`] for one of a type's two highest values, or [`Error::Invalid`]
    /// for no stops or more than [`MAX_MATRIX_STOPS`].
    pub fn from_fn(count: usize, mut cost: impl FnMut(usize, usize) -> Option<W>) -> Result<Self, Error> {
        Error::require_number::<W>("a tour")?;
        check_count(count, MAX_MATRIX_STOPS)?;
        let (mut cells, mut is_symmetric) = (Vec::with_capacity(count * count), true);
        for (from, to) in (0..count).flat_map(|from| (0..count).map(move |to| (from, to))) {
            let cell = match if from == to { Some(W::ZERO) } else { cost(from, to) } {
                Some(cost) if cost.is_valid() && cost >= W::CAP => return Err(Error::Overflow),
                Some(cost) => Error::check(cost, format_args!("the cost from stop {from} to stop {to}"))?,
                None => W::UNREACHED,
            };
            is_symmetric = is_symmetric && (from <= to || cells[to * count + from] == cell);
            cells.push(cell);
        }
        Ok(Self { count, is_symmetric, costs: Arc::new(Costs::Matrix(cells)), given: None })
    }

    /// How many there are.
    pub fn stop_count(&self) -> usize {
        self.count
    }

    /// Whether every leg costs the same both ways.
    pub fn is_symmetric(&self) -> bool {
        self.is_symmetric
    }

    /// The cost of a leg. `None` if there is no way, or no such stop.
    pub fn cost(&self, from: usize, to: usize) -> Option<W> {
        match &*self.costs {
            _ if from.max(to) >= self.count => None,
            _ if from == to => Some(W::ZERO),
            Costs::Matrix(cells) => Some(cells[from * self.count + to]).filter(|&cost| cost != W::UNREACHED),
            Costs::Points(metric, points) => Some(W::from_f64(metric.between(&points[from], &points[to]))),
        }
    }
}
