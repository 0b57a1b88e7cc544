//! The three optimisers, over lists of functions.
//!
//! Callbacks run on the calling thread, and draw from a generator of Python's. After an exception they are
//! skipped, and stand-ins keep the optimiser going until it sees the cancellation. Likewise, once the watch has
//! tripped, moves and ants are ruled out without being made.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use sunward::optimize::{
    Annealing, Ants, Breeding, Construction, Genetic, Neighborhood, OptimizeResult, Random, Survival, seeded,
};
use sunward::{Event, Reason};

use crate::interrupt::{callback, guarded};
use crate::limits::Keywords;
use crate::outcome::{Raw, history, raise, raw};
use crate::watch::Watch;

/// `None` is the stand-in.
type Object = Option<Py<PyAny>>;

/// The problem's functions, in the order of the trait's methods. An optional one may be `None`.
#[derive(FromPyObject)]
pub struct Functions(Vec<Object>);

impl Functions {
    fn call<T: for<'a, 'py> FromPyObject<'a, 'py>>(
        &self,
        number: usize,
        arguments: impl for<'py> PyCallArgs<'py>,
    ) -> Option<T> {
        let function = self.0.get(number)?.as_ref()?;
        callback(|py| function.bind(py).call1(arguments)?.extract().map_err(Into::into))
    }

    fn cost(&self, number: usize, state: &Object) -> f64 {
        self.call(number, (state,)).unwrap_or(f64::NAN)
    }
}

/// The seed, the cost that is good enough, the observer and the limits.
type Terms = (u64, f64, Object, Keywords);

macro_rules! run {
    ($py:expr, $optimizer:expr, $terms:expr, $object:expr) => {{
        let (seed, good_enough, observer, limits) = $terms;
        let optimizer = $optimizer.good_enough(good_enough).limits(limits.watched()).observer(|event| {
            if let (Some(observer), Event::Improved { state, cost, .. }) = (&observer, event) {
                callback(|py| observer.call1(py, ($object(state), cost)));
            }
        });
        finish($py, guarded(|| optimizer.run(&mut seeded(seed)))?, $object)
    }};
}

fn finish<S>(py: Python<'_>, outcome: OptimizeResult<S>, object: impl Fn(&S) -> Object) -> PyResult<Raw<'_>> {
    raw(
        py,
        outcome
            .map_err(raise)?
            .map(|solution| (object(&solution.best), solution.cost, history(&solution.history))),
    )
}

/// A state that moves change in place, and the function that copies it.
pub struct Mutable(Object, Py<PyAny>);

impl Clone for Mutable {
    fn clone(&self) -> Self {
        Self(callback(|py| self.1.call1(py, (&self.0,))), self.1.clone())
    }
}

/// Cost, propose, delta and apply.
struct Moves(Functions, Arc<Watch>);

impl Neighborhood for Moves {
    type State = Mutable;
    type Move = Object;

    fn cost(&mut self, state: &Mutable) -> f64 {
        self.0.cost(0, &state.0)
    }

    fn propose(&mut self, state: &Mutable, _: &mut Random) -> Object {
        self.1.allows().then(|| self.0.call(1, (&state.0,)))?
    }

    fn delta(&mut self, state: &Mutable, change: &Object) -> f64 {
        if self.1.allows() { self.0.call(2, (&state.0, change)).unwrap_or(f64::NAN) } else { f64::INFINITY }
    }

    fn apply(&self, state: &mut Mutable, change: &Object) {
        self.0.call::<Object>(3, (&state.0, change));
    }
}

type Schedule = (Option<[f64; 2]>, Option<[f64; 2]>, bool);

fn scheduled<P: Neighborhood>(
    mut annealing: Annealing<P>,
    (temperatures, acceptance, checked): Schedule,
) -> Annealing<P> {
    if let Some([first, last]) = temperatures {
        annealing = annealing.temperatures(first, last);
    }
    if let Some([first, last]) = acceptance {
        annealing = annealing.acceptance(first, last);
    }
    if checked { annealing.checked() } else { annealing }
}

/// Without `copy`, the functions are just the cost and the neighbour.
#[pyfunction]
pub fn anneal(
    py: Python<'_>,
    start: Object,
    functions: Functions,
    copy: Object,
    schedule: Schedule,
    terms: Terms,
) -> PyResult<Raw<'_>> {
    let watch = terms.3.watch();
    let Some(copy) = copy else {
        // The costs of the start and of the best state are always needed.
        let is_trial = Cell::new(false);
        let simple = Annealing::from_fns(
            start,
            |state, _| {
                is_trial.set(true);
                watch.allows().then(|| functions.call(1, (state,)))?
            },
            |state| if is_trial.take() && !watch.allows() { f64::INFINITY } else { functions.cost(0, state) },
        );
        return run!(py, scheduled(simple, schedule), terms, Object::clone);
    };
    run!(
        py,
        scheduled(Annealing::new(Moves(functions, watch), Mutable(start, copy)), schedule),
        terms,
        |state: &Mutable| state.0.clone()
    )
}

