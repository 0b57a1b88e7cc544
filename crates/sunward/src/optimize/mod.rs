//! Good solutions to problems too large to search exactly: [`Annealing`], [`Ants`] and [`Genetic`].
//!
//! All three minimise an `f64` cost, which may be negative; infinity rules a solution out. They run until their budget is
//! used: the time or the steps ([`Limits::expansions`](crate::Limits::expansions)) of their limits. That is
//! the normal end, and the outcome is *found*, with no guarantee. Cancelling gives *stopped*, with the best so
//! far. With a budget of steps alone, one seed gives one answer on any number of threads.
//!
//! ```
//! use sunward::optimize::rand::Rng;
//! use sunward::optimize::{Annealing, seeded};
//!
//! let bumpy = |x: &f64| (x - 3.0).powi(2) - 5.0 * (6.0 * (x - 3.0)).cos();
//! let lowest = Annealing::from_fns(-10.0, |x, random| x + random.random_range(-1.0..1.0), bumpy)
//!     .run(&mut seeded(1))?
//!     .found()?;
//! assert!((lowest.best - 3.0).abs() < 0.01);
//! # Ok::<(), sunward::Error>(())
//! ```

mod annealing;
mod ants;
mod genetic;
pub mod operators;
mod record;

use std::time::Duration;

pub use annealing::{Annealing, Neighborhood, NeighborhoodFns};
pub use ants::{Ants, Construction};
pub use genetic::{Breeding, BreedingFns, Genetic, MAX_POPULATION, Survival};
pub use rand;
use rand::SeedableRng;

use crate::{Error, Outcome};

/// The generator that an optimiser lends to your operators. Its stream is the same on every platform.
pub type Random = rand_xoshiro::Xoshiro256PlusPlus;

/// A generator to pass to an optimiser's `run`, which accepts any other too.
pub fn seeded(seed: u64) -> Random {
    Random::seed_from_u64(seed)
}

/// What an optimiser's `run` returns. It is never *unreachable*.
pub type OptimizeResult<S> = Result<Outcome<Solution<S>, f64>, Error>;

/// The best that an optimiser met.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Solution<S> {
    /// The state or genome.
    pub best: S,
    /// Its cost.
    pub cost: f64,
    /// How the best cost fell. Improvements that follow each other closely are merged, so that a long run
    /// has a few thousand at most.
    pub history: Vec<Improvement>,
}

/// A moment at which the best cost fell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Improvement {
    /// How many steps had been taken.
    pub step: u64,
    /// The time since the run began.
    pub elapsed: Duration,
    /// The new best cost.
    pub cost: f64,
}

/// The settings that the three optimisers share, for a type with the fields `terms` and `observer`.
macro_rules! shared_settings {
    ($name:ident, $state:ty) => {
        /// Sets the budget: a time, a number of steps ([`Limits::expansions`](crate::Limits::expansions)), or
        /// whichever ends first.
        pub fn limits(mut self, limits: crate::Limits) -> Self {
            self.terms.limits = limits;
            self
        }

        /// Ends early, as soon as the cost is this or less.
        pub fn good_enough(mut self, cost: f64) -> Self {
            self.terms.good_enough = cost;
            self
        }

        /// Calls `observer` with an [`Event::Improved`](crate::Event::Improved) whenever the best cost falls.
        pub fn observer<F: FnMut(crate::Event<'_, $state, f64>)>(self, observer: F) -> $name<P, F> {
            self.with_observer(observer)
        }

        /// [`observer`](Self::observer) for a type that implements the trait.
        pub fn with_observer<T: crate::Observer<$state, f64>>(self, observer: T) -> $name<P, T> {
            let Self { problem, settings, terms, .. } = self;
            $name { problem, settings, terms, observer }
        }
    };
}
use shared_settings;
