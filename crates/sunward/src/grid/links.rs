//! Leaps: links between any two cells, and steps across the edge of a map that wraps.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::SQRT_2;
use std::ops::RangeInclusive;

use foldhash::{HashMap, HashSet};

use super::blocks::Block;
use super::layer::{Layer, Step};
use super::moves::{Moves, NOWHERE, Spot, each_bit};
use super::path::rates;
use super::straighten::is_clear;

/// Which edges of a map are joined; see [`Grid::set_wrap`](super::Grid::set_wrap).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wrap {
    /// None.
    #[default]
    None,
    /// The left and the right.
    X,
    /// The top and the bottom.
    Y,
    /// Both pairs, as on a torus.
    Both,
}

#[derive(Clone, Default)]
pub(super) struct Links {
    pub wrap: Wrap,
    /// Each link's cost, by its start and then by its end. The key is that cell's block, the cell and the other cell.
    by_end: [BTreeMap<[u32; 3], f64>; 2],
    /// Each link's cost as bits, with its ends.
    by_cost: BTreeSet<(u64, u32, u32)>,
}

impl Links {
    #[inline(always)]
    pub fn has_leaps(&self) -> bool {
        self.wrap != Wrap::None || self.len() > 0
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.by_end[0].len()
    }

    /// Returns the cost before.
    pub fn set(&mut self, [from, to]: [Spot; 2], cost: Option<f64>) -> Option<f64> {
        let mut before = None;
        for (links, [here, there]) in self.by_end.iter_mut().zip([[from, to], [to, from]]) {
            let key = [Block::of(here).packed(), here.packed(), there.packed()];
            before = match cost {
                Some(cost) => links.insert(key, cost),
                None => links.remove(&key),
            };
        }
        let entry = |cost: f64| (cost.to_bits(), from.packed(), to.packed());
        before.map(entry).inspect(|entry| _ = self.by_cost.remove(entry));
        self.by_cost.extend(cost.map(entry));
        before
    }

    /// From the cheapest link's cost to the dearest one's.
    pub fn cost_range(&self) -> Option<RangeInclusive<f64>> {
        Some(f64::from_bits(self.by_cost.first()?.0)..=f64::from_bits(self.by_cost.last()?.0))
    }

    /// Each link's ends, which `is_reversed` swaps, and its cost.
    pub fn all(&self, is_reversed: bool) -> impl Iterator<Item = (Spot, Spot, f64)> {
        self.by_end[usize::from(is_reversed)].iter().map(unpacked)
    }

    /// Whether a cell is either end of a link.
    pub fn ends_at(&self, spot: Spot) -> bool {
        self.at(spot, false).chain(self.at(spot, true)).next().is_some()
    }

    /// As `all`, for those that begin in a block.
    pub fn in_block(&self, block: Block, is_reversed: bool) -> impl Iterator<Item = (Spot, Spot, f64)> {
        let keys = [block.packed(), 0, 0]..=[block.packed(), u32::MAX, u32::MAX];
        self.by_end[usize::from(is_reversed)].range(keys).map(unpacked)
    }

    /// As `all`, for those that begin at a cell.
    pub fn at(&self, spot: Spot, is_reversed: bool) -> impl Iterator<Item = (Spot, Spot, f64)> {
        let key = |there| [Block::of(spot).packed(), spot.packed(), there];
        self.by_end[usize::from(is_reversed)].range(key(0)..=key(u32::MAX)).map(unpacked)
    }
}

fn unpacked((&[_, here, there], &cost): (&[u32; 3], &f64)) -> (Spot, Spot, f64) {
    (Spot::unpacked(here), Spot::unpacked(there), cost)
}

impl Layer {
    /// After how many columns and rows the map repeats, or 0 where it does not.
    pub fn periods(&self) -> [i32; 2] {
        let period =
            |wrap, side: u32| if [wrap, Wrap::Both].contains(&self.links.wrap) { side as i32 } else { 0 };
        [period(Wrap::X, self.bits.width), period(Wrap::Y, self.bits.height)]
    }

