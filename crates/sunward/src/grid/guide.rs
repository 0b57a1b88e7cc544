//! Estimates of the cost that remains.

use super::layer::Layer;
use super::moves::{DIAGONAL, Moves, STRAIGHT, Spot};
use super::plan::Estimator;

/// With more links, a short search would spend most of its time on reading them.
const MOST_LINKS_READ: usize = 1024;

/// An [`Estimator`] aimed at a target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Guide {
    pub target: Spot,
    /// What each cell of the greater span costs, and each of the lesser.
    pub greater: f64,
    pub lesser: f64,
    /// Whether the spans settle the distance.
    pub is_plain: bool,
    is_euclidean: bool,
    moves: Moves,
    periods: [i32; 2],
    /// What a few cheap cells may take off the distance, and the share of it that is always left. With a saving the
    /// estimate is not consistent.
    saving: f64,
    least_share: f64,
    /// No way by a link costs less.
    pub cap: f64,
}

impl Guide {
    /// Where each cell costs `rate`. [`Estimator::Auto`] is for hexagons.
    pub fn new(layer: &Layer, moves: Moves, estimator: Estimator, target: Spot, rate: f64) -> Self {
        let (greater, lesser) = match estimator {
            Estimator::Manhattan => (STRAIGHT, STRAIGHT),
            Estimator::Octile => (STRAIGHT, DIAGONAL - STRAIGHT),
            Estimator::Auto | Estimator::Euclidean | Estimator::Chebyshev => (STRAIGHT, 0.0),
            Estimator::Zero => (0.0, 0.0),
        };
        let (is_euclidean, periods) = (estimator == Estimator::Euclidean, layer.periods());
        Self {
            target,
            greater: greater * rate,
            lesser: lesser * rate,
            is_plain: !is_euclidean && !moves.is_hexagonal() && periods == [0; 2],
            is_euclidean,
            moves,
            periods,
            saving: 0.0,
            least_share: 1.0,
            cap: f64::INFINITY,
        }
    }

    pub fn with_saving(self, saving: f64, least_share: f64) -> Self {
        Self { saving, least_share, ..self }
    }

    /// Allows for the links that are shortcuts. A cost of 1 is `unit`.
    pub fn with_links(self, layer: &Layer, is_reversed: bool, unit: f64) -> Self {
        if let Some(costs) = layer.links.cost_range().filter(|_| layer.links.len() > MOST_LINKS_READ) {
            return Self { cap: costs.start() * unit, ..self };
        }
        let shortcuts =
            layer.links.all(is_reversed).filter(|&(from, to, cost)| cost * unit < self.distance(from, to));
        let cap =
            shortcuts.map(|(_, to, cost)| cost * unit + self.estimate(to)).fold(f64::INFINITY, f64::min);
        Self { cap, ..self }
    }

    pub fn is_consistent(&self) -> bool {
        self.saving == 0.0
    }

    /// Whether the estimate is just [`by_spans`](Self::by_spans).
    pub fn is_by_spans(&self) -> bool {
        self.is_plain && self.is_consistent() && self.cap == f64::INFINITY
    }

    #[inline(always)]
    pub fn estimate(&self, spot: Spot) -> f64 {
        let distance = self.distance(spot, self.target);
        // Unlike `f64::max` and `f64::min`, these are one instruction each.
        let (saved, least) = (distance - self.saving, distance * self.least_share);
        let estimate = if saved > least { saved } else { least };
        if estimate < self.cap { estimate } else { self.cap }
    }

    #[inline(always)]
    fn distance(&self, from: Spot, to: Spot) -> f64 {
        if self.is_plain { self.by_spans(from, to) } else { self.by_nearest_copy(from, to) }
    }

    #[inline(always)]
    pub fn by_spans(&self, from: Spot, to: Spot) -> f64 {
        let (greater, lesser) = from.spans(to);
        self.greater * f64::from(greater) + self.lesser * f64::from(lesser)
    }

    #[inline(never)]
    fn by_nearest_copy(&self, from: Spot, to: Spot) -> f64 {
        let flat = |to: Spot| {
            if self.moves.is_hexagonal() {
                let [from, to] = [from, to].map(|spot| self.moves.unstaggered(spot));
                let (along, across) = ((from.x - to.x).abs(), (from.y - to.y).abs());
                self.greater * f64::from(across + (along - across).max(0) / 2)
            } else if self.is_euclidean {
                self.greater * from.distance(to)
            } else {
                self.by_spans(from, to)
            }
        };
        if self.periods == [0; 2] {
            return flat(to);
        }
        let x = to.x + (from.x - to.x).signum() * self.periods[0];
        let y = to.y + (from.y - to.y).signum() * self.periods[1];
        [to, Spot { x, ..to }, Spot { y, ..to }, Spot { x, y }]
            .map(flat)
            .into_iter()
            .fold(f64::INFINITY, f64::min)
    }

    /// See [`Moves::gap`]. A partial path ends where this is least.
    #[inline(always)]
    pub fn gap(&self, spot: Spot) -> u64 {
        if self.is_plain { Moves::Eight.gap(spot, self.target) } else { self.gap_to_nearest_copy(spot) }
    }

    #[inline(never)]
    fn gap_to_nearest_copy(&self, spot: Spot) -> u64 {
        let nearest = |from: i32, to: i32, period: i32| {
            if 2 * (from - to).abs() > period { to + (from - to).signum() * period } else { to }
        };
        let ([across, down], to) = (self.periods, self.target);
        self.moves.gap(spot, Spot { x: nearest(spot.x, to.x, across), y: nearest(spot.y, to.y, down) })
    }
}
