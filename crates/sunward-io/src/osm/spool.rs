//! Nodes, set aside until the ways have shown which are needed. All but the first go to a temporary file, so that memory
//! follows the roads and any stream can be read.

use std::io::{self, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::tags::Access;

const MOST_IN_MEMORY: usize = 16 << 20;
const ACCESSES: [Access; 4] = [Access::Closed, Access::Destination, Access::Open, Access::Open];

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// In units of 1e-7 degrees, the longitude first.
    pub position: [i32; 2],
    pub passage: Access,
    pub is_signal: bool,
}

/// Each node as its flags and three differences from the one before, in about 7 bytes.
#[derive(Default)]
pub(super) struct NodeBlock {
    bytes: Vec<u8>,
    last: [i64; 3],
}

impl NodeBlock {
    #[inline]
    pub fn push(&mut self, id: i64, Node { position: [x, y], passage, is_signal }: Node) {
        self.bytes.push(passage as u8 | u8::from(is_signal) << 2);
        for (value, last) in [id, x.into(), y.into()].into_iter().zip(&mut self.last) {
            let difference = value.wrapping_sub(std::mem::replace(last, value));
            let mut zigzag = (difference << 1 ^ difference >> 63) as u64;
            while zigzag >= 0x80 {
                self.bytes.push(zigzag as u8 | 0x80);
                zigzag >>= 7;
            }
            self.bytes.push(zigzag as u8);
        }
    }

    pub fn is_large(&self) -> bool {
        self.bytes.len() > 1 << 20
    }
}

pub(super) struct Spool {
    file: SpooledTempFile,
    lengths: Vec<usize>,
}

impl Spool {
    pub fn new() -> Self {
        Self { file: SpooledTempFile::new(MOST_IN_MEMORY), lengths: Vec::new() }
    }

    /// Leaves the block empty.
    pub fn take(&mut self, block: &mut NodeBlock) -> io::Result<()> {
        self.lengths.push(block.bytes.len());
        self.file.write_all(&std::mem::take(block).bytes)
    }

    /// Calls `each` for every node, in the file's order.
    pub fn replay(mut self, mut each: impl FnMut(i64, Node)) -> io::Result<()> {
        let mut block = Vec::new();
        self.file.rewind()?;
        for length in self.lengths {
            block.resize(length, 0);
            self.file.read_exact(&mut block)?;
            let (mut bytes, mut values) = (block.iter(), [0i64; 3]);
            while let Some(&flags) = bytes.next() {
                for value in &mut values {
                    let mut zigzag = 0;
                    for (shift, &byte) in (0..64).step_by(7).zip(&mut bytes) {
                        zigzag |= u64::from(byte & 0x7f) << shift;
                        if byte < 0x80 {
                            break;
                        }
                    }
                    *value = value.wrapping_add((zigzag >> 1) as i64 ^ -((zigzag & 1) as i64));
                }
                let (position, passage) =
                    ([values[1] as i32, values[2] as i32], ACCESSES[usize::from(flags & 3)]);
                each(values[0], Node { position, passage, is_signal: flags & 4 != 0 });
            }
        }
        Ok(())
    }
}
