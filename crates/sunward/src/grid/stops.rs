//! Where jump point search must stop, on a map whose cells nearly all cost the same.
//!
//! Its pruning is sound wherever the 3 by 3 cells around have the usual cost. So rays end beside each odd cell, and at
//! each end of a link, and the search goes on from there a step at a time.

use std::collections::BTreeMap;

use super::Cell;
use super::bits::Planes;
use super::layer::Layer;
use super::moves::{DIAGONAL, Spot};

/// With more odd cells than this, or than one in [`CELLS_PER_ODD`], a search by blocks is faster.
const MOST_ODD: usize = 256;
const CELLS_PER_ODD: usize = 256;
/// Costs are divided by the usual one, and must not overflow.
const LEAST_USUAL: f64 = 1e-100;
/// Beyond a cell or link this many times dearer, sums would lose the steps that pruning relies on.
const MOST_RATIO: f64 = 1e6;

#[derive(Clone)]
pub(super) struct Stops {
    pub usual: f64,
    /// The open cells of any other cost.
    odd: BTreeMap<u32, f64>,
    planes: Option<Planes>,
}

fn most_odd(layer: &Layer) -> usize {
    MOST_ODD.min(layer.terrain.open_cells / CELLS_PER_ODD)
}

fn around(spot: Spot) -> impl Iterator<Item = Spot> {
    spot.neighbours().chain([spot])
}

impl Stops {
    pub fn find(layer: &Layer) -> Option<Self> {
        let (bits, most) = (&layer.bits, most_odd(layer));
        let mut stops = Self { usual: 1.0, odd: BTreeMap::new(), planes: None };
        if !layer.terrain.is_uniform() {
            let cells = (0..bits.height).flat_map(|y| (0..bits.width).map(move |x| (x, y)));
            let costs =
                cells.map(|cell| (Spot::from(cell).packed(), layer.cost(cell))).filter(|it| it.1.is_finite());
            let is_common = layer.terrain.commonest(most).filter(|is_common| !is_common(0.0))?;
            stops.usual = costs.clone().map(|(_, cost)| cost).find(|&cost| is_common(cost))?;
            stops.odd = costs.filter(|&(_, cost)| cost != stops.usual).take(most + 1).collect();
        }
        if !stops.are_few(layer) {
            return None;
        }
        let odd = Vec::from_iter(stops.odd.keys().map(|&packed| Spot::unpacked(packed)));
        let ends = layer.links.all(false).flat_map(|(from, to, _)| [from, to]);
        odd.into_iter().flat_map(around).chain(ends).for_each(|spot| stops.mark(layer, spot));
        Some(stops)
    }

    /// Catches up with a change to a cell or to its links. Returns whether the odd cells are still few.
    pub fn follow(&mut self, layer: &Layer, cell: Cell) -> bool {
        let (spot, cost) = (Spot::from(cell), layer.cost(cell));
        let is_odd = cost.is_finite() && cost != self.usual;
        let before =
            if is_odd { self.odd.insert(spot.packed(), cost) } else { self.odd.remove(&spot.packed()) };
        if before.is_some() != is_odd {
            around(spot).for_each(|spot| self.mark(layer, spot));
        } else if self.planes.is_some() || layer.links.len() > 0 {
            self.mark(layer, spot);
        }
        self.are_few(layer)
    }

    fn are_few(&self, layer: &Layer) -> bool {
        let dearest = layer.terrain.most().max(layer.links.cost_range().map_or(0.0, |costs| *costs.end()));
        self.odd.len() <= most_odd(layer) && self.usual >= LEAST_USUAL && dearest <= MOST_RATIO * self.usual
    }

    fn mark(&mut self, layer: &Layer, spot: Spot) {
        if layer.bits.holds(spot) {
            let is_stop =
                around(spot).any(|near| self.odd.contains_key(&near.packed())) || layer.links.ends_at(spot);
            let planes = self.planes.get_or_insert_with(|| Planes::blank(&layer.bits));
            (0..4).for_each(|heading| planes.set(layer.bits.position(spot, heading), is_stop));
        }
    }

    /// `None` if there has never been a stop.
    #[inline(always)]
    pub fn planes(&self) -> Option<&Planes> {
        self.planes.as_ref()
    }

    /// The most that the cheap cells can save a path, where the usual cell costs 1.
    pub fn saving(&self) -> f64 {
        self.odd.values().map(|cost| (1.0 - cost / self.usual).max(0.0) * DIAGONAL).sum()
    }
}
