//! What a search knows of each cell.

use crate::grid::moves::{Heading, Spot};
use crate::memory::lazily_large;

/// The cost from the start, the packed parent, and a mark. A tuple, since the system provides a vector of
/// zero tuples lazily.
type Record = (f64, u32, u32);

/// A mark is a generation, this flag, and the heading that the cell was reached on.
const CLOSED: u32 = 1 << 4;
const GENERATION: u32 = 1 << 5;
/// Larger maps get records a page at a time, so that queries all over one keep reusing the same memory.
const MOST_UNPAGED: usize = 1 << 21;
const PAGE_BITS: u32 = 5;
/// A sparse search gets small pages on any map, so that a process's first queries touch little fresh memory.
const SPARSE_PAGE_BITS: u32 = 3;

#[derive(Clone, Copy)]
pub(in crate::grid) struct Node {
    pub cost: f64,
    /// Itself, for a start.
    pub parent: Spot,
    pub heading: Heading,
    pub is_closed: bool,
}

#[derive(Debug, Default)]
pub(in crate::grid) struct Nodes {
    records: Vec<Record>,
    /// A record counts only if its mark is at least this.
    generation: u32,
    area: usize,
    /// For each page of cells, its page of records. Page 0 stays blank.
    pages: Vec<u32>,
    pages_in_use: Vec<u32>,
    /// A page has 2 to this power of cells. With 0, each cell has a record of its own.
    page_bits: u32,
}

impl Nodes {
    /// A sparse search reaches few of the cells that it passes.
    pub fn reset(&mut self, area: usize, is_sparse: bool) {
        let is_large = area > MOST_UNPAGED;
        if self.area != area || self.generation > u32::MAX - 2 * GENERATION {
            let (records, page_bits) =
                if is_large { (1 << PAGE_BITS, PAGE_BITS) } else { (area, SPARSE_PAGE_BITS) };
            let (records, pages) =
                (vec![(0.0, 0, 0); records], lazily_large(vec![0; (area >> page_bits) + 1]));
            *self = Self { records, pages, area, ..Self::default() };
        }
        self.page_bits = if is_large { PAGE_BITS } else { SPARSE_PAGE_BITS * u32::from(is_sparse) };
        self.generation += GENERATION;
        self.pages_in_use.drain(..).for_each(|page| self.pages[page as usize] = 0);
    }

    pub fn is_paged(&self) -> bool {
        self.page_bits > 0
    }

    #[inline(always)]
    fn slot(&self, index: usize) -> usize {
        match self.page_bits {
            0 => index,
            bits => (self.pages[index >> bits] as usize) << bits | index & !(usize::MAX << bits),
        }
    }

    /// The bits of the cell's cost, or all ones if it is not reached. Unlike floats, the compiler will
    /// compare these without a branch.
    #[inline(always)]
    pub fn key(&self, index: usize) -> u64 {
        self.key_of(&self.records[self.slot(index)])
    }

    #[inline(always)]
    fn key_of(&self, (cost, _, mark): &Record) -> u64 {
        cost.to_bits() | u64::from(*mark < self.generation).wrapping_neg()
    }

    /// The keys of a cell and of those to its left and right.
    #[inline(always)]
    pub fn three_keys(&self, middle: usize) -> [u64; 3] {
        match self.records.get(middle - 1..middle + 2) {
            Some([a, b, c]) if self.page_bits == 0 => [self.key_of(a), self.key_of(b), self.key_of(c)],
            _ => [self.key(middle - 1), self.key(middle), self.key(middle + 1)],
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        crate::memory::prefetch(&self.records, index);
    }

    /// Of a cell that has been reached.
    #[inline(always)]
    pub fn get(&self, index: usize) -> Node {
        let (cost, parent, mark) = self.records[self.slot(index)];
        Node { cost, parent: Spot::unpacked(parent), heading: mark as u8 & 15, is_closed: mark & CLOSED != 0 }
    }

    #[inline(always)]
    pub fn is_closed(&self, index: usize) -> bool {
        self.records[self.slot(index)].2 >= self.generation | CLOSED
    }

    #[inline(always)]
    pub fn set_closed(&mut self, index: usize, is_closed: bool) {
        let slot = self.slot(index);
        self.records[slot].2 = self.records[slot].2 & !CLOSED | if is_closed { CLOSED } else { 0 };
    }

    /// Makes a cell that has been reached as if it had not, which a search passes over as it does a closed one.
    pub fn forget(&mut self, index: usize) {
        let slot = self.slot(index);
        self.records[slot].2 = CLOSED;
    }

    /// `None` if the cell has not been reached.
    #[inline]
    pub fn reached(&self, index: usize) -> Option<Node> {
        (self.key(index) != u64::MAX).then(|| self.get(index))
    }

    #[inline(always)]
    pub fn open(&mut self, index: usize, cost: f64, parent: Spot, heading: Heading) {
        if self.page_bits > 0 && self.pages[index >> self.page_bits] == 0 {
            self.take_page(index >> self.page_bits);
        }
        self.write(self.slot(index), cost, parent, heading);
    }

    /// Where there are no pages, a cell's slot is its index.
    #[inline(always)]
    pub fn write(&mut self, slot: usize, cost: f64, parent: Spot, heading: Heading) {
        self.records[slot] = (cost, parent.packed(), self.generation | u32::from(heading));
    }

    #[inline]
    fn take_page(&mut self, page: usize) {
        self.pages_in_use.push(page as u32);
        self.pages[page] = self.pages_in_use.len() as u32;
        let needed = (self.pages_in_use.len() + 1) << self.page_bits;
        if self.records.len() < needed {
            self.records.resize(needed, (0.0, 0, 0));
        }
    }

    pub fn bytes(&self) -> usize {
        (self.pages_in_use.len() << self.page_bits) * size_of::<Record>()
    }
}
