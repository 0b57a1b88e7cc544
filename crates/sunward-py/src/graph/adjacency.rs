//! A graph from NetworkX's dictionaries.

use pyo3::exceptions::PyLookupError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyString};

use super::{Graph, build};
use crate::convert::{LEAST_ROUNDED, Number, each_item, get, is_hidden};
use crate::outcome::InputError;

type Object<'py> = Bound<'py, PyAny>;

/// What the notes need to know.
#[derive(Default, IntoPyObject)]
pub struct Findings {
    /// How many edges have the weight's attribute, and how many lack it.
    weighed: usize,
    lacking: usize,
    /// Whether any that lacks it has others.
    has_others: bool,
    has_floats: bool,
    /// Whether an integer was given that a float cannot hold.
    has_wide_integer: bool,
}

/// Which way an edge is listed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Forth,
    /// An undirected edge again, from its other end.
    Back,
}

#[derive(Default)]
struct Edges {
    ends: Vec<[u32; 2]>,
    ways: Vec<Way>,
    keys: Vec<Py<PyAny>>,
    /// Integers for as long as all are.
    integers: Vec<u64>,
    floats: Vec<f64>,
    /// Whether an undirected edge differs by direction.
    is_lopsided: bool,
    findings: Findings,
}

impl Edges {
    fn push(
        &mut self,
        [u, v]: [&Object<'_>; 2],
        edge: ([u32; 2], Way),
        key: Option<&Object<'_>>,
        weight: &Object<'_>,
    ) -> PyResult<()> {
        if is_hidden(weight) {
            return Ok(());
        }
        let Ok(float @ 0.0..f64::INFINITY) = weight.extract() else {
            let rule = match weight.is_instance_of::<PyString>() {
                true => "which is text; pass a function such as lambda u, v, data: float(data[name])",
                false => "but must be a number, 0 or more",
            };
            let fault = format!("the weight of the edge from {u:?} to {v:?} is {weight:?}, {rule}");
            return Err(InputError::new_err(fault));
        };
        if !weight.is_instance_of::<PyFloat>()
            && (weight.is_instance_of::<PyInt>() || weight.hasattr("__index__")?)
        {
            if self.integers.len() == self.floats.len() {
                self.integers.push(u64::exactly(weight)?);
            }
            self.findings.has_wide_integer |=
                float >= LEAST_ROUNDED && weight.call_method0("__index__")?.ne(float)?;
        }
        self.floats.push(float);
        self.ends.push(edge.0);
        self.ways.push(edge.1);
        self.keys.extend(key.map(|key| key.clone().unbind()));
        Ok(())
    }

    /// Lists each undirected edge once, where both ways are the same.
    fn drop_ways_back(&mut self) {
        fn forth<T>(items: &mut Vec<T>, ways: &[Way]) {
            let mut ways = ways.iter();
            items.retain(|_| ways.next() == Some(&Way::Forth));
        }
        forth(&mut self.ends, &self.ways);
        forth(&mut self.keys, &self.ways);
        forth(&mut self.integers, &self.ways);
        forth(&mut self.floats, &self.ways);
    }
}

/// `weight` is an attribute's name, a function of `(u, v, data)` that hides an edge with `None`, or `None`.
/// Returns the graph and the edges' keys. It is directed too if a function weighs an edge differently each way.
pub fn convert<'py>(
    adjacency: &Object<'py>,
    index: &Bound<'py, PyDict>,
    weight: &Object<'py>,
    directed: bool,
    multigraph: bool,
) -> PyResult<(Graph, Vec<Py<PyAny>>, Findings)> {
    let (py, is_function, mut edges) = (adjacency.py(), weight.is_callable(), Edges::default());
    let one = 1u8.into_pyobject(py)?.into_any();
    let number = |node: &Object<'py>| index.as_any().get_item(node)?.extract::<u32>();
    for entry in adjacency.try_iter()? {
        py.check_signals()?;
        let (u, neighbors): (Object<'py>, Object<'py>) = entry?.extract()?;
        let from = number(&u)?;
        each_item(&neighbors, |v, data| {
            let to = number(&v)?;
            let mut add = |key: Option<Object<'py>>, data: Object<'py>| {
                let value = if is_function {
                    weight.call1((&u, &v, &data))?
                } else if weight.is_none() {
                    one.clone()
                } else if let Some(value) = get(&data, weight)? {
                    edges.findings.weighed += 1;
                    value
                } else {
                    edges.findings.lacking += 1;
                    edges.findings.has_others |= data.is_truthy()?;
                    one.clone()
                };
                edges.push([&u, &v], ([from, to], Way::Forth), key.as_ref(), &value)?;
                if is_function && !directed && from != to {
                    let back = match weight.call1((&v, &u, &data)) {
                        // A table of weights may list each edge only as `G.edges` does.
                        Err(error) if error.is_instance_of::<PyLookupError>(py) => value.clone(),
                        back => back?,
                    };
                    edges.is_lopsided |= !(is_hidden(&back) && is_hidden(&value)) && back.ne(&value)?;
                    edges.push([&v, &u], ([to, from], Way::Back), key.as_ref(), &back)?;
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
    let (are_integers, directed) =
        (edges.integers.len() == edges.floats.len(), directed || edges.is_lopsided);
    edges.findings.has_floats = !are_integers;
    if !directed {
        edges.drop_ways_back();
    }
    let graph = match are_integers {
        true => build(py, index.len(), &edges.ends, &edges.integers, directed)?.into(),
        false => build(py, index.len(), &edges.ends, &edges.floats, directed)?.into(),
    };
    Ok((graph, edges.keys, edges.findings))
}
