//! A request for a tour.

use std::sync::OnceLock;
use std::time::Duration;

use super::instance::Instance;
use super::on_graph::OnGraph;
use super::{MAX_EXACT_STOPS, Method, Shape, Stops, Tour, exact, methods, reach};
use crate::Meter;
use crate::graph::{Changes, NodeRef};
use crate::optimize::{Improvement, seeded};
use crate::{Cost, Error, Event, Graph, Guarantee, Limits, Note, Outcome, Reason, Setting, message};

/// How long a search without a budget takes.
pub const DEFAULT_TIME: Duration = Duration::from_secs(2);
/// Routing a tour's legs gets at least this long, even after cancelling, so that the best tour has its path.
const TIME_FOR_LEGS: Duration = Duration::from_millis(500);
const EXACT_BY_DEFAULT: usize = 16;
/// The optimisers need more stops than this.
const ALWAYS_EXACT: usize = 3;

/// What [`TourQuery::solve`] returns.
pub type TourResult<W> = Result<Outcome<Tour<W>, W>, Error>;

/// A request for a [`Tour`]; see [`Stops::tour`] and [`Graph::tour`].
#[derive(Clone, Debug)]
#[must_use = "nothing happens until `solve` is called"]
pub struct TourQuery<W: Cost> {
    /// On a graph, the stops' costs are found on first need.
    stops: OnceLock<Stops<W>>,
    on_graph: Option<OnGraph<W>>,
    shape: Shape,
    method: Method,
    seed: u64,
    limits: Limits,
}

impl<W: Cost> Stops<W> {
    /// Begins a request for a tour: by default a closed one from stop 0, within 2 seconds.
    pub fn tour(&self) -> TourQuery<W> {
        TourQuery::new(self.clone().into(), None)
    }
}

impl<W: Cost> Graph<W> {
    /// Begins a request for a tour of some nodes, whose legs are shortest paths. The answer has the whole
    /// [`path`](Tour::path). A stop is known by its position in `stops`. Without a budget, the 2 seconds
    /// begin once the legs' costs are known. Turn rules hold within each leg, and a stop may be left in any direction.
    ///
    /// ```
    /// let town = sunward::Graph::undirected([("depot", "x", 1), ("x", "a", 2), ("x", "b", 3)])?;
    /// let tour = town.tour(["depot", "b", "a"]).start(0).open(true).solve()?.found()?;
    /// assert_eq!((tour.order, tour.cost), (vec![0, 2, 1], 8));
    /// assert_eq!(town.names_along(&tour.path.unwrap()), ["depot", "x", "a", "x", "b"]);
    /// # Ok::<(), sunward::Error>(())
    /// ```
    pub fn tour(&self, stops: impl IntoIterator<Item: NodeRef>) -> TourQuery<W> {
        TourQuery::new(OnceLock::new(), Some(OnGraph::new(self, stops)))
    }
}

impl<W: Cost> TourQuery<W> {
    fn new(stops: OnceLock<Stops<W>>, on_graph: Option<OnGraph<W>>) -> Self {
        Self {
            stops,
            on_graph,
            shape: Shape::default(),
            method: Method::Auto,
            seed: 0,
            limits: Limits::new(),
        }
    }

    /// Begins at this stop.
    pub fn start(mut self, stop: usize) -> Self {
        self.shape.start = Some(stop);
        self
    }

    /// Ends at this stop, which makes the tour open unless it is the start too.
    pub fn end(mut self, stop: usize) -> Self {
        self.shape.end = Some(stop);
        self
    }

    /// Leaves out the leg back to the first stop. An end that is not given is chosen freely.
    pub fn open(mut self, is_open: bool) -> Self {
        self.shape.is_open = is_open;
        self
    }

    /// For stops on a graph, answers for the graph with these changes. For other stops they are an error.
    pub fn changes(mut self, changes: &Changes<W>) -> Self {
        if let Some(on_graph) = &mut self.on_graph {
            on_graph.apply(changes);
        }
        self.stops.take();
        self
    }

