//! Numbering the arrangements of some tiles.
//!
//! An arrangement is a *footprint* (the set of cells that the tiles occupy), the *region* of free cells
//! that holds the blank, and the *order* of the tiles when read row by row. A footprint and a region make a
//! *block* of the table, with a bit for each order. A sideways move keeps the order, and an upward or
//! downward one carries a tile past a few others, so a move is a few small look-ups.

use crate::puzzle::board::Shape;

/// What is known of a footprint: four bits for each cell, then its first block in the last three bytes.
#[derive(Clone, Copy, Debug)]
#[repr(align(16))]
pub(super) struct Footprint([u8; 16]);

impl Footprint {
    /// For an occupied cell, how many tiles come before it. For a free one, its region.
    #[inline]
    pub fn at(&self, cell: usize) -> usize {
        usize::from(self.0[cell / 2 % 16] >> (cell % 2 * 4) & 15)
    }

    /// The block with the blank in this free cell.
    #[inline]
    pub fn block(&self, blank: usize) -> usize {
        let [.., a, b, c, d] = self.0;
        (u32::from_le_bytes([a, b, c, d]) >> 8) as usize + self.at(blank)
    }
}

/// A footprint's rank is looked up in two parts, split at this bit.
const SPLIT: u32 = 12;

#[derive(Debug)]
pub(super) struct Index {
    pub shape: Shape,
    pub tiles: usize,
    pub orders: usize,
    pub words_per_block: usize,
    /// Each block's footprint and region, as sets of cells.
    pub blocks: Vec<(u32, u32)>,
    low_ranks: Box<[u16; 1 << SPLIT]>,
    high_ranks: Box<[u32; 1 << (25 - SPLIT)]>,
    footprints: Vec<Footprint>,
    /// The orders after a tile moves from one position to another, for each such pair and each order before.
    reorderings: Vec<u16>,
}

/// The cells in a set.
pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// The rank of a sequence of distinct numbers among its rearrangements, in dictionary order.
pub(super) fn order_of(sequence: &[u8]) -> usize {
    let smaller_after =
        |position: usize| sequence[position..].iter().filter(|&&later| later < sequence[position]).count();
    (0..sequence.len()).fold(0, |rank, position| rank * (sequence.len() - position) + smaller_after(position))
}

impl Index {
    pub fn new(shape: Shape, tiles: usize) -> Self {
        let orders: usize = (1..=tiles).product();
        let mut index = Self {
            shape,
            tiles,
            orders,
            words_per_block: orders.div_ceil(64),
            blocks: Vec::new(),
            low_ranks: Box::new([0; 1 << SPLIT]),
            high_ranks: Box::new([0; 1 << (25 - SPLIT)]),
            footprints: Vec::new(),
            reorderings: reorderings(tiles, orders, shape.width),
        };
        let mut so_far = [0; SPLIT as usize + 1];
        for (low, rank) in index.low_ranks.iter_mut().enumerate() {
            *rank = so_far[low.count_ones() as usize];
            so_far[low.count_ones() as usize] += 1;
        }
        let mut occupied: u32 = (1 << tiles) - 1;
        while occupied < 1 << shape.cells() {
            let low_rank = u32::from(index.low_ranks[occupied as usize % (1 << SPLIT)]);
            index.high_ranks[(occupied >> SPLIT) as usize] = index.footprints.len() as u32 - low_rank;
            index.add_footprint(occupied);
            // The next number with as many bits set.
            let carried = occupied + (occupied & occupied.wrapping_neg());
            occupied = carried | (occupied ^ carried) >> (occupied.trailing_zeros() + 2);
        }
        index
    }

    fn add_footprint(&mut self, occupied: u32) {
        let (width, all) = (self.shape.width, (1u32 << self.shape.cells()) - 1);
        let first_column = all / ((1 << width) - 1);
        let first_block = self.blocks.len();
        let mut packed = (first_block as u128) << 104;
        members(occupied).zip(0u128..).for_each(|(cell, position)| packed |= position << (4 * cell));
        let mut free = all & !occupied;
        while free != 0 {
            let (mut region, mut before) = (free & free.wrapping_neg(), 0);
            while region != before {
                before = region;
                region |= (region << width
                    | region >> width
                    | region << 1 & !first_column
                    | (region & !first_column) >> 1)
                    & free;
            }
            let number = (self.blocks.len() - first_block) as u128;
            members(region).filter(|_| number > 0).for_each(|cell| packed |= number << (4 * cell));
            self.blocks.push((occupied, region));
            free &= !region;
        }
        self.footprints.push(Footprint(packed.to_le_bytes()));
    }

    /// The size of a table.
    pub fn words(&self) -> usize {
        self.blocks.len() * self.words_per_block
    }

    #[inline]
    pub fn footprint(&self, occupied: u32) -> &Footprint {
        let high = self.high_ranks[(occupied >> SPLIT) as usize % self.high_ranks.len()];
        &self.footprints[high as usize + usize::from(self.low_ranks[occupied as usize % (1 << SPLIT)])]
    }

    /// Each order's successor when the tile at position `from` moves to position `to`.
    #[inline]
    pub fn reordering(&self, from: usize, to: usize) -> &[u16] {
        &self.reorderings[(from * self.tiles + to) * self.orders..][..self.orders]
    }

    #[inline]
    pub fn reordered(&self, order: usize, from: usize, to: usize) -> usize {
        self.reorderings[(from * self.tiles + to) * self.orders + order].into()
    }

    /// The place in a table of a block's bit for an order.
    #[inline]
    pub fn bit(&self, block: usize, order: usize) -> usize {
        block * self.words_per_block * 64 + order
    }

    /// Each tile beside a region, and a cell of the region that it can move to.
    pub fn moves_into(&self, occupied: u32, region: u32) -> impl Iterator<Item = (usize, usize)> {
        let beside = move |tile: usize| self.shape.neighbours(tile).map(move |(_, cell)| (tile, cell));
        members(occupied).flat_map(beside).filter(move |&(_, cell)| region >> cell & 1 != 0)
    }
}

/// A tile passes fewer than `width` others in a move, so only those pairs are filled in.
fn reorderings(tiles: usize, orders: usize, width: usize) -> Vec<u16> {
    let sequence_of = |mut order: usize| {
        let (mut sequence, mut weight): ([u8; 8], _) = (std::array::from_fn(|tile| tile as u8), orders);
        for position in 0..tiles {
            weight /= tiles - position;
            sequence[position..=position + order / weight].rotate_right(1);
            order %= weight;
        }
        sequence
    };
    let sequences: Vec<[u8; 8]> = (0..orders).map(sequence_of).collect();
    let swapped = |position: usize| -> Vec<u16> {
        let swap = |mut sequence: [u8; 8]| {
            sequence.swap(position, position + 1);
            order_of(&sequence[..tiles]) as u16
        };
        sequences.iter().copied().map(swap).collect()
    };
    let swaps: Vec<Vec<u16>> = (0..tiles - 1).map(swapped).collect();

    let mut table = vec![0; tiles * tiles * orders];
    for (pair, row) in table.chunks_mut(orders).enumerate() {
        let (from, to) = (pair / tiles, pair % tiles);
        if from.abs_diff(to) < width {
            row.iter_mut().zip(0..=u16::MAX).for_each(|(slot, order)| *slot = order);
            for position in (from..to).chain((to..from).rev()) {
                row.iter_mut().for_each(|order| *order = swaps[position][usize::from(*order)]);
            }
        }
    }
    table
}
