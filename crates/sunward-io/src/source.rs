//! Where bytes come from.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use quick_xml::Reader;
use quick_xml::events::Event;
use sunward::{Message, Setting, message};

use crate::dialect::{DECIMAL, DELIMITER, Dialect, Separator};
use crate::{Error, Notes, foreign};

/// The message for bytes that are not UTF-8.
pub(crate) const NOT_TEXT: NotText = NotText;

pub(crate) struct NotText;

impl From<NotText> for Message {
    fn from(_: NotText) -> Self {
        let example = Setting::new("encoding").to("windows-1252");
        message!["this is not UTF-8 text; name its encoding, as in ", example, ", or save it as UTF-8"]
    }
}

/// A named stream of bytes to read a file from. It may be gzipped.
///
/// Text is UTF-8, or UTF-16 with a byte-order mark, unless an [`encoding`](Self::encoding) is named, here or in
/// an XML declaration.
pub struct Source<'a> {
    pub(crate) name: String,
    reader: Box<dyn Read + 'a>,
    is_unzipped: bool,
    encoding: Option<&'static Encoding>,
    /// The size on disk; 0 if unknown.
    pub(crate) size: u64,
    /// Where the files that this one names are looked for.
    pub(crate) folder: PathBuf,
    notes: Notes,
    pub(crate) dialect: Dialect,
    /// For work that goes on after the last byte.
    pub(crate) cancel: Option<sunward::Cancel>,
}

impl std::fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}

impl<'a> Source<'a> {
    /// The file at `path`, or standard input if that is `-`.
    ///
    /// # Errors
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if path == Path::new("-") {
            return Ok(Self::new("standard input", io::stdin()));
        }
        let name = path.display().to_string();
        let file = File::open(path)
            .map_err(|error| Error::new(&name, None, format_args!("cannot open: {error}")))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        Ok(Self { size, folder: path.parent().unwrap_or(path).to_owned(), ..Self::new(name, file) })
    }

    /// Any reader. `name` appears in messages, and its extension is a hint at the format.
    pub fn new(name: impl Into<String>, reader: impl Read + 'a) -> Self {
        let (name, reader) = (name.into(), Box::new(reader));
        Self {
            name,
            reader,
            is_unzipped: false,
            encoding: None,
            size: 0,
            folder: PathBuf::new(),
            notes: Notes::default(),
            dialect: Dialect::default(),
            cancel: None,
        }
    }

    /// The list to which reading this source adds its notes. Take it before reading, and look at it after.
    pub fn notes(&self) -> Notes {
        self.notes.clone()
    }

    /// Reads text in the encoding with this [WHATWG label](https://encoding.spec.whatwg.org/#names-and-labels),
    /// such as `windows-1252` or `shift_jis`. A byte-order mark still comes first.
    ///
    /// # Errors
    /// If there is no such label.
    pub fn encoding(self, label: &str) -> Result<Self, Error> {
        let Some(encoding) = Encoding::for_label_no_replacement(label.as_bytes()) else {
            let advice = "try windows-1252, latin1, utf-16le, shift_jis or gbk";
            return Err(Error::new(
                &self.name,
                None,
                format_args!("there is no encoding {label:?}; {advice}"),
            ));
        };
        Ok(Self { encoding: Some(encoding), ..self })
    }

    /// Makes reading fail soon after `cancel` is cancelled.
    #[must_use]
    pub fn cancel(mut self, cancel: &sunward::Cancel) -> Self {
        self.wrap(|reader| Cancellable(reader, cancel.clone()));
        self.cancel = Some(cancel.clone());
        self
    }

    fn wrap<R: Read + 'a>(&mut self, outer: impl FnOnce(Box<dyn Read + 'a>) -> R) {
        self.reader = Box::new(outer(std::mem::replace(&mut self.reader, Box::new(io::empty()))));
    }

    /// Up to `count` of the first bytes, unzipped. They are still there to be read.
    pub(crate) fn peek(&mut self, count: usize) -> Result<Vec<u8>, Error> {
        if !std::mem::replace(&mut self.is_unzipped, true) && self.peek(2)? == [0x1f, 0x8b] {
            self.wrap(MultiGzDecoder::new);
        }
        let mut start = Vec::new();
        let read = self.reader.by_ref().take(count as u64).read_to_end(&mut start);
        read.map_err(|error| read_error(&self.name, &error))?;
        self.wrap(|rest| Cursor::new(start.clone()).chain(rest));
        Ok(start)
    }

    /// A copy of the first `count` bytes, to be read as the whole would be.
    pub(crate) fn sample(&mut self, count: usize) -> Result<Source<'static>, Error> {
        let start = Cursor::new(self.peek(count)?);
        Ok(Source {
            is_unzipped: true,
            encoding: self.encoding,
            dialect: self.dialect,
            ..Source::new(&self.name, start)
        })
    }

    /// Holds the content in memory, and returns a function that opens it afresh.
    pub(crate) fn into_rereadable(mut self) -> Result<impl Fn() -> Source<'static>, Error> {
        let mut bytes = Vec::new();
        self.reader.read_to_end(&mut bytes).map_err(|error| read_error(&self.name, &error))?;
        let (bytes, Self { name, is_unzipped, encoding, size, folder, notes, dialect, .. }) =
            (Arc::<[u8]>::from(bytes), self);
        Ok(move || Source {
            name: name.clone(),
            reader: Box::new(Cursor::new(Arc::clone(&bytes))),
            is_unzipped,
            encoding,
            size,
            folder: folder.clone(),
            notes: notes.clone(),
            dialect,
            cancel: None,
        })
    }

    /// The name, and the content unzipped.
    pub(crate) fn into_bytes(mut self) -> Result<(String, Box<dyn Read + 'a>), Error> {
        self.peek(0).map(|_| (self.name, self.reader))
    }

    /// The name, and the content as UTF-8.
    pub(crate) fn into_text(mut self) -> Result<(String, Box<dyn Read + 'a>), Error> {
        let start = self.peek(foreign::TELLING_BYTES)?;
        if let Some(refusal) = foreign::refusal(&start) {
            return Err(Error::new(&self.name, None, refusal));
        }
        // Decoding UTF-8 would replace what is invalid, where passing it through gets it reported.
        let encoding = self.encoding.or_else(|| declared_encoding(&start)).filter(|&it| it != UTF_8);
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(encoding).bom_override(true).utf8_passthru(true).strip_bom(true);
        self.into_bytes().map(|(name, bytes)| (name, Box::new(decoder.build(bytes)) as Box<dyn Read>))
    }
}

