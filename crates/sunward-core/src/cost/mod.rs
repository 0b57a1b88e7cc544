//! The numbers that costs are measured in.

mod custom;

use std::fmt::{Debug, Display};

pub use custom::{Custom, CustomCost};

/// A number that costs are measured in: an integer of up to 64 bits, `f32` or `f64`.
///
/// Costs are never negative, NaN or infinite; a search that meets such a value, or whose sum overflows,
/// returns an [`Error`](crate::Error). Integer costs are exact. Float costs are optimal up to the
/// rounding of their sums.
///
/// The trait is sealed. For other types, see [`CustomCost`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a built-in cost",
    note = "a cost is an integer of up to 64 bits, `f32` or `f64`",
    note = "wrap a `u128`, a `Duration`, a pair or a `CustomCost` of your own in `sunward::Custom`"
)]
pub trait Cost:
    Arithmetic + AnyCost<SearchedAs = Self> + PartialOrd + Debug + Display + Send + Sync + 'static
{
    /// The cost of the empty path.
    const ZERO: Self;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;
}

/// A cost for the one-call searches: a [`Cost`], a [`CustomCost`], or with the feature `ordered-float` an
/// `OrderedFloat`.
///
/// The trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a cost",
    note = "a cost is an integer, a float, a `Duration`, a pair or triple of costs, or a type that implements `CustomCost`",
    note = "`OrderedFloat` needs the feature `ordered-float`"
)]
pub trait AnyCost: Convert + Copy + PartialOrd + Debug + Send + Sync + 'static {}

/// Between a cost as the user has it and as the searches count it. It is what seals [`AnyCost`].
#[expect(missing_docs, reason = "the names say it")]
pub trait Convert {
    type SearchedAs: Cost;
    const OWN_ZERO: Self;
    const OWN_MAX: Self;

    fn into_inner_cost(self) -> Self::SearchedAs;
    fn from_inner_cost(inner: Self::SearchedAs) -> Self;
}

/// What the algorithms need of a cost. Every method but `is_valid` assumes valid operands.
///
/// It is no part of the public API, which is what seals [`Cost`].
#[expect(missing_docs, reason = "the names say it")]
pub trait Arithmetic: Copy {
    /// Whether it is a built-in number. Other costs can only be added and compared, and a sum of theirs that
    /// overflows need not be a large one.
    const IS_NUMBER: bool = true;
    /// Whether it is not a float.
    const INTEGER: bool;
    /// The share by which the same terms, summed in another order, may differ.
    const NOISE: f64;
    /// Where `capped_plus` saturates: "too large to hold".
    const CAP: Self;
    /// Above every capped sum: "no path known".
    const UNREACHED: Self;

    fn is_valid(self) -> bool;
    fn checked_plus(self, other: Self) -> Option<Self>;
    fn capped_plus(self, other: Self) -> Self;
    /// The difference, or zero if `other` is the larger.
    fn minus(self, other: Self) -> Self;
    /// Rounds down and saturates.
    fn from_f64(value: f64) -> Self;
    /// An integer that sorts as the cost does.
    fn key(self) -> u64;
    fn from_key(key: u64) -> Self;
    /// Which band of width `2^shift` the cost lies in.
    fn band(self, shift: i32) -> u64;
    /// The least cost in a band that `band` returned.
    fn band_start(band: u64, shift: i32) -> Self;
    /// Less by more than `NOISE`.
    fn clearly_below(self, other: Self) -> bool;
    /// The greatest cost that exceeds it only by rounding.
    #[inline]
    fn with_room(self) -> Self {
        self
    }
}

/// The first, unless the second is less.
pub fn lesser<C: Cost>(a: C, b: C) -> C {
    if b < a { b } else { a }
}

/// The first, unless the second is greater.
pub fn greater<C: Cost>(a: C, b: C) -> C {
    if b > a { b } else { a }
}

/// The sum, or the type's highest cost if it overflows.
#[inline]
pub fn saturating_sum<C: Cost>(a: C, b: C) -> C {
    a.checked_plus(b).unwrap_or(C::OWN_MAX)
}

