//! Where each cell lies on a sheet and what it costs, for the viewer's pointer.

use foldhash::HashMap;
use sunward::Grid;

use super::window::Window;
use crate::sheet::Lattice;

/// A larger window has no levels.
const MOST_CELLS: usize = 1 << 22;
/// How many levels stand for the costs, where there are too many to give each its own.
const ROUGH_LEVELS: u8 = 64;

impl Lattice {
    pub(super) fn new(window: &Window, grid: &Grid) -> Self {
        let Window { corner, size, .. } = *window;
        let first = window.centre((corner[0], corner[1]));
        let offset =
            |[x, y]: [u32; 2], axis: usize| window.centre((corner[0] + x, corner[1] + y))[axis] - first[axis];
        let count = if size[0] as usize * size[1] as usize <= MOST_CELLS { MOST_CELLS } else { 0 };
        let cells = Vec::from_iter(window.cells().take(count).map(|cell| grid.cost(cell)));
        let exact = exact_levels(&cells);
        let is_rough = exact.is_none();
        let (levels, costs) = exact.unwrap_or_else(|| rough_levels(&cells));
        let pitch = [offset([2, 0], 0) / 2.0, offset([0, 2], 1) / 2.0];
        let stagger = [offset([0, 1], 0), offset([1, 0], 1)];
        Self { corner, size, first, pitch, stagger, levels, costs, is_rough }
    }
}

fn exact_levels(cells: &[Option<f64>]) -> Option<(Vec<u8>, Vec<f64>)> {
    let (mut known, mut costs) = (HashMap::default(), Vec::new());
    let mut level = |cost: f64| {
        let level = known.entry(cost.to_bits()).or_insert_with(|| {
            costs.push(cost);
            costs.len()
        });
        u8::try_from(*level).ok()
    };
    let levels = cells.iter().map(|cost| cost.map_or(Some(0), &mut level)).collect::<Option<_>>()?;
    Some((levels, costs))
}

fn rough_levels(cells: &[Option<f64>]) -> (Vec<u8>, Vec<f64>) {
    let logs = cells.iter().flatten().map(|cost| cost.ln_1p());
    let (least, most) = logs.fold((f64::MAX, 0.0_f64), |(least, most), it| (least.min(it), most.max(it)));
    let step = (most - least) / f64::from(ROUGH_LEVELS - 1);
    let level = |cost: f64| 1 + ((cost.ln_1p() - least) / step).round() as u8;
    let costs = (0..ROUGH_LEVELS).map(|level| (least + f64::from(level) * step).exp_m1());
    (cells.iter().map(|cost| cost.map_or(0, level)).collect(), costs.collect())
}
