//! The tables as a heuristic.

use super::index::{Index, members, order_of};
use super::{Pattern, Tables};
use crate::memory::prefetch;
use crate::puzzle::automaton::Step;
use crate::puzzle::board::Shape;
use crate::puzzle::evaluate::Evaluator;
use crate::puzzle::frame::Tiles;

/// Where one pattern's tiles are, and their distance from home.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub(in crate::puzzle) struct Placement {
    occupied: u32,
    order: u16,
    distance: u16,
}

/// A tile's move, as one view of the board sees it.
#[derive(Clone, Copy, Debug, Default)]
struct Slide {
    both_cells: u32,
    from: u8,
    to: u8,
    /// The first of the cells that lie between the two, row by row, and a mask for as many.
    between: u8,
    between_mask: u8,
}

impl Slide {
    fn new(from: usize, to: usize) -> Self {
        let (between, between_mask) = (from.min(to) as u8 + 1, (1 << (from.abs_diff(to) - 1)) - 1);
        Self { both_cells: 1 << from | 1 << to, from: from as u8, to: to as u8, between, between_mask }
    }

    /// The placement afterwards, with the old distance, and the place of its bit in the table.
    #[inline(always)]
    fn apply(self, index: &Index, before: Placement) -> (Placement, usize) {
        /// The number of bits in each value of four bits. Portable builds have no instruction for it.
        const BIT_COUNTS: u64 = 0x4332_3221_3221_2110;
        let occupied = before.occupied ^ self.both_cells;
        let footprint = index.footprint(occupied);
        let passed =
            (BIT_COUNTS >> (4 * (occupied >> self.between & u32::from(self.between_mask)))) as usize % 16;
        let position = footprint.at(self.to.into());
        let position_before =
            if self.from < self.to { position.wrapping_sub(passed) } else { position + passed };
        let order = index.reordered(before.order.into(), position_before, position);
        (
            Placement { occupied, order: order as u16, ..before },
            index.bit(footprint.block(self.from.into()), order),
        )
    }
}

/// Whether the entry at `bit`, a move away from one at `distance`, is nearer home.
#[inline(always)]
fn is_nearer(bits: &[u64], bit: usize, distance: u16) -> bool {
    (bits[bit / 64] >> (bit % 64)) as u16 & 1 != (distance + 1) >> 1 & 1
}

/// A move that awaits its table entry.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::puzzle) struct Begun {
    placement: Placement,
    bit: u32,
    pattern: u32,
}

/// The sum over up to `PATTERNS` patterns. With two `VIEWS`, the greater of that for the board and for its
/// mirror image, which is equally far from the goal.
pub(in crate::puzzle) struct Lookup<'a, const PATTERNS: usize, const VIEWS: usize> {
    tables: &'a Tables,
    /// Repeats the last where there are fewer.
    patterns: [(&'a Index, &'a [u64]); PATTERNS],
    slides: [[Slide; VIEWS]; 128],
}

fn seen_in(view: usize, shape: Shape, cell: usize) -> usize {
    if view == 0 { cell } else { shape.transposed(cell) }
}

impl<'a, const PATTERNS: usize, const VIEWS: usize> Lookup<'a, PATTERNS, VIEWS> {
    pub fn new(tables: &'a Tables) -> Self {
        let shape = tables.shape;
        let mut slides = [[Slide::default(); VIEWS]; 128];
        for blank in 0..shape.cells() {
            for (towards, cell) in shape.neighbours(blank) {
                let slide = |view| Slide::new(seen_in(view, shape, cell), seen_in(view, shape, blank));
                slides[Step::new(blank, towards, cell, 0).id()] = std::array::from_fn(slide);
            }
        }
        let patterns = std::array::from_fn(|number| {
            let pattern = &tables.patterns[number.min(tables.patterns.len() - 1)];
            (&*pattern.index, &pattern.bits[..])
        });
        Self { tables, patterns, slides }
    }

