//! Prepared files: a header, and arrays of fixed-size records, with checksums between them.
//!
//! The layout is in the manual's "Formats" page. Once released, a version's meaning never changes.

pub(crate) mod graph;
pub(crate) mod grid;
mod roads;
mod rules;
mod sections;

use std::io::{self, Read, Write};

use crc32fast::Hasher;
use sunward::memory::large_vec;

use crate::source::read_error;
use crate::{Error, Source};

/// The high bit, line ends and ^Z show at once if the file was copied as text.
const MAGIC: [u8; 8] = *b"\x89SUNW\r\n\x1a";
/// Version 2 is version 1 and then sections. A file with none is written as version 1, which older releases open.
const VERSION: u32 = 2;
/// Small enough to stay in the cache between reading, checking and decoding.
const CHUNK: usize = 64 << 10;

/// What a prepared file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Graph = 1,
    Grid = 2,
}

/// Whether the file is a prepared one, even if it is cut off or damaged within its first bytes.
pub(crate) fn recognises(source: &mut Source<'_>) -> Result<bool, Error> {
    let start = source.peek(MAGIC.len())?;
    let agreeing = start.iter().zip(MAGIC).filter(|&(&byte, magic)| byte == magic).count();
    Ok(agreeing >= 5 || (agreeing == start.len() && agreeing > 0))
}

/// Whether a prepared file claims to be of this kind.
pub(crate) fn claims(source: &mut Source<'_>, kind: Kind) -> Result<bool, Error> {
    Ok(source.peek(16)?.get(12..) == Some(&(kind as u32).to_le_bytes()))
}

pub(crate) struct Writer<'a> {
    out: &'a mut dyn Write,
    sum: Hasher,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut dyn Write, kind: Kind, has_sections: bool) -> io::Result<Self> {
        let version = if has_sections { VERSION } else { 1 };
        let mut writer = Self { out, sum: Hasher::new() };
        writer.put(&[&MAGIC[..], &version.to_le_bytes(), &(kind as u32).to_le_bytes()].concat())?;
        writer.checkpoint().map(|()| writer)
    }

    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.sum.update(bytes);
        self.out.write_all(bytes)
    }

    fn checkpoint(&mut self) -> io::Result<()> {
        self.out.write_all(&self.sum.clone().finalize().to_le_bytes())
    }

    pub fn array<const N: usize>(
        &mut self,
        records: impl ExactSizeIterator<Item = [u8; N]>,
    ) -> io::Result<()> {
        self.put(&[&(records.len() as u64).to_le_bytes()[..], &(N as u32).to_le_bytes()].concat())?;
        self.checkpoint()?;
        let (mut records, mut chunk) = (records.peekable(), Vec::new());
        while records.peek().is_some() {
            chunk.clear();
            chunk.extend(records.by_ref().take(CHUNK / N));
            self.put(chunk.as_flattened())?;
        }
        self.checkpoint()
    }

    pub fn words(&mut self, words: &[u32]) -> io::Result<()> {
        self.array(words.iter().map(|word| word.to_le_bytes()))
    }

    pub fn text(&mut self, text: &str) -> io::Result<()> {
        self.array(text.bytes().map(|byte| [byte]))
    }
}

pub(crate) struct Reader<'a> {
    name: String,
    bytes: Box<dyn Read + 'a>,
    /// The size on disk, which bounds what is allocated ahead of reading.
    size: u64,
    sum: Hasher,
    chunk: Vec<u8>,
    has_sections: bool,
}

/// The head of an array that is about to be read.
#[derive(Clone, Copy)]
pub(crate) struct Head {
    count: u64,
    pub record_size: u32,
}

/// The little-endian number at an offset in a record.
#[inline]
pub(crate) fn word(record: &[u8], offset: usize) -> u32 {
    record[offset..].first_chunk().copied().map_or(0, u32::from_le_bytes)
}

#[inline]
pub(crate) fn long_word(record: &[u8], offset: usize) -> u64 {
    u64::from(word(record, offset)) | u64::from(word(record, offset + 4)) << 32
}

