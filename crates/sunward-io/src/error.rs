//! What is wrong with a file, and where.

use std::fmt::{self, Display};

/// A file could not be read or written. It displays as `file:line: cause; remedy`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    file: String,
    line: Option<u64>,
    message: String,
}

impl Error {
    pub(crate) fn new(file: &str, line: Option<u64>, message: impl Display) -> Self {
        Self { file: file.to_owned(), line, message: message.to_string() }
    }

    /// Adds advice to the message.
    pub(crate) fn and(mut self, advice: &str) -> Self {
        self.message += if self.message.ends_with('?') { " Or, " } else { "; " };
        self.message += advice;
        self
    }

    /// The file's name.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line at fault, counting from 1, if it is any one line.
    pub fn line(&self) -> Option<u64> {
        self.line
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message),
            None => write!(f, "{}: {}", self.file, self.message),
        }
    }
}

/// Text from a file, made fit for a message: quoted, escaped and short.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 60;
    let text = text.as_ref();
    let shown = String::from_utf8_lossy(&text[..text.len().min(LONGEST)]);
    format!("{shown:?}{}", if text.len() > LONGEST { "…" } else { "" })
}

/// Names from a file, made fit for a message.
pub(crate) fn listed(names: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    names.into_iter().take(30).map(quoted).collect::<Vec<_>>().join(", ")
}
