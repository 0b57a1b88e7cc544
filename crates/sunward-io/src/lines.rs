//! Numbered lines, streamed through one small buffer.

use std::io::{Cursor, Read};
use std::ops::Range;

use sunward::Message;

use crate::dialect::Dialect;
use crate::source::read_error;
use crate::{Error, Notes, Source};

/// How much is read at a time, and so how much a format is recognised by.
const BLOCK: usize = 128 << 10;
/// The longest line, in bytes.
pub(crate) const LONGEST_LINE: usize = 64 << 20;

pub(crate) struct Lines<'a> {
    file: String,
    reader: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// Where the unread part of `buffer` begins.
    unread: usize,
    at_end: bool,
    line: Range<usize>,
    number: u64,
    pub notes: Notes,
    pub dialect: Dialect,
}

/// The length of the first line of `text`, and of that line with its LF, CRLF or CR.
fn first_line(text: &[u8]) -> Option<(usize, usize)> {
    let end = memchr::memchr2(b'\n', b'\r', text)?;
    Some((end, end + 1 + usize::from(text[end..].starts_with(b"\r\n"))))
}

impl<'a> Lines<'a> {
    pub fn open(source: Source<'a>) -> Result<Self, Error> {
        let (notes, dialect) = (source.notes(), source.dialect);
        let (file, reader) = source.into_text()?;
        let mut lines = Self {
            file,
            reader,
            buffer: Vec::new(),
            unread: 0,
            at_end: false,
            line: 0..0,
            number: 0,
            notes,
            dialect,
        };
        lines.refill()?;
        Ok(lines)
    }

    fn refill(&mut self) -> Result<(), Error> {
        self.buffer.drain(..self.unread);
        (self.unread, self.line) = (0, 0..0);
        if self.buffer.len() > LONGEST_LINE {
            let message = format!("a line is longer than {} MiB; is this a text file?", LONGEST_LINE >> 20);
            return Err(self.error_at(self.number + 1, message));
        }
        // Doubling keeps the repeated search for the end of a long line linear.
        let wanted = BLOCK.max(self.buffer.len());
        self.buffer.reserve(wanted);
        let read = self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.buffer);
        self.at_end = read.map_err(|error| read_error(&self.file, &error))? < wanted;
        Ok(())
    }

    /// Moves to the next line. Returns whether there is one.
    pub fn advance(&mut self) -> Result<bool, Error> {
        loop {
            let unread = self.unread();
            let (length, taken) = match first_line(unread) {
                // A CR that ends the buffer may be half of a CRLF.
                Some((length, taken)) if self.at_end || length + 1 < unread.len() => (length, taken),
                None if self.at_end && unread.is_empty() => return Ok(false),
                None if self.at_end => (unread.len(), unread.len()),
                _ => {
                    self.refill()?;
                    continue;
                }
            };
            self.line = self.unread..self.unread + length;
            self.skip(taken, 1);
            return Ok(true);
        }
    }

    /// The current line, without its ending.
    pub fn line(&self) -> &[u8] {
        &self.buffer[self.line.clone()]
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// What is buffered beyond the current line. It may end in the middle of a line.
    pub fn unread(&self) -> &[u8] {
        &self.buffer[self.unread..]
    }

    /// Passes over whole lines that the caller has read from `unread` itself.
    pub fn skip(&mut self, bytes: usize, lines: u64) {
        self.unread += bytes;
        self.number += lines;
    }

    /// The whole lines in `unread`, for recognising a format.
    pub fn preview(&self) -> impl Iterator<Item = &[u8]> + Clone {
        let mut rest = self.unread();
        std::iter::from_fn(move || {
            let last = || (self.at_end && !rest.is_empty()).then_some((rest.len(), rest.len()));
            let (length, taken) = first_line(rest).or_else(last)?;
            let line = &rest[..length];
            rest = &rest[taken..];
            Some(line)
        })
    }

    /// Makes `preview` show this many lines, unless they are very long. Call it before the first line is read.
    pub fn buffer_lines(&mut self, count: usize) -> Result<(), Error> {
        const MOST_BYTES: usize = 4 << 20;
        while !self.at_end && self.buffer.len() < MOST_BYTES && self.preview().take(count).count() < count {
            self.refill()?;
        }
        Ok(())
    }

    /// Whether `preview` reaches the end of the file.
    pub fn is_all_buffered(&self) -> bool {
        self.at_end
    }

    /// What is buffered as a file of its own, for a trial whose notes are dropped.
    pub fn copy_of_buffer(&self) -> Lines<'static> {
        Lines {
            file: self.file.clone(),
            reader: Box::new(std::io::empty()),
            buffer: self.unread().to_vec(),
            unread: 0,
            at_end: true,
            line: 0..0,
            number: self.number,
            notes: Notes::default(),
            dialect: self.dialect,
        }
    }

    pub fn file(&self) -> &str {
        &self.file
    }

    /// The file's name, and all that is unread.
    pub fn into_rest(mut self) -> (String, Box<dyn Read + 'a>) {
        (self.file, Box::new(Cursor::new(self.buffer.split_off(self.unread)).chain(self.reader)))
    }

    /// The file's extension in lower case, ignoring a last `.gz`.
    pub fn extension(&self) -> String {
        let name = self.file.to_lowercase();
        let name = name.strip_suffix(".gz").unwrap_or(&name);
        name.rsplit_once('.').map_or("", |(_, extension)| extension).to_owned()
    }

    pub fn note(&self, code: &'static str, line: u64, text: impl Into<Message>) {
        self.notes.add(code, &self.file, Some(line), text);
    }

    /// An error on the current line.
    pub fn error(&self, message: impl Into<Message>) -> Error {
        self.error_at(self.number, message)
    }

    pub fn error_at(&self, line: u64, message: impl Into<Message>) -> Error {
        Error::new(&self.file, Some(line), message)
    }

    /// An error in the file as a whole.
    pub fn file_error(&self, message: impl Into<Message>) -> Error {
        Error::new(&self.file, None, message)
    }
}

/// The length of the space that begins `text`, or 0. Text from a web page or a PDF has non-breaking and thin ones.
fn space_length(text: &[u8]) -> usize {
    match text {
        [byte, ..] if byte.is_ascii() => usize::from(byte.is_ascii_whitespace()),
        [0xc2, 0xa0, ..] => 2,
        [0xe2, 0x80, 0x80..=0x8a | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] => 3,
        _ => 0,
    }
}

/// The words of a line, split at tabs and any kind of space.
pub(crate) fn words(mut line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        while let length @ 1.. = space_length(line) {
            line = &line[length..];
        }
        let end = (0..line.len()).find(|&at| space_length(&line[at..]) > 0).unwrap_or(line.len());
        let word;
        (word, line) = line.split_at(end);
        (end > 0).then_some(word)
    })
}
