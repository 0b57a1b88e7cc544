//! Simulated annealing.

use std::convert::Infallible;
use std::marker::PhantomData;

use rand::{Rng, SeedableRng};

use super::record::{End, Record, Terms, finite, require};
use super::{OptimizeResult, Random, shared_settings};
use crate::{Error, Observer};

const DEFAULT_STEPS: u64 = 1_000_000;
/// The temperature is set this often, or more often when steps are slow.
const STEPS_PER_TEMPERATURE: usize = 64;
/// Up to this many moves lead from the stored best state to the current one.
const LONGEST_TRAIL: usize = 256;
/// Calibration ends after this many steps or this share of the budget.
const CALIBRATION: (usize, f64) = (4_000, 0.02);

/// A problem whose solutions change by small moves; see [`Annealing`].
pub trait Neighborhood {
    /// A complete solution. It is cloned only now and then, to keep the best.
    type State: Clone;
    /// A change to a state.
    type Move;

    /// A state's full cost. It is needed only at the start and the end.
    fn cost(&mut self, state: &Self::State) -> f64;

    /// Picks a move at random.
    fn propose(&mut self, state: &Self::State, random: &mut Random) -> Self::Move;

    /// How much the move would add to the cost. Infinity forbids it.
    fn delta(&mut self, state: &Self::State, change: &Self::Move) -> f64;

    /// The cost after the move, from the cost before it. Override this where that is known more exactly than as
    /// a sum of deltas, which loses digits after a very large cost.
    fn cost_after(&mut self, state: &Self::State, cost: f64, change: &Self::Move) -> f64 {
        cost + self.delta(state, change)
    }

    /// Makes the move. Accepted moves may be made again, in order, on an earlier copy of the state.
    fn apply(&self, state: &mut Self::State, change: &Self::Move);
}

/// The [`Neighborhood`] of [`Annealing::from_fns`]. A move is the next state.
#[derive(Clone, Debug)]
pub struct NeighborhoodFns<S, N, C> {
    neighbor: N,
    cost: C,
    state: PhantomData<fn(S)>,
}

impl<S: Clone, N: FnMut(&S, &mut Random) -> S, C: FnMut(&S) -> f64> Neighborhood
    for NeighborhoodFns<S, N, C>
{
    type State = S;
    type Move = S;

    fn cost(&mut self, state: &S) -> f64 {
        (self.cost)(state)
    }

    fn propose(&mut self, state: &S, random: &mut Random) -> S {
        (self.neighbor)(state, random)
    }

    fn delta(&mut self, state: &S, next: &S) -> f64 {
        (self.cost)(next) - (self.cost)(state)
    }

    fn cost_after(&mut self, _: &S, _: f64, next: &S) -> f64 {
        (self.cost)(next)
    }

    fn apply(&self, state: &mut S, next: &S) {
        state.clone_from(next);
    }
}

#[derive(Clone, Debug)]
struct Settings<S> {
    start: S,
    temperatures: Option<[f64; 2]>,
    acceptance: [f64; 2],
    checked: bool,
}

/// Simulated annealing: a random walk that takes fewer and fewer uphill moves as its budget runs out.
///
/// A step is one proposed move, and the default budget is a million. Implement [`Neighborhood`] so that no
/// state is cloned in a step, or start with [`from_fns`](Self::from_fns).
///
/// ```
/// use sunward::optimize::rand::Rng;
/// use sunward::optimize::{Annealing, Neighborhood, Random, seeded};
///
/// /// Splits numbers into two heaps of equal sum. The state has each number's sign, and the total.
/// struct Split(Vec<f64>);
///
/// impl Neighborhood for Split {
///     type State = (Vec<f64>, f64);
///     type Move = usize;
///
///     fn cost(&mut self, (_, total): &Self::State) -> f64 {
///         total.abs()
///     }
///     fn propose(&mut self, _: &Self::State, random: &mut Random) -> usize {
///         random.random_range(0..self.0.len())
///     }
///     fn delta(&mut self, (signs, total): &Self::State, &i: &usize) -> f64 {
///         (total - 2.0 * signs[i] * self.0[i]).abs() - total.abs()
///     }
///     fn apply(&self, (signs, total): &mut Self::State, &i: &usize) {
///         *total -= 2.0 * signs[i] * self.0[i];
///         signs[i] = -signs[i];
///     }
/// }
///
/// let numbers = Split(vec![4.0, 5.0, 6.0, 7.0, 8.0]);
/// let annealing = Annealing::new(numbers, (vec![1.0; 5], 30.0)).good_enough(0.0).checked();
/// assert_eq!(annealing.run(&mut seeded(1))?.found()?.cost, 0.0);
/// # Ok::<(), sunward::Error>(())
/// ```
#[must_use = "nothing happens until `run` is called"]
pub struct Annealing<P: Neighborhood, O = ()> {
    problem: P,
    settings: Settings<P::State>,
    terms: Terms,
    observer: O,
}

