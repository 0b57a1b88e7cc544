//! Arguments on their way from Python.

use numpy::Element;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};
use sunward::Cost;

use crate::outcome::{CostOverflow, InputError};

/// The two cost types that Python sees.
pub trait Number: Cost + Element + for<'py> IntoPyObject<'py> {
    /// What stands for "no path" in an array.
    const NO_PATH: Self;

    /// The number itself, or an error.
    fn exactly(value: &Bound<'_, PyAny>) -> PyResult<Self>;

    /// For an estimate or a ceiling: the greatest that is no more than it.
    fn at_most(value: &Bound<'_, PyAny>) -> PyResult<Self>;
}

impl Number for f64 {
    const NO_PATH: Self = Self::INFINITY;

    #[inline]
    fn exactly(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        value.extract()
    }

    #[inline]
    fn at_most(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        value.extract().map(|value: f64| if value == f64::INFINITY { f64::MAX } else { value })
    }
}

impl Number for u64 {
    const NO_PATH: Self = Self::MAX;

    fn exactly(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        value.extract().or_else(|_| match value.extract::<f64>()? {
            float if float >= Self::MAX as f64 && float.is_finite() => {
                Err(CostOverflow::new_err(format!("the integer cost {value} does not fit in 64 bits")))
            }
            float if float >= 0.0 && float.fract() == 0.0 => Ok(float as Self),
            _ => Err(InputError::new_err(format!(
                "{value} is not a whole number of 0 or more, as these costs are"
            ))),
        })
    }

    fn at_most(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        value.extract().or_else(|_| match value.extract::<f64>()? {
            float if float >= 0.0 => Ok(float as Self),
            _ => {
                Err(InputError::new_err(format!("an estimate or ceiling is {value}, but must be 0 or more")))
            }
        })
    }
}

/// Whether a NetworkX edge with this weight is left out.
#[inline]
pub fn is_hidden(weight: &Bound<'_, PyAny>) -> bool {
    weight.is_none()
        || (!weight.is_instance_of::<PyInt>() && weight.extract().is_ok_and(|it: f64| it == f64::INFINITY))
}

pub fn ceiling<W: Number>(max_cost: Option<Bound<'_, PyAny>>) -> PyResult<Option<W>> {
    max_cost.as_ref().map(W::at_most).transpose()
}

/// The option that `name` names.
pub fn choice<T: Copy>(what: &str, name: &str, options: &[(&str, T)]) -> PyResult<T> {
    options.iter().find(|option| option.0 == name).map(|option| option.1).ok_or_else(|| {
        let names = Vec::from_iter(options.iter().map(|option| format!("'{}'", option.0))).join(", ");
        InputError::new_err(format!("{what} is '{name}', but must be one of {names}"))
    })
}

/// Evaluates an expression for whichever variant an enum of `Integer` and `Float` holds.
macro_rules! either {
    ($enum:ident, $value:expr, $inner:pat => $body:expr) => {
        match $value {
            $enum::Integer($inner) => $body,
            $enum::Float($inner) => $body,
        }
    };
}
pub(crate) use either;

/// Visits a mapping's keys and values as they are now, whatever `visit` does to it.
pub fn each_item<'py>(
    mapping: &Bound<'py, PyAny>,
    mut visit: impl FnMut(Bound<'py, PyAny>, Bound<'py, PyAny>) -> PyResult<()>,
) -> PyResult<()> {
    let items: Vec<_> = match mapping.cast_exact::<PyDict>() {
        Ok(dict) => dict.iter().collect(),
        Err(_) => {
            mapping.call_method0("items")?.try_iter()?.map(|item| item?.extract()).collect::<PyResult<_>>()?
        }
    };
    items.into_iter().try_for_each(|(key, value)| visit(key, value))
}

pub fn get<'py>(mapping: &Bound<'py, PyAny>, key: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    match mapping.cast_exact::<PyDict>() {
        Ok(dict) => dict.get_item(key),
        Err(_) => mapping.contains(key)?.then(|| mapping.get_item(key)).transpose(),
    }
}
