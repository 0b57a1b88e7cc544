//! A state space that Python describes.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use sunward::{Event, Goal, Heuristic, Observer, Problem, Reversible};

use crate::convert::{Number, each_item, get, is_hidden};
use crate::interrupt::callback;

/// Any hashable object, hashed once.
#[derive(Clone)]
pub struct State {
    hash: isize,
    pub object: Py<PyAny>,
}

impl State {
    pub fn new(object: Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(Self { hash: object.hash()?, object: object.unbind() })
    }
}

impl FromPyObject<'_, '_> for State {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Self::new(object.to_owned())
    }
}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.hash.hash(hasher);
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        let are_equal = || callback(|py| self.object.bind(py).eq(&other.object)).unwrap_or(false);
        self.hash == other.hash && (self.object.is(&other.object) || are_equal())
    }
}

impl Eq for State {}

impl std::fmt::Debug for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&callback(|py| Ok(self.object.bind(py).repr()?.to_string())).unwrap_or_default())
    }
}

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
    pub cost: PhantomData<C>,
}

fn list_moves<'py, C: Number>(
    source: &Bound<'py, PyAny>,
    state: &Bound<'py, PyAny>,
    mut emit: impl FnMut(State, C, Label),
) -> PyResult<()> {
    let py = source.py();
    let mut emit = |next, cost: Bound<'py, PyAny>, label: Option<Bound<'py, PyAny>>| {
        emit(State::new(next)?, C::exactly(&cost)?, (cost.unbind(), label.map(Bound::unbind)));
        Ok(())
    };
    if let Ok(adjacency) = source.cast_exact::<Adjacency>() {
        let Adjacency { neighbors, weight, is_reversed } = adjacency.get();
        let weight = weight.bind(py);
        return each_item(&neighbors.bind(py).get_item(state)?, |next, data| {
            let cost = match weight.is_callable() {
                true if *is_reversed => weight.call1((&next, state, data))?,
                true => weight.call1((state, &next, data))?,
                false => {
                    get(&data, weight)?.map_or_else(|| pyo3::IntoPyObjectExt::into_bound_py_any(1, py), Ok)?
                }
            };
            if is_hidden(&cost) { Ok(()) } else { emit(next, cost, None) }
        });
    }
    source.call1((state,))?.try_iter()?.try_for_each(|item| {
        let item = item?;
        let listed = item.cast::<PyList>().ok().map(|list| list.to_tuple());
        match listed.as_ref().or(item.cast::<PyTuple>().ok()).filter(|parts| matches!(parts.len(), 2 | 3)) {
            Some(parts) => emit(
                parts.get_item(0)?,
                parts.get_item(1)?,
                (parts.len() == 3).then(|| parts.get_item(2)).transpose()?,
            ),
            None => Err(PyTypeError::new_err(format!(
                "a successor is {item:?}, but must be (state, cost) or (state, cost, label)"
            ))),
        }
    })
}

impl<C: Number> Problem for Space<C> {
    type State = State;
    type Cost = C;
    type Label = Label;
    type Error = Raised;

    fn successors(&self, state: &State, emit: impl FnMut(State, C, Label)) -> Result<(), Raised> {
        callback(|py| list_moves(self.successors.bind(py), state.object.bind(py), emit)).ok_or(Raised)
    }
}

impl<C: Number> Reversible for Space<C> {
    fn predecessors(&self, state: &State, emit: impl FnMut(State, C, Label)) -> Result<(), Raised> {
        let source = self.predecessors.as_ref().unwrap_or(&self.successors);
        callback(|py| list_moves(source.bind(py), state.object.bind(py), emit)).ok_or(Raised)
    }
}

/// A predicate, or the one goal state.
pub enum Target {
    Accepted(Py<PyAny>),
    Exactly(State),
}

impl Goal<State> for Target {
    fn is_goal(&mut self, state: &State) -> bool {
        match self {
            Self::Accepted(accepts) => {
                callback(|py| accepts.bind(py).call1((&state.object,))?.is_truthy()).unwrap_or(false)
            }
            Self::Exactly(goal) => state == goal,
        }
    }

    fn only(&self) -> Option<&State> {
        match self {
            Self::Accepted(_) => None,
            Self::Exactly(goal) => Some(goal),
        }
    }
}

/// A function that Python may have left out.
pub struct Optional(pub Option<Py<PyAny>>);

impl<C: Number> Heuristic<State, C> for Optional {
    /// `None` and infinity mark a dead end.
    fn estimate(&mut self, state: &State) -> Option<C> {
        let Some(heuristic) = &self.0 else { return Some(C::ZERO) };
        let estimate = callback(|py| {
            let estimate = heuristic.bind(py).call1((&state.object,))?;
            (!estimate.is_none()).then(|| C::at_most(&estimate)).transpose()
        });
        estimate.flatten().filter(|&it| it != C::NO_PATH && it.to_f64() != f64::MAX)
    }
}

impl<C: Number> Observer<State, C> for Optional {
    fn observe(&mut self, event: Event<'_, State, C>) {
        let Some(observer) = &self.0 else { return };
        let fields = match event {
            Event::Opened { state, parent, cost, estimate, .. } => {
                ("opened", &state.object, parent.map(|it| &it.object), cost, Some(estimate))
            }
            Event::Expanded { state, cost, .. } => ("expanded", &state.object, None, cost, None),
            _ => return,
        };
        callback(|py| observer.call1(py, fields));
    }
}