impl<S: Clone, N, C> Annealing<NeighborhoodFns<S, N, C>>
where
    N: FnMut(&S, &mut Random) -> S,
    C: FnMut(&S) -> f64,
{
    /// The simple form: `neighbor` makes a slightly different state, and `cost` judges it. A cost of infinity
    /// forbids a neighbour.
    pub fn from_fns(start: S, neighbor: N, cost: C) -> Self {
        Self::new(NeighborhoodFns { neighbor, cost, state: PhantomData }, start)
    }
}

impl<P: Neighborhood> Annealing<P> {
    /// Anneals from the state `start`.
    pub fn new(problem: P, start: P::State) -> Self {
        let settings = Settings { start, temperatures: None, acceptance: [0.2, 1e-4], checked: false };
        Self { problem, settings, terms: Terms::default(), observer: () }
    }
}

impl<P: Neighborhood, O: Observer<P::State, f64>> Annealing<P, O> {
    shared_settings!(Annealing, P::State);

    /// Calibrates the temperatures so that these shares of uphill moves are taken at first and at last: 0.2
    /// and 0.0001 by default. The moves are sampled during a short descent from the start.
    pub fn acceptance(mut self, first: f64, last: f64) -> Self {
        self.settings.acceptance = [first, last];
        self
    }

    /// Cools geometrically from `first` to `last`, in units of cost, with no calibration.
    pub fn temperatures(mut self, first: f64, last: f64) -> Self {
        self.settings.temperatures = Some([first, last]);
        self
    }

    /// Compares every `delta` with the full costs before and after its move. This is slow, and meant for tests.
    pub fn checked(mut self) -> Self {
        self.settings.checked = true;
        self
    }

    /// Runs on this thread until the budget is used. The cost of the answer is computed afresh.
    ///
    /// # Errors
    /// [`Error::Invalid`] for a setting out of range, a cost that is not finite, or a wrong `delta` when
    /// [`checked`](Self::checked).
    pub fn run(self, random: &mut impl Rng) -> OptimizeResult<P::State> {
        let Self { mut problem, settings, terms, observer } = self;
        let Settings { start, temperatures, acceptance, checked } = settings;
        let falls = |[first, last]: [f64; 2], top| 0.0 < last && last <= first && first < top;
        require(falls(acceptance, 1.0), "the shares of acceptance must lie between 0 and 1, and not rise")?;
        let is_cooling = temperatures.is_none_or(|pair| falls(pair, f64::INFINITY));
        require(is_cooling, "the temperatures must be finite and above 0, and not rise")?;
        let record = Record::begin(terms, DEFAULT_STEPS, observer);
        let cost = finite(problem.cost(&start))?;
        let best = Best { state: start.clone(), trail: Some(Vec::new()), best_at: 0 };
        let random = Random::from_rng(random);
        let mut walk = Walk { problem, state: start, cost, best, record, random, checked };
        let Err(end) = walk.cool(temperatures, acceptance);
        let Walk { mut problem, mut best, mut record, .. } = walk;
        best.catch_up(&problem);
        if !matches!(end, End::Failed(_)) {
            record.correct(finite(problem.cost(&best.state))?);
        }
        record.finish(end, Some(best.state))
    }
}

/// The best state, kept without cloning at every improvement: it is `state` after `trail[..best_at]`.
struct Best<P: Neighborhood> {
    state: P::State,
    /// The moves from `state` to the current state, unless they grew too many.
    trail: Option<Vec<P::Move>>,
    best_at: usize,
}

impl<P: Neighborhood> Best<P> {
    fn catch_up(&mut self, problem: &P) {
        for change in self.trail.iter_mut().flat_map(|trail| trail.drain(..self.best_at)) {
            problem.apply(&mut self.state, &change);
        }
        self.best_at = 0;
    }

