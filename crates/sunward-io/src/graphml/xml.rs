//! XML as a stream of elements, with line numbers.

use std::io::{self, BufRead, BufReader, Read};

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::Error;
use crate::lines::Lines;
use crate::source::{NOT_TEXT, read_error};

/// The deepest that elements may nest.
const DEEPEST: usize = 256;

/// Counts the lines that the parser consumes.
struct Counted<'a> {
    bytes: BufReader<Box<dyn Read + 'a>>,
    line: u64,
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
        self.bytes.fill_buf()
    }

    fn consume(&mut self, length: usize) {
        self.line += memchr::memchr_iter(b'\n', &self.bytes.buffer()[..length]).count() as u64;
        self.bytes.consume(length);
    }
}

pub(super) struct Xml<'a> {
    pub file: String,
    reader: Reader<Counted<'a>>,
    buffer: Vec<u8>,
    depth: usize,
}

pub(super) struct Element(BytesStart<'static>);

impl Element {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }
}

impl<'a> Xml<'a> {
    pub fn new(lines: Lines<'a>) -> Self {
        let (file, bytes) = lines.into_rest();
        let mut reader = Reader::from_reader(Counted { bytes: BufReader::new(bytes), line: 1 });
        reader.config_mut().expand_empty_elements = true;
        Self { file, reader, buffer: Vec::new(), depth: 0 }
    }

    pub fn line(&self) -> u64 {
        self.reader.get_ref().line
    }

    pub fn error(&self, message: impl Into<sunward::Message>) -> Error {
        Error::new(&self.file, Some(self.line()), message)
    }

    fn malformed(&self, error: impl Into<quick_xml::Error>) -> Error {
        match error.into() {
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
        Ok(Some(
            attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|error| self.malformed(error))?
                .into_owned(),
        ))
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
            match (
                self.reader.read_event_into(&mut buffer).map_err(|error| self.malformed(error))?,
                &mut text,
            ) {
                (Event::Start(_), _) if self.depth == DEEPEST => {
                    return Err(
                        self.error(format_args!("elements nest more than the limit of {DEEPEST} deep"))
                    );
                }
                (Event::Start(start), _) => {
                    self.depth += 1;
                    return Ok(Some(Element(start.into_owned())));
                }
                (Event::Eof, _) if self.depth > 0 => {
                    return Err(self.error("the file is cut off; copy or export it again"));
                }
                (Event::End(_) | Event::Eof, _) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                (Event::Text(part), Some(text)) => text.push_str(&part.xml10_content()),
                (Event::CData(part), Some(text)) => text.push_str(&part.xml10_content()),
                (Event::GeneralRef(name), Some(text)) => match name
                    .resolve_char_ref()
                    .map_err(|error| self.malformed(error))?
                {
                    Some(character) => text.push(character),
                    None => text.push_str(resolve_predefined_entity(&name.xml10_content()).unwrap_or("&?;")),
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

    /// Reads to the end of the element that is open, and returns its own text.
    pub fn text(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        while self.next(Some(&mut text))?.is_some() {
            self.skip()?;
        }
        Ok(text.trim().to_owned())
    }
}
