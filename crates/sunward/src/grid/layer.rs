//! The map as an agent of one size sees it.

use std::convert::Infallible;
use std::f64::consts::SQRT_2;
use std::ops::Range;
use std::sync::OnceLock;

use super::bits::Bits;
use super::blocks::Landmarks;
use super::components::Components;
use super::links::Links;
use super::moves::{DIAGONAL, Heading, STRAIGHT, Spot, each_bit};
use super::stops::Stops;
use super::terrain::Terrain;
use super::{Cell, IS_COMPACT, Moves};
use crate::{Meter, Reason};

/// A cell is open if the agent fits with its top-left cell there, and costs the most of any beneath it.
#[derive(Clone)]
pub(super) struct Layer {
    pub bits: Bits,
    pub terrain: Terrain,
    pub links: Links,
    pub landmarks: Landmarks,
    /// For each of the [joining](Moves::joining) moves.
    components: [OnceLock<Components>; 9],
    stops: OnceLock<Option<Stops>>,
}

/// A way from one cell to another, or in a reversed search from the other to it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub to: Spot,
    /// The cost of the cell entered, or of the link.
    pub rate: f64,
    /// Whether its length is √2.
    pub is_diagonal: bool,
    /// [`NOWHERE`](super::moves::NOWHERE) for a link.
    pub heading: Heading,
    /// Whether it is a link, or crosses the edge of a map that wraps.
    pub is_leap: bool,
}

impl Step {
    #[inline]
    pub fn cost(&self) -> f64 {
        self.rate * if self.is_diagonal { SQRT_2 } else { 1.0 }
    }

    /// The cost as searches sum it.
    #[inline]
    pub fn units(&self) -> f64 {
        self.rate * if self.is_diagonal { DIAGONAL } else { STRAIGHT }
    }
}

impl Layer {
    /// `cost` is asked row by row, and is infinite for a wall.
    pub fn new<E>(width: u32, height: u32, mut cost: impl FnMut(Cell) -> Result<f64, E>) -> Result<Self, E> {
        let [across, down] = Bits::strides_for(width, height);
        let (mut open, mut terrain) = (vec![0; across * down / 8], Terrain::new(across * down));
        for y in 0..height {
            for (x, index) in (0..width).zip((y as usize + 1) * across + 1..) {
                let cost = cost((x, y))?;
                if cost.is_finite() {
                    open[index / 8] |= 1 << (index % 8);
                    terrain.add(index, cost);
                }
            }
        }
        Ok(Self {
            bits: Bits::new(width, height, open),
            terrain,
            links: Links::default(),
            landmarks: Landmarks::default(),
            components: Default::default(),
            stops: OnceLock::new(),
        })
    }

    pub fn components(&self, moves: Moves) -> &Components {
        self.components[moves.joining() as usize].get_or_init(|| {
            let Ok(components) = Components::new(&self.bits, moves.joining(), || Ok::<_, Infallible>(()));
            components
        })
    }

    pub fn has_components(&self, moves: Moves) -> bool {
        self.components[moves.joining() as usize].get().is_some()
    }

    /// Finds what `components` returns, unless that is cancelled.
    pub fn find_components(&self, moves: Moves, meter: &Meter) -> Result<(), Reason> {
        let components = Components::new(&self.bits, moves.joining(), || meter.cancellation())?;
        self.components[moves.joining() as usize].get_or_init(|| components);
        Ok(())
    }

    /// `None` if the terrain is too varied to jump over.
    #[inline]
    pub fn stops(&self) -> Option<&Stops> {
        self.stops.get_or_init(|| Stops::find(self)).as_ref()
    }

    /// The headings of the steps from a cell that stay on the map. The cell itself may be a wall.
    #[inline(always)]
    pub fn exits(&self, spot: Spot, moves: Moves) -> u8 {
        moves.legal(spot, self.bits.around(spot))
    }

    /// Every step and leap out of a cell, or if `is_reversed` into it.
    #[inline]
    pub fn each_step(&self, spot: Spot, moves: Moves, is_reversed: bool, mut take: impl FnMut(Step)) {
        for heading in each_bit(self.exits(spot, moves)) {
            take(self.step([spot, spot.moved(heading, 1)], heading, moves, is_reversed));
        }
        if self.links.has_leaps() {
            self.each_leap(spot, moves, is_reversed, &mut take);
        }
    }

