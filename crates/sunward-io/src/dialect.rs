//! What the user says of a table, in place of what would be guessed.

use sunward::{Message, Setting, message};

use crate::table::Separator;
use crate::{Error, Source};

pub(crate) const DELIMITER: Setting = Setting::new("delimiter");
pub(crate) const DECIMAL: Setting = Setting::new("decimal");
pub(crate) const HEADER: Setting = Setting::new("header");

/// Each part is worked out from the content where it is `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dialect {
    pub separator: Option<Separator>,
    /// `.` or `,`.
    pub decimal: Option<char>,
    pub has_header: Option<bool>,
}

impl Dialect {
    /// One of the settings that the user has given, if there is one.
    pub fn given(self) -> Option<Setting> {
        (self.separator.map(|_| DELIMITER))
            .or(self.decimal.map(|_| DECIMAL))
            .or(self.has_header.map(|_| HEADER))
    }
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
