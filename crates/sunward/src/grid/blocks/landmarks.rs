//! Landmarks (Goldberg and Harrelson): the costs to and from a few far-flung cells, kept for the sides of blocks.
//!
//! Long searches build them, a slice at a time. They describe each cell at the lowest cost that it has had since, so
//! they stay lower bounds while costs rise and doors swing, and are dropped only by a new low.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::block::Block;
use super::bound::Bound;
use super::lanes::{Lanes, Vectorised, dispatch};
use super::patch::Patch;
use super::records::{Records, Seed};
use crate::grid::guide::Guide;
use crate::grid::layer::Layer;
use crate::grid::moves::{Moves, STRAIGHT, Spot};
use crate::grid::plan::Estimator;

/// One from somewhere central, and then two for each of 16 landmarks, as far as the memory goes.
const MOST_TABLES: usize = 33;
const MOST_BYTES: usize = 200 << 20;
const BYTES_PER_BLOCK: usize = size_of::<[u32; 16]>();
/// Some 8 million cells. Building a table takes 320 bytes a block.
const MOST_BLOCKS: usize = 175_000;
/// Later tables gain less, so they get only this share of the searches' work.
const FIRST_TABLES: usize = 17;
const LATER_SHARE: u64 = 4;
/// Landmarks are chosen among about this many places.
const SAMPLES: usize = 1024;
/// After this many cells other than doors have been edited, the tables describe another map.
const MOST_EDITED: usize = 4096;
/// Or after this many, once searches have done [`WEAR`] times the work of building them.
const FEW_EDITED: usize = 64;
const WEAR: u64 = 64;
/// Greater costs count as this, which fits in a table.
pub(super) const HIGHEST: f64 = 1e30;

/// The costs to a landmark, or less the costs from it. Either falls along a path by no more than the path's cost.
pub(super) struct Table {
    /// Each block's west and north sides: their bits, less those of `unreached`, so that the system provides them lazily.
    sides: Vec<u32>,
    /// Where they begin, so that a block's two share a cache line.
    first: usize,
    unreached: f32,
    pub scale: f64,
}

impl Table {
    #[inline(always)]
    pub fn prefetch(&self, place: usize) {
        crate::memory::prefetch(&self.sides, self.first + 8 * place);
    }

    #[inline(always)]
    pub fn side(&self, place: usize) -> [f32; 8] {
        let mut entries = [0.0; 8];
        for (entry, bits) in entries.iter_mut().zip(&self.sides[self.first + 8 * place..][..8]) {
            *entry = f32::from_bits(bits ^ self.unreached.to_bits());
        }
        entries
    }
}

pub(super) type Tables = Arc<[Arc<Table>]>;

/// The landmarks for one kind of moves.
#[derive(Default)]
struct Set {
    moves: Moves,
    tables: Tables,
    building: Option<Table>,
    records: Records,
    landmark: Option<Spot>,
    is_complete: bool,
    /// In visits to blocks: what searches have done, what building has, and what searches must before it begins.
    searched: u64,
    spent: u64,
    delay: u64,
}

#[derive(Default)]
pub(in crate::grid) struct Landmarks {
    sets: Mutex<Vec<Set>>,
    /// The lowest cost of each edited cell, and whether it is a door.
    lows: BTreeMap<u32, (f64, bool)>,
    edited: usize,
}

/// A clone shares the finished tables.
impl Clone for Landmarks {
    fn clone(&self) -> Self {
        let shared = |set: &Set| Set {
            tables: Arc::clone(&set.tables),
            building: None,
            records: Records::default(),
            ..*set
        };
        Self {
            sets: Mutex::new(self.sets().iter().map(shared).collect()),
            lows: self.lows.clone(),
            edited: self.edited,
        }
    }
}

impl Landmarks {
    fn sets(&self) -> MutexGuard<'_, Vec<Set>> {
        self.sets.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn with_set<T>(&self, moves: Moves, work: impl FnOnce(&mut Set) -> T) -> T {
        let mut sets = self.sets();
        let place = sets.iter().position(|set| set.moves == moves).unwrap_or_else(|| {
            sets.push(Set { moves, ..Set::default() });
            sets.len() - 1
        });
        work(&mut sets[place])
    }

