//! The map as an agent of one size sees it.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::OnceLock;

use super::bits::Bits;
use super::components::Components;
use super::terrain::Terrain;
use super::{Cell, Moves};
use crate::Meter;
use crate::Reason;

/// A cell is open if the agent fits with its top-left cell there, and costs the most of any beneath it.
#[derive(Clone)]
pub(super) struct Layer {
    pub bits: Bits,
    pub terrain: Terrain,
    /// Joined by sides, and by corners too.
    components: [OnceLock<Components>; 2],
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
        Ok(Self { bits: Bits::new(width, height, open), terrain, components: Default::default() })
    }

    pub fn components(&self, moves: Moves) -> &Components {
        let by_corners = moves == Moves::EightSqueezing;
        self.components[usize::from(by_corners)].get_or_init(|| {
            let Ok(components) = Components::new(&self.bits, by_corners, || Ok::<_, Infallible>(()));
            components
        })
    }

    pub fn has_components(&self, moves: Moves) -> bool {
        self.components[usize::from(moves == Moves::EightSqueezing)].get().is_some()
    }

    /// Finds what `components` returns, unless that is cancelled.
    pub fn find_components(&self, moves: Moves, meter: &Meter) -> Result<(), Reason> {
        let by_corners = moves == Moves::EightSqueezing;
        let components = Components::new(&self.bits, by_corners, || meter.cancellation())?;
        self.components[usize::from(by_corners)].get_or_init(|| components);
        Ok(())
    }

    /// Infinite for a wall.
    #[inline]
    pub fn cost(&self, cell: Cell) -> f64 {
        let index = self.bits.index(cell.into());
        if self.bits.open.get(index) { self.terrain.cost(index) } else { f64::INFINITY }
    }

    /// Returns whether that was a change.
    pub fn set(&mut self, cell: Cell, cost: f64) -> bool {
        let (before, index) = (self.cost(cell), self.bits.index(cell.into()));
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
        before != cost
    }

    /// The layer for larger agents. `check` is called now and then, and its error ends the work.
    pub fn for_size<E>(&self, size: u32, check: impl Fn() -> Result<(), E>) -> Result<Self, E> {
        const STRIP: u32 = 128;
        let (width, height, mut strip) = (self.bits.width, self.bits.height, Vec::new().into_iter());
        Self::new(width, height, |(x, y)| {
            if x == 0 && y % STRIP == 0 {
                check()?;
                strip = self.footprints(0..width, y..height.min(y + STRIP), size).into_iter();
            }
            Ok(strip.next().unwrap_or(f64::INFINITY))
        })
    }

    /// Brings a layer for larger agents up to date with a change to one of `cells`.
    pub fn follow(&mut self, cells: &Self, size: u32, (x, y): Cell) {
        let [columns, rows] = [x, y].map(|last| last.saturating_sub(size - 1)..last + 1);
        let costs = cells.footprints(columns.clone(), rows.clone(), size);
        for (cell, cost) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))).zip(costs) {
            self.set(cell, cost);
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
