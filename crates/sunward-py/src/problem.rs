//! A state space that Python describes.

use std::marker::PhantomData;
use std::ops::ControlFlow::{self, Continue};
use std::sync::Arc;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use sunward::{Event, Goal, Heuristic, Observer, Problem, Reversible};

use crate::bound::LowerBound;
use crate::convert::{each_item, get, is_hidden};
use crate::costs::SearchCost;
use crate::interrupt::{callback, pause_at};
use crate::state::State;
use crate::watch::Watch;

/// Successors that are read straight from a NetworkX graph's dictionaries.
#[pyclass(frozen, module = "sunward._native")]
pub struct Adjacency {
    neighbors: Py<PyAny>,
    /// An attribute's name, or a function of `(u, v, data)`.
    weight: Py<PyAny>,
    is_reversed: bool,
}

#[pymethods]
impl Adjacency {
    #[new]
    fn new(neighbors: Py<PyAny>, weight: Py<PyAny>, is_reversed: bool) -> Self {
        Self { neighbors, weight, is_reversed }
    }
}

/// A move's cost as Python gave it, so that integers stay so, and its label if it has one.
pub type Label = (Py<PyAny>, Option<Py<PyAny>>);

/// A callback has raised the exception that is now pending.
#[derive(Debug)]
pub struct Raised;

impl std::fmt::Display for Raised {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a callback raised an exception")
    }
}

pub struct Space<C> {
    pub successors: Py<PyAny>,
    pub predecessors: Option<Py<PyAny>>,
    /// Whether the functions give bare states, whose moves cost 1.
    pub has_unit_costs: bool,
    pub watch: Arc<Watch>,
    pub cost: PhantomData<C>,
}

type Move<C> = (State, C, Label);

fn to_move<'py, C: SearchCost>(
    next: Bound<'py, PyAny>,
    cost: Bound<'py, PyAny>,
    label: Option<Bound<'py, PyAny>>,
) -> PyResult<Move<C>> {
    Ok((State::new(next)?, C::of_step(&cost)?, (cost.unbind(), label.map(Bound::unbind))))
}

fn parse_move<C: SearchCost>(item: &Bound<'_, PyAny>) -> PyResult<Move<C>> {
    let listed = item.cast::<PyList>().ok().map(|list| list.to_tuple());
    match listed.as_ref().or(item.cast::<PyTuple>().ok()).filter(|parts| matches!(parts.len(), 2 | 3)) {
        Some(parts) => to_move(
            parts.get_item(0)?,
            parts.get_item(1)?,
            (parts.len() == 3).then(|| parts.get_item(2)).transpose()?,
        ),
        None => Err(PyTypeError::new_err(format!(
            "a successor is {item:?}, but must be (state, cost) or (state, cost, label)"
        ))),
    }
}

impl Adjacency {
    fn list<C: SearchCost, T>(
        &self,
        state: &Bound<'_, PyAny>,
        mut emit: impl FnMut(Move<C>) -> ControlFlow<T>,
    ) -> PyResult<ControlFlow<T>> {
        let (py, weight, mut flow) = (state.py(), self.weight.bind(state.py()), Continue(()));
        each_item(&self.neighbors.bind(py).get_item(state)?, |next, data| {
            if flow.is_break() {
                return Ok(());
            }
            let cost = match weight.is_callable() {
                true if self.is_reversed => weight.call1((&next, state, data))?,
                true => weight.call1((state, &next, data))?,
                false => get(&data, weight)?.map_or_else(|| 1.into_bound_py_any(py), Ok)?,
            };
            if !is_hidden(&cost) {
                flow = emit(to_move(next, cost, None)?);
            }
            Ok(())
        })?;
        Ok(flow)
    }
}

