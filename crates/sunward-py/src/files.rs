//! Files, and the bytes of pickles.

use std::io::{self, Write};
use std::path::PathBuf;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use sunward::graph::{Coordinates, Names, NodeId, Surface};
use sunward_io::Source;

use crate::interrupt::{detached, is_interrupted};
use crate::notes::{spell, warn};
use crate::outcome::{InputError, raise};

/// A file's path, encoding and dialect, or its content.
#[derive(FromPyObject)]
pub enum Input {
    File(PathBuf, Option<String>, Dialect),
    Bytes(PyBackedBytes),
}

/// A table's delimiter, its decimal mark and whether it has a header; and what those keywords begin with.
#[derive(FromPyObject)]
pub struct Dialect(Option<String>, Option<String>, Option<bool>, String);

impl Dialect {
    fn apply<'a>(&self, source: Source<'a>) -> Result<Source<'a>, sunward_io::Error> {
        let Self(delimiter, decimal, header, _) = self;
        let source = delimiter.iter().try_fold(source, |source, mark| source.delimiter(mark))?;
        let source = decimal.iter().try_fold(source, |source, mark| source.decimal(mark))?;
        Ok(header.iter().copied().fold(source, Source::header))
    }
}

impl Input {
    pub fn read<T: Send>(
        &self,
        py: Python<'_>,
        reader: impl FnOnce(Source<'_>) -> Result<T, sunward_io::Error> + Send,
    ) -> PyResult<T> {
        let read = || {
            let source = match self {
                Self::File(path, encoding, dialect) => dialect.apply(
                    encoding.iter().try_fold(Source::open(path)?, |source, label| source.encoding(label))?,
                )?,
                Self::Bytes(bytes) => Source::new("the pickle", &bytes[..]),
            };
            let notes = source.notes();
            reader(source.cancel(&sunward::Cancel::when(is_interrupted)))
                .map(|content| (content, notes.to_vec()))
        };
        let refuse = |error: sunward_io::Error| InputError::new_err(self.spell(&error.message()));
        let (content, mut notes) = detached(py, read)?.map_err(refuse)?;
        notes.iter_mut().for_each(|note| note.text = self.spell(&note.text).into());
        warn(py, &notes)?;
        Ok(content)
    }

    /// A message about this file, with the keywords that reach it.
    fn spell(&self, message: &sunward::Message) -> String {
        message.spell(|setting| {
            let prefix = match (self, setting.name()) {
                (Self::File(.., Dialect(.., prefix)), "delimiter" | "decimal" | "header") => prefix.as_str(),
                _ => "",
            };
            format!("{prefix}{}", spell(&setting.clone().into()))
        })
    }
}

/// Saves a file, or without a path returns its bytes.
pub fn write<'py>(
    py: Python<'py>,
    path: Option<PathBuf>,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send,
) -> PyResult<Bound<'py, PyBytes>> {
    let mut bytes = Vec::new();
    let written = detached(py, || match path {
        Some(path) => sunward_io::save(path, content).map_err(|error| error.to_string()),
        None => content(&mut bytes).map_err(|error| error.to_string()),
    });
    written?.map_err(PyOSError::new_err)?;
    Ok(PyBytes::new(py, &bytes))
}

/// A `range` for consecutive numbers, and otherwise a list of strings.
pub fn names<'py>(py: Python<'py>, names: &Names) -> PyResult<Bound<'py, PyAny>> {
    match names.first_number().map(|first| first as isize) {
        Some(first) => Ok(pyo3::types::PyRange::new(py, first, first + names.len() as isize)?.into_any()),
        None => Vec::from_iter(names.iter()).into_pyobject(py),
    }
}

/// Each node's position, with NaN for none, and whether they are degrees.
pub type Positions<'py> = (Bound<'py, numpy::PyArray2<f64>>, bool);

pub fn positions<'py>(py: Python<'py>, coordinates: &Coordinates, count: usize) -> Positions<'py> {
    let part = |(node, axis): (usize, usize)| {
        coordinates.get(NodeId::new(node as u32)).map_or(f64::NAN, |it| it[axis])
    };
    let array = numpy::ndarray::Array2::from_shape_fn((count, 2), part);
    (numpy::PyArray2::from_owned_array(py, array), coordinates.surface() == Surface::Earth)
}

pub fn surface(degrees: bool) -> Surface {
    if degrees { Surface::Earth } else { Surface::Plane }
}

pub fn coordinates(positions: &numpy::PyReadonlyArray2<'_, f64>, degrees: bool) -> PyResult<Coordinates> {
    let known = positions.as_slice()?.as_chunks().0.iter().map(|&[x, y]| (!x.is_nan()).then_some([x, y]));
    Coordinates::new(surface(degrees), known).map_err(raise)
}

/// Consecutive numbers from one on, or text.
#[derive(FromPyObject)]
pub enum NodeNames {
    From(u32),
    Text(Vec<String>),
}

impl NodeNames {
    pub fn of(self, count: usize) -> PyResult<Names> {
        let names = match self {
            Self::From(first) => Names::numbered(first, count),
            Self::Text(texts) => {
                texts.iter().try_fold(Names::new(), |mut names, text| names.insert(text).map(|_| names))
            }
        };
        names.map_err(raise)
    }
}
