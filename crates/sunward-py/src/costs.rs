//! The costs that a search over Python's states counts in: floats, 64-bit integers, or the user's own objects.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyFloat;
use sunward::{Cost, Custom, CustomCost};

use crate::convert::{Number, ceiling, real};
use crate::interrupt::callback;

pub trait SearchCost: Cost {
    fn of_step(value: &Bound<'_, PyAny>) -> PyResult<Self>;
    /// `None` for a dead end, which `None` and infinity mark.
    fn of_estimate(value: &Bound<'_, PyAny>) -> PyResult<Option<Self>>;
    fn of_ceiling(value: Option<Bound<'_, PyAny>>) -> PyResult<Option<Self>>;
    fn to_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>>;
    /// See [`Number::despite_rounding`].
    fn as_bound(self, terms: u64) -> Self;
}

/// Says how to use costs that are no numbers.
#[cold]
fn with_advice(error: PyErr, value: &Bound<'_, PyAny>) -> PyErr {
    if !error.is_instance_of::<PyTypeError>(value.py()) {
        return error;
    }
    PyTypeError::new_err(format!(
        "a cost is {value:?}, but must be a real number; for another type, such as a tuple or a timedelta, pass its zero as zero="
    ))
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl SearchCost for $number {
            #[inline]
            fn of_step(value: &Bound<'_, PyAny>) -> PyResult<Self> {
                Self::exactly(value).map_err(|error| with_advice(error, value))
            }

            #[inline]
            fn of_estimate(value: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
                let is_dead_end = value.is_none() || real(value).map_err(|error| with_advice(error, value))? >= f64::MAX;
                (!is_dead_end).then(|| Self::at_most(value)).transpose()
            }

            fn of_ceiling(value: Option<Bound<'_, PyAny>>) -> PyResult<Option<Self>> {
                ceiling(value)
            }

            fn to_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
                self.into_bound_py_any(py)
            }

            fn as_bound(self, terms: u64) -> Self {
                self.despite_rounding(terms)
            }
        }
    )*};
}

numbers!(f64, u64);

thread_local! {
    /// That of the innermost search on this thread.
    static LEDGER: RefCell<Option<Ledger>> = const { RefCell::new(None) };
}

/// A `sunward._costs.Ledger`, which numbers one search's distinct costs, and adds and compares them.
#[derive(Clone)]
pub struct Ledger(Arc<Py<PyAny>>);

impl Ledger {
    pub fn new(ledger: Py<PyAny>) -> Self {
        Self(Arc::new(ledger))
    }

    /// Runs `work`, in which an [`Entry`] means one of `ledger`'s.
    pub fn open<T>(ledger: Option<&Self>, work: impl FnOnce() -> T) -> T {
        let outer = LEDGER.replace(ledger.cloned());
        let result = work();
        LEDGER.set(outer);
        result
    }

    fn current(py: Python<'_>) -> Bound<'_, PyAny> {
        LEDGER.with_borrow(|ledger| ledger.as_ref().map_or(py.None(), |it| it.0.clone_ref(py))).into_bound(py)
    }
}

/// A cost's number in the ledger, whose first is zero. Equal costs have the same.
#[derive(Clone, Copy, PartialEq)]
pub struct Entry(usize);

impl Entry {
    fn exact(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        Ledger::current(py).getattr(pyo3::intern!(py, "costs"))?.get_item(self.0)
    }

    fn of(value: &Bound<'_, PyAny>) -> PyResult<Custom<Self>> {
        Ok(Custom(Self(Ledger::current(value.py()).call_method1("enter", (value,))?.extract()?)))
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        if self == other || *self == Self::MAX || *other == Self::MAX {
            return Some(self.0.cmp(&other.0));
        }
        let is_less = callback(|py| self.exact(py)?.lt(other.exact(py)?));
        // After an exception any order will do, but sorting needs one.
        Some(
            is_less.map_or(
                self.0.cmp(&other.0),
                |is_less| if is_less { Ordering::Less } else { Ordering::Greater },
            ),
        )
    }
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&callback(|py| Ok(Custom(*self).to_python(py)?.repr()?.to_string())).unwrap_or_default())
    }
}

impl CustomCost for Entry {
    const ZERO: Self = Self(0);
    const MAX: Self = Self(usize::MAX);

    fn checked_add(self, other: Self) -> Option<Self> {
        if self == Self::ZERO || other == Self::ZERO {
            return Some(Self(self.0.max(other.0)));
        }
        callback(|py| {
            Ledger::current(py).call_method1(pyo3::intern!(py, "add"), (self.0, other.0))?.extract()
        })
        .map(Self)
    }

    /// The ledger refuses a bad cost as it is entered.
    fn is_allowed(self) -> bool {
        true
    }
}

impl SearchCost for Custom<Entry> {
    fn of_step(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        Entry::of(value)
    }

    fn of_estimate(value: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let is_dead_end =
            value.is_none() || value.cast::<PyFloat>().is_ok_and(|it| it.value() == f64::INFINITY);
        (!is_dead_end).then(|| Entry::of(value)).transpose()
    }

    fn of_ceiling(value: Option<Bound<'_, PyAny>>) -> PyResult<Option<Self>> {
        value.map_or(Ok(None), |value| Self::of_estimate(&value))
    }

    fn to_python(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        Ledger::current(py).call_method1("shown", (self.0.0,))
    }

    fn as_bound(self, _: u64) -> Self {
        self
    }
}