impl<C: SearchCost> Space<C> {
    /// Once the watch has tripped, the list is cut short or empty.
    fn list<T>(
        &self,
        source: &Py<PyAny>,
        state: &State,
        mut emit: impl FnMut(State, C, Label) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, Raised> {
        if !self.watch.allows() {
            return Ok(Continue(()));
        }
        let emit = |(next, cost, label): Move<C>| emit(next, cost, label);
        let listed = callback(|py| match source.bind(py).cast_exact::<Adjacency>() {
            Ok(adjacency) => adjacency.get().list(state.object.bind(py), emit),
            Err(_) => self.drain(&source.bind(py).call1((&state.object,))?, emit),
        });
        listed.ok_or(Raised)
    }

    fn drain<T>(
        &self,
        moves: &Bound<'_, PyAny>,
        mut emit: impl FnMut(Move<C>) -> ControlFlow<T>,
    ) -> PyResult<ControlFlow<T>> {
        for (index, item) in moves.try_iter()?.enumerate() {
            let flow = emit(match self.has_unit_costs {
                true => to_move(item?, 1.into_bound_py_any(moves.py())?, None)?,
                false => parse_move(&item?)?,
            });
            pause_at(moves.py(), index)?;
            if flow.is_break() || !self.watch.allows() {
                return Ok(flow);
            }
        }
        Ok(Continue(()))
    }
}

/// An `emit` that never breaks.
fn unbroken<C>(mut emit: impl FnMut(State, C, Label)) -> impl FnMut(State, C, Label) -> ControlFlow<()> {
    move |next, cost, label| {
        emit(next, cost, label);
        Continue(())
    }
}

impl<C: SearchCost> Problem for Space<C> {
    type State = State;
    type Cost = C;
    type Label = Label;
    type Error = Raised;

    fn successors(&self, state: &State, emit: impl FnMut(State, C, Label)) -> Result<(), Raised> {
        self.successors_until(state, unbroken(emit)).map(drop)
    }

    fn successors_until<T>(
        &self,
        state: &State,
        emit: impl FnMut(State, C, Label) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, Raised> {
        self.list(&self.successors, state, emit)
    }
}

impl<C: SearchCost> Reversible for Space<C> {
    fn predecessors(&self, state: &State, emit: impl FnMut(State, C, Label)) -> Result<(), Raised> {
        self.predecessors_until(state, unbroken(emit)).map(drop)
    }

    fn predecessors_until<T>(
        &self,
        state: &State,
        emit: impl FnMut(State, C, Label) -> ControlFlow<T>,
    ) -> Result<ControlFlow<T>, Raised> {
        self.list(self.predecessors.as_ref().unwrap_or(&self.successors), state, emit)
    }
}

/// A predicate, the one goal state, or none.
pub enum Target {
    Accepted(Py<PyAny>, Arc<Watch>),
    Exactly(State, Arc<Watch>),
    Nothing,
}

impl Goal<State> for Target {
    fn is_goal(&mut self, state: &State) -> bool {
        match self {
            Self::Accepted(accepts, watch) => {
                watch.call(|py| accepts.bind(py).call1((&state.object,))?.is_truthy()).unwrap_or(false)
            }
            Self::Exactly(goal, watch) => watch.tripped().is_none() && state == goal,
            Self::Nothing => false,
        }
    }

    fn only(&self) -> Option<&State> {
        match self {
            Self::Accepted(..) | Self::Nothing => None,
            Self::Exactly(goal, _) => Some(goal),
        }
    }
}

/// A heuristic that Python may have left out.
pub struct Estimator(pub Option<Py<PyAny>>, pub Arc<Watch>);

impl<C: SearchCost> Heuristic<State, C> for Estimator {
    fn estimate(&mut self, state: &State) -> Option<C> {
        let Some(heuristic) = &self.0 else { return Some(C::ZERO) };
        self.1.call(|py| C::of_estimate(&heuristic.bind(py).call1((&state.object,))?))?
    }
}

/// Passes events to Python's observer and to the lower bound, where there are such.
pub struct Listeners<C> {
    pub observer: Option<Py<PyAny>>,
    pub bound: Option<LowerBound<C>>,
    pub watch: Arc<Watch>,
}

impl<C: SearchCost> Observer<State, C> for Listeners<C> {
    fn observe(&mut self, event: Event<'_, State, C>) {
        if let Some(bound) = self.bound.as_ref().filter(|_| self.watch.tripped().is_none()) {
            bound.observe(&event);
        }
        let Some(observer) = &self.observer else { return };
        let (kind, state, parent, cost, estimate) = match event {
            Event::Opened { state, parent, cost, estimate, .. } => {
                ("opened", &state.object, parent.map(|it| &it.object), cost, Some(estimate))
            }
            Event::Expanded { state, cost, .. } => ("expanded", &state.object, None, cost, None),
            _ => return,
        };
        self.watch.call(|py| {
            let estimate = estimate.map(|it| it.to_python(py)).transpose()?;
            observer.call1(py, (kind, state, parent, cost.to_python(py)?, estimate))
        });
    }

    fn wants_events(&self) -> bool {
        self.observer.is_some() || self.bound.is_some()
    }
}
