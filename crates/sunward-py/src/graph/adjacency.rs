//! A graph from NetworkX's dictionaries.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat};

use super::{Graph, build};
use crate::convert::{Number, each_item, is_hidden};
use crate::outcome::InputError;

/// Integers for as long as all are.
#[derive(Default)]
struct Weights {
    integers: Vec<u64>,
    floats: Vec<f64>,
}

impl Weights {
    /// `Ok(false)` if it is no valid weight.
    fn push(&mut self, weight: &Bound<'_, PyAny>) -> PyResult<bool> {
        let Ok(float @ 0.0..f64::INFINITY) = weight.extract() else { return Ok(false) };
        let may_be_integer = self.integers.len() == self.floats.len() && !weight.is_instance_of::<PyFloat>();
        if may_be_integer && (weight.is_instance_of::<pyo3::types::PyInt>() || weight.hasattr("__index__")?) {
            self.integers.push(u64::exactly(weight)?);
        }
        self.floats.push(float);
        Ok(true)
    }
}

/// `weight` is an attribute's name, a function of `(u, v, data)` that hides an edge with `None`, or `None`.
/// Returns the graph, the edges' keys, and whether the attribute was seen.
pub fn convert(
    adjacency: &Bound<'_, PyAny>,
    index: &Bound<'_, PyDict>,
    weight: &Bound<'_, PyAny>,
    directed: bool,
    multigraph: bool,
) -> PyResult<(Graph, Vec<Py<PyAny>>, bool)> {
    let (py, is_function) = (adjacency.py(), weight.is_callable());
    let (mut ends, mut weights, mut keys, mut is_seen) = (Vec::new(), Weights::default(), Vec::new(), false);
    let (one, number) = (1u8.into_pyobject(py)?.into_any(), |node: &Bound<'_, PyAny>| {
        index.as_any().get_item(node)?.extract::<u32>()
    });
    for entry in adjacency.try_iter()? {
        py.check_signals()?;
        let (u, neighbors): (Bound<'_, PyAny>, Bound<'_, PyAny>) = entry?.extract()?;
        let from = number(&u)?;
        each_item(&neighbors, |v, data| {
            let to = number(&v)?;
            let mut add = |key: Option<Bound<'_, PyAny>>, data: Bound<'_, PyAny>| {
                let value = match is_function {
                    true => Some(weight.call1((&u, &v, data))?),
                    false if weight.is_none() => None,
                    false => crate::convert::get(&data, weight)?,
                };
                is_seen |= value.is_some();
                let value = value.as_ref().unwrap_or(&one);
                if !is_hidden(value) {
                    if !weights.push(value)? {
                        let fault = format!("the weight of the edge from {u:?} to {v:?} is {value:?}");
                        let rule = match value.is_instance_of::<pyo3::types::PyString>() {
                            true => {
                                ", which is text; pass a function such as lambda u, v, data: float(data[name])"
                            }
                            false => ", but must be a number, 0 or more",
                        };
                        return Err(InputError::new_err(fault + rule));
                    }
                    ends.push([from, to]);
                    keys.extend(key.map(Bound::unbind));
                }
                Ok(())
            };
            match multigraph {
                _ if !directed && to < from => Ok(()),
                true => each_item(&data, |key, data| add(Some(key), data)),
                false => add(None, data),
            }
        })?;
    }
    let graph = match weights.integers.len() == weights.floats.len() {
        true => build(py, index.len(), &ends, &weights.integers, directed)?.into(),
        false => build(py, index.len(), &ends, &weights.floats, directed)?.into(),
    };
    Ok((graph, keys, is_seen))
}