    /// Chooses how to search. Up to three stops are always solved exactly.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Seeds the random choices; 0 by default.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the budget, set-up included: a time, a number of the [optimiser's](crate::optimize) steps, or both.
    /// Using it up is the normal end. With steps alone, one seed always gives the same tour. A memory limit
    /// bounds the genetic population and the exact method's table.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Says which of the options have no effect on this tour, if any.
    pub fn notes(&self) -> Vec<Note> {
        let count = match &self.on_graph {
            Some(on_graph) => on_graph.nodes().ok().map(<[_]>::len),
            None => self.stops.get().map(Stops::stop_count),
        };
        let turns = self.on_graph.as_ref().filter(|it| it.has_ruled_stop()).map(|_| {
            let text = "a tour may leave a stop in any direction, even by a turn that is banned to those who pass; \
                        for a route that keeps the rules there too, give the stops in order as waypoints";
            Note::new("turns_at_stops", text)
        });
        let text = match self.method {
            Method::Exact if self.seed != 0 => {
                message![Setting::new("seed"), " has no effect: the exact method makes no random choices"]
            }
            Method::Anneal | Method::Ants | Method::Genetic if count.is_some_and(|it| it <= ALWAYS_EXACT) => {
                let cause = format!(" has no effect: up to {ALWAYS_EXACT} stops are always solved exactly");
                message![Setting::new("method"), cause]
            }
            _ => return Vec::from_iter(turns),
        };
        [Note::new("option_not_used", text)].into_iter().chain(turns).collect()
    }

    /// Finds the tour. The genetic search and the ants use all threads of the current rayon pool.
    ///
    /// The outcome is *unreachable* if it is proved that there is none, and *stopped* after cancelling, or if a
    /// limit came before any tour was known. On a graph, routing the legs gets at least half a second, even then.
    /// If a limit ends that, the outcome is *stopped*, and its best tour has no [`path`](Tour::path).
    ///
    /// # Errors
    /// [`Error::UnknownNode`], [`Error::Overflow`], or [`Error::Invalid`] for an end that is no stop, an open tour
    /// that ends at its start, or too many stops.
    pub fn solve(&self) -> TourResult<W> {
        self.solve_observed(|_| ())
    }