    /// What a whole set of tables takes.
    pub fn bytes(layer: &Layer) -> usize {
        let blocks = Block::last(&layer.bits).count();
        most_tables(blocks) * blocks * BYTES_PER_BLOCK
    }

    /// Takes note that a cell's cost is changing.
    pub fn follow(&mut self, spot: Spot, [before, after]: [f64; 2], is_door: bool) {
        let sets = self.sets.get_mut().unwrap_or_else(PoisonError::into_inner);
        let is_worn = sets.iter().any(|set| set.is_complete && set.searched > set.delay + WEAR * set.spent);
        if !is_door && sets.iter().all(|set| set.spent + set.delay == 0) {
            return;
        }
        let low = self.lows.entry(spot.packed()).or_insert_with(|| {
            self.edited += usize::from(!is_door);
            (before, false)
        });
        let is_new_low = after < low.0;
        *low = (low.0.min(after), low.1 || is_door);
        if self.edited > if is_worn { FEW_EDITED } else { MOST_EDITED } {
            self.lows.retain(|_, (_, is_door)| *is_door);
            self.edited = 0;
            self.forget();
        } else if is_new_low {
            self.forget();
        }
    }

    /// Drops the tables. Searches must then do twice the work that is lost, so that building never takes most of the time.
    pub fn forget(&mut self) {
        for set in
            self.sets.get_mut().unwrap_or_else(PoisonError::into_inner).iter_mut().filter(|set| set.spent > 0)
        {
            *set = Set { moves: set.moves, delay: 2 * set.spent, ..Set::default() };
        }
    }

    /// Takes note of a search's visits. Returns the tables, and whether the search should help to build more.
    pub(super) fn report(
        &self,
        layer: &Layer,
        moves: Moves,
        visits: u64,
        most_bytes: usize,
    ) -> (Tables, bool) {
        let blocks = Block::last(&layer.bits).count();
        self.with_set(moves, |set| {
            set.searched += visits;
            let is_due = set.searched > set.delay + blocks as u64
                && (set.tables.len() < FIRST_TABLES || set.searched > set.delay + LATER_SHARE * set.spent)
                && Self::bytes(layer) < most_bytes;
            (Arc::clone(&set.tables), is_due && !set.is_complete)
        })
    }

    /// Builds for this many visits to blocks. Returns whether there is more to do.
    pub fn build(&self, layer: &Layer, moves: Moves, visits: u64) -> bool {
        self.with_set(moves, |set| {
            if set.building.is_none() && !set.is_complete && set.begin(layer).is_none() {
                (set.is_complete, set.records) = (true, Records::default());
            }
            // Even a set that could not begin may be able to after an edit.
            set.spent += u64::from(set.spent == 0);
            dispatch(Slice { set: &mut *set, layer, lows: &self.lows, visits });
            !set.is_complete
        })
    }
}

fn most_tables(blocks: usize) -> usize {
    MOST_TABLES.min(MOST_BYTES / BYTES_PER_BLOCK / blocks)
}

fn unguided(layer: &Layer) -> Bound {
    let mut guide = Guide::new(layer, Moves::Eight, Estimator::Zero, Spot { x: 0, y: 0 }, 0.0);
    guide.is_plain = true;
    Bound::new(layer, guide, 1.0)
}

impl Set {
    /// Begins the next table, if one is wanted.
    fn begin(&mut self, layer: &Layer) -> Option<()> {
        let (count, blocks, bound) = (self.tables.len(), Block::last(&layer.bits).count(), unguided(layer));
        let scale = self.tables.first().map_or(STRAIGHT * layer.terrain.typical(), |table| table.scale);
        // Far cheaper steps would be lost in the tables' rounding.
        if count == most_tables(blocks)
            || blocks > MOST_BLOCKS
            || layer.terrain.least() * STRAIGHT < scale * 1e-20
        {
            return None;
        }
        let is_reversed = count > 0 && count.is_multiple_of(2);
        if !is_reversed {
            self.landmark = if count == 0 { self.central(layer) } else { self.farthest(layer, &bound) };
        }
        self.records.reset(layer, self.moves, is_reversed);
        self.records.sow(Seed { spot: self.landmark?, cost: 0.0, from: None }, &bound);
        let unreached = if is_reversed { f32::INFINITY } else { f32::NEG_INFINITY };
        let sides = vec![0; 16 * (blocks + 1)];
        self.building =
            Some(Table { first: sides.as_ptr().addr().wrapping_neg() % 64 / 4, sides, unreached, scale });
        Some(())
    }

