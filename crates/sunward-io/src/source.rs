//! Where bytes come from.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::Error;

/// A named stream of bytes to read a file from. It may be gzipped.
///
/// Text is UTF-8, or UTF-16 with a byte-order mark.
pub struct Source<'a> {
    name: String,
    reader: Box<dyn Read + 'a>,
    /// The size on disk; 0 if unknown.
    pub(crate) size: u64,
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
        Ok(Self { size: file.metadata().map_or(0, |metadata| metadata.len()), ..Self::new(name, file) })
    }

    /// Any reader. `name` appears in messages, and its extension is a hint at the format.
    pub fn new(name: impl Into<String>, reader: impl Read + 'a) -> Self {
        Self { name: name.into(), reader: Box::new(reader), size: 0 }
    }

    /// The name, and the content as UTF-8.
    pub(crate) fn into_text(mut self) -> Result<(String, Box<dyn Read + 'a>), Error> {
        let mut magic = Vec::new();
        self.reader
            .by_ref()
            .take(2)
            .read_to_end(&mut magic)
            .map_err(|error| read_error(&self.name, &error))?;
        let gzipped = magic == [0x1f, 0x8b];
        let whole = Cursor::new(magic).chain(self.reader);
        let bytes: Box<dyn Read> =
            if gzipped { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Ok((self.name, Box::new(text)))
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