    /// [`solve`](Self::solve), calling `observer` with an [`Event::Improved`] whenever the best cost falls.
    ///
    /// # Errors
    /// As for `solve`.
    pub fn solve_observed(&self, mut observer: impl FnMut(Event<'_, (), f64>)) -> TourResult<W> {
        let mut meter = Meter::start(self.limits.clone());
        match self.search(&mut meter, &mut |cost| observer(Event::improved(&(), cost))) {
            Err(Error::Stopped(reason)) => Ok(Outcome::stopped(reason, None, None, meter.stats())),
            Err(Error::Unreachable) => Ok(Outcome::unreachable(meter.stats())),
            other => self.with_path(other?, &meter),
        }
    }

    /// Routes the legs of an outcome's tour, if its stops are on a graph.
    fn with_path(&self, mut outcome: Outcome<Tour<W>, W>, meter: &Meter) -> TourResult<W> {
        let (Outcome::Found { answer: tour, stats, .. } | Outcome::Stopped { best: Some(tour), stats, .. }) =
            &mut outcome
        else {
            return Ok(outcome);
        };
        let Some(on_graph) = &self.on_graph else { return Ok(outcome) };
        let limits = meter.remaining().without_expansions();
        let limits = match meter.time_left() {
            _ if limits.is_cancelled() => limits.without_cancel().time(TIME_FOR_LEGS),
            Some(left) => limits.time(left.max(TIME_FOR_LEGS)),
            None => limits,
        };
        let legs = self.checked_shape(tour.order.len())?.legs(&tour.order).collect();
        let routed = on_graph.path(tour.order[0], legs, tour.cost, limits);
        let routed = routed.map(|(path, legs)| (tour.path, tour.legs) = (Some(path), legs));
        *stats = meter.stats();
        match (routed, outcome) {
            (Err(Error::Stopped(reason)), Outcome::Found { answer, stats, .. }) => {
                let reason = meter.cancellation().err().unwrap_or(reason);
                Ok(Outcome::stopped(reason, Some(answer), None, stats))
            }
            (Ok(()) | Err(Error::Stopped(_)), outcome) => Ok(outcome),
            (Err(error), _) => Err(error),
        }
    }

    /// After an outcome of *unreachable*, the stops to blame: those that cannot be reached from the others, or
    /// cannot reach them. It is empty if only the lack of direct legs in a matrix rules out a tour.
    ///
    /// # Errors
    /// As for [`solve`](Self::solve), and [`Error::Stopped`].
    pub fn unreachable_stops(&self) -> Result<Vec<usize>, Error> {
        let meter = Meter::start(self.limits.clone());
        let stops = self.stops(&meter)?;
        let shape = self.checked_shape(stops.stop_count())?;
        Ok(reach::stranded(stops, &reach::groups(stops, &meter)?, shape, &meter)?)
    }

    fn stops(&self, meter: &Meter) -> Result<&Stops<W>, Error> {
        if let (None, Some(on_graph)) = (self.stops.get(), &self.on_graph) {
            _ = self.stops.set(on_graph.stops(meter)?);
        }
        self.stops.get().ok_or_else(|| Error::Invalid("changes are for stops on a graph".into()))
    }

    fn checked_shape(&self, count: usize) -> Result<Shape, Error> {
        let Shape { start, end, is_open } = self.shape;
        if let Some(stop) = start.max(end).filter(|&stop| stop >= count) {
            return Err(Error::Invalid(format!("there is no stop {stop}: they run from 0 to {}", count - 1)));
        }
        match end {
            Some(_) if end != start => Ok(Shape { start, end, is_open: true }),
            Some(_) if is_open && count > 1 => {
                Err(Error::Invalid("an open tour cannot end where it starts".into()))
            }
            _ => Ok(Shape { start, end: None, is_open }),
        }
    }

    fn search(&self, meter: &mut Meter, improved: &mut dyn FnMut(f64)) -> TourResult<W> {
        let stops = self.stops(meter)?;
        let (count, shape) = (stops.stop_count(), self.checked_shape(stops.stop_count())?);
        if self.method == Method::Exact && count > MAX_EXACT_STOPS {
            let most = MAX_EXACT_STOPS;
            return Err(Error::Invalid(format!(
                "the exact method takes at most {most} stops, and there are {count}"
            )));
        }
        let groups = reach::groups(stops, meter)?;
        if !reach::stranded(stops, &groups, shape, meter)?.is_empty() {
            return Err(Error::Unreachable);
        }
        let is_exact_in_reach = count <= EXACT_BY_DEFAULT && exact::fits::<W>(count, meter);
        if count <= ALWAYS_EXACT
            || self.method == Method::Exact
            || (self.method == Method::Auto && is_exact_in_reach)
        {
            let lifted = (count <= ALWAYS_EXACT).then(|| meter.replace_limits(Limits::new()));
            let order = exact::best_order(stops, shape, meter)?.ok_or(Error::Unreachable)?;
            if let Some(limits) = lifted {
                _ = meter.replace_limits(limits);
            }
            let mut answer = self.tour(stops, shape, order, Method::Exact)?.ok_or(Error::Unreachable)?;
            let (stats, cost) = (meter.stats(), answer.cost.to_f64());
            improved(cost);
            answer.history.push(Improvement { step: stats.expanded, elapsed: stats.elapsed, cost });
            return Ok(Outcome::answered(answer, Guarantee::Optimal, stats));
        }
        self.optimize(stops, shape, groups, meter, improved)
    }

    fn optimize(
        &self,
        stops: &Stops<W>,
        shape: Shape,
        groups: Vec<Vec<usize>>,
        whole: &mut Meter,
        improved: &mut dyn FnMut(f64),
    ) -> TourResult<W> {
        // Routing the legs takes less than their matrix did.
        let limits = match whole.time_left() {
            Some(left) if self.on_graph.is_some() => {
                whole.remaining().time(left - whole.stats().elapsed.min(left / 2))
            }
            _ if self.limits.has_budget() => whole.remaining(),
            _ => whole.remaining().time(DEFAULT_TIME),
        };
        let (meter, began) = (Meter::start(limits), whole.stats().elapsed);
        let instance = Instance::new(stops, shape, groups, &meter)?;
        if instance.is_hopeless() {
            return Err(Error::Unreachable);
        }
        let method =
            if self.method == Method::Auto { methods::choose(&instance, &meter) } else { self.method };

        let mut report = |cost| instance.in_units(cost).into_iter().for_each(&mut *improved);
        let outcome = methods::run(method, &instance, &meter, &mut seeded(self.seed), &mut report)?;

        let (work, set_up) =
            (outcome.stats(), began + meter.stats().elapsed.saturating_sub(outcome.stats().elapsed));
        (whole.expanded, whole.generated) = (work.expanded, work.generated);
        let (solution, stop) = match outcome {
            Outcome::Found { answer, .. } => (answer, None),
            Outcome::Stopped { reason, best, .. } => (best.ok_or(reason)?, Some(reason)),
            Outcome::Unreachable { .. } => return Err(Error::Unreachable),
        };
        let limit = if whole.expansions_left() == 0 { Reason::Expansions } else { Reason::Time };
        let mut answer = self
            .tour(stops, shape, instance.stops_along(&solution.best), method)?
            .ok_or(stop.unwrap_or(limit))?;
        let converted = |it: &Improvement| {
            Some(Improvement { cost: instance.in_units(it.cost)?, elapsed: set_up + it.elapsed, ..*it })
        };
        answer.history.extend(solution.history.iter().filter_map(converted));
        // The last cost is the true one, and not a sum of scaled legs.
        let last = solution.history.last().map(|it| Improvement {
            cost: answer.cost.to_f64(),
            elapsed: set_up + it.elapsed,
            ..*it
        });
        answer.history.retain(|it| last.is_some_and(|last| it.step < last.step && it.cost > last.cost));
        answer.history.extend(last);
        Ok(match stop {
            None => Outcome::answered(answer, Guarantee::None, whole.stats()),
            Some(reason) => Outcome::stopped(reason, Some(answer), None, whole.stats()),
        })
    }

    /// Turns the order to its start, and sums its legs. `None` if one has no way.
    fn tour(
        &self,
        stops: &Stops<W>,
        shape: Shape,
        mut order: Vec<usize>,
        method: Method,
    ) -> Result<Option<Tour<W>>, Error> {
        if !shape.is_open {
            let first = order.iter().position(|&stop| stop == shape.start.unwrap_or(0));
            order.rotate_left(first.unwrap_or(0));
        }
        // Of two directions that cost the same, the one that begins with the lower number.
        let turnable = &mut order[usize::from(!shape.is_open)..];
        let has_free_ends = !shape.is_open || shape.start.or(shape.end).is_none();
        if stops.is_symmetric() && has_free_ends && turnable.first() > turnable.last() {
            turnable.reverse();
        }
        let Some(legs) =
            shape.legs(&order).map(|(from, to)| stops.cost(from, to)).collect::<Option<Vec<W>>>()
        else {
            return Ok(None);
        };
        let cost = legs
            .into_iter()
            .try_fold(W::ZERO, W::checked_plus)
            .filter(|&cost| cost < W::CAP)
            .ok_or(Error::Overflow)?;
        let (path, legs, history) = Default::default();
        Ok(Some(Tour { order, cost, is_closed: !shape.is_open, path, legs, method, history }))
    }
}
