//! Costs of other types than the built-in numbers.

use std::fmt::{self, Debug, Display};
use std::time::Duration;

use super::{AnyCost, Arithmetic, Convert, Cost};

/// Makes a type of your own a cost. `u128`, `i128`, [`Duration`] and lexicographic pairs and triples have it already.
///
/// The one-call searches, such as [`astar`](crate::astar), take such costs as they are. A
/// [`Problem`](crate::Problem) wraps them in [`Custom`].
///
/// The order must be total, and adding the same cost to two others must keep their order.
///
/// ```
/// use sunward::CustomCost;
///
/// /// Fewest changes first, and then fewest minutes.
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Trip {
///     changes: u8,
///     minutes: u16,
/// }
///
/// impl CustomCost for Trip {
///     const ZERO: Self = Self { changes: 0, minutes: 0 };
///     const MAX: Self = Self { changes: u8::MAX, minutes: u16::MAX };
///
///     fn checked_add(self, other: Self) -> Option<Self> {
///         let changes = self.changes.checked_add(other.changes)?;
///         Some(Self { changes, minutes: self.minutes.checked_add(other.minutes)? })
///     }
/// }
///
/// let rides = |&stop: &u32| [(stop + 1, Trip { changes: 0, minutes: 9 }), (stop + 3, Trip { changes: 1, minutes: 5 })];
/// assert_eq!(sunward::dijkstra(0, rides, |&stop| stop == 3)?.found()?.cost, Trip { changes: 0, minutes: 27 });
/// # Ok::<(), sunward::Error>(())
/// ```
pub trait CustomCost: Copy + PartialOrd + Debug + Send + Sync + 'static {
    /// The cost of the empty path.
    const ZERO: Self;
    /// No cost is greater.
    const MAX: Self;

    /// The sum, or `None` if it overflows, which ends the search with [`Error::Overflow`](crate::Error::Overflow).
    fn checked_add(self, other: Self) -> Option<Self>;

    /// Whether a step or an estimate may have this cost.
    fn is_allowed(self) -> bool {
        (Self::ZERO..=Self::MAX).contains(&self)
    }

    /// For a type whose sums are rounded: the greatest cost that counts as equal to this one, under a ceiling and
    /// among cheapest paths.
    fn allowing_for_rounding(self) -> Self {
        self
    }

    /// The nearest `f64`, if the cost is a single quantity; otherwise NaN. Weighted and anytime A* need this and
    /// [`from_quantity`](Self::from_quantity).
    fn to_quantity(self) -> f64 {
        f64::NAN
    }

    /// The inverse of [`to_quantity`](Self::to_quantity). It rounds down, and saturates.
    fn from_quantity(_quantity: f64) -> Option<Self> {
        None
    }
}

/// A [`CustomCost`] as a [`Cost`], for a [`Problem`](crate::Problem) and its [`Query`](crate::Query).
///
/// Graphs, tours, `bidirectional` and `solutions` need the built-in numbers, and refuse it.
///
/// ```
/// use std::time::Duration;
/// use sunward::search::Searcher;
/// use sunward::{Custom, Query, problem};
///
/// let walk = problem::from_fn(|&n: &u32| [(n + 1, Custom(Duration::from_secs(40)))]);
/// let query = Query::between(walk, 0, 3).max_cost(Custom(Duration::from_secs(600)));
/// assert_eq!(Searcher::new().search(query)?.found()?.cost.0.as_secs(), 120);
/// # Ok::<(), sunward::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct Custom<T>(pub T);

/// As `Debug` shows the cost inside.
impl<T: Debug> Display for Custom<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: CustomCost> Cost for Custom<T> {
    const ZERO: Self = Self(T::ZERO);

    #[inline]
    fn to_f64(self) -> f64 {
        self.0.to_quantity()
    }
}

impl<T: CustomCost> Arithmetic for Custom<T> {
    const IS_NUMBER: bool = false;
    const INTEGER: bool = true;
    const NOISE: f64 = 0.0;
    const CAP: Self = Self(T::MAX);
    const UNREACHED: Self = Self(T::MAX);

    #[inline]
    fn is_valid(self) -> bool {
        self.0.is_allowed()
    }
    #[inline]
    fn checked_plus(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }
    #[inline]
    fn capped_plus(self, other: Self) -> Self {
        self.checked_plus(other).unwrap_or(Self::CAP)
    }
    #[inline]
    fn from_f64(value: f64) -> Self {
        Self(T::from_quantity(value).unwrap_or(T::ZERO))
    }
    #[inline]
    fn clearly_below(self, other: Self) -> bool {
        self.with_room() < other
    }
    #[inline]
    fn with_room(self) -> Self {
        Self(self.0.allowing_for_rounding())
    }

