//! Python objects as states.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;

use crate::interrupt::callback;

/// Any hashable object, hashed once.
#[derive(Clone)]
pub struct State {
    pub hash: isize,
    pub object: Py<PyAny>,
}

impl State {
    pub fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object: object.unbind() })
    }
}

impl FromPyObject<'_, '_> for State {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Self::new(object.to_owned())
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        let are_equal = || callback(|py| self.object.bind(py).eq(&other.object)).unwrap_or(false);
        self.hash == other.hash && (self.object.is(&other.object) || are_equal())
    }
}

impl Eq for State {}

impl std::fmt::Debug for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&callback(|py| Ok(self.object.bind(py).repr()?.to_string())).unwrap_or_default())
    }
}
