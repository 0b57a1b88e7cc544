//! The way back from a cell to a source, by the labels alone.
//!
//! Each step is checked against the map as it is now, so a way that is found is never stale. Among equal steps the
//! choice follows from the labels of cheapest paths, which are the same whatever landmarks led the search.

use super::block::Block;
use super::lanes::Row;
use super::records::Records;
use crate::grid::layer::{Layer, Step};
use crate::grid::moves::{Heading, Spot, each_bit};
use crate::grid::path::Trail;
use crate::grid::plan::Plan;

pub(super) struct Tracer<'a> {
    layer: &'a Layer,
    plan: &'a Plan,
    records: &'a Records,
    /// The labels of the last few blocks, by the parities of their row and column.
    recent: [Option<(Block, [Row; 8])>; 4],
}

/// A cell on the way, with its label and the block that gave it.
#[derive(Clone, Copy)]
struct Place {
    spot: Spot,
    cost: f64,
    block: Block,
}

impl<'a> Tracer<'a> {
    pub fn new(layer: &'a Layer, plan: &'a Plan, records: &'a Records) -> Self {
        Self { layer, plan, records, recent: [None; 4] }
    }

    #[inline(always)]
    pub fn label(&mut self, block: Block, spot: Spot) -> f64 {
        let recent = &mut self.recent[usize::from(block.row % 2 * 2 + block.column % 2)];
        let rows = match recent {
            Some((known, rows)) if *known == block => rows,
            _ => &recent.insert((block, self.records.labels(self.layer, block))).1,
        };
        block.place(spot).map_or(f64::INFINITY, |(row, column)| rows[row][column])
    }

    /// `None` if some label has no step to account for it.
    pub fn trail(&mut self, block: Block, end: Spot) -> Option<Trail> {
        let (mut here, mut trail) =
            (Place { spot: end, cost: self.label(block, end), block }, Trail::at(end));
        let mut heading = 0;
        // Stale links of no cost could lead round and round.
        for _ in 0..=self.layer.terrain.open_cells {
            let (before, is_leap) = match self.step_back(here, heading) {
                Some((before, taken)) => {
                    heading = self.straight_on([here.spot, before.spot], taken);
                    (before, false)
                }
                None => {
                    let seed =
                        self.records.seeds(Block::of(here.spot)).iter().find(|seed| seed.spot == here.spot);
                    match seed?.from {
                        None => return Some(trail.reversed()),
                        Some(from) => (self.leap_back(here, from)?, true),
                    }
                }
            };
            trail.push(before.spot, is_leap);
            here = before;
        }
        None
    }

    /// The heading that goes on as a step did. Between hexagons that changes from one row to the next.
    #[inline(always)]
    fn straight_on(&self, [from, to]: [Spot; 2], taken: Heading) -> Heading {
        let moves = self.plan.moves;
        if !moves.is_hexagonal() {
            return taken;
        }
        let [a, b] = [from, to].map(|spot| moves.unstaggered(spot));
        let wanted = Spot { x: 2 * b.x - a.x, y: 2 * b.y - a.y };
        each_bit(moves.headings(to))
            .find(|&heading| moves.unstaggered(to.moved(heading, 1)) == wanted)
            .unwrap_or(taken)
    }

    #[inline(always)]
    fn step_back(&mut self, here: Place, preferred: Heading) -> Option<(Place, Heading)> {
        let (layer, moves) = (self.layer, self.plan.moves);
        let exits = layer.exits(here.spot, moves);
        // The steps within this block come before those that need another one's labels.
        for (headings, may_leave) in [(exits & 1 << preferred, true), (exits, false), (exits, true)] {
            for heading in each_bit(headings) {
                let spot = here.spot.moved(heading, 1);
                let block = match here.block.place(spot) {
                    Some(_) => here.block,
                    None if may_leave => {
                        Block::of(Spot { x: spot.x.min(here.spot.x), y: spot.y.min(here.spot.y) })
                    }
                    None => continue,
                };
                let (cost, step) = (
                    self.label(block, spot),
                    layer.step([here.spot, spot], heading, moves, !self.plan.is_reversed),
                );
                if cost < here.cost && cost + step.units() <= here.cost {
                    return Some((Place { spot, cost, block }, heading));
                }
            }
        }
        None
    }

    /// `sower` is where the cell's seed came from, which is the only way to tell among links of no cost.
    fn leap_back(&mut self, here: Place, sower: Spot) -> Option<Place> {
        let (mut lower, mut level, layer, plan) = (None, None, self.layer, self.plan);
        layer.each_leap(here.spot, plan.moves, !plan.is_reversed, &mut |step @ Step { to: spot, .. }| {
            let block = Block::of(spot);
            let place = Place { spot, cost: self.label(block, spot), block };
            if place.cost + step.units() <= here.cost {
                lower = lower.or((place.cost < here.cost).then_some(place));
                level = level.or((spot == sower).then_some(place));
            }
        });
        lower.or(level)
    }
}