/// Whether an estimate is above `cost` by more than rounding. Estimates are often differences of far larger
/// numbers, so they get more room than sums do: a share of the larger of themselves and `scale`.
pub fn overshoots<C: Cost>(estimate: C, cost: C, scale: C) -> bool {
    let share = if C::NOISE < 1e-9 { 1e-9 } else { 1e-5 };
    estimate > cost
        && (C::IS_NUMBER || cost.clearly_below(estimate))
        && (C::INTEGER || estimate.minus(cost).to_f64() > share * greater(estimate, scale).to_f64())
}

/// A ceiling that lets through what exceeds it only by rounding, as 0.1 + 0.2 does 0.3.
pub fn tolerant<C: Cost>(ceiling: C) -> C {
    if ceiling.is_valid() { ceiling.with_room() } else { ceiling }
}

macro_rules! plain_conversions {
    ($($number:ty),*) => {$(
        impl AnyCost for $number {}

        impl Convert for $number {
            type SearchedAs = Self;
            const OWN_ZERO: Self = 0 as Self;
            const OWN_MAX: Self = Self::MAX;

            #[inline]
            fn into_inner_cost(self) -> Self {
                self
            }
            #[inline]
            fn from_inner_cost(inner: Self) -> Self {
                inner
            }
        }
    )*};
}

macro_rules! integer_costs {
    ($($int:ty),*) => {$(
        impl Cost for $int {
            const ZERO: Self = 0;

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }

        impl Arithmetic for $int {
            const INTEGER: bool = true;
            const NOISE: f64 = 0.0;
            const CAP: Self = Self::MAX - 1;
            const UNREACHED: Self = Self::MAX;

            #[inline]
            fn is_valid(self) -> bool {
                self >= Self::ZERO
            }
            #[inline]
            fn checked_plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }
            #[inline]
            fn capped_plus(self, other: Self) -> Self {
                self.saturating_add(other).min(Self::CAP)
            }
            #[inline]
            fn minus(self, other: Self) -> Self {
                self - other.min(self)
            }
            #[inline]
            fn from_f64(value: f64) -> Self {
                value as Self
            }
            #[inline]
            fn key(self) -> u64 {
                self as u64
            }
            #[inline]
            fn from_key(key: u64) -> Self {
                key as Self
            }
            #[inline]
            fn band(self, shift: i32) -> u64 {
                self as u64 >> shift
            }
            #[inline]
            fn band_start(band: u64, shift: i32) -> Self {
                (band << shift) as Self
            }
            #[inline]
            fn clearly_below(self, other: Self) -> bool {
                self < other
            }
        }
    )*};
}

/// `2^exponent`, for an exponent within ±1022.
#[inline]
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

macro_rules! float_costs {
    ($($float:ty: $bits:ty, $noise:expr);*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }

        impl Arithmetic for $float {
            const INTEGER: bool = false;
            const NOISE: f64 = $noise;
            const CAP: Self = Self::MAX;
            const UNREACHED: Self = Self::INFINITY;

            #[inline]
            fn is_valid(self) -> bool {
                (0.0..=Self::MAX).contains(&self)
            }
            #[inline]
            fn checked_plus(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| *sum <= Self::MAX)
            }
            #[inline]
            fn capped_plus(self, other: Self) -> Self {
                lesser(Self::CAP, self + other)
            }
            #[inline]
            fn minus(self, other: Self) -> Self {
                greater(0.0, self - other)
            }
            #[inline]
            fn from_f64(value: f64) -> Self {
                lesser(Self::CAP, value as Self)
            }
            #[inline]
            fn key(self) -> u64 {
                // `abs` folds -0.0 into 0.0.
                self.abs().to_bits() as u64
            }
            #[inline]
            fn from_key(key: u64) -> Self {
                Self::from_bits(key as $bits)
            }
            #[inline]
            fn band(self, shift: i32) -> u64 {
                (self as f64 * power_of_two(-shift)) as u64
            }
            #[inline]
            fn band_start(band: u64, shift: i32) -> Self {
                (band as f64 * power_of_two(shift)) as Self
            }
            #[inline]
            fn clearly_below(self, other: Self) -> bool {
                self < other * (1.0 - $noise)
            }
            #[inline]
            fn with_room(self) -> Self {
                Self::from_f64(self.to_f64() * (1.0 + Self::NOISE))
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
float_costs!(f32: u32, 4e-7; f64: u64, 1e-13);
plain_conversions!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize, f32, f64);
