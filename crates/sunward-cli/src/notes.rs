//! Notes and errors from the library, with its settings spelt as flags.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError};

use serde_json::{Value, json};
use sunward::options::flag;
use sunward::{Message, Note};
use sunward_io::Notes;

/// Notes on the input hold for every result that a run prints.
static LOG: Mutex<Log> = Mutex::new(Log::new(false));

struct Log {
    is_json: bool,
    files: Vec<Notes>,
    others: Vec<Note>,
    /// Those that are on standard error already.
    told: Vec<Note>,
    /// Whose data the results are made from, if its licence asks for that to be shown.
    attribution: Option<&'static str>,
}

fn with_log<T>(work: impl FnOnce(&mut Log) -> T) -> T {
    work(&mut LOG.lock().unwrap_or_else(PoisonError::into_inner))
}

impl Log {
    const fn new(is_json: bool) -> Self {
        Self { is_json, files: Vec::new(), others: Vec::new(), told: Vec::new(), attribution: None }
    }

    fn all(&self) -> Vec<Note> {
        self.files.iter().flat_map(Notes::to_vec).chain(self.others.iter().cloned()).collect()
    }
}

pub fn spell(message: &Message) -> String {
    message.spell(|setting| flag(&crate::dialect::scoped(setting, message)))
}

/// An error and its causes, on one line.
pub fn describe(error: &anyhow::Error) -> String {
    let causes = error.chain().map(|cause| {
        let of_file = cause.downcast_ref::<sunward_io::Error>().map(sunward_io::Error::message);
        let message = of_file.or_else(|| cause.downcast_ref::<sunward::Error>().map(sunward::Error::message));
        message.map_or_else(|| cause.to_string(), |message| spell(&message))
    });
    causes.collect::<Vec<_>>().join(": ")
}

/// Begins a run with no notes. If its results are JSON, that carries them.
pub fn begin(is_json: bool) {
    with_log(|log| *log = Log::new(is_json));
}

/// Includes whatever reading a file will note.
pub fn follow(file: Notes) {
    with_log(|log| log.files.push(file));
}

pub fn add(note: Note) {
    with_log(|log| log.others.push(note));
    tell();
}

pub fn credit(attribution: &'static str) {
    with_log(|log| log.attribution = Some(attribution));
}

pub fn attribution() -> Option<&'static str> {
    with_log(|log| log.attribution)
}

/// Ends a run that has results. CSV has no place for the attribution, so it goes to standard error, unless JSON carries it.
pub fn tell_attribution() {
    if let Some(attribution) = with_log(|log| log.attribution.filter(|_| !log.is_json)) {
        _ = writeln!(io::stderr(), "Map data {attribution}");
    }
}

/// The field `attribution` and a comma, if there is one.
pub fn attribution_field() -> String {
    attribution().map_or(String::new(), |text| format!(r#""attribution":"{text}","#))
}

/// Prints the new notes to standard error, unless JSON carries them.
pub fn tell() {
    if !with_log(|log| log.is_json) {
        tell_regardless();
    }
}

/// For a run that ends in an error, which a note may explain.
pub fn tell_regardless() {
    with_log(|log| {
        for note in log.all() {
            if !log.told.contains(&note) {
                remark(format_args!("{}", spell(&note.text)));
                log.told.push(note);
            }
        }
    });
}

/// The field `notes`, if there are any.
pub fn json() -> Option<Value> {
    let notes = with_log(|log| log.all());
    let entry = |note: &Note| json!({ "code": note.code, "text": spell(&note.text) });
    (!notes.is_empty()).then(|| notes.iter().map(entry).collect())
}

/// Writes the fields `attribution` and `notes`, each with a comma, if there are any.
pub fn write_json(out: &mut impl Write) -> io::Result<()> {
    out.write_all(attribution_field().as_bytes())?;
    json().map_or(Ok(()), |notes| write!(out, r#""notes":{notes},"#))
}

/// An object with those fields added.
pub fn added_to(mut object: Value) -> Value {
    if let Some(attribution) = attribution() {
        object["attribution"] = attribution.into();
    }
    if let Some(notes) = json() {
        object["notes"] = notes;
    }
    object
}

/// Prints a remark to standard error. One that cannot be written is not worth failing for.
pub fn remark(message: std::fmt::Arguments<'_>) {
    _ = writeln!(io::stderr(), "note: {message}");
}
