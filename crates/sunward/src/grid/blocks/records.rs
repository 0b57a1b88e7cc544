//! What a search knows of each block: the labels on its sides, and those that leaps bring into it.

use foldhash::HashMap;

use super::block::Block;
use super::bound::Bound;
use super::lanes::{Lanes, Row};
use super::patch::{Labels, Patch, UNREACHED, only};
use crate::grid::layer::Layer;
use crate::grid::moves::{Moves, STRAIGHT, Spot, each_bit, opposite};
use crate::grid::search::Queue;

#[derive(Clone, Debug)]
#[repr(align(64))]
struct Record {
    /// The block beyond has the same labels on its side.
    sides: [Row; 4],
    /// Infinite unless it is queued.
    key: f64,
    block: Block,
    /// A bit for each side that the block beyond has improved.
    fed_by: u8,
    has_seeds: bool,
}

/// A label that does not come through a side: at a source, or by a leap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seed {
    pub spot: Spot,
    pub cost: f64,
    pub from: Option<Spot>,
}

#[derive(Debug, Default)]
pub(in crate::grid) struct Records {
    /// For each block, 1 more than its place in `records`, or 0.
    slots: Vec<u32>,
    records: Vec<Record>,
    seeds: HashMap<Block, Vec<Seed>>,
    queue: Queue,
    last: Block,
    moves: Moves,
    is_reversed: bool,
    pub generated: u64,
}

