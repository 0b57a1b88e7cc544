//! What is wrong with a file, and where.

use std::fmt::{self, Display};

use sunward::{Message, message};

/// A file could not be read or written. It displays as `file:line: cause; remedy`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Error {
    file: String,
    line: Option<u64>,
    message: Message,
}

impl Error {
    pub(crate) fn new(file: &str, line: Option<u64>, message: impl Into<Message>) -> Self {
        Self { file: file.to_owned(), line, message: message.into() }
    }

    /// The same fault, on another line.
    pub(crate) fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Adds advice to the message.
    pub(crate) fn and(mut self, advice: impl Into<Message>) -> Self {
        let joint = if self.message.to_string().ends_with('?') { " Or, " } else { "; " };
        self.message = message![self.message, joint, advice];
        self
    }

    /// What it displays as, with the settings that it names left for a front end to spell.
    pub fn message(&self) -> Message {
        located(&self.file, self.line, self.message.clone())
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
        self.message().fmt(f)
    }
}

pub(crate) fn located(file: &str, line: Option<u64>, text: Message) -> Message {
    match line {
        Some(line) => message![format!("{file}:{line}: "), text],
        None => message![format!("{file}: "), text],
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