    /// The cell that one on the border stands for, where the map wraps.
    pub fn wrapped(&self, spot: Spot) -> Spot {
        let [across, down] = self.periods();
        let wrapped =
            |place: i32, period: i32| if period > 0 { (place - 1).rem_euclid(period) + 1 } else { place };
        Spot { x: wrapped(spot.x, across), y: wrapped(spot.y, down) }
    }

    pub fn is_on_seam(&self, spot: Spot) -> bool {
        let [across, down] = self.periods();
        (across > 0 && (spot.x == 1 || spot.x == across)) || (down > 0 && (spot.y == 1 || spot.y == down))
    }

    /// Whether a leap may begin or end at a cell.
    pub fn is_gate(&self, spot: Spot) -> bool {
        self.links.has_leaps() && (self.is_on_seam(spot) || self.links.ends_at(spot))
    }

    /// The leaps out of a cell, or if `is_reversed` into it, whose other end is open.
    #[inline(never)]
    pub fn each_leap(&self, spot: Spot, moves: Moves, is_reversed: bool, take: &mut dyn FnMut(Step)) {
        if self.is_on_seam(spot) {
            let is_open = |at: i32| {
                self.bits.is_open(self.wrapped(Spot { x: spot.x + at % 3 - 1, y: spot.y + at / 3 - 1 }))
            };
            let around = (0..9).map(|at| usize::from(is_open(at)) << at).sum();
            for heading in each_bit(moves.legal(spot, around)) {
                let next = spot.moved(heading, 1);
                if !self.bits.holds(next) {
                    take(Step {
                        is_leap: true,
                        ..self.step([spot, self.wrapped(next)], heading, moves, is_reversed)
                    });
                }
            }
        }
        for (_, to, rate) in self.links.at(spot, is_reversed).filter(|link| self.bits.is_open(link.1)) {
            take(Step { to, rate, is_diagonal: false, heading: NOWHERE, is_leap: true });
        }
    }

    /// The cheapest leap from one cell to another.
    pub fn leap_between(&self, from: Spot, to: Spot, moves: Moves) -> Option<Step> {
        let mut best: Option<Step> = None;
        self.each_leap(from, moves, false, &mut |step| {
            if step.to == to && best.is_none_or(|best| step.cost() < best.cost()) {
                best = Some(step);
            }
        });
        best
    }

    /// Whether a leap joins two cells, for less than a walk along one heading does.
    pub fn is_leap(&self, from: Spot, to: Spot, moves: Moves) -> bool {
        let Some(leap) = self.links.has_leaps().then(|| self.leap_between(from, to, moves)).flatten() else {
            return false;
        };
        let (length, diagonal) = from.spans(to);
        let is_walk = [0, length].contains(&diagonal) && is_clear(&self.bits, moves, from, to);
        !is_walk
            || leap.cost()
                < rates(self, from, to) * if diagonal > 0 && !moves.is_hexagonal() { SQRT_2 } else { 1.0 }
    }

    /// Adds the components that leaps lead to from these.
    pub fn leap_onwards(&self, reached: &mut HashSet<u32>, moves: Moves) {
        let (components, mut onwards) = (self.components(moves), HashMap::<u32, Vec<u32>>::default());
        let mut join = |from: Spot, to: Spot| {
            if let Some((from, to)) = components.of(from.cell()).zip(components.of(to.cell())) {
                onwards.entry(from).or_default().push(to);
            }
        };
        self.links.all(false).for_each(|(from, to, _)| join(from, to));
        let ([across, down], width, height) =
            (self.periods(), self.bits.width as i32, self.bits.height as i32);
        let sides = (1..=height).filter(|_| across > 0).flat_map(|y| [1, width].map(|x| Spot { x, y }));
        let ends = (1..=width).filter(|_| down > 0).flat_map(|x| [1, height].map(|y| Spot { x, y }));
        for spot in sides.chain(ends) {
            self.each_leap(spot, moves, false, &mut |step| join(spot, step.to));
        }
        let mut waiting = Vec::from_iter(reached.iter().copied());
        while let Some(component) = waiting.pop() {
            let next = onwards.remove(&component).into_iter().flatten();
            waiting.extend(next.filter(|&next| reached.insert(next)));
        }
    }
}
