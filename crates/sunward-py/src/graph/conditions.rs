//! The keywords of one route, and the answers that only conditions have.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use sunward::graph::{DisjointPaths, Total};
use sunward::options::RouteOptions;
use sunward::{Error, Note};

use super::{AnyView, Graph};
use crate::convert::{Number, each_item, either, numbered, path_of, real};
use crate::interrupt::detached;
use crate::options::{Options, Request, named};
use crate::outcome::{InputError, Raw, raise, raw};

/// Python has turned the waypoints into numbers, and wrapped the test so that it takes a numbered path.
#[derive(Default)]
pub struct Conditions {
    pub options: RouteOptions,
    pub via: Vec<u32>,
    pub allow: Option<Py<PyAny>>,
}

impl Options for Conditions {
    fn set(&mut self, name: &str, value: &Bound<'_, PyAny>) -> PyResult<bool> {
        match name {
            "via" | "limit" | "allow" if value.is_none() => {}
            "via" => {
                self.via = value.extract()?;
                self.options.has_via = !self.via.is_empty();
            }
            "limit" => each_item(value, |column, most| {
                let most = most.extract().map(Total::Integer).or_else(|_| real(&most).map(Total::Float))?;
                self.options.limit.push((column.extract()?, most));
                Ok(())
            })?,
            "allow" => self.allow = Some(value.clone().unbind()),
            _ => return self.options.set(name, value),
        }
        Ok(true)
    }

    fn checked(&self) -> Result<Vec<Note>, Error> {
        self.options.check()
    }
}

impl Conditions {
    /// For the queries that list no paths or walks.
    pub fn refuse_test(&self) -> PyResult<()> {
        self.allow
            .iter()
            .try_for_each(|_| Err(InputError::new_err("allow= is for paths() and walks(); leave it out")))
    }
}

fn number(py: Python<'_>, total: Total) -> PyResult<Bound<'_, PyAny>> {
    match total {
        Total::Integer(total) => total.into_bound_py_any(py),
        Total::Float(total) => total.into_bound_py_any(py),
    }
}

#[pyfunction]
pub fn total<'py>(graph: &Graph, path: &Bound<'py, PyAny>, column: &str) -> PyResult<Bound<'py, PyAny>> {
    number(
        path.py(),
        either!(AnyView, &graph.0, view => view.graph.total(&path_of(path)?, column)).map_err(raise)?,
    )
}

type Least<'py> = (String, Vec<(String, Bound<'py, PyAny>)>);

/// Why no path fits the limits, and each column's least total. `None` if there is no path at all, or a limit comes first.
#[pyfunction]
pub fn least_totals<'py>(
    py: Python<'py>,
    graph: &Graph,
    ends: [u32; 2],
    keywords: Request<Conditions>,
) -> PyResult<Option<Least<'py>>> {
    let least = either!(AnyView, &graph.0, view => {
        let route = view.conditioned(ends, None, &keywords)?;
        detached(py, || route.least_totals())?
    });
    match least {
        Ok(least) => {
            let totals = least.iter().map(|(column, total)| Ok((column.to_owned(), number(py, total)?)));
            Ok(Some((least.to_string(), totals.collect::<PyResult<_>>()?)))
        }
        Err(Error::Unreachable | Error::Stopped(_)) => Ok(None),
        Err(error) => Err(raise(error)),
    }
}

/// The answer is the paths, their total cost, and perhaps the cut's nodes and its edges with their ends.
#[pyfunction]
pub fn disjoint<'py>(
    py: Python<'py>,
    graph: &Graph,
    ends: [u32; 2],
    wanted: (String, usize),
    max_cost: Option<Bound<'py, PyAny>>,
    mut keywords: Request<Conditions>,
) -> PyResult<Raw<'py>> {
    fn described<W: Number>(
        graph: &sunward::Graph<W>,
        set: DisjointPaths<W>,
    ) -> impl for<'py> IntoPyObject<'py> + use<W> {
        let cut = set.cut.map(|cut| {
            let edges = cut.edges.iter().map(|edge| (edge.index(), graph.edges()[edge.index()]));
            let edges = edges.map(|(number, edge)| (number, edge.from.index(), edge.to.index()));
            (Vec::from_iter(cut.nodes.iter().map(|node| node.index())), Vec::from_iter(edges))
        });
        (Vec::from_iter(set.paths.into_iter().map(numbered)), set.cost, cut)
    }
    let kind = named("by", &wanted.0)?;
    keywords.options.refuse_test()?;
    keywords.options.options.disjoint = Some(kind);
    either!(AnyView, &graph.0, view => {
        let route = view.conditioned(ends, max_cost, &keywords)?;
        raw(py, detached(py, || route.disjoint(kind, wanted.1))?.map_err(raise)?.map(|set| described(&view.graph, set)))
    })
}
