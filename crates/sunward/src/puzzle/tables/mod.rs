//! Additive, zero-aware pattern databases at one bit an entry.
//!
//! A *pattern* is a group of tiles. Its table gives the fewest moves of those tiles that bring them home,
//! for each arrangement of them and each region that the blank can be shut in. A move of one of them
//! changes that number by exactly one, so its second-lowest bit tells a search whether it rose or fell.
//! The one-bit idea is from Clausecker and Reinefeld's "Zero-Aware Pattern Databases with 1-Bit Compression
//! for Sliding Tile Puzzles".

mod build;
mod index;
mod lookup;
mod partition;

use std::sync::Arc;

use index::Index;
pub(super) use lookup::Lookup;

use super::board::Shape;
use super::frame::Frame;
use crate::{Limits, Reason, memory};

/// How much to spend on pattern databases.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableSize {
    /// No tables: linear conflict alone.
    None,
    /// Tens of megabytes at most, built in a second or two.
    #[default]
    Small,
    /// Up to a few hundred megabytes: 7-8 for the 15-puzzle, and 6-6-6-6 for the 24-puzzle.
    Large,
}

/// Keeps tables between runs, and hears how building one goes.
///
/// A key is a short, file-safe name that fixes a table's content, in every release.
pub trait TableStore: Send + Sync {
    /// Fills `words` with what was saved under `key`. Returns `false` if that is absent or not intact:
    /// wrong content gives wrong answers.
    fn load(&self, key: &str, words: &mut [u64]) -> bool;

    /// Keeps a table, if it can.
    fn save(&self, key: &str, words: &[u64]);

    /// Called as the tables that `load` lacked are built, from 0 up to 1.
    fn building(&self, _fraction: f64) {}
}

/// Part of every key. It must change whenever the meaning of a table's bits does.
const LAYOUT_VERSION: u32 = 1;

#[derive(Debug)]
struct Pattern {
    /// A bit for each of its tiles' home cells.
    homes: u32,
    index: Arc<Index>,
    bits: Vec<u64>,
}

#[derive(Debug)]
pub(super) struct Tables {
    shape: Shape,
    blank_home: usize,
    patterns: Vec<Pattern>,
}

impl Tables {
    /// Loads what the store has, and builds and saves the rest.
    pub fn fetch(
        frame: &Frame,
        size: TableSize,
        store: Option<&dyn TableStore>,
        limits: &Limits,
    ) -> Result<Self, Reason> {
        let Frame { shape, blank_home, .. } = *frame;
        let mut patterns: Vec<Pattern> = Vec::new();
        for homes in partition::of(shape, blank_home, size) {
            let tiles = homes.count_ones() as usize;
            let twin = patterns.iter().find(|pattern| pattern.index.tiles == tiles);
            let index =
                twin.map_or_else(|| Arc::new(Index::new(shape, tiles)), |twin| Arc::clone(&twin.index));
            patterns.push(Pattern { homes, bits: memory::filled(0, index.words()), index });
        }
        let key = |homes: u32| {
            format!("puzzle-v{LAYOUT_VERSION}-{}x{}-{blank_home}-{homes:07x}", shape.width, shape.height)
        };
        let mut missing: Vec<&mut Pattern> = patterns.iter_mut().collect();
        missing.retain_mut(|pattern| {
            !store.is_some_and(|store| store.load(&key(pattern.homes), &mut pattern.bits))
        });

        let (total, mut done) = (missing.iter().map(|pattern| pattern.bits.len() as f64).sum::<f64>(), 0.0);
        for pattern in missing {
            let share = pattern.bits.len() as f64 / total;
            let report =
                |fraction: f64| store.into_iter().for_each(|store| store.building(done + share * fraction));
            build::fill(pattern, blank_home, limits, report)?;
            store.into_iter().for_each(|store| store.save(&key(pattern.homes), &pattern.bits));
            done += share;
        }
        store.filter(|_| total > 0.0).into_iter().for_each(|store| store.building(1.0));
        Ok(Self { shape, blank_home, patterns })
    }

    pub fn pattern_count(&self) -> usize {
        self.patterns.len()
    }
}