    // The rest serve only algorithms that require a number, and IDA*'s strides, which may be too short.
    fn minus(self, _: Self) -> Self {
        Self::ZERO
    }
    fn key(self) -> u64 {
        0
    }
    fn from_key(_: u64) -> Self {
        Self::ZERO
    }
    fn band(self, _: i32) -> u64 {
        0
    }
    fn band_start(_: u64, _: i32) -> Self {
        Self::ZERO
    }
}

impl<T: CustomCost> AnyCost for Custom<T> {}

impl<T: CustomCost> Convert for Custom<T> {
    type SearchedAs = Self;
    const OWN_ZERO: Self = Self(T::ZERO);
    const OWN_MAX: Self = Self(T::MAX);

    fn into_inner_cost(self) -> Self {
        self
    }
    fn from_inner_cost(inner: Self) -> Self {
        inner
    }
}

#[diagnostic::do_not_recommend]
impl<T: CustomCost> AnyCost for T {}

#[diagnostic::do_not_recommend]
impl<T: CustomCost> Convert for T {
    type SearchedAs = Custom<T>;
    const OWN_ZERO: Self = T::ZERO;
    const OWN_MAX: Self = T::MAX;

    #[inline]
    fn into_inner_cost(self) -> Custom<T> {
        Custom(self)
    }
    #[inline]
    fn from_inner_cost(inner: Custom<T>) -> Self {
        inner.0
    }
}

macro_rules! wide_integers {
    ($($int:ty),*) => {$(
        impl CustomCost for $int {
            const ZERO: Self = 0;
            const MAX: Self = Self::MAX;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$int>::checked_add(self, other)
            }
            fn to_quantity(self) -> f64 {
                self as f64
            }
            fn from_quantity(quantity: f64) -> Option<Self> {
                Some(quantity as Self)
            }
        }
    )*};
}

wide_integers!(u128, i128);

/// Its quantity is in seconds.
impl CustomCost for Duration {
    const ZERO: Self = Self::ZERO;
    const MAX: Self = Self::MAX;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Duration::checked_add(self, other)
    }
    fn to_quantity(self) -> f64 {
        self.as_secs_f64()
    }
    fn from_quantity(seconds: f64) -> Option<Self> {
        Some(Self::new(seconds as u64, ((seconds.fract() * 1e9) as u32).min(999_999_999)))
    }
}

macro_rules! tuples {
    ($(($($part:ident $index:tt),*)),*) => {$(
        /// Compared by the first part, then by the next. No part may be negative. Only the last may be a float, since
        /// rounding in an earlier one would overrule those after it.
        impl<$($part: AnyCost),*> CustomCost for ($($part,)*) {
            const ZERO: Self = {
                let is_exact = [$($part::SearchedAs::INTEGER),*];
                assert!(is_exact[0] && is_exact[is_exact.len() - 2], "only the last part of a cost may be a float; count the others in whole units");
                ($($part::OWN_ZERO,)*)
            };
            const MAX: Self = ($($part::OWN_MAX,)*);

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(($(
                    $part::from_inner_cost(self.$index.into_inner_cost().checked_plus(other.$index.into_inner_cost())?),
                )*))
            }
            #[inline]
            fn is_allowed(self) -> bool {
                $(self.$index.into_inner_cost().is_valid())&&*
            }
            #[inline]
            fn allowing_for_rounding(self) -> Self {
                ($($part::from_inner_cost(self.$index.into_inner_cost().with_room()),)*)
            }
        }
    )*};
}

tuples!((A 0, B 1), (A 0, B 1, C 2));

#[cfg(feature = "ordered-float")]
mod ordered {
    use ordered_float::OrderedFloat;

    use super::{AnyCost, Convert};

    macro_rules! ordered_floats {
        ($($float:ty),*) => {$(
            impl AnyCost for OrderedFloat<$float> {}

            impl Convert for OrderedFloat<$float> {
                type SearchedAs = $float;
                const OWN_ZERO: Self = Self(0.0);
                const OWN_MAX: Self = Self(<$float>::MAX);

                #[inline]
                fn into_inner_cost(self) -> $float {
                    self.0
                }
                #[inline]
                fn from_inner_cost(inner: $float) -> Self {
                    Self(inner)
                }
            }
        )*};
    }

    ordered_floats!(f32, f64);
}