impl<'a> Reader<'a> {
    pub fn open(source: Source<'a>, kind: Kind) -> Result<Self, Error> {
        let size = source.size;
        let (name, bytes) = source.into_bytes()?;
        let mut reader =
            Self { name, bytes, size, sum: Hasher::new(), chunk: vec![0; CHUNK], has_sections: false };
        let header = reader.take(16)?;
        let (version, found) = (word(header, 8), word(header, 12));
        reader.checkpoint()?;
        reader.has_sections = version >= 2;
        match version {
            1..=VERSION if found == kind as u32 => Ok(reader),
            1..=VERSION if found == Kind::Grid as u32 => {
                Err(reader.error("this prepared file holds a grid map, not a graph; use `sunward grid`"))
            }
            1..=VERSION if found == Kind::Graph as u32 => {
                let cause = "this prepared file holds a graph, not a grid map; use `sunward route`, or if it was made \
                             from a map, prepare that again with ";
                Err(Error::new(&reader.name, None, sunward::message![cause, sunward::Setting::new("format")]))
            }
            1..=VERSION => Err(reader.error("this prepared file is of a kind from a newer Sunward; upgrade Sunward")),
            _ => Err(reader.error(&format!(
                "this file has format version {version}, from a newer Sunward than this one, which reads up to \
                 {VERSION}; upgrade Sunward, or prepare the file again"
            ))),
        }
    }

    pub fn error(&self, message: &str) -> Error {
        Error::new(&self.name, None, message)
    }

    pub fn damaged(&self, sign: &str) -> Error {
        self.error(&format!("the prepared file is damaged ({sign}); copy or prepare it again"))
    }

    fn fill(&mut self, length: usize) -> Result<(), Error> {
        self.bytes.read_exact(&mut self.chunk[..length]).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => {
                self.error("the prepared file is cut off; copy or prepare it again")
            }
            _ => read_error(&self.name, &error),
        })
    }

    fn take(&mut self, length: usize) -> Result<&[u8], Error> {
        self.fill(length)?;
        self.sum.update(&self.chunk[..length]);
        Ok(&self.chunk[..length])
    }

    fn checkpoint(&mut self) -> Result<(), Error> {
        self.fill(4)?;
        if word(&self.chunk, 0) == self.sum.clone().finalize() {
            Ok(())
        } else {
            Err(self.damaged("a checksum is wrong"))
        }
    }

    pub fn head(&mut self) -> Result<Head, Error> {
        let bytes = self.take(12)?;
        let head = Head { count: long_word(bytes, 0), record_size: word(bytes, 8) };
        self.checkpoint().map(|()| head)
    }

    pub fn records<const N: usize, T>(
        &mut self,
        head: Head,
        decode: impl Fn(&[u8; N]) -> T,
    ) -> Result<Vec<T>, Error> {
        if head.record_size as usize != N {
            return Err(self.damaged("an array has records of the wrong size"));
        }
        let mut items = large_vec(head.count.min(self.size / N as u64).min(1 << 28) as usize);
        while let left @ 1.. = head.count - items.len() as u64 {
            items.extend(
                self.take(left.min((CHUNK / N) as u64) as usize * N)?.as_chunks().0.iter().map(&decode),
            );
        }
        self.checkpoint().map(|()| items)
    }

    pub fn array<const N: usize, T>(&mut self, decode: impl Fn(&[u8; N]) -> T) -> Result<Vec<T>, Error> {
        let head = self.head()?;
        self.records(head, decode)
    }

    pub fn skip_array(&mut self) -> Result<(), Error> {
        let Head { count, record_size } = self.head()?;
        let mut left = count.saturating_mul(record_size.into());
        while left > 0 {
            left -= self.take(left.min(CHUNK as u64) as usize)?.len() as u64;
        }
        self.checkpoint()
    }

    pub fn words(&mut self) -> Result<Vec<u32>, Error> {
        self.array(|&record| u32::from_le_bytes(record))
    }

    pub fn text(&mut self) -> Result<String, Error> {
        String::from_utf8(self.array(|&[byte]| byte)?).map_err(|_| self.damaged("its text is not UTF-8"))
    }

    pub fn end(&mut self) -> Result<(), Error> {
        match self.bytes.read(&mut self.chunk).map_err(|error| read_error(&self.name, &error))? {
            0 => Ok(()),
            _ => Err(self.damaged("it goes on past its end")),
        }
    }
}
