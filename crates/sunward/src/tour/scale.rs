//! The user's costs as the heuristics' integers.

use super::instance::MISSING;
use super::metric::Metric;
use crate::Cost;

/// Legs that are this many times what a tour must include are likely a way of writing "no way".
const OUTLIER: f64 = (1 << 20) as f64;
/// If there are such legs, those from this many times on are squeezed. No shortest path between stops is as long.
const KNEE: f64 = (1 << 14) as f64;
/// If every leg is shorter than this, the factor alone would overflow.
const TINY: f64 = 1e-280;
/// Such legs are multiplied by this first.
pub(super) const MAGNIFICATION: f64 = (1u128 << 127) as f64 * (1u128 << 127) as f64;

#[derive(Clone, Copy)]
pub(super) struct Scale {
    /// A power of two. Whole numbers that fit stay as they are.
    pub factor: f64,
    /// 1 or `MAGNIFICATION`.
    magnification: f64,
    /// Costs above this are squeezed, in order, to below twice it, so that they leave digits for the others.
    knee: f64,
}

impl Scale {
    /// Makes the most of the room below `MISSING`.
    pub fn new<W: Cost>(longest_leg: f64, count: usize) -> Self {
        let magnification = if longest_leg > 0.0 && longest_leg < TINY { MAGNIFICATION } else { 1.0 };
        let room =
            ((MISSING / 2) as f64 / count as f64 / (longest_leg * magnification)).log2().floor().min(1000.0);
        Self {
            factor: if W::INTEGER { room.min(0.0) } else { room }.exp2(),
            magnification,
            knee: f64::INFINITY,
        }
    }

    /// The metric whose distances need only be multiplied by `factor`.
    pub fn magnified(self, metric: Metric) -> Metric {
        match metric {
            Metric::Fine(surface) if self.magnification > 1.0 => Metric::Magnified(surface),
            _ => metric,
        }
    }

    pub fn for_matrix<W: Cost>(cells: &[W], count: usize) -> Self {
        let positive =
            cells.iter().filter(|&&cell| cell != W::UNREACHED && cell > W::ZERO).map(|cell| cell.to_f64());
        let (least, most) =
            positive.fold((f64::MAX, 0.0f64), |(least, most), cell| (cell.min(least), cell.max(most)));
        let needed = if most > least * OUTLIER { bottleneck(cells, count).max(least) } else { most };
        if most > needed * OUTLIER {
            return Self { knee: needed * KNEE, ..Self::new::<W>(2.0 * needed * KNEE, count) };
        }
        Self::new::<W>(most, count)
    }

    pub fn apply<W: Cost>(self, cost: W) -> i64 {
        match cost.to_f64() {
            _ if cost == W::UNREACHED => MISSING,
            cost if cost <= self.knee => (cost * self.magnification * self.factor) as i64,
            cost => {
                (self.knee
                    * self.magnification
                    * (2.0 - 1.0 / (1.0 + cost.ln() - self.knee.ln()))
                    * self.factor) as i64
            }
        }
    }

    /// A tour's length in the user's unit, unless a leg may be missing or squeezed.
    pub fn undo(self, length: f64) -> Option<f64> {
        Some(length / self.factor / self.magnification)
            .filter(|&cost| length < MISSING as f64 && cost <= self.knee)
    }
}

/// The longest edge of a minimum spanning tree, by Prim's algorithm. Every tour has a leg that is as long.
fn bottleneck<W: Cost>(cells: &[W], count: usize) -> f64 {
    let (mut outside, mut joined, mut longest) =
        (Vec::from_iter((1..count).map(|stop| (f64::INFINITY, stop))), 0, 0.0f64);
    while !outside.is_empty() {
        for (gap, stop) in &mut outside {
            *gap =
                gap.min(cells[joined * count + *stop].to_f64()).min(cells[*stop * count + joined].to_f64());
        }
        let nearest = (0..outside.len()).min_by(|&a, &b| outside[a].0.total_cmp(&outside[b].0)).unwrap_or(0);
        longest = longest.max(outside[nearest].0);
        joined = outside.swap_remove(nearest).1;
    }
    longest
}
