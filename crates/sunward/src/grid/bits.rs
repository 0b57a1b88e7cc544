//! Which cells are open, a bit each, laid out once for each straight heading so that every scan runs forwards.

use super::Cell;
use super::moves::{Heading, Spot};
use crate::memory::filled;

/// How many bits of a window are real.
pub(super) const WINDOW: usize = 56;
pub(super) const WINDOW_MASK: u64 = (1 << WINDOW) - 1;

/// A bit for each cell, in four planes: read eastwards, southwards, westwards and northwards.
#[derive(Clone)]
pub(super) struct Planes(Vec<u8>);

impl Planes {
    /// With no bit set. The system provides its memory only where it is written.
    pub fn blank(bits: &Bits) -> Self {
        Self(vec![0; bits.open.0.len()])
    }

    /// The bits from `position` on, lowest first.
    #[inline(always)]
    pub fn window(&self, position: usize) -> u64 {
        let bytes = self.0[position / 8..position / 8 + 8].first_chunk().copied();
        bytes.map_or(0, u64::from_le_bytes) >> (position % 8)
    }

    #[inline(always)]
    pub fn get(&self, position: usize) -> bool {
        self.0[position / 8] >> (position % 8) & 1 != 0
    }

    pub fn set(&mut self, position: usize, value: bool) {
        let byte = &mut self.0[position / 8];
        *byte = *byte & !(1 << (position % 8)) | u8::from(value) << (position % 8);
    }
}

/// The map inside a border of walls, which ends every scan.
#[derive(Clone)]
pub(super) struct Bits {
    pub width: u32,
    pub height: u32,
    /// The length of a row and of a column, with the border, in whole bytes' worth of bits.
    pub strides: [usize; 2],
    pub open: Planes,
    /// Where a wall on either side has just ended, so that a path may need to turn.
    pub turns: Planes,
}

/// Runs inlined work with BMI2 where the processor has it. Every window is a shift by a count in a register, which
/// without it takes Intel's processors three operations.
#[inline(always)]
#[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
pub(super) fn with_quick_shifts<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2") {
        #[target_feature(enable = "bmi1,bmi2")]
        fn with_bmi<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has these instructions.
        return unsafe { with_bmi(work) };
    }
    work()
}

/// Swaps the rows and columns of 8 by 8 bits.
#[inline(always)]
pub(super) fn transposed(mut block: u64) -> u64 {
    for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)] {
        let swapped = (block ^ block >> shift) & mask;
        block ^= swapped | swapped << shift;
    }
    block
}

impl Bits {
    pub fn strides_for(width: u32, height: u32) -> [usize; 2] {
        [width, height].map(|side| (side as usize + 2).next_multiple_of(8))
    }

    /// From the first plane.
    pub fn new(width: u32, height: u32, mut open: Vec<u8>) -> Self {
        let strides = Self::strides_for(width, height);
        let ([across, down], plane) = (strides.map(|stride| stride / 8), open.len());
        let first_plane = std::mem::replace(&mut open, filled(0, 4 * plane + 16));
        open[..plane].copy_from_slice(&first_plane);
        drop(first_plane);
        let (rows, rest) = open.split_at_mut(plane);
        let (columns, mirrored) = rest.split_at_mut(plane);
        for (y, x) in (0..down).flat_map(|y| (0..across).map(move |x| (y, x))) {
            let block = u64::from_le_bytes(std::array::from_fn(|row| rows[(8 * y + row) * across + x]));
            for (column, byte) in transposed(block).to_le_bytes().into_iter().enumerate() {
                columns[(8 * x + column) * down + y] = byte;
            }
        }
        let backwards = rows.iter().rev().chain(columns.iter().rev());
        mirrored.iter_mut().zip(backwards).for_each(|(mirror, byte)| *mirror = byte.reverse_bits());
        let mut bits = Self { width, height, strides, open: Planes(open), turns: Planes(Vec::new()) };
        bits.turns = bits.derive(Self::turns_at);
        bits
    }