    /// A table tells only which way is downhill, so the distance is counted by walking down to the goal.
    fn distance(&self, pattern: &Pattern, mut placement: Placement, mut blank: usize) -> u16 {
        let Pattern { homes, index, bits } = pattern;
        let block_of = |placement: Placement, blank| index.footprint(placement.occupied).block(blank);
        let goal = (index.footprint(*homes).block(self.tables.blank_home), 0);
        // Only the distance modulo 4 is needed on the way: its parity, and the table's bit.
        let parity =
            members(placement.occupied ^ homes).map(|cell| index.shape.distance(cell, 0)).sum::<usize>() % 2;
        let bit = index.bit(block_of(placement, blank), placement.order.into());
        let start = parity as u16 + 2 * (bits[bit / 64] >> (bit % 64) & 1) as u16;
        // No pattern is this far from home, so only a store's damaged table could use up the steps.
        const FURTHEST: u16 = 1024;
        for steps in 0..FURTHEST {
            let block = block_of(placement, blank);
            let downhill =
                index.moves_into(placement.occupied, index.blocks[block].1).find_map(|(tile, cell)| {
                    let (next, bit) = Slide::new(tile, cell).apply(index, placement);
                    is_nearer(bits, bit, start + FURTHEST - steps).then_some((next, tile))
                });
            match downhill.filter(|_| (block, placement.order) != goal) {
                Some(next) => (placement, blank) = next,
                None => return steps,
            }
        }
        FURTHEST
    }
}

impl<const PATTERNS: usize, const VIEWS: usize> Evaluator for Lookup<'_, PATTERNS, VIEWS> {
    type State = [[Placement; PATTERNS]; VIEWS];
    type Begun = Views<VIEWS>;

    fn start(&self, tiles: &Tiles, blank: usize) -> Self::State {
        let shape = self.tables.shape;
        std::array::from_fn(|view| {
            let tile_at = |cell| seen_in(view, shape, tiles[seen_in(view, shape, cell)].into()) as u8;
            std::array::from_fn(|number| {
                let Some(pattern) = self.tables.patterns.get(number) else { return Placement::default() };
                let cells = (0..shape.cells()).filter(|&cell| pattern.homes >> tile_at(cell) & 1 != 0);
                let order = order_of(&cells.clone().map(tile_at).collect::<Vec<_>>()) as u16;
                let placement = Placement { occupied: cells.map(|cell| 1 << cell).sum(), order, distance: 0 };
                Placement {
                    distance: self.distance(pattern, placement, seen_in(view, shape, blank)),
                    ..placement
                }
            })
        })
    }

    #[inline]
    fn estimate(&self, state: &Self::State) -> u16 {
        state.iter().map(|view| view.iter().map(|placement| placement.distance).sum()).fold(0, u16::max)
    }

    #[inline(always)]
    fn begin(&self, state: &Self::State, step: Step) -> Views<VIEWS> {
        let mut begun = Views::default();
        for ((begun, placements), slide) in begun.0.iter_mut().zip(state).zip(self.slides[step.id()]) {
            let holds_tile = |number: usize| usize::from(placements[number].occupied & slide.both_cells != 0);
            let pattern =
                (1..PATTERNS).map(|number| number * holds_tile(number)).sum::<usize>().min(PATTERNS - 1);
            let (index, bits) = self.patterns[pattern];
            let (placement, bit) = slide.apply(index, placements[pattern]);
            prefetch(bits, bit / 64);
            *begun = Begun { placement, bit: bit as u32, pattern: pattern as u32 };
        }
        begun
    }

    #[inline(always)]
    fn finish(&self, state: &mut Self::State, _: Step, begun: Views<VIEWS>) -> u16 {
        for (placements, Begun { mut placement, bit, pattern }) in state.iter_mut().zip(begun.0) {
            let pattern = (pattern as usize).min(PATTERNS - 1);
            let nearer = is_nearer(self.patterns[pattern].1, bit as usize, placement.distance);
            placement.distance = (placement.distance + 1).wrapping_sub(2 * u16::from(nearer));
            placements[pattern] = placement;
        }
        self.estimate(state)
    }
}

/// A begun move in each view.
#[derive(Clone, Copy, Debug)]
pub(in crate::puzzle) struct Views<const VIEWS: usize>([Begun; VIEWS]);

impl<const VIEWS: usize> Default for Views<VIEWS> {
    fn default() -> Self {
        Self([Begun::default(); VIEWS])
    }
}