    /// A cell amid the largest component.
    fn central(&self, layer: &Layer) -> Option<Spot> {
        let components = layer.components(self.moves);
        let mut cells =
            Vec::from_iter(samples(layer).filter_map(|(_, spot)| Some((components.of(spot.cell())?, spot))));
        cells.sort_by_key(|(component, _)| *component);
        let largest = cells.chunk_by(|a, b| a.0 == b.0).max_by_key(|cells| cells.len())?;
        Some(largest[largest.len() / 2].1)
    }

    /// The cell that is farthest from the landmarks so far.
    fn farthest(&self, layer: &Layer, bound: &Bound) -> Option<Spot> {
        let outwards = || self.tables.iter().skip(usize::from(self.tables.len() > 1)).step_by(2);
        let nearest = |(block, spot): (Block, Spot)| {
            let (row, _) = block.place(spot)?;
            let cost =
                outwards().map(|table| -table.side(bound.place(block, 2))[row]).fold(f32::INFINITY, f32::min);
            cost.is_finite().then_some((cost.to_bits(), spot))
        };
        Some(samples(layer).filter_map(nearest).max_by_key(|(cost, _)| *cost)?.1)
    }
}

/// Open cells on the west sides of blocks, all over the map.
fn samples(layer: &Layer) -> impl Iterator<Item = (Block, Spot)> {
    let last = Block::last(&layer.bits);
    let stride = (layer.terrain.open_cells / 49 / SAMPLES).isqrt() + 1;
    let places = move |last: u16| (0..=last).rev().step_by(stride);
    let blocks =
        places(last.row).flat_map(move |row| places(last.column).map(move |column| Block { row, column }));
    blocks.filter_map(|block| {
        let mut cells = (0..7).map(|lane| block.on_side(2, lane));
        Some((block, cells.find(|&spot| layer.bits.holds(spot) && layer.bits.is_open(spot))?))
    })
}

struct Slice<'a> {
    set: &'a mut Set,
    layer: &'a Layer,
    lows: &'a BTreeMap<u32, (f64, bool)>,
    visits: u64,
}

impl Vectorised for Slice<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let Self { set, layer, lows, visits } = self;
        let Some(mut table) = set.building.take() else { return };
        let (bound, is_reversed) = (unguided(layer), table.unreached > 0.0);
        let (per_unit, sign) = (1.0 / table.scale, table.unreached.signum());
        for _ in 0..visits {
            let Some((_, block)) = set.records.pop() else {
                set.tables = set.tables.iter().cloned().chain([Arc::new(table)]).collect();
                return;
            };
            set.spent += 1;
            let mut patch = Patch::new(layer, block, set.moves, is_reversed);
            for (packed, (low, _)) in lows.range(block.cell(0, 0).packed()..=block.cell(7, 7).packed()) {
                block.place(Spot::unpacked(*packed)).into_iter().for_each(|place| patch.lower(place, *low));
            }
            let labels = set.records.visit::<L>(layer, block, &patch, &bound);
            for (side, costs) in (0..).zip(labels.sides) {
                let costs = L::load(costs).mul(L::load([per_unit; 8])).store();
                for (bits, cost) in
                    table.sides[table.first + 8 * bound.place(block, side)..][..8].iter_mut().zip(costs)
                {
                    let cost = if cost > HIGHEST && cost < f64::INFINITY { HIGHEST } else { cost };
                    *bits = (cost as f32 * sign).to_bits() ^ table.unreached.to_bits();
                }
            }
        }
        set.building = Some(table);
    }
}