/// Create, cost and cross, which mutates too.
impl Breeding for Functions {
    type Genome = Object;

    fn create(&self, _: &mut Random) -> Object {
        self.call(0, ())
    }

    fn cost(&self, genome: &Object) -> f64 {
        Self::cost(self, 1, genome)
    }

    fn cross(&self, first: &Object, second: &Object, _: &mut Random) -> Object {
        self.call(2, (first, second))
    }
}

/// `settings` are the first and the largest population, the patience and the agreement.
#[pyfunction]
pub fn genetic(
    py: Python<'_>,
    functions: Functions,
    settings: [usize; 4],
    tournament: Option<[usize; 2]>,
    terms: Terms,
) -> PyResult<Raw<'_>> {
    let [first, most, patience, agreement] = settings;
    let survival =
        tournament.map_or(Survival::Lineage, |[entrants, elite]| Survival::Tournament { entrants, elite });
    let genetic = Genetic::new(functions).population(first, most).patience(patience).agreement(agreement);
    run!(py, genetic.survival(survival).parallel(false), terms, Object::clone)
}

struct Walks {
    /// Appeal, begin, candidates, take, take_other, improve, cost and edges_used.
    functions: Functions,
    edge_count: usize,
    watch: Arc<Watch>,
    /// The first ant walks to its end whatever the time, so that there is an answer.
    has_finished_one: AtomicBool,
}

impl Walks {
    fn may_go_on(&self) -> bool {
        self.watch.allows()
            || (!self.has_finished_one.load(Relaxed) && self.watch.tripped() == Some(Reason::Time))
    }

    fn call<T: for<'a, 'py> FromPyObject<'a, 'py>>(
        &self,
        number: usize,
        arguments: impl for<'py> PyCallArgs<'py>,
    ) -> Option<T> {
        self.may_go_on().then(|| self.functions.call(number, arguments))?
    }
}

impl Construction for Walks {
    type State = Object;

    fn edge_count(&self) -> usize {
        self.edge_count
    }

    fn appeal(&self, edge: usize) -> f64 {
        self.watch.allows().then(|| self.functions.call(0, (edge,))).flatten().unwrap_or(1.0)
    }

    fn begin(&self, _: &mut Random) -> Object {
        self.call(1, ())
    }

    fn candidates(&self, ant: &Object, edges: &mut Vec<usize>) {
        edges.extend(self.call::<Vec<usize>>(2, (ant,)).unwrap_or_default());
    }

    fn take(&self, ant: &mut Object, edge: usize) {
        self.call::<Object>(3, (&*ant, edge));
    }

    fn take_other(&self, ant: &mut Object, _: &mut Random) -> bool {
        self.call(4, (&*ant,)).unwrap_or(false)
    }

    fn improve(&self, ant: &mut Object, _: Option<&Object>, _: &mut Random) {
        self.call::<Object>(5, (&*ant,));
    }

    fn cost(&self, ant: &Object) -> f64 {
        let cost = if self.may_go_on() { self.functions.cost(6, ant) } else { f64::INFINITY };
        self.has_finished_one.store(true, Relaxed);
        cost
    }

    fn edges_used(&self, ant: &Object, edges: &mut Vec<usize>) {
        edges.extend(self.call::<Vec<usize>>(7, (ant,)).unwrap_or_default());
    }
}

/// `settings` are the colony, the evaporation, the deviations and the patience.
#[pyfunction]
pub fn ants(
    py: Python<'_>,
    functions: Functions,
    edge_count: usize,
    settings: (usize, f64, f64, usize),
    terms: Terms,
) -> PyResult<Raw<'_>> {
    let (colony, evaporation, deviations, patience) = settings;
    let walks =
        Walks { functions, edge_count, watch: terms.3.watch(), has_finished_one: AtomicBool::new(false) };
    let ants = Ants::new(walks).colony(colony).evaporation(evaporation).deviations(deviations);
    run!(py, ants.patience(patience).parallel(false), terms, Object::clone)
}
