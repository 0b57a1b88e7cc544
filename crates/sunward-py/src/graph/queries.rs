//! Questions about a graph, for either type of weight.

use numpy::PyArray1;
use pyo3::prelude::*;
use sunward::graph::{Alternative, MatrixQuery, Paths, Route};

use super::View;
use super::conditions::Conditions;
use super::paths::{Kind, Listing};
use crate::convert::{Number, NumberedPath, ceiling, numbered};
use crate::interrupt::{detached, quietly_in_parallel};
use crate::limits::Keywords;
use crate::options::Request;
use crate::outcome::{Raw, raise, raw};

pub(super) fn listing<W: Number>(route: Route<W>, kind: &str) -> Paths<W> {
    if kind == "walks" { route.walks() } else { route.parallel_edges(kind == "edges").paths() }
}

/// Each route with its overlap and its stretch.
pub(super) fn numbered_alternatives<W: Number>(all: Vec<Alternative<W>>) -> Vec<(NumberedPath<W>, f64, f64)> {
    all.into_iter().map(|it| (numbered(it.path), it.overlap, it.stretch)).collect()
}

impl<W: Number> View<W> {
    pub(super) fn limited(
        &self,
        [from, to]: [u32; 2],
        max_cost: Option<Bound<'_, PyAny>>,
        limits: Keywords,
    ) -> PyResult<Route<W>> {
        Ok(ceiling(max_cost)?
            .into_iter()
            .fold(self.route(from, to).limits(limits.watched()), Route::max_cost))
    }

    pub(super) fn conditioned(
        &self,
        ends: [u32; 2],
        max_cost: Option<Bound<'_, PyAny>>,
        Request { options: Conditions { options, via, .. }, limits }: &Request<Conditions>,
    ) -> PyResult<Route<W>> {
        let route = options.apply(self.limited(ends, max_cost, limits.clone())?);
        Ok(via.iter().fold(route, |route, &waypoint| route.via(self.location(waypoint))))
    }

    fn checked(
        &self,
        ends: [u32; 2],
        max_cost: Option<Bound<'_, PyAny>>,
        request: Request<Conditions>,
    ) -> PyResult<Route<W>> {
        request.options.refuse_test()?;
        request.options.options.check_graph(&self.graph).map_err(raise)?;
        self.conditioned(ends, max_cost, &request)
    }

    pub(super) fn cost<'py>(
        &self,
        py: Python<'py>,
        ends: [u32; 2],
        max_cost: Option<Bound<'py, PyAny>>,
        request: Request<Conditions>,
    ) -> PyResult<Raw<'py>> {
        let route = self.checked(ends, max_cost, request)?;
        raw(py, detached(py, || route.cost())?.map_err(raise)?)
    }

    pub(super) fn path<'py>(
        &self,
        py: Python<'py>,
        ends: [u32; 2],
        max_cost: Option<Bound<'py, PyAny>>,
        request: Request<Conditions>,
    ) -> PyResult<Raw<'py>> {
        let route = self.checked(ends, max_cost, request)?;
        raw(py, detached(py, || route.shortest())?.map_err(raise)?.map(numbered))
    }

    pub(super) fn ranked(
        &self,
        ends: [u32; 2],
        kind: &Kind,
        max_cost: Option<Bound<'_, PyAny>>,
        request: &Request<Conditions>,
    ) -> PyResult<Listing<W>> {
        let route = self.conditioned(ends, max_cost, request)?;
        Ok(match (kind, request.options.allow.clone()) {
            (Kind::Named(kind), None) => Listing::Plain(listing(route, kind)),
            (Kind::Named(kind), Some(test)) => Listing::pruned(route, kind, test),
            (Kind::Front(column, thin), _) => {
                request.options.refuse_test()?;
                Listing::Plain(route.thinned_pareto(column, thin.unwrap_or(1.0)))
            }
        })
    }

    pub(super) fn alternatives<'py>(
        &self,
        py: Python<'py>,
        ends: [u32; 2],
        (count, overlap, stretch): (usize, Option<f64>, Option<f64>),
        max_cost: Option<Bound<'py, PyAny>>,
        mut request: Request<Conditions>,
    ) -> PyResult<Raw<'py>> {
        let options = &mut request.options.options;
        (options.alternatives, options.max_overlap, options.max_stretch) = (Some(count), overlap, stretch);
        options.check().map_err(raise)?;
        let (variety, route) = (options.variety(), self.checked(ends, max_cost, request)?);
        let outcome = detached(py, || route.alternatives(variety.unwrap_or(count.into())))?.map_err(raise)?;
        raw(py, outcome.map(numbered_alternatives))
    }

    /// The costs, row after row.
    pub(super) fn matrix<'py>(
        &self,
        py: Python<'py>,
        ends: [Vec<u32>; 2],
        threads: Option<usize>,
        limits: Keywords,
    ) -> PyResult<Bound<'py, PyAny>> {
        let ([sources, targets], (limits, switch)) =
            (ends.map(|nodes| nodes.into_iter().map(|end| self.location(end))), limits.switched());
        let query = self
            .changes
            .iter()
            .fold(self.graph.matrix(sources, targets).limits(limits), MatrixQuery::changes);
        let cells = quietly_in_parallel(py, (threads, &switch), || {
            let matrix = query.solve()?;
            let ((rows, columns), mut cells) = (matrix.size(), Vec::new());
            cells.reserve_exact(rows * columns);
            for row in (0..rows).take_while(|_| !switch.is_cancelled()) {
                cells.extend((0..columns).map(|column| matrix.get(row, column).unwrap_or(W::NO_PATH)));
            }
            if cells.len() == rows * columns { Ok(cells) } else { Err(sunward::Reason::Cancelled.into()) }
        });
        Ok(PyArray1::from_vec(py, cells?.map_err(raise)?).into_any())
    }
}
