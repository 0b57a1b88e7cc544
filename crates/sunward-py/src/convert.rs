//! Arguments on their way from Python.

use numpy::Element;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList};
use sunward::graph::{EdgeId, GraphPath, NodeId};
use sunward::{Cost, Note, Setting, message};

use crate::notes::warn;
use crate::outcome::{CostOverflow, InputError};

/// From here on, floats cannot hold every integer.
pub const LEAST_ROUNDED: f64 = (1u64 << 53) as f64;

/// The nearest float, which is infinite for an integer that is too large for one.
#[inline]
pub fn real(value: &Bound<'_, PyAny>) -> PyResult<f64> {
    value.extract().or_else(|error: PyErr| match error.is_instance_of::<PyOverflowError>(value.py()) {
        true => Ok(if value.lt(0)? { f64::NEG_INFINITY } else { f64::INFINITY }),
        false => Err(error),
    })
}

/// A number without its fraction. Going through a float would round a `Fraction` or a `Decimal`.
fn truncated<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    value.py().get_type::<PyInt>().call1((value,))
}

/// The two cost types that Python sees.
pub trait Number: Cost + Element + for<'py> IntoPyObject<'py> {
    /// What stands for "no path" in an array.
    const NO_PATH: Self;

    /// The number itself, or an error.
    fn exactly(value: &Bound<'_, PyAny>) -> PyResult<Self>;

    /// For an estimate or a ceiling: the greatest that is no more than it.
    fn at_most(value: &Bound<'_, PyAny>) -> PyResult<Self>;

    /// What a lower bound still proves, if it was summed from up to `terms` numbers that may have been integers.
    fn despite_rounding(self, terms: u64) -> Self;
}

impl Number for f64 {
    const NO_PATH: Self = Self::INFINITY;

    #[inline]
    fn exactly(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        value.extract().map_err(|error: PyErr| match error.is_instance_of::<PyOverflowError>(value.py()) {
            true => CostOverflow::new_err("a cost is too large even for a float"),
            false => error,
        })
    }

    #[inline]
    fn at_most(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        real(value).map(|value| if value == f64::INFINITY { f64::MAX } else { value })
    }

    fn despite_rounding(self, terms: u64) -> Self {
        // A bidirectional search works with twice its bound, and rounds a few times for each term.
        if self < LEAST_ROUNDED / 4.0 { self } else { self * (1.0 - 4.0 * (terms + 2) as f64 * f64::EPSILON) }
    }
}

impl Number for u64 {
    const NO_PATH: Self = Self::MAX;

    fn exactly(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        value.extract().or_else(|_| {
            let is_count = value.is_instance_of::<PyInt>() || real(value)?.is_finite();
            if !is_count || value.lt(0)? || !truncated(value)?.eq(value)? {
                let fault = format!("{value} is not a whole number of 0 or more, as these costs are");
                return Err(InputError::new_err(fault));
            }
            let too_large =
                |_| CostOverflow::new_err(format!("the integer cost {value} does not fit in 64 bits"));
            truncated(value)?.extract().map_err(too_large)
        })
    }

    fn at_most(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        value.extract().or_else(|_| match real(value)? {
            f64::INFINITY => Ok(Self::MAX),
            0.0.. => Ok(truncated(value)?.extract().unwrap_or(Self::MAX)),
            _ => {
                Err(InputError::new_err(format!("an estimate or ceiling is {value}, but must be 0 or more")))
            }
        })
    }

    fn despite_rounding(self, _: u64) -> Self {
        self
    }
}

/// Whether a NetworkX edge with this weight is left out.
#[inline]
pub fn is_hidden(weight: &Bound<'_, PyAny>) -> bool {
    weight.is_none()
        || (!weight.is_instance_of::<PyInt>() && weight.extract().is_ok_and(|it: f64| it == f64::INFINITY))
}

pub fn ceiling<W: Number>(max_cost: Option<Bound<'_, PyAny>>) -> PyResult<Option<W>> {
    let Some(max_cost) = max_cost else { return Ok(None) };
    let (ceiling, counts_integers) = (W::at_most(&max_cost)?, W::NO_PATH.to_f64().is_finite());
    if counts_integers && max_cost.is_instance_of::<PyFloat>() && looks_rounded(ceiling.to_f64()) {
        let text = format!(" is a float, which Python rounded to {ceiling}; pass an int to keep every digit");
        warn(max_cost.py(), &[Note::new("rounded_ceiling", message![Setting::new("max_cost"), text])])?;
    }
    Ok(Some(ceiling))
}

/// Whether a float was likely written with more digits than it holds, unlike 1e18.
fn looks_rounded(value: f64) -> bool {
    (LEAST_ROUNDED..u64::MAX as f64).contains(&value)
        && value.to_string().trim_end_matches('0').len() > f64::DIGITS as usize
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

/// A path's cost, nodes and edges, and if it has any the shares that it skips.
pub struct NumberedPath<W>(GraphPath<W>);

pub fn numbered<W>(path: GraphPath<W>) -> NumberedPath<W> {
    NumberedPath(path)
}

impl<'py, W: Number> IntoPyObject<'py> for NumberedPath<W> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let GraphPath { cost, nodes, edges, skipped: [first, last], .. } = self.0;
        let nodes = PyList::new(py, nodes.into_iter().map(NodeId::index))?;
        let edges = PyList::new(py, edges.into_iter().map(EdgeId::index))?;
        match [first, last] == [0.0; 2] {
            true => (cost, nodes, edges).into_bound_py_any(py),
            false => (cost, nodes, edges, (first, last)).into_bound_py_any(py),
        }
    }
}

/// The path that [`numbered`] gave.
pub fn path_of<W: Number>(path: &Bound<'_, PyAny>) -> PyResult<GraphPath<W>> {
    let (nodes, edges): (Vec<u32>, Vec<u32>) = (path.get_item(1)?.extract()?, path.get_item(2)?.extract()?);
    let (nodes, edges) = (nodes.into_iter().map(NodeId::new), edges.into_iter().map(EdgeId::new));
    let mut whole = GraphPath::new(W::exactly(&path.get_item(0)?)?, nodes.collect(), edges.collect());
    if path.len()? > 3 {
        whole.skipped = path.get_item(3)?.extract()?;
    }
    Ok(whole)
}