    #[inline(always)]
    pub fn step(&self, [from, to]: [Spot; 2], heading: Heading, moves: Moves, is_reversed: bool) -> Step {
        let rate = self.terrain.cost(self.bits.index(if is_reversed { from } else { to }));
        Step { to, rate, is_diagonal: heading >= 4 && !moves.is_hexagonal(), heading, is_leap: false }
    }

    /// Infinite for a wall.
    #[inline]
    pub fn cost(&self, cell: Cell) -> f64 {
        let index = self.bits.index(cell.into());
        if self.bits.open.get(index) { self.terrain.cost(index) } else { f64::INFINITY }
    }

    /// Returns whether that was a change. A door is expected to change back.
    pub fn set(&mut self, cell: Cell, cost: f64, is_door: bool) -> bool {
        let (before, index) = (self.cost(cell), self.bits.index(cell.into()));
        if before == cost {
            return false;
        }
        if !IS_COMPACT {
            self.landmarks.follow(cell.into(), [before, cost], is_door);
        }
        // Landmarks take leaps as they find them, and not at their lowest.
        if cost < before && self.is_gate(cell.into()) {
            self.landmarks.forget();
        }
        if before.is_finite() {
            self.terrain.remove(index);
        }
        if cost.is_finite() {
            self.terrain.add(index, cost);
        }
        if before.is_finite() != cost.is_finite() {
            self.bits.set(cell.into(), cost.is_finite());
            for components in self.components.iter_mut().filter_map(OnceLock::get_mut) {
                components.follow(&self.bits, cell);
            }
        }
        self.follow_stops(cell);
        true
    }

    /// Adds, changes or with `None` removes a link. Returns whether that was a change.
    pub fn set_link(&mut self, ends: [Cell; 2], cost: Option<f64>) -> bool {
        let before = self.links.set(ends.map(Spot::from), cost);
        if cost.is_some_and(|cost| before.is_none_or(|before| cost < before)) {
            self.landmarks.forget();
        }
        ends.into_iter().for_each(|end| self.follow_stops(end));
        before != cost
    }

    fn follow_stops(&mut self, cell: Cell) {
        // If there are none, the next query looks for them again.
        if let Some(Some(mut stops)) = self.stops.take()
            && stops.follow(self, cell)
        {
            self.stops = OnceLock::from(Some(stops));
        }
    }

    /// The layer for larger agents. `check` is called now and then, and its error ends the work.
    pub fn for_size<E>(&self, size: u32, check: impl Fn() -> Result<(), E>) -> Result<Self, E> {
        const STRIP: u32 = 128;
        let (width, height, mut strip) = (self.bits.width, self.bits.height, Vec::new().into_iter());
        let layer = Self::new(width, height, |(x, y)| {
            if x == 0 && y % STRIP == 0 {
                check()?;
                strip = self.footprints(0..width, y..height.min(y + STRIP), size).into_iter();
            }
            Ok(strip.next().unwrap_or(f64::INFINITY))
        })?;
        Ok(Self { links: self.links.clone(), ..layer })
    }

    /// Brings a layer for larger agents up to date with a change to one of `cells`.
    pub fn follow(&mut self, cells: &Self, size: u32, (x, y): Cell, is_door: bool) {
        let [columns, rows] = [x, y].map(|last| last.saturating_sub(size - 1)..last + 1);
        let costs = cells.footprints(columns.clone(), rows.clone(), size);
        for (cell, cost) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))).zip(costs) {
            self.set(cell, cost, is_door);
        }
    }

    /// Row by row, the highest cost in the square that has its top left at each of these cells.
    fn footprints(&self, columns: Range<u32>, rows: Range<u32>, size: u32) -> Vec<f64> {
        let wider = columns.start..columns.end + size - 1;
        let cells = (rows.start..rows.end + size - 1).flat_map(|y| wider.clone().map(move |x| (x, y)));
        let mut highest: Vec<f64> = cells
            .map(|cell| if self.bits.contains(cell) { self.cost(cell) } else { f64::INFINITY })
            .collect();
        for step in [1, wider.len()] {
            // Each pass doubles the span that an entry covers.
            let mut span = 1;
            while let more @ 1.. = span.min(size as usize - span) {
                for index in 0..highest.len() - more * step {
                    highest[index] = highest[index].max(highest[index + more * step]);
                }
                span += more;
            }
        }
        highest.chunks(wider.len()).take(rows.len()).flat_map(|row| &row[..columns.len()]).copied().collect()
    }
}