    fn follow(&mut self, problem: &P, change: P::Move, current: &P::State, is_best: bool) {
        match &mut self.trail {
            Some(trail) => {
                trail.push(change);
                self.best_at = if is_best { trail.len() } else { self.best_at };
                if trail.len() >= LONGEST_TRAIL {
                    self.catch_up(problem);
                    self.trail.take_if(|trail| trail.len() >= LONGEST_TRAIL);
                }
            }
            None if is_best => {
                self.state.clone_from(current);
                self.trail = Some(Vec::new());
            }
            None => {}
        }
    }
}

struct Walk<P: Neighborhood, O> {
    problem: P,
    state: P::State,
    cost: f64,
    best: Best<P>,
    record: Record<O>,
    random: Random,
    checked: bool,
}

impl<P: Neighborhood, O: Observer<P::State, f64>> Walk<P, O> {
    fn cool(&mut self, temperatures: Option<[f64; 2]>, acceptance: [f64; 2]) -> Result<Infallible, End> {
        self.record.improve(&self.state, self.cost)?;
        let [first, last] = temperatures.map_or_else(|| self.calibrate(acceptance), Ok)?;
        let used_before = self.record.meter.fraction_used();
        loop {
            let progress = (self.record.meter.fraction_used() - used_before) / (1.0 - used_before);
            let temperature = first.powf(1.0 - progress) * last.powf(progress);
            for _ in 0..STEPS_PER_TEMPERATURE {
                self.step(temperature)?;
            }
        }
    }

    /// Descends, and finds the temperatures at which the later rises that it refused would have passed.
    fn calibrate(&mut self, acceptance: [f64; 2]) -> Result<[f64; 2], End> {
        let (mut rises, mut steps) = (Vec::new(), 0);
        let until = self.record.meter.fraction_used() + CALIBRATION.1;
        while rises.is_empty() || (steps < CALIBRATION.0 && self.record.meter.fraction_used() < until) {
            let delta = self.step(0.0)?;
            rises.extend((delta > 0.0 && delta.is_finite()).then_some(delta));
            steps += 1;
        }
        Ok(acceptance.map(|share| temperature_for(share, &rises[rises.len() / 2..])))
    }

    /// Proposes a move, perhaps takes it, and returns its delta.
    #[inline]
    fn step(&mut self, temperature: f64) -> Result<f64, End> {
        self.record.meter.tick(|| 0)?;
        self.record.meter.generated += 1;
        let change = self.problem.propose(&self.state, &mut self.random);
        let cost = self.problem.cost_after(&self.state, self.cost, &change);
        if cost == f64::INFINITY {
            return Ok(cost);
        }
        let delta = finite(cost)? - self.cost;
        if self.checked {
            self.check(&change, delta)?;
        }
        // Past 20 temperatures the chance is too small to be worth an exponential.
        let passes = delta <= 0.0
            || (delta < 20.0 * temperature && self.random.random::<f64>() < (-delta / temperature).exp());
        if passes {
            self.problem.apply(&mut self.state, &change);
            self.cost = cost;
            let is_best = cost < self.record.best_cost;
            self.best.follow(&self.problem, change, &self.state, is_best);
            if is_best {
                self.record.improve(&self.state, cost)?;
            }
        }
        Ok(delta)
    }

    #[cold]
    fn check(&mut self, change: &P::Move, delta: f64) -> Result<(), Error> {
        let mut next = self.state.clone();
        self.problem.apply(&mut next, change);
        let (before, after) = (self.problem.cost(&self.state), finite(self.problem.cost(&next))?);
        let rounding = 1e-11 * before.abs().max(after.abs()).max(self.record.first_cost().abs());
        if (after - before - delta).abs() <= rounding {
            return Ok(());
        }
        let (step, change) = (self.record.meter.expanded, after - before);
        Err(Error::Invalid(format!(
            "at step {step} the delta is {delta}, but the cost goes from {before} to {after}, a change of {change}"
        )))
    }
}

/// The temperature at which this share of the rises would be accepted, by bisection of its logarithm.
fn temperature_for(share: f64, rises: &[f64]) -> f64 {
    let (mut low, mut high) = (f64::MIN_POSITIVE.ln(), f64::MAX.ln());
    for _ in 0..20 {
        let middle = low.midpoint(high);
        let temperature = middle.exp();
        let accepted: f64 = rises.iter().map(|rise| (-rise / temperature).exp()).sum();
        *(if accepted < share * rises.len() as f64 { &mut low } else { &mut high }) = middle;
    }
    low.exp()
}

impl<P: Neighborhood, O> std::fmt::Debug for Annealing<P, O> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Annealing").field("limits", &self.terms.limits).finish_non_exhaustive()
    }
}
