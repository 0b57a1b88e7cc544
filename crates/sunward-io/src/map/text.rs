//! The lines of a typed map, of which the first can be looked at before they are read.

use std::collections::VecDeque;

use crate::lines::Lines;
use crate::table::text;
use crate::{Error, Source};

/// How many lines a format is recognised by, and a title may take.
const FIRST_LINES: usize = 60;

/// The first lines that are not blank, whatever their bytes. The source is still there to be read.
pub(super) fn beginning(source: &mut Source<'_>) -> Result<Vec<String>, Error> {
    let lines = Lines::open(source.sample(64 << 10)?)?;
    let filled = lines.preview().filter(|line| !line.trim_ascii().is_empty());
    Ok(filled.take(FIRST_LINES).map(|line| String::from_utf8_lossy(line).into()).collect())
}

pub(super) struct Text<'a> {
    pub lines: Lines<'a>,
    /// Held here because a wide map's rows do not fit in what `Lines` can preview.
    ahead: VecDeque<(u64, String)>,
}

impl<'a> Text<'a> {
    pub fn open(source: Source<'a>) -> Result<Self, Error> {
        let (mut lines, mut ahead, mut bytes) = (Lines::open(source)?, VecDeque::new(), 0);
        while ahead.len() < FIRST_LINES && bytes < 8 << 20 && lines.advance()? {
            if !ahead.is_empty() || !text(&lines)?.trim().is_empty() {
                bytes += lines.line().len();
                ahead.push_back((lines.number(), text(&lines)?.to_owned()));
            }
        }
        if ahead.is_empty() {
            return Err(lines.file_error("the file is empty; save or copy the map again"));
        }
        Ok(Self { lines, ahead })
    }

    /// Some of the coming lines, without blank ones.
    pub fn ahead(&self) -> impl Iterator<Item = &str> + Clone {
        self.ahead.iter().map(|(_, line)| line.as_str()).filter(|line| !line.trim().is_empty())
    }

    /// The next line, and its number.
    pub fn next(&mut self) -> Result<Option<(u64, String)>, Error> {
        match self.ahead.pop_front() {
            None if self.lines.advance()? => Ok(Some((self.lines.number(), text(&self.lines)?.to_owned()))),
            line => Ok(line),
        }
    }

    pub fn error(&self, line: u64, message: impl Into<sunward::Message>) -> Error {
        self.lines.error_at(line, message)
    }
}