struct Cancellable<R>(R, sunward::Cancel);

impl<R: Read> Read for Cancellable<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_cancelled() { Err(io::Error::other("cancelled")) } else { self.0.read(buffer) }
    }
}

pub(crate) fn read_error(file: &str, error: &io::Error) -> Error {
    let cause = match error.kind() {
        io::ErrorKind::UnexpectedEof => {
            "the compressed data is cut off; fetch or copy the file again".to_owned()
        }
        io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
            format!("the compressed data is damaged ({error}); fetch or copy the file again")
        }
        _ => format!("cannot read: {error}"),
    };
    Error::new(file, None, cause)
}

impl Source<'_> {
    /// Splits a table's rows at this punctuation mark, or at `tab`, or at any run of `space`.
    ///
    /// ```
    /// use sunward_io::{GraphOptions, Source, read_graph};
    ///
    /// let source = Source::new("wege.txt", "von:nach:Meter\na:b:1.200,5\n".as_bytes());
    /// let source = source.delimiter(":")?.decimal(",")?.header(true);
    /// assert_eq!(read_graph(source, &GraphOptions::new())?.weight.as_deref(), Some("Meter"));
    /// # Ok::<(), sunward_io::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is none of these, or is the double quote.
    pub fn delimiter(mut self, delimiter: &str) -> Result<Self, Error> {
        self.dialect.separator = Some(match delimiter.to_ascii_lowercase().as_bytes() {
            b"tab" | b"\\t" | b"\t" => Separator::Byte(b'\t'),
            b"space" | b" " => Separator::Spaces,
            b"comma" => Separator::Byte(b','),
            b"semicolon" => Separator::Byte(b';'),
            &[byte] if byte.is_ascii_punctuation() && byte != b'"' => Separator::Byte(byte),
            _ => return Err(self.refuse(DELIMITER, delimiter, "one punctuation mark, tab or space")),
        });
        Ok(self)
    }

    /// Takes this as the decimal mark of a table's numbers: `.` or `point`, `,` or `comma`. The other mark may
    /// then separate thousands.
    ///
    /// # Errors
    /// If it is none of these.
    pub fn decimal(mut self, mark: &str) -> Result<Self, Error> {
        self.dialect.decimal = Some(match mark.to_ascii_lowercase().as_str() {
            "." | "point" => '.',
            "," | "comma" => ',',
            _ => return Err(self.refuse(DECIMAL, mark, "a point or a comma")),
        });
        Ok(self)
    }

    /// Whether a table has a row of column names, whatever they are.
    #[must_use]
    pub fn header(mut self, has_header: bool) -> Self {
        self.dialect.has_header = Some(has_header);
        self
    }

    fn refuse(&self, setting: Setting, value: &str, allowed: &str) -> Error {
        let cause: Message = message![setting, format!(" cannot be {value:?}; give {allowed}")];
        Error::new(&self.name, None, cause)
    }
}

/// The encoding that the XML declaration at the start of a file names.
fn declared_encoding(start: &[u8]) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = Reader::from_reader(start).read_event() else { return None };
    // What could be read as ASCII is not UTF-16, whatever it says.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).filter(|it| it.is_ascii_compatible())
}