    fn turns_at(&self, position: usize, stride: usize) -> u64 {
        let ended = |side: usize| self.open.window(side) & !self.open.window(side - 1);
        ended(position - stride) | ended(position + stride)
    }

    /// Planes made of `window(self, position, stride)`, which may look one cell away in any direction.
    pub fn derive(&self, window: impl Fn(&Self, usize, usize) -> u64) -> Planes {
        let mut bytes = filled(0, self.open.0.len());
        for heading in 0..4 {
            let (first, stride) = (heading * self.area(), self.strides[heading % 2]);
            // The first cell of all is on the border, and has nothing before it to look at.
            let first_bit = window(self, first + stride + 1, stride) << 1;
            let inner = &mut bytes[(first + stride) / 8..(first + self.area() - stride) / 8];
            inner[0] = first_bit as u8;
            for (index, chunk) in inner[1..].chunks_mut(WINDOW / 8).enumerate() {
                let bits = window(self, first + stride + 8 + index * WINDOW, stride);
                chunk.copy_from_slice(&bits.to_le_bytes()[..chunk.len()]);
            }
        }
        Planes(bytes)
    }

    /// The number of bits in a plane.
    #[inline(always)]
    pub fn area(&self) -> usize {
        self.strides[0] * self.strides[1]
    }

    #[inline]
    pub fn contains(&self, (x, y): Cell) -> bool {
        x < self.width && y < self.height
    }

    /// Whether a cell is on the map, and not on its border or beyond.
    #[inline]
    pub fn holds(&self, spot: Spot) -> bool {
        (1..=self.width as i32).contains(&spot.x) && (1..=self.height as i32).contains(&spot.y)
    }

    /// The position in the first plane, which also indexes arrays of cells.
    #[inline(always)]
    pub fn index(&self, spot: Spot) -> usize {
        spot.y as usize * self.strides[0] + spot.x as usize
    }

    /// Where a cell is in the plane of a straight heading. The next cell that way is the next bit.
    #[inline(always)]
    pub fn position(&self, spot: Spot, heading: Heading) -> usize {
        let by_columns = spot.x as usize * self.strides[1] + spot.y as usize;
        let forwards = if heading.is_multiple_of(2) { self.index(spot) } else { by_columns };
        usize::from(heading) * self.area() + if heading < 2 { forwards } else { self.area() - 1 - forwards }
    }

    /// What a step towards `side` adds to a position in the plane of `heading`.
    #[inline(always)]
    pub fn sideways(&self, heading: Heading, side: Heading) -> isize {
        let stride = self.strides[usize::from(heading % 2)] as isize;
        if (heading < 2) == (side < 2) { stride } else { -stride }
    }

    #[inline(always)]
    pub fn is_open(&self, spot: Spot) -> bool {
        self.open.get(self.index(spot))
    }

    /// The 3 by 3 cells around one, row by row from the lowest bit.
    #[inline(always)]
    pub fn around(&self, spot: Spot) -> usize {
        let (left, stride) = (self.index(spot) - 1, self.strides[0]);
        let row = |position| self.open.window(position) as usize & 7;
        row(left - stride) | row(left) << 3 | row(left + stride) << 6
    }

    pub fn set(&mut self, spot: Spot, is_open: bool) {
        for heading in 0..4 {
            let (position, stride) = (self.position(spot, heading), self.strides[usize::from(heading % 2)]);
            self.open.set(position, is_open);
            let first = usize::from(heading) * self.area();
            for side in [position - stride, position + stride] {
                if (first + stride..first + self.area() - stride).contains(&side) {
                    let turns = self.turns_at(side, stride);
                    self.turns.set(side, turns & 1 != 0);
                    self.turns.set(side + 1, turns & 2 != 0);
                }
            }
        }
    }
}
