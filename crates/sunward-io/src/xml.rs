//! XML as a stream of elements, with line numbers.

use std::io::{self, BufRead, BufReader, Read};

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::lines::Lines;
use crate::source::{NOT_TEXT, read_error};
use crate::{Error, Notes};

/// The deepest that elements may nest.
const DEEPEST: usize = 256;
/// The most bytes in one tag, text or comment, with the tags that are open around it. The parser holds them all.
const LARGEST_PIECE: usize = 64 << 20;
/// The most bytes in a value that is kept, such as an id, a name or a weight.
pub(crate) const LONGEST_VALUE: usize = 64 << 10;

/// Counts the lines and bytes that the parser consumes.
struct Counted<'a> {
    bytes: BufReader<Box<dyn Read + 'a>>,
    line: u64,
    /// How many more bytes the piece that is being read may have.
    room: usize,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl BufRead for Counted<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.room == 0 { Err(io::ErrorKind::FileTooLarge.into()) } else { self.bytes.fill_buf() }
    }

    fn consume(&mut self, length: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.bytes.buffer()[..length]).count() as u64;
        self.room = self.room.saturating_sub(length);
        self.bytes.consume(length);
    }
}

pub(crate) struct Xml<'a> {
    pub file: String,
    pub notes: Notes,
    reader: Reader<Counted<'a>>,
    buffer: Vec<u8>,
    /// For each open element, the bytes in its tag and in those around it.
    open: Vec<usize>,
    /// The most bytes that are kept of the text that is being read.
    longest_text: usize,
}

pub(crate) struct Element(BytesStart<'static>);

impl Element {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }
}

impl<'a> Xml<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        let notes = lines.notes.clone();
        let (file, bytes) = lines.into_rest();
        let mut reader = Reader::from_reader(Counted { bytes: BufReader::new(bytes), line: 1, room: 0 });
        reader.config_mut().expand_empty_elements = true;
        Self { file, notes, reader, buffer: Vec::new(), open: Vec::new(), longest_text: LONGEST_VALUE }
    }

    pub fn line(&self) -> u64 {
        self.reader.get_ref().line
    }

    pub fn error(&self, message: impl Into<sunward::Message>) -> Error {
        Error::new(&self.file, Some(self.line()), message)
    }

    pub fn too_long(&self, what: &str) -> Error {
        self.error(format_args!(
            "this {what} is longer than the limit of {} KiB; shorten it",
            LONGEST_VALUE >> 10
        ))
    }

    fn malformed(&self, error: impl Into<quick_xml::Error>) -> Error {
        match error.into() {
            quick_xml::Error::Io(error) if error.kind() == io::ErrorKind::FileTooLarge => self.error(format_args!(
                "a tag, text or comment is longer than the limit of {} MiB; remove it, or close it if it was left open",
                LARGEST_PIECE >> 20
            )),
            quick_xml::Error::Io(error) if error.kind() != io::ErrorKind::InvalidData => {
                read_error(&self.file, &error)
            }
            quick_xml::Error::Encoding(_) => self.error(NOT_TEXT),
            error => {
                self.error(format_args!("the XML is malformed ({error}); is it cut off? Export it again"))
            }
        }
    }

    pub fn attribute(&self, element: &Element, name: &str) -> Result<Option<String>, Error> {
        let Some(attribute) = element.0.try_get_attribute(name).map_err(|error| self.malformed(error))?
        else {
            return Ok(None);
        };
        if attribute.value.len() > LONGEST_VALUE {
            return Err(self.too_long(name));
        }
        Ok(Some(
            attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|error| self.malformed(error))?
                .into_owned(),
        ))
    }

    /// Calls `each` with every attribute's name and value, in one pass.
    #[cfg(feature = "osm")]
    pub fn each_attribute(&self, element: &Element, mut each: impl FnMut(&str, &str)) -> Result<(), Error> {
        for attribute in element.0.attributes().with_checks(false) {
            let attribute = attribute.map_err(|error| self.malformed(error))?;
            if attribute.value.len() > LONGEST_VALUE {
                return Err(self.too_long("attribute"));
            }
            let value =
                attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| self.malformed(error))?;
            each(attribute.key.into_inner(), &value);
        }
        Ok(())
    }

    pub fn required(&self, element: &Element, name: &str) -> Result<String, Error> {
        self.attribute(element, name)?
            .ok_or_else(|| self.error(format_args!("this <{}> has no {name}; give it one", element.name())))
    }

    /// The next child of the element that is open, or `None` at its end. Text on the way is added to `text`.
    fn next(&mut self, mut text: Option<&mut String>) -> Result<Option<Element>, Error> {
        loop {
            let mut buffer = std::mem::take(&mut self.buffer);
            buffer.clear();
            let held = self.open.last().copied().unwrap_or(0);
            self.reader.get_mut().room = LARGEST_PIECE.saturating_sub(held);
            match (
                self.reader.read_event_into(&mut buffer).map_err(|error| self.malformed(error))?,
                &mut text,
            ) {
                (Event::Start(_), _) if self.open.len() == DEEPEST => {
                    return Err(
                        self.error(format_args!("elements nest more than the limit of {DEEPEST} deep"))
                    );
                }
                (Event::Start(start), _) => {
                    self.open.push(held + start.len());
                    return Ok(Some(Element(start.into_owned())));
                }
                (Event::Eof, _) if !self.open.is_empty() => {
                    return Err(self.error("the file is cut off; copy or export it again"));
                }
                (Event::End(_) | Event::Eof, _) => {
                    self.open.pop();
                    return Ok(None);
                }
                (Event::Text(part), Some(text)) => append(text, &part.xml10_content(), self.longest_text),
                (Event::CData(part), Some(text)) => append(text, &part.xml10_content(), self.longest_text),
                (Event::GeneralRef(name), Some(text)) => match name
                    .resolve_char_ref()
                    .map_err(|error| self.malformed(error))?
                {
                    Some(character) => append(text, character.encode_utf8(&mut [0; 4]), self.longest_text),
                    None => append(
                        text,
                        resolve_predefined_entity(&name.xml10_content()).unwrap_or("&?;"),
                        self.longest_text,
                    ),
                },
                _ => {}
            }
            self.buffer = buffer;
        }
    }

    /// The caller must read each child to its end, or [`skip`](Self::skip) it.
    pub fn child(&mut self) -> Result<Option<Element>, Error> {
        self.next(None)
    }

    /// Reads to the end of the element that is open.
    pub fn skip(&mut self) -> Result<(), Error> {
        while self.child()?.is_some() {
            self.skip()?;
        }
        Ok(())
    }

    /// Reads to the end of the element that is open, and returns its own text. Text past [`LONGEST_VALUE`] is cut
    /// short, and ends in an ellipsis so that it cannot pass for a number.
    pub fn text(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        while self.next(Some(&mut text))?.is_some() {
            self.skip()?;
        }
        Ok(text.trim().to_owned())
    }

    /// [`text`](Self::text), for a value that may be as long as any piece.
    pub fn long_text(&mut self) -> Result<String, Error> {
        self.longest_text = LARGEST_PIECE;
        let text = self.text();
        self.longest_text = LONGEST_VALUE;
        text
    }
}

fn append(text: &mut String, part: &str, longest: usize) {
    if text.len() > longest {
        return;
    }
    let part = if text.is_empty() { part.trim_start() } else { part };
    let (kept, rest) = part.split_at(part.floor_char_boundary(longest - text.len()));
    text.push_str(kept);
    if !rest.trim_start().is_empty() {
        text.push_str("……");
    }
}
