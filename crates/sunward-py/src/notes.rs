//! Notes and messages from the library, with its settings spelt as keywords.

use pyo3::prelude::*;
use sunward::{Message, Note, Setting};

fn keyword(setting: &Setting) -> String {
    match (setting.name(), setting.value()) {
        ("unweighted", _) => "weight=None".into(),
        ("undirected", _) => "directed=False".into(),
        ("adjacency", _) => "adjacency=True".into(),
        (name, Some("yes")) => format!("{name}=True"),
        (name, Some("no")) => format!("{name}=False"),
        (name, None) => format!("{name}="),
        (name, Some(value)) => format!("{name}={value:?}"),
    }
}

pub fn spell(message: &Message) -> String {
    message.spell(keyword)
}

/// Issues each note as an `InputWarning`. That fails where warnings are turned into errors.
pub fn warn(py: Python<'_>, notes: &[Note]) -> PyResult<()> {
    for note in notes {
        py.import("sunward._errors")?.call_method1("note", (note.code, spell(&note.text)))?;
    }
    Ok(())
}
