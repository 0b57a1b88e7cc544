//! The flags that settle how a table is read. A bare value is for the main input, and `FILE=VALUE` for any file.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use sunward::{Message, Setting};
use sunward_io::Source;

/// The files that have been opened. The first is the main input.
static OPENED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Begins a run, whose first file will be its main input.
pub fn begin() {
    OPENED.lock().unwrap_or_else(PoisonError::into_inner).clear();
}

#[derive(clap::Args)]
pub struct Dialect {
    /// What separates the main table's fields: a mark, tab or space; for another file, write FILE=MARK
    #[arg(long, value_name = "MARK", value_parser = text)]
    delimiter: Vec<ForFile<String>>,

    /// Its decimal mark, point or comma, beside which the other separates thousands; or FILE=MARK
    #[arg(long, value_name = "MARK", value_parser = text)]
    decimal: Vec<ForFile<String>>,

    /// Whether it has a row of column names; or FILE=yes, FILE=no
    #[arg(long, value_name = "yes|no", value_parser = answer)]
    header: Vec<ForFile<bool>>,
}

#[derive(Clone)]
struct ForFile<T> {
    /// `None` for the main input.
    file: Option<PathBuf>,
    value: T,
}

/// One spelling for each file. `None` if it does not exist.
fn identity(path: &Path) -> Option<PathBuf> {
    let is_stream = path == Path::new("-");
    path.canonicalize().ok().or_else(|| (is_stream || path.exists()).then(|| path.into()))
}

fn text(argument: &str) -> Result<ForFile<String>, String> {
    let Some((file, value)) = argument.rsplit_once('=').filter(|(file, _)| !file.is_empty()) else {
        return Ok(ForFile { file: None, value: argument.into() });
    };
    let file = identity(Path::new(file)).ok_or_else(|| format!("there is no file {file:?}"))?;
    Ok(ForFile { file: Some(file), value: value.into() })
}

fn answer(argument: &str) -> Result<ForFile<bool>, String> {
    let ForFile { file, value } = text(argument)?;
    Ok(ForFile { file, value: yes_or_no(&value)? })
}

pub fn yes_or_no(word: &str) -> Result<bool, &'static str> {
    match word.to_ascii_lowercase().as_str() {
        "yes" | "true" => Ok(true),
        "no" | "false" => Ok(false),
        _ => Err("write yes or no"),
    }
}

/// The last value that is meant for this file.
fn chosen<'a, T>(values: &'a [ForFile<T>], path: &Path, is_main: bool) -> Option<&'a T> {
    let applies = |it: &&ForFile<T>| if it.file.is_some() { it.file == identity(path) } else { is_main };
    values.iter().rfind(applies).map(|it| &it.value)
}

impl Dialect {
    pub fn apply(&self, mut source: Source<'static>, path: &Path) -> anyhow::Result<Source<'static>> {
        let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
        opened.push(path.into());
        let is_main = opened[0] == path;
        if let Some(delimiter) = chosen(&self.delimiter, path, is_main) {
            source = source.delimiter(delimiter)?;
        }
        if let Some(mark) = chosen(&self.decimal, path, is_main) {
            source = source.decimal(mark)?;
        }
        Ok(chosen(&self.header, path, is_main).copied().into_iter().fold(source, Source::header))
    }
}

/// A setting as it must be given to reach the file that `message` is about.
pub fn scoped(setting: &Setting, message: &Message) -> Setting {
    let (opened, text) = (OPENED.lock().unwrap_or_else(PoisonError::into_inner), message.to_string());
    let is_subject = |path: &&PathBuf| match path.to_str() {
        Some("-") => text.starts_with("standard input:"),
        _ => text.starts_with(&format!("{}:", path.display())),
    };
    match opened.iter().find(is_subject).filter(|&path| *path != opened[0]) {
        Some(path) if matches!(setting.name(), "delimiter" | "decimal" | "header") => {
            setting.clone().to(format!("{}={}", path.display(), setting.value().unwrap_or("MARK")))
        }
        _ => setting.clone(),
    }
}