impl Records {
    pub(super) fn reset(&mut self, layer: &Layer, moves: Moves, is_reversed: bool) {
        self.records.drain(..).for_each(|record| self.slots[record.block.index(self.last)] = 0);
        (self.last, self.moves, self.is_reversed) = (Block::last(&layer.bits), moves, is_reversed);
        if self.slots.len() != self.last.count() {
            self.slots = vec![0; self.last.count()];
        }
        self.seeds.clear();
        self.queue.reset(STRAIGHT * layer.terrain.typical() / 32.0);
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.records[..]) + self.queue.bytes()
    }

    #[inline(always)]
    fn slot(&self, block: Block) -> Option<usize> {
        (self.slots[block.index(self.last)] as usize).checked_sub(1)
    }

    #[inline(always)]
    fn slot_or_new(&mut self, block: Block) -> usize {
        self.slot(block).unwrap_or_else(|| {
            self.records.push(Record {
                sides: [UNREACHED; 4],
                key: f64::INFINITY,
                block,
                fed_by: 0,
                has_seeds: false,
            });
            self.slots[block.index(self.last)] = self.records.len() as u32;
            self.records.len() - 1
        })
    }

    #[inline(always)]
    fn enqueue(&mut self, slot: usize, key: f64) {
        if key < self.records[slot].key {
            self.records[slot].key = key;
            self.queue.push(key, slot as u32);
        }
    }

    /// The least key, and its block, which stays queued until it is visited.
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(f64, Block)> {
        loop {
            let (key, slot) = self.queue.pop()?;
            let record = &self.records[slot as usize];
            if record.key == key {
                return Some((key, record.block));
            }
        }
    }

    pub(super) fn seeds(&self, block: Block) -> &[Seed] {
        self.seeds.get(&block).map_or(&[], Vec::as_slice)
    }

    pub(super) fn sow(&mut self, seed: Seed, bound: &Bound) {
        let block = Block::of(seed.spot);
        let seeds = self.seeds.entry(block).or_default();
        match seeds.iter_mut().find(|other| other.spot == seed.spot) {
            Some(other) if other.cost <= seed.cost => return,
            Some(other) => *other = seed,
            None => seeds.push(seed),
        }
        let slot = self.slot_or_new(block);
        self.records[slot].has_seeds = true;
        self.enqueue(slot, seed.cost + bound.at(seed.spot));
    }

    /// What has come into a block.
    #[inline(always)]
    fn arrivals(&self, slot: usize) -> Labels {
        let record = &self.records[slot];
        let mut labels = Labels::from_sides(record.sides);
        for seed in if record.has_seeds { self.seeds(record.block) } else { &[] } {
            if let Some((row, column)) = record.block.place(seed.spot) {
                labels.rows[row][column] = seed.cost;
            }
        }
        labels
    }

    /// Only the sides are kept, so the labels within are worked out again.
    pub(super) fn labels(&self, layer: &Layer, block: Block) -> [Row; 8] {
        let patch = || Patch::new(layer, block, self.moves, self.is_reversed);
        self.slot(block).map_or([UNREACHED; 8], |slot| patch().relaxed(self.arrivals(slot)).rows)
    }

    /// Settles a block, and queues those that it improves.
    #[inline(always)]
    pub(super) fn visit<L: Lanes>(
        &mut self,
        layer: &Layer,
        block: Block,
        patch: &Patch,
        bound: &Bound,
    ) -> Labels {
        let slot = self.slot_or_new(block);
        self.records[slot].key = f64::INFINITY;
        let mut labels = self.arrivals(slot);
        patch.relax::<L>(&mut labels);
        let mut improved = [0; 4];
        for (side, improved) in improved.iter_mut().enumerate() {
            *improved = L::load(labels.sides[side]).less(L::load(self.records[slot].sides[side]));
        }
        self.records[slot].sides = labels.sides;
        let sides = (0..4).fold(0, |sides, side| sides | u8::from(improved[side] != 0) << side);
        for side in each_bit(sides) {
            let Some(next) = block.beyond(side, self.last) else { continue };
            let costs = labels.sides[usize::from(side % 4)];
            let keys =
                only(L::load(costs), improved[usize::from(side % 4)]).add(bound.along::<L>(block, side));
            if self.slot(next).is_none() {
                Patch::prefetch(layer, next);
            }
            let other = self.slot_or_new(next);
            self.records[other].sides[usize::from(opposite(side) % 4)] = costs;
            self.records[other].fed_by |= 1 << opposite(side);
            self.generated += 1;
            // A dead end stays queued, since an edit may open it.
            self.enqueue(other, keys.least().min(f64::MAX));
        }
        if layer.links.has_leaps() {
            self.leap(layer, block, &labels.rows, bound);
        }
        labels
    }

    #[inline(never)]
    fn leap(&mut self, layer: &Layer, block: Block, rows: &[Row; 8], bound: &Bound) {
        for gate in gates(layer, block, self.is_reversed) {
            let cost = block.place(gate).map_or(f64::INFINITY, |(row, column)| rows[row][column]);
            if cost.is_finite() {
                layer.each_leap(gate, self.moves, self.is_reversed, &mut |step| {
                    self.sow(Seed { spot: step.to, cost: cost + step.units(), from: Some(gate) }, bound);
                });
            }
        }
    }

    pub(super) fn has_reached(&self, block: Block) -> bool {
        self.slot(block).is_some()
    }

    /// Has a block that the search has reached visited again, after the next `reorder`. Returns whether it is one.
    pub(super) fn reopen(&mut self, block: Block) -> bool {
        self.slot(block).map(|slot| self.records[slot].key = 0.0).is_some()
    }

    /// Gives every queued block a key by another bound.
    pub(super) fn reorder(&mut self, bound: &Bound) {
        self.queue.clear();
        for slot in 0..self.records.len() {
            let Record { ref sides, key, block, has_seeds, .. } = self.records[slot];
            if key < f64::INFINITY {
                let by_sides =
                    (0..4).map(|side| sides[usize::from(side)].add(bound.along(block, side)).least());
                let seeds = if has_seeds { self.seeds(block) } else { &[] };
                let key = by_sides
                    .chain(seeds.iter().map(|seed| seed.cost + bound.at(seed.spot)))
                    .fold(f64::MAX, f64::min);
                self.records[slot].key = f64::INFINITY;
                self.enqueue(slot, key);
            }
        }
    }

    /// Forgets the labels of these blocks, and of all that they have fed. A `reorder` must follow.
    pub(super) fn forget(&mut self, layer: &Layer, blocks: impl Iterator<Item = Block>) {
        let (mut waiting, mut is_lost) = (Vec::from_iter(blocks), vec![false; self.records.len()]);
        while let Some(block) = waiting.pop() {
            if self.slot(block).is_none_or(|slot| std::mem::replace(&mut is_lost[slot], true)) {
                continue;
            }
            let fed = self
                .neighbours(block)
                .filter(|&(side, slot)| self.records[slot].fed_by >> opposite(side) & 1 != 0);
            waiting.extend(fed.map(|(_, slot)| self.records[slot].block));
            for gate in gates(layer, block, self.is_reversed) {
                layer.each_leap(gate, self.moves, self.is_reversed, &mut |step| {
                    let next = Block::of(step.to);
                    waiting
                        .extend(self.seeds(next).iter().any(|seed| seed.from == Some(gate)).then_some(next));
                });
            }
        }
        for slot in (0..is_lost.len()).filter(|&slot| is_lost[slot]) {
            let (block, mut sides, mut fed_by) = (self.records[slot].block, [UNREACHED; 4], 0);
            for (side, other) in self.neighbours(block).filter(|&(_, other)| !is_lost[other]) {
                sides[usize::from(side)] = self.records[other].sides[usize::from(opposite(side))];
                fed_by |= u8::from(sides[usize::from(side)] != UNREACHED) << side;
            }
            self.seeds.entry(block).and_modify(|seeds| seeds.retain(|seed| seed.from.is_none()));
            let key = if fed_by != 0 || !self.seeds(block).is_empty() { 0.0 } else { f64::INFINITY };
            self.records[slot] = Record { sides, key, fed_by, ..self.records[slot] };
            gates(layer, block, !self.is_reversed)
                .into_iter()
                .for_each(|gate| self.reopen_before(layer, gate));
        }
    }

    /// Reopens the blocks that leap to a cell.
    pub(super) fn reopen_before(&mut self, layer: &Layer, spot: Spot) {
        layer.each_leap(spot, self.moves, !self.is_reversed, &mut |step| _ = self.reopen(Block::of(step.to)));
    }

    /// The slots of the blocks beyond each side that have one.
    fn neighbours(&self, block: Block) -> impl Iterator<Item = (u8, usize)> {
        (0..4).filter_map(move |side| Some((side, self.slot(block.beyond(side, self.last)?)?)))
    }
}

/// The cells that a block owns, from which there may be leaps.
pub(super) fn gates(layer: &Layer, block: Block, is_reversed: bool) -> Vec<Spot> {
    let mut gates = Vec::from_iter(layer.links.in_block(block, is_reversed).map(|(from, ..)| from));
    gates.dedup();
    let last = Block::last(&layer.bits);
    let is_outer = [0, last.row].contains(&block.row) || [0, last.column].contains(&block.column);
    if is_outer && layer.periods() != [0; 2] {
        let cells = (0..49).map(|at| block.cell(at % 7, at / 7));
        gates.extend(cells.filter(|&spot| layer.bits.holds(spot) && layer.is_on_seam(spot)));
    }
    gates
}
