//! Pictures and replays.

use std::path::PathBuf;

use pyo3::prelude::*;
use sunward_viz::Format;

use crate::files;
use crate::interrupt::detached;
use crate::outcome::raise;

#[pyclass(frozen, module = "sunward._native")]
pub struct Drawing(sunward_viz::Drawing);

impl Drawing {
    /// Lays a drawing out without the GIL.
    pub fn of(
        py: Python<'_>,
        lay_out: impl FnOnce() -> Result<sunward_viz::Drawing, sunward::Error> + Send,
    ) -> PyResult<Self> {
        detached(py, lay_out)?.map(Self).map_err(raise)
    }
}

#[pymethods]
impl Drawing {
    /// A strip of cards.
    #[new]
    fn new(py: Python<'_>, labels: Vec<String>, moves: Vec<String>) -> PyResult<Self> {
        Self::of(py, || Ok(sunward_viz::Drawing::states(&labels, &moves, None, String::clone)))
    }

    /// Whether a file of this name is a replay, and not a picture.
    #[staticmethod]
    fn is_replay(path: PathBuf) -> PyResult<bool> {
        Ok(Format::from_path(path).map_err(raise)? == Format::Html)
    }

    fn svg(&self, py: Python<'_>, caption: String) -> PyResult<String> {
        detached(py, || self.0.clone().caption(caption).svg())
    }

    fn save(&self, py: Python<'_>, path: PathBuf, caption: String) -> PyResult<()> {
        let bytes = detached(py, || self.0.clone().caption(caption).render(Format::from_path(&path)?))?
            .map_err(raise)?;
        files::write(py, Some(path), |out| out.write_all(&bytes)).map(drop)
    }
}
