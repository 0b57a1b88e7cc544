//! A set of cells as runs along rows, so that empty space costs nothing.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Meter;
use crate::Reason;

/// Beyond every column, with room to add to it.
const FAR: i64 = 1 << 60;

/// The columns from `start` up to, but not including, `end`.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub start: i64,
    pub end: i64,
}

/// After a dilation or an erosion, each row's runs are in order and do not touch.
#[derive(Default)]
pub(super) struct Region {
    pub rows: BTreeMap<i64, Vec<Run>>,
}

/// The half-widths of a disc's rows, from the middle one outwards.
fn disc(radius: f64) -> Vec<i64> {
    (0..=radius as i64).map(|row| (radius * radius - (row * row) as f64).sqrt() as i64).collect()
}

/// Sorts runs, and joins those that touch.
fn merge(runs: &mut Vec<Run>) {
    // A stable sort gains from the stretches that are in order already.
    runs.sort_by_key(|run| run.start);
    runs.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
    runs.shrink_to_fit();
}

/// The gaps before, between and after merged runs.
fn complement(runs: &[Run]) -> Vec<Run> {
    let starts = [-FAR].into_iter().chain(runs.iter().map(|run| run.end));
    let ends = runs.iter().map(|run| run.start).chain([FAR]);
    starts.zip(ends).filter(|(start, end)| start < end).map(|(start, end)| Run { start, end }).collect()
}

impl Region {
    pub fn add(&mut self, row: i64, run: Run) {
        self.rows.entry(row).or_default().push(run);
    }

    fn bytes(&self) -> usize {
        self.rows.values().map(|runs| size_of_val(&runs[..])).sum()
    }

    /// One row of the dilation by a disc.
    fn spread(&self, row: i64, disc: &[i64]) -> Vec<Run> {
        let (reach, mut spread) = (disc.len() as i64 - 1, Vec::new());
        for (other, runs) in self.rows.range(row - reach..=row + reach) {
            let half = disc[row.abs_diff(*other) as usize];
            spread.extend(runs.iter().map(|run| Run { start: run.start - half, end: run.end + half }));
        }
        merge(&mut spread);
        spread
    }

    /// The cells within `radius` of any of these.
    pub fn dilated(mut self, radius: f64, meter: &Meter) -> Result<Self, Reason> {
        for runs in self.rows.values_mut() {
            meter.interruption()?;
            merge(runs);
        }
        let (disc, reach) = (disc(radius), radius as i64);
        let (mut rows, mut next, mut bytes) = (BTreeMap::new(), i64::MIN, self.bytes());
        for &filled in self.rows.keys() {
            for row in next.max(filled - reach)..=filled + reach {
                let runs = self.spread(row, &disc);
                bytes += size_of_val(&runs[..]);
                meter.interruption().and(meter.check_memory(bytes))?;
                rows.insert(row, runs);
            }
            next = filled + reach + 1;
        }
        Ok(Self { rows })
    }

    /// The cells that have no empty one within `radius`.
    pub fn eroded(self, radius: f64, meter: &Meter) -> Result<Self, Reason> {
        let gaps = Self { rows: self.rows.into_iter().map(|(row, runs)| (row, complement(&runs))).collect() };
        let (disc, reach, mut rows) = (disc(radius), radius as i64, BTreeMap::new());
        for &row in gaps.rows.keys() {
            meter.interruption()?;
            // A row that is absent is one long gap.
            if gaps.rows.range(row - reach..=row + reach).count() as i64 == 2 * reach + 1 {
                rows.insert(row, complement(&gaps.spread(row, &disc)));
            }
        }
        Ok(Self { rows })
    }

    pub fn clip(&mut self, columns: Range<i64>, rows: Range<i64>) {
        self.rows.retain(|row, runs| {
            runs.retain_mut(|run| {
                *run = Run { start: run.start.max(columns.start), end: run.end.min(columns.end) };
                run.start < run.end
            });
            rows.contains(row)
        });
    }
}
