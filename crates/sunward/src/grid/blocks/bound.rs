//! Lower bounds on the cost that remains, for a whole side of a block at once.

use std::cmp::Reverse;
use std::sync::Arc;

use super::block::Block;
use super::landmarks::{HIGHEST, Table};
use super::lanes::{Lanes, Row};
use super::patch::{Labels, Patch, UNREACHED};
use super::records::gates;
use crate::grid::guide::Guide;
use crate::grid::layer::Layer;
use crate::grid::moves::{Heading, Spot};
use crate::grid::plan::Plan;

/// Covers the rounding of a table's entries, and of their differences.
const SLACK: f64 = 1.0 / (1 << 21) as f64;
/// More tables tighten the bound by less than they cost to read.
const MOST_AIMS: usize = 8;

pub(super) struct Bound {
    guide: Guide,
    weight: f64,
    last: Block,
    aims: Vec<Aim>,
    /// What 1 in a table stands for. It is negative in a reversed search.
    scale: f64,
}

/// By the triangle inequality, the way to the target costs at least what a table falls by.
struct Aim {
    table: Arc<Table>,
    at_target: f32,
}

impl Bound {
    /// The guide's estimate times a weight.
    pub fn new(layer: &Layer, guide: Guide, weight: f64) -> Self {
        Self { guide, weight, last: Block::last(&layer.bits), aims: Vec::new(), scale: 0.0 }
    }

    /// With those of the tables that tell most about the way from `origin`.
    pub fn with_landmarks(layer: &Layer, plan: &Plan, tables: &[Arc<Table>], origin: Block) -> Self {
        let (mut bound, block) = (Self::new(layer, plan.guide, 1.0), Block::of(plan.guide.target));
        // The tables know only the sides of the target's block, which a leap into it would pass by.
        let is_enclosed = !layer.links.has_leaps() || {
            let sides = (0..2).filter_map(|side| block.beyond(side, bound.last));
            let corner = block.beyond(0, bound.last).and_then(|next| next.beyond(1, bound.last));
            let mut gates =
                sides.chain(corner).chain([block]).flat_map(|it| gates(layer, it, !plan.is_reversed));
            gates.all(|gate| block.place(gate).is_none_or(|(row, column)| row % 7 == 0 || column % 7 == 0))
        };
        let (Some(first), Some((row, column)), true) =
            (tables.first(), block.place(plan.guide.target), is_enclosed)
        else {
            return bound;
        };
        let mut inside = Labels::from_sides([UNREACHED; 4]);
        inside.rows[row][column] = 0.0;
        let inside = Patch::new(layer, block, plan.moves, !plan.is_reversed).relaxed(inside).sides;
        let sign = if plan.is_reversed { -1.0 } else { 1.0 };
        for table in tables {
            let entries = (0..4).flat_map(|side| {
                table.side(bound.place(block, side)).into_iter().zip(inside[usize::from(side)])
            });
            let at_target = entries.filter(|(_, rest)| rest.is_finite()).fold(
                f64::NEG_INFINITY,
                |most, (entry, rest)| {
                    let entry = sign * f64::from(entry);
                    most.max(
                        entry.max(entry * (1.0 + SLACK)).max(entry * (1.0 - SLACK))
                            - rest / first.scale * (1.0 - SLACK),
                    )
                },
            );
            if at_target.is_finite() {
                let at_target = (sign * (at_target + at_target.abs() * SLACK).max(-2.0 * HIGHEST)) as f32;
                bound.aims.push(Aim { table: Arc::clone(table), at_target });
            }
        }
        let places = [0, 1, 2, 3].map(|side| bound.place(origin, side));
        bound.aims.sort_by_cached_key(|aim| {
            let falls = places
                .into_iter()
                .flat_map(|place| aim.table.side(place))
                .map(|entry| (entry - aim.at_target) * sign as f32);
            Reverse(falls.filter(|fall| fall.is_finite()).fold(0.0, f32::max).abs().to_bits())
        });
        bound.aims.truncate(MOST_AIMS);
        Self { scale: sign * first.scale * (1.0 - SLACK), ..bound }
    }

    /// Where a table keeps a block's side.
    #[inline(always)]
    pub fn place(&self, block: Block, side: Heading) -> usize {
        let owner =
            Block { row: block.row + u16::from(side == 1), column: block.column + u16::from(side == 0) };
        2 * owner.index(self.last) + usize::from(side % 2)
    }

    /// Starts fetching what `along` will need for a block's sides.
    #[inline(always)]
    pub fn prefetch(&self, block: Block) {
        let places = [self.place(block, 2), self.place(block, 0), self.place(block, 1)];
        self.aims.iter().for_each(|aim| places.into_iter().for_each(|place| aim.table.prefetch(place)));
    }

    pub fn at(&self, spot: Spot) -> f64 {
        self.weight * self.guide.estimate(spot)
    }

    #[inline(always)]
    pub fn along<L: Lanes>(&self, block: Block, side: Heading) -> L {
        let all = |value: f64| L::load([value; 8]);
        let (guide, first) = (&self.guide, block.on_side(side, 0));
        let by_guide = if guide.is_plain {
            let (x, y) = (first.x - guide.target.x, first.y - guide.target.y);
            let (along, across) = if side.is_multiple_of(2) { (y, x) } else { (x, y) };
            let along = all(along.into()).add(L::load([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]));
            let (along, across) = (along.max(along.mul(all(-1.0))), all(across.abs().into()));
            let distance =
                along.max(across).mul(all(guide.greater)).add(along.min(across).mul(all(guide.lesser)));
            distance.min(all(guide.cap)).mul(all(self.weight))
        } else {
            L::load(self.cell_by_cell(block, side))
        };
        if self.aims.is_empty() {
            return by_guide;
        }
        let (place, sign, mut most) = (self.place(block, side), self.scale.signum() as f32, [0f32; 8]);
        for aim in &self.aims {
            for (most, entry) in most.iter_mut().zip(aim.table.side(place)) {
                let fall = (entry - aim.at_target) * sign;
                *most = if fall > *most { fall } else { *most };
            }
        }
        let mut wide = [0.0; 8];
        wide.iter_mut().zip(most).for_each(|(wide, most)| *wide = most.into());
        by_guide.max(L::load(wide).mul(all(self.scale.abs())))
    }

    #[inline(never)]
    fn cell_by_cell(&self, block: Block, side: Heading) -> Row {
        std::array::from_fn(|lane| self.at(block.on_side(side, lane)))
    }
}
