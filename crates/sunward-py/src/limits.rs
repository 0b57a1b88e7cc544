//! The keyword arguments that limit a search.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use sunward::Limits;

use crate::convert::real;
use crate::interrupt::is_interrupted;
use crate::outcome::InputError;
use crate::watch::Watch;

/// A switch that stops searches from another thread. Pass it to them as ``cancel=``.
#[pyclass(frozen, module = "sunward")]
#[derive(Default)]
pub struct Cancel(sunward::Cancel);

#[pymethods]
impl Cancel {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Stop every search that was given this switch, now and later.
    fn cancel(&self) {
        self.0.cancel();
    }

    /// Whether ``cancel`` was called.
    #[getter]
    fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}

#[derive(Clone, Default)]
pub struct Keywords {
    limits: Limits,
    time: Option<Duration>,
    cancel: Option<sunward::Cancel>,
    /// Only batches pass one, under a name that no caller can write.
    pub progress: Option<Py<PyAny>>,
}

impl FromPyObject<'_, '_> for Keywords {
    type Error = PyErr;

    fn extract(keywords: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Self::beside(&keywords, |_, _| Ok(false))
    }
}

impl Keywords {
    /// The limits among keywords. Any other goes to `other`, which returns whether it knows the name.
    pub fn beside(
        keywords: &Bound<'_, PyAny>,
        mut other: impl FnMut(&str, &Bound<'_, PyAny>) -> PyResult<bool>,
    ) -> PyResult<Self> {
        let Self { mut limits, mut time, mut cancel, mut progress } = Self::default();
        for (name, value) in keywords.cast::<PyDict>()?.iter() {
            let name = name.cast::<PyString>()?.to_str()?;
            let amount = || match real(&value) {
                Ok(amount) if amount >= 0.0 => Ok(amount),
                _ => {
                    Err(InputError::new_err(format!("{name} is {value:?}, but must be a number, 0 or more")))
                }
            };
            match name {
                "time" | "expansions" | "steps" | "memory" | "cancel" if value.is_none() => {}
                "time" => time = Some(Duration::try_from_secs_f64(amount()?).unwrap_or(Duration::MAX)),
                "expansions" | "steps" => limits = limits.expansions(amount()? as u64),
                "memory" => limits = limits.memory(amount()? as usize),
                "cancel" => cancel = Some(value.cast::<Cancel>()?.get().0.clone()),
                "batch progress" => progress = value.extract()?,
                _ if other(name, &value)? => {}
                _ => {
                    return Err(PyTypeError::new_err(format!("got an unexpected keyword argument '{name}'")));
                }
            }
        }
        Ok(Self { limits: time.into_iter().fold(limits, Limits::time), time, cancel, progress })
    }

    /// Starts the clock for the callbacks of one search.
    pub fn watch(&self) -> Arc<Watch> {
        Arc::new(Watch::start(self.time, self.cancel.clone()))
    }

    /// For work on the calling thread, which looks for signals itself.
    pub fn watched(self) -> Limits {
        static INTERRUPTS: LazyLock<sunward::Cancel> =
            LazyLock::new(|| sunward::Cancel::when(is_interrupted));
        match self.cancel {
            None => self.limits.cancel(&INTERRUPTS),
            Some(own) => {
                self.limits.cancel(&sunward::Cancel::when(move || own.is_cancelled() || is_interrupted()))
            }
        }
    }

    /// For work on other threads, with the switch that stops it.
    pub fn switched(self) -> (Limits, sunward::Cancel) {
        let switch = self
            .cancel
            .map_or_else(sunward::Cancel::new, |own| sunward::Cancel::when(move || own.is_cancelled()));
        (self.limits.cancel(&switch), switch)
    }
}
